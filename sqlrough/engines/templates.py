"""Rendering the templates under sql/, and the only way that users' text gets into them."""

import os
import re
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined

from sqlrough.engines.types import spelled
from sqlrough.errors import SqlroughError

_NAME_PART = r'"(?:[^"]|"")+"|[^."]+'
_NO_TEXT = re.compile("[\0\ud800-\udfff]")


def quote(text: object, quotation: str, backslashes: bool = False) -> str:
    """Text as a SQL string or name. `backslashes` is for dialects that read them as escapes."""
    plain = str(text)
    if _NO_TEXT.search(plain):
        raise SqlroughError(f"{plain!r} holds a NUL or a byte that is not UTF-8, which SQL cannot. Remove it.")
    if backslashes:
        # Spark also substitutes ${name} inside strings, before it parses them.
        return (
            quotation
            + plain.replace("\\", "\\\\").replace(quotation, "\\" + quotation).replace("${", "$\\{")
            + quotation
        )
    return quotation + plain.replace(quotation, quotation * 2) + quotation


def name_parts(name: str) -> list[str]:
    """The parts of a name such as schema.table. One that has a dot in it stands in double quotes.

    >>> name_parts('risk."loans.2024"'), name_parts('a"b.c')
    (['risk', 'loans.2024'], ['a"b', 'c'])
    """
    if not re.fullmatch(rf"({_NAME_PART})(\.({_NAME_PART}))*", name):
        return name.split(".")
    return [part[1:-1].replace('""', '"') if part[0] == '"' else part for part in re.findall(_NAME_PART, name)]


def quote_dotted(name: str, quotation: str) -> str:
    return ".".join(quote(part, quotation) for part in name_parts(name))


def chained(terms: Sequence[str], operator: str, longest: int = 40) -> str:
    """Terms joined by an operator. Long chains get brackets, since parsers limit how deep an expression goes."""
    while len(terms) > longest:
        terms = [f"({operator.join(terms[start : start + longest])})" for start in range(0, len(terms), longest)]
    return operator.join(terms)


def _cache(dialect: str) -> FileSystemBytecodeCache | None:
    """Compiling templates is much of a short command's time, so they are kept where Python keeps its own bytecode."""
    folder = Path(__file__).with_name("__pycache__")
    usable = os.access(folder, os.W_OK) and not sys.dont_write_bytecode
    return FileSystemBytecodeCache(str(folder), f"{dialect}-%s.jinja") if usable else None


@cache
def _environment(dialect: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("sqlrough.sql", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_cache(dialect),
    )
    spark = dialect == "spark"
    environment.filters["literal"] = lambda text: quote(text, "'", backslashes=spark)
    environment.filters["name"] = lambda text: quote(text, "`" if spark else '"')
    environment.filters["chained"] = chained
    environment.filters["wrapped"] = lambda item, macro: macro(item)
    environment.filters["regex_replace"] = lambda text, pattern, by: re.sub(pattern, by, text)
    environment.tests["like"] = lambda text, pattern: re.fullmatch(pattern, text, re.DOTALL)
    environment.globals["zip"] = zip
    # DuckDB's spellings are the default; another dialect overrides those that it lacks.
    spellings = environment.globals["d"] = SimpleNamespace(name=dialect, type=partial(spelled, dialect=dialect))
    for name in dict.fromkeys(("duckdb", dialect)):
        vars(spellings).update(vars(environment.get_template(f"dialects/{name}.sql").make_module()))
    return environment


def render(dialect: str, template: str, /, **parameters: object) -> str:
    found = _environment(dialect).get_template(f"{template}.sql")
    context = found.new_context(parameters)
    try:
        return "".join(found.root_render_func(context)).strip()
    finally:
        # A template's macros and its context refer to each other, which would keep the work tables that it names.
        context.vars.clear()


@cache
def macros(dialect: str, template: str) -> SimpleNamespace:
    """A template's macros, to call from Python."""
    return SimpleNamespace(**vars(_environment(dialect).get_template(f"{template}.sql").module))
