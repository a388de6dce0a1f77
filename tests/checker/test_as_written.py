"""Figures and keys, as students write them."""

import pytest

import id3lit
from id3lit.datasets import load
from id3lit.tree.numerals import figure_in
from tests.tables import quiet

DOSES = {"dose": [10, 20, 30, 40], "well": ["no", "no", "yes", "yes"]}


@pytest.mark.parametrize(
    ("answer", "figure"),
    [
        ("0.918 bit", "0.918"),
        ("0.180比特", "0.180"),
        (".940", ".940"),
        ("答：约0.407", "0.407"),
        ("0.113左右", "0.113"),
        ("1:3", None),
        ("H(D)=0.980", "0.980"),
        ("Gain = 0.94 − 0.69 ≈ 0.25。", "0.25"),
        ("0.449（69.5）", "0.449"),
        ("0.449 (x<=69.5)", "0.449"),
        ("69.5（0.449）", None),
        ("x<=69.5", None),
        ("0.2 or 0.3", None),
    ],
)
def test_the_figure_in_an_answer(answer, figure):
    assert figure_in(answer) == figure


def test_a_text_keeps_its_places(tennis):
    """Outlook gains 0.24675, which is 0.25 to two places, and is not 0.2500."""
    assert id3lit.check(tennis, gains={"Outlook": "0.25"}).ok
    assert not id3lit.check(tennis, gains={"Outlook": "0.2500"}).ok


def test_a_comma_in_an_entropy_is_its_decimal_mark():
    assert id3lit.check({"x": list("aaaaabbbbb"), "y": list("pppqqqrrrr")}, entropy="1,571").ok


@pytest.mark.parametrize(
    ("low", "high", "right"),
    [("< 30", ">= 30", True), ("<25", "≥25", True), ("≤ 20", "> 20", True), ("< 20", "≥ 20", False)],
)
def test_either_side_may_hold_the_threshold(low, high, right):
    assert id3lit.check(DOSES, tree={"dose": {low: "no", high: "yes"}}).ok == right


def test_two_numbers_may_be_their_own_keys():
    table = DOSES | {"dose": [0, 0, 1, 1]}
    assert id3lit.check(table, algorithm="cart", tree={"dose": {0: "no", 1: "yes"}}).ok
    assert not id3lit.check(table, algorithm="cart", tree={"dose": {1: "no", 0: "yes"}}).ok
    with pytest.raises(ValueError, match=r"<= 2\.5"):
        id3lit.check(DOSES, tree={"dose": {10: "no", 30: "yes"}})


def test_the_rule_that_stops_a_split_is_named():
    said = str(id3lit.check(DOSES, min_branch_rows=3, tree={"dose": {"<= 25": "no", "> 25": "yes"}}))
    assert "at least 3 rows each (min_branch_rows)" in said and "No feature" not in said
    by_turns, tree = DOSES | {"well": ["no", "yes"] * 2}, {"dose": {"<= 15": "no", "> 15": "yes"}}
    assert "(threshold_penalty)" in str(id3lit.check(by_turns, threshold_penalty=True, tree=tree))


@quiet
def test_an_id_that_an_answer_names_has_a_branch_for_each_row_and_only_in_that_answer():
    """Zhou's 编号 gains all 0.998 bits, and its split information is log2(17) = 4.087."""
    melons = load("watermelon").sample(frac=1, random_state=0).rename_axis("编号").reset_index()
    tree = id3lit.fit(melons).to_dict()
    assert id3lit.check(melons, gains={"编号": 0.998}, gain_ratios={"编号": 0.244}, tree=tree).ok


def test_a_space_in_a_key_does_not_matter():
    table = {"age": ["<30", ">40"], "buys": ["no", "yes"]}
    assert id3lit.check(table, tree={"age": {"< 30": "no", "> 40": "yes"}}).ok
