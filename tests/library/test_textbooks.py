"""Published trees and figures. The sources are in id3lit.datasets.CREDITS and beside each tree."""

import json
import os
from itertools import product
from pathlib import Path

import pandas as pd
import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import course

TREES = json.loads(Path(__file__).with_name("textbook_trees.json").read_text(encoding="utf-8"))
ZHOU_ACCURACY = {None: 3 / 7, "pre": 5 / 7, "post": 5 / 7}
ROOTS = {
    "watermelon_14": (
        1,
        {
            "色泽": 0.177873,
            "根蒂": 0.113831,
            "敲声": 0.107841,
            "纹理": 0.278581,
            "脐部": 0.177873,
            "触感": 0.016112,
        },
    ),
    "loan": (
        0.970951,
        {"年龄": 0.083007, "有工作": 0.323650, "有自己的房子": 0.419973, "信贷情况": 0.362990},
    ),
    "play_tennis": (
        0.940286,
        {"Outlook": 0.246750, "Temperature": 0.029223, "Humidity": 0.151836, "Wind": 0.048127},
    ),
    "watermelon": (
        0.997503,
        {
            "色泽": 0.108125,
            "根蒂": 0.142675,
            "敲声": 0.140781,
            "纹理": 0.380592,
            "脐部": 0.289159,
            "触感": 0.006046,
        },
    ),
    "watermelon_missing": (
        0.997503,
        {
            "色泽": 0.251966,
            "根蒂": 0.171178,
            "敲声": 0.144803,
            "纹理": 0.423560,
            "脐部": 0.288825,
            "触感": 0.005713,
        },
    ),
    "restaurant": (1, {"Patrons": 0.540852, "Type": 0}),
    "contact_lenses": (1.326088, {"tear-prod-rate": 0.548795, "astigmatism": 0.377005}),
}


@pytest.mark.parametrize("case", TREES, ids=[case["source"] for case in TREES])
def test_tree(case):
    table = load(case["table"])
    rows = case.get("rows", table.index)
    tree, method = id3lit.fit(table.loc[rows], **case["options"]), case.get("prune_on_other_rows")
    if method:
        tree = tree.prune(table.drop(rows), method=method)
    assert json.dumps(tree.to_dict()) == json.dumps(case["tree"])
    if "rows" in case:
        assert tree.score(table.drop(rows)) == ZHOU_ACCURACY[method]


@pytest.mark.parametrize("name", ROOTS)
def test_root_entropy_and_gains(name):
    table, (entropy, gains) = load(name), ROOTS[name]
    labels = table.iloc[:, -1]
    assert id3lit.entropy(labels) == pytest.approx(entropy, abs=1e-6)
    assert id3lit.gains(table)["gain"][list(gains)].to_dict() == pytest.approx(gains, abs=1e-6)
    assert {f: id3lit.information_gain(labels, table[f]) for f in gains} == pytest.approx(gains, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "feature", "gain", "threshold"),
    [
        ("watermelon_numeric", "密度", 0.262439, 0.3815),
        ("watermelon_numeric", "含糖率", 0.349294, 0.126),
        ("weather_numeric", "temperature", 0.113401, 84),
        ("weather_numeric", "humidity", 0.151836, 82.5),
    ],
)
@pytest.mark.filterwarnings("ignore:The integers")
def test_thresholds(name, feature, gain, threshold):
    line = id3lit.gains(load(name)).loc[feature]
    assert (line["gain"], line["threshold"]) == (pytest.approx(gain, abs=1e-6), threshold)


def test_gain_ratios(tennis):
    ratios = {"Outlook": 0.156428, "Temperature": 0.018773, "Humidity": 0.151836, "Wind": 0.048849}
    assert {f: id3lit.gain_ratio(tennis["PlayTennis"], tennis[f]) for f in ratios} == pytest.approx(
        ratios, abs=1e-6
    )
    assert id3lit.gains(tennis, criterion="gain_ratio")["gain_ratio"].to_dict() == pytest.approx(
        ratios, abs=1e-6
    )


@pytest.mark.parametrize(("name", "gain"), [("watermelon_14", 0.466917), ("watermelon", 0.458106)])
def test_three_way_tie_under_clear_texture(name, gain):
    step = id3lit.steps(load(name))[1]
    assert step.tied == ["根蒂", "脐部", "触感"]
    assert [step.gains[feature] for feature in step.tied] == pytest.approx([gain] * 3, abs=1e-6)


