"""What is asked about, and how `kinds` and `describe` answer."""

import sqlite3

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.read.reading import read_text
from tests.tables import course

DAYS = ["never"] * 3 + [str(n) for n in (3, 9, 14, 20, 31, 45)]


def table_with(name, cells, first=True):
    rest = {"sky": (["sun", "rain"] * len(cells))[: len(cells)]}
    own = {name: list(cells)}
    return pd.DataFrame((own | rest if first else rest | own) | {"y": [n < 3 for n in range(len(cells))]})


@pytest.mark.parametrize(
    ("name", "cells", "first", "taken"),
    [
        ("dose", range(1, 5), True, "unclear"),
        ("dose", range(1, 4), True, "number"),
        ("dose", range(1, 20), False, "number"),
        ("customer", [*range(1010, 1020), *range(999, 1009)], False, "unclear"),
        ("customer", range(0, 40, 2), False, "number"),
        ("Reynolds number", [687, 753, 948, 1398], False, "unclear"),
        ("Mach number", [0.6, 0.7, 0.9, 1.3], False, "number"),
        ("price index", [100.5, 101.2, 99.8, 103.1], False, "number"),
        ("days", DAYS, True, "unclear"),
        ("doors", ["2", "3", "4", "5more"] * 2, True, "category"),
        ("weight", ["5 kg", "10 g", "12 kg", "80 g"], True, "unclear"),
        ("Point", "ABCDE", True, "id"),
        ("Point", "ABCD", True, "category"),
        ("who", "ABCDEFG", False, "category"),
        ("who", "ABCDEFGHIA", False, "id"),
        ("who", "ABCDEFGHAB", False, "category"),
        ("town", [f"t{n % 21}x" for n in range(41)], False, "id"),
        ("town", [f"t{n % 21}x" for n in range(42)], False, "category"),
        ("town", [f"t{n % 20}x" for n in range(30)], False, "category"),
    ],
)
def test_what_a_feature_is_taken_for(name, cells, first, taken):
    table = table_with(name, cells, first)
    role, kind = id3lit.describe(table).loc[name, ["role", "kind"]]
    assert (kind if role == "feature" else role) == taken
    if taken == "unclear":
        with pytest.raises(ValueError, match=f"kinds={{'{name}': "):
            id3lit.fit(table)
        assert id3lit.fit(table, ignore=name).features == ["sky"]


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        ([100, 200], "category"),
        ([-1, 0, 10], "category"),
        ([*range(1, 11)] * 2, "category"),
        ([1, 2, 3, 4], "unclear"),
        ([*range(11)] * 2, "unclear"),
        ([*range(21)] * 9, "unclear"),
        ([110, 120, 130] * 2, "unclear"),
        ([*range(40)] * 2, "unclear"),
        ([*range(2, 33)] * 2, "number"),
        ([*range(2, 32)] * 2, "unclear"),
        ([20, 25, 30, 80], "number"),
        ([0.5, 1.5] * 3, "number"),
    ],
)
def test_what_a_label_of_numbers_is_taken_for(labels, kind):
    table = pd.DataFrame({"x": "a", "y": labels})
    assert id3lit.describe(table).loc["y", "kind"] == kind
    assert id3lit.fit(table, kinds={"y": "number"}).to_dict() == pytest.approx(np.mean(labels))
    assert id3lit.fit(table, kinds={"y": "category"}).classes == list(dict.fromkeys(labels))


def test_several_doubts_come_in_one_message_whose_last_answer_settles_them_all():
    table = table_with("days", DAYS, first=False).assign(y=[12, 15, 18] * 3, size=list("SML") * 3)
    with pytest.raises(ValueError, match="2 columns are unclear") as caught:
        id3lit.fit(table, "y", kinds={"size": ["S", "M", "L"]})
    kinds = {"size": ["S", "M", "L"], "days": "number", "y": "number"}
    assert str(caught.value).endswith(f"kinds={kinds}.") and not id3lit.fit(table, "y", kinds=kinds).classes


@pytest.mark.parametrize("through_a_file", [False, True])
def test_a_tree_remembers_the_words_among_its_numbers(through_a_file, tmp_path):
    table = table_with("days", DAYS).assign(sky=["never"] * 4 + ["often"] * 5)
    table.to_csv(path := tmp_path / "t.csv", index=False)
    table = id3lit.read_table(path) if through_a_file else table
    id3lit.fit(table, kinds={"days": "number"}, blanks="learn").save(tmp_path / "t.json")
    tree = id3lit.load(tmp_path / "t.json")
    assert tree.to_dict() == {"days": {"is missing": True, "is not missing": False}}
    again = id3lit.read_table(path, like=tree)
    assert tree.score(table) == tree.score(again) == 1 and again["sky"][0] == "never"
    assert id3lit.describe(table, kinds={"days": "number"}).loc["days", ["values", "missing"]].tolist() == [
        6,
        3,
    ]
    with pytest.raises(ValueError, match="holds 'soon'"):
        tree.predict_one(["soon", "often"])


