"""The SQL, run on real servers by `make test-sql`."""

import pytest

import id3lit
from tests.tables import quiet
from tests.test_sql import AgreesWithPredict, Database, KnowsZones, ReadsText, each_its_own_class

pytestmark = quiet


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
