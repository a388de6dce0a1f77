"""The SQL, run on real servers by `make test-sql`."""

import json
from datetime import datetime

import pandas as pd
import pytest
from chdb.session import Session

import id3lit
from id3lit.export.sql import to_sql
from tests.export.test_sql import AgreesWithPredict, Database, KnowsZones, ReadsText, each_its_own_class
from tests.tables import quiet

pytestmark = [quiet, pytest.mark.usefixtures("literal")]


class TestPostgreSQL(AgreesWithPredict, KnowsZones):
    @pytest.fixture
    def database(self, postgres):
        return Database("postgres", postgres, mark="%s")


class TestMariaDB(AgreesWithPredict, ReadsText):
    @pytest.fixture
    def database(self, mariadb):
        return Database("mariadb", mariadb, quote="`", mark="%s", timestamp="DATETIME(6)")

    @pytest.mark.parametrize(
        ("encoding", "texts"), [("latin1", ["si", "sí", "Sí", "sí "]), ("gbk", ["青绿", "乌黑", "青绿 "])]
    )
    def test_a_column_in_another_encoding(self, database, encoding, texts):
        table = each_its_own_class(texts)
        database.fill(table[["x"]], f"VARCHAR(9) CHARACTER SET {encoding}")
        assert database.answers(id3lit.fit(table)) == list(range(len(texts)))


class ClickHouse(Database):
    """Cells go in as JSON, so no quoting of ours is involved."""

    def fill(self, rows, column_type=None):
        types = {
            "integer": "Int64",
            "floating": "Float64",
            "boolean": "Bool",
            "string": "String",
            "date": "Date32",
        }
        types["datetime"] = "DateTime64(6, 'UTC')"
        cells = rows.astype(object).where(rows.notna(), None)
        names = ("`" + "".join(f"\\x{byte:02x}" for byte in name.encode()) + "`" for name in cells)
        kinds = (
            column_type or types[pd.api.types.infer_dtype(column.dropna())] for _, column in cells.items()
        )
        columns = ", ".join(f"{name} Nullable({kind})" for name, kind in zip(names, kinds, strict=True))
        self.cursor.query(f"CREATE OR REPLACE TABLE t (place Int64, {columns}) ENGINE = Memory")
        lines = "\n".join(
            json.dumps([place, *row], default=str) for place, row in enumerate(cells.to_numpy())
        )
        self.cursor.query(f"INSERT INTO t FORMAT JSONCompactEachRow {lines}")

    def answers(self, tree, probability_of=None):
        sql = f"SELECT {to_sql(tree._tree, self.dialect, probability_of)} FROM t ORDER BY place"
        found = [row[0] for row in json.loads(self.cursor.query(sql, "JSONCompact").bytes())["data"]]
        return found if probability_of is None else list(map(float, found))


@pytest.fixture(scope="module")
def clickhouse():
    session = Session()
    session.query("SET max_query_size = 10000000, max_ast_elements = 1000000, precise_float_parsing = 1")
    yield session
    session.close()


class TestClickHouse(AgreesWithPredict):
    @pytest.fixture
    def database(self, clickhouse):
        return ClickHouse("clickhouse", clickhouse)

    def test_times_of_day(self):
        with pytest.raises(ValueError, match="no type for"):
            id3lit.fit({"x": [datetime.min.time(), datetime.max.time()], "y": [0, 1]}).to_sql("clickhouse")

    def test_a_column_in_another_zone(self, database):
        table = pd.DataFrame(
            {"x": pd.to_datetime(["2024-03-01 10:00", "2024-03-01 12:00"]), "label": ["a", "b"]}
        )
        database.fill(table[["x"]])
        database.cursor.query(
            "CREATE OR REPLACE TABLE t ENGINE = Memory AS SELECT place, toTimeZone(x, 'Asia/Shanghai') AS x FROM t"
        )
        assert database.answers(id3lit.fit(table)) == ["a", "b"]
