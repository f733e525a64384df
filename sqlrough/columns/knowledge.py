"""What the schema knows of a column's values: its own missing marks, its special codes, and where to cut it."""

from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from itertools import pairwise

from sqlrough.columns.bins import Bins
from sqlrough.columns.column import Column
from sqlrough.columns.spec import ColumnSpec
from sqlrough.engines import Engine, Field
from sqlrough.errors import SqlroughError
from sqlrough.theory import NUMBERS, Family, Kind, as_fraction, label_of


def without_own_marks(engine: Engine, column: Column) -> tuple[Field, ...]:
    """Its text fields, with its own missing marks taken out before anything is inferred from them."""
    marks, sql = list(map(label_of, column.declared.na or ())), engine.macros("cells/text")
    return tuple(
        replace(each, sql=sql.unless_cleaned(each.sql, marks), given=each.given or each.sql)
        if marks and each.family is Family.TEXT
        else each
        for each in column.fields
    )


def with_knowledge(column: Column, spec: ColumnSpec) -> ColumnSpec:
    declared = column.declared
    for key in (key for key in ("cuts", "special") if getattr(declared, key) is not None):
        dates = key == "cuts" and spec.family is Family.DATE and spec.type != "TIME"
        if not (spec.kind.traits.measured and (spec.family in NUMBERS or dates)):
            needs = "numbers or dates" if key == "cuts" else "numbers"
            raise SqlroughError(f"Column {column.name!r} has {key} in the schema, which needs real or fuzzy {needs}.")
    if declared.radius is not None and spec.kind in (Kind.NOMINAL, Kind.ORDINAL, Kind.SET):
        raise SqlroughError(
            f"Column {column.name!r} has a radius in the schema, but is {spec.kind} and has no distances."
        )
    marks = tuple(map(label_of, declared.na or ()))
    parts = [replace(part, missing=tuple(dict.fromkeys(part.missing + marks))) for part in (spec, *spec.ends)]
    special = tuple(dict.fromkeys(f"{_number(column, 'special', each):f}" for each in declared.special or ()))
    return replace(parts[0], ends=tuple(parts[1:]), special=special)


def given_bins(column: Column) -> Bins | None:
    """A value equal to a cut goes in the upper range."""
    if (cuts := column.declared.cuts) is None:
        return None
    if column.spec.family is Family.DATE:
        texts = [_moment(column, each) for each in cuts]
        rising = all(low < high for low, high in pairwise(texts))
    else:
        numbers = [_number(column, "cuts", each) for each in cuts]
        texts, rising = [f"{each:f}" for each in numbers], all(low < high for low, high in pairwise(numbers))
    if not rising:
        raise SqlroughError(f"The cuts of column {column.name!r} must rise, and they are {', '.join(texts)}.")
    return Bins(column.spec.special, tuple(texts))


def _number(column: Column, key: str, value: object) -> Decimal:
    if as_fraction(value) is None or "/" in str(value):
        raise SqlroughError(f"Column {column.name!r} holds numbers, so its {key} cannot have {value!r}.")
    return (Decimal(str(value)) + 0).normalize()


def _moment(column: Column, value: object) -> str:
    try:
        return str((date if len(str(value)) == len("2024-01-31") else datetime).fromisoformat(str(value)))
    except ValueError:
        raise SqlroughError(f"Column {column.name!r} holds dates, so write its cuts like 2024-01-31.") from None
