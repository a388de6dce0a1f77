"""The list of splits, against the figures of the courses' exercises."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import any_case, course, quiet

XYZ = {"criterion": "error", "weights": "count", "categorical": "all"}
LEAST = {
    "Li Hang": (
        load("loan"),
        {"algorithm": "cart"},
        {"年龄": 0.44, "有工作": 0.32, "有自己的房子": 0.266667, "信贷情况": 0.32},
    ),
    "Tan's customers": (
        course("customers"),
        {"criterion": "gini"},
        {"Gender": 0.48, "Car": 0.1625, "Shirt": 0.491429},
    ),
    "Tan's X, Y and Z": (course("xyz_counts"), XYZ, {"X": 0.5, "Y": 0.4, "Z": 0.3}),
    "Han": (
        course("buys_computer"),
        {"criterion": "gini", "split": "subset"},
        {"age": 0.357143, "income": 0.442857},
    ),
}


@pytest.mark.parametrize(("table", "options", "figures"), LEAST.values(), ids=LEAST)
def test_the_books_remainders_are_listed_and_marked(table, options, figures):
    least = id3lit.splits(table, **options).groupby("feature")["remainder"].min()
    assert least[list(figures)].to_dict() == pytest.approx(figures, abs=1e-6)
    for places in (2, 3):
        answers = {name: round(figure, places) for name, figure in figures.items()}
        assert id3lit.check(table, remainders=answers, **options).ok
        assert id3lit.check(table, gains=answers, **options).mistakes == ["conditional_entropy"] * len(
            figures
        )


def test_hans_three_subsets_of_income():
    """He names {low, medium}, {low, high} and {medium, high}. We name the lighter side of each."""
    found = id3lit.splits(course("buys_computer"), criterion="gini", split="subset")
    income = found[found["feature"] == "income"].set_index("split")["remainder"].to_dict()
    assert income == pytest.approx(
        {"in {high}": 0.442857, "in {medium}": 0.458333, "in {low}": 0.45}, abs=1e-6
    )
    assert found.loc[found["gain"].idxmax(), ["feature", "split"]].tolist() == ["age", "in {middle}"]


def test_counts_are_weights():
    found = id3lit.splits(course("employees_counts"), "status", weights="count")
    assert found["gain"].tolist() == pytest.approx([0.048607, 0.424735, 0.537518], abs=1e-6)
    assert (found["gain"] + found["remainder"]).tolist() == pytest.approx([0.899031] * 3, abs=1e-6)


def test_every_threshold_is_listed():
    """Zhou lists sixteen for 密度, from 0.244 to 0.746."""
    found = id3lit.splits(load("watermelon_numeric"), features=["密度"]).set_index("split")["gain"]
    assert (len(found), found.index[0], found.index[-1]) == (16, "<= 0.244", "<= 0.7465")
    assert found["<= 0.3815"] == found.max() == pytest.approx(0.262439, abs=1e-6)


def test_a_node_below_the_root(tennis):
    found = id3lit.splits(tennis, at={"Outlook": "Sunny"})
    assert list(found.columns) == ["feature", "split", "remainder", "gain"]
    assert found["split"].tolist() == ["Hot | Mild | Cool", "High | Normal", "Weak | Strong"]
    assert found["gain"].round(3).tolist() == [0.571, 0.971, 0.02]
    assert id3lit.splits(tennis, at={"Outlook": "Sunny"}, features=["Outlook"]).shape == (0, 4)


def test_learnt_blanks_show_their_side():
    table = pd.DataFrame({"x": [1.5, 2.5, None], "y": list("abb")})
    found = id3lit.splits(table, blanks="learn").set_index("split")["remainder"].to_dict()
    assert found == pytest.approx({"<= 2 | > 2 or missing": 0, "is missing": 2 / 3})


def test_a_list_too_long_to_read_is_refused():
    table = pd.DataFrame({"a": "p", "x": np.random.default_rng(0).random(10_002), "y": ["a", "b"] * 5001})
    with pytest.raises(ValueError, match=r"over 10,000 splits.*ignore=\['x'\]"):
        id3lit.splits(table)


@quiet
@pytest.mark.parametrize("seed", range(60))
def test_a_features_best_split_is_the_one_that_it_offers(seed):
    table, options = any_case(seed)
    options["threshold_penalty"] = False
    best = id3lit.splits(table, **options).groupby("feature")["gain"].max().to_dict()
    offered = id3lit.steps(table, **options)[0].place.candidates
    assert best == pytest.approx({name: candidate.gain for name, candidate in offered.items()})
