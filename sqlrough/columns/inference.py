"""Describing each column: from its type, from all of its text, or as declared. It stops where that is in doubt."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlrough.columns.column import Column
from sqlrough.columns.identifiers import find_identifiers
from sqlrough.columns.kinds import dates, labels, pairs, sets
from sqlrough.columns.kinds.numbers import Numbers
from sqlrough.columns.knowledge import given_bins, with_knowledge, without_own_marks
from sqlrough.columns.reader import CellReader
from sqlrough.columns.roles import Request, plan_columns
from sqlrough.columns.schema import Declared, Role
from sqlrough.columns.shapes import NUMBER_SHAPES
from sqlrough.columns.spec import BOOLEANS, ColumnSpec
from sqlrough.columns.table import TypedTable
from sqlrough.columns.weights import check_total, read_weight
from sqlrough.columns.words import Shapes
from sqlrough.engines import SET, TEXT, Field
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Case
from sqlrough.theory import NUMBERS, Family, Kind, unnamed
from sqlrough.theory.limits import MOST_ROWS

_FORMS: dict[str, Collection[str]] = {
    "numbers": NUMBER_SHAPES,
    "dates": ("iso_date", "date"),
    "times": ("clock",),
    "true or false": ("boolean",),
    "sets such as {a, b}": ("set",),
    "intervals such as [0.4, 0.7]": ("interval",),
    "intuitionistic values such as <0.1, 0.8>": ("intuitionistic",),
}
"""The shapes that go together in one column."""
_BRACKETED = {Kind.SET, Kind.INTERVAL, Kind.INTUITIONISTIC}
_SLIPS_IN, _FEW_VALUES = 50, 10
"""Odd cells are slips if they are at most one in fifty, or if the others have more than ten values."""


def understand(table: TypedTable, request: Request) -> None:
    """Give the table its columns."""
    rows, reader = table.cells.rel.rows, CellReader(table)
    if not rows:
        raise SqlroughError("The table is empty: it has no rows. Check the export or the query that made it.")
    if rows > MOST_ROWS:
        raise SqlroughError(f"There are {rows:,} rows and the limit is {MOST_ROWS:,}. Take a sample.")
    table.columns, table.actions = plan_columns(table.cells.fields, request), request.schema.actions
    used = [column for column in table.columns if column.role in (Role.ATTRIBUTE, Role.DECISION, Role.TIME)]
    for column in used:
        column.fields = without_own_marks(table.engine, column)
    inference = _Inference(table, [field for column in used for field in column.fields])
    for column in table.having(Role.ID):
        reader.read_id(column)
    for column in used:
        spec, fields = inference.describe(column)
        reader.read(column, with_knowledge(column, spec), fields)
        given_bins(column)  # cuts that make no sense must stop every command
        if column.spec.order and column.spec.family is not Family.BOOLEAN:
            known = table.engine.macros("cells/value").number(column.spec, column.parsed[0])
            outside = f"{known} IS NOT NULL AND {column.values[0].sql} IS NULL"
            column.faults[outside] = "is not in the column's order. Add it there, or see --na and --case."
    for column in table.having(Role.WEIGHT):
        read_weight(table, reader, column)
    reader.store()
    table.check(used := used + table.having(Role.WEIGHT))
    check_total(table)
    table.engine.each(lambda column: sets.list_elements(table, column), [c for c in used if c.spec.kind is Kind.SET])
    table.measure(used)
    for column in table.having(Role.TIME):
        if column.spec.kind not in (Kind.REAL, Kind.ORDINAL):
            raise SqlroughError(
                f"--time needs dates, numbers or labels with an order, and {column.name!r} is {column.spec.kind}. "
                "Write it like 2024-01-31, or give its order in a schema."
            )
    for column in find_identifiers(table, inference.words):
        column.role, column.identifier = Role.IGNORE, True
    labels.settle(table, inference.words, reader)
    # Separators at the end of each line make columns with no name and no values.
    while table.columns and _is_padding(table.columns[-1], len(table.columns) - 1):
        table.columns.pop()


def _is_padding(column: Column, place: int) -> bool:
    return column.name == unnamed(place) and column.role is Role.ATTRIBUTE and not column.values[0].present


class _Inference:
    def __init__(self, table: TypedTable, fields: Sequence[Field]) -> None:
        self._table, self._reading, self._sql = table, table.reading, table.engine.macros("cells/text")
        self._missing = (*table.cells.missing_marks, *table.reading.na)
        self._numbers = Numbers(table, [field for field in fields if field.family is Family.TEXT], self._missing)
        self.words = self._numbers.words

    def describe(self, column: Column) -> tuple[ColumnSpec, list[Field]]:
        """Its spec, and the fields to read by it: its own, or quicker SQL for the same cells."""
        declared = column.declared
        if declared.join:
            ends = [self._found(field, Declared(kind=Kind.REAL)) for field in column.fields]
            spec = ColumnSpec(column.name, type=ends[0][0].type, ends=tuple(end for end, _ in ends))
            fields = [field for _, field in ends]
        else:
            spec, *fields = self._found(column.fields[0], declared)
        if declared.order or (spec.family is Family.BOOLEAN and declared.kind in (None, Kind.ORDINAL)):
            ordered = spec.ordered(declared.order or BOOLEANS)
            if ordered.type == TEXT and (spec.type != TEXT or self._reading.case is Case.IGNORE):
                return replace(ordered, labels=ordered.order), list(column.fields)
            return ordered, fields
        kind = declared.kind or (Kind.ORDINAL if column.fields[0].order_lost and spec.family in NUMBERS else spec.kind)
        if len(spec.parts) != kind.traits.parts or any(part.family not in kind.traits.families for part in spec.parts):
            fix = "List its labels, worst first, as its order in the schema." if kind is Kind.ORDINAL else ""
            raise SqlroughError(f"Column {spec.name!r} cannot be {kind}: it holds {spec.family} values. {fix}".strip())
        return replace(spec, kind=kind, ends=tuple(replace(end, kind=kind) for end in spec.ends)), fields

    def _found(self, field: Field, declared: Declared) -> tuple[ColumnSpec, Field]:
        spec = ColumnSpec(field.name, Kind.REAL, field.type, self._missing).under(self._reading)
        label = replace(spec, kind=Kind.NOMINAL, type=TEXT, case=spec.case if spec.case is Case.KEEP else None)
        if field.family is Family.LIST or (field.family is Family.TEXT and declared.split):
            return replace(spec, kind=Kind.SET, type=SET, split=declared.split), field
        if field.family is Family.STRUCT:
            return pairs.of_struct(spec, field), field
        if field.family is Family.OTHER:
            return label, Field(field.name, self._sql.as_text(field.sql), clean=True)
        if field.family is not Family.TEXT:
            return spec, field
        form = NUMBER_SHAPES if field.name in self._numbers.plain else self._form(field, declared)
        if form is None:
            return label, self.words.cleaned(field)
        if form is NUMBER_SHAPES:
            if declared.kind is Kind.NOMINAL and self._has_number_twins(field):
                return label, field
            return self._numbers.describe(spec, field)
        if "set" in form:
            return replace(spec, kind=Kind.SET, type=SET), field
        if _BRACKETED.intersection(form):
            return pairs.of_text(spec, Kind(*form)), field
        spec = (
            replace(spec, type="BOOLEAN") if "boolean" in form else dates.describe(spec, self.words.shapes[field.name])
        )
        if spec.type == "BOOLEAN" or dates.are_plain(self.words.shapes[field.name]):
            field = Field(field.name, self._sql.cast(self.words.cleaned(field).sql, spec.type), spec.type)
        return spec, field

    def _has_number_twins(self, field: Field) -> bool:
        """The labels that a source declares are exact. Where the user says nominal, 12.0 is still 12."""
        form = {"cells": self._table.cells.rel, "field": field, "whole": field.kind is Kind.NOMINAL}
        return bool(self._table.engine.fetch("infer/number_twins", **form))

    def _form(self, field: Field, declared: Declared) -> Collection[str] | None:
        """The shapes that the column's values have, or None if they are labels."""
        shapes, kind = self.words.shapes[field.name], declared.kind
        filled = [name for name in shapes.filled if name != "na"]
        forms = [each for each in _FORMS.items() if kind not in _BRACKETED or kind in each[1]]
        name, form = max(forms, key=lambda each: shapes.rows(each[1]))
        others = [shape for shape in filled if shape not in form]
        codes = any(shape.zero_twins or shape.longest > Numbers.MOST_DIGITS for shape in shapes.among(["whole"]))
        if kind is Kind.NOMINAL or declared.order or (kind is Kind.ORDINAL and not shapes.rows(form)):
            typed = form is NUMBER_SHAPES or ("boolean" in form and set(declared.order or ()) == set(BOOLEANS))
            return form if typed and filled and not others and not codes else None
        if kind is None and (codes or not shapes.rows(form) or (others and not _looks_dirty(shapes, form, others))):
            return None
        if kind is None and "boolean" in form and "na" in shapes:
            return None
        if others:
            fix = f"--na {shapes[others[0]].example!r} to count it as missing, or --kinds '{field.name}=nominal'"
            self.words.refuse(
                field, others[0], f"is not like the other cells, which are {name}. Mend it, or give {fix}."
            )
        return form


def _looks_dirty(shapes: Shapes, form: Collection[str], others: list[str]) -> bool:
    """Whether the odd cells are slips, as in 12, 15, "about 12", or labels, as in 2, 4, "more"."""
    usual, odd = shapes.rows(form), shapes.rows(others)
    many_values = shapes.words(form) > max(_FEW_VALUES, shapes.words(others))
    slips = odd == 1 or _SLIPS_IN * odd <= usual or many_values or bool(_BRACKETED.intersection(form))
    return others == ["error"] or (usual > odd and slips)
