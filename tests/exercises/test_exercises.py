"""Exercises. Expected figures come from scikit-learn, or from the textbook formulas written out here."""

import json
import re
from itertools import pairwise, product
from math import log

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

import id3lit
from id3lit.display.markup import asset
from id3lit.exercises.recipes import themes
from id3lit.exercises.sheets import class_set
from tests.by_hand import TEA, impurity, left_by

CRITERIA = ["gain", "gain_ratio", "gini", "error"]


@pytest.mark.parametrize(
    ("seed", "size"), list(enumerate([(12, 3)] * 25 + list(product([6, 9, 40], [2, 4, 6]))))
)
def test_an_exercise_has_one_right_answer(seed, size):
    table = id3lit.exercise(seed, *size).table
    assert (
        table.shape == (size[0], size[1] + 1)
        and id3lit.fit(table).depth >= 2
        and id3lit.fit(table).score(table) == 1
    )
    for step in (step for step in id3lit.steps(table) if step.chosen):
        gains = sorted(
            mutual_info_score(step.rows.iloc[:, -1], step.rows[name]) / log(2) for name in table.columns[:-1]
        )
        assert gains[-1] - gains[-2] >= 0.01


def test_a_seed_keeps_its_exercise():
    """Teachers keep only the seed, so this table is a promise."""
    assert id3lit.exercise(5, rows=6, features=2).table.to_csv(index=False).split() == [
        "Sky,Homework,Picnic",
        "Rainy,Done,Stay",
        "Clear,Begun,Go",
        "Cloudy,Begun,Stay",
        "Cloudy,Done,Go",
        "Rainy,Untouched,Stay",
        "Cloudy,Untouched,Stay",
    ]


def test_the_languages_give_the_same_exercise():
    english, chinese = (
        id3lit.exercise(8, lang=lang).table.apply(lambda c: c.factorize()[0]) for lang in ("en", "zh")
    )
    assert (english.to_numpy() == chinese.to_numpy()).all()
    shapes = [
        [[len(v) for v in theme["features"].values()] for theme in themes(lang)] for lang in ("en", "zh")
    ]
    assert shapes[0] == shapes[1]


def test_the_sheet_has_no_answers_and_the_key_has_them():
    made = id3lit.exercise(3)
    sheet = re.sub("<style>.*?</style>", "", made.to_html(), flags=re.DOTALL)
    sheet = sheet.replace(f"<script>{asset('sheet.js')}</script>", "")  # the same on every sheet
    told = json.loads(re.search('<script type="application/json"[^>]*>(.*)</script>', sheet)[1])
    assert told.keys() == {"sheet", "recipe", "features", "classes", "figures", "asksRoot", "words"}
    assert told["figures"] == [name for name, _ in told["features"]] == list(made.table)[:-1]
    assert not re.search(r"\d\.\d|<svg|<script>", sheet) and sheet.count("<tr>") == 13
    assert f"{id3lit.entropy(made.table.iloc[:, -1]):.3f}" in made.solution.to_html()


def test_a_class_set_has_no_two_tables_alike():
    tables = [made.table.sort_index(axis=1) for made in class_set(40, rows=6, features=2).values()]
    assert len({(*table.columns, *sorted(map(tuple, table.to_numpy()))) for table in tables}) == 40


@pytest.mark.parametrize(
    "size", [{"rows": 3}, {"rows": 10**9}, {"features": 1}, {"features": 7}, {"seed": -1}, {"seed": 0.5}]
)
def test_sizes_that_cannot_work(size):
    with pytest.raises(ValueError, match=f"{next(iter(size))}=.* should be a whole number"):
        id3lit.exercise(**{"seed": 1} | size)


@pytest.mark.parametrize("seed", range(30))
def test_the_case_to_predict_is_not_in_the_table(seed):
    made = id3lit.exercise(seed, features=2 + seed % 2)
    case = re.findall(r"= ([^,]+)", str(made).strip().splitlines()[-1])
    assert len(case) == 2 + seed % 2 and case not in made.table.iloc[:, :-1].to_numpy().tolist()


