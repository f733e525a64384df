"""Stopping at a bad cell, and naming it."""

from sqlrough.engines.base import Engine
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import Cells


def refuse_cell(engine: Engine, cells: Cells, column: str, shown: str, wrong: str, problem: str) -> None:
    """Raise for the first row where the SQL condition `wrong` holds, if there is one."""
    for row, cell in engine.fetch("kinds/offender", cells=cells.rel, shown=shown, wrong=wrong):
        hint = ""
        if cells.first_line and row in (1, cells.rel.rows):
            what, line = ("units", cells.first_line) if row == 1 else ("totals or a footer", -1)
            hint = f" If that row holds {what}, leave it out with --skip-lines={line}."
        raise SqlroughError(f"Column {column!r}, row {row:,}: {cell!r} {problem}{hint}")
