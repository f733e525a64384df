import sys

import pytest

from samples import DATA

ARGUMENTS = ("regions", DATA / "patients.csv", "--decision", "d")


def test_a_missing_extra_names_its_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", None)
    outcome = run(*ARGUMENTS, "--engine", "spark")
    assert outcome.code == 2 and "pip install '.[spark]'" in outcome.err


def test_missing_java_is_named(run, monkeypatch):
    monkeypatch.setattr(pytest.importorskip("pyspark.sql").SparkSession, "_instantiatedSession", None)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", "")
    outcome = run(*ARGUMENTS, "--engine", "spark")
    assert outcome.code == 2 and "Java 17" in outcome.err


@pytest.mark.parametrize(("options", "cause"), [("--engine sparc", "'spark'"), ("--master local", "--engine spark")])
def test_engine_options_are_checked(run, options, cause):
    outcome = run(*ARGUMENTS, *options.split())
    assert outcome.code == 2 and cause in outcome.err
