"""From a source with database types to cells."""

from collections.abc import Sequence
from typing import Any

import duckdb

from sqlrough.engines.cells import Cells, Field, Rel
from sqlrough.engines.duckdb.engine import DuckDB
from sqlrough.engines.types import TEXT, family_of
from sqlrough.theory import Family, header_names


def fields_of(relation: duckdb.DuckDBPyRelation, names: Sequence[object] | None = None) -> list[Field]:
    named = zip(header_names(relation.columns if names is None else names), relation.types, strict=False)
    return [_field(name, f"c{place}", type) for place, (name, type) in enumerate(named)]


def _field(name: str, sql: str, type: Any) -> Field:
    family = family_of(str(type))
    members = tuple(_field(key, "", child) for key, child in type.children) if family is Family.STRUCT else ()
    return Field(name, sql, TEXT if family is Family.TEXT else str(type), members)


def numbered(engine: DuckDB, stored: Rel) -> Rel:
    return engine.query("read/numbered", stored=stored).counted(stored.rows)


def copied(engine: DuckDB, source: Rel, names: Sequence[object] | None = None) -> Cells:
    """A source's rows, copied into the private database."""
    fields = fields_of(engine.relation(source), names)
    return Cells(numbered(engine, engine.table("read/renamed", source=source, fields=fields, row_no=None)), fields)


def in_place(engine: DuckDB, source: Rel, fields: list[Field], row_no: str, rows: int) -> Cells:
    """A source that is quick to scan and can number its own rows, so that it needs no copy."""
    return Cells(engine.query("read/renamed", source=source, fields=fields, row_no=row_no).counted(rows), fields)
