import sqlite3
from contextlib import closing

import duckdb
import pytest

import sqlrough
from sqlrough import SqlroughError

from servers import lines, loans

driver = pytest.importorskip("adbc_driver_sqlite.dbapi")


def sql(file, statement, rows=None):
    with closing(sqlite3.connect(file)) as connection, connection:
        return (connection.executemany(statement, rows) if rows else connection.execute(statement)).fetchall()


def stored(file):
    with closing(sqlite3.connect(file)) as connection:
        loans().to_sql("loans", connection, index=False)
    return file


@pytest.mark.parametrize("name", ["a.sqlite", "a.db", "what is #1?", "a.duckdb"])
def test_a_file_is_known_by_its_content_and_left_as_it_was(name, tmp_path):
    before = (file := stored(tmp_path / name)).read_bytes()
    assert lines(file) == lines(file, table="LOANS") == lines(file, query="SELECT * FROM loans;") == lines(loans())
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("type", "early", "late", "kind", "expected"),
    [
        ("REAL", None, 0.1 + 0.2, "real", 0.1 + 0.2),
        ("NUMERIC", 1, 1.234, "real", 1.234),
        ("TEXT", None, "a", "nominal", "a"),
        ("INTEGER", "", 2**60 + 1, "real", 2**60 + 1),
        ("REAL", "NA", 1.234, "real", "1.2340"),
        ("BOOLEAN", 0, 1, "ordinal", True),
        ("BOOLEAN", 0, 2, "real", 2),
        ("DATE", "2024-01-02", "2024-01-03", "real", "2024-01-03"),
        ("BLOB", b"\xff", b"\xfe", "nominal", "FE"),
        ("TEXT COLLATE NOCASE", "", "a", "nominal", "a"),
    ],
)
def test_a_type_is_taken_from_all_rows(type, early, late, kind, expected, tmp_path, monkeypatch):
    monkeypatch.setattr("sqlrough.io.stores.sqlite._BATCH_CELLS", 8)
    sql(file := tmp_path / "t.db", f"CREATE TABLE t (x {type}, d)")
    sql(file, "INSERT INTO t VALUES (?, ?)", [(early, 0)] * 30 + [(late, 1)])
    table = sqlrough.load(file, decision="d")
    assert (table.rows, table.describe().columns[0].kind) == (31, kind)
    assert sqlrough.Analysis(table, bins="none").reduce(keep="x").df()["x"].iloc[-1] == expected


def test_results_are_written_in_one_transaction_and_replace_nothing_unasked(tmp_path, run):
    file = stored(tmp_path / "a.db")
    command = ["regions", file, "--table", "loans", "--decision", "repaid", "--id", "loan", "--out-table"]
    expected = sqlrough.Analysis(sqlrough.load(loans(), decision="repaid", id="loan")).regions().df()
    assert run(*command, 'a"b').code == run(*command, "t", "--out", tmp_path / "new.sqlite").code == 0
    rows = list(expected.itertuples(index=False, name=None))
    assert sql(file, 'SELECT * FROM "a""b"') == sql(tmp_path / "new.sqlite", "SELECT * FROM t") == rows
    assert "exists" in run(*command, "Loans").err
    assert "--out-table" in run(*command[:-1], "--out", file, "--overwrite").err
    assert run(*command, 'a"b', "--overwrite").code == 0
    assert (sql(file, 'SELECT * FROM "a""b"'), len(sql(file, "SELECT * FROM loans"))) == (rows, 60)


def test_a_full_database_keeps_its_old_table(tmp_path):
    regions = sqlrough.Analysis(sqlrough.load(loans(5000), decision="repaid")).regions()
    with driver.connect(str(file := stored(tmp_path / "a.db"))) as connection:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 6")
        with pytest.raises(SqlroughError, match="full"):
            regions.to_table("loans", connection, overwrite=True)
    assert lines(file) == lines(loans())


def test_what_sqlite_has_no_type_for_is_written_so_that_it_reads_back(tmp_path):
    rows = duckdb.sql(
        "FROM (VALUES (1.25, 12345678901234567890123, ['a', 'b'], {'mu': 0.1, 'nu': 0.8}, DATE '2024-01-02', true))"
        " AS t(price, long, tags, belief, day, d)"
    )
    table = sqlrough.load(rows, decision="d")
    sqlrough.Analysis(table, bins="none").reduce(keep=table.attributes).write(file := tmp_path / "a.sqlite", table="t")
    assert sql(file, "SELECT * FROM t") == [(1.25, "12345678901234567890123", "{a, b}", "<0.1, 0.8>", "2024-01-02", 1)]
    assert sqlrough.load(file, decision="d").describe().df().equals(table.describe().df())


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"table": "x"}, "no table 'x'. Its tables: loans"), ({"query": "DELETE FROM loans"}, "--query: .*syntax")],
)
def test_what_cannot_be_read_is_named(options, cause, tmp_path):
    with pytest.raises(SqlroughError, match=cause):
        sqlrough.load(stored(tmp_path / "a.db"), **options)


def test_a_damaged_file_is_an_error(tmp_path):
    file = stored(tmp_path / "a.sqlite")
    for content in (file.read_bytes()[:5000], b"a,b\n1,2\n" * 100):
        file.write_bytes(content)
        with pytest.raises(SqlroughError, match=r"no whole SQLite|not a database"):
            sqlrough.load(file)


def test_any_adbc_connection_is_a_source():
    with pytest.importorskip("adbc_driver_duckdb.dbapi").connect() as connection:
        with connection.cursor() as cursor:
            cursor.adbc_ingest("loans", pytest.importorskip("pyarrow").Table.from_pandas(loans()))
        assert lines(connection, table="loans") == lines(connection, query="FROM loans") == lines(loans())
        sqlrough.Analysis(sqlrough.load(connection, table="loans", decision="repaid")).regions().to_table("triage")
        assert sqlrough.load(connection, table="triage").rows == 60
        with pytest.raises(SqlroughError, match="nowhere"):
            sqlrough.load(connection, table="nowhere")


def test_a_view_is_not_broken(tmp_path, run):
    sql(file := stored(tmp_path / "a.db"), "CREATE VIEW incomes AS SELECT income FROM loans")
    outcome = run("regions", file, "--table", "loans", "--decision", "repaid", "--out-table", "loans", "--overwrite")
    assert ("view 'incomes'" in outcome.err, len(sql(file, "SELECT * FROM incomes"))) == (True, 60)
