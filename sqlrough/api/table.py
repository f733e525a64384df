"""Loading a table."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self, Unpack, cast

import duckdb

from sqlrough.api.description import Description
from sqlrough.engines.base import Engine
from sqlrough.engines.choice import Resources, open_engine
from sqlrough.engines.duck import first_line
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.tables import sources
from sqlrough.tables.cells import Cells
from sqlrough.tables.names import Names
from sqlrough.tables.options import Reading, ReadOptions
from sqlrough.tables.roles import Request
from sqlrough.tables.schema import Role, Schema, SchemaSource
from sqlrough.tables.sending import sent
from sqlrough.tables.table import TypedTable, understand


class LoadOptions(ReadOptions, Resources, total=False):
    """How to read a source, and where the work runs."""


class Table:
    """A loaded table. It owns a private database, which `close` drops; use it in a `with` block."""

    def __init__(self, typed: TypedTable, source: object, read: ReadOptions) -> None:
        self.engine, self.typed, self.read, self.inputs = typed.engine, typed, read, sources.files_of(source)
        self.attributes_given = False
        self.connection = source if isinstance(source, duckdb.DuckDBPyConnection) else None

    @property
    def rows(self) -> int:
        return self.typed.cells.rel.rows

    @property
    def attributes(self) -> list[str]:
        return [column.name for column in self.typed.attributes]

    @property
    def decision(self) -> str | None:
        return next((column.name for column in self.typed.having(Role.DECISION)), None)

    @property
    def identifiers(self) -> list[str]:
        """The columns that were left out because they look like identifiers."""
        return [column.name for column in self.typed.columns if column.identifier]

    def describe(self, *, bins: int | str | None = 4, prefer_low: Names | None = None) -> Description:
        """Each column as it was understood."""
        return Description(self.typed, self.read, self.inputs, bins, prefer_low)

    def require_duckdb(self, command: str) -> None:
        if self.engine.distributed:
            raise SqlroughError(
                f"{command} does not run on Spark, since it brings rows to the driver. Run it on DuckDB, with a sample "
                "if need be; predict then runs on Spark."
            )

    def close(self) -> None:
        self.engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table of {self.rows:,} rows and {len(self.attributes)} attributes, decision {self.decision!r}>"


def load(
    source: object,
    *,
    decision: str | None = None,
    id: str | None = None,
    attributes: Names | None = None,
    ignore: Names | None = None,
    kinds: Mapping[str, str] | str | None = None,
    schema: SchemaSource | None = None,
    **options: Unpack[LoadOptions],
) -> Table:
    """Read a file, a DataFrame, an Arrow table, a DuckDB relation or connection, or a Spark DataFrame or session.

    The arguments are the command line's options. `schema` is a TOML file or a dictionary of the same shape.
    """
    request = Request(decision, id, attributes, ignore, kinds, Schema.load(schema))
    table = open_table(source, lambda _: request, request.decision_name, request.schema.read, options)
    table.inputs += [Path(schema)] if isinstance(schema, str | PathLike) else []
    table.attributes_given = attributes is not None
    return table


def open_table(
    source: object,
    request: Callable[[Cells], Request],
    hint: str | None,
    defaults: Mapping[str, Any],
    options: LoadOptions,
) -> Table:
    """`hint` is the name of a column, by which to know the header. `defaults` are reading options."""
    for name in options.keys() - LoadOptions.__annotations__:
        raise TypeError(f"There is no argument {name!r}. {suggestion(name, LoadOptions.__annotations__)}")
    given: dict[str, Any] = {**defaults, **{name: value for name, value in options.items() if value is not None}}
    engine = open_engine(source, **{name: given.pop(name) for name in given.keys() & Resources.__annotations__})
    try:
        read = cast(ReadOptions, given)
        return Table(_typed(engine, source, Reading.parse(read), request, hint), source, read)
    except BaseException as error:
        engine.close()
        if not isinstance(error, SqlroughError | duckdb.Error):
            raise
        name = str(source) if sources.is_path(source) else ""
        origin = {"": "", "-": "Standard input: "}.get(name, f"{name}: ")
        raise SqlroughError(origin + first_line(error)) from error


def _typed(
    engine: Engine, source: object, reading: Reading, request: Callable[[Cells], Request], hint: str | None
) -> TypedTable:
    if engine.distributed:
        from sqlrough.tables.sources import spark

        if cells := spark.read(cast(Any, engine), source, reading):
            return understand(engine, cells, request(cells), reading)
    cells = sources.read(engine.local, source, reading, hint)
    typed = understand(engine.local, cells, request(cells), reading)
    return sent(typed, engine) if engine.distributed else typed
