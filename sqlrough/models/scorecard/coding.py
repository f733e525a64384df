"""Cutting each attribute finely, without looking at the decision, and giving rows their codes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from sqlrough.columns import ColumnSpec
from sqlrough.columns.knowledge import given_bins
from sqlrough.columns.learnable import FEWEST_ROWS
from sqlrough.columns.new_rows import for_new_rows
from sqlrough.engines import Rel, family_of, in_groups_if_very_wide
from sqlrough.models.axis import Axis
from sqlrough.models.features import feature_values
from sqlrough.models.splitter import Splitter
from sqlrough.theory import NUMBERS, Family, Kind

MOST_LABELS = 200


class Coding:
    def __init__(self, splitter: Splitter, ranges: int, sample: str, fewest: int = FEWEST_ROWS) -> None:
        """A column gets so many `ranges` by its rows and as many by its distinct values, in the `sample`.

        A label needs the `fewest` cases to have a code of its own.
        """
        self._fewest = fewest
        table, self._splitter = splitter.table, splitter
        self.engine, self._ranges = table.engine, ranges
        self.features = self.engine.each(lambda column: for_new_rows(table, column), table.attributes)
        self._values = {name: (type, sql) for name, type, sql in feature_values(table, self.features)}
        forms = [self._form(group, not place) for place, group in enumerate(in_groups_if_very_wide(list(self._values)))]
        self._sample = self.engine.side_by_side("scorecard/values", forms, condition=sample)
        self.extents: dict[tuple[int, int], tuple[str, str]] = {}
        """The least and greatest of each feature's part that has an order."""
        found = self.engine.each(self._axes, range(len(self.features)))
        self.axes = [axis for axes in found for axis in axes]

    def is_constant(self, feature: int) -> bool:
        """Whether it has one value throughout, or none."""
        value, extent = self._splitter.table.attributes[feature].values[0], self.extents.get((feature, 0))
        one = extent[0] == extent[1] if extent else [len(a.labels) for a in self.axes if a.feature == feature] == [1]
        return not value.present or (one and value.present == self._splitter.table.cells.rel.rows)

    def sample(self) -> Rel:
        """Its rows with their places, and with each axis's code as c0, c1, …"""
        axes = list(enumerate(self.axes))
        places = self.engine.macros("split/sides").PLACES
        forms = [
            {"axes": group, "carried": None if place else places}
            for place, group in enumerate(in_groups_if_very_wide(axes))
        ]
        return self.engine.side_by_side("scorecard/coded", forms, rows=self._sample, features=self.features)

    def all_rows(self, numbers: Sequence[int], held_out: str) -> Rel:
        """With only these axes, the class, and whether they are `held_out`."""
        axes = [(number, self.axes[number]) for number in numbers]
        rows = self._values_of(list(dict.fromkeys(f"f{axis.feature}_{axis.part}" for _, axis in axes)))
        form = {
            "rows": rows,
            "axes": axes,
            "features": self.features,
            "carried": f"class, weight, {held_out} AS held_out",
        }
        return self.engine.table("scorecard/coded", **form)

    def _form(self, names: Sequence[str], placed: bool = True) -> dict[str, object]:
        form = {"values": {name: self._values[name] for name in names}, "placed": placed}
        return form | {"cells": self._splitter.table.cells.rel, "places": self._splitter.places}

    def _values_of(self, names: Sequence[str]) -> Rel:
        return self.engine.query("scorecard/values", condition="true", **self._form(names))

    def _axes(self, feature: int) -> list[Axis]:
        spec = self.features[feature]
        if spec.family is Family.LIST:
            return [Axis(feature, cuts=("true",), element=element) for element in self._labels(feature, spec)]
        if spec.kind is Kind.NOMINAL:
            return [Axis(feature, groups=tuple((label,) for label in self._labels(feature, spec)))]
        found = [Axis(feature, n, self._cuts(feature, n), special=spec.special) for n in range(len(spec.parts))]
        given = given_bins(self._splitter.table.attributes[feature])
        return [replace(found[0], cuts=given.cuts, given=True)] if given else found

    def _labels(self, feature: int, spec: ColumnSpec) -> list[str]:
        """Those that enough cases have, among all rows."""
        name, whole = f"f{feature}_0", self._sample.rows == self._splitter.rows
        form = {
            "rows": self._sample if whole else self._values_of([name]),
            "value": name,
            "sets": spec.family is Family.LIST,
        }
        form |= {"keyed": self._splitter.cases < self._splitter.rows, "fewest": self._fewest, "most": MOST_LABELS}
        return sorted(_spelled(label, spec.type) for (label,) in self.engine.fetch("scorecard/labels", **form))

    def _cuts(self, feature: int, part: int) -> tuple[str, ...]:
        type = self._values[name := f"f{feature}_{part}"][0]
        ordinary = self.engine.macros("encode/codes").ordinary(name, type, self.features[feature].special)
        slots = self.engine.fetch("scorecard/slots", rows=self._sample, value=ordinary, ranges=self._ranges)
        slots = [(_spelled(least, type), _spelled(greatest, type)) for least, greatest in slots]
        self.extents |= {(feature, part): (slots[0][0], slots[-1][1])} if slots else {}
        if family_of(type) not in NUMBERS:
            return tuple(least for least, _ in slots[1:])
        return tuple(roundest(least, greatest, start) for (least, greatest), (start, _) in pairwise(slots))


def _spelled(text: str, type: str) -> str:
    """In one spelling on all engines, and with no sign on 0."""
    return repr(float(text) + 0) if family_of(type) is Family.FLOAT else text


def roundest(least: str, greatest: str, start: str) -> str:
    """A cut with few digits, at or a little below `start`, after a range that runs from `least` to `greatest`.

    >>> roundest("3", "3", "4"), roundest("7", "7", "13"), roundest("0.1193", "0.1262", "0.1264")
    ('4', '10', '0.125')
    """
    low, high = (Decimal(least) + Decimal(greatest)) / 2 if "inf" not in least else Decimal(greatest), Decimal(start)
    if not high.is_finite():
        return start
    if low < 0 <= high:
        return "0"
    for power in range(high.adjusted() + 1, max(int(high.as_tuple().exponent), high.adjusted() - 15), -1):
        for step in (Decimal(10) ** power, Decimal(10) ** power / 2):
            if (cut := math.floor(high / step) * step) > low:
                return f"{cut.normalize():f}" if abs(power) < 15 else str(cut.normalize())
    return start
