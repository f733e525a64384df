"""A table's rows as a model sees them. A feature is a column's spec with one way to cut it."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrough.columns import Column, ColumnSpec, TypedTable, Value
from sqlrough.columns.kinds.sets import elements_of
from sqlrough.engines import TEXT, Cells, Engine, Rel, in_groups_if_very_wide
from sqlrough.granules import Encoded, Encoder
from sqlrough.io.options import Case
from sqlrough.theory import Concepts, Kind, Missing, Settings


def value_types(features: Sequence[ColumnSpec]) -> dict[str, str]:
    """The columns of a feature table that hold values, with their types."""
    return {f"f{number}_{place}": type for number, each in enumerate(features) for place, type in enumerate(each.types)}


def feature_values(table: TypedTable, features: Sequence[ColumnSpec]) -> list[tuple[str, str, str]]:
    """The name, type and SQL of each value."""
    table.cells.verify()
    columns, values = {column.name: column for column in table.attributes}, []
    codes, text = table.engine.macros("encode/codes"), table.engine.macros("cells/text")
    for spec in features:
        for value, type in zip(columns[spec.name].values, replace(spec, cuts=None).types, strict=True):
            sql = text.cast(value.sql, type)
            folded = (
                text.likeness(sql)
                if type == TEXT and spec.case is Case.IGNORE and not columns[spec.name].spec.labels
                else sql
            )
            values.append(codes.binned(sql, type, spec.cuts) if spec.cuts else folded)
    return [(*each, value) for each, value in zip(value_types(features).items(), values, strict=True)]


def feature_rows(
    table: TypedTable, features: Sequence[ColumnSpec], concept: str = "0", weight: str = "0", included: str = "true"
) -> Rel:
    """With the defaults they are new rows, and no evidence."""
    groups = in_groups_if_very_wide(feature_values(table, features))
    forms = [{"values": group, "class": None if place else concept} for place, group in enumerate(groups)]
    return table.engine.side_by_side("model/features", forms, cells=table.cells.rel, weight=weight, included=included)


def encode_features(
    engine: Engine, rows: Rel, features: Sequence[ColumnSpec], settings: Settings, concepts: Concepts
) -> Encoded:
    """Old and new rows are coded together, so a value that lies between two known ones needs no rounding."""
    table = TypedTable(engine, Cells(rows, []), [])
    for number, spec in enumerate(features):
        values = tuple(Value(f"f{number}_{place}", type) for place, type in enumerate(spec.types))
        table.columns.append(column := Column(replace(spec, name=str(number)), values=values))
        column.labels = elements_of(table, column) if spec.kind is Kind.SET and settings.relation.ordered else None
    table.measure(table.columns)
    missing = Missing.VALUE if settings.missing is Missing.DROP else settings.missing
    low = [column.name for column in table.columns if column.spec.prefer_low]
    return Encoder(table, replace(settings, bins=None, missing=missing)).encode(concepts, "class", low, "weight")
