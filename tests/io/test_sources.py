"""Every sort of source gives the same result."""

import datetime
import decimal
import gzip

import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

from samples import DATA, PAPER

PATIENTS = pd.read_csv(DATA / "patients.csv")


def result(source, **options):
    with sqlrough.load(source, **{"decision": "d", "id": "patient"} | options) as table:
        return sqlrough.Analysis(table, **PAPER).regions().df().to_dict("list")


def granules(source, **options):
    with sqlrough.load(source, decision="d", attributes="x", **options) as table:
        return list(sqlrough.Analysis(table, relation="dominance", confidence="granule").regions().df().granule)


@pytest.fixture(scope="module")
def expected():
    return result(DATA / "patients.csv")


def test_frames(expected):
    assert result(PATIENTS) == expected
    assert result(PATIENTS.set_index("patient")) == expected
    assert result(PATIENTS.set_axis([3] * 10).astype({"a2": "category"}), kinds={"a2": "set"}) == expected


def test_a_reversed_view_of_a_frame():
    assert granules(pd.DataFrame({"x": [1, 2, 3], "d": 0})[::-1]) == [1, 2, 3]


def test_arrow_and_polars(expected):
    arrow, polars = pytest.importorskip("pyarrow").table(PATIENTS), pytest.importorskip("polars")
    for source in (arrow, arrow.to_reader(), polars.from_arrow(arrow), polars.from_arrow(arrow).lazy()):
        assert result(source) == expected


def test_parquet_file_folder_and_glob(tmp_path, expected):
    (tmp_path / "parts [1]").mkdir()
    for name, rows in (
        ("all [1].parquet", PATIENTS),
        ("parts [1]/a.parquet", PATIENTS[:4]),
        ("parts [1]/b.parquet", PATIENTS[4:]),
    ):
        duckdb.from_df(rows).write_parquet(str(tmp_path / name))
    (tmp_path / "parts [1]" / "_SUCCESS").touch()
    for source in ("all [1].parquet", "parts [1]", "parts*/*.parquet"):
        assert result(tmp_path / source) == expected


def test_partition_folders_are_columns(tmp_path):
    duckdb.from_df(PATIENTS).write_parquet(str(tmp_path / "parts"), partition_by=["d"])
    assert sorted(result(tmp_path / "parts")["actual"]) == sorted(PATIENTS.d)


def test_a_parquet_file_that_changes_after_loading_is_noticed(tmp_path):
    duckdb.from_df(PATIENTS).write_parquet(path := str(tmp_path / "t.parquet"))
    regions = sqlrough.Analysis(sqlrough.load(path, decision="d", id="patient")).regions()
    duckdb.from_df(PATIENTS[1:]).write_parquet(path)
    with pytest.raises(SqlroughError, match="has changed"):
        regions.df()


def test_later_changes_to_a_frame_do_not_reach_the_table():
    frame = pd.DataFrame({"x": [1, 1, 2], "d": [0, 0, 1]})
    table = sqlrough.load(frame, decision="d")
    frame.loc[0, "x"] = 2
    assert list(sqlrough.Analysis(table).regions().df().granule) == [2, 2, 1]


def test_json_lines(save, expected):
    lines = PATIENTS.to_json(orient="records", lines=True)
    assert result(save(lines, "t.jsonl")) == expected
    assert result(save(gzip.compress(lines.encode()), "t.jsonl.gz")) == expected
    assert granules(save('{"x": 2, "d": 1}\n{"x": "10", "d": 1}\n', "mixed.jsonl")) == [2, 1]
    with pytest.raises(SqlroughError, match="--date-order"):
        granules(save('{"x": "01-02-2024", "d": 1}\n{"x": "02-01-2024", "d": 1}\n', "dates.jsonl"))


def test_workbooks(tmp_path, expected):
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        pd.DataFrame({"note": ["see Cases"]}).to_excel(book, sheet_name="About")
        PATIENTS.to_excel(book, sheet_name="Cases", index=False, startrow=2, startcol=1)
    with pytest.raises(SqlroughError, match="--sheet: About, Cases"):
        result(path, decision=None)
    assert result(path, sheet="cases") == result(path) == expected
    PATIENTS.astype(object).replace({0.8: "#DIV/0!"}).to_excel(path, index=False)
    with pytest.raises(SqlroughError, match="'a4', row 2: '#DIV/0!'"):
        result(path)


