"""What leaves the product: saved trees, scored workbooks, SQL for the file as it stands, and writes that fail."""

import csv
import errno
import os
import sqlite3
from datetime import datetime, time
from pathlib import Path
from random import Random

import openpyxl
import pytest

import id3lit
from id3lit.command import main
from id3lit.export import tables
from tests.tables import quiet

pytestmark = quiet


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_saved_tree_has_no_cell_of_a_column_that_it_never_asks_about():
    lines = (
        f"{'ab'[n % 2]},{'Agent' if n % 9 else 'agent'}{n % 3}@example.com,{'pq'[n % 2]}\n" for n in range(30)
    )
    Path("t.csv").write_text("plan,agent,y\n" + "".join(lines))
    tree = id3lit.fit(table := id3lit.read_table("t.csv"))
    for own in (tree, id3lit.fit(table, start="agent").prune(at={})):
        own.save("t.json")
        assert "example.com" not in Path("t.json").read_text()
        opened = id3lit.load("t.json")
        assert str(opened) == str(own) and opened.features == ["plan", "agent"]
        assert opened.predict(id3lit.read_table("t.csv", like=opened)).equals(own.predict(table))


def test_a_scored_workbook_keeps_each_cells_type_and_value():
    book = openpyxl.Workbook()
    book.active.append(["code", "day", "at", "rate", "amount", "zip", "ok", "plan", "y"])
    for n in range(1, 7):
        book.active.append(
            [
                str(100 + n),
                datetime(2024, 1, n),
                time(n, 30),
                n / 7,
                557 / n,
                500 + n,
                n < 3,
                "ab"[n % 2] + " ",
                "pq"[n % 2],
            ]
        )
        book.active.cell(n + 1, 4).number_format, book.active.cell(n + 1, 6).number_format = "0%", "00000"
    book.save("in.xlsx")
    assert main(["in.xlsx", "--features", "plan", "--predict", "in.xlsx", "--output", "out.xlsx"]) == 0
    before, after = (openpyxl.load_workbook(name).active for name in ("in.xlsx", "out.xlsx"))
    assert [row[:-1] for row in after.values] == list(before.values)
    assert after["D2"].number_format.endswith("%") and after["F2"].number_format == "00000"


@pytest.mark.parametrize("seed", range(40))
def test_sql_on_the_file_as_it_stands_agrees_with_predict(seed):
    dice = Random(seed)

    def spelt(word):
        if dice.random() < 0.1:
            return dice.choice(["", "?", " ?", "#N/A"])
        return dice.choice(["{}", "{}", "{} ", " {}", "{}  "]).format(
            dice.choice([word, word, word.lower(), word.upper()])
        )

    rows = [
        [dice.choice(["Basic", "Gold", "Plus"]), dice.choice(["North", "South east", "West"])]
        for _ in range(60)
    ]
    rows = [
        [
            *map(spelt, row),
            dice.randint(1, 9) / 2,
            "pq"[hash((len(row[0]), len(row[1]), dice.random() < 0.1)) % 2],
        ]
        for row in rows
    ]
    with Path("t.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=",;\t"[seed % 3]).writerows([["plan", "area", "n", "y"], *rows])
    table = id3lit.read_table("t.csv", header=True)
    tree = id3lit.fit(
        table, split=dice.choice(["multiway", "binary", "subset"]), blanks=dice.choice(["share", "learn"])
    )
    tree.save("t.json")
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE t (plan, area, n, y)")
    database.executemany("INSERT INTO t VALUES (?, ?, ?, ?)", rows)
    answers = [answer for (answer,) in database.execute(f"SELECT {id3lit.load('t.json').to_sql()} FROM t")]
    assert answers == tree.predict(table).tolist() and tree.n_leaves > 2


def test_rows_in_which_every_value_is_unseen_are_refused(tennis):
    tree = id3lit.fit(tennis)
    with pytest.raises(ValueError, match=r"none of the values in 'Wind'.*'W'.*'Weak'"):
        tree.predict(tennis.assign(Wind=tennis["Wind"].str[0]))
    assert (
        len(tree.predict(tennis.replace("Weak", "W"))) == 14
        and len(tree.predict(tennis[:2].assign(Wind="W"))) == 2
    )


@pytest.mark.parametrize(
    ("number", "remedy"), [(errno.EACCES, "open in a program such as Excel"), (errno.ENOSPC, "Make room")]
)
@pytest.mark.parametrize("line", ["play_tennis --rules out.xlsx", "--exercises 1 --output out.xlsx"])
def test_a_write_that_fails_names_the_file_and_the_remedy(number, remedy, line, monkeypatch, capsys):
    def fail(*_):
        raise OSError(number, os.strerror(number), "a draft")

    monkeypatch.setattr(os, "replace", fail)
    assert main(line.split()) == 2
    said = capsys.readouterr().err
    assert (
        "out.xlsx" in said and remedy in said and not [path for path in Path().rglob("*") if path.is_file()]
    )


def test_too_many_rows_for_a_sheet(monkeypatch, capsys):
    monkeypatch.setattr(tables, "SHEET_ROWS", 5)
    assert main(["play_tennis", "--rules", "out.xlsx"]) == 2 and not Path("out.xlsx").exists()
    assert "Cannot write out.xlsx. A sheet holds at most 5 rows" in capsys.readouterr().err
