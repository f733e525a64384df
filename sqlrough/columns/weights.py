"""Lines that stand for several rows each."""

from dataclasses import replace

from sqlrough.columns.column import Column, Value
from sqlrough.columns.reader import CellReader
from sqlrough.columns.schema import Role
from sqlrough.columns.spec import ColumnSpec
from sqlrough.columns.table import TypedTable
from sqlrough.engines import DOUBLE
from sqlrough.errors import SqlroughError
from sqlrough.theory import Kind
from sqlrough.theory.limits import MOST_ROWS

_MOST_WRITTEN_OUT = 300_000
_FEWEST_PIECES = 11
"""Enough for a heavy line to lie on both sides of any split. It is odd, so that slices by row number stay even."""


def read_weight(table: TypedTable, reader: CellReader, column: Column) -> None:
    spec = ColumnSpec(column.name, Kind.REAL, DOUBLE, whole=True).under(replace(table.reading, na=()))
    reader.read(column, spec, column.fields)
    value = column.values[0].sql
    wrong = f"{value} IS NULL OR {value} NOT BETWEEN 0 AND {MOST_ROWS} OR {value} <> floor({value})"
    column.faults[wrong] = f"is no weight, which is a whole number of rows from 0 to {MOST_ROWS:,}."


def check_total(table: TypedTable) -> None:
    if table.weighted and table.cells.rel.rows and not table.rows:
        raise SqlroughError("Every weight is zero, so the table stands for no rows.")
    if table.rows > MOST_ROWS:
        raise SqlroughError(f"The weights add up to {table.rows:,} rows, and the limit is {MOST_ROWS:,}.")


def in_pieces(table: TypedTable) -> TypedTable:
    """So that a line can lie on both sides of a split. A light table is written out in full, with no weights left."""
    if not table.weighted or table.weight_split:
        return table
    light, [weight] = table.rows <= _MOST_WRITTEN_OUT, table.having(Role.WEIGHT)
    most = (table.rows if light else max(_FEWEST_PIECES, _MOST_WRITTEN_OUT // table.cells.rel.rows)) | 1
    rel = table.engine.table("split/pieces", cells=table.cells.rel, weight=table.weight, most=most)
    own = replace(weight, role=Role.IGNORE if light else Role.WEIGHT, values=(Value("piece_weight", "BIGINT"),))
    columns = [own if each is weight else each for each in table.columns]
    return replace(table, columns=columns, weight_split=True).of_rows(rel)
