"""What all sources with database types share."""

from collections.abc import Sequence
from typing import Any

import duckdb

from sqlrough.engines.base import Rel
from sqlrough.engines.duck import DuckDB
from sqlrough.tables.cells import Cells, Family, Field
from sqlrough.tables.names import header_names, tidy
from sqlrough.tables.schema import Declared
from sqlrough.theory.kinds import Kind

_FAMILIES = {
    "varchar": Family.TEXT,
    "enum": Family.TEXT,
    "float": Family.FLOAT,
    "double": Family.FLOAT,
    "decimal": Family.DECIMAL,
    "boolean": Family.BOOLEAN,
    "list": Family.LIST,
    "array": Family.LIST,
    "struct": Family.STRUCT,
    "date": Family.MOMENT,
    "interval": Family.MOMENT,
}


def field_of(name: str, sql: str, type: Any) -> Field:
    """`type` is a DuckDB type."""
    family = _FAMILIES.get(type.id, Family.OTHER)
    if type.id.endswith(("int", "integer")):
        family = Family.INTEGER
    elif type.id.startswith("time"):
        family = Family.MOMENT
    members = tuple(field_of(key, "", child) for key, child in type.children) if family is Family.STRUCT else ()
    return Field(name, sql, family, "VARCHAR" if family is Family.TEXT else str(type), members)


def fields_of(relation: duckdb.DuckDBPyRelation, names: Sequence[object] | None = None) -> list[Field]:
    named = header_names(relation.columns if names is None else names)
    return [field_of(name, f"c{place}", relation.types[place]) for place, name in enumerate(named)]


def ordered(labels: Sequence[object]) -> Declared:
    texts = (str(label).lower() if isinstance(label, bool) else tidy(label) for label in labels)
    return Declared(kind=Kind.ORDINAL, order=tuple(texts))


def numbered(engine: DuckDB, stored: Rel) -> Rel:
    rel = engine.query("read/numbered", stored=stored)
    rel.rows = stored.rows
    return rel


def copied(engine: DuckDB, source: Rel, names: Sequence[object] | None = None) -> Cells:
    """A source's rows, copied into the private database."""
    fields = fields_of(engine.relation(source), names)
    stored = engine.table("read/renamed", source=source, fields=fields, row_no=None)
    return Cells(numbered(engine, stored), fields)


def in_place(engine: DuckDB, source: Rel, fields: list[Field], row_no: str, rows: int) -> Cells:
    """A source that is quick to scan and can number its own rows, so that it needs no copy."""
    rel = engine.query("read/renamed", source=source, fields=fields, row_no=row_no)
    rel.rows = rows
    return Cells(rel, fields)
