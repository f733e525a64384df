"""Opening a model of format 1, which described its columns in less detail."""

from dataclasses import replace
from typing import Any

import msgspec

from sqlrough.columns import Bins, ColumnSpec
from sqlrough.columns.kinds import pairs
from sqlrough.engines import DOUBLE, TEXT, TypeName, family_of
from sqlrough.theory import Family, Kind


class _Origin(msgspec.Struct):
    names: list[str]
    types: list[TypeName]
    marks: tuple[str, ...]
    order: tuple[str, ...] | None
    order_type: TypeName | None
    split: str | None


class _Feature(msgspec.Struct):
    column: str
    kind: Kind
    origin: _Origin
    prefer_low: bool
    bins: Bins | None


class _Model(msgspec.Struct):
    settings: dict[str, Any]
    decision: _Feature
    features: list[_Feature]
    read: dict[str, Any]


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """The document of format 2, but for the labels, which are in the evidence."""
    old = msgspec.convert(document, _Model)
    read: dict[str, Any] = {name: old.read.get(name) for name in ("decimal", "date_order", "case")}

    def spec(feature: _Feature) -> object:
        origin = feature.origin
        found = ColumnSpec(feature.column, feature.kind, origin.types[0], origin.marks, recorded=False, **read)
        if origin.names[1:]:
            ends = (replace(found, name=name, type=type) for name, type in zip(origin.names, origin.types, strict=True))
            found = replace(found, ends=tuple(ends))
        elif origin.types[1:]:
            found = pairs.of_text(found, feature.kind, origin.types)
        elif origin.order:
            type = origin.order_type or TEXT
            found = replace(found, type=DOUBLE if family_of(type) in (Family.INTEGER, Family.DECIMAL) else type)
            found = found.ordered(origin.order)
        return msgspec.to_builtins(replace(found, split=origin.split, cuts=feature.bins, prefer_low=feature.prefer_low))

    return document | {
        "options": old.settings,
        "decision": spec(old.decision),
        "features": list(map(spec, old.features)),
    }
