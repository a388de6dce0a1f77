"""Every chapter runs to its end after the reader has edited its tables."""

import ast
import re
from collections import Counter
from contextlib import nullcontext

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import id3lit
from id3lit import book
from tests.book.test_chapters import chapter, sources

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# The tables that a chapter writes out, with their labels. Those that it names from `book.load` end with theirs.
WRITTEN = {
    12: {"letters": "letter"},
    14: {"shop": "buys", "melons": "好瓜"},
    15: {"loans": "outcome"},
    16: {"lamp": "Lamp"},
    17: {"penguins": "species"},
    18: {"points": "y", "days": "Hours"},
    19: {"points": "y"},
    20: {"students": "passed", "new": "passed"},
}

# The experiments need not be large to show that they run.
SMALLER = {"n_trees=60": "n_trees=1", "n_trees=12": "n_trees=1", "range(100)": "range(2)"}


def is_number(value):
    return type(value) in (int, float)


def flip_a_label(rows, target):
    rows[2][target] = next(row[target] for row in rows if row[target] != rows[2][target])


def change_numbers(rows, target):
    """Make every number of the middle row far larger, so that the cuts on each side of it are gone."""
    row = rows[(len(rows) - 1) // 2]
    row.update({name: 10 * value + 7 for name, value in row.items() if is_number(value)})


def move_the_root(rows, target):
    """Make the label follow the first feature, or the last where the root is the first already."""
    features = [name for name in rows[0] if name not in (target, "count")]
    feature = features[-1 if features[0] == "Outlook" else 0]
    first, second, *_ = Counter(row[target] for row in rows)
    for row in rows:
        row[target] = first if row[feature] == rows[0][feature] else second


def drop_the_first_row(rows, target):
    del rows[0]


def drop_the_last_row(rows, target):
    del rows[-1]


def add_new_values(rows, target):
    row = {name: value + 100 if is_number(value) else "other" for name, value in rows[0].items()}
    rows.append(row | {target: rows[0][target]})


def add_a_class(rows, target):
    label = rows[0][target]
    rows.append(rows[0] | {target: label + 100 if is_number(label) else "other"})


def halve_the_rows(rows, target):
    del rows[len(rows) // 2 + 1 :]


def rename_a_value(rows, target):
    for name, old in [(name, value) for name, value in rows[0].items() if isinstance(value, str)][:1]:
        for row in rows:
            row[name] = "renamed" if row[name] == old else row[name]


def drop_a_column(rows, target):
    for name in [name for name in rows[0] if name not in (target, "count")][2:3]:
        for row in rows:
            del row[name]


def add_a_day(rows, target):
    if not any(map(is_number, rows[0].values())):
        rows[:] = [{"Day": f"D{day}", **row} for day, row in enumerate(rows, 1)]


EDITS = [
    halve_the_rows,
    rename_a_value,
    drop_a_column,
    add_a_day,
    flip_a_label,
    change_numbers,
    move_the_root,
    drop_the_first_row,
    drop_the_last_row,
    add_new_values,
    add_a_class,
]


# After these, a row or a tree that the chapter writes out no longer suits the table, and the reader is told so.
REFUSED = {
    (7, add_a_day): "'Day' is missing in the row",
    (8, add_a_day): "'Day' is missing in the row",
    (20, rename_a_value): "'no' is not a class",
}


def run_edited(number, edit):
    """Run a chapter a statement at a time, and edit each table that it writes out as soon as it has rows."""
    names, waiting = {"__name__": "__main__"}, dict(WRITTEN.get(number, {}))
    for source in sources(chapter(number)):
        for large, small in SMALLER.items():
            source = source.replace(large, small)
        for statement in ast.parse(source).body:
            exec(code := ast.unparse(statement), names)
            if (loaded := re.fullmatch(r"(\w+) = book.load\('\w+'\)", code)) and "a fresh copy" not in source:
                edit(names[loaded[1]], list(names[loaded[1]][0])[-1])
            for name in [name for name in waiting if len(names.get(name, []))]:
                is_frame = isinstance(names[name], pd.DataFrame)
                rows = names[name].to_dict("records") if is_frame else names[name]
                edit(rows, waiting.pop(name))
                names[name] = pd.DataFrame(rows) if is_frame else rows
    plt.close("all")
    assert not waiting, "the chapter no longer has these tables"
    return names


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.__name__)
@pytest.mark.parametrize("number", range(1, 21), ids="chapter{:02}".format)
def test_a_chapter_runs_to_the_end_with_its_tables_edited(number, edit, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    refusal = REFUSED.get((number, edit))
    with pytest.raises(ValueError, match=refusal) if refusal else nullcontext():
        run_edited(number, edit)


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.__name__)
@pytest.mark.parametrize("number", [1, 3, 5])
def test_an_exercise_is_checked_on_the_books_own_rows(number, edit, monkeypatch):
    verdicts = []
    monkeypatch.setattr(
        id3lit, "check", lambda *a, real=id3lit.check, **k: verdicts.append(own := real(*a, **k)) or own
    )
    run_edited(number, edit)
    assert [own.mistakes for own in verdicts] == [
        [{1: "log10", 3: "conditional_entropy", 5: "wrong_split"}[number]]
    ]


def test_chapter_five_steps_through_the_tree_that_it_draws():
    names = run_edited(5, add_a_day)
    assert names["tree"].split.feature == "Day"
    assert "so we split on Day" in book.growth_explorer(names["tennis"], "PlayTennis").to_html()


def test_chapter_fourteen_keeps_a_training_row_that_equals_a_validation_row():
    assert len(run_edited(14, lambda rows, target: rows[0].update(rows[3]))["kept"]) == 10


def test_the_given_tree_may_have_its_thresholds_moved(capsys):
    names = {"__name__": "__main__"}
    for source in sources(chapter(20)):
        exec(source.replace('{"<= 5": tired, "> 5": "yes"}', '{"<= 6": tired, "> 6": "yes"}'), names)
    plt.close("all")
    assert "expected after an edit" in capsys.readouterr().out
