"""What each column is taken for, with no option set."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import course, quiet, random_table

FISH = [[1, 1, "yes"], [1, 1, "yes"], [1, 0, "no"], [0, 1, "no"], [0, 1, "no"]]
FISH_TREE = {"no surfacing": {0: "no", 1: {"flippers": {0: "no", 1: "yes"}}}}  # Harrington, chapter 3


def numbered(table, name, ids):
    return pd.concat([pd.DataFrame({name: list(ids)}, table.index), table], axis=1)


@pytest.mark.parametrize("algorithm", ["id3", "c4.5", "cart", "auto"])
@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("编号", range(1, 15)),
        ("No.", range(14, 0, -1)),
        ("StaffNumber", range(100, 114)),
        ("id", [1, 1, 2] * 4 + [2, 2]),
        ("用户ID", [*range(100, 139, 3), 100]),
        ("姓名", [*"甲乙丙丁戊己庚辛甲乙丙丁戊", None]),
        ("Observation", range(1, 15)),
        ("Day", range(1, 15)),
        ("Unnamed: 0", range(14)),
        ("when", [f"D{n}" for n in range(1, 15)]),
        ("who", "abcdefghijklmn"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_id_is_left_out_and_the_reader_is_told(tennis, algorithm, name, ids):
    table = numbered(tennis, name, ids)
    tree = id3lit.fit(table, algorithm=algorithm)
    assert str(tree) == str(id3lit.fit(tennis, algorithm=algorithm))
    assert repr(tree).endswith(f"only naming the rows: {name!r}.")
    assert id3lit.describe(table).loc[name, "role"] == "id"
    assert id3lit.fit(table, kinds={name: "category"}).features[0] == name
    assert id3lit.fit(table, features=[name, "Wind"]).features == [name, "Wind"]


def test_numbers_that_only_happen_to_differ_are_features():
    table = pd.DataFrame({"dose": range(1, 31), "site": list("ab") * 15, "cured": ["no"] * 12 + ["yes"] * 18})
    assert list(id3lit.fit(table, kinds={"dose": "number"}).to_dict()["dose"]) == ["<= 12.5", "> 12.5"]
    assert "dose" in id3lit.fit(table.assign(dose=table["dose"] * 2)).features
    assert id3lit.fit(table[["dose", "cured"]].rename(columns={"dose": "id"})).features == ["id"]


@quiet
def test_zhous_melons_as_they_are_found():
    table = load("watermelon").reset_index(names="编号")
    assert id3lit.check(table, entropy=0.998, gains={"色泽": 0.109, "纹理": 0.381}).ok
    assert id3lit.check(table, gains={"编号": 0.998}, categorical="all").ok  # section 4.2.2
    assert "编号" not in id3lit.gains(table).index
    assert id3lit.evaluate(table).accuracy == id3lit.evaluate(load("watermelon")).accuracy
    assert "不作为特征：'编号'" in str(id3lit.solution(table, lang="zh"))


def test_li_hangs_loans_as_codes():
    rows = load("loan").apply(lambda column: pd.factorize(column)[0]).to_numpy().tolist()
    assert id3lit.check(rows, gains={0: 0.083, 1: 0.324, "column 3": 0.420, 3: 0.363}).ok
    solution = str(id3lit.solution(rows))
    assert "Gain(D, column 1)" in solution and "Taken as codes" in solution and "Gain(D, 0)" not in solution
    for options in [{"categorical": []}, {"algorithm": "cart"}]:
        assert "<= 0.5" in id3lit.fit(rows, **options).to_dict()[2]


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3] * 2, True),
        (range(6), False),
        ([*range(6)] * 2, True),
        ([*range(7)] * 2, False),
        ([1, 2, 4] * 2, False),
        ([2, 3] * 3, False),
    ],
)
def test_which_numbers_are_codes(values, codes):
    tree = id3lit.fit({"x": list(values), "y": [value == 2 for value in values]})
    assert ("<=" not in str(tree)) == codes


@quiet
@pytest.mark.parametrize("seed", range(30))
def test_a_tick_boxs_blank_is_a_value(seed):
    table, rng = random_table(seed, numbers=True, holes=True, most_rows=80), np.random.default_rng(seed)
    ticked = np.append([True, False], rng.random(len(table) - 2) < 0.5)
    options = {"split": ["multiway", "binary", "subset"][seed % 3], "features": ["box", *table.columns[:-1]]}
    blank = numbered(table, "box", np.where(ticked, "x", None))
    spelt = numbered(table, "box", np.where(ticked, "x", "no"))
    assert id3lit.gains(blank, **options)["gain"].tolist() == pytest.approx(
        id3lit.gains(spelt, **options)["gain"].tolist()
    )
    tree = id3lit.fit(blank, **options)
    assert tree.predict(blank).equals(id3lit.fit(spelt, **options).predict(spelt))
    assert id3lit.check(blank, tree=tree.to_dict(), **options).ok


def test_rows_and_names():
    names = ["no surfacing", "flippers"]
    assert id3lit.fit(FISH, names).to_dict() == id3lit.fit(FISH, columns=names).to_dict() == FISH_TREE
    assert id3lit.fit(np.array(FISH, object), columns=[*names, "fish"]).target == "fish"
    assert id3lit.check(FISH, names, tree=FISH_TREE).ok and names == ["no surfacing", "flippers"]


@pytest.mark.parametrize(
    ("table", "arguments", "message"),
    [
        ([row[:2] for row in FISH], {"target": [row[2] for row in FISH]}, "not the labels"),
        ([[1, 2], [3, 4]], {"target": ["cat", "dog"]}, "also for each row"),
        ([[1, 2], [3, 4]], {"target": np.array([0, 1])}, "not the labels"),
        (FISH, {"columns": ["a"]}, "1 names for 3 columns"),
        ({"a": [1], "y": [2]}, {"columns": ["p", "q"]}, "this table has 'a', 'y'"),
        ([["a", "b", "y"], *FISH], {}, "looks like the columns' names"),
        (FISH, {"classes": {"yes": "fish", "no": "not"}}, "not a dict"),
        (course("xyz_counts"), {}, "{'count': 'counts'}.*{'count': 'number'}"),
        (course("xyz_counts"), {"counts": "count", "weights": "count"}, "not both"),
        ({"a": list("pq"), "y": list("AB"), "n": [0.5, 2]}, {"counts": "n"}, "not a whole number in row 1"),
        ({"y": list("AB") * 4, "remarks": "checked"}, {}, "holds only 'checked'"),
        ({"a:y": ["p:A", "q:B"]}, {}, "only one column"),
    ],
)
def test_what_is_ambiguous_is_refused(table, arguments, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(table, **arguments)


def test_counts_in_both_forms():
    long = course("xyz_counts")
    wide = long.pivot(index=["X", "Y", "Z"], columns=long.columns[-2], values="count").reset_index()
    for table, counts in [(long, "count"), (wide, list(wide.columns[-2:]))]:
        assert id3lit.splits(table, counts=counts, criterion="error")["remainder"].tolist() == pytest.approx(
            [0.5, 0.4, 0.3]
        )
        stump = id3lit.fit(table, counts=counts, max_depth=1)
        assert stump.score(table) == pytest.approx(0.7) and stump.rules(table)["rows"].sum() == 200


def test_survey_weights_do_not_leak():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"x": rng.random(300), "wt": rng.integers(500, 2500, 300), "y": rng.choice(["a", "b"], 300)}
    )
    assert id3lit.evaluate(table, weights="wt", max_depth=12).accuracy < 0.6


def test_a_series_of_folds_goes_by_its_index(tennis):
    folds = pd.Series([0] * 5 + [1] * 4 + [2] * 5, tennis.index)
    reports = [
        str(id3lit.evaluate(tennis, folds=given))
        for given in (list(folds), folds.sample(frac=1, random_state=0))
    ]
    assert reports[0] == reports[1]
    with pytest.raises(ValueError, match="index of folds="):
        id3lit.evaluate(tennis, folds=folds.reset_index(drop=True))


@pytest.mark.parametrize("measure", [id3lit.entropy, id3lit.gini])
@pytest.mark.parametrize(
    "numbers",
    [[9, 5], [5, 5], (9 / 14, 5 / 14), np.array([4, 0]), pd.Series(list("aab"), name="y").value_counts()],
)
def test_counts_or_shares_are_not_labels(measure, numbers):
    with pytest.raises(ValueError, match="counts="):
        measure(numbers)


def test_the_measures_of_counts_and_of_numbers_that_are_labels():
    assert [id3lit.entropy(labels) for labels in ([0, 1], [1, 2, 3, 4], [9, 5, 5, 9, 5, 9])] == [1, 2, 1]
    for counts in ([9, 5, 0], [9 / 14, 5 / 14], {"Yes": 9, "No": 5}):
        assert (id3lit.entropy(counts=counts), id3lit.gini(counts=counts)) == pytest.approx(
            (0.940286, 0.459184), abs=1e-6
        )


@pytest.mark.parametrize("kind", ["id", "ignored"])
def test_a_last_column_that_is_left_out_is_never_the_label(kind):
    table = {"sky": list("pqpq"), "y": list("abab"), "who": list("wxyz")}
    assert id3lit.fit(table, kinds={"who": kind}).target == "y"


def test_counts_are_part_of_the_number_of_rows():
    """Four lines are too few for 0, 1 and 2 to be codes, and forty rows are enough."""
    table = {"size": [0, 1, 2, 0], "y": list("abab"), "n": [10] * 4}
    assert list(id3lit.fit(table, counts="n").to_dict()["size"]) == [0, 1, 2]
    assert "<= 1.5" in str(id3lit.fit(table, ignore="n", target="y").to_dict())


def test_a_last_column_of_names_is_met_with_what_to_predict():
    table = {
        "left": [0, 1] * 6,
        "days": [n * 1.5 for n in range(12)],
        "name": [f"Guest {n}" for n in "abcdefghijkl"],
    }
    with pytest.raises(ValueError, match=r"Say what to predict, such as target=\"left\""):
        id3lit.fit(table)
    assert id3lit.fit(table, "left").features == ["days"]


@pytest.mark.parametrize("name", ["credit line", "Air Quality Index", "CID", "PAID", "CLIENTNUM"])
def test_whole_numbers_under_a_name_that_may_be_an_ids_are_never_left_out_unasked(name):
    table = {"sky": list("pqpq") * 2, name: [18, 803, 55, 91, 7, 340, 62, 29], "y": list("abab") * 2}
    with pytest.raises(ValueError, match="may only name the rows"):
        id3lit.fit(table)
    assert name in id3lit.fit(table | {name: [18, 803, 55, 91, 7, 340, 62, 18]}).features


def test_an_id_that_repeats_never_gets_a_threshold():
    table = {"store_id": [10, 20, 30] * 4, "y": list("aba") * 4}
    assert list(id3lit.fit(table, algorithm="c4.5").to_dict()["store_id"]) == [10, 20, 30]


def test_a_slip_among_numbers_is_named_by_its_row():
    with pytest.raises(ValueError, match=r"'9O' in row 2 .*mend it.*kinds="):
        id3lit.fit({"humidity": ["85", "9O", "86", "96", "80", "70"], "y": list("aabbab")})
