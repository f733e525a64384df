import datetime
import random
import signal
import subprocess
import sys
import time
from decimal import Decimal

import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

from servers import Relay, lines, loans

driver = pytest.importorskip("adbc_driver_postgresql.dbapi")
pa = pytest.importorskip("pyarrow")
pytestmark = pytest.mark.slow


@pytest.fixture
def filled(postgres):
    with driver.connect(postgres.url) as connection, connection.cursor() as cursor:
        cursor.adbc_ingest("loans", pa.Table.from_pandas(loans()))
        connection.commit()
    return postgres


def one_column(postgres, type, cells):
    values = ", ".join(f"({place}, {cell!r}, {place % 2})" for place, cell in enumerate(cells)).replace("None", "NULL")
    postgres.run(
        "CREATE TYPE grade AS ENUM ('poor', 'good'); ALTER TYPE grade ADD VALUE 'fair' BEFORE 'good';"
        "CREATE DOMAIN price AS numeric(6, 2); CREATE DOMAIN graded AS grade;"
        "CREATE TYPE span AS RANGE (subtype = float8)"
    )
    postgres.run(f"CREATE TABLE t (id int, x {type}, d int); INSERT INTO t VALUES {values}")
    return sqlrough.load(postgres.url, table="t", decision="d", id="id", attributes="x")


def values(table):
    [column] = table.typed.attributes
    shown = {f"v{n}": f"CAST({value.sql} AS VARCHAR)" for n, value in enumerate(column.values)}
    return [
        " ".join(map(str, row))
        for row in table.typed.engine.fetch("results/columns", cells=table.typed.cells.rel, shown=shown)
    ]


TYPES = {
    "numeric(22, 3)": (
        "real",
        ["1.234", "1234567890123456789.001", "NaN", None],
        "1.234|1234567890123456789.001|None|None",
    ),
    "numeric": (
        "real",
        ["1.200", "-30", "0.10000000000000000001"],
        "1.20000000000000000000|-30.00000000000000000000|0.10000000000000000001",
    ),
    "numeric(50, 0)": ("real", ["1e45", "2"], "1e+45|2.0"),
    "price": ("real", ["1.55", "2"], "1.55|2.00"),
    "money": ("real", ["1234.5", "2"], "1234.5|2.0"),
    "real": ("real", ["1.1", "NaN"], "1.1|None"),
    "boolean": ("ordinal", ["true", "false", None], "1|0|None"),
    "grade": ("ordinal", ["good", "poor", "fair", None], "2|0|1|None"),
    "graded": ("ordinal", ["good", "poor"], "2|0"),
    "char(5)": ("nominal", ["a", "b c"], "a|b c"),
    "inet": ("nominal", ["10.0.0.1", "10.0.0.0/8"], "10.0.0.1/32|10.0.0.0/8"),
    "text[]": ("set", ['{"a,b"}', "{}", None], "['a,b']|[]|None"),
    "grade[]": ("set", ["{poor}", "{good}"], "[poor]|[good]"),
    "int[]": ("set", ["{1}", "{2,NULL}"], "[1]|[2]"),
    "int4range": ("interval", ["[1,5)", "[2,2]", "empty", None], "1 4|2 2|None None|None None"),
    "int8range": ("interval", ["(,5]", "(2,)"], "-inf 5.0|3.0 inf"),
    "numrange": ("interval", ["[1.5,2.25)", "(2,3]"], "1.5 2.25|2.0 3.00"),
    "span": ("interval", ["[1e-50,2.5]", "(2,3]"], "1e-50 2.5|2.0 3.0"),
    "daterange": (
        "interval",
        ["[2024-01-01,2024-02-01)", "[2024-03-01,)"],
        "2024-01-01 2024-01-31|2024-03-01 infinity",
    ),
    "tstzrange": (
        "interval",
        ["[2024-01-01 12:00+02,2024-01-02 00:00Z)", "(,2024-01-02 00:00Z)"],
        "2024-01-01 10:00:00+00 2024-01-02 00:00:00+00|-infinity 2024-01-02 00:00:00+00",
    ),
    "date": ("real", ["2024-02-29", "infinity", "-infinity", None], "2024-02-29|infinity|-infinity|None"),
    "timestamp": ("real", ["2024-02-29 01:02:03.000004", "infinity"], "2024-02-29 01:02:03.000004|infinity"),
    "timestamptz": ("real", ["2024-01-01 12:00+02", "-infinity"], "2024-01-01 10:00:00+00|-infinity"),
    "time": ("real", ["09:30", "10:00"], "09:30:00|10:00:00"),
    "interval": ("real", ["1 month", "2 days"], "1 month|2 days"),
}


