"""Loading a table."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Self, Unpack, cast

import duckdb

from sqlrough.api.description import Description
from sqlrough.engines.base import Monitor
from sqlrough.engines.duck import DuckDB, first_line
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.tables import sources
from sqlrough.tables.cells import Cells
from sqlrough.tables.names import Names
from sqlrough.tables.options import Reading, ReadOptions
from sqlrough.tables.roles import Request
from sqlrough.tables.schema import Role, Schema, SchemaSource
from sqlrough.tables.table import TypedTable, understand


class Table:
    """A loaded table. It owns a private database, which `close` drops; use it in a `with` block."""

    def __init__(self, engine: DuckDB, typed: TypedTable, source: object, read: ReadOptions) -> None:
        self.engine, self.typed, self.read, self.inputs = engine, typed, read, sources.files_of(source)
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
    threads: int | None = None,
    memory_limit: str | None = None,
    monitor: Monitor | None = None,
    **read: Unpack[ReadOptions],
) -> Table:
    """Read a file, a DataFrame, an Arrow table, or a DuckDB relation or connection.

    The arguments are the command line's options. `schema` is a TOML file or a dictionary of the same shape.
    """
    for name in read.keys() - ReadOptions.__annotations__:
        raise TypeError(f"load() has no argument {name!r}. {suggestion(name, ReadOptions.__annotations__)}")
    request = Request(decision, id, attributes, ignore, kinds, Schema.load(schema))
    given = {name: value for name, value in read.items() if value is not None}
    options = cast(ReadOptions, {**request.schema.read, **given})
    table = open_table(
        source, lambda _: request, request.decision_name, options, DuckDB(threads, memory_limit, monitor)
    )
    table.inputs += [Path(schema)] if isinstance(schema, str | PathLike) else []
    table.attributes_given = attributes is not None
    return table


def open_table(
    source: object, request: Callable[[Cells], Request], hint: str | None, options: ReadOptions, engine: DuckDB
) -> Table:
    """`hint` is the name of a column, by which to know the header."""
    try:
        reading = Reading.parse(options)
        cells = sources.read(engine, source, reading, hint)
        return Table(engine, understand(engine, cells, request(cells), reading), source, options)
    except BaseException as error:
        engine.close()
        if not isinstance(error, SqlroughError | duckdb.Error):
            raise
        name = str(source) if sources.is_path(source) else ""
        origin = {"": "", "-": "Standard input: "}.get(name, f"{name}: ")
        raise SqlroughError(origin + first_line(error)) from error
