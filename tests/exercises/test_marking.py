"""A class set from the command, filled in by simulated students and marked."""

import csv
import json
import re
from math import e
from pathlib import Path

import pandas as pd
import pytest

import id3lit
from id3lit.command import main
from id3lit.exercises.scheme import name_in, root_slip
from id3lit.language.messages import catalogue
from tests.by_hand import TEA, answers_for, fill_in

CRITERIA = ["gain", "gain_ratio", "gini", "error"]
FORM = "exercises/answers.xlsx"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marks(form=FORM, *flags):
    assert main(["--mark", form, "--output", "marks.csv", *flags]) == 0
    return list(csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))[1:]


def form_as_frame():
    return pd.read_excel(FORM, engine="calamine", dtype=str)


def test_a_set_has_its_sheets_and_keys_in_one_file_each():
    assert main(["--exercises", "3", "--seed", "4"]) == 0
    for name in ("sheets", "keys"):
        page = Path("exercises", f"{name}.html").read_text(encoding="utf-8")
        assert re.findall(r"<h1.*xercise (\d)", page) == ["4", "5", "6"]
        assert page.count("break-before:page") == 2 and page.count("<svg") == 3 * (name == "keys")
    assert form_as_frame()["sheet"].tolist() == ["4", "5", "6"]


def test_a_new_set_never_replaces_a_form():
    Path("exercises").mkdir()
    Path(FORM).write_text("an evening's typing")
    assert main(["--exercises", "1"]) == 2 and Path(FORM).read_text() == "an evening's typing"


@pytest.mark.parametrize("criterion", CRITERIA)
def test_right_answers_get_full_marks_and_wrong_ones_none(criterion):
    main(["--exercises", "4", "--criterion", criterion, "--classes", "3"])
    rows = [
        ["s", *answers_for(id3lit.exercise(n, criterion=criterion, classes=3), criterion)]
        for n in range(1, 5)
    ]
    rows[3][1:] = [rows[3][1] + 0.07, *(figure + 0.17 for figure in rows[3][2:5]), "x", "x"]
    fill_in(FORM, rows)
    assert [row[2:4] for row in marks()] == [["6", "6"]] * 3 + [["0", "4"]]  # "x" waits, and so do the trees


def test_each_slip_is_named_and_the_commonest_come_first(capsys):
    main(["--exercises", "6"])
    made = [id3lit.exercise(n) for n in range(1, 7)]
    untidy = [f" {cell} ".lower().replace(".", ",") for cell in answers_for(made[2])]
    names, (_, *gains, _, label) = list(made[3].table), answers_for(made[3])
    other = gains.index(min(gains))
    gains[other], wrong = 7, next(c for c in made[3].table.iloc[:, -1] if c != label)
    rows = [["Ann", *answers_for(made[0], base=e)], ["Bo", *answers_for(made[1], base=e)]]
    fill_in(FORM, [*rows, ["Cy", *untidy], ["Di", "hm", *gains, names[other], wrong], ["Ed"]])
    ann, _, cy, di, ed = marks()
    assert (
        "Q1: natural logarithms" in ann[6] and cy[:7] == ["Cy", "3", "6", "6", "4", "", ""] and di[2] == "2"
    )
    assert di[7].startswith("Q1: hm;") and "own figures" in di[6] and "Q4: wrong class" in di[6]
    assert ed[2] == "0" and ed[6].count("left blank") == 7
    capsys.readouterr()
    assert main(["--mark", FORM]) == 0
    said = capsys.readouterr().out
    assert "Marked: 5." in said and "these sheets: 6." in said
    assert re.search(r"Commonest slips\n.*\n +natural logarithms +2 ", said)


@pytest.mark.parametrize(
    ("lang", "how"),
    [
        ("en", {"sep": ";", "encoding": "cp1252"}),
        ("zh", {"encoding": "gbk"}),
        ("zh", {"encoding": "utf-8-sig"}),
        ("zh", {"encoding": "utf-16", "sep": "\t"}),
    ],
)
def test_a_form_saved_as_csv_with_its_rows_sorted_and_a_column_added(lang, how):
    main(["--exercises", "3", "--lang", lang])
    fill_in(FORM, [[None, *answers_for(id3lit.exercise(n, lang=lang))] for n in (1, 2, 3)])
    form = form_as_frame().iloc[::-1].assign(notes=["late", None, None])
    if how.get("sep") == ";":
        form = form.replace(r"\.", ",", regex=True)
    form.to_csv("saved.csv", index=False, lineterminator="\r\n", **how)
    assert [row[1:3] for row in marks("saved.csv")] == [["3", "6"], ["2", "6"], ["1", "6"]]