def test_first_worked_example_predicts_a_bad_melon():
    assert (
        id3lit.fit(load("watermelon_14")).predict_one(["浅白", "硬挺", "清脆", "模糊", "平坦", "硬滑"])
        == "坏瓜"
    )


MONK_RULES = {
    1: lambda a: a[0] == a[1] or a[4] == 1,
    2: lambda a: a.count(1) == 2,
    3: lambda a: (a[4] == 3 and a[3] == 1) or (a[4] != 4 and a[1] != 3),
}


@pytest.mark.parametrize(("problem", "right"), [(1, 358), (2, 299), (3, 408)])
def test_monks_problems(problem, right):
    """Thrun and others (1991): 432 robots labelled by a rule. The training files are not ours to ship."""
    folder = os.environ.get("ID3LIT_PUBLIC_DATA")
    if not folder:
        pytest.skip("set ID3LIT_PUBLIC_DATA to a folder that holds monks-1-train.csv and the others")
    train = pd.read_csv(Path(folder, f"monks-{problem}-train.csv"))
    robots = product(*(range(1, n + 1) for n in (3, 3, 2, 3, 4, 2)))
    test = pd.DataFrame([(*a, int(MONK_RULES[problem](a))) for a in robots], columns=train.columns)
    assert round(id3lit.fit(train, categorical="all", classes=[0, 1]).score(test) * 432) == right


def test_c45_charges_for_a_threshold():
    """Sugar gains 0.349294 in Zhou's table, and naming one of its 14 allowed cuts costs log2(14) / 17."""
    gains = id3lit.gains(load("watermelon_numeric"), algorithm="c4.5")["gain"]
    assert gains["含糖率"] == pytest.approx(0.349294 - 3.807355 / 17, abs=1e-6)


def test_cart_scores_by_gini():
    """Li Hang, example 5.4: the table's Gini impurity is 0.48, and these are the least that a split leaves."""
    left = {"年龄": 0.44, "有工作": 0.32, "有自己的房子": 0.266667, "信贷情况": 0.32}
    gains = id3lit.gains(load("loan"), algorithm="cart")["gain"]
    assert (0.48 - gains).to_dict() == pytest.approx(left, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "options", "before", "left"),
    [
        ("customers", {"criterion": "gini"}, 0.5, {"Gender": 0.48, "Car": 0.1625, "Shirt": 0.491429}),
        (
            "xyz_counts",
            {"criterion": "error", "weights": "count", "categorical": "all"},
            0.5,
            {"X": 0.5, "Y": 0.4, "Z": 0.3},
        ),
    ],
)
def test_tans_exercises(name, options, before, left):
    assert (before - id3lit.gains(course(name), **options)["gain"]).to_dict() == pytest.approx(left, abs=1e-6)


def test_hans_subsets():
    """Example 8.3: age {youth, senior} leaves a Gini index of 0.357, and income {low, medium} 0.443."""
    gains = id3lit.gains(course("buys_computer"), criterion="gini", split="subset").loc[["age", "income"]]
    assert (90 / 196 - gains["gain"]).tolist() == pytest.approx([0.357143, 0.442857], abs=1e-6)
    assert gains["value"].tolist() == [("middle",), ("high",)]


def test_chi_square_leaves_the_restaurant_one_question():
    tree = id3lit.fit(load("restaurant"), significance=0.05)
    assert tree.to_dict() == {"Patrons": {"Some": "Yes", "Full": "No", "None": "No"}}


def test_an_ordered_category_is_cut_only_in_its_order():
    sizes, labels = ["s", "m", "m", "l", "l"], ["y", "n", "n", "y", "y"]
    for ordered, keys in [(False, ["in {m}", "not in {m}"]), (True, ["in {l}", "not in {l}"])]:
        table = pd.DataFrame({"size": pd.Categorical(sizes, ["s", "m", "l"], ordered), "y": labels})
        assert list(id3lit.fit(table, split="subset").to_dict()["size"]) == keys


def test_entropy_is_another_name_for_gain(tennis):
    assert id3lit.gains(tennis, criterion="entropy").equals(id3lit.gains(tennis))
