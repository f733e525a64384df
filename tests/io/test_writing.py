"""What we write loses nothing, and spoils nothing."""

import csv
import datetime
import decimal
import os
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

import sqlrough

from samples import DATA

SOURCE = (DATA / "patients.csv", "--decision=d")
CELLS = {
    "zip": ["01234", "05678", "?"],
    "phone": ["+4712345678", "+4787654321", ""],
    "rate": ["5%", "-12.5%", "NA"],
    "seen": ["2024-01-01 12:00+01", "2024-01-02T09:00:00Z", ""],
    "day": ["25/02/2024", "01/02/2024", ""],
    "long": ["0.12345678901234567890123", "1.5", "2"],
    "town": [" Oslo", "OSLO", "Rome"],
    "age": ["30", "?", "41"],
    "price": ["1.50", "2", "NA"],
    "due": ["2024-01-31", "", "2024-02-01"],
    "d": ["TRUE", "false", "?"],
}


@pytest.fixture
def reduct(tmp_path):
    with (tmp_path / "given.csv").open("w", newline="") as file:
        csv.writer(file).writerows([CELLS, *zip(*CELLS.values(), strict=True)])
    table = sqlrough.load(tmp_path / "given.csv", decision="d", attributes=list(CELLS)[:-1], case="ignore")
    return sqlrough.Analysis(table).reduce(keep=table.attributes)


def test_a_pruned_text_file_has_the_users_own_cells(reduct, tmp_path):
    reduct.write(tmp_path / "pruned.csv")
    assert pd.read_csv(tmp_path / "pruned.csv", dtype=str, keep_default_na=False).to_dict("list") == CELLS


def test_in_a_typed_file_only_columns_that_lose_nothing_get_a_type(reduct, tmp_path):
    reduct.write(tmp_path / "pruned.parquet")
    written = duckdb.read_parquet(str(tmp_path / "pruned.parquet"))
    assert dict(zip(written.columns, map(list, zip(*written.fetchall(), strict=True)), strict=True)) == {
        name: [cell or None for cell in cells] for name, cells in CELLS.items()
    } | {
        "age": [30, None, 41],
        "price": [1.5, 2, None],
        "due": [datetime.date(2024, 1, 31), None, datetime.date(2024, 2, 1)],
        "d": [True, False, None],
    }


def test_a_typed_source_keeps_its_cells_and_types():
    connection = duckdb.connect()
    connection.execute("""CREATE TABLE cases AS SELECT '01234' AS zip, '5%' AS rate, 1.10::DECIMAL(30, 20) AS long,
        -999::SMALLINT AS code, 'b'::ENUM('b', 'a') AS grade, [2, 1, 1] AS tags, 'True' AS d""")
    table = sqlrough.load(connection, decision="d", na="-999")
    sqlrough.Analysis(table).reduce(keep=table.attributes).write(
        path := table.typed.engine.folder / "t.duckdb", table="t"
    )
    with duckdb.connect(str(path)) as written:
        assert list(map(str, written.table("t").types)) == list(map(str, connection.table("cases").types))
        assert written.table("t").fetchall() == [("01234", "5%", decimal.Decimal("1.1"), -999, "b", [2, 1, 1], "True")]


def test_two_outputs_cannot_share_a_name(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for first, second in (("out.csv", tmp_path / "out.csv"), ("-", "-")):
        outcome = run("unions", *SOURCE, "--out", first, "--contradictions", second)
        assert outcome.code == 2 and "both name" in outcome.err
    assert run("unions", *SOURCE, "--out=out.csv", "--contradictions=pairs.xyz").code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("source", ["lake", "lake/*.parquet", "lake/**/*.parquet"])
def test_a_result_cannot_become_a_part_of_its_source(source, run, tmp_path):
    (tmp_path / "lake").mkdir()
    duckdb.read_csv(str(SOURCE[0])).write_parquet(str(tmp_path / "lake" / "part.parquet"))
    arguments = ("reduce", tmp_path / source, "--decision=d", "--overwrite", "--out")
    assert "would be read as a part of" in run(*arguments, tmp_path / "lake" / "out.parquet").err
    assert [path.name for path in (tmp_path / "lake").iterdir()] == ["part.parquet"]
    assert run(*arguments, tmp_path / "out.parquet").code == run(*arguments, tmp_path / "lake" / "out.csv").code == 0


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("command", ["regions", "describe", "fit", "report"])
def test_a_pipe_is_never_replaced(command, run, tmp_path):
    os.mkfifo(pipe := tmp_path / "out.csv")
    outcome = run(command, *SOURCE, "--out", pipe, "--overwrite")
    assert outcome.code == 2 and "a device or a pipe" in outcome.err and pipe.is_fifo()


def test_an_id_does_not_take_the_name_of_a_result():
    table = sqlrough.load(pd.DataFrame({"at_least": ["p", "q"], "x": [1, 2], "d": [0, 1]}), decision="d", id="at_least")
    lines = sqlrough.Analysis(table, relation="dominance").unions().lines().df()
    assert (list(lines.at_least_id), list(lines.at_least)) == (["p", "q"], [0, 1])


@pytest.mark.parametrize("first", [pytest.param(18446744073709551613, marks=pytest.mark.slow), 12345678901234567890121])
def test_long_whole_numbers_in_json_stay_exact(first, save, tmp_path):
    source = save(f'{{"x": {first}, "d": "a"}}\n{{"x": {first + 1}, "d": "b"}}\n', "long.jsonl")
    reduct = sqlrough.Analysis(sqlrough.load(source, decision="d", attributes="x")).reduce()
    reduct.write(tmp_path / "out.parquet")
    written = [row[0] for row in duckdb.read_parquet(str(tmp_path / "out.parquet")).fetchall()]
    assert list(map(int, written)) == list(map(int, reduct.df().x)) == [first, first + 1]


def test_a_frame_has_text_where_pandas_would_change_a_value():
    source = (
        _connection := duckdb.connect()
    ).sql("""SELECT 1234567890123456.78::DECIMAL(18, 2) AS long, 1.15::DECIMAL(18, 2) AS short,
        'infinity'::DATE AS until, '01:00:00+05'::TIMETZ AS opens, 1 AS d""")
    table = sqlrough.load(source, decision="d")
    [row] = sqlrough.Analysis(table).reduce(keep=table.attributes).df().itertuples(index=False)
    assert row[:4] == ("1234567890123456.78", 1.15, "infinity", "01:00:00+05")


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_standard_input_is_an_input_too(save):
    source = save(text := SOURCE[0].read_text())
    with source.open() as given:
        command = [sys.executable, "-m", "sqlrough", "regions", "-", "--decision=d", "--out", source]
        assert subprocess.run(command, stdin=given, capture_output=True).returncode == 2
    assert source.read_text() == text
