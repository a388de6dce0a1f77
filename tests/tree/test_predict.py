import numpy as np
import pandas as pd
import polars as pl
import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import quiet

MORNING = {"Outlook": "Sunny", "Temperature": "Cool", "Humidity": "High", "Wind": "Strong"}


@pytest.fixture
def tree(tennis):
    return id3lit.fit(tennis)


@pytest.mark.parametrize(
    "row", [MORNING, pd.Series(MORNING)[::-1], list(MORNING.values()), MORNING | {"extra": 1}]
)
def test_one_row_in_each_form(tree, row):
    assert tree.predict_one(row) == "No"


def test_unseen_values_get_the_nodes_majority_and_one_warning(tree):
    rows = [MORNING | {"Outlook": "Snow"}, MORNING | {"Humidity": "Low"}, MORNING | {"Outlook": "Fog"}]
    with pytest.warns(UserWarning, match="'Snow' in 'Outlook'.*'Low' in 'Humidity'") as caught:
        shares = tree.predict_proba(rows)
    assert len(caught) == 1
    assert shares["Yes"].tolist() == [9 / 14, 2 / 5, 9 / 14]
    assert "unseen" in str(tree.explain(rows[0]))


@quiet
def test_an_unseen_value_is_not_equal_at_a_binary_split(tennis):
    assert id3lit.fit(tennis, split="binary", max_depth=1).predict_one(MORNING | {"Outlook": "Snow"}) == "No"


def test_an_empty_branch_answers_with_the_majority_above():
    table = load("watermelon")
    explanation = id3lit.fit(table).explain(dict(table.loc[6]) | {"色泽": "浅白"})
    assert str(explanation).endswith(
        "an empty branch, so the majority here decides.\nPredict 是 (是: 2, 否: 1)."
    )
    assert explanation.to_svg().count('stroke="#6d28d9"') == 4 + 3  # four boxes, and the lines between


@pytest.mark.parametrize("hole", [None, np.nan, pd.NA])
def test_a_missing_value_follows_the_earliest_heaviest_branch(tree, hole):
    row = MORNING | {
        "Outlook": hole,
        "Wind": "Weak",
    }  # Sunny and Rain both have five rows; Rain would say Yes
    assert tree.predict_one(row) == tree.predict([row])[0] == "No"
    assert "heaviest branch, Outlook = Sunny" in str(tree.explain(row))


def test_the_index_is_kept_and_no_rows_give_no_answers(tree, tennis):
    assert tree.predict(tennis.loc[[7, 7, 2]]).index.tolist() == [7, 7, 2]
    assert len(tree.predict(tennis[:0])) == len(tree.predict([])) == len(tree.predict_proba([])) == 0


def test_unnamed_columns_are_known_by_position_whatever_the_tie_order():
    tree = id3lit.fit([["a", "p", "yes"], ["a", "q", "no"]], features=[1, 0])
    assert tree.predict([["a", "q"], ["a", "p"]]).tolist() == ["no", "yes"]


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("predict", pd.DataFrame([MORNING]).drop(columns="Wind"), "needs 'Wind'"),
        ("predict", [["Sunny", "Hot"]], "2 values, but the tree expects 4"),
        ("predict", MORNING, "predict_one"),
        ("predict", list(MORNING.values()), "predict_one"),
        ("predict_one", {"Outlook": "Sunny"}, "needs 'Temperature'"),
        ("predict_one", [*MORNING.values(), "No"], "5 values"),
        ("predict_one", pd.DataFrame([MORNING]), "use predict"),
        ("score", [MORNING], "lacks the label column 'PlayTennis'"),
        ("score", [MORNING | {"PlayTennis": 0}], "holds 0, but the tree's classes"),
        ("prune", [], "empty"),
    ],
)
def test_bad_rows(tree, method, argument, message):
    with pytest.raises(ValueError, match=message):
        getattr(tree, method)(argument)


@pytest.mark.parametrize("cell", ["high", "0.5", np.inf, True])
def test_a_numeric_column_refuses_anything_but_finite_numbers(cell):
    tree = id3lit.fit({"x": [0.1, 0.9], "y": ["a", "b"]})
    for call in (lambda: tree.predict_one([cell]), lambda: tree.predict([[0.2], [cell]])):
        with pytest.raises(ValueError, match=r"Column 'x'.*finite number"):
            call()


def test_a_bad_pruning_method(tree, tennis):
    with pytest.raises(ValueError, match="'pre' or 'post'"):
        tree.prune(tennis, method="both")


@quiet
@pytest.mark.parametrize("method", ["pre", "post"])
def test_validation_rows_that_stop_at_an_inner_node_are_counted(method):
    """The root says yes. Its two unseen rows are wrong with or without the split, and the split gets b wrong."""
    tree = id3lit.fit({"x": list("aab"), "y": ["yes", "yes", "no"]})
    validation = {"x": ["new", "new", "b"], "y": ["no", "no", "yes"]}
    assert tree.prune(validation, method).to_dict() == "yes"


def test_another_librarys_frame_keeps_its_names():
    table = pl.DataFrame({"a": ["p", "q", "p", "q"], "b": ["q", "p", "p", "q"], "y": [0, 1, 0, 1]})
    tree = id3lit.fit(table)
    assert tree.to_dict() == {"a": {"p": 0, "q": 1}}
    assert tree.predict(table.select("b", "a")).tolist() == [0, 1, 0, 1]


def test_a_number_and_its_text_are_one_value():
    assert id3lit.fit({"doors": ["2", "4", "4"], "y": list("abb")}).predict([[2]]).tolist() == ["a"]
    assert id3lit.fit({"doors": [2, 4, 4], "y": list("abb")}, categorical="all").predict(
        [["2"]]
    ).tolist() == ["a"]
