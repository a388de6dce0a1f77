"""Rules and SQL."""

import sqlite3

import duckdb
import numpy as np
import pandas as pd
import pytest
import sqlglot
from sqlglot import exp

import id3lit
from id3lit.datasets import load
from tests.tables import AWKWARD, new_rows, quiet, random_options, random_table, staircase

pytestmark = quiet


def test_rules_merge_bounds():
    rules = id3lit.fit(load("watermelon_numeric"), features=["密度", "含糖率"]).rules()
    assert rules.loc[3].tolist() == [
        "含糖率 is over 0.126 but at most 0.2045 and 密度 is over 0.3815 but at most 0.56",
        "是",
        1,
        1,
    ]
    assert rules["rows"].tolist() == [5, 2, 1, 2, 7]


def test_rules_merge_values(tennis):
    conditions = id3lit.fit(tennis, split="binary").rules()["conditions"].tolist()
    assert conditions[1:3] == [
        "Outlook is Sunny and Humidity is High",
        "Outlook is neither Overcast nor Sunny and Humidity is High and Wind is Weak",
    ]


def test_empty_branches_add_one_otherwise_rule_and_a_lone_leaf_has_one_rule(tennis):
    rules = id3lit.fit(load("restaurant")).rules()
    assert len(rules) == 7 + 1
    assert rules.loc[6].tolist() == [
        "otherwise, Patrons is Full and Hungry is Yes and Type is anything else",
        "Yes",
        0,
        0.5,
    ]
    assert id3lit.fit(tennis, max_depth=0).rules().loc[1].tolist() == ["always", "Yes", 14, 9 / 14]


def run_sql(tree, rows, dialect):
    """The tree's answers from a real database. Cells go in as parameters, so no quoting of ours is involved."""
    database = (sqlite3 if dialect == "sqlite" else duckdb).connect(":memory:")
    types = {"integer": "BIGINT", "floating": "DOUBLE", "boolean": "BOOLEAN"}
    cells = rows.astype(object).where(rows.notna(), None)
    columns = [
        '"{}" {}'.format(name.replace('"', '""'), types.get(pd.api.types.infer_dtype(column), "VARCHAR"))
        for name, column in cells.items()
    ]
    database.execute(f"CREATE TABLE t ({', '.join(columns)})")
    database.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(columns))})", cells.to_numpy().tolist())
    answers = database.execute(f"SELECT {tree.to_sql(dialect)} FROM t ORDER BY rowid").fetchall()
    database.close()
    return [answer for (answer,) in answers]


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb"])
@pytest.mark.parametrize("seed", range(50))
def test_sql_gives_the_answers_of_predict(seed, dialect):
    table = random_table(seed, numbers=True, holes=seed % 2, awkward=True, most_rows=150)
    options = random_options(seed) if seed % 3 else {}
    tree, rows = id3lit.fit(table, **options), new_rows(table, seed)
    assert run_sql(tree, rows, dialect) == tree.predict(rows).tolist()


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb"])
@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"x": [2**60, 2**60 + 1], "label": [-1, 1]}),
        pd.DataFrame({"x": [-0.3, np.nextafter(-0.3, 0), 1e-300, 1e300], "label": [0.1, 0.2, 0.1, 0.2]}),
        pd.DataFrame({"x": [True, False], "label": [False, True]}),
        pd.DataFrame(np.eye(40, dtype=bool)).add_prefix("c").assign(label=range(40)),
        staircase(1200),
    ],
    ids=["large integers", "close floats", "booleans", "deep multiway", "deep thresholds"],
)
def test_sql_on_hard_cases(table, dialect):
    tree, rows = id3lit.fit(table, progress=False), table.iloc[:: 1 + len(table) // 60]
    assert run_sql(tree, rows.iloc[:, :-1], dialect) == rows["label"].tolist()


@pytest.mark.parametrize("dialect", ["postgres", "mysql", "hive", "spark"])
def test_other_dialects_read_back_to_the_same_values(dialect):
    tree = id3lit.fit({'a "b` c': AWKWARD, "label": AWKWARD[::-1]})
    parsed = sqlglot.parse_one(tree.to_sql(dialect), read=dialect)
    assert {literal.this for literal in parsed.find_all(exp.Literal)} == set(AWKWARD)
    assert {column.name for column in parsed.find_all(exp.Column)} == {'a "b` c'}


@pytest.mark.parametrize(
    ("table", "dialect", "message"),
    [
        ({"x": ["a", "b"], "y": [0, 1]}, "excel", "dialect='excel' is unknown"),
        ({"x": ["1", 1], "y": [0, 1]}, "sqlite", "column 'x' must hold only"),
        ({"x": pd.cut([1, 9], 2), "y": [0, 1]}, "sqlite", "astype"),
        ({"x": ["a", "a"], "X": ["a", "b"], "y": [0, 1]}, "sqlite", "confuse 'X'"),
    ],
)
def test_what_sql_cannot_express_is_refused(table, dialect, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(table).to_sql(dialect)
