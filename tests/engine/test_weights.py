"""Row weights, class weights and learnt blanks."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from tests.tables import any_case, course, new_rows, quiet

LETTERS = pd.DataFrame(
    {"customer": ["new", "new", "old", "old"], "y": ["no", "yes"] * 2, "n": [35, 15, 145, 5]}
)


def test_hans_employees():
    gains = id3lit.gains(course("employees_counts"), "status", weights="count")["gain"].to_dict()
    assert gains == pytest.approx({"department": 0.048607, "age": 0.424735, "salary": 0.537518}, abs=1e-6)


@quiet
@pytest.mark.parametrize("seed", range(40))
def test_counts_give_the_tree_and_the_report_of_the_repeated_rows(seed, literal):
    table, options = any_case(seed, taught=True, most_rows=20)
    counts = np.random.default_rng(seed).choice([0, 1, 2, 25], len(table))
    counts[0] = 3
    table, options = table.drop(columns="weight", errors="ignore"), options | {"weights": None}
    options |= {"alpha": "cv"} if seed % 8 == 0 else {}
    counted, repeated, rows = (
        table.assign(n=counts),
        table.loc[table.index.repeat(counts)],
        new_rows(table, seed),
    )
    short, long = id3lit.fit(counted, **options | {"counts": "n"}), id3lit.fit(repeated, **options)
    assert (short.to_dict(), short.features, short.classes) == (long.to_dict(), long.features, long.classes)
    assert np.allclose(short.predict_proba(rows), long.predict_proba(rows))
    assert short.score(counted) == pytest.approx(long.score(repeated))
    assert short.rules(counted)["rows"].equals(long.rules(repeated)["rows"])
    ours = id3lit.evaluate(counted, folds=3, seed=seed, **options | {"counts": "n"})
    assert str(ours) == str(id3lit.evaluate(repeated, folds=3, seed=seed, **options))


def test_a_count_of_billions_is_never_written_out():
    report = id3lit.evaluate(LETTERS.assign(n=LETTERS["n"] * 10**9), counts="n")
    assert report.confusion.to_numpy().tolist() == [[180 * 10**9, 0], [20 * 10**9, 0]]


@pytest.mark.parametrize("factor", [0.001, 0.013, 7.7])
def test_other_weights_are_scaled_to_average_one(factor):
    tree = id3lit.fit(LETTERS.assign(n=LETTERS["n"] * factor), weights="n")
    assert str(tree).startswith("y (no: 3.6, yes: 0.4)")


def test_class_weights_change_the_vote_and_not_the_counts():
    tree = id3lit.fit(LETTERS, weights="n", class_weights="balanced")
    assert "customer = new → yes (no: 35, yes: 15)" in str(tree)
    assert tree.predict_proba([["new"]])["yes"][0] == pytest.approx(15 / 50)
    assert tree.rules()[["rows", "confidence"]].to_numpy().tolist() == [[50, 0.3], [150, 145 / 150]]
    report = tree.evaluate(LETTERS)
    assert (report.accuracy, report.baseline) == (0.8, 0.9)
    assert report.by_class.loc["yes"].tolist() == pytest.approx([0.3, 0.75, 3 / 7, 20])
    assert id3lit.fit(LETTERS, weights="n", class_weights={"yes": 100}, min_branch_rows=51).depth == 0


@pytest.mark.parametrize(
    ("weights", "options", "message"),
    [
        *(([1, bad, 1, 1], {}, "'n' is negative, infinite or missing in row") for bad in (-1, np.inf, None)),
        ([0, 0, 0, 0], {}, "Every weight in 'n' is zero"),
        (list("abcd"), {}, "should be numbers"),
        (1, {"weights": "m"}, "weights= names 'm'"),
        (1, {"weights": [1, 2, 3, 4]}, "the name of a column"),
        (1, {"target": "n"}, "cannot be the label"),
        (1, {"features": ["customer", "n"]}, "or a feature"),
        (1, {"class_weights": {"Yes": 2}}, "names 'Yes', but the classes are 'no', 'yes'"),
        (1, {"class_weights": {"yes": 0}}, "above 0"),
        (1, {"class_weights": "even"}, "'balanced'"),
    ],
)
def test_bad_weights(weights, options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(LETTERS.assign(n=weights), **{"weights": "n"} | options)


@pytest.mark.parametrize(
    ("cells", "split", "branches"),
    [
        (["A", "B", "A", None, None], "multiway", {"A": "y", "B": "y", None: "n"}),
        (["A", "B", "A", None, None], "binary", {"is missing": "n", "is not missing": "y"}),
        ([0.5, 1.5, 2.5, 3.5, None], "multiway", {"<= 3": "y", "> 3 or missing": "n"}),
        (["A", "B", "C", "D", None], "subset", {"in {D} or missing": "n", "not in {D}": "y"}),
    ],
)
def test_a_blank_that_means_something_is_learnt(cells, split, branches):
    table = pd.DataFrame({"x": cells, "label": list("yyynn")})
    tree = id3lit.fit(table, blanks="learn", split=split)
    assert tree.to_dict() == {"x": branches} and tree.score(table) == 1 and tree.rules()["rows"].dtype == int


def test_rules_say_where_missing_values_go():
    table = {"x": [0.5, 0.5, 1.5, 1.5, 2.5, 2.5, 2.5, None], "y": list("aabbaaab")}
    assert id3lit.fit(table, blanks="learn").rules()["conditions"].tolist() == [
        "x is at most 1",
        "x is missing or over 1 but at most 2",
        "x is over 2",
    ]


def test_a_counted_row_is_too_light_to_divide_when_each_of_its_rows_is():
    """A twentieth of each of the 20 blank rows reaches b. That is under the floor, so all of it goes to p."""
    rows = [["a", "p", "no", 475], ["a", "q", "no", 475], ["b", "p", "yes", 30], ["b", "q", "maybe", 20]]
    table = pd.DataFrame([*rows, [None, None, "no", 20]], columns=["x", "z", "y", "n"])
    text = str(id3lit.fit(table, weights="n"))
    assert "z = p → yes (no: 1, yes: 30)" in text and "z = q → maybe (maybe: 20)" in text


def test_another_table_is_weighed_by_the_same_column():
    tree = id3lit.fit(LETTERS, weights="n", class_weights={"yes": 3})  # new → yes, old → no; the root says no
    validation = pd.DataFrame({"customer": ["new", "new", "new"], "y": ["yes", "yes", "no"], "n": [1, 1, 5]})
    assert (tree.prune(validation).depth, tree.prune(validation.drop(columns="n")).depth) == (0, 1)
    assert tree.evaluate(validation.assign(n=[0, 0.1, 0.3])).by_class["rows"].tolist() == pytest.approx(
        [1.5, 0.5]
    )


def test_the_baseline_is_the_real_majority_whatever_the_class_weights():
    options = {"counts": "n", "class_weights": {"yes": 100}}
    assert (
        id3lit.fit(LETTERS, **options).evaluate(LETTERS).baseline
        == id3lit.evaluate(LETTERS, **options).baseline
        == 0.9
    )
