"""What a class hands in: saved files, zips of them and forms."""

import io
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

import id3lit
from id3lit.command import main
from id3lit.exercises.marking import marks_for
from id3lit.exercises.recipes import recipe_text
from id3lit.exercises.sheets import exercise_named
from id3lit.export.tables import xlsx_bytes
from tests.by_hand import TEA, fill_in
from tests.exercises.test_scheme import RIGHT, saved


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_mean_is_neither_the_best_score_nor_the_middle_one():
    files = {"a": saved("A"), "b": saved("B", whole="0.5"), "c": saved("C", tree=None, whole="")}
    assert "Mean score: 80%" in str(marks_for(files).report)  # 10, 9 and 5


def test_a_bad_file_is_named_and_the_rest_are_marked(capsys):
    files = {
        "ann/new.json": saved(when="2026-02"),
        "ann/old.json": saved("ANN", when="2026-01", whole=""),
        "bo.json": saved("../Bo\x07"),
        "bo2.json": saved("Bo"),
        "cut.json": saved()[:50],
        "odd.json": saved(whole=[1]),
        "other.json": b"[]",
        "last-week.json": saved("Cy", "12x3/en/gini/2-class"),
        "photo.jpg": b"\xff\xd8",
        "sheet.html": b"<html>",
        "torn.xlsx": b"PK",
        ".DS_Store": b"",
    }
    for name, data in files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(data)
    assert main(["--mark", "in", "--output", "out"]) == 0
    named = {line.split(": ")[1] for line in capsys.readouterr().err.splitlines()[:-1]}
    assert named == files.keys() - {"ann/new.json", ".DS_Store"}  # the two Bos share Ann's sheet
    rows = list(load_workbook("out/marks.xlsx").active.values)[1:]
    assert [(row[0], row[2]) for row in rows[:3]] == [("Ann", 10), (r"../Bo\x07", 10), ("Bo", 10)]
    assert len(list(Path("out/feedback").iterdir())) == len(rows) == 4
    assert main(["--mark", "in", "--output", "out"]) == 2 and "already holds" in capsys.readouterr().err


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def test_a_course_sites_zip_and_a_late_file(capsys):
    files = {
        "Ann_17_assignsubmission_file/sheet.json": saved(),
        "王芳_18_assignsubmission_file/作业.zip": zipped({"a.json": saved("王芳", sheet="6")}),
        "王芳_19_assignsubmission_file/b.json": saved("王芳", sheet="7"),
        "Cy_20_assignsubmission_file/photo.jpg": b"",
        "Trees_cy_attempt_2026-03-02-10-15-59.txt": b"Name: Cy",
        "__MACOSX/._sheet.json": b"",
        "~$answers.xlsx": b"",
    }
    Path("class.zip").write_bytes(zipped(files))
    Path("late.json").write_bytes(saved("Di", sheet="8"))
    assert main(["--mark", "class.zip", "late.json", "--output", "out"]) == 0
    [problem] = capsys.readouterr().err.splitlines()[:-1]
    header, *rows = load_workbook("out/marks.xlsx").active.values
    assert "photo.jpg" in problem and [row[0] for row in rows] == ["Ann", "王芳", "王芳", "Di"]
    assert rows[0][header.index("percent")] == 100


def test_one_name_on_two_files_is_two_students_unless_one_browser_saved_both():
    def pile(first, second):
        return marks_for(
            {"1.json": saved(work=first, when="1", whole=""), "2.json": saved(work=second, when="2")}
        )

    assert [one.totals[0] for one in pile("a", "a").results] == [10]
    assert [one.totals[0] for one in pile("a", "b").results] == [9, 10]
    [doubt] = marks_for({"1.json": saved("Ann"), "2.json": saved("Bo")}).problems
    assert "'Ann', 'Bo'" in doubt


def test_when_nothing_can_be_marked_every_file_is_named():
    with pytest.raises(ValueError, match=r"(?s)a\.jpg.*b\.zip.*c\.json"):
        marks_for({"a.jpg": b"", "b.zip": b"PK", "c.json": b"{"})


