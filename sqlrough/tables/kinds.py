"""Giving each column its kind: from its type, from its text, or as declared."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrough.engines.base import Engine, Rel
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import TEXT, Cells, Family, Field
from sqlrough.tables.checks import refuse_cell
from sqlrough.tables.columns import Column, Value
from sqlrough.tables.options import Case, Reading
from sqlrough.tables.schema import Declared
from sqlrough.tables.text import TextColumns, case_error
from sqlrough.theory.kinds import Kind
from sqlrough.theory.limits import MOST_SET_ELEMENTS
from sqlrough.theory.values import as_fraction

_MEMBERSHIP_NAMES = {"mu", "μ", "membership"}


class Kinds:
    def __init__(self, engine: Engine, cells: Cells, reading: Reading, fields: Sequence[Field], new_rows: bool) -> None:
        self._new_rows = new_rows
        self._engine, self._cells, self._reading = engine, cells, reading
        self._sql = engine.macros("macros/text")
        self.text = TextColumns(engine, cells, reading, [field for field in fields if field.family is Family.TEXT])

    def column(self, name: str, fields: Sequence[Field], declared: Declared) -> Column:
        """The column made of one field, or of the two that the schema joins."""
        if declared.join:
            ends = [self._found(field, Declared(kind=Kind.REAL)) for field in fields]
            shown = {name: sql for end in ends for name, sql in end.shown.items()}
            column = Column(name, shown, kind=declared.kind, values=tuple(end.values[0] for end in ends))
        else:
            column = self._found(fields[0], declared)
        kind = declared.kind or column.kind
        assert kind is not None
        family = column.values[0].family
        if declared.order or (family is Family.BOOLEAN and declared.kind in (None, Kind.ORDINAL)):
            self._rank(column, declared.order or ("false", "true"))
            kind = Kind.ORDINAL
        elif not _can_hold(kind, column.values):
            fix = "List its labels, worst first, as its order in the schema." if kind is Kind.ORDINAL else ""
            raise SqlroughError(f"Column {name!r} cannot be {kind}: it holds {family} values. {fix}".strip())
        column.kind = kind
        return column

    def _found(self, field: Field, declared: Declared) -> Column:
        if field.family is Family.TEXT:
            column = self.text.column(field, declared)
        elif field.family is Family.STRUCT and len(field.members) == 2:
            ends = [replace(end, sql=self._sql.member(field.sql, end.name)) for end in field.members]
            kind = Kind.INTUITIONISTIC if ends[0].name.lower() in _MEMBERSHIP_NAMES else Kind.INTERVAL
            column = Column(field.name, {field.name: field.sql}, kind=kind, values=tuple(map(self._native, ends)))
        else:
            value = self._native(field)
            kind = {Family.LIST: Kind.SET, Family.TEXT: Kind.NOMINAL}.get(value.family, Kind.REAL)
            column = Column(field.name, {field.name: field.sql}, kind=kind, values=(value,))
        numbers = [str(float(number)) for mark in self._reading.na if (number := as_fraction(mark)) is not None]
        for value in column.values:
            if numbers and value.family.is_number:
                value.sql = f"CASE WHEN {value.sql} NOT IN ({', '.join(numbers)}) THEN {value.sql} END"
        return column

    def _native(self, field: Field) -> Value:
        if field.family is Family.STRUCT:
            raise SqlroughError(
                f"Column {field.name!r} is a struct, and only those of two fields are values. Give --ignore "
                f"{field.name!r}."
            )
        if field.family is Family.FLOAT:
            return Value(f"nullif({field.sql}, {self._sql.typed('nan', field.type)})", field.family, field.type)
        if field.family is Family.LIST:
            return Value(self._sql.native_set(field.sql), field.family, field.type, parsed_from=field.sql)
        if field.family is Family.OTHER:
            return Value(self._sql.as_text(field.sql), Family.TEXT, TEXT)
        return Value(field.sql, field.family, field.type)

    def _rank(self, column: Column, order: tuple[str, ...]) -> None:
        """Replace labels by their places in the order."""
        [value] = column.values
        if value.family.is_number and all(as_fraction(label) is not None for label in order):
            place = self._sql.position(value.sql, order, value.type if value.family is Family.FLOAT else "DOUBLE")
        elif self._reading.case is Case.IGNORE:
            place = self._sql.position(
                f"lower({self._sql.as_text(value.sql)})", [label.lower() for label in order], TEXT
            )
        else:
            place = self._sql.position(self._sql.as_text(value.sql), order, TEXT)
        if not self._new_rows and (value.family is not Family.BOOLEAN or set(order) != {"false", "true"}):
            problem = "is not in the column's order. Add it there, or see --na and --case."
            self._refuse(column, f"{value.sql} IS NOT NULL AND {place} IS NULL", problem)
        column.shown_type = value.type
        column.values, column.labels = (Value(place, Family.INTEGER, "INTEGER"),), order

    def check(self, column: Column) -> None:
        """Refuse values that the kind does not allow, and list a set's elements."""
        first, second = column.values[0].sql, column.values[-1].sql
        if column.kind is Kind.FUZZY:
            self._refuse(column, f"{first} NOT BETWEEN 0 AND 1", "is not between 0 and 1, as a fuzzy value must be.")
        elif column.kind is Kind.SET:
            self._list_elements(column)
        elif len(column.values) == 2:
            self._refuse(
                column,
                f"({first} IS NULL) <> ({second} IS NULL)",
                "lacks one of its two numbers. Give both or neither.",
            )
        if column.kind is Kind.INTERVAL:
            self._refuse(
                column,
                f"{first} > {second}",
                "has its low end above its high end. Mend it, or declare another kind.",
            )
        elif column.kind is Kind.INTUITIONISTIC:
            # Binary fractions such as 0.7 + 0.3 can come out a hair over 1.
            slack = "1e-7" if column.values[0].type == "FLOAT" else "1e-15"
            self._refuse(column, f"{first} + {second} - 1 > {slack}", "has μ + ν > 1. Lower one of them.")
            self._refuse(column, f"least({first}, {second}) < 0", "has a negative degree; μ and ν must be at least 0.")

    def _list_elements(self, column: Column) -> None:
        [value] = column.values
        if self._reading.case is Case.IGNORE:
            value.sql = self._sql.lower_set(value.sql)
        column.labels = set_elements(self._engine, self._cells.rel, value)
        if len(column.labels) > MOST_SET_ELEMENTS:
            raise SqlroughError(
                f"Column {column.name!r} has more than {MOST_SET_ELEMENTS:,} distinct elements, which is the limit. "
                f"Merge the rare ones, or give --ignore {column.name!r}."
            )
        seen: dict[str, str] = {}
        for element in column.labels:
            if (twin := seen.setdefault(element.lower(), element)) != element and self._reading.case is None:
                raise case_error(column.name, twin, element)

    def _refuse(self, column: Column, wrong: str, problem: str) -> None:
        shown = f"concat_ws(', ', {', '.join(map(self._sql.as_text, column.shown.values()))})"
        refuse_cell(self._engine, self._cells, column.name, shown, wrong, problem)


def set_elements(engine: Engine, cells: Rel, value: Value) -> tuple[str, ...]:
    rows = engine.fetch("kinds/elements", cells=cells, value=value.sql, most=2 * MOST_SET_ELEMENTS)
    return tuple(sorted(element for (element,) in rows))


def _can_hold(kind: Kind, values: tuple[Value, ...]) -> bool:
    if len(values) != len(kind.tests):
        return False
    if kind in (Kind.SET, Kind.NOMINAL):
        return kind is Kind.NOMINAL or values[0].family is Family.LIST
    moments = kind in (Kind.REAL, Kind.ORDINAL, Kind.INTERVAL)
    return all(value.family.is_number or (moments and value.family is Family.MOMENT) for value in values)
