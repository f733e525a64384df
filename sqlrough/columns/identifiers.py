"""Spotting identifiers. One left among the attributes makes a perfect, meaningless reduct."""

import re

from sqlrough.columns.column import Column
from sqlrough.columns.table import TypedTable, any_row
from sqlrough.columns.words import Words
from sqlrough.theory import Family, Kind, unnamed

SMALL_TABLE = 20
"""With fewer rows a real column is often all distinct, so being distinct is not enough."""

KEY_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|key|uuid|guid|pk|no\.?|nr)|.*[\W_](number|code)|id[\W_].*|row.?(no|id|number)?)"
    r"|(?i:index|idx|name|unnamed: 0|#)|.*[a-z]I[dD]"
)


def nearly_distinct(distinct: int, rows: int) -> bool:
    return 10 * distinct >= 9 * rows


def find_identifiers(table: TypedTable, words: Words) -> list[Column]:
    engine, rows = table.engine, table.cells.rel.rows
    columns = [column for column in table.attributes if not column.named and rows > 2 and _suspect(column, rows)]
    labelled = (column.name for column in columns if column.values[0].family is Family.TEXT)
    distinct = {name: shapes.words(shapes.filled) for name in labelled if (shapes := words.shapes.get(name))}
    if others := [column for column in columns if column.name not in distinct]:
        counts = engine.fetch_for_each("infer/distinct", "columns", others, cells=table.cells.rel)
        distinct |= {column.name: count for column, count in zip(others, counts, strict=True)}

    def is_identifier(column: Column) -> bool:
        value, count = column.values[0], distinct[column.name]
        if not nearly_distinct(count, value.present) or 2 * value.present < rows:
            return False
        if KEY_NAME.fullmatch(column.name):
            return True
        if not nearly_distinct(count, table.rows_with(value)):  # each line is a group of rows
            return False
        if value.family is Family.TEXT:
            return rows >= SMALL_TABLE or not any_row(
                engine, table.cells, engine.macros("cells/text").unnumbered(value.sql)
            )
        return count == value.span

    return list(filter(is_identifier, columns))


def _suspect(column: Column, rows: int) -> bool:
    value = column.values[0]
    if value.family is Family.TEXT:
        return True
    if column.spec.kind not in (Kind.REAL, Kind.NOMINAL) or value.span is None or not nearly_distinct(value.span, rows):
        return False
    running = value.span <= rows and (rows >= SMALL_TABLE or column.name == unnamed(0))
    return running or bool(KEY_NAME.fullmatch(column.name))
