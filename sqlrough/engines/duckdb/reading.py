"""From a source with database types to cells."""

from collections.abc import Sequence
from typing import Any

import duckdb

from sqlrough.engines.base import WIDE
from sqlrough.engines.cells import Cells, Field, Rel
from sqlrough.engines.duckdb.engine import DuckDB
from sqlrough.engines.types import TEXT, family_of
from sqlrough.theory import Family, header_names

_FEW_CELLS = 10_000_000


def fields_of(relation: duckdb.DuckDBPyRelation, names: Sequence[object] | None = None) -> list[Field]:
    named = zip(header_names(relation.columns if names is None else names), relation.types, strict=False)
    return [_field(name, f"c{place}", type) for place, (name, type) in enumerate(named)]


def _field(name: str, sql: str, type: Any) -> Field:
    family = family_of(str(type))
    members = tuple(_field(key, "", child) for key, child in type.children) if family is Family.STRUCT else ()
    return Field(name, sql, TEXT if family is Family.TEXT else str(type), members)


def numbered(engine: DuckDB, stored: Rel, fields: Sequence[Field]) -> Rel:
    """Each question about one column of a subquery pays for all its columns, so a wide table gets a real row_no."""
    if len(fields) <= WIDE:
        return engine.query("read/numbered", stored=stored).counted(stored.rows)
    engine.run(engine.render("read/add_row_no", stored=stored))
    return stored


def copied(engine: DuckDB, source: Rel, names: Sequence[object] | None = None) -> Cells:
    """A source's rows, copied into the private database."""
    fields = fields_of(engine.relation(source), names)
    stored = engine.table("read/renamed", source=source, fields=fields, row_no=None)
    return Cells(numbered(engine, stored, fields), fields)


def in_place(engine: DuckDB, rows: Rel, fields: list[Field]) -> Cells:
    """A source that is quick to scan and numbers its own rows. It is copied only if it is wide and small."""
    copy = len(fields) > WIDE and rows.rows * len(fields) <= _FEW_CELLS
    return Cells(engine.table("results/all", rows=rows) if copy else rows, fields)
