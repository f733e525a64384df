"""Rendering the templates under sql/, and the only way that users' text gets into them."""

from functools import cache
from types import SimpleNamespace

from jinja2 import Environment, PackageLoader, StrictUndefined

from sqlrough.errors import SqlroughError


def quote(text: object, mark: str, backslashes: bool = False) -> str:
    """Text as a SQL string or name. `backslashes` is for dialects that read them as escapes."""
    plain = str(text)
    if "\0" in plain:
        raise SqlroughError(f"{plain!r} holds a NUL character, which SQL cannot. Remove it from the source.")
    if backslashes:
        # Spark also substitutes ${name} inside strings, before it parses them.
        return mark + plain.replace("\\", "\\\\").replace(mark, "\\" + mark).replace("${", "$\\{") + mark
    return mark + plain.replace(mark, mark * 2) + mark


def quote_dotted(name: str, mark: str) -> str:
    """A name such as schema.table, each part quoted."""
    return ".".join(quote(part, mark) for part in name.split("."))


@cache
def _environment(dialect: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("sqlrough.sql", ""),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    spark = dialect == "spark"
    environment.filters["literal"] = lambda text: quote(text, "'", backslashes=spark)
    environment.filters["name"] = lambda text: quote(text, "`" if spark else '"')
    environment.globals["zip"] = zip
    # DuckDB's spellings are the default; another dialect overrides those that it lacks.
    spellings = {}
    for name in dict.fromkeys(("duckdb", dialect)):
        spellings.update(vars(environment.get_template(f"dialects/{name}.sql").make_module()))
    environment.globals["d"] = SimpleNamespace(**spellings)
    return environment


def render(dialect: str, template: str, /, **parameters: object) -> str:
    return _environment(dialect).get_template(f"{template}.sql").render(parameters).strip()


def macros(dialect: str, template: str) -> SimpleNamespace:
    """A template's macros, to call from Python."""
    return SimpleNamespace(**vars(_environment(dialect).get_template(f"{template}.sql").module))
