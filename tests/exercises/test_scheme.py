"""Invented scripts, each marked by hand from the scheme in the teachers' guide.

Exercise 5 has an entropy of 0.980, and gains of 0.476 for Park, 0.376 for Company and 0.021 for Wind.
Its tree has two branches, worth two marks each. Far is Stay. Near splits on Company, which is worth one mark,
and the three leaves below share the other. The case is Far, Friends, Gusty.
"""

import json
import random
from itertools import combinations

import pytest

import id3lit
from id3lit.exercises.marking import feedback_page, marks_for
from id3lit.exercises.scheme import root_slip

NEAR = {"Company": {"Friends": "Go", "Alone": "Stay", "Family": "Go"}}
RIGHT = {"whole": "0.980", "figure1": "0.476", "figure2": "0.376", "figure3": "0.021", "root": "Park"}
RIGHT |= {"prediction": "Stay", "tree": {"Park": {"Near": NEAR, "Far": "Stay"}}}
BY_PARK = {"Park": {"Near": "Go", "Far": "Stay"}}
BY_COMPANY = {"Company": {"Friends": BY_PARK, "Alone": "Stay", "Family": BY_PARK}}
PRUNING = {"whole": "3", "figure1": "3", "figure2": "2", "recipe": "12x3/en/gain/2-class/post-prune"}


def saved(student="Ann", recipe="12x3/en/gain/2-class", sheet="5", when="", work="", **answers):
    script = {"id3lit": 1, "sheet": sheet, "recipe": recipe, "student": student, "saved": when, "work": work}
    return json.dumps(script | {"answers": RIGHT | answers}).encode()


def marked(**changes):
    marks = marks_for({"ann.json": saved(**changes)})
    assert len(marks.files()) == 3
    return marks.results[0]


def park(near=NEAR, far="Stay", **leaves):
    return {"Park": {"Near": {"Company": near["Company"] | leaves} if leaves else near, "Far": far}}


SCRIPTS = {
    "right": ({}, (10, 10, 0)),
    "right, in words": ({"whole": "about 0.980", "figure1": "大约0.476", "sheet": "5.0"}, (10, 10, 0)),
    "one entropy slip, carried": (
        {"whole": "0.918", "figure1": "0.414", "figure2": "0.314", "figure3": "-0.041"},
        (9, 10, 0),
    ),
    "natural logarithms throughout": (
        {"whole": "0.679", "figure1": "0.330", "figure2": "0.261", "figure3": "0.014"},
        (6, 10, 0),
    ),
    "a near miss": ({"figure1": "0.49"}, (9, 10, 0)),
    "zero for a small gain": ({"figure3": "0.00"}, (9, 10, 0)),
    "a wrong root, followed through": ({"tree": BY_COMPANY, "root": "Company"}, (9, 10, 0)),
    "a root that is not question 2's": ({"tree": BY_COMPANY}, (9, 10, 0)),
    "an early stop": ({"tree": BY_PARK}, (8, 10, 0)),
    "a branch left out": ({"tree": {"Park": {"Far": "Stay"}}}, (8, 10, 0)),
    "a needless split": ({"tree": park(far={"Wind": {"Calm": "Stay", "Gusty": "Stay"}})}, (8, 10, 0)),
    "a deep leaf wrong": ({"tree": park(Alone="Go")}, (9.67, 10, 0)),
    "a deep leaf left blank": ({"tree": park(Alone="?")}, (9.67, 10, 0)),
    "a deep leaf unreadable": ({"tree": park(Alone="maybe")}, (9.67, 9.67, 0.33)),
    "a wrong leaf, followed through": ({"tree": park(far="Go"), "prediction": "Go"}, (8, 10, 0)),
    "a prediction that is not its own tree's": ({"tree": park(far="Go")}, (7, 10, 0)),
    "no tree": ({"tree": None}, (6, 10, 0)),
    "a lone leaf": ({"tree": "Stay"}, (6, 10, 0)),
    "a lone leaf, followed through": ({"tree": "Go", "prediction": "Go"}, (5, 10, 0)),
    "question marks": ({"whole": "?", "prediction": "？"}, (8, 10, 0)),
    "words for the teacher": ({"whole": "hm", "root": "Park or Wind"}, (8, 8, 2)),
    "no shape of a tree": ({"tree": ["\ud800"], "prediction": "Go"}, (5, 5, 5)),  # that tree may say Go
    # The given tree is the key's above. Its root is to be kept and its other split cut, for two marks each.
    "pruned": (PRUNING | {"tree": BY_PARK}, (8, 8, 0)),
    "not pruned": (PRUNING, (6, 8, 0)),
    "pruned too far": (PRUNING | {"tree": "Stay"}, (4, 8, 0)),
    "another tree in place of the pruned one": (PRUNING | {"tree": BY_COMPANY}, (4, 8, 0)),
}


@pytest.mark.parametrize(("answers", "totals"), SCRIPTS.values(), ids=SCRIPTS)
def test_the_scheme(answers, totals):
    assert marked(**answers).totals == totals


def test_one_more_slip_never_gains_a_mark():
    slips = [{"whole": "0.5"}, {"figure2": "0.9"}, {"root": "Wind"}, {"Alone": "Go"}, {"Family": None}]
    slips += [{"far": {"Wind": {"Calm": "Stay", "Gusty": "Stay"}}}]

    def score(chosen):
        changes = {key: value for n in chosen for key, value in slips[n].items()}
        tree = park(**{key: changes.pop(key) for key in list(changes) if key not in RIGHT})
        return marks_for({"a": saved(tree=tree, **changes)}).results[0].totals[0]

    scores = {own: score(own) for size in range(4) for own in combinations(range(len(slips)), size)}
    for chosen, marks in scores.items():
        assert all(marks < scores[fewer] for fewer in combinations(chosen, max(len(chosen) - 1, 0)) if chosen)


