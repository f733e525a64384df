"""How close two values of a column must be to match under tolerance."""

import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from sqlrough.columns.classes import included_rows
from sqlrough.columns.column import Column
from sqlrough.columns.schema import Role
from sqlrough.columns.table import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.theory import NUMBERS, Family, Kind, Settings
from sqlrough.theory.relations.base import Radius

_DIGITS = 36
"""Of a decimal in SQL, less one to spare."""
_MICROSECONDS_IN_DAY = 86_400_000_000
_KINDS = (Kind.REAL, Kind.FUZZY, Kind.INTERVAL, Kind.INTUITIONISTIC)


def with_radii(table: TypedTable, settings: Settings) -> TypedTable:
    """The schema's radius, or else a share of the column's range among the rows that take part."""
    if (share := settings.radius) is None:
        return table

    def measured(column: Column) -> Column:
        if column.role is not Role.ATTRIBUTE or column.spec.kind not in _KINDS or column.spec.family is Family.BOOLEAN:
            return column
        return replace(column, spec=replace(column.spec, radius=_radius(table, column, share, included)))

    included = included_rows(table, settings)
    return replace(table, columns=table.engine.each(measured, table.columns))


def _radius(table: TypedTable, column: Column, share: Fraction, included: str) -> Radius:
    ordinary, of_time = table.engine.macros("encode/codes").ordinary, column.spec.family not in NUMBERS
    values = [ordinary(value.sql, value.type, column.spec.special) for value in column.values]
    form = {"cells": table.cells.rel, "values": values, "of_time": of_time, "included": included}
    ends = [Decimal(text) for text in table.engine.fetch("encode/extent", **form)[0] if text is not None] or [Decimal()]
    unit, greatest = _MICROSECONDS_IN_DAY if of_time else 1, max(map(abs, ends))
    if not greatest < 10 ** (_DIGITS - 2):
        raise SqlroughError(
            f"Column {column.name!r} holds {greatest}, which is too large to be compared within a radius."
        )
    spread, given = Fraction(max(ends)) - Fraction(min(ends)), column.declared.radius
    size = share * spread if given is None else given * unit
    decimals = max(_DIGITS - len(str(int(Fraction(greatest) + size))), 0)
    whole, part = divmod(math.floor(size * 10**decimals), 10**decimals)
    shown = f"{float(size / unit):.6g}{' days' * of_time}"
    return Radius(f"{whole}.{part:0{decimals}d}".rstrip("0").rstrip("."), decimals, of_time, shown)