@pytest.mark.parametrize("type", TYPES)
def test_a_type_survives_reading_and_writing_back(type, postgres):
    kind, cells, expected = TYPES[type]
    table = one_column(postgres, type, cells)
    assert (table.describe().columns[1].kind, "|".join(values(table))) == (kind, expected)
    sqlrough.Analysis(table, relation="dominance", target=1).reduce(keep="x").to_table("back")
    again = sqlrough.load(postgres.url, table="back", decision="d", id="id", attributes="x")
    assert (again.describe().columns[1].kind, values(again)) == (kind, values(table))


@pytest.mark.parametrize("type", [type for type in TYPES if type != "interval"])
def test_exported_sql_reads_a_type_as_predict_does(type, postgres):
    model = sqlrough.Analysis(one_column(postgres, type, TYPES[type][1] * 3), relation="dominance", target=1).fit()
    expected = model.predict(postgres.url, table="t").df()
    postgres.run("SET TimeZone = 'America/New_York'; SET DateStyle = 'SQL, DMY'")
    found = postgres.run(
        f"SELECT id, support, against FROM ({model.sql('t', dialect='postgres')}) AS lines ORDER BY id"
    )
    assert [list(map(float, row)) for row in found] == expected[["id", "support", "against"]].to_numpy().tolist()


def test_a_table_a_query_and_a_connection_equal_the_frame(filled):
    expected = lines(loans())
    assert (
        lines(filled.url, table='"loans"')
        == lines(filled.url.replace("postgresql:", "postgresql+psycopg2:"), table="LOANS")
        == expected
    )
    assert lines(filled.url, table=f"{filled.name}.loans") == expected
    assert lines(filled.url, query="SELECT * FROM loans WHERE 'a%' LIKE 'a%' -- all\n;") == expected
    with driver.connect(filled.url) as connection:
        assert lines(connection, table="loans") == expected


def test_only_the_columns_in_use_are_read(filled, run, tmp_path):
    filled.run("CREATE VIEW wide AS SELECT *, 1 / (loan - loan) AS fails FROM loans")
    source, model = [filled.url, "--table", "wide"], tmp_path / "model"
    assert "division by zero" in run("describe", *source).err
    described = run("describe", *source, "--ignore", "fails", "--json").json
    assert [column["role"] for column in described["columns"]][-1] == "ignore"
    assert run("fit", *source, "--decision", "repaid", "--attributes", "income", "--out", model).code == 0
    assert run("predict", model, *source, "--json").json["rows"] == 60
    with pytest.raises(SqlroughError, match="'income' was left out"):
        sqlrough.Model.load(model).predict(sqlrough.load(filled.url, table="wide", attributes="children"))


def test_results_are_written_back_and_replace_nothing_unasked(filled, run):
    command = ["regions", filled.url, "--table", "loans", "--decision", "repaid", "--id", "loan", "--out-table"]
    assert run(*command, 'tri"age; --').code == 0
    expected = sqlrough.Analysis(sqlrough.load(loans(), decision="repaid", id="loan")).regions().df()
    assert filled.run('SELECT * FROM "tri""age; --"') == list(expected.itertuples(index=False, name=None))
    refused = run(*command, "loans", "--show-sql")
    assert (refused.code, "exists" in refused.err, "granule" in refused.err) == (2, True, False)
    assert run(*command, 'tri"age; --', "--overwrite", "--target", "yes").code == 0
    assert filled.run('SELECT DISTINCT class FROM "tri""age; --" WHERE class IS NOT NULL') == [("yes",)]
    assert "63 bytes" in run(*command, "x" * 64).err
    assert "no schema 'nowhere'" in run(*command, "nowhere.t").err
    assert filled.tables() == ["loans", 'tri"age; --']


