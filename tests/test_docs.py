"""The manual's examples run."""

import doctest
import re
import runpy
import shlex
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import sqlrough
from sqlrough.columns.schema import Schema

from samples import DATA

PAGES = [DATA.parent / "README.md", *sorted((DATA.parent / "docs").glob("*.md"))]


def blocks(language):
    pattern = re.compile(f"```{language}\n(.*?)```", re.DOTALL)
    found = [(page.name, code) for page in PAGES for code in pattern.findall(page.read_text("utf-8"))]
    return [pytest.param(code, id=name, marks=[pytest.mark.spark] * ("pyspark" in code)) for name, code in found]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(DATA)
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```sh\nsqlrough" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_command_examples(page, clone, run):
    """A page's commands run in order, and print what it shows. Figures may move, so only words are compared."""

    def words(text):
        return re.findall(r"[a-z_]{3,}", text)[:8]

    text = page.read_text("utf-8")
    if ".sqlite --" in text:
        pytest.importorskip("adbc_driver_sqlite")
    for commands, shown in re.findall(r"```sh\n(sqlrough .*?)\n```(?:\n\n```text\n(.*?)```)?", text, re.DOTALL):
        for line in commands.splitlines():
            outcome = run(*shlex.split(line)[1:])
            assert outcome.code == 0 and outcome.out, outcome.err
        assert words(shown) == words(outcome.out)[: len(words(shown))]


@pytest.mark.slow
@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, clone, capsys, request):
    if "pyspark" in code:
        request.getfixturevalue("spark")
    if "sklearn" in code:
        pytest.importorskip("sklearn")
    exec(code, {})
    assert capsys.readouterr().out


PACKAGE = Path(sqlrough.__file__).parent
DOCUMENTED = [
    path.relative_to(PACKAGE.parent) for path in sorted(PACKAGE.rglob("*.py")) if ">>> " in path.read_text("utf-8")
]


@pytest.mark.parametrize(
    "module", [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in DOCUMENTED]
)
def test_docstring_examples(module, clone):
    failed, tried = doctest.testmod(import_module(module), verbose=False)
    assert tried and not failed


@pytest.mark.parametrize("text", blocks("toml"))
def test_schema_examples(text):
    assert Schema.parse(tomllib.loads(text)).columns


def test_the_readme_shows_what_its_first_command_prints(run, monkeypatch):
    monkeypatch.chdir(DATA.parent)
    readme = PAGES[0].read_text("utf-8")
    arguments = re.search(r"bin/sqlrough (regions .*)", readme)[1].split()
    assert re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].removesuffix("…\n") in run(*arguments).out


@pytest.mark.slow
def test_the_command_reference_is_up_to_date():
    generated = runpy.run_path(str(DATA.parent / "docs" / "generate_commands.py"))["reference"]()
    assert (DATA.parent / "docs" / "commands.md").read_text("utf-8") == generated, "run docs/generate_commands.py"
