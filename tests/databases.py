"""The databases that run exported SQL, each with session settings that must not matter."""

import os

import duckdb
import pytest

DIALECTS = ["duckdb", "postgres", pytest.param("spark", marks=pytest.mark.spark)]


class Database:
    def __init__(self, types=(), quote='"'):
        self.types, self.quote = dict(types), quote

    def literal(self, text):
        return "'" + text.replace("'", "''") + "'"

    def cell(self, value, type):
        if value is None or isinstance(value, str):
            return f"CAST({'NULL' if value is None else self.literal(value)} AS {self.types.get(type, type)})"
        return f"CAST({self.nested(value)} AS {self.types.get(type, type)})"

    def create(self, columns, quoted=True):
        """The table `cases`, from a type and cells for each name. A cell is text to cast, a list or a pair."""
        names = [
            self.quote + name.replace(self.quote, 2 * self.quote) + self.quote if quoted else name for name in columns
        ]
        rows = zip(*([self.cell(value, type) for value in values] for type, values in columns.values()), strict=True)
        values = ", ".join(f"({', '.join(row)})" for row in rows)
        self.store(f"SELECT * FROM (VALUES {values}) AS given({', '.join(names)})")

    def create_from(self, frame, quoted=True):
        types = {"f": "DOUBLE", "i": "BIGINT", "u": "BIGINT", "b": "BOOLEAN", "M": "TIMESTAMP"}
        texts = frame.astype(object).map(str).astype(object).where(frame.notna(), None)
        self.create({name: (types.get(frame[name].dtype.kind, "VARCHAR"), list(texts[name])) for name in frame}, quoted)


class DuckDB(Database):
    error = duckdb.Error

    def __init__(self):
        super().__init__({"PAIR": "STRUCT(lo DOUBLE, hi DOUBLE)", "DAYS": "STRUCT(lo DATE, hi DATE)"})
        self.connection = duckdb.connect()
        self.connection.execute("SET TimeZone = 'America/New_York'; SET enable_progress_bar = false")

    def nested(self, value):
        cells = ", ".join("NULL" if each is None else self.literal(each) for each in value)
        return f"[{cells}]" if isinstance(value, list) else f"row({cells})"

    def store(self, select):
        self.connection.execute(f"CREATE OR REPLACE TABLE cases AS {select}")

    def run(self, sql):
        result = self.connection.execute(sql)
        return [dict(zip((each[0] for each in result.description), row, strict=True)) for row in result.fetchall()]


class Postgres(Database):
    def __init__(self, request):
        if "SQLROUGH_TEST_POSTGRES" not in os.environ:
            pytest.skip("set SQLROUGH_TEST_POSTGRES to a server's connection string")
        psycopg = pytest.importorskip("psycopg")
        super().__init__({"DOUBLE": "DOUBLE PRECISION", "FLOAT": "REAL"})
        self.connection, self.error = (
            psycopg.connect(os.environ["SQLROUGH_TEST_POSTGRES"], autocommit=True),
            psycopg.Error,
        )
        request.addfinalizer(self.connection.close)
        self.connection.execute(
            "SET TimeZone = 'America/New_York'; SET DateStyle = 'SQL, DMY'; SET jit = off;"
            "CREATE TEMP TABLE pair (lo FLOAT8, hi FLOAT8); CREATE TEMP TABLE days (lo DATE, hi DATE)"
        )

    def nested(self, value):
        cells = ", ".join("NULL" if each is None else self.literal(each) for each in value)
        return f"ARRAY[{cells}]" if isinstance(value, list) else f"ROW({cells})"

    def store(self, select):
        self.connection.execute(f"DROP TABLE IF EXISTS cases; CREATE TEMP TABLE cases AS {select}")

    def run(self, sql):
        result = self.connection.execute(sql)
        return [dict(zip((each.name for each in result.description), row, strict=True)) for row in result.fetchall()]


class Spark(Database):
    error = Exception

    def __init__(self, request):
        times = {"TIMESTAMP": "TIMESTAMP_NTZ", "TIMESTAMPTZ": "TIMESTAMP", "TIME": "STRING", "VARCHAR": "STRING"}
        nested = {"VARCHAR[]": "ARRAY<STRING>", "INT[]": "ARRAY<INT>", "PAIR": "STRUCT<lo: DOUBLE, hi: DOUBLE>"}
        super().__init__(times | nested | {"DAYS": "STRUCT<lo: DATE, hi: DATE>"}, "`")
        self.session = request.getfixturevalue("spark")

    def literal(self, text):
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def nested(self, value):
        cells = ", ".join("NULL" if each is None else self.literal(each) for each in value)
        return f"array({cells})" if isinstance(value, list) else f"struct({cells})"

    def store(self, select):
        self.session.sql(select).localCheckpoint().createOrReplaceTempView("cases")

    def run(self, sql):
        return [row.asDict() for row in self.session.sql(sql).collect()]


def connect(dialect, request):
    return DuckDB() if dialect == "duckdb" else {"postgres": Postgres, "spark": Spark}[dialect](request)