def test_standard_input(run):
    text = (DATA / "patients.csv").read_text()
    assert run("regions", "-", "--decision=d", "--json", input=text).json["rows"] == 10


def test_duckdb_file(tmp_path, expected):
    with duckdb.connect(path := str(tmp_path / "t.duckdb")) as connection:
        connection.execute('CREATE TABLE "my cases" AS FROM PATIENTS; CREATE TABLE other AS SELECT 1')
    before = (tmp_path / "t.duckdb").read_bytes()
    assert result(path, table="my cases") == expected
    assert result(path, query='SELECT * FROM "my cases"') == expected
    for options, message in (
        ({}, "--table or --query"),
        ({"table": "x"}, "no table 'x'"),
        ({"query": "DROP TABLE other"}, "SELECT"),
    ):
        with pytest.raises(SqlroughError, match=message):
            result(path, **options)
    assert (tmp_path / "t.duckdb").read_bytes() == before


def test_a_users_connection_is_left_as_it_was(expected):
    connection = duckdb.connect()
    connection.execute("BEGIN; CREATE TEMP TABLE cases AS FROM PATIENTS")
    counts = (f"(SELECT count(*) FROM duckdb_{things}())" for things in ("tables", "views", "databases"))
    state = f"SELECT {', '.join(counts)}"
    before = connection.sql(state).fetchall()
    assert result(connection, table="cases") == result(connection.table("cases")) == expected
    with pytest.raises(SqlroughError):
        result(connection, table="cases", decision="nope")
    assert connection.sql(state).fetchall() == before
    regions = sqlrough.Analysis(sqlrough.load(connection, table="cases", decision="d", id="patient"), **PAPER).regions()
    regions.to_table("triage")
    assert connection.table("triage").df().to_dict("list") == expected
    connection.execute("COMMIT")
    with pytest.raises(SqlroughError, match="exists"):
        regions.to_table("triage")
    regions.to_table("triage", overwrite=True)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("[1, 2], [2], []", [1, 2, 3]),
        ("{'lo': 1, 'hi': 5}, {'lo': 1, 'hi': 2}, NULL", [2, 3, 3]),
        ("{'mu': 0.5, 'nu': 0.1}, {'mu': 0.5, 'nu': 0.4}", [1, 2]),
        ("'b'::ENUM('b', 'a'), 'a'::ENUM('b', 'a')", [2, 1]),
        ("1.000000000000000001::DECIMAL(30, 20), 1::DECIMAL(30, 20)", [1, 2]),
        ("9223372036854775807, 9223372036854775806, -9223372036854775807", [1, 2, 3]),
        ("18446744073709551615::UBIGINT, 18446744073709551614::UBIGINT", [1, 2]),
        ("DATE '2024-02-01', DATE '2024-01-02'", [1, 2]),
        ("TIMESTAMPTZ '2024-01-01 12:00:00+02', TIMESTAMPTZ '2024-01-01 11:00:00+00'", [2, 1]),
        ("true, false", [1, 2]),
        ("0.1::FLOAT, 'nan'::FLOAT, 'inf'::FLOAT", [3, 3, 2]),
    ],
)
def test_native_types(values, expected):
    assert granules(duckdb.connect().sql(f"SELECT unnest([{values}]) AS x, 1 AS d")) == expected


