"""What fit accepts, what it refuses, and what it warns about."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.engine import growing
from id3lit.library.model import tree_in
from id3lit.tree.nodes import walk
from tests.tables import quiet

XOR = [["f", "f", 0], ["f", "t", 1], ["t", "f", 1], ["t", "t", 0]]


@pytest.mark.parametrize("dtype", ["str", object, "string"])
def test_text_dtypes_give_the_same_tree(tennis, dtype):
    assert str(id3lit.fit(tennis.astype(dtype))) == str(id3lit.fit(tennis))


@pytest.mark.parametrize("convert", [list, np.array, lambda rows: np.array(rows, dtype=object)])
def test_rows_with_no_names(tennis, convert):
    rows = tennis.to_numpy().tolist()
    tree = id3lit.fit(convert(rows))
    assert tree.to_dict()[0]["Sunny"] == {2: {"High": "No", "Normal": "Yes"}}
    assert tree.predict(convert([row[:-1] for row in rows])).tolist() == tennis["PlayTennis"].tolist()
    assert tree.score(convert(rows)) == 1


def test_a_categorical_dtype_sets_the_order_and_unused_values_are_dropped():
    wind = pd.Categorical(["weak", "strong"], ["calm", "strong", "weak"])
    table = pd.DataFrame({"wind": wind, "play": pd.Categorical(["y", "n"], ["n", "maybe", "y"])})
    tree = id3lit.fit(table)
    assert list(tree.to_dict()["wind"]) == ["strong", "weak"] and tree.classes == ["n", "y"]
    assert (tree.predict(table) == table["play"]).all()


@pytest.mark.parametrize(
    "labels", [[True, False], [3, 7], [0.5, 1.5], ["1", "2"], [1, "1"], [(1, 2), (3, 4)]]
)
def test_labels_keep_their_type(labels):
    table = pd.DataFrame({"x": ["a", "b"], "y": labels}, index=["r", "s"])
    tree = id3lit.fit(table)
    pd.testing.assert_series_equal(tree.predict(table), table["y"])
    assert repr([tree.predict_one(["a"]), tree.to_dict()["x"]["b"]]) == repr(labels)


@pytest.mark.parametrize("split", ["multiway", "binary"])
def test_xor_is_learnt_unless_min_gain_forbids_it(split):
    assert id3lit.fit(XOR, split=split).score(XOR) == 1
    assert id3lit.fit(XOR, split=split, min_gain=0).depth == 0


@pytest.mark.parametrize(
    ("table", "label"),
    [
        ([["a", "no"], ["a", "yes"], ["a", "yes"]], "yes"),
        ([["a", "no"], ["b", "no"]], "no"),
        ({"label": ["no", "yes", "yes"]}, "yes"),
        ({"x": [np.nan] * 2, "z": [None] * 2, "label": ["yes", "no"]}, "yes"),
    ],
)
def test_tables_that_give_one_leaf(table, label):
    tree = id3lit.fit(table)
    assert (tree.to_dict(), tree.depth, tree.n_leaves) == (label, 0, 1)
    assert set(tree.predict(pd.DataFrame(table))) == {label}
    assert tree.feature_importances().sum() == 0 == id3lit.gains(table)["gain"].sum()


def test_target_features_ignore_and_classes(tennis):
    assert id3lit.fit(tennis, "Wind").features == ["Outlook", "Temperature", "Humidity", "PlayTennis"]
    assert id3lit.fit(tennis, features=["Wind", "Humidity", "Outlook"], ignore="Outlook").features == [
        "Wind",
        "Humidity",
    ]
    assert id3lit.fit(tennis, features="Wind").to_dict()["Wind"]["Strong"] == "No"
    assert id3lit.fit(tennis, features="Wind", classes=["Yes", "No"]).to_dict()["Wind"]["Strong"] == "Yes"


def test_an_option_overrides_its_algorithm():
    lenses = id3lit.datasets.load("contact_lenses")
    assert id3lit.fit(lenses, algorithm="c4.5", confidence="auto").n_leaves == 4
    assert id3lit.fit(lenses, algorithm="c4.5", confidence=None).n_leaves > 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "Play"}, "'Play'.*'Outlook', 'Temperature'"),
        ({"target": pd.Series(["a"])}, "target= is the name"),
        ({"features": ["Outlook", "PlayTennis"]}, "'PlayTennis' is the label"),
        ({"features": {"Wind", "Outlook"}}, "set has no order"),
        ({"features": ["Wind", "Wind"]}, "no repeats"),
        ({"ignore": ["wind"]}, "ignore= names 'wind'"),
        ({"categorical": ["x"]}, "categorical= names 'x'"),
        ({"classes": ["Yes"]}, "leaves out 'No'"),
        ({"maxdepth": 2}, "Try 'max_depth'"),
        *(
            ({name: value}, f"{name}=.* should be")
            for name, values in {
                "algorithm": ["c5", None],
                "split": ["both", ["binary"]],
                "criterion": ["mse"],
                "max_depth": [-1, 1.5, True, "2"],
                "min_gain": [-0.1, np.nan],
                "min_branch_rows": [None],
                "threshold_penalty": ["yes"],
                "confidence": [0, 1, 25],
            }.items()
            for value in values
        ),
    ],
)
def test_bad_options(tennis, options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(tennis, **options)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "empty"),
        (pd.DataFrame(columns=["a", "b"]), "empty"),
        ("data.csv", "read_table"),
        (7, "not a table"),
        ([["a", "b", "y"], ["a", "n"]], r"Row 2 \(counting from 1\) has 2 values"),
        (pd.DataFrame([[1, 2, 3]], columns=["a", "a", "y"]), "Duplicate column names: 'a'"),
        ({"x": ["a", "b"], "y": ["n", None]}, "'y' is missing in row 2 .counting from 1"),
        ({"x": [1.5, np.inf], "y": ["n", "y"]}, "'x' has an infinite value in row 2.*missing"),
        ({"x": list("ab"), "price": [1.5, 1e200]}, "'price' are too large"),
        ({"x": list("ab"), "price": [1.5, None]}, "'price' is missing in row 2"),
        (
            {"wait": pd.to_timedelta(["1h", "2h"]), "y": ["n", "y"]},
            "'wait' holds lengths of time.*ignore=",
        ),
        ({"编号": [3, 7], "y": ["n", None]}, r"missing in row 7 \(by '编号'\)"),
        (pd.DataFrame({"x": ["a", "b"], "y": ["n", None]}, index=[5, 9]), r"missing in row 9\."),
        ({"x": [[1], [2]], "y": ["n", "y"]}, "'x' holds lists"),
    ],
)
def test_bad_tables(table, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(table)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], []), "empty"),
        (("yes", "abc"), "one column"),
        ((["y", None], ["a", "b"]), "missing in row 2"),
        ((["y", "n"], ["a"]), "2 labels but 1"),
        ((pd.Series(["y", "n"]), pd.Series(["a", "b"], index=[1, 0])), "different indexes"),
    ],
)
def test_bad_columns(arguments, message):
    with pytest.raises(ValueError, match=message):
        id3lit.information_gain(*arguments)


@quiet
@pytest.mark.parametrize(
    "pair",
    [
        [1.0, np.nextafter(1.0, 2)],
        [np.nextafter(1.0, 0), 1.0],
        [0.0, 5e-324],
        [1.6e308, 1.7e308],
        [0.1234567890123, 0.1234567890124],
        [2**53 - 1, 2**53],
        [2**53, 2**53 + 1],
        [-(2**63), -(2**63) + 1],
        [2**64 - 2, 2**64 - 1],
        [10**30, 10**30 + 1],
        pd.array([2**60, 2**60 + 1], dtype="Int64"),
        np.array([1, np.nextafter(np.float32(1), np.float32(2))], np.float32),
    ],
)
def test_a_threshold_separates_close_numbers_as_printed(pair):
    table = pd.DataFrame({"x": pair, "y": ["low", "high"]})
    tree, (low, high) = id3lit.fit(table), table["x"].tolist()
    assert (
        tree.predict(table).tolist() == [tree.predict_one([low]), tree.predict_one([high])] == ["low", "high"]
    )
    printed = next(iter(tree.to_dict()["x"])).removeprefix("<= ")
    assert low <= (int(printed) if printed.lstrip("-").isdigit() else float(printed)) < high
    assert f"x <= {printed} " in str(tree)


def test_the_words_none_and_na_are_values():
    tree = id3lit.fit({"x": ["None", "NA", None, "None"], "y": list("abba")})
    assert tree.to_dict() == {"x": {"None": "a", "NA": "b"}}
    assert [node.weight for node in walk(tree_in(tree))] == pytest.approx([4, 2 + 2 / 3, 1 + 1 / 3])


@pytest.mark.filterwarnings("ignore:.*learnt noise")
def test_ids_with_many_classes():
    table = pd.DataFrame({"id": [f"r{i}" for i in range(20_000)], "y": np.arange(20_000) % 100})
    tree = id3lit.fit(table, kinds={"y": "category"})
    assert tree.n_leaves == 20_000 and tree.score(table) == 1 and "19,984 more" in tree.to_svg()


@quiet
def test_a_fit_beyond_the_memory_limit_is_refused_before_it_starts(monkeypatch):
    table = pd.DataFrame({"x": np.arange(50_000), "y": np.arange(50_000)})
    monkeypatch.setattr(growing, "layers", None)
    with pytest.raises(ValueError, match=r"50,000 classes in 'y'.*limit is 8 GB.*max_depth="):
        id3lit.fit(table, kinds={"y": "category"})


@pytest.mark.parametrize(("progress", "terminal"), [(True, True), (False, True), (True, False)])
def test_the_progress_bar_shows_after_its_delay_and_only_at_a_terminal(
    tennis, monkeypatch, capsys, progress, terminal
):
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    id3lit.fit(tennis, progress=progress)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(growing, "BAR_DELAY", 0)
    id3lit.fit(tennis, progress=progress)
    id3lit.evaluate(tennis, progress=progress)
    shown = capsys.readouterr().err
    # Only the four Overcast days end in a leaf above level 2.
    assert (
        ("4 of 14 rows in leaves" in shown and "9 of 10 folds" in shown)
        if progress and terminal
        else not shown
    )


def test_a_long_chain_of_ids_is_refused_with_remedies_that_work():
    table = {"id": [f"r{n}" for n in range(4000)], "y": ["a", "b"] * 2000}
    with pytest.raises(ValueError, match=r"'id' has 4,000 values.*split=\"subset\" or max_depth=30"):
        id3lit.fit(table, algorithm="cart")
    assert id3lit.fit(table, algorithm="cart", split="subset").n_leaves == 2
    assert id3lit.fit(table, algorithm="cart", max_depth=70).n_leaves == 71