def test_ids_come_back_in_a_type_that_joins(postgres):
    postgres.run(
        "CREATE TABLE t AS SELECT gen_random_uuid() AS u, 1e25 + n AS big, now() + n * interval '1 ms' AS at,"
        " n % 2 AS x, n % 3 AS d FROM generate_series(1, 30) AS n"
    )
    for id in ("u", "big", "at"):
        sqlrough.Analysis(
            sqlrough.load(postgres.url, table="t", decision="d", id=id, attributes="x")
        ).regions().to_table(id)
        assert postgres.run(f"SELECT count(*) FROM t JOIN {id} AS lines USING ({id})") == [(30,)]


def test_a_files_results_go_to_the_server(postgres):
    frame = pd.DataFrame({"x": [Decimal("1.25"), None], "on": [datetime.date(2024, 1, 2)] * 2, "d": [True, False]})
    reduct = sqlrough.Analysis(sqlrough.load(frame, decision="d"), bins="none").reduce(keep="x,on")
    reduct.write(postgres.url, table="t")
    assert postgres.run("SELECT * FROM t") == list(frame.itertuples(index=False, name=None))


@pytest.mark.parametrize("autocommit", [False, True])
def test_a_failed_write_undoes_nothing_else(autocommit, filled):
    filled.run("CREATE VIEW needs_it AS SELECT * FROM loans")
    with driver.connect(filled.url, autocommit=autocommit) as connection:
        with connection.cursor() as cursor:
            cursor.execute("CREATE TABLE own (x int)")
        regions = sqlrough.Analysis(sqlrough.load(connection, table="loans", decision="repaid")).regions()
        with pytest.raises(SqlroughError, match="depend on it"):
            regions.to_table("loans", overwrite=True)
        regions.to_table("triage")
    assert filled.tables() == ["loans", "own", "triage"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table", "lons"], "There is no table 'lons'. Its tables: loans"),
        (["--table", "a.b.c; DROP TABLE loans"], "There is no table"),
        (["--query", "SELECT nope FROM loans"], '--query: column "nope" does not exist.'),
        (["--query", "DELETE FROM loans RETURNING *"], "--query: syntax error"),
        (["--query", "SELECT nextval('counter') AS x"], "read-only"),
        (["--query", "SELECT * FROM loans WHERE false"], "no rows"),
        (["--query", "SELECT 1 AS a, 2 AS a"], "both named 'a'"),
        (["--sheet", "a"], "--sheet is for xlsx"),
    ],
)
def test_what_cannot_be_read_is_named(options, cause, filled, run):
    filled.run("CREATE SEQUENCE counter")
    outcome = run("describe", filled.url, *options)
    assert (outcome.code, cause in outcome.err) == (2, True), outcome.err
    assert filled.run("SELECT count(*) FROM loans") == [(60,)]


def test_a_lost_connection_gives_no_result_and_leaves_the_old_table(postgres, run):
    postgres.run(
        "CREATE TABLE t AS SELECT n % 5 AS x, n % 2 AS d FROM generate_series(1, 200000) AS n;"
        "CREATE TABLE old AS SELECT 7"
    )
    for limit, cause in (("most_down", "Reading stopped"), ("most_up", "Cannot write the table 'old'")):
        with Relay(postgres.port, **{limit: 1_000_000}) as relay:
            outcome = run(
                "regions",
                postgres.at(relay.port),
                "--table",
                "t",
                "--decision",
                "d",
                "--out-table",
                "old",
                "--overwrite",
            )
        assert (outcome.code, cause in outcome.err, outcome.out) == (2, True, ""), outcome.err
        assert (postgres.tables(), postgres.run("SELECT * FROM old")) == (["old", "t"], [(7,)])


