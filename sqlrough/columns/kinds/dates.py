"""Dates and times written as text."""

from dataclasses import replace

from sqlrough.columns.spec import ColumnSpec
from sqlrough.columns.words import Shapes
from sqlrough.io.options import DateOrder


def describe(spec: ColumnSpec, shapes: Shapes) -> ColumnSpec:
    type = "TIME" if "clock" in shapes else "TIMESTAMP" if any(shape.timed for shape in shapes.values()) else "DATE"
    return with_order(replace(spec, type=type), shapes)


def with_order(spec: ColumnSpec, shapes: Shapes) -> ColumnSpec:
    """A day above 12 shows the order, unless that is given."""
    shown = shapes["date"].date_order if "date" in shapes else None
    return replace(spec, date_order=spec.date_order or (DateOrder(shown) if shown else None))


def are_plain(shapes: Shapes) -> bool:
    """Whether a cast reads them all."""
    return not shapes.among(["date", "clock"]) and not any(each.timed or each.impossible for each in shapes.values())
