import json
import os
from datetime import date
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.export import saving
from id3lit.library.model import tree_in
from tests.tables import any_case, new_rows, quiet, random_options, random_table

pytestmark = quiet
VERSION_1 = Path(__file__).parents[1] / "saved" / "version_1.json"
VERSION_2 = VERSION_1.with_name("version_2.json")


def test_a_version_1_file_opens_whole():
    """This file stays for good. It has each kind of split, an empty branch and fractional counts."""
    tree = id3lit.load(VERSION_1)
    sizes = {"大小": {"<= 2.5": 0, "> 2.5": 1}}
    assert tree.to_dict() == {
        "colour": {"red": sizes, "men's": 1, "青绿": {"ripe": {"= True": 0, "!= True": 1}}}
    }
    rows = [["red", 1.0, True], ["青绿", 9.0, False], ["men's", None, None], [None, 2.5, False]]
    assert tree.predict(rows).tolist() == [0, 1, 1, 0] and tree.predict(rows).dtype == "int64"
    assert tree.predict_proba(rows).loc[0].tolist() == [3.5 / 4, 0.5 / 4]
    assert (tree.target, tree_in(tree).criterion, tree.n_leaves) == ("sold", "gini", 4)


@pytest.mark.parametrize("seed", range(40))
def test_round_trip(seed, tmp_path):
    table = random_table(seed, numbers=True, holes=seed % 2, awkward=True)
    tree, rows = id3lit.fit(table, **random_options(seed)), new_rows(table, seed)
    tree.save(tmp_path / "tree.json")
    again = id3lit.load(tmp_path / "tree.json")
    assert repr(again.to_dict()) == repr(tree.to_dict()) and again.to_svg() == tree.to_svg()
    pd.testing.assert_series_equal(again.predict(rows), tree.predict(rows))
    pd.testing.assert_frame_equal(again.predict_proba(rows), tree.predict_proba(rows), check_exact=True)
    pd.testing.assert_series_equal(again.feature_importances(), tree.feature_importances())


@pytest.mark.parametrize(
    "values",
    [
        [1, "1"],
        [1.0, 2.5],
        [True, False],
        [2**70, 2**70 + 1],
        [(1, "a"), (2, "b")],
        [date(2024, 1, 1), date(2024, 1, 2)],
        [Decimal("1.5"), Decimal("2")],
        pd.to_datetime(["2024-01-01", "2024-01-02"]),
        pd.array([1, 2], dtype="Int8"),
        pd.cut([1, 9], [-np.inf, 5, 20, np.inf]),
    ],
)
def test_types_survive(values, tmp_path):
    table = pd.DataFrame({7: values, "label": values})
    tree = id3lit.fit(table, categorical="all", criterion="gain")
    tree.save(tmp_path / "tree.json")
    again = id3lit.load(tmp_path / "tree.json")
    assert repr(again.to_dict()) == repr(tree.to_dict())
    pd.testing.assert_series_equal(again.predict(table), table["label"])


def test_a_huge_threshold_survives(tmp_path):
    id3lit.fit({"x": [2**60, 2**60 + 1], "y": ["a", "b"]}).save(tmp_path / "tree.json")
    assert id3lit.load(tmp_path / "tree.json").predict([[2**60], [2**60 + 1]]).tolist() == ["a", "b"]


