"""Exit 1 is for gates, exit 2 for the user's input, and no option is accepted and then ignored."""

import os
import shlex
import subprocess
import sys

import duckdb
import pytest

from sqlrough.engines import base

from samples import DATA, RELEASED

SOURCE = (DATA / "patients.csv", "--decision=d")
MODEL = RELEASED / "patients.model"
COMMAND = [sys.executable, "-m", "sqlrough"]


@pytest.mark.parametrize("template", ["read/csv", "infer/words", "cells/parsed", "encode/coded", "results/rows"])
def test_an_error_of_ours_is_not_blamed_on_the_file(template, run, monkeypatch, tmp_path):
    render = base.render
    monkeypatch.setattr(
        base,
        "render",
        lambda dialect, name, **form: "SELECT oops" if name == template else render(dialect, name, **form),
    )
    outcome = run("regions", *SOURCE, "--out", tmp_path / "out.csv")
    assert outcome.code == 70 and "a fault in sqlrough" in outcome.err and "patients.csv" not in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("start", [40, -30])
def test_a_damaged_parquet_file_is_blamed(start, run, tmp_path):
    duckdb.sql("SELECT i % 7 * 1.5::DOUBLE AS x, i % 2 AS d FROM range(5000) t(i)").write_parquet(
        str(path := tmp_path / "t.parquet")
    )
    data = bytearray(path.read_bytes())
    data[start - 36 : start + 20] = b"\xff" * 56
    path.write_bytes(data)
    outcome = run("regions", path, "--decision=d")
    assert outcome.code == 2 and "t.parquet: " in outcome.err


@pytest.mark.parametrize("arguments", [("regions", *SOURCE), ("predict", MODEL, SOURCE[0]), ("--help",)])
def test_a_closed_pipe_is_no_failed_gate(arguments, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    os.close(writing)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (141, b"", [])


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("rest", "code"),
    [
        ("2>/dev/full", 0),
        (">/dev/full", 2),
        ("--oops 2>/dev/full", 2),
        ("--help >/dev/full", 2),
        (">&-", 0),
        ("--out - >&-", 0),
    ],
)
def test_streams_that_are_full_or_closed(rest, code):
    line = f"{shlex.join(map(str, [*COMMAND, 'regions', *SOURCE]))} {rest}"
    assert subprocess.run(line, shell=True, capture_output=True).returncode == code


def test_odd_arguments_are_bad_input(run, tmp_path):
    (tmp_path / "loop.csv").symlink_to(tmp_path / "loop.csv")
    assert run("regions", *SOURCE, "--out", tmp_path / "loop.csv").code == 2
    assert run("regions", *SOURCE, "--na=\udce9").code == run("fit", *SOURCE, "--out=-").code == 2
    assert "--out" not in run("predict", SOURCE[0], MODEL).err


def test_redirected_sql_is_utf_8_under_any_code_page():
    arguments = [*COMMAND, "sql", RELEASED / "models" / "equality-nominal.model"]
    done = subprocess.run(arguments, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert "'Łódź'" in done.stdout.decode("utf-8")


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        *[
            (("unions", *SOURCE, f"{option}=1"), option)
            for option in ("--alpha", "--beta", "--loss", "--bins", "--confidence")
        ],
        (("relation", *SOURCE, "--out=-", "--loss=pn=9"), "--loss"),
        (("relation", *SOURCE, "--out=-", "--relation=dominance", "--confidence=two-sided"), "--confidence"),
        (("regions", *SOURCE, "--per-class"), "--per-class"),
        (("regions", *SOURCE, "--verbatim"), "--verbatim"),
        (("regions", *SOURCE, "--overwrite"), "--overwrite"),
        (("regions", *SOURCE, "--prefer-low=a4"), "--prefer-low"),
        (("regions", *SOURCE, "--relation=dominance", "--target=0", "--bins=3"), "--bins"),
        (("describe", RELEASED / "old.parquet", "--separator=;"), "--separator"),
        (("reduce", *SOURCE, "--max-reducts=3"), "--max-reducts"),
        (("reduce", *SOURCE, "--check=a1", "--keep=a2"), "--keep"),
        (("sweep", *SOURCE, "--deltas=1", "--delta=0.5"), "--delta"),
        (("sweep", *SOURCE, "--losses=pn=5", "--loss=pn=6"), "--loss"),
        (("sweep", *SOURCE, "--methods=none", "--keep-boundary"), "--keep-boundary"),
        (("evaluate", *SOURCE, "--test", SOURCE[0], "--folds=3"), "--folds"),
        (("evaluate", *SOURCE, "--min-support=3"), "--min-support"),
        (("evaluate", MODEL, "--test", SOURCE[0], "--smoothing=1"), "--smoothing"),
        (("sql", *SOURCE, "--max-rules=3"), "--max-rules"),
        (("sql", MODEL, "--encoding=cp1252"), "--encoding"),
        (("rules", MODEL, "--na=x"), "--na"),
        (("predict", MODEL, SOURCE[0], "--ignore=a1"), "--ignore"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(arguments, option, run):
    outcome = run(*arguments)
    assert (outcome.code, outcome.out) == (2, "") and option in outcome.err
