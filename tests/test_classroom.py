"""The exercises."""

import re
from itertools import product
from math import log

import pytest
from sklearn.metrics import mutual_info_score

import id3lit
from id3lit.classroom.exercises import class_set, themes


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
    sheet = re.sub("<style>.*</style>", "", made.to_html(), flags=re.DOTALL)
    assert not re.search(r"\d\.\d|<svg|<script", sheet) and sheet.count("<tr>") == 13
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