def test_an_own_theme_must_be_given_again_unchanged(capsys):
    Path("tea.json").write_text(json.dumps(TEA))
    Path("other.json").write_text(json.dumps(TEA | {"classes": ["No", "Yes"]}))
    assert main(["--exercises", "1", "--theme", "tea.json", "--numeric"]) == 0
    key = id3lit.exercise(1, numeric=True, theme=TEA).answers
    fill_in(FORM, [[" =1+1", key.impurity, *key.scores.values(), key.root, key.prediction.lower()]])
    assert marks(FORM, "--theme", "tea.json")[0][:4] == ["'=1+1", "1", "6", "6"]
    for flags in ([], ["--theme", "other.json"]):
        assert main(["--mark", FORM, *flags]) == 2 and "unchanged, with --theme" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("spoil", "flags", "message"),
    [
        (lambda form: form.assign(student=None), "", "no names and no answers"),
        (lambda form: form.drop(columns="Q4"), "", "'Q4' is missing"),
        (lambda form: form.assign(sheet="two"), "", "Row 2: 'two' is not the number of a sheet"),
        (lambda form: form.assign(recipe=""), "", "is not a recipe"),
        (lambda form: form.assign(recipe="99x3/en/gain/2-class"), "", "Row 2: "),
        (lambda form: form.iloc[:0], "", "no names and no answers"),
        (lambda form: form, "--output form.csv", "already an input"),
        (lambda form: form, "--output marks.pdf", "ends in .csv"),
        (lambda form: form, "--rows 8", "does not go with --mark"),
    ],
)
def test_a_form_that_cannot_be_marked(spoil, flags, message, capsys):
    main(["--exercises", "2"])
    spoil(form_as_frame().assign(student="Ann")).to_csv("form.csv", index=False)
    assert main(["--mark", "form.csv", *flags.split()]) == 2 and message in capsys.readouterr().err


def test_every_slip_of_the_checker_has_a_short_name():
    slips = [key for key in catalogue("phrases", "en") if key.startswith("slip_")]
    assert len(slips) > 7 and all(
        key.replace("slip_", "mark_") in catalogue("phrases", "en") for key in slips
    )


@pytest.mark.parametrize("criterion", ["gini", "error"])
def test_under_gini_and_error_a_students_own_best_figure_is_the_lowest(criterion):
    made = id3lit.exercise(3, criterion=criterion)
    other = next(name for name in made.answers.scores if name != made.answers.root)
    for own, slip in [("0.1", "own_figures"), ("0.5", "wrong_root")]:
        assert (
            root_slip(made, other, [own if name == other else "0.3" for name in made.answers.scores]) == slip
        )


@pytest.mark.parametrize(
    ("answer", "names", "meant"),
    [
        ("选作业", ["作业", "天气"], "作业"),
        ("根结点为“天气”。", ["作业", "天气"], "天气"),
        ("不去野餐", ["去", "不去"], "不去"),
        ("去野餐", ["去", "不去"], "去"),
        ("split on Free hours <= 4.5", ["Free hours", "Sky"], "Free hours"),
        ("不选作业", ["作业", "天气"], None),
        ("作业或天气", ["作业", "天气"], None),
        ("not go", ["Go", "Stay"], None),
        ("是否", ["是", "否"], None),
    ],
)
def test_a_name_is_read_only_where_that_is_safe(answer, names, meant):
    assert name_in(answer, names, "野餐") == meant


def test_an_unread_answer_is_no_slip_and_the_teachers_columns_are_kept(capsys):
    main(["--exercises", "2"])
    right = [answers_for(id3lit.exercise(n)) for n in (1, 2)]
    right[0][:2] = f"H(D)={right[0][0]} bit", f"{right[0][1]}（69.5）"
    right[1][-1] = "hard to say"
    fill_in(FORM, [["Ann", *right[0]], ["Bo", *right[1]]])
    form_as_frame().drop(columns="Q3 tree").assign(**{"Q3 mark": ["3", "4"]}, 学号=["007", "008"]).to_csv(
        "form.csv", index=False
    )
    assert marks("form.csv") == [
        ["Ann", "1", "9", "10", "0", "3", "Q3: tree marked down by the teacher", "", "form.csv", "90", "007"],
        ["Bo", "2", "9", "9", "1", "4", "", "Q4: hard to say", "form.csv", "", "008"],
    ]
    main(["--mark", "form.csv"])
    report = capsys.readouterr().out
    assert "Mean score: 95%" in report and "hard to say" in report


def test_the_short_keys_have_each_answer_and_every_leaf():
    main(["--exercises", "6", "--format", "md"])
    text = Path("exercises/short-keys.md").read_text(encoding="utf-8")
    assert len(text) < 3500
    for seed, part in enumerate(text.split("### ")[1:], 1):
        made = id3lit.exercise(seed)
        assert f"(1) {answers_for(made)[0]:.3f}" in part
        assert part.count("→") == str(id3lit.fit(made.table)).count("\n")
    assert seed == 6
