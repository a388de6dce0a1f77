import matplotlib
import pytest

import id3lit
from id3lit.table import roles

matplotlib.use("Agg")


@pytest.fixture
def tennis():
    return id3lit.datasets.load("play_tennis")


@pytest.fixture
def literal(monkeypatch):
    """Take tables at face value, as the chapters do: no ids, codes or tick boxes, and no doubts about the label."""
    monkeypatch.setattr(roles, "assumed_roles", lambda sheet, stated, *_: stated)
    monkeypatch.setattr(roles, "with_ticks", lambda table: table)
    for name in ("check_guess", "check_unknown_class"):
        monkeypatch.setattr(roles, name, lambda *_: None)
