"""The Python behind "Solve your own table". tests/browser/test_try.py drives the page itself."""

import json
import re
import subprocess
import sys
from base64 import b64encode
from html import unescape
from string import Formatter

import pytest
from sklearn.datasets import load_diabetes

import id3lit
from id3lit.book import build_it_yourself
from id3lit.engine.settings import NUMBER, OPTIONS, Option
from id3lit.explorers import widgets as diy
from id3lit.explorers.by_hand import game_of, replay, turn
from id3lit.language.messages import catalogue
from id3lit.page.fields import SWITCHED_OFF, given, items_in, list_text, option_fields
from id3lit.page.problems import Problem
from id3lit.read.reading import READING, Reading
from tests.page.asking import ask, words_in
from tests.tables import AWKWARD, quiet, random_options, random_table
from tools.try_page import examples

TABLES = {name: example["table"] for name, example in examples().items()}
TENNIS = TABLES["play_tennis"]
SHOP = """Day,Price,n,Buy
03/04/2024,$5,2,Yes
13/04/2024,$7,1,Yes
20/04/2024,$9,3,No
21/04/2024,$6,1,No
22/04/2024,$4,0,No"""


def seen(table, region, **more):
    return words_in(ask(table, "view", region=region, **more)["regions"][region])


def remedies(reply):
    found = re.findall(r'data-field="([^"]+)"(?: data-values="(.*?)")?', reply["regions"]["notices"])
    return [(name, json.loads(unescape(values)) if values else None) for name, values in found]


@quiet
@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_an_example_has_the_librarys_solution(name, lang):
    solution = id3lit.solution(id3lit.datasets.load(name), lang=lang)
    assert ask(TABLES[name], "download", lang, name="solution.md")["text"] == solution.to_markdown()


def test_every_option_has_a_field_and_so_will_a_new_one(monkeypatch):
    monkeypatch.setitem(OPTIONS, "new_limit", Option(3, NUMBER, "a new limit"))
    regions = ask("x,y\n0.5,A", lang="zh")["regions"]
    names = set(re.findall(r' name="([\w:]+)"', regions["columns"] + regions["options"]))
    absent = {*SWITCHED_OFF, "columns", "kinds", "encoding", "sheet"}
    assert names == {"target", "kind:x", "kind:y", *OPTIONS, *READING} - absent
    assert "New limit" in regions["options"] and "A new limit" in regions["options"]
    assert set(Reading._fields) - set(READING) == {"like", "every_row", "weighed_by"}


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("max_depth", " 0 ", 0),
        ("min_gain", "0,05", 0.05),
        ("min_gain", "None", None),
        ("alpha", "cv", "cv"),
        ("alpha", "1/8", 0.125),
        ("above_average", "False", False),
        ("weights", "0", 0),
        ("features", "a，0", ["a", 0]),
        ("classes", "True, False", [True, False]),
        ("class_weights", "balanced", "balanced"),
        ("class_weights", "True：2, False: 0.5", {True: 2, False: 0.5}),
    ],
)
def test_what_is_typed_becomes_an_option(name, text, value):
    assert repr(given(option_fields([0, "a"], [False, True]), {name: [text]})) == repr({name: value})


def test_a_list_reads_back():
    items = [*(item for item in AWKWARD if "\n" not in item), "1,5", "甲，乙"]
    assert items_in(list_text(items)) == items


def test_settings_for_an_earlier_table_are_passed_over():
    stale = {"target": "好瓜", "kind:编号": "id", "kind:Outlook": "ignored", "weights": "n", "text": "色泽"}
    assert "Yes: 9)\n├─ Humidity" in words_in(ask(TENNIS, settings=stale | {"text": ""})["regions"]["tree"])
    assert remedies(ask(TENNIS, settings=stale)) == [("text", None)]


def test_a_column_of_weights_is_not_the_label():
    summary = ask("a,y,n\np,A,3\np,B,1", settings={"weights": "n"})["regions"]["summary"]
    assert "The tree for y" in summary and "75%" in summary and "Row weights: n" in summary


def test_c45_is_unpruned_and_says_so():
    table = id3lit.datasets.load("contact_lenses")
    text = ask(TABLES["contact_lenses"], "download", settings={"algorithm": "c4.5"}, name="solution.md")[
        "text"
    ]
    title, note, rest = text.split("\n\n", 2)
    assert "unpruned" in note
    assert f"{title}\n\n{rest}" == id3lit.solution(table, algorithm="c4.5", confidence=None).to_markdown()


