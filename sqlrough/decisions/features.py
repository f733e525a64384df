"""Columns as a model uses them, apart from any one table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlrough.engines.base import Engine, Rel
from sqlrough.tables.bins import Bins
from sqlrough.tables.cells import TEXT, Cells, Family
from sqlrough.tables.columns import Column, Value
from sqlrough.tables.concepts import Concepts
from sqlrough.tables.encoding import Encoded, Encoder
from sqlrough.tables.kinds import set_elements
from sqlrough.tables.names import fold
from sqlrough.tables.options import Case
from sqlrough.tables.schema import Declared
from sqlrough.tables.table import TypedTable, measure
from sqlrough.theory.kinds import Kind, Test
from sqlrough.theory.settings import Missing, Settings
from sqlrough.theory.values import as_fraction

SET = "VARCHAR[]"


@dataclass(frozen=True)
class Origin:
    """How a column was stored and read, so that another table's can be read alike."""

    names: tuple[str, ...]
    """Its source columns: two if the schema joins them."""
    stored: str
    """Their family of types."""
    types: tuple[str, ...]
    """The types of its values. Wide enough for new rows, which may have fractions where the old had none."""
    marks: tuple[str, ...]
    order: tuple[str, ...] | None
    order_type: str | None
    split: str | None
    members: tuple[str, ...]
    fold_case: bool

    @classmethod
    def of(cls, table: TypedTable, column: Column) -> "Origin":
        field = column.fields[0]
        return cls(
            names=tuple(each.name for each in column.fields),
            stored=str(field.family),
            types=tuple(map(_wide_type, column.values)),
            marks=(*table.cells.missing_marks, *table.reading.na),
            order=column.order,
            order_type=column.shown_type,
            split=column.declared.split,
            members=tuple(member.name for member in field.members),
            fold_case=table.reading.case is Case.IGNORE or column.shown_type == "BOOLEAN",
        )

    @property
    def numbered(self) -> bool:
        """Whether an ordinal's labels are numbers, so that 2 and 2.0 are one."""
        return self.order_type != TEXT and all(as_fraction(label) is not None for label in self.order or ())

    @property
    def worded_gaps(self) -> bool:
        """Whether NA and the like are missing."""
        return not self.order and not self.split and self.types[0] != TEXT

    @property
    def numeric_marks(self) -> list[float]:
        return [float(number) for mark in self.marks if (number := as_fraction(mark)) is not None]


def _wide_type(value: Value) -> str:
    if value.family is Family.INTEGER:
        return "DOUBLE" if max(abs(value.least or 0), abs(value.greatest or 0)) < 2**53 else "DECIMAL(38,0)"
    return (
        SET
        if value.family is Family.LIST
        else "DECIMAL(38,18)"
        if value.type.startswith("DECIMAL") and _small(value.type)
        else value.type
    )


def _small(decimal: str) -> bool:
    digits, scale = map(int, decimal.removeprefix("DECIMAL(").removesuffix(")").split(","))
    return scale <= 18 and digits - scale <= 20


@dataclass(frozen=True)
class Feature:
    """A column, perhaps binned. A model may use one column at several resolutions."""

    column: str
    kind: Kind
    origin: Origin
    prefer_low: bool = False
    bins: Bins | None = None

    @classmethod
    def of(cls, table: TypedTable, column: Column, prefer_low: Collection[str], bins: Bins | None = None) -> "Feature":
        assert column.kind is not None
        return cls(column.name, column.kind, Origin.of(table, column), column.name in prefer_low, bins)

    @property
    def types(self) -> tuple[str, ...]:
        return ("INTEGER",) if self.bins or self.origin.order else self.origin.types

    @property
    def declared(self) -> Declared:
        origin = self.origin
        order = None if origin.order_type == "BOOLEAN" else origin.order
        return Declared(
            kind=self.kind, order=order, join=origin.names if origin.names[1:] else None, split=origin.split
        )

    def tests(self, dominance: bool, downward: bool) -> tuple[Test, ...]:
        tests = self.kind.tests if dominance else (Test.SAME,) * len(self.types)
        return tuple(test.swapped if self.prefer_low != downward else test for test in tests)


def value_names(features: Sequence[Feature]) -> dict[str, bool]:
    """The columns of a feature table that hold values, and whether each holds sets."""
    return {
        f"f{number}_{place}": type == SET
        for number, each in enumerate(features)
        for place, type in enumerate(each.types)
    }


def feature_rows(
    table: TypedTable, features: Sequence[Feature], concept: str = "0", weight: int = 0, included: str = "true"
) -> Rel:
    """A table's rows with the values of these features. With the defaults they are new rows, and no evidence."""
    table.cells.verify()
    columns, values = {fold(column.name): column for column in table.columns}, []
    codes, text = table.engine.macros("macros/codes"), table.engine.macros("macros/text")
    for feature in features:
        for value, type in zip(columns[fold(feature.column)].values, feature.origin.types, strict=True):
            sql = text.cast(value.sql if value.present else "NULL", type)
            if value.family is Family.TEXT and type != TEXT:
                # A label among numbered ones is a value never seen before, not a missing one.
                sql = f"coalesce({sql}, CASE WHEN {value.sql} IS NOT NULL THEN {text.cast(repr('inf'), type)} END)"
            if feature.bins:
                sql = codes.binned(replace(value, sql=sql, type=type), feature.bins)
            values.append(text.likeness(sql) if type == TEXT and feature.origin.fold_case else sql)
    types = (type for feature in features for type in feature.types)
    typed = {name: text.cast(sql, type) for name, sql, type in zip(value_names(features), values, types, strict=True)}
    parameters = {"class": concept, "weight": weight, "values": typed, "included": included}
    return table.engine.table("model/features", cells=table.cells.rel, **parameters)


def encode_features(
    engine: Engine, rows: Rel, features: Sequence[Feature], settings: Settings, concepts: Concepts
) -> Encoded:
    """Old and new rows are coded together, so a value that lies between two known ones needs no rounding."""
    columns = []
    for number, feature in enumerate(features):
        families = [
            {SET: Family.LIST, TEXT: Family.TEXT, "INTEGER": Family.INTEGER}.get(each, Family.OTHER)
            for each in feature.types
        ]
        values = tuple(
            Value(f"f{number}_{place}", *each) for place, each in enumerate(zip(families, feature.types, strict=True))
        )
        labels = set_elements(engine, rows, values[0]) if feature.kind is Kind.SET and settings.dominance else None
        columns.append(Column(str(number), {}, kind=feature.kind, values=values, labels=labels))
    table = TypedTable(engine, Cells(rows, []), columns)
    measure(engine, table.cells, [value for column in columns for value in column.values])
    settings = replace(
        settings, bins=None, missing=Missing.VALUE if settings.missing is Missing.DROP else settings.missing
    )
    low = [str(number) for number, feature in enumerate(features) if feature.prefer_low]
    return Encoder(table, settings, "true").encode(replace(concepts, sql="class"), low, weight="weight")
