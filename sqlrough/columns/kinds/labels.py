"""Labels: whether their case matters."""

from dataclasses import replace
from typing import NoReturn

from sqlrough.columns.reader import CellReader
from sqlrough.columns.schema import Role
from sqlrough.columns.spec import FEW_LABELS
from sqlrough.columns.table import TypedTable
from sqlrough.columns.words import Words
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Case
from sqlrough.theory import Family, Kind


def settle(table: TypedTable, words: Words, reader: CellReader) -> None:
    """Check the case of the labels in use, and list those of the columns that have few."""
    used = (each for each in table.columns if each.role is not Role.IGNORE and each.name in words.shapes)
    columns = {each.name: each for each in used if (each.spec.kind, each.spec.family) == (Kind.NOMINAL, Family.TEXT)}
    for name, *twins in () if table.reading.case is Case.KEEP else words.ask("infer/case_twins", list(columns)):
        if table.reading.case is None:
            if columns[name].fields[0].kind is Kind.NOMINAL:  # the source declares them as labels of their own
                continue
            refuse_twins(name, *twins)
        column = columns.pop(name)
        reader.read(column, replace(column.spec, case=Case.IGNORE), [words.cleaned(column.fields[0])])
        table.measure([column])
    few = [name for name in columns if words.shapes[name].words(words.shapes[name]) <= FEW_LABELS]
    for name, label in words.ask("infer/labels", few):
        columns[name].labels = (*(columns[name].labels or ()), label)


def refuse_twins(column: str, first: str, second: str) -> NoReturn:
    raise SqlroughError(
        f"Column {column!r} has {first!r} and {second!r}, which differ only in case or the like. "
        "Give --case ignore if they are the same, or --case keep if they are not."
    )
