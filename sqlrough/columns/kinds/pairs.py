"""Intervals and intuitionistic values, when both ends lie in one cell."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrough.columns.spec import ColumnSpec
from sqlrough.engines import DOUBLE, Field
from sqlrough.errors import SqlroughError
from sqlrough.theory import Kind
from sqlrough.theory.kinds import MEMBERSHIP_NAMES


def of_text(spec: ColumnSpec, kind: Kind, types: Sequence[str] = (DOUBLE, DOUBLE)) -> ColumnSpec:
    ends = (replace(spec, kind=kind, type=type, end=end) for end, type in enumerate(types, 1))
    return replace(spec, kind=kind, type=types[0], ends=tuple(ends))


def of_struct(spec: ColumnSpec, field: Field) -> ColumnSpec:
    if len(field.members) != 2:
        raise SqlroughError(
            f"Column {field.name!r} is a struct, and only those of two fields are values. Give --ignore {field.name!r}."
        )
    kind = Kind.INTUITIONISTIC if field.members[0].name.lower() in MEMBERSHIP_NAMES else Kind.INTERVAL
    return of_text(spec, kind, [member.type for member in field.members])
