"""The checker. The wrong answers were worked by hand from the tennis count tables."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.datasets import load
from tests.tables import any_case, course, new_rows, quiet, random_options, random_table

SEEDS = 80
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
        ({"gains": {"Outlook": 0.233, "Temperature": 0, "Wind": 0.4}}, ["unknown"] * 3),
        ({"entropy": -0.94, "gains": {"Humidity": -0.152, "Outlook": 1.634}}, ["minus_sign"] * 3),
        ({"gain_ratios": {"Outlook": 0.247}}, ["undivided"]),
        ({"remainders": {"Outlook": 0.247, "Wind": 0.906}}, ["gain_for_remainder", "unweighted"]),
        ({"remainders": {"Outlook": 0.481, "Wind": -0.892}}, ["natural_log", "minus_sign"]),
        ({"at": {"Outlook": "Rain"}, "remainders": {"Wind": 0.892}}, ["wrong_rows"]),
        ({"gains": {"Outlook": 0.156}, "remainders": {"Wind": 0.3}}, ["unknown"] * 2),
        ({"gains": {"Outlook": 0.286}, "criterion": "error"}, ["conditional_entropy"]),
        ({"gains": {"Outlook": 0.694}, "criterion": "gain_ratio"}, ["conditional_entropy"]),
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
def test_a_wrong_node_is_named(tennis, tree, code, words):
    feedback = id3lit.check(tennis, tree=tree)
    assert feedback.mistakes[0] == code and re.search(words, str(feedback))
    assert id3lit.check(tennis, tree=tree, lang="zh").mistakes == feedback.mistakes


def test_every_wrong_node_is_named_and_one_slip_is_counted_once(tennis):
    assert id3lit.check(tennis, tree=id3lit.fit(tennis, start="Wind")).mistakes == ["wrong_split"]
    assert id3lit.check(tennis, tree=RAIN).mistakes == ["wrong_split", "stops_early", "stops_early"]
    tree = tennis_tree(Sunny={"Humidity": {"High": "Yes"}}, Overcast=RAIN, Rain="Yes")
    assert id3lit.check(tennis, tree=tree).mistakes == [
        "wrong_leaf",
        "missing_branch",
        "should_stop",
        "stops_early",
    ]
    assert id3lit.check(tennis, tree=tennis_tree(), start="Wind").mistakes == ["not_as_given"]


def test_feedback_quotes_the_students_own_key():
    table = {"x": [20, 25, 28, 40, 45], "y": list("aaabb")}
    assert "you split on x < 28 " in str(id3lit.check(table, tree="x < 28: a\nx >= 28: b"))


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
        ({"gains": {"Outlok": 0.2}}, "'Outlok' is not a feature. Choose from 'Outlook'"),
        ({"remainders": 0.2}, "remainders= should be a dict"),
        ({"tree": {"Outlook": {"in {Sunny, Snow}": "No"}}}, "'Snow' is not a value"),
        ({"tree": {"Outlook": {"in {Sunny}": "No", "in {Sunny, Rain}": "No"}}}, "not the branches"),
        ({"tree": {"Outlook": {"in {Overcast}": "Yes", "not in {Overcast}": "No"}}}, 'split="subset"'),
        ({"tree": {"Wind": {"= Weak or missing": "Yes", "!= Weak": "No"}}}, 'blanks="learn"'),
        ({"at": {"Wind": None}, "entropy": 1}, 'blanks="learn"'),
        ({"at": {"Wind": "Weak or missing"}, "entropy": 1, "blanks": "learn"}, "the key None"),
        ({"tree": "Yes", "validation": load("play_tennis"), "prune": "later"}, "should be 'pre' or 'post'"),
        ({"gains": [0.2]}, "should be a dict"),
        ({"entropy": "high"}, "should be a number"),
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
        ({"tree": tennis_tree(Overcast="yea")}, "'yea' is not a class"),
        ({"tree": {"Outlook": {"= Overcast": "Yes", "!= Overcast": "No"}}}, 'split="binary"'),
    ],
)
def test_bad_questions(tennis, answers, message):
    with pytest.raises(ValueError, match=message):
        id3lit.check(tennis, **answers)


def test_an_unknown_slip_says_what_is_known(tennis):
    near, far = (id3lit.check(tennis, gains={"Outlook": answer}) for answer in (0.2489, 0.5))
    assert near.mistakes == far.mistakes == ["unknown"]
    assert "rounded along the way" in str(near) and "counts of PlayTennis" in str(far)


def test_a_gain_that_is_not_scaled_by_its_known_share():
    """Zhou finds 0.306 on the 14 rows that have a 色泽, and scales it to 0.252."""
    melons = load("watermelon_missing")
    assert id3lit.check(melons, gains={"色泽": 0.252}, remainders={"色泽": 0.679}).ok
    assert id3lit.check(melons, gains={"色泽": 0.306}).mistakes == ["unscaled"]


def test_a_feature_that_is_ruled_out_may_be_given_in_three_ways():
    """Temperature gains 0.045 at 70.5, its best of 9 allowed cuts. The penalty is log2(9) / 14 = 0.226."""
    weather = load("weather_numeric")
    found = id3lit.gains(weather, algorithm="c4.5")
    assert id3lit.check(weather, gains=found["gain"], gain_ratios=found["gain_ratio"], algorithm="c4.5").ok
    for answer, ok in [(0, True), (0.045, True), (-0.181, True), (0.113, True), (0.08, False)]:
        feedback = id3lit.check(weather, gains={"temperature": answer}, algorithm="c4.5")
        assert feedback.ok == ok and "not a candidate" in str(feedback)


@pytest.mark.parametrize(
    ("options", "cut", "words"),
    [
        (
            {"features": ["temperature"]},
            64.5,
            "chosen by gain.* 64.5 gains 0.048, and temperature <= 84 gains 0.113",
        ),
        ({"features": ["temperature", "outlook"]}, 84, "gain is below the average"),
        ({"algorithm": "c4.5"}, 84, "does not give two branches enough rows"),
        ({"algorithm": "c4.5"}, 70.5, "no gain left"),
    ],
)
def test_a_split_that_a_rule_bars_is_told_the_rule(options, cut, words):
    tree = {"temperature": {f"<= {cut}": "yes", f"> {cut}": "no"}}
    said, chinese = (
        id3lit.check(load("weather_numeric"), tree=tree, criterion="gain_ratio", lang=lang, **options)
        for lang in ("en", "zh")
    )
    assert said.mistakes == chinese.mistakes == ["wrong_split", "stops_early"]
    assert re.search(words, str(said)) and "better choice" not in str(said)


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        (("in {middle}", "not in {middle}"), []),
        (("not in {senior,youth}", "in {youth, senior}"), []),
        (("∉ {senior，youth}", "∈ {youth、senior}"), []),
        (("in {middle}", "in {senior, youth}"), []),
        (("= middle", "!= middle"), []),
        (("in {middle}", "in {senior}"), ["missing_branch"]),
        (("in {middle, senior}", "in {youth}"), ["wrong_split"]),
    ],
)
def test_a_subset_may_be_named_from_either_side(keys, codes):
    """Han's best split. The other side has five rows of each class."""
    tree = {"age": dict(zip(keys, ["yes", "no"], strict=True))}
    options = {"criterion": "gini", "split": "subset", "max_depth": 1}
    assert id3lit.check(course("buys_computer"), tree=tree, **options).mistakes == codes