def test_a_failed_save_leaves_the_old_file_whole(tennis, tmp_path, monkeypatch):
    path = tmp_path / "tree.json"
    path.write_text("old")
    with pytest.raises(ValueError, match="'x' holds a bytes"):
        id3lit.fit({"x": [b"a", b"b"], "y": [0, 1]}).save(path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"tree\.json"):
        id3lit.fit(tennis).save(path)
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("key", "position", "value", "message"),
    [
        ("version", None, 99, "newer format version 99.*Upgrade"),
        ("version", None, "1", "version is unknown"),
        ("format", None, "other", "not a saved id3lit tree"),
        ("parent", 1, 3, "cycle"),
        ("parent", 1, 1, "cycle"),
        ("parent", 6, 99, "out of range"),
        ("parent", 1, 0.5, "not integers"),
        ("parent", None, [], "damaged"),
        ("asks", 0, 3, "feature is out of range"),
        ("asks", 0, -1, "branch is out of range"),
        ("asks", 6, 0, "no branches"),
        ("branch", 2, 3, "branch is out of range"),
        ("branch", 2, 0, "out of order"),
        ("equals", 2, 2, "value is out of range"),
        ("threshold", 1, None, "threshold is absent"),
        ("threshold", 1, "2.5", "not a number"),
        ("counts", 3, [9, 9], "do not add up"),
        ("counts", 3, [-1, 5], "not a weight"),
        ("counts", 3, [1], "damaged"),
        ("classes", 1, 0, "repeat"),
        ("classes", 1, {"pickle": "x"}, "damaged"),
        ("label_dtype", None, "no such type", "damaged"),
        ("features", 0, {}, "lacks 'name'"),
        ("target", None, [], "damaged"),
        ("subset", None, [], "damaged"),
    ],
)
def test_an_inconsistent_file_is_refused(key, position, value, message, tmp_path):
    saved = json.loads(VERSION_1.read_bytes())
    holder, slot = (saved, key) if position is None else (saved[key], position)
    holder[slot] = value
    (tmp_path / "bad.json").write_text(json.dumps(saved))
    with pytest.raises(ValueError, match=message):
        id3lit.load(tmp_path / "bad.json")


def test_a_file_cut_off_anywhere_is_refused(tmp_path):
    whole = VERSION_1.read_bytes().rstrip()
    for data in [*(whole[:end] for end in range(0, len(whole), 7)), b"[" * 100_000]:
        (tmp_path / "cut.json").write_bytes(data)
        with pytest.raises(ValueError, match="cut off"):
            id3lit.load(tmp_path / "cut.json")


