"""Samples for the parts of a report whose work grows faster than the rows."""

from sqlrough.columns import TypedTable
from sqlrough.granules import Encoded


def samples(encoded: Encoded, first: int, second: int, seed: int) -> tuple[TypedTable, TypedTable]:
    """Two tables of so many rows, with none in common. Classes keep their shares, and all appear in the first."""
    table, engine = encoded.table, encoded.table.engine
    places = engine.table("report/places", rows=encoded.rows, most=first + second, seed=seed)

    def part(after: int, last: int) -> TypedTable:
        return table.of_rows(
            engine.table("report/sample", cells=table.cells.rel, places=places, after=after, last=last)
        )

    return part(0, first), part(first, first + second)
