"""Trees that are read with no table: printed, typed, or as dicts."""

import re
import sqlite3

import pandas as pd
import pytest

import id3lit
from id3lit.datasets import load
from id3lit.language.messages import speaking
from tests.tables import any_case, number_case, quiet, staircase

TENNIS = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}


def without_lumps(text):
    """A line that only counts the empty branches does not name them, so they cannot come back."""
    lines = [line for line in text.splitlines() if not re.search(r"= … |\((empty|空分支)\)$", line)]
    return re.sub("[├└│─]", " ", "\n".join(lines))


@quiet
@pytest.mark.parametrize("seed", range(120))
def test_what_is_printed_reads_back(seed, tmp_path):
    table, options = (number_case if seed % 5 == 4 else any_case)(seed, awkward=seed % 2)
    tree = id3lit.fit(table, **options)
    with speaking(["en", "zh"][seed // 2 % 2]):
        given = id3lit.read_tree(text := str(tree))
        given.save(tmp_path / "t.json")
        again = str(id3lit.load(tmp_path / "t.json"))
        assert again == str(given) == str(id3lit.read_tree(again))
    assert again == text or ("= … " in text and without_lumps(again) == without_lumps(text))
    if not seed % 2 and tree.classes:
        rows = table[table["weight"] > 0] if "weights" in options else table
        assert given.predict(rows).tolist() == tree.predict(rows).tolist()


@quiet
@pytest.mark.parametrize("seed", range(40))
def test_a_dict_reads_back_and_predicts_alike(seed):
    table, options = (number_case if seed % 4 == 3 else any_case)(seed)
    tree = id3lit.fit(table, **options)
    given, rows = id3lit.read_tree(tree.to_dict()) if tree.depth else tree, table.dropna()
    rows = rows[rows["weight"] > 0] if "weights" in options else rows
    assert given.to_dict() == tree.to_dict() and given.predict(rows).tolist() == tree.predict(rows).tolist()


TYPED = {
    "arrows": "Outlook = Sunny\n  Humidity = High -> No\n  Humidity = Normal -> Yes\nOutlook = Overcast -> Yes\n"
    "Outlook = Rain\n  Wind = Weak -> Yes\n  Wind = Strong -> No",
    "tight, with tabs and a title": "Play:\r\nOutlook=Sunny:\r\n\tHumidity=High:No\r\n\tHumidity=Normal:Yes\r\n\r\n"
    "Outlook=Overcast:Yes\r\nOutlook==Rain\r\n\tWind=Weak:Yes\r\n\tWind=Strong:No\r\n",
    "Weka's": "Outlook = Sunny\n|   Humidity = High: No (3.0)\n|   Humidity = Normal: Yes (2.0)\n"
    "Outlook = Overcast: Yes (4.0)\nOutlook = Rain\n|   Wind = Weak: Yes (3.0/1.0)\n|   Wind = Strong: No (2.0)",
    "a list, in wide signs": "```\n- Outlook＝Sunny\n　- Humidity＝High：No\n　- Humidity＝Normal：Yes\n"
    "- Outlook＝Overcast：Yes\n- Outlook＝Rain\n　- Wind＝Weak → Yes\n　- Wind＝Strong → No\n```",
    "answers below": "Outlook = Sunny\n Humidity = High\n  No\n Humidity = Normal\n  class: Yes\nOutlook = Overcast\n"
    " => Yes\nOutlook = Rain (3 Yes, 2 No)\n Wind = Weak: Yes (3 Yes)\n Wind = Strong: No [No: 2]",
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_a_tree_as_people_type_it(text, tennis, tmp_path):
    (path := tmp_path / "t.txt").write_text(text, encoding="utf-8-sig")
    assert id3lit.read_tree(text).to_dict() == id3lit.read_tree(path).to_dict() == TENNIS
    assert id3lit.check(tennis, tree=text).ok and str(id3lit.fit(tennis, start=path)) == str(
        id3lit.fit(tennis)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1: x\nb = 2: y", "Line 2: 'b = 2' is not a condition"),
        ("a = 1\n    b = 1: x\n  b = 2: y\na = 2: y", "Line 3: It is indented"),
        ("a = 1: x\n\na = 2", "Line 3: A leaf has no answer"),
        ("a <= 1: x\na > 2: y", "Line 2: .*not the branches of one split"),
        ("a = 1: x\na = 1: y", "Line 2: .*not the branches of one split"),
        ("Wind\n  Weak: x\n  Strong: y", "Line 2: 'Weak' is not a condition"),
        (
            "y (p: 2, q: 2)\n├─ a = 1 (p: 1, q: 2) + folded\n└─ a = 2 → p (p: 1)",
            "Line 2: A leaf has no answer",
        ),
        ("tree.txt", "pass a Path"),
        ("\n", "empty"),
    ],
)
def test_a_fault_names_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        id3lit.read_tree(text)


def test_a_tree_with_no_counts_does_all_that_needs_none(tmp_path):
    id3lit.read_tree("age < 28\n  pay ≥ 5: yes\n  pay < 5: no\nage >= 28: no").save(tmp_path / "t.json")
    tree = id3lit.load(tmp_path / "t.json")
    rows = pd.DataFrame(
        {"age": [27.9, 27, 28, None], "pay": [5, 4.9, 9, 9], "buys": ["yes", "yes", "no", "no"]}
    )
    assert tree.predict(rows).tolist() == ["yes", "no", "no", "yes"] and tree.score(rows) == 0.5
    assert tree.evaluate(rows).confusion.loc["no"].to_dict() == {"yes": 1, "no": 1}
    assert str(tree.explain(rows.iloc[2])) == "age is 28.0, so age >= 28.\nPredict no."
    assert tree.rules()["conditions"][2] == "age is under 28 and pay is at least 5"
    assert tree.rules(rows)["rows"].tolist() == [1, 2, 1]
    assert "&gt;= 28" in tree.to_svg() and "nan" not in tree.to_svg() + tree.to_dot() + str(tree)
    rows.to_sql("t", database := sqlite3.connect(":memory:"))
    assert [row[0] for row in database.execute(f"SELECT {tree.to_sql()} FROM t")] == tree.predict(
        rows
    ).tolist()
    needs = [
        tree.feature_importances,
        lambda: tree.predict_proba(rows),
        lambda: tree.to_sql(probability_of="no"),
    ]
    ways = [
        {"validation": rows},
        {"alpha": 0.1},
        {"confidence": 0.25},
        {"significance": 0.1},
        {"at": {"age": "< 28"}},
    ]
    for action in [*needs, *(lambda way=way: tree.prune(**way) for way in ways)]:
        with pytest.raises(ValueError, match="needs the counts"):
            action()


@quiet
def test_a_value_with_no_branch_answers_as_its_node_does():
    counted = id3lit.read_tree("a = p: x (x: 5)\na = q: y (y: 1)\na = r: y (y: 2)")
    assert counted.predict_one(["s"]) == "x" and id3lit.read_tree(counted.to_dict()).predict_one(["s"]) == "y"
    assert id3lit.read_tree({"a": {"p": 1.5, "q": 2.5}}).predict_one(["s"]) == 2


def test_dates_times_and_values_that_look_like_keys():
    for cut, cells in [("2024-03-02", ["2 March 2024", "2024-03-03"]), ("08:30", ["8:30", "9:00"])]:
        tree = id3lit.read_tree(f"at <= {cut}: early\nat > {cut}: late")
        assert [tree.predict_one([cell]) for cell in cells] == ["early", "late"]
    ages = {"age": {"<=30": "no", "31..40": "yes", ">40": "no"}}
    assert (
        id3lit.read_tree(ages).predict_one([">40"])
        == "no"
        == id3lit.read_tree("age = <=30: no\nage = >30: yes").predict_one(["<=30"])
    )


@pytest.mark.filterwarnings("ignore:.*learnt noise")
def test_a_very_deep_tree_reads_back():
    text = str(id3lit.fit(staircase(1100)))
    assert str(id3lit.read_tree(text)) == text


@quiet
@pytest.mark.parametrize("seed", range(30))
def test_a_saved_tree_is_pruned_as_fit_would_prune_it(seed, tmp_path):
    table, options = any_case(seed)
    ways = {
        name: options.pop(name) for name in ("significance", "confidence", "alpha", "max_leaves", "prune_by")
    }
    options.pop("start", None)  # a saved tree does not remember which of its nodes were given
    ways["alpha"] = ways["alpha"] or 0
    id3lit.fit(table, **options).save(tmp_path / "t.json")
    assert str(id3lit.load(tmp_path / "t.json").prune(**ways)) == str(id3lit.fit(table, **options, **ways))


def test_a_typed_tree_is_pruned_by_its_counts_and_its_own_answers():
    """It gets 1 + 2 + 1 = 4 of 20 wrong. Without b it gets 4 too, and as a leaf 9: a rate of 5/20."""
    tree = id3lit.read_tree("a = p: x (x: 8, y: 1)\na = q\n  b = p: x (x: 2, y: 2)\n  b = q: y (x: 1, y: 6)")
    assert [tree.prune(alpha=alpha).n_leaves for alpha in (0, 0.01, 0.24, 0.26)] == [2, 2, 2, 1]
    stubborn = id3lit.read_tree("a = p: y (x: 8, y: 1)\na = q\n  b = p: x (x: 3)\n  b = q: y (y: 6)")
    assert stubborn.prune(at={"a": "q"}).to_dict() == {"a": {"p": "y", "q": "y"}}
    assert stubborn.prune(alpha=0.01).to_dict() == "x"  # 8 wrong as it stands, and 7 as a leaf


@pytest.mark.parametrize(
    ("way", "message"),
    [
        ({}, "Say how to prune"),
        ({"alpha": "cv"}, "needs the table"),
        ({"alpha": -1}, "alpha=-1 should be"),
        ({"at": {"Wind": "Weak"}}, "branches there are 'Outlook Sunny'"),
    ],
)
def test_bad_ways_to_prune(way, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(load("play_tennis")).prune(**way)