@pytest.mark.parametrize(("criterion", "numeric", "classes"), list(product(CRITERIA, [False, True], [2, 3])))
@pytest.mark.parametrize("seed", [0, 1])
def test_every_kind_of_exercise_has_one_right_answer(seed, criterion, numeric, classes):
    made = id3lit.exercise(seed, criterion=criterion, numeric=numeric, classes=classes)
    table = made.table
    numbers = list(table.select_dtypes("number"))
    assert table.shape == (12, 4) and len(numbers) == numeric and table.iloc[:, -1].nunique() == classes
    splits = [step for step in id3lit.steps(table, criterion=criterion) if step.chosen]
    assert len(splits) > 1 and set(numbers) <= {step.chosen for step in splits}
    for step in splits:
        labels, scores = step.rows.iloc[:, -1], {}
        for name, column in step.rows.iloc[:, :-1].items():
            ways = (
                [column <= np.mean(p) for p in pairwise(sorted(set(column)))] if name in numbers else [column]
            )
            ways = sorted(ways, key=lambda way: left_by(way, labels, criterion))
            if column.nunique() > 1:
                gains = [impurity(labels, criterion) - left_by(way, labels, criterion) for way in ways]
                assert name != step.chosen or gains[0] - max([*gains[1:], 0]) >= 0.01
                scores[name] = gains[0] / (impurity(ways[0], "gain") if criterion == "gain_ratio" else 1)
                if not step.path:
                    asked = scores[name] if "gain" in criterion else left_by(ways[0], labels, criterion)
                    assert made.answers.scores[name] == pytest.approx(asked, abs=1e-9)
                    assert f"{made.answers.scores[name]:.3f}" in str(made.solution)
        assert scores.pop(step.chosen) - max([*scores.values(), 0]) >= 0.01


def test_two_recipes_never_share_a_heading():
    changes = [{}, {"rows": 13}, {"features": 2}, {"numeric": True}, {"classes": 3}, {"lang": "zh"}]
    changes += [{"criterion": name} for name in CRITERIA if name != "gain"]
    changes += [{"theme": TEA}, {"theme": TEA | {"classes": ["Yes", "Never"]}}]
    made = [id3lit.exercise(5, **change) for change in changes]
    assert len({one.title for one in made}) == len({one.solution.title for one in made}) == len(changes)
    assert made[0].title == "Exercise 5: A picnic (12 rows, 3 features)"
    assert id3lit.exercise(5, criterion="entropy").title == made[0].title


def test_the_chinese_sheet_sets_the_task_as_a_teacher_would():
    assert "以“野餐”为类别标记，用 ID3 算法构造决策树" in str(id3lit.exercise(5, lang="zh"))


def test_only_the_printed_sheet_has_room_for_working():
    made = id3lit.exercise(5)
    assert len(re.findall(r"min-height:\d+mm", made.to_html())) == 4
    assert not re.search(r"min-height:\d+mm", made._repr_html_() + made.solution.to_html())


def test_a_theme_of_ones_own_from_a_dict_or_a_file(tmp_path):
    (path := tmp_path / "tea.json").write_text(json.dumps(TEA, ensure_ascii=False), encoding="utf-8-sig")
    made = id3lit.exercise(2, numeric=True, classes=3, theme=TEA)
    assert made.to_html() == id3lit.exercise(2, numeric=True, classes=3, theme=path).to_html()
    assert set(made.table["Drink"]) == set(TEA["classes"]) and made.table["Minutes"].dtype == np.int64
    assert all(set(made.table[name]) <= set(TEA["features"][name]) for name in made.table.columns[:-1])
    path.write_text("{'title': ")
    with pytest.raises(ValueError, match=r"tea\.json.*Line 1"):
        id3lit.exercise(2, theme=path)


def tea(**features):
    return TEA | {"features": TEA["features"] | features}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": []}, "to be a dict"),
        ({"theme": {}}, "just the keys"),
        ({"theme": "absent.json"}, "Cannot read absent.json"),
        ({"theme": TEA | {"title": None}}, "'title'"),
        ({"theme": TEA | {"classes": ["no", "No"]}}, "'classes' should be"),
        ({"theme": TEA | {"classes": "ab"}}, "'classes' should be"),
        ({"theme": TEA | {"features": ["Leaf", "Cup"]}}, "'features' should be"),
        ({"theme": tea(Drink=["a", "b"])}, "from the target"),
        ({"theme": tea(Leaf=["one"])}, "feature 'Leaf'"),
        ({"theme": tea(Leaf=["a", 1, 2, 3])}, "feature 'Leaf'"),
        ({"theme": tea(Minutes=[1, 3, 2, 4])}, "in order"),
        ({"theme": tea(Minutes=[1, 2, 3, float("nan")])}, "feature 'Minutes'"),
        ({"theme": TEA, "features": 4}, "needs 4 features of text, and the theme has 3"),
        ({"theme": tea(Minutes=["a", "b"]), "numeric": True}, "no numeric feature"),
        ({"theme": TEA | {"classes": ["a", "b"]}, "classes": 3}, "three classes"),
        ({"classes": 4}, "classes=4"),
        ({"numeric": "yes"}, "True, False"),
        ({"criterion": "best"}, "criterion='best'"),
    ],
)
def test_a_bad_theme_or_option(options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.exercise(1, **options)