def test_ordered_values_are_cut_in_their_order():
    sizes = pd.Categorical(["S", "M, tall", "L", "L"], ["S", "M, tall", "L"], ordered=True)
    table, options = pd.DataFrame({"size": sizes, "y": list("abaa")}), {"split": "subset", "max_depth": 1}
    assert id3lit.check(table, tree={"size": {"in {M, tall, S}": "b", "in {L}": "a"}}, **options).ok
    middle = id3lit.check(table, tree={"size": {"in {M, tall}": "b", "in {S, L}": "a"}}, **options)
    assert middle.mistakes == ["wrong_split"] and "only in that order" in str(middle)


@pytest.mark.parametrize(
    ("cells", "branches", "codes"),
    [
        (["p", "q"], {"p": "a", "q": "b", None: "b"}, []),
        (["p", "q"], {"p": "a", "q": "b"}, ["missing_branch"]),
        (["p", "q"], {"p": "a", "q": "b", None: "a"}, ["wrong_leaf"]),
        ([1.5, 2.5], {"<= 2": "a", "> 2 or missing": "b"}, []),
        ([1.5, 2.5], {"<= 2 or missing": "a", "> 2": "b"}, ["wrong_split"]),
        ([1.5, 2.5], {"<= 2": "a", "> 2": "b"}, ["missing_branch"]),
        ([1.5, 2.5], {"is missing": "b", "is not missing": "a"}, ["wrong_split"]),
        ([date(2024, 3, 1), date(2024, 3, 9)], {"<= 2024-03-02": "a", "> 2024-03-02 or missing": "b"}, []),
        (
            [date(2024, 3, 1), date(2024, 3, 9)],
            {"<= 2024-03-09": "a", "> 2024-03-09 or missing": "b"},
            ["wrong_split"],
        ),
    ],
)
def test_learnt_blanks_have_a_branch(cells, branches, codes):
    table = pd.DataFrame({"x": [*cells, None] * 2, "y": list("abb") * 2})
    assert id3lit.check(table, tree={"x": branches}, blanks="learn", max_depth=1).mistakes == codes


