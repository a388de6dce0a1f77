import matplotlib
import pytest

import id3lit

matplotlib.use("Agg")


@pytest.fixture
def tennis():
    return id3lit.datasets.load("play_tennis")
