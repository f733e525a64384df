"""Samples for the parts of a report whose work grows faster than the rows."""

from sqlrough.columns import TypedTable
from sqlrough.granules import Encoded


def sample_of(encoded: Encoded, rows: int, seed: int) -> TypedTable:
    """Classes keep their shares, and all appear."""
    table, engine = encoded.table, encoded.table.engine
    places = engine.table("report/places", rows=encoded.rows, most=rows, seed=seed)
    return table.of_rows(engine.table("report/sample", cells=table.cells.rel, places=places))