@pytest.mark.parametrize(
    ("table", "offered"),
    [
        ("dose,a,y\n1,p,A\n2,q,B\n3,p,A\n4,p,B", ("kind:dose", ["id"])),
        ("a,y\np,12\nq,15\np,12\nq,9\np,9\nq,15", ("kind:y", ["category"])),
        ("x;y\n1,500;A\n2,250;B", ("decimal", [","])),
        ("p,A\nq,B\np,A\nq,B", ("header", ["True"])),
        ("x,y\n1.5,A\n2.5,B\nnil,A\n4.5,B", ("kind:x", ["number"])),
        ("d,y\n03/04/24,A\n05/04/24,B", ("date_order", ["dmy"])),
    ],
)
def test_a_notices_button_mends_what_it_is_about(table, offered):
    reply = ask(table)
    assert offered in remedies(reply) and "=" not in words_in(reply["regions"]["notices"])
    mended = ask(table, settings=dict([offered]))
    assert mended["solved"] and offered not in remedies(mended)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("max_depth", "deep"),
        ("max_depth", "-1"),
        ("skip", "1.5"),
        ("classes", "No"),
        ("alpha", "a: 1"),
        ("class_weights", "Yes: -1"),
    ],
)
def test_a_bad_value_leads_to_its_field(name, text):
    reply = ask(TENNIS, settings={name: text})
    assert (
        not reply["solved"] and remedies(reply) == [(name, None)] and "{" not in reply["regions"]["notices"]
    )


def test_a_cell_that_looks_like_python_is_left_alone():
    reply = ask("a,pd.cut ignore=\n" + "".join(f"p,v{n}\n" for n in range(12)))
    said = words_in(reply["regions"]["notices"])
    assert "'pd.cut ignore='" in said
    assert (
        remedies(reply)[0] == ("target", ["pd.cut ignore="]) and "columns-read" in reply["regions"]["columns"]
    )


def test_too_many_columns():
    table = "\n".join(",".join(f"{row}{n}" for n in range(101)) for row in "ab")
    assert "101 columns, and the limit here is 100" in ask(table)["regions"]["notices"]


def test_a_file_is_decoded_or_refused():
    def opened(data, encoding=""):
        return ask("", "open", bytes=b64encode(data).decode(), encoding=encoding)

    gbk = TABLES["watermelon"].encode("gbk")
    assert opened(gbk)["text"] == opened(gbk, "gbk")["text"] == TABLES["watermelon"]
    assert "text" not in (refused := opened(gbk, "utf-8")) and 'data-field="encoding"' in refused["notices"]


@pytest.mark.parametrize(
    ("table", "settings", "row", "said"),
    [
        (TENNIS, {}, {"Outlook": "=Rain", "Wind": "=Strong"}, "Prediction: No"),
        (TENNIS, {}, {"Outlook": "unseen"}, "an unseen value"),
        (TENNIS, {}, {"Outlook": "missing", "Humidity": "=Normal"}, "Outlook is missing"),
        ("x;y\n0,5;A\n2,5;B", {}, {"x": "1,250"}, "Prediction: A"),
        ("x,y\n-0.5,A\n0.75,B", {}, {"x": "0"}, "x is 0, so x <= 0.125"),
        ("x,y\n0.5,A\n2.5,B", {}, {"x": "much"}, "holds 'much'"),
        (SHOP, {"features": "Day"}, {"Day": "04/05/2024"}, "Prediction: No"),
        (SHOP, {"features": "Price"}, {"Price": "$5"}, "Prediction: Yes"),
        (SHOP, {"features": "Price"}, {"Price": "9"}, "Prediction: No"),
    ],
)
def test_a_prediction(table, settings, row, said):
    form = {f"is:{name}": [text] for name, text in row.items()}
    assert said in seen(table, "prediction", settings=settings, row=form)


def test_figures_are_checked_at_their_own_node():
    typed = {"impurity": ["0.652"], "gains|Wind": ["0,048"], "Outlook = Sunny|gains|Humidity": ["0.971"]}
    root = seen(TENNIS, "feedback", answers=typed)
    assert "Mistakes: 1 of 2" in root and "natural logarithms" in root
    sunny = seen(TENNIS, "feedback", answers=typed | {"at": ["Outlook = Sunny"]})
    assert sunny.count("✓") == 1 and "✗" not in sunny
    assert "at least one" in seen(TENNIS, "feedback", answers={})
    assert "'1 or 2' is not a number" in seen(TENNIS, "feedback", answers={"impurity": ["1 or 2"]})