def test_a_version_2_file_opens_whole(tmp_path):
    """This file stays for good. It has a date, a timestamp and each part of a notation."""
    tree = id3lit.load(VERSION_2)
    joined = {"joined": {"<= 2024-03-02": "no", "> 2024-03-02": "yes"}}
    seen = {"seen": {"<= 2024-05-01 12:30:00": "yes", "> 2024-05-01 12:30:00": "no"}}
    assert tree.to_dict() == {"fee": {"<= 1000.5": joined, "> 1000.5": seen}}
    new = "fee;joined;seen\n1.800 €;01/04/2024;2024-05-01 12:31\n5 €;01/04/2024;?\n-999;01/02/2024;?\n"
    (tmp_path / "new.csv").write_text(new, encoding="utf-8")
    assert tree.predict(id3lit.read_table(tmp_path / "new.csv", like=tree)).tolist() == ["no", "yes", "yes"]
    tree.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_bytes())["version"] == saving.VERSION
    again = id3lit.load(tmp_path / "again.json")
    assert (
        str(again) == str(tree) and again.predict_one(["5 €", "01/04/68", None]) == "yes"
    )  # 2068, as it was


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"2024-03-02"', '"soon"'),
        ('"2024-03-02"', "null"),
        ('"date": [null', '"date": ["2024-03-02"'),
        ("[1000.5, null", "[1000.5, 7"),
        ('"dmy"', '"myd"'),
        ('"unit": "€"', '"unit": 5'),
        ('"unit"', '"colour"'),
        ('"timestamp"', '"week"'),
    ],
)
def test_an_inconsistent_version_2_file_is_refused(old, new, tmp_path):
    (tmp_path / "bad.json").write_bytes(VERSION_2.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(ValueError, match="damaged"):
        id3lit.load(tmp_path / "bad.json")


def test_a_released_tree_of_amounts_as_categories_predicts_from_its_file(tmp_path):
    """The first release saved this tree from this table, and took 16GB for a category."""
    tree, path = id3lit.load(VERSION_1.with_name("version_1_amounts.json")), tmp_path / "phones.csv"
    path.write_text(
        "memory,sold,price\n16GB,13/01/2024,$5\n32GB,13/01/2024,$9\nN/A,13/01/2024,$7\n16GB,14/01/2024,$9\n"
    )
    for table in (
        id3lit.read_table(path),
        id3lit.read_table(path, like=tree),
        pd.read_csv(path, na_filter=False),
    ):
        assert tree.predict(table).tolist() == ["$5", "$9", "$7", "$9"]
    assert tree.predict_one([16, pd.Timestamp("2024-01-14")]) == "$9"


@pytest.mark.parametrize("seed", range(60))
def test_a_tree_with_any_options_comes_back_whole(seed, tmp_path):
    table, options = any_case(seed)
    tree, rows = id3lit.fit(table, **options), new_rows(table, seed)
    tree.save(tmp_path / "tree.json")
    again = id3lit.load(tmp_path / "tree.json")
    assert str(again) == str(tree) and again.score(table) == tree.score(table)
    pd.testing.assert_frame_equal(again.predict_proba(rows), tree.predict_proba(rows), check_exact=True)
    pd.testing.assert_series_equal(again.feature_importances(), tree.feature_importances())


def test_a_version_2_file_with_the_later_splits_opens_whole():
    """This file stays for good."""
    tree = id3lit.load(VERSION_1.with_name("version_2_splits.json"))
    below = {"n": {"is missing": "p", "is not missing": "q"}}
    assert tree.to_dict() == {"x": {"in {a, c} or missing": below, "not in {a, c}": "p"}}
    assert tree.predict([["c", 1.0], [None, None], ["b", 1.0]]).tolist() == ["q", "p", "p"]
    assert tree.score({"x": ["b", "b"], "n": [1, 1], "y": ["p", "q"], "w": [3, 1]}) == 0.75


@pytest.mark.parametrize(
    "change",
    [
        {"subset": [[0, 3], None, None, None, None]},
        {"blank": [2, 0, None, None, None]},
        {"blank": [0, 1, None, None, None]},
        {"is_missing": [False, "yes", False, False, False]},
        {"class_weights": [1]},
        {"class_weights": [1, 0]},
    ],
)
def test_damage_to_the_later_keys_is_refused(change, tmp_path):
    saved = json.loads(VERSION_1.with_name("version_2_splits.json").read_bytes()) | change
    (tmp_path / "bad.json").write_text(json.dumps(saved))
    with pytest.raises(ValueError, match="damaged"):
        id3lit.load(tmp_path / "bad.json")


def test_a_version_3_file_opens_whole():
    """This file stays for good. It has a time of day, and two-digit years."""
    tree = id3lit.load(VERSION_1.with_name("version_3.json"))
    born = {"born": {"<= 1973-09-17": "yes", "> 1973-09-17": "no"}}
    assert tree.to_dict() == {"came": {"<= 08:30:00": born, "> 08:30:00": "no"}}
    assert tree.predict([["8:29", "01/02/60"], ["8:29", "01/02/90"], ["8:31", None]]).tolist() == [
        "yes",
        "no",
        "no",
    ]


def test_an_empty_subset_is_refused(tmp_path):
    saved = json.loads(VERSION_1.read_bytes())
    saved["subset"] = [[]] + [None] * (len(saved["parent"]) - 1)
    (tmp_path / "bad.json").write_text(json.dumps(saved))
    with pytest.raises(ValueError, match="subset is out of range"):
        id3lit.load(tmp_path / "bad.json")


def test_a_version_3_file_of_a_number_opens_whole():
    """This file stays for good. It is the root of Li Hang's table 5.2."""
    tree = id3lit.load(VERSION_1.with_name("version_3_number.json"))
    assert str(tree).splitlines() == [
        "y (mean 6.618, 10 rows)",
        "├─ x <= 5.5 → 5.06 (5 rows)",
        "└─ x > 5.5 → 8.176 (5 rows)",
    ]
    assert tree.rules()["rmse"].round(3).tolist() == [0.46, 0.678]


def test_version_4_files_open_whole():
    """These files stay for good. One is a typed tree with no counts, and the other was grown from counts."""
    given = id3lit.load(VERSION_1.with_name("version_4_given.json"))
    assert given.to_dict() == {
        "Outlook": {"Sunny": {"Hours": {"< 2.5": "No", ">= 2.5": "Yes"}}, "Rain": "No"}
    }
    assert given.predict([["Sunny", 2.5], ["Sunny", 2.4]]).tolist() == ["Yes", "No"]
    rules = id3lit.load(VERSION_1.with_name("version_4.json")).rules(of="yes")
    assert rules["rate"].tolist() == [0.9, 0.3] and rules["low"].round(3).tolist() == [0.826, 0.219]