def test_weights_and_class_weights_reach_the_sums_and_the_votes(tennis):
    gains = {"department": 0.049, "age": 0.425, "salary": 0.538}
    assert id3lit.check(course("employees_counts"), "status", weights="count", entropy=0.899, gains=gains).ok
    heavy = {"class_weights": {"No": 2}, "max_depth": 0}  # 10 against 9
    assert id3lit.check(tennis, tree="No", entropy=0.998, **heavy).ok
    wrong = id3lit.check(tennis, tree="Yes", entropy=0.94, **heavy)
    assert wrong.mistakes == ["unknown", "wrong_leaf"] and "class weight" in str(wrong)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("options", "figure"),
    [
        ({"significance": 0.01}, "3.547"),  # Quinlan's chi-square for Outlook
        ({"alpha": 0.1}, "0.457"),  # 5/14 + 0.1
        ({"max_leaves": 2}, "0.446"),  # 5/14 + 5/56
    ],
)
def test_a_tree_that_should_be_pruned_is_given_the_figures(tennis, options, figure, lang):
    feedback = id3lit.check(tennis, tree=tennis_tree(), lang=lang, **options)
    assert feedback.mistakes == ["should_stop"] and figure in str(feedback)
    assert id3lit.check(tennis, tree="Yes", **options).ok


def test_zhous_pruned_trees_are_marked_on_his_validation_rows():
    """Figure 4.6 breaks the tie at the root otherwise than the table's order does."""
    melons = load("watermelon")
    ten = melons.loc[[1, 2, 3, 6, 7, 10, 14, 15, 16, 17]]
    pre = {"脐部": {"凹陷": "是", "稍凹": "是", "平坦": "否"}}
    colours = {"色泽": {"青绿": "是", "乌黑": "是", "浅白": "是"}}
    post = {"脐部": pre["脐部"] | {"稍凹": {"根蒂": {"蜷缩": "否", "稍蜷": colours, "硬挺": "是"}}}}
    unpruned = {"脐部": pre["脐部"] | {"凹陷": {"色泽": {"青绿": "是", "乌黑": "是", "浅白": "否"}}}}

    def mistakes(tree, prune):
        return id3lit.check(ten, tree=tree, validation=melons.drop(ten.index), prune=prune).mistakes

    assert mistakes(pre, "pre") == mistakes(post, "post") == []
    assert mistakes(post, "pre") == mistakes(post, "reduced_error") == ["should_stop"]
    assert mistakes(unpruned, "post") == ["should_stop", "stops_early"]
    assert (
        mistakes("是", "pre") == ["stops_early"]
        and id3lit.check(ten, tree=pre).mistakes == ["stops_early"] * 2
    )


