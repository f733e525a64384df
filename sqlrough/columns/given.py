"""A table's cells as the user gave them, for writing some of its columns back."""

from collections.abc import Sequence

from sqlrough.columns.column import Column
from sqlrough.columns.schema import Role
from sqlrough.columns.table import TypedTable
from sqlrough.engines import TEXT, Rel
from sqlrough.io.options import NOT_A_NUMBER


def given_rows(table: TypedTable, names: Sequence[str], as_text: bool) -> Rel:
    """Unless they go into a text file, a text file's columns get a type where no cell loses anything by it."""
    read = table.before_sending or table
    columns = [column for column in read.columns if column.name in names]
    shown = {field.name: field.given or field.sql for column in columns for field in column.fields}
    shown |= {column.name: column.parsed[0] for column in columns if column.role is Role.ID}
    if typed := [] if as_text else [each for column in columns for each in _typed(read, column)]:
        gaps = [*read.cells.missing_marks, *NOT_A_NUMBER] if read.cells.from_text else []
        changed = [read.engine.macros("cells/text").changed(shown[name], sql, gaps) for name, sql in typed]
        rows = read.engine.fetch_for_each("cells/faulty_rows", "faults", changed, cells=read.cells.rel)
        shown |= {name: sql for (name, sql), row in zip(typed, rows, strict=True) if row is None}
    rel = read.engine.query("results/columns", cells=read.cells.rel, shown=shown).counted(read.cells.rel.rows)
    return rel if read is table else table.engine.from_local(rel)


def _typed(table: TypedTable, column: Column) -> list[tuple[str, str]]:
    """The names of its fields that could have a type other than text, with the SQL for that."""
    field = column.fields[0]
    if field.order and field.type == TEXT and table.cells.on_driver:
        return [(field.name, table.engine.macros("cells/text").enumerated(field.sql, field.order))]
    from_text = table.cells.from_text and field.type == TEXT
    parts = zip(column.spec.parts, column.fields, column.parsed, strict=False) if from_text else ()
    return [(field.name, sql) for part, field, sql in parts if part.reader not in ("label", "set") and not part.end]
