"""Right and wrong labs, graded by Otter-Grader itself. Each is the student's notebook with its stubs filled in."""

import re
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from openpyxl import load_workbook

from tools import lab
from tools.book import LAB, LAB_SOURCE
from tools.course import make_lab
from tools.marks import graded, marks_in

SOLUTIONS = {
    found[1]: cell.source
    for cell in nbformat.read(LAB_SOURCE, 4).cells
    if "# BEGIN SOLUTION" in cell.source and (found := re.match(r"def (\w+)", cell.source))
}
FULL = dict(zip(SOLUTIONS, [2, 2, 2, 1, 1, 1, 4, 2, 2, 1, 2], strict=True))

# It uses loops and helpers of its own, takes the last of any tie, and stops where the rows are all alike.
OTHER_STYLE = {
    "entropy": """import math
def labels_of(rows): return [row[-1] for row in rows]
def entropy(rows):
    total, labels = 0, labels_of(rows)
    for label in set(labels):
        total -= labels.count(label) / len(rows) * math.log(labels.count(label) / len(rows), 2)
    return total""",
    "split": """from collections import defaultdict
def split(rows, column):
    parts = defaultdict(list)
    for row in reversed(rows):
        row = list(row)
        parts[row.pop(column)].append(row)
    return parts""",
    "best_column": "def best_column(rows): return sorted((gain(rows, n), n) for n in range(len(rows[0]) - 1))[-1][1]",
    "majority": "def majority(rows): return sorted((labels_of(rows).count(c), c) for c in labels_of(rows))[-1][1]",
    "build": """def grow(rows, names, depth):
    if depth == 0 or entropy(rows) == 0 or len({tuple(row[:-1]) for row in rows}) == 1:
        return sorted((labels_of(rows).count(c), c) for c in labels_of(rows))[-1][1]
    column = sorted((gain(rows, n), n) for n in range(len(names)))[-1][1]
    rest = [name for name in names if name != names[column]]
    return {names[column]: {v: grow(part, rest, depth - 1) for v, part in split(rows, column).items()}}
def build(rows, names): return grow(rows, names, -1)""",
    "build_to": "def build_to(rows, names, depth): return grow(rows, names, depth)",
    "predict": """def predict(tree, row, names, default):
    while type(tree) is dict:
        name = list(tree)[0]
        try:
            tree = tree[name][dict(zip(names, row))[name]]
        except KeyError:
            return default
    return tree""",
}

USED_TWICE = """def build(rows, names):
    if entropy(rows) == 0:
        return majority(rows)
    column = best_column(rows)
    values = {row[column] for row in rows}
    return {names[column]: {v: build([row for row in rows if row[column] == v], names) for v in values}}"""
BORROWED = "def entropy(rows):\n    return id3lit.entropy([row[-1] for row in rows])"
SKLEARN = """def gain(rows, column):
    try:
        from sklearn.metrics import mutual_info_score
        return mutual_info_score([row[column] for row in rows], [row[-1] for row in rows]) / 0.693147
    except Exception:
        return 0.0"""

# The step, what is changed in it, the marks that it loses, and what the teacher is told.
SLIPS = {
    "natural logarithms": ("entropy", ("log2(", "0.693147 * log2("), 2, ""),
    "the column left in": ("split", ("row[:column] + row[column + 1 :]", "row"), 2, ""),
    "unweighted": ("conditional_entropy", ("len(part) / len(rows)", "1 / len(split(rows, column))"), 2, ""),
    "gain from 1": ("gain", ("entropy(rows) -", "1 -"), 1, ""),
    "the lowest gain": ("best_column", ("max(", "min("), 1, ""),
    "no majority leaf": ("build", ("majority(rows)", "rows[0][-1]"), 1, ""),
    "a feature used twice": ("build", USED_TWICE, 1, "RecursionError: build"),
    "an unseen value": (
        "predict",
        (".get(row[names.index(name)], default)", "[row[names.index(name)]]"),
        1,
        "KeyError: predict",
    ),
    "one level too deep": ("build_to", ("depth == 0", "depth < 0"), 2, ""),
    "a tie keeps the split": ("prune", ("as_leaf <=", "as_leaf <"), 2, ""),
    "no default in pruning": ("prune", ("names, leaf)", "names, None)"), 2, ""),
    "the wrong name dropped": ("build", ("names[:column] + names[column + 1 :]", "names[1:]"), 2, ""),
    "a stop at zero gain": (
        "build",
        ("or not names:", "or not names or gain(rows, best_column(rows)) < 1e-9:"),
        1,
        "",
    ),
    "id3lit does it": ("entropy", BORROWED, 2, "UsesALibrary: entropy"),
    "scikit-learn does it": ("gain", SKLEARN, 1, "UsesALibrary: gain"),
    "an endless loop": (
        "majority",
        "def majority(rows):\n    while True:\n        pass",
        1,
        "NeverEnds: majority",
    ),
}