def pruned_case(seed):
    """Any case, and one time in three with validation rows."""
    table, options = any_case(seed, awkward=seed % 2, most_rows=25)
    if seed % 7 == 0:
        options["alpha"] = "cv"
    rows = new_rows(table[table["weight"] > 0] if "weights" in options else table, seed, 15, labelled=True)
    pruning = {
        "validation": rows if seed % 20 == 19 else rows.drop(columns="weight", errors="ignore"),
        "prune": ["pre", "post", "reduced_error"][seed // 3 % 3],
    }
    return table, {"algorithm": "auto"} if seed % 20 == 19 else options, pruning if seed % 3 == 1 else {}


def grown(table, options, pruning):
    tree = id3lit.fit(table, **options)
    return tree.prune(pruning["validation"], method=pruning["prune"]) if pruning else tree


@quiet
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_product_passes_its_own_check(seed):
    table, options, pruning = pruned_case(seed)
    tree = grown(table, options, pruning).to_dict(empty=seed % 4 == 0)
    found = id3lit.gains(table, **options)
    answers = {"gains": found["gain"], "gain_ratios": found.get("gain_ratio")}
    assert id3lit.check(table, tree=tree, **answers, **pruning, **options).ok
    steps = id3lit.steps(table, **pruning, **options)
    for step in (steps[len(steps) // 2], steps[-1]):
        below = tree
        for condition in step.path:
            below = below[condition.feature][condition.key]
        left = {name: candidate.remainder for name, candidate in step.place.candidates.items()}
        answers = {"entropy": step.entropy, "gains": step.gains, "remainders": left, "tree": below}
        assert id3lit.check(table, at=step.path, **answers, **pruning, **options).ok


@quiet
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_other_side_of_every_tie_is_right(seed):
    """Turning the table round breaks the ties between features, values and subsets the other way."""
    table, options, pruning = pruned_case(seed)
    options |= {"classes": list(id3lit.steps(table, **options)[0].counts)}
    if options.get("alpha", "cv") == "cv":  # the folds depend on the order of the rows
        options["alpha"] = 0.01
    turned = table[[*table.columns[-2::-1], table.columns[-1]]].iloc[::-1]
    assert id3lit.check(table, tree=grown(turned, options, pruning).to_dict(), **pruning, **options).ok


@quiet
@pytest.mark.parametrize("seed", range(14))
def test_with_no_ties_only_the_right_pruning_passes(seed):
    """One feature and uneven weights leave nothing to choose, so every other size of tree is wrong."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"w": rng.random(30) + 0.5, "x": rng.random(30), "y": rng.choice(["a", "b"], 30)})
    rows = {"validation": new_rows(table, seed, labelled=True).drop(columns="w"), "prune": "reduced_error"}
    ways = [({}, {}), ({}, rows), ({"confidence": 0.1}, {}), ({"alpha": 0.04}, {}), ({"max_leaves": 4}, {})]
    ways += [({"significance": 0.05}, {}), ({"significance": 0.2, "confidence": 0.5}, rows)]
    trees = [grown(table, options | {"weights": "w"}, pruning).to_dict() for options, pruning in ways]
    options, pruning = ways[own := seed % len(ways)]
    passed = [id3lit.check(table, tree=tree, weights="w", **options, **pruning).ok for tree in trees]
    assert passed == [tree == trees[own] for tree in trees]


def test_learnt_blanks_may_be_written_as_the_chinese_solution_has_them():
    table = {"x": [1.5, 2.5, 3.5, 4.5, None, None], "y": list("aabbaa")}
    assert id3lit.check(table, blanks="learn", tree={"x": {"≤ 3 或缺失": "a", "> 3": "b"}}).ok
    feedback = id3lit.check(table, blanks="learn", tree={"x": {"<= 3": "a", "> 3": "b"}})
    assert feedback.mistakes == ["missing_branch"] and "End one key with ' or missing'" in str(feedback)
