"""The checker. The wrong answers were worked by hand from the tennis count tables."""

import re

import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import quiet, random_options, random_table

SUNNY = {"Humidity": {"High": "No", "Normal": "Yes"}}
RAIN = {"Wind": {"Weak": "Yes", "Strong": "No"}}


def tennis_tree(**changes):
    return {"Outlook": {"Sunny": SUNNY, "Overcast": "Yes", "Rain": RAIN} | changes}


@pytest.mark.parametrize("answer", [0.246, 0.247, 0.24675, 0.25, 0.24])
def test_right_answers(tennis, answer):
    feedback = id3lit.check(
        tennis, entropy=0.94, gains={"Outlook": answer, "Humidity": 0.151}, gain_ratios={"Wind": 0.049}
    )
    assert feedback.ok and feedback.mistakes == []


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("answers", "codes"),
    [
        ({"entropy": 0.652}, ["natural_log"]),
        ({"entropy": 0.283}, ["log10"]),
        ({"entropy": 9.4}, ["decimal_point"]),
        ({"gains": {"Outlook": 0.171, "Humidity": 0.046}}, ["natural_log", "log10"]),
        ({"gains": {"Outlook": 0.293}}, ["unweighted"]),
        ({"gains": {"Outlook": 0.694, "Temperature": 0.029}}, ["conditional_entropy"]),
        ({"gains": {"Wind": 0.48, "Outlook": 0.0247}}, ["decimal_point", "decimal_point"]),
        ({"gain_ratios": {"Outlook": 0.262}}, ["wrong_denominator"]),
        (
            {"at": {"Outlook": "Sunny"}, "entropy": 0.94, "gains": {"Humidity": 0.152}},
            ["wrong_rows", "wrong_rows"],
        ),
        ({"gains": {"Outlook": 0.245, "Temperature": 0, "Wind": 0.4, "Humidity": -0.152}}, ["unknown"] * 4),
        ({"gains": {"Outlook": 0.714}, "split": "binary"}, ["conditional_entropy"]),
        ({"gains": {"Humidity": 0.367}, "criterion": "gini"}, ["conditional_entropy"]),
    ],
)
def test_slips_are_named(tennis, answers, codes, lang):
    feedback = id3lit.check(tennis, lang=lang, **answers)
    assert feedback.mistakes == codes and not feedback.ok
    assert "(D) = " in str(feedback) and ("应为" in feedback._repr_html_()) == (lang == "zh")


def test_a_node_can_be_named_in_each_way(tennis):
    for at in [
        {"Outlook": "Sunny"},
        id3lit.steps(tennis)[1].path,
        [("Outlook", "!= Rain"), ("Outlook", "!= Overcast")],
    ]:
        assert id3lit.check(
            tennis, at=at, entropy=0.971, gains={"Temperature": 0.571, "Outlook": 0}, tree=SUNNY
        ).ok


@pytest.mark.parametrize(
    ("tree", "code", "words"),
    [
        (RAIN, "wrong_split", "At the root you split on Wind .*better choice is Outlook"),
        (
            tennis_tree(Sunny=RAIN, Rain=SUNNY),
            "wrong_split",
            "At Outlook = Sunny .*better choice is Humidity",
        ),
        (tennis_tree(Overcast="No"), "wrong_leaf", "At Outlook = Overcast .*majority class is Yes"),
        (tennis_tree(Rain="Yes"), "stops_early", "Split on Wind"),
        (tennis_tree(Overcast=RAIN), "should_stop", "should be the leaf Yes"),
        ({"Outlook": {"Sunny": SUNNY, "Rain": RAIN}}, "missing_branch", "Outlook = Overcast"),
    ],
)
def test_the_first_wrong_node_is_named(tennis, tree, code, words):
    feedback = id3lit.check(tennis, tree=tree)
    assert feedback.mistakes == [code] and re.search(words, str(feedback))
    assert id3lit.check(tennis, tree=tree, lang="zh").mistakes == [code]


def test_any_tied_choice_is_right_but_an_empty_branch_must_be_the_majority():
    melons = load("watermelon")
    other = id3lit.fit(melons, features=list(melons.columns[-2::-1])).to_dict()
    assert other != id3lit.fit(melons).to_dict() and id3lit.check(melons, tree=other).ok
    tree = id3lit.fit(melons).to_dict()
    tree["纹理"]["清晰"]["根蒂"]["稍蜷"]["色泽"]["浅白"] = "否"
    assert id3lit.check(melons, tree=tree).mistakes == ["wrong_leaf"]


@pytest.mark.parametrize(
    ("threshold", "ok"), [(0.381, True), (0.36, True), (0.45, False), (0.1, False), (9, False)]
)
def test_any_threshold_in_the_right_gap_is_right(threshold, ok):
    tree = {"密度": {f"<= {threshold}": "否", f"> {threshold}": "是"}}
    assert id3lit.check(load("watermelon_numeric"), at={"纹理": "清晰"}, tree=tree).ok == ok


@quiet
@pytest.mark.parametrize("seed", range(60))
def test_a_fitted_tree_passes_its_own_check(seed):
    table, options = (
        random_table(seed, numbers=True, holes=seed % 2, awkward=True, most_rows=25),
        random_options(seed),
    )
    assert id3lit.check(table, tree=id3lit.fit(table, **options).to_dict(empty=seed % 3 == 0), **options).ok
    step = id3lit.steps(table, **options)[-1]
    assert id3lit.check(table, at=step.path, entropy=step.entropy, gains=step.gains, **options).ok


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({}, "nothing to check"),
        ({"gain": {"Wind": 0.048}}, "Try 'gains'"),
        ({"gain_ratio": {"Wind": 0.049}}, "Try 'gain_ratios'"),
        ({"tree": id3lit.fit(load("play_tennis"))}, "to_dict"),
        ({"gains": {"outlook": 0.2}}, "'outlook' is not a feature. Choose from 'Outlook'"),
        ({"gains": [0.2]}, "should be a dict"),
        ({"entropy": "0.94"}, "should be a number"),
        ({"at": {"Outlook": "Snow"}, "entropy": 1}, "'Snow' is not a value of 'Outlook'"),
        (
            {"at": {"Outlook": "Rain", "Temperature": "Hot"}, "entropy": 1},
            "No row reaches Outlook = Rain, Temperature = Hot",
        ),
        ({"at": "Sunny", "entropy": 1}, "should be a dict"),
        ({"tree": SUNNY | RAIN}, "malformed"),
        ({"tree": {"Outlook": "Sunny"}}, "malformed"),
        ({"tree": {"Wind": {"Weak": [], "Strong": "No"}}}, "malformed"),
        ({"tree": {"Outlook": {"= Sunny": "No", "!= Rain": "Yes"}}}, "not the branches of one split"),
        ({"tree": tennis_tree(Overcast="yes")}, "'yes' is not a class"),
        ({"tree": {"Outlook": {"= Overcast": "Yes", "!= Overcast": "No"}}}, 'split="binary"'),
    ],
)
def test_bad_questions(tennis, answers, message):
    with pytest.raises(ValueError, match=message):
        id3lit.check(tennis, **answers)


def test_an_unknown_slip_says_what_is_known(tennis):
    near, far = (id3lit.check(tennis, gains={"Outlook": answer}) for answer in (0.245, 0.5))
    assert near.mistakes == far.mistakes == ["unknown"]
    assert "rounded along the way" in str(near) and "counts of PlayTennis" in str(far)