def test_a_theme_from_another_set_does_not_stop_the_marking():
    assert marks_for({"a.json": saved()}, TEA).results[0].totals == (10, 10, 0)


def test_the_form_takes_a_tree_as_text_or_the_teachers_mark():
    main(["--exercises", "1", "--seed", "5"])
    lines = "Park = Near\n  Company = Friends -> Go\n  Company = Alone -> Stay\n  Company = Family -> Go\nPark = Far: Stay"
    line = "Park: Near -> [Company: Friends -> Go; Alone -> Stay; Family -> Go]; Far -> Stay"
    for cells, totals in [
        ([lines, ""], (10, 10, 0)),
        ([line, ""], (10, 10, 0)),
        (["-", ""], (6, 10, 0)),
        (["", ""], (6, 6, 4)),
        (["", "2.5"], (8.5, 10, 0)),
        (["", "7"], (6, 6, 4)),
    ]:
        fill_in(form := Path("exercises/answers.xlsx"), [["Ann", *list(RIGHT.values())[:-1], *cells]])
        assert marks_for({form.name: form.read_bytes()}).results[0].totals == totals


@pytest.mark.parametrize(
    "flags",
    [
        "--prune pre --numeric",
        "--prune post --classes 3 --lang zh",
        "--criterion deviation --numeric --rows 8",
    ],
)
def test_a_form_of_each_new_kind_gives_its_short_keys_full_marks(flags):
    assert main(["--exercises", "6", *flags.split()]) == 0
    book = load_workbook("exercises/answers.xlsx")
    for row in list(book.active)[1:]:
        made = exercise_named(row[1].value, row[-1].value, None)
        assert recipe_text(made.recipe) == row[-1].value
        key, row[0].value = made.answers, "Ann"
        for cell, figure in zip(row[2:], [key.impurity, *key.scores.values()], strict=False):
            cell.value = round(figure, 3)
        row[-4].value, row[-3].value = made.in_short[3], made.in_short[2]
        row[-5].value = row[-5].value if made.recipe.prune else key.root
    book.save(file := io.BytesIO())
    totals = [one.totals for one in marks_for({"form.xlsx": file.getvalue()}).results]
    assert len(totals) == 6 and all(score == out_of and not waiting for score, out_of, waiting in totals)


@pytest.mark.parametrize("options", [{"prune": "both"}, {"prune": "pre", "criterion": "variance"}])
def test_a_kind_of_sheet_that_there_is_not(options):
    with pytest.raises(ValueError, match="prune"):
        id3lit.exercise(1, **options)


def test_a_set_that_fails_half_way_leaves_nothing():
    Path("exercises").mkdir()
    Path("exercises/sheets").symlink_to("nowhere")  # in the way of a late move
    assert main(["--exercises", "1"]) == 2
    assert [path.name for path in Path("exercises").iterdir()] == ["sheets"]


def test_a_workbook_keeps_text_as_text():
    rows = [["a", "b"], ["=1+1", 2.5], ["#N/A", float("nan")], ["007\x00", 3]]
    sheet = load_workbook(io.BytesIO(xlsx_bytes({"a/b": rows})))["a b"]
    assert list(sheet.values)[1:] == [("=1+1", 2.5), ("#N/A", None), (r"007\x00", 3)]
    assert (
        {cell.data_type for cell in sheet["A"]} == {"s"} and sheet["A1"].font.b and sheet.freeze_panes == "A2"
    )


def test_setting_and_marking_need_no_pandas():
    code = f"""import sys; sys.modules["pandas"] = None
from id3lit.exercises import marking, sets
form = sets.class_files(2, prune="post")["answers.xlsx"]
marks = marking.marks_for({{"a.json": {saved()!r}, "form.xlsx": form}})
assert marks.files() and marks.undone == [1, 2] and not marks.problems"""
    subprocess.run([sys.executable, "-c", code], check=True)
