"""The manual's examples run."""

import re
import shlex
import tomllib

import pytest

from sqlrough.tables.schema import Schema

from samples import DATA

PAGES = [DATA.parent / "README.md", *sorted((DATA.parent / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(f"```{language}\n(.*?)```", re.DOTALL)
    return [pytest.param(code, id=page.name) for page in PAGES for code in pattern.findall(page.read_text("utf-8"))]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(DATA)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("script", [each for each in blocks("sh") if each.values[0].startswith("sqlrough")])
def test_command_examples(script, clone, run):
    for line in script.splitlines():
        outcome = run(*shlex.split(line)[1:])
        assert outcome.code == 0 and outcome.out, outcome.err


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, clone, capsys):
    if "sklearn" in code:
        pytest.importorskip("sklearn")
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("text", blocks("toml"))
def test_schema_examples(text):
    assert Schema.parse(tomllib.loads(text)).columns


def test_the_readme_shows_what_its_first_command_prints(run, monkeypatch):
    monkeypatch.chdir(DATA.parent)
    readme = PAGES[0].read_text("utf-8")
    arguments = re.search(r"bin/sqlrough (regions .*)", readme)[1].split()
    assert re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1] in run(*arguments).out
