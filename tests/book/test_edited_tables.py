"""Every chapter runs to its end after the reader has edited its tables."""

import ast
from collections import Counter

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from id3lit import book
from tests.book.test_chapters import chapter, sources

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# The tables that a chapter writes out, with their labels. Those from `book.load` end with theirs.
WRITTEN = {
    12: {"letters": "letter"},
    14: {"shop": "buys"},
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


EDITS = [
    flip_a_label,
    change_numbers,
    move_the_root,
    drop_the_first_row,
    drop_the_last_row,
    add_new_values,
    add_a_class,
]


def run_edited(number, edit):
    """Run a chapter a statement at a time, and edit each table that it writes out as soon as it has rows."""
    names, waiting = {"__name__": "__main__"}, dict(WRITTEN.get(number, {}))
    for source in sources(chapter(number)):
        for large, small in SMALLER.items():
            source = source.replace(large, small)
        for statement in ast.parse(source).body:
            exec(ast.unparse(statement), names)
            for name in [name for name in waiting if len(names.get(name, []))]:
                is_frame = isinstance(names[name], pd.DataFrame)
                rows = names[name].to_dict("records") if is_frame else names[name]
                edit(rows, waiting.pop(name))
                names[name] = pd.DataFrame(rows) if is_frame else rows
    plt.close("all")
    assert not waiting, "the chapter no longer has these tables"


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.__name__)
@pytest.mark.parametrize("number", range(1, 21), ids="chapter{:02}".format)
def test_a_chapter_runs_to_the_end_with_its_tables_edited(number, edit, monkeypatch, tmp_path):
    def load(name, real=book.load):
        rows = real(name)
        edit(rows, list(rows[0])[-1])
        return rows

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(book, "load", load)
    run_edited(number, edit)


def test_the_given_tree_may_have_its_thresholds_moved(capsys):
    names = {"__name__": "__main__"}
    for source in sources(chapter(20)):
        exec(source.replace('{"<= 5": tired, "> 5": "yes"}', '{"<= 6": tired, "> 6": "yes"}'), names)
    plt.close("all")
    assert "expected after an edit" in capsys.readouterr().out
