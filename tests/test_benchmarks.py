"""The benchmarks reach into the package, so they are run here on tiny tables. Nothing is timed."""

import importlib
from pathlib import Path

import pytest

import sqlrough

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


@pytest.fixture
def script(monkeypatch):
    pytest.importorskip("numba")
    pytest.importorskip("lightgbm")
    pytest.importorskip("pyspark")
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


def test_every_script_loads(script):
    # scikit_rough.py runs in an environment of its own.
    names = {file.stem for file in (ROOT / "benchmarks").glob("*.py")} - {"scikit_rough"}
    assert names and all(script(name).__doc__ for name in names)


def test_every_timed_call_gives_a_result(script):
    commands, source = script("commands"), ROOT / "data/patients.csv"
    analysis = sqlrough.Analysis(sqlrough.load(source, decision="d"))
    analysis.fit().save(commands.FOLDER / "model")
    empty = [job for job, call in commands.JOBS.items() if call(analysis, source) is None]
    assert empty == ["relation --out pairs.parquet"] and (commands.FOLDER / "pairs.parquet").exists()