def test_a_total_says_that_marks_wait_and_shows_no_python():
    page = str(feedback_page(marked(tree=park(Alone="maybe"))))
    assert "0.33" in page.splitlines()[0] and "maybe" in page and "{" not in page


def test_feedback_is_in_the_sheets_language():
    made = id3lit.exercise(5, lang="zh")
    files = {"a": saved(recipe="12x3/zh/gain/2-class", tree=None, root=made.answers.root, whole="0.5")}
    [page] = (data for name, data in marks_for(files, lang="en").files().items() if "feedback" in name)
    assert "信息增益" in page.decode() and "information gain" not in page.decode()


def test_zero_in_words():
    made = next(m for m in map(id3lit.exercise, range(99)) if min(m.answers.scores.values()) < 1e-9)
    n = 1 + [score < 1e-9 for score in made.answers.scores.values()].index(True)
    assert marked(sheet=str(made.recipe.seed), **{f"figure{n}": "Zero"}).awards[f"figure{n}"].score == 1


@pytest.mark.parametrize(
    ("answer", "slip"),
    [
        *((f"Free hours {cut}", None) for cut in ("", "<= 4.5", "> 4,5", "≤ 3.5", "< 5.5", "<= 4,500")),
        *((f"Free hours {cut}", "wrong_threshold") for cut in ("<= 2", "<= 5.5", "< 3.5", "<= 69.5")),
    ],
)
def test_the_roots_threshold_must_part_the_rows_rightly(answer, slip):
    made = id3lit.exercise(5, numeric=True)
    assert {3.5, 5.5} <= set(made.table["Free hours"])
    assert root_slip(made, answer, [""] * 3) == slip


def test_a_threshold_with_a_thousands_comma():
    theme = {"title": "Cars", "target": "Buy", "classes": ["Yes", "No"]}
    theme["features"] = {
        "Price": [2000, 3000, 5000, 6000, 8000, 9000],
        "Age": ["New", "Old"],
        "Size": ["S", "L"],
    }
    made = next(
        m for n in range(99) if (m := id3lit.exercise(n, numeric=True, theme=theme)).answers.root == "Price"
    )
    cut = made.working.tree.root.split.threshold
    assert root_slip(made, f"Price <= {cut:,.0f}", [""] * 3) is None
    assert id3lit.check(made.table, tree=str(id3lit.fit(made.table)).replace(f"{cut:g}", f"{cut:,.0f}")).ok


def test_a_sheet_that_predicts_a_number():
    # The ratings have a squared error of 79. Gusty has 3 4 3 3 2, and Calm has 8 9 8 5 9 8 4.
    table = id3lit.exercise(5, criterion="variance").table
    left = [
        sum(len(p) * p.var(ddof=0) for _, p in table.groupby(f)["Rating"]) / 12 for f in table.columns[:3]
    ]
    gusty = {"Sky": {"Rainy": "3", "Clear": "4", "Cloudy": "2"}}
    calm = {"Company": {"Alone": "4.5", "Family": "25/3", "Friends": "8.5"}}
    right = {f"figure{n}": f"{figure:.3f}" for n, figure in enumerate(left, 1)}
    right |= {"recipe": "12x3/en/variance", "whole": "6.583", "root": "Wind"}
    right |= {"tree": {"Wind": {"Gusty": gusty, "Calm": calm}}}
    assert marked(**right, prediction="8.5").totals == (10, 10, 0)
    calm["Company"]["Friends"] = "9"
    one = marked(**right | {"whole": "7.182"}, prediction="9")
    assert one.totals == (8.67, 10, 0) and one.awards["whole"].slips == ["n_minus_one"]


def damaged(value, chance):
    """Some JSON with a few of its parts replaced."""
    junk = [
        None,
        [],
        {},
        1e400,
        -1,
        True,
        "",
        "?",
        "(1.2.3 rows)",
        "a = b: c (1.2.3 rows)",
        "\ud800",
        "9" * 400,
    ]
    junk += [{"Park": []}, {"Park": {}}, {"": {"": ""}}, {"Park": {"<= 1": "Go"}}, {"Park": {"Near": [1]}}]
    if chance.random() < 0.12:
        return chance.choice(junk)
    return {key: damaged(own, chance) for key, own in value.items()} if isinstance(value, dict) else value


@pytest.mark.parametrize(
    "recipe", ["gain/2-class", "gain/2-class/post-prune", "gini/3-class/numeric", "variance"]
)
def test_a_damaged_hand_in_changes_no_other_mark(recipe):
    chance, good = random.Random(1), json.loads(saved("Bo", f"12x3/en/{recipe}"))
    files = {f"{n}.json": json.dumps(damaged(good, chance)).encode() for n in range(120)}
    marks = marks_for(files | {"ann.json": saved(tree=BY_PARK)})
    assert [one.totals for one in marks.results if one.script.student == "Ann"] == [(8, 10, 0)]
    named = {one.script.file for one in marks.results} | {text.split(":")[0] for text in marks.problems}
    assert named >= files.keys() and len(marks.files()) == len(marks.results) + 2