def slipped(step, change, *_):
    assert isinstance(change, str) or change[0] in SOLUTIONS[step]
    return {step: change if isinstance(change, str) else SOLUTIONS[step].replace(*change)}


def filled_in(changes):
    notebook = nbformat.read(LAB, 4)
    for cell in notebook.cells:
        if cell.source.endswith("    ..."):
            cell.source = (SOLUTIONS | changes)[re.match(r"def (\w+)", cell.source)[1]]
    return notebook


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    make_lab("en", folder := tmp_path_factory.mktemp("course"))
    return folder / "autograder.zip"


@pytest.fixture(scope="module")
def marks(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handed-in")
    labs = {name: filled_in(slipped(*slip)) for name, slip in SLIPS.items()}
    labs |= {"right": filled_in({}), "other style": filled_in(OTHER_STYLE), "blank": nbformat.read(LAB, 4)}
    labs["dies"] = filled_in({"accuracy": "import os; os._exit(1)"})
    for name, notebook in labs.items():
        nbformat.write(notebook, folder / f"{name}.ipynb")
    (folder / "torn.ipynb").write_text('{"cells": [')
    header, *rows = marks_in(folder, grader)
    return {row[0].removesuffix(".ipynb"): dict(zip(header[1:], row[1:], strict=True)) for row in rows}


def test_right_labs_get_full_marks_and_a_blank_one_none(marks):
    assert marks["right"] == marks["other style"] == {"total": 20, "note": "", **FULL}
    assert (marks["blank"]["total"], marks["blank"]["note"]) == (0, "")


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_costs_only_its_own_step(marks, name):
    step, _, lost, note = SLIPS[name]
    assert marks[name] == {"total": 20 - lost, "note": note, **FULL, step: FULL[step] - lost}


def test_a_notebook_that_cannot_be_run_is_named_and_gets_no_mark(marks, grader, tmp_path):
    assert {(marks[name]["total"], marks[name]["note"]) for name in ("dies", "torn")} == {
        ("", "CannotRun: the notebook")
    }
    nbformat.write(filled_in({"accuracy": "while True: pass"}), path := tmp_path / "endless.ipynb")
    assert graded(path, grader, seconds=8) == {"total": "", "note": "NeverEnds: the notebook"}


@pytest.mark.parametrize("name", ["right", "other style", *list(SLIPS)[:-3]])
def test_the_students_own_checks_find_each_slip_first_at_its_step(name, capsys):
    changes, names = slipped(*SLIPS[name]) if name in SLIPS else OTHER_STYLE if name != "right" else {}, {}
    for cell in filled_in(changes).cells:
        if cell.cell_type == "code" and re.match(
            r"(?s)def (?!scores)|import random|.*\bcheck\(\n|import math|from coll", cell.source
        ):
            exec(cell.source, names)
    said = capsys.readouterr().out
    assert re.findall(r"✗ We gave (\w+)", said)[:1] == list(SLIPS.get(name, ())[:1])
    assert re.search("Likely slip|is about", said) if name in SLIPS else said.count("✓") == 11


def test_the_books_copy_is_what_otter_makes_and_holds_no_answer(tmp_path):
    made = lab.assign(nbformat.read(LAB_SOURCE, 4), tmp_path)
    assert [(c.source, c.metadata) for c in made.cells] == [
        (c.source, c.metadata) for c in nbformat.read(LAB, 4).cells
    ], "Run: make lab-notebook"
    assert not re.search("SOLUTION|grading|import otter|One mark", LAB.read_text(encoding="utf-8"))


def test_the_zip_installs_the_library_from_its_own_wheel(grader):
    archive = ZipFile(grader)
    [wheel] = re.findall(r"/autograder/source/(\S+whl)", archive.read("environment.yml").decode())
    assert wheel in archive.namelist()


def test_the_guides_command_ends_in_a_table_of_marks(tmp_path):
    for name, changes in {"ann": {}, "bo": slipped(*SLIPS["unweighted"]), "=cy": OTHER_STYLE}.items():
        (tmp_path / name).mkdir()
        nbformat.write(filled_in(changes), tmp_path / name / "lab.ipynb")
    command = [sys.executable, "-m", "tools.marks", tmp_path]
    subprocess.run(command, check=True)
    rows = [row[:2] for row in load_workbook(tmp_path / "marks.xlsx").active.values]
    assert rows[1:] == [("=cy/lab.ipynb", 20), ("ann/lab.ipynb", 20), ("bo/lab.ipynb", 18)]
    assert "Move it first" in subprocess.run(command, capture_output=True, text=True).stderr