def test_bounds_lie_just_beyond_their_numbers():
    years = ["<1", "1", "5", "9", "12", "20", ">20"]
    sheet = read_text("years,y\n" + "".join(f"{cell},{'abbbbbc'[n]}\n" for n, cell in enumerate(years)))
    tree = id3lit.fit(sheet)
    assert tree.predict([[0.5], [1], ["<1"], [20], [20.5], ["20+"]]).tolist() == list("ababcc")
    assert id3lit.fit(sheet, kinds={"years": "category"}).to_dict()["years"][">20"] == "c"


def test_a_word_among_dates():
    sheet = read_text("due,y\n13/01/2024,a\nsoon,b\n02/03/2024,b\n04/03/2024,b\n")
    with pytest.raises(ValueError, match="dates, and 'soon' in row 2"):
        id3lit.fit(sheet)
    assert "<= 2024-02-06" in id3lit.fit(sheet, kinds={"due": "date"}).to_dict()["due"]
    with pytest.raises(ValueError, match="no one order"):
        id3lit.fit(read_text("due,y\n13/01/2024,a\n01/13/2024,b\n"))


def test_an_order_is_that_of_an_ordered_categorical():
    table = pd.DataFrame({"size": list("MSLMLS") * 2, "y": list("abbabb") * 2})
    typed = table.astype({"size": pd.CategoricalDtype(list("SML"), ordered=True)})
    for split in ("multiway", "subset"):
        options = {"kinds": {"size": list("SML")}, "split": split}
        assert str(id3lit.fit(table, **options)) == str(id3lit.fit(typed, split=split))
        assert str(id3lit.evaluate(table, folds=3, **options)) == str(
            id3lit.evaluate(typed, folds=3, split=split)
        )
    assert id3lit.fit(table, kinds={"y": ["b", "a"]}).classes == ["b", "a"]


def test_a_column_of_counts_beside_categories_is_asked_about():
    table = course("employees_counts")
    with pytest.raises(ValueError, match="'count' may say how many rows"):
        id3lit.gains(table, "status")
    gains = id3lit.gains(table, "status", kinds={"count": "counts"})["gain"]
    assert gains.tolist() == pytest.approx([0.048607, 0.424735, 0.537518], abs=1e-6)
    assert id3lit.describe(table, "status", counts="count").loc["count", "role"] == "counts"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": ["sky"]}, "a dict from a column's name"),
        ({"kinds": {"sea": "id"}}, "names 'sea'"),
        ({"kinds": {"sky": "text"}}, "no kind for 'sky'"),
        ({"kinds": {"sky": ["sun"]}}, "leaves out 'rain'"),
        ({"kinds": {"sky": "number"}}, "should hold numbers"),
        ({"kinds": {"mass": "number"}}, "one unit, but it holds.*'80 g'"),
        ({"kinds": {"y": "id"}, "target": "y"}, "is the label"),
        ({"kinds": {"y": "number"}, "criterion": "gini"}, "is not for that"),
    ],
)
def test_a_kind_that_cannot_be(options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(table_with("mass", ["5 kg", "6 kg", "7 kg", "80 g"]), **options)


@pytest.mark.parametrize(("big", "message"), [(2**53 + 1, "more digits in row 2"), (10**400, "too large")])
def test_labels_that_a_float_cannot_hold(big, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit({"x": list("abc"), "y": pd.Series([5, big, 70], dtype=object)})


@pytest.mark.parametrize("split", ["multiway", "binary", "subset"])
def test_sql_knows_every_spelling_that_training_met(split, tmp_path):
    plans = ["Monthly", "monthly", "Monthly", "MONTHLY", "Yearly", "Yearly", "yearly", "Free", "Free", "Free"]
    typed = pd.DataFrame({"plan": plans, "y": list("aaaabbbccc")})
    typed.to_csv(tmp_path / "t.csv", index=False)
    id3lit.fit(id3lit.read_table(tmp_path / "t.csv"), split=split).save(tmp_path / "t.json")
    tree = id3lit.load(tmp_path / "t.json")
    typed.to_sql("t", database := sqlite3.connect(":memory:"))
    answers = [answer for (answer,) in database.execute(f"SELECT {tree.to_sql()} FROM t")]
    assert answers == tree.predict(typed).tolist() == typed["y"].tolist()


def test_a_notebook_shows_the_reading_under_the_tree_only_if_there_is_something_to_say(tennis):
    numbered = id3lit.fit(tennis.reset_index(names="Day"))
    assert "naming" in numbered._repr_mimebundle_()[0]["image/svg+xml"] and "naming" not in str(numbered)
    assert "Predicting" not in id3lit.fit(tennis)._repr_mimebundle_()[0]["image/svg+xml"]


@pytest.mark.parametrize("seed", range(12))
def test_an_exercise_is_never_asked_about(seed):
    table = id3lit.exercise(seed, rows=[8, 12, 24][seed % 3], numeric=bool(seed % 2)).table
    assert set(id3lit.describe(table)["role"]) == {"feature", "label"} and id3lit.fit(table).score(table) == 1