def test_the_page_needs_numpy_alone():
    code = f"""
import json, sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "ipywidgets", "IPython", "sqlglot"]))
from id3lit.page.requests import answer
for algorithm in ["id3", "c4.5", "cart", "auto"]:
    for region in ["solution", "steps", "build", "prediction", "feedback"]:
        request = dict(do="view", table={SHOP!r}, settings=dict(algorithm=[algorithm]), lang="en", region=region)
        print("notice error" not in answer(json.dumps(request | dict(row={{}}, answers={{"gains|Day": ["1"]}}))))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True"] * 20


def test_the_two_languages_have_the_same_captions():
    def blanks(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    english, chinese = (
        {
            key: text
            for key, text in catalogue("captions", lang).items()
            if not key.startswith(("help_", "choice_"))
        }
        for lang in ("en", "zh")
    )
    assert list(english) == list(chinese)
    assert [key for key in english if blanks(english[key]) != blanks(chinese[key])] == ["predicted_how"]


def play_the_best(working):
    """The last turn of a reader who always picks as the algorithm did, on the game as a browser gets it."""
    copy, _ = replay(game_of(working))
    picks = [node.split.feature for node in working.nodes if not node.is_leaf]
    return turn(copy, picks)


@quiet
@pytest.mark.parametrize("seed", range(12))
def test_the_best_picks_build_the_algorithms_tree(seed):
    table = random_table(seed, numbers=True, holes=True, awkward=True, most_rows=25)
    options = random_options(seed) | dict.fromkeys(["confidence", "significance", "alpha", "max_leaves"])
    last = play_the_best(id3lit.steps(table, **options))
    assert "It is the tree that ID3 grows" in last.frame and last.offered == []


@quiet
@pytest.mark.parametrize(
    "form",
    [
        {},
        {"categorical": ["Price"], "ignore": ["Day"]},
        {"weights": ["n"], "class_weights": ["Yes: 9"], "max_depth": ["0"]},
    ],
)
def test_a_game_keeps_dates_amounts_and_weights(form):
    working = Problem(SHOP, form).working
    picks = [node.split.feature for node in working.nodes if not node.is_leaf]
    last = play_the_best(working)
    assert "It is the tree that ID3 grows" in last.frame
    assert words_in(last.frame) == words_in(turn(working, picks).frame)


def test_a_double_click_picks_once_and_the_buttons_stay(tennis, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(diy, "monotonic", lambda: now[0])
    explorer = build_it_yourself(tennis)
    buttons = outlook, _, humidity, _, _ = explorer.bar.children
    for button in (outlook, humidity, humidity, outlook):
        button.click()
    assert explorer.chosen == [0, 2]
    now[0] += 1
    humidity.click()
    assert explorer.chosen == [0, 2, 2]
    assert explorer.bar.children == buttons and not any(button.disabled for button in buttons)


def test_a_number_to_predict_in_every_view():
    table = "size,rooms,rent\nsmall,1,4.5\nsmall,2,5.5\nlarge,2,9"
    assert "training R² 1.000" in ask(table)["regions"]["summary"]
    assert "Prediction: 9" in seen(table, "prediction", row={"is:size": ["=large"]})
    assert "is right" in seen(table, "feedback", answers={"impurity": ["3.722"]})
    for region in ["solution", "steps", "build", "figures"]:
        assert "notice error" not in ask(table, "view", region=region, answers={})["regions"][region]


def test_the_enumeration_comma_separates_cells_unless_another_sign_does():
    assert "天气 = 雨 → 否" in ask("天气、出游\n晴、是\n雨、否")["regions"]["tree"]
    assert "爱好 = 书、画 → 否" in ask("爱好 出游\n球、棋 是\n书、画 否")["regions"]["tree"]


@quiet
def test_a_game_leaves_to_auto_what_the_reader_did():
    """On this table "auto" stops a leaf short of the least cross-validated error, and alpha="cv" does not."""
    table = load_diabetes(as_frame=True).frame
    givens = {"min_branch_rows": 1}, {"alpha": "cv"}, {}
    trees = [id3lit.steps(table, algorithm="auto", **given) for given in givens]
    leaves = [working.tree.n_leaves for working in trees]
    assert [replay(game_of(working))[0].tree.n_leaves for working in trees] == leaves
    assert leaves[0] < leaves[1]


def test_each_column_has_one_menu_that_shows_what_it_was_taken_for():
    table = "编号,fee,a,y\n1,$5,0,A\n2,$7,1,B\n3,$6,0,A\n4,$6,1,B"
    html = ask(table)["regions"]["columns"]
    shown = re.findall(r'name="kind:.*?<option[^>]*>(.*?) \(auto\)', html)
    assert shown == ["row names", "numbers", "categories", "categories"] and "taken as codes" in html
    tree = ask(table, settings={"kind:fee": "ignored", "kind:a": "number"})["regions"]["tree"]
    assert "a <= 0.5" in words_in(tree)


def test_a_tree_built_by_hand_is_told_where_it_differs(tennis):
    working, picks = id3lit.steps(tennis), [0, 3]  # Wind under Sunny, where Humidity is pure
    while (move := turn(working, picks)).offered:
        picks.append(move.offered[-1])
    assert "at Outlook = Sunny: you asked about Wind, and ID3 asks about Humidity" in move.frame
