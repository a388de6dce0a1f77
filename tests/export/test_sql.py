"""SQL: run in SQLite and DuckDB, and read for the other dialects. tests/servers runs it on two more."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import accumulate, product

import duckdb
import numpy as np
import pandas as pd
import pytest
import sqlglot
from sqlglot import exp

import id3lit
from id3lit.export.sql import Writer, to_sql
from id3lit.table.features import Number
from tests.tables import AWKWARD, new_rows, quiet, random_options, random_table, staircase

pytestmark = [quiet, pytest.mark.usefixtures("literal")]

LOOKALIKES = [
    "a",
    "a ",
    " a",
    "A",
    "",
    " ",
    "si",
    "sí",
    "si\u0301",
    "ss",
    "ß",
    "青绿",
    "乌黑",
    "😀",
    "😁",
    "?",
]
ESCAPES = ["${x}", "ends\\", "a\\\nb", "%s", "a.b", "0", "00", "NULL"]
MIDNIGHT = datetime(2024, 2, 25)


@dataclass
class Database:
    """A real database. Cells go in as parameters, so no quoting of ours is involved."""

    dialect: str
    cursor: object
    quote: str = '"'
    mark: str = "?"
    timestamp: str = "TIMESTAMP"

    def fill(self, rows, column_type=None):
        types = {"integer": "BIGINT", "floating": "DOUBLE PRECISION", "boolean": "BOOLEAN"}
        types |= {"string": "VARCHAR(99)", "date": "DATE", "time": "TIME", "datetime": self.timestamp}
        cells, q = rows.astype(object).where(rows.notna(), None), self.quote
        columns = [
            f"{q}{name.replace(q, q + q)}{q} {column_type or types[pd.api.types.infer_dtype(column.dropna())]}"
            for name, column in cells.items()
        ]
        self.cursor.execute("DROP TABLE IF EXISTS t")
        self.cursor.execute(f"CREATE TABLE t (place INTEGER, {', '.join(columns)})")
        values = [[place, *map(self.parameter, row)] for place, row in enumerate(cells.to_numpy())]
        self.cursor.executemany(
            f"INSERT INTO t VALUES (?{', ?' * len(columns)})".replace("?", self.mark), values
        )

    def parameter(self, cell):
        return str(cell) if self.dialect == "sqlite" and isinstance(cell, date | time) else cell

    def answers(self, tree, probability_of=None):
        self.cursor.execute(
            f"SELECT {to_sql(tree._tree, self.dialect, probability_of)} FROM t ORDER BY place"
        )
        return [answer for (answer,) in self.cursor.fetchall()]

    def check(self, tree, rows, column_type=None):
        self.fill(rows, column_type)
        classes = [float(a) if isinstance(a, Decimal) else a for a in self.answers(tree)]
        assert classes == tree.predict(rows).tolist()
        label, chances = next(iter(tree.predict_proba(rows).items()))
        answers = self.answers(tree, label)
        assert {type(answer) for answer in answers} == {float}
        assert answers == pytest.approx(chances.tolist(), abs=1e-15)


def each_its_own_class(values):
    return pd.DataFrame({"x": values, "label": range(len(values))})


def parity(n):
    """A table whose tree is full to depth n."""
    rows = pd.DataFrame(product([0.5, 1.5], repeat=n)).add_prefix("c")
    return rows.assign(label=(rows > 1).sum(axis=1) % 2)


def nesting(sql):
    return max(accumulate((word == "CASE") - (word == "END") for word in sql.split()))


def dated(tree, moment):
    """The tree of a numeric column x, with each threshold shown as `moment` of it, rounded down."""

    class Moments(Number):
        def shown(self, threshold):
            return moment(int(threshold))

    schema = replace(tree._tree.schema, features=(Moments("x"),))
    return id3lit.DecisionTree(replace(tree._tree, schema=schema))


def day(n):
    return MIDNIGHT.date() + timedelta(days=n)


def instant(n):
    return MIDNIGHT + timedelta(milliseconds=250 * n)


HARD = {
    "large integers": pd.DataFrame({"x": [2**60, 2**60 + 1], "label": [-1, 1]}),
    "close floats": pd.DataFrame(
        {"x": [-0.3, np.nextafter(-0.3, 0), 1e-300, 1e300], "label": [0.1, 0.2] * 2}
    ),
    "neighbouring floats": each_its_own_class(
        [x + step * np.spacing(x) for x in np.random.default_rng(0).normal(size=10) for step in range(3)]
    ),
    "booleans": pd.DataFrame({"x": [True, False], "label": [False, True]}),
    "escapes": pd.DataFrame({'a.b "c` [d] 色泽': AWKWARD + ESCAPES, "label": ESCAPES + AWKWARD}),
    "one leaf": pd.DataFrame({"x": [1.5, 2.5], "label": ["a", "a"]}),
    "deep multiway": pd.DataFrame(np.eye(40, dtype=bool)).add_prefix("c").assign(label=range(40)),
    "deep thresholds": staircase(1200),
}


class AgreesWithPredict:
    """What every database must do. A subclass gives the fixture `database`."""

    @pytest.mark.parametrize("seed", range(60))
    def test_random_trees(self, database, seed):
        table = random_table(seed, numbers=True, holes=seed % 2, awkward=True, most_rows=150)
        if seed % 7 < 3:
            table = table.replace(dict(zip(AWKWARD, LOOKALIKES, strict=False)))
        options = random_options(seed) if seed % 3 else {}
        options |= {"blanks": "learn"} if seed % 4 == 1 else {}
        options |= {"split": "subset"} if seed % 5 == 1 else {}
        options |= {"class_weights": "balanced"} if seed % 5 == 2 else {}
        database.check(id3lit.fit(table, **options), new_rows(table, seed))

    @pytest.mark.parametrize("name", HARD)
    def test_hard_cases(self, database, name):
        table = HARD[name]
        database.check(
            id3lit.fit(table, criterion="gain", progress=False), table.iloc[:: 1 + len(table) // 60, :-1]
        )

    def test_a_tree_of_a_number(self, database):
        table = pd.DataFrame({"x": [1, 2, 3, 4], "label": [0.1, 0.2, -3.0, 1e12 + 0.5]})
        database.fill(table[["x"]])
        assert database.answers(id3lit.fit(table, criterion="variance")) == table["label"].tolist()

    def test_times_of_day(self, database):
        table = pd.DataFrame(
            {"x": [time(7), time(8, 30, 1), time(8, 30, 3), time(23)], "label": list("abab")}
        )
        database.check(id3lit.fit(table), table[["x"]])

    @pytest.mark.parametrize("split", ["multiway", "binary", "subset"])
    def test_texts_that_look_alike_stay_apart(self, database, split):
        table = each_its_own_class(LOOKALIKES)
        database.fill(table)
        assert database.answers(id3lit.fit(table, split=split)) == list(range(len(table)))

    @pytest.mark.parametrize("split", ["multiway", "binary", "subset"])
    def test_a_branch_for_missing_cells_can_be_the_largest(self, database, split):
        table = pd.DataFrame({"x": ["a"] * 30 + [None] * 16, "y": [*range(30), *range(16)]})
        table["label"] = ["known"] * 30 + ["even", "odd"] * 8
        tree = id3lit.fit(table, blanks="learn", split=split)
        database.check(tree, pd.DataFrame(product(["a", None, "unseen"], range(4)), columns=["x", "y"]))
        assert database.answers(tree)[:8] == ["known"] * 4 + ["even", "odd"] * 2

    def test_a_bushy_tree_nests_only_ten_deep(self, database):
        table = parity(12)
        tree = id3lit.fit(table, progress=False)
        assert tree.depth == 12 and nesting(tree.to_sql(database.dialect)) == 10
        database.check(tree, new_rows(table, 0, n=200))

    @pytest.mark.parametrize(
        ("threshold", "cell"),
        [(day, day), (day, lambda n: MIDNIGHT + timedelta(days=n)), (instant, instant)],
        ids=["dates", "dates held at midnight", "timestamps"],
    )
    def test_dates(self, database, threshold, cell):
        tree = id3lit.fit({"x": range(0, 20, 2), "label": range(10)})
        numbers = [*range(21), None]  # the odd ones lie on the thresholds
        database.fill(pd.DataFrame({"x": [None if n is None else cell(n) for n in numbers]}, dtype=object))
        assert database.answers(dated(tree, threshold)) == tree.predict(pd.DataFrame({"x": numbers})).tolist()

    def test_a_misspelt_column_is_an_error(self, database):
        database.fill(pd.DataFrame({"color": ["red", "green"]}))
        with pytest.raises(Exception, match="colour"):
            database.answers(id3lit.fit({"colour": ["red", "green"], "label": [0, 1]}))


class ReadsText:
    """What a database must do if it compares text with other kinds, and gives no error."""

    def test_booleans_held_as_text(self, database):
        tree = id3lit.fit({"member": [True, True, False, False, False], "renews": ["yes"] * 2 + ["no"] * 3})
        database.fill(pd.DataFrame({"member": ["TRUE", "true", "1", "FALSE", "False", "0", None]}))
        assert database.answers(tree) == ["yes"] * 3 + ["no"] * 4

    def test_numbers_held_as_text(self, database):
        database.fill(pd.DataFrame({"x": ["9", "10", "-2.5", "1e2"]}))
        assert database.answers(id3lit.fit(each_its_own_class([9, 10]))) == [0, 1, 0, 1]


class KnowsZones:
    """What a database must do if it has timestamps with zones."""

    def test_timestamps_are_in_utc_whatever_the_session(self, database):
        tree = dated(id3lit.fit(each_its_own_class([0, 8])), instant)
        database.fill(
            pd.DataFrame({"x": ["2024-02-25 08:00:01+08", "2024-02-24 19:00:02-05"]}), "TIMESTAMPTZ"
        )
        database.cursor.execute("SET TIME ZONE 'Asia/Shanghai'")
        assert database.answers(tree) == [0, 1]


class TestSQLite(AgreesWithPredict, ReadsText):
    @pytest.fixture
    def database(self):
        with closing(sqlite3.connect(":memory:")) as connection:
            yield Database("sqlite", connection.cursor())

    def test_any_iso_spelling_of_a_moment(self, database):
        cells = ["2024-02-26", "2024-02-26T00:00:00Z", "2024-02-26 08:00+08:00", "2024-02-26 00:00:01"]
        database.fill(pd.DataFrame({"x": cells}))
        assert database.answers(dated(id3lit.fit(each_its_own_class([0, 2])), day)) == [0, 0, 0, 1]


class TestDuckDB(AgreesWithPredict, KnowsZones):
    @pytest.fixture
    def database(self):
        with duckdb.connect(":memory:") as connection:
            yield Database("duckdb", connection)


@pytest.mark.parametrize("dialect", ["mssql", "snowflake", "bigquery", "spark", "hive", "trino"])
def test_other_dialects_read_back_to_the_same_values(dialect):
    tree = id3lit.fit({"a b": AWKWARD, "label": AWKWARD[::-1]})
    parsed = sqlglot.parse_one(tree.to_sql(dialect), read=Writer(dialect).dialect)
    assert {literal.this for literal in parsed.find_all(exp.Literal, exp.National)} == set(AWKWARD)
    assert {column.name for column in parsed.find_all(exp.Column)} == {"a b"}


@pytest.mark.parametrize(
    ("dialect", "name", "value", "expected"),
    [
        ("mssql", "a]b", True, "[a]]b] = 1"),
        ("mssql", "x", date(2024, 3, 1), "[x] = CAST('2024-03-01' AS DATETIME2(6))"),
        (
            "mssql",
            "x",
            "青绿 ",
            "CAST(CAST([x] AS NVARCHAR(MAX)) AS VARBINARY(MAX)) = "
            "CAST(CAST(N'青绿 ' AS NVARCHAR(MAX)) AS VARBINARY(MAX))",
        ),
        ("oracle", "x", False, '"x" = 0'),
        ("oracle", "x", datetime(2024, 3, 1, 9, 30), "\"x\" = TIMESTAMP '2024-03-01 09:30:00'"),
        ("spark", "a`b", "${x}", r"`a``b` = '$\{x}'"),
        ("hive", "x", "${x}", r"`x` = '$\{x}'"),
        ("bigquery", "x", date(2024, 3, 1), "CAST(`x` AS DATETIME) = DATETIME '2024-03-01'"),
        ("oracle", "x", "R&D", "\"x\" = 'R' || CHR(38) || 'D'"),
        ("trino", "x", date(2024, 3, 1), "\"x\" = DATE '2024-03-01'"),
    ],
)
def test_the_spelling_of_dialects_that_are_not_run(dialect, name, value, expected):
    assert Writer(dialect).compare(name, "=", value) == expected


@pytest.mark.parametrize(
    ("dialect", "label", "expected"),
    [
        ("mssql", "是", "N'是'"),
        ("mssql", "a\\\nb", "N'a\\' + N'\nb'"),
        ("mssql", True, "1"),
        ("oracle", True, "1"),
    ],
)
def test_a_class_is_spelt_for_its_dialect_too(dialect, label, expected):
    assert id3lit.fit({"x": [1.5, 2.5], "y": [label] * 2}).to_sql(dialect) == expected


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("MariaDB", "mysql"),
        ("MSSQL", "tsql"),
        ("sqlserver", "tsql"),
        ("PostgreSQL", "postgres"),
        ("SQLite", "sqlite"),
    ],
)
def test_a_dialect_goes_by_its_usual_names_in_any_case(tennis, name, same):
    assert id3lit.fit(tennis).to_sql(name) == id3lit.fit(tennis).to_sql(same)


def test_probabilities_by_hand(tennis):
    assert to_sql(id3lit.fit(tennis, split="binary", max_depth=1)._tree, "postgres", "No").splitlines() == [
        "CAST(CASE",
        "  WHEN \"Outlook\" = 'Overcast' THEN 0.0",
        "  ELSE 0.5",
        "END AS DOUBLE PRECISION)",
    ]


def test_an_unknown_class_is_refused(tennis):
    with pytest.raises(ValueError, match=r"probability_of='yea' is not a class.*'No', 'Yes'"):
        to_sql(id3lit.fit(tennis)._tree, "sqlite", "yea")


@pytest.mark.parametrize(
    ("table", "dialect", "message"),
    [
        ({"x": ["a", "b"], "y": [0, 1]}, "excel", "dialect='excel' is unknown"),
        ({"x": ["1", 1], "y": [0, 1]}, "sqlite", "column 'x' must hold only"),
        ({"x": ["a", "b"], "y": ["1", 1]}, "sqlite", "column 'y' must hold only"),
        ({"x": pd.cut([1, 9], 2), "y": [0, 1]}, "sqlite", "astype"),
        ({"x": ["a", "a"], "X": ["a", "b"], "y": [0, 1]}, "sqlite", "confuse 'X'"),
        ({"Sepal.Length": [1.5, 2.5], "y": [0, 1]}, "bigquery", r"cannot hold '\.'\. Rename 'Sepal\.Length'"),
        ({"${x}": [1.5, 2.5], "y": [0, 1]}, "spark", r"cannot hold '\$\{'"),
        ({'12"': [1.5, 2.5], "y": [0, 1]}, "oracle", "cannot hold '\"'"),
        ({"x": ["", "a"], "y": [0, 1]}, "oracle", "'x' holds an empty text"),
    ],
)
def test_what_sql_cannot_express_is_refused(table, dialect, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(table).to_sql(dialect)


def test_oracle_gets_lists_of_at_most_a_thousand():
    for operator, joint in [("IN", " OR "), ("NOT IN", " AND ")]:
        parts = Writer("oracle").compare("x", operator, *range(2001)).split(joint)
        assert [part.count(",") + 1 for part in parts] == [1000, 1000, 1]


@pytest.mark.parametrize(
    ("dialect", "values", "message"),
    [
        ("dax", "ab", "not SQL"),
        ("prql", "ab", "not SQL"),
        ("redshift", ["a", "a "], "trailing spaces"),
        ("hive", [time(1), time(2)], "times"),
    ],
)
def test_what_a_dialect_cannot_say(dialect, values, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit({"x": list(values), "y": [0, 1]}).to_sql(dialect)


def test_the_sql_says_what_a_converted_column_must_hold(tmp_path):
    (tmp_path / "t.csv").write_text(
        "bill */ %s,day,y\n$10.50,25/12/2023,a\n$80.50,25/12/2023,b\n$80.50,27/12/2023,a\n"
    )
    table = id3lit.read_table(tmp_path / "t.csv")
    sql = id3lit.fit(table).to_sql()
    assert "/* Column bill s must hold bare numbers" in sql and "/* Column day must hold dates" in sql
    with closing(sqlite3.connect(":memory:")) as connection:
        table.to_sql("t", connection)
        assert connection.execute(f"SELECT {sql} FROM t").fetchall() == [("a",), ("b",), ("a",)]
