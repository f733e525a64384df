"""Loading a table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self, Unpack, cast

import duckdb

from sqlrough.columns import Role, Schema, SchemaSource, TypedTable
from sqlrough.columns.inference import understand
from sqlrough.columns.roles import Request, names_in_use
from sqlrough.engines.choice import Resources, open_engine
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.io import sources
from sqlrough.io.location import Location
from sqlrough.io.options import Expected, Reading, ReadOptions
from sqlrough.io.stores.databases import is_adbc
from sqlrough.io.writers import Inputs
from sqlrough.results.description import Description
from sqlrough.theory import Names


class LoadOptions(ReadOptions, Resources, total=False):
    """How to read a source, and where the work runs."""


class Table:
    """A loaded table. It owns a private database, which `close` drops; use it in a `with` block."""

    def __init__(self, typed: TypedTable, read: ReadOptions | None = None) -> None:
        self.typed, self.read, self.rows = typed, read or {}, typed.cells.rel.rows
        self.attributes = [column.name for column in typed.attributes]
        self.decision = next((column.name for column in typed.having(Role.DECISION)), None)
        self.identifiers = [column.name for column in typed.columns if column.identifier]
        """The columns that were left out because they look like identifiers."""
        self.attributes_given = False
        self.read_for: object = None
        """The features of the model by which it was read."""

    def describe(
        self, *, bins: int | str | None = 4, prefer_low: Names | None = None, actions: Names | None = None
    ) -> Description:
        """Each column as it was understood, with the `bins` that equality would cut and the direction it would have.

        The schema that it gives also remembers the `actions`.

        >>> load("data/patients.csv").describe().columns[2].kind
        'set'
        """
        return Description(self.typed, self.read, bins, prefer_low, actions)

    def close(self) -> None:
        self.typed.engine.close()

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
    time: str | None = None,
    weight: str | None = None,
    attributes: Names | None = None,
    ignore: Names | None = None,
    kinds: Mapping[str, str] | str | None = None,
    schema: SchemaSource | None = None,
    **options: Unpack[LoadOptions],
) -> Table:
    """Read a file, a URL, a DataFrame, an Arrow, Delta or Iceberg table, a DuckDB relation, a DuckDB or ADBC
    connection, or a Spark DataFrame or session.

    `decision` names the outcome, `id` the column that names rows, and `time` the one by which rows are held out.
    `weight` says how many rows each line stands for.
    `attributes` or `ignore` choose among the rest, and `kinds` declares some. `schema` is a TOML file, or a dictionary
    of that shape. The `options` are the command line's for reading and resources.

    >>> load("data/patients.csv", decision="d", id="patient")
    <Table of 10 rows and 5 attributes, decision 'd'>
    """
    request = Request(decision, id, attributes, ignore, kinds, Schema.load(schema), time, weight)
    files = [Path(schema)] if isinstance(schema, str | PathLike) else []
    given = cast(LoadOptions, request.schema.read | {name: each for name, each in options.items() if each is not None})
    expected = Expected(request.decision_name, used=partial(names_in_use, request))
    table = open_table(source, partial(understand, request=request), expected, files, given)
    table.attributes_given = attributes is not None
    return table


def open_table(
    source: object, describe: Callable[[TypedTable], None], expected: Expected, files: list[Path], options: LoadOptions
) -> Table:
    """`describe` gives the table its columns. `files` are read too, and so must not be written over."""
    for name in options.keys() - LoadOptions.__annotations__:
        raise TypeError(f"There is no argument {name!r}. {suggestion(name, LoadOptions.__annotations__)}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    engine = open_engine(source, **{name: given.pop(name) for name in given.keys() & Resources.__annotations__})
    source = Location(source) if isinstance(source, str | PathLike) else source
    place = source if isinstance(source, Location) else None
    try:
        cells = sources.read(engine, source, reading := Reading.parse(cast(ReadOptions, given)), expected)
        inputs = Inputs((*place.inputs, *files), place) if place else Inputs(tuple(files))
        typed = TypedTable(engine.local if cells.on_driver else engine, cells, [], reading, inputs)
        describe(typed)
        connection = source if isinstance(source, duckdb.DuckDBPyConnection) or is_adbc(source) else None
        return Table(replace(typed, connection=connection).on(engine), cast(ReadOptions, given))
    except BaseException as error:
        engine.close()
        if place is None or not isinstance(error, SqlroughError):
            raise
        raise SqlroughError(f"{'Standard input' if place.text == '-' else place}: {error}") from error
