"""Samples for the parts of a report whose work grows faster than the rows."""

from copy import deepcopy
from dataclasses import replace

from sqlrough.tables.encoding import Encoded
from sqlrough.tables.table import TypedTable, measure


def samples(encoded: Encoded, first: int, second: int, seed: int) -> tuple[TypedTable, TypedTable]:
    """Two tables of so many rows, with none in common. Classes keep their shares, and all appear in the first."""
    table, engine = encoded.table, encoded.table.engine
    places = engine.table("report/places", rows=encoded.rows, most=first + second, seed=seed)

    def part(after: int, last: int) -> TypedTable:
        rel = engine.table("report/sample", cells=table.cells.rel, places=places, after=after, last=last)
        cells, columns = replace(table.cells, rel=rel), deepcopy(table.columns)
        measure(engine, cells, [value for column in columns for value in column.values])
        return replace(table, cells=cells, columns=columns)

    return part(0, first), part(first, first + second)