@pytest.mark.parametrize(
    "values",
    [
        pd.Categorical(["high", "low"], ["low", "high"], ordered=True),
        pd.Categorical([1, 2], [2, 1], ordered=True),
        pd.cut([9, 1], [0, 5, 10]),
        [{"a", "b"}, set()],
        [["a", "b"], ["a"]],
        pd.arrays.IntervalArray.from_tuples([(1, 3), (0, 3)]),
        [decimal.Decimal("1.10"), decimal.Decimal("1.01")],
        [datetime.date(2024, 2, 1), datetime.date(2024, 1, 2)],
        pd.to_datetime(["2024-01-01 00:00:00.000000002", "2024-01-01 00:00:00.000000001"]),
        pd.array([2**62 + 1, 2**62], dtype="Int64"),
        [2, "1.5"],
        pd.PeriodIndex(["2024-01", "2023-12"], freq="M"),
        pd.arrays.SparseArray([1, 0]),
        pd.interval_range(pd.Timestamp("2024-01-01"), periods=2)[::-1],
        pd.arrays.IntervalArray.from_breaks([2**60, 2**60 + 1, 2**60 + 2])[::-1],
    ],
)
def test_pandas_types(values):
    assert granules(pd.DataFrame({"x": values, "d": [0, 0]})) == [1, 2]


@pytest.mark.parametrize(("odd", "expected"), [("NaN", [3, 2, 3]), ("Infinity", [3, 2, 1])])
def test_one_odd_decimal_rounds_no_other(odd, expected):
    cells = list(map(decimal.Decimal, ["1.00000001", "1.00000002", odd]))
    assert granules(pd.DataFrame({"x": cells, "d": 0})) == expected


def test_types_that_duckdb_does_not_read():
    arrow, polars = pytest.importorskip("pyarrow"), pytest.importorskip("polars")
    assert granules(polars.DataFrame({"x": polars.Series([10**23 + 1, 10**23], dtype=polars.Int128), "d": 0})) == [1, 2]
    assert granules(arrow.table({"x": pd.Series([2, 1], dtype="float16"), "d": [0, 0]})) == [1, 2]
    assert granules(pd.DataFrame({"x": [2, 1], "unused": [1j, 2j], "d": 0})) == [1, 2]


def test_labels_that_spell_one_number_stay_apart(save):
    assert granules(pd.DataFrame({"x": pd.Categorical(["1.1", "1.10"]), "d": 0})) == [1, 1]
    assert granules(save("x,d\n1.1,0\n1.10,0\n"), kinds="x=nominal") == [1, 1]
    assert granules(save("x,d\n12,0\n12.0,0\n"), kinds="x=nominal") == [2, 2]


def test_a_long_cell(save):
    assert granules(save(f"x,note,d\n2,{'a b ' * 1_000_000},0\n1,,0\n")) == [1, 2]


@pytest.mark.parametrize("read_only", [False, True])
def test_a_duckdb_file_that_this_process_has_open(tmp_path, read_only):
    with duckdb.connect(path := str(tmp_path / "t.duckdb")) as connection:
        connection.execute("CREATE TABLE t AS SELECT unnest([2, 1]) AS x, 0 AS d")
    with duckdb.connect(path, read_only=read_only) as connection:
        assert granules(path) == [1, 2]
        assert connection.sql("SELECT count(*) FROM t").fetchall() == [(2,)]


@pytest.mark.parametrize("command", [["regions", "--decision=class"], ["reduce", "--decision=class"]])
def test_a_model_is_not_taken_for_a_table(command, run, tmp_path):
    run("fit", DATA / "patients.csv", "--decision=d", "--out", model := tmp_path / "m.model")
    outcome = run(*command, model)
    assert outcome.code == 2 and "This is a model" in outcome.err


def test_orders_survive_arrow_polars_and_parquet(tmp_path):
    arrow, polars = pytest.importorskip("pyarrow"), pytest.importorskip("polars")
    frame = pd.DataFrame({"x": pd.Categorical(["high", "low"], ["low", "high"], ordered=True), "d": [0, 0]})
    frame.to_parquet(tmp_path / "t.parquet")
    enum = polars.DataFrame({"x": polars.Series(["high", "low"], dtype=polars.Enum(["low", "high"])), "d": [0, 0]})
    for source in (arrow.table(frame), enum, tmp_path / "t.parquet"):
        assert granules(source) == [1, 2]


@pytest.mark.parametrize(
    ("source", "message"),
    [("nowhere.csv", "No such file"), ("ftp://127.0.0.1/t.csv", "postgresql://, s3://"), (7, "Cannot read")],
)
def test_what_cannot_be_read(source, message):
    with pytest.raises(SqlroughError, match=message):
        sqlrough.load(source)
