"""DuckDB files, connections and relations. Rows stream out of them, and nothing is written there."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from sqlrough.engines import OFFLINE, ArrowStream, Cells, DuckDB, first_line
from sqlrough.engines.duckdb.reading import copied
from sqlrough.engines.templates import quote, quote_dotted
from sqlrough.errors import SqlroughError, no_such_table
from sqlrough.io.options import Reading

_ZONED_TIME = "TIME WITH TIME ZONE"
"""Arrow has no such type and would drop the offset, so it travels as text."""


def read_file(engine: DuckDB, file: Path, reading: Reading) -> Cells:
    with _connect(engine, file) as connection:
        return _read_relation(engine, _select(connection, reading))


def _connect(engine: DuckDB, file: Path) -> duckdb.DuckDBPyConnection:
    try:
        connection = duckdb.connect(str(file), read_only=True, config=engine.config | OFFLINE)
    except duckdb.ConnectionException:
        # This process has it open, and DuckDB shares a file only among connections with the same settings.
        for read_only in (False, True):
            with suppress(duckdb.ConnectionException):
                return duckdb.connect(str(file), read_only=read_only)
        raise SqlroughError(
            "This program has it open with settings of its own. Pass that connection instead."
        ) from None
    connection.execute(f"SET temp_directory = {quote(engine.folder / 'source', chr(39))}")
    connection.execute("SET enable_progress_bar = false")
    return connection


def read_live(engine: DuckDB, source: object, reading: Reading) -> Cells | None:
    """The cells of a user's connection or relation, or None if the source is neither."""
    if isinstance(source, duckdb.DuckDBPyConnection):
        source = _select(source, reading)
    return _read_relation(engine, source) if isinstance(source, duckdb.DuckDBPyRelation) else None


def _select(connection: duckdb.DuckDBPyConnection, reading: Reading) -> duckdb.DuckDBPyRelation:
    reading.refuse_table_and_query()
    if reading.query is not None:
        try:
            if [each.type for each in connection.extract_statements(reading.query)] != [duckdb.StatementType.SELECT]:
                raise SqlroughError("--query must be one SELECT statement.")
            return connection.sql(reading.query)
        except duckdb.Error as error:
            raise SqlroughError(f"--query: {first_line(error)}") from error
    names = [name for (name,) in connection.sql("SHOW TABLES").fetchall()]
    name = names[0] if reading.table is None and len(names) == 1 else reading.table
    if name is None:
        raise no_such_table(None, names)
    try:
        return connection.sql("FROM " + (quote if name in names else quote_dotted)(name, '"'))
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.ParserException) as error:
        raise no_such_table(name, names) from error


def _read_relation(engine: DuckDB, relation: duckdb.DuckDBPyRelation) -> Cells:
    names, types = relation.columns, list[Any](relation.types)
    if any(zoned := [str(type) == _ZONED_TIME for type in types]):
        relation = relation.project(", ".join(f"#{n}::VARCHAR" if each else f"#{n}" for n, each in enumerate(zoned, 1)))
    cells = copied(engine, engine.register(ArrowStream(relation), once=True), names)
    for place, (field, type) in enumerate(zip(cells.fields, types, strict=True)):
        if str(type) == _ZONED_TIME:
            field = replace(field, sql=f"CAST({field.sql} AS {_ZONED_TIME})", type=_ZONED_TIME)
        cells.fields[place] = field.ordered(type.children[0][1] if type.id == "enum" else None)
    return cells
