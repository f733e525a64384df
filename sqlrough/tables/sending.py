"""Sending a table that was read on the driver to a cluster."""

from dataclasses import replace

from sqlrough.engines.base import Engine
from sqlrough.errors import SqlroughError
from sqlrough.tables.table import TypedTable

_PORTABLE = {
    "UTINYINT": "SMALLINT",
    "USMALLINT": "INTEGER",
    "UINTEGER": "BIGINT",
    "UBIGINT": "DECIMAL(38,0)",
    "HUGEINT": "DECIMAL(38,0)",
    "UHUGEINT": "DECIMAL(38,0)",
    "TIMESTAMP_S": "TIMESTAMP",
    "TIMESTAMP_MS": "TIMESTAMP",
    "TIMESTAMP_NS": "TIMESTAMP",
    "TIME": "VARCHAR",
    "UUID": "VARCHAR",
    '"NULL"': "VARCHAR",
}


def sent(table: TypedTable, engine: Engine) -> TypedTable:
    """Its values go already parsed, so a file means the same on every engine."""
    names: dict[str, str] = {}

    def named(sql: str) -> str:
        return names.setdefault(sql, f"sent{len(names)}")

    columns = []
    for column in table.columns:
        if any(value.type == "INTERVAL" for value in column.values):
            raise SqlroughError(f"Spark cannot take the durations in {column.name!r}. Give them as numbers.")
        values = (replace(v, sql=named(v.sql), type=_PORTABLE.get(v.type, v.type)) for v in column.values)
        shown = {name: named(sql) for name, sql in column.shown.items()}
        columns.append(replace(column, values=tuple(values), shown=shown))
    local, cells = engine.local, table.cells.rel
    found = local.relation(local.query("read/portable", cells=cells, names=names, types={})).types[1:]
    types = {name: _PORTABLE.get(str(type)) for name, type in zip(names.values(), found, strict=True)}
    rows = engine.from_local(local.query("read/portable", cells=cells, names=names, types=types))
    return replace(table, engine=engine, cells=replace(table.cells, rel=rows), columns=columns)
