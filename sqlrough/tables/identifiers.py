"""Spotting identifiers. One left among the attributes makes a perfect, meaningless reduct."""

import re

from sqlrough.engines.base import Engine, Rel
from sqlrough.tables.cells import Family
from sqlrough.tables.columns import Column
from sqlrough.tables.names import unnamed
from sqlrough.theory.kinds import Kind

SMALL_TABLE = 20
"""With fewer rows a real column is often all distinct, so being distinct is not enough."""

_KEY_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|key|uuid|guid|pk|no\.?|nr)|.*[\W_](number|code)|id[\W_].*|row.?(no|id|number)?)"
    r"|(?i:index|idx|name|unnamed: 0|#)|.*[a-z]I[dD]"
)


def nearly_distinct(distinct: int, rows: int) -> bool:
    return 10 * distinct >= 9 * rows


def find_identifiers(engine: Engine, cells: Rel, columns: list[Column], words: dict[str, int]) -> list[Column]:
    """`words` has the number of distinct cells of the columns that hold labels as text."""
    if cells.rows < 3:
        return []
    suspects = [column for column in columns if column.name not in words and _suspect(column, cells.rows)]
    counts = engine.fetch("kinds/distinct", cells=cells, columns=suspects)[0] if suspects else ()
    distinct = words | {column.name: count for column, count in zip(suspects, counts, strict=True)}

    def is_identifier(column: Column) -> bool:
        [value], count = column.values, distinct[column.name]
        if not nearly_distinct(count, value.present) or 2 * value.present < cells.rows:
            return False
        if _KEY_NAME.fullmatch(column.name):
            return True
        if value.family is Family.TEXT:
            return cells.rows >= SMALL_TABLE or not engine.fetch(
                "kinds/offender",
                cells=cells,
                shown=value.sql,
                wrong=engine.macros("macros/text").unnumbered(value.sql),
            )
        return count == value.span

    return [column for column in columns if column.name in distinct and is_identifier(column)]


def _suspect(column: Column, rows: int) -> bool:
    value = column.values[0]
    if value.family is Family.TEXT:
        return True
    if column.kind not in (Kind.REAL, Kind.NOMINAL) or value.span is None or not nearly_distinct(value.span, rows):
        return False
    running = value.span <= rows and (rows >= SMALL_TABLE or column.name == unnamed(0))
    return running or bool(_KEY_NAME.fullmatch(column.name))
