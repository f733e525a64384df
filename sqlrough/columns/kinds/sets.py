"""Sets: their elements."""

from sqlrough.columns.column import Column
from sqlrough.columns.kinds.labels import refuse_twins
from sqlrough.columns.table import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.theory.limits import MOST_SET_ELEMENTS


def elements_of(table: TypedTable, column: Column, most: int | None = None) -> tuple[str, ...]:
    rows = table.engine.fetch(
        "infer/distinct_values", rows=table.cells.rel, value=column.values[0].sql, sets=True, most=most
    )
    return tuple(sorted(element for (element,) in rows))


def list_elements(table: TypedTable, column: Column) -> None:
    column.labels, seen = elements_of(table, column, MOST_SET_ELEMENTS + 1), dict[str, str]()
    if len(column.labels) > MOST_SET_ELEMENTS:
        raise SqlroughError(
            f"Column {column.name!r} has more than {MOST_SET_ELEMENTS:,} distinct elements, which is the limit. "
            f"Merge the rare ones, or give --ignore {column.name!r}."
        )
    for element in column.labels:
        if (twin := seen.setdefault(element.lower(), element)) != element and table.reading.case is None:
            refuse_twins(column.name, twin, element)
