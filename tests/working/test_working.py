"""Steps, solutions and the Python side of the explorers."""

import json
import re
from html import unescape
from string import Formatter

import ipywidgets
import pandas as pd
import pytest
from markdown_it import MarkdownIt

import id3lit
from id3lit.book import build_it_yourself, prediction_explorer, pruning_explorer, split_explorer
from id3lit.datasets import load
from id3lit.display.markup import tex_as_text
from id3lit.engine import places
from id3lit.language.messages import catalogue
from id3lit.library.model import tree_in
from id3lit.tree.nodes import walk
from tests.tables import AWKWARD, quiet, random_options, random_table, staircase

pytestmark = quiet


def test_the_steps_of_the_tennis_tree(tennis):
    steps = id3lit.steps(tennis)
    tennis.iloc[:] = "changed afterwards"
    assert [step.chosen for step in steps] == ["Outlook", "Humidity", None, None, None, "Wind", None, None]
    sunny = steps[1]
    assert sunny.path == (("Outlook", "is", "Sunny"),) and sunny.counts == {"No": 3, "Yes": 2}
    assert sunny.rows["Outlook"].to_dict() == dict.fromkeys([1, 2, 8, 9, 11], "Sunny")
    assert sunny.gains == pytest.approx({"Temperature": 0.571, "Humidity": 0.971, "Wind": 0.020}, abs=5e-4)
    assert (sunny.tied, sunny.stop_reason, steps[-1].stop_reason, len(steps[2:4])) == (
        ["Humidity"],
        None,
        "pure",
        2,
    )


def test_a_step_is_scored_only_when_it_is_read(tennis, monkeypatch):
    calls, real = [], places.score_level
    monkeypatch.setattr(places, "score_level", lambda *given: calls.append(1) or real(*given))
    steps = id3lit.steps(tennis)
    assert (len(steps), calls) == (8, [])
    assert steps[5].gains["Wind"] > 0.97 and calls == [1]


@pytest.mark.parametrize(
    ("table", "options", "reason"),
    [
        ([["a", 0], ["a", 1]], {}, "no_candidate"),
        ([["a", 0], ["b", 1]], {"max_depth": 0}, "max_depth"),
        ([["a", 0], ["b", 1]], {"min_gain": 1}, "min_gain"),
        ({"x": [*"aabb", None, None], "z": list("ppppqq"), "y": [0, 0, 1, 1, 0, 1]}, {}, "one_row"),
        (load("contact_lenses"), {"algorithm": "c4.5"}, "pruned"),
    ],
)
def test_reasons_to_stop(table, options, reason):
    assert reason in [step.stop_reason for step in id3lit.steps(table, **options)]


@pytest.mark.parametrize("seed", range(60))
def test_steps_and_solutions_agree_with_the_tree(seed):
    table, options = random_table(seed, numbers=True, holes=seed % 2, most_rows=25), random_options(seed)
    tree = id3lit.fit(table, **options)
    for step, node in zip(id3lit.steps(table, **options), walk(tree_in(tree)), strict=True):
        assert step.path == node.path and list(step.counts.values()) == pytest.approx(node.sums)
        assert step.weights.sum() == pytest.approx(node.weight)
        assert step.tied[:1] == ([] if node.is_leaf else [node.feature.name])
        assert (step.stop_reason == "pruned") == (step.verdict is not None)
    solution = id3lit.solution(table, **options)
    assert str(tree) in solution.to_markdown() and "\\" not in str(solution)
    assert json.loads(re.findall(r'json">(.*?)</script>', id3lit.explore(table, **options).to_html(3))[0])[
        "index"
    ]


def test_a_solution_in_each_language(tennis):
    english = id3lit.solution(tennis).to_markdown()
    assert r"-\frac{5}{14} \log_2 \frac{5}{14} - \frac{9}{14} \log_2 \frac{9}{14} = 0.940$" in english
    assert "Gain(D, Outlook) $= 0.9403 - 0.6935 = 0.247$" in english
    chinese = str(id3lit.solution(load("watermelon"), lang="zh"))
    assert all(
        term in chinese
        for term in ["信息熵", "条件熵", "“根蒂”、“脐部”、“触感”并列，信息增益最大，为 0.458", "空分支"]
    )
    assert set(re.findall("[A-Za-z]{3,}", chinese)) == {"Gain", "log"}
    with pytest.raises(ValueError, match="lang='fr'"):
        id3lit.solution(tennis, lang="fr")


def test_brackets_survive_in_plain_text():
    assert tex_as_text(r"(1 - \frac{1}{2}) \times (\frac{3}{5})^2") == "(1 − (1/2)) × (3/5)²"


def test_both_languages_fill_in_the_same_names():
    assert list(catalogue("phrases", "en")) == list(catalogue("phrases", "zh"))
    for english, chinese in zip(
        catalogue("phrases", "en").values(), catalogue("phrases", "zh").values(), strict=True
    ):
        names = [{name for _, name, _, _ in Formatter().parse(text) if name} for text in (english, chinese)]
        assert names[0] == names[1]


