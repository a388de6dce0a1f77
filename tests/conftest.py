from functools import partial

import matplotlib
import pytest

import id3lit
from id3lit.engine import preparing

matplotlib.use("Agg")


@pytest.fixture
def tennis():
    return id3lit.datasets.load("play_tennis")


@pytest.fixture
def literal(monkeypatch):
    """Take tables at face value, as the chapters do."""
    monkeypatch.setattr(preparing, "encode", partial(preparing.encode, assume=False))
