"""Everything that `make test` runs. It stops at the first step that fails."""

import subprocess
import sys

STEPS = [
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "tools.readme --check",
    "pytest -q -n auto --maxprocesses 4 --nbmake tests nbs",
]

for step in STEPS:
    print(f"== {step}", flush=True)
    if status := subprocess.run([sys.executable, "-m", *step.split()]).returncode:
        sys.exit(status)
