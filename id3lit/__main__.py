"""Lets `python -m id3lit` run the command."""

from .command import main

raise SystemExit(main())