def test_a_password_is_used_and_shown_nowhere(filled, run, tmp_path, monkeypatch):
    if not filled.run("SELECT FROM pg_hba_file_rules WHERE 'guarded' = ANY (user_name)"):
        pytest.skip("the server asks the user `guarded` for no password")
    filled.run("DROP ROLE IF EXISTS guarded; CREATE ROLE guarded LOGIN SUPERUSER PASSWORD 'hun@ter2'")
    url, said = filled.at(filled.port, "guarded:hun%40ter2"), ""
    for command in (
        ["fit", "--out"],
        ["report", "--out"],
        ["describe", "--out"],
        ["relation", "--out-table"],
        ["sql", "--from"],
    ):
        name = "pairs" if command[0] == "relation" else tmp_path / command[0]
        outcome = run(command[0], url, "--table", "loans", "--decision", "repaid", "--show-sql", command[1], name)
        assert outcome.code == 0, outcome.err
        said += outcome.out + outcome.err
    assert "ter2" not in said + "".join(file.read_text("latin-1") for file in tmp_path.iterdir() if file.is_file())
    wrong = run("describe", filled.at(filled.port, "guarded:hunter3"))
    assert (wrong.code, "password authentication failed" in wrong.err, "ter3" in wrong.err) == (2, True, False)
    monkeypatch.setenv("PGPASSWORD", "hun@ter2")
    assert run("describe", filled.at(filled.port, "guarded"), "--table", "loans").code == 0
    filled.run("DROP OWNED BY guarded; DROP ROLE guarded")


def test_a_tiny_number_does_not_round_the_others(postgres):
    table = one_column(postgres, "numeric", ["1234567890123.000002", "1234567890123.000003", "1e-30"])
    assert table.describe().columns[1].distinct == 3


def test_a_partition_is_not_replaced(postgres, run):
    postgres.run("CREATE TABLE t (x int, d int) PARTITION BY LIST (d); CREATE TABLE p PARTITION OF t DEFAULT")
    postgres.run("INSERT INTO t VALUES (1, 0), (2, 1)")
    outcome = run("regions", postgres.url, "--table", "t", "--decision", "d", "--out-table", "p", "--overwrite")
    assert ("holds rows of t" in outcome.err, postgres.run("SELECT count(*) FROM t")) == (True, [(2,)])


def test_names_are_those_of_the_database(filled, run, tmp_path):
    source = [filled.url, "--decision", "repaid", "--id", "loan", "--table"]
    assert run("reduce", *source, "LOANS", "--out-table", f'{filled.name}."Loans.2024"').code == 0
    for name in ("LOANS", f"{filled.name}.Loans.2024"):
        assert len(filled.run(run("sql", *source, name, "--dialect", "postgres").out)) == 60
    loans().to_csv(file := tmp_path / "t.csv", index=False)
    assert run("evaluate", file, "--test", *source, "loans", "--json").json["rows"] == 60


def test_the_right_to_read_the_columns_in_use_is_enough(filled):
    role = filled.name
    filled.run(f"CREATE ROLE {role} LOGIN; GRANT USAGE ON SCHEMA {role} TO {role}")
    filled.run(f"GRANT SELECT (loan, income, repaid) ON loans TO {role}")
    assert lines(filled.at(filled.port, role), table="loans", attributes="income") == lines(
        loans(), attributes="income"
    )
    filled.run(f"DROP OWNED BY {role}; DROP ROLE {role}")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_the_servers_query(stop, postgres):
    query = f"SELECT CAST(pg_sleep(600) AS text) AS {postgres.name}"
    waiting = f"SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%{postgres.name}%'"
    with subprocess.Popen([sys.executable, "-m", "sqlrough", "describe", postgres.url, "--query", query]) as process:
        while not postgres.run(waiting) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(stop)
    assert (process.returncode, postgres.run(waiting)) == (130, [])


def test_json_is_labels(postgres):
    assert values(one_column(postgres, "jsonb", ["[3, 2]", "[1, 7]"])) == ["[3, 2]", "[1, 7]"]


@pytest.mark.parametrize("decimals", [0, 1, 2, 3, 5, 8, 18])
def test_decimals_are_written_exactly(decimals, postgres):
    draw = random.Random(decimals)
    wholes = [
        draw.choice([-1, 1]) * draw.randrange(10 ** draw.randrange(12)) * 10 ** draw.randrange(12) for _ in range(300)
    ]
    numbers = [Decimal(whole).scaleb(-decimals) for whole in wholes]
    table = sqlrough.load(
        pa.table({"x": pa.array(numbers, pa.decimal128(38, decimals)), "d": [0, 1] * 150}), decision="d", attributes="x"
    )
    sqlrough.Analysis(table).reduce(keep="x").write(postgres.url, table="t")
    assert [number for (number,) in postgres.run("SELECT x FROM t")] == numbers