@pytest.mark.parametrize(
    "value", [value for value in [*AWKWARD, "# h", "1. x", "```", "_a_", "~~a~~"] if "\n" not in value]
)
def test_values_stay_text_in_markdown(value):
    def rendered(name):
        table = {name: [name, "other", "other"], "label": [name, "else", "else"]}
        html = (
            MarkdownIt("commonmark")
            .enable(["table", "strikethrough"])
            .render(id3lit.solution(table).to_markdown())
        )
        return re.findall(r"<\w+", html), unescape(re.sub("<[^>]*>", "", html))

    (tags, text), (plain_tags, plain_text) = rendered(value), rendered("PLAIN")
    text = text.replace(r'"\"quoted\""', value)  # as the printed tree has it
    assert tags == plain_tags and text == plain_text.replace("PLAIN", value)


def press(explorer, name):
    next(
        w for w in explorer.bar.children if isinstance(w, ipywidgets.Button) and w.description == name
    ).click()


def test_the_live_growth_explorer_steps_and_its_nodes_stay_put(tennis):
    explorer, other = id3lit.explore(tennis), id3lit.explore(tennis)
    boxes = []
    for number in range(1, 9):
        assert f"Step {number} of 8" in explorer.view.value
        boxes.append(
            set(
                re.findall(r'<rect (x="[\d.]+" y="[\d.]+") width="[\d.]+" height="48.0"', explorer.view.value)
            )
        )
        press(explorer, "Next")
    assert [len(step) for step in boxes] == [4, 6, 6, 6, 6, 8, 8, 8] and all(
        step <= boxes[-1] for step in boxes
    )
    press(explorer, "Back")
    assert "Step 7 of 8" in explorer.view.value and "Step 1 of 8" in other.view.value


def test_a_static_copy_says_when_it_is_capped(tennis):
    assert "cap of 3 of 8 steps" in id3lit.explore(tennis).to_html(max_steps=3)
    assert "cap of" not in id3lit.explore(tennis).to_html()


def test_a_large_tree_can_be_stepped_to_its_end():
    explorer = id3lit.explore(staircase(150))
    explorer.bar.children[-1].value = 301
    assert "Step 301 of 301" in explorer.view.value
    explorer.bar.children[-1].value = 1
    assert "Showing 17 of 151 rows" in explorer.view.value


def test_building_by_hand(tennis):
    explorer = build_it_yourself(tennis)
    for name in ["Wind", "Undo", "Outlook", "Humidity"]:
        press(explorer, name)
    assert "<td>Yours</td><td>4</td><td>2</td><td>86%</td>" in explorer.view.value
    press(explorer, "Wind")
    assert (
        "finished" in explorer.view.value
        and "<td>Yours</td><td>5</td><td>2</td><td>100%</td>" in explorer.view.value
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_other_explorers_take_any_options(seed):
    table, options = random_table(seed + 100, numbers=True, holes=True, most_rows=25), random_options(seed)
    tree = id3lit.fit(table, **options)
    assert "Predict " in prediction_explorer(tree).view.value
    if tree.depth:
        assert "Gain(D, " in split_explorer(table, **options).to_html()
        assert (
            "a validation accuracy of" in pruning_explorer(tree, table, ["pre", "post"][seed % 2]).to_html()
        )


def test_the_sums_name_a_two_way_question_and_its_penalty():
    """Zhou's sugar content gains 0.349, and naming one of 16 cuts costs 4/17."""
    text = str(id3lit.solution(load("watermelon_numeric"), features=["含糖率"], threshold_penalty=True))
    assert "Gain(D, 含糖率 <= 0.126) = 0.9975 − 0.6482 − (1/17) × log₂ 16 = 0.114" in text


@pytest.mark.parametrize(
    ("change", "options", "heading", "names"),
    [
        (lambda t: t, {"ignore": "编号"}, "编号", "1, 6, 10"),
        (lambda t: t.set_index("编号"), {}, "编号", "1, 6, 10"),
        (lambda t: t.drop(columns="编号"), {}, "row", "1, 2, 3"),
        (lambda t: t.drop(columns="编号").set_axis([4, 2, 0]), {}, "row", "4, 2, 0"),
        (lambda t: t.assign(编号=[1, 1, 2]), {"ignore": "编号"}, "row", "1, 2, 3"),
    ],
)
def test_a_solution_calls_the_rows_what_the_user_does(change, options, heading, names):
    table = change(pd.DataFrame({"编号": [1, 6, 10], "x": list("aba"), "y": list("pqp")}))
    text = id3lit.solution(table, **options).to_markdown()
    assert f"| {heading} | x | y |" in text and f"Rows: {names}." in text
    assert id3lit.steps(table, **options)[0].rows.index.equals(table.index)
