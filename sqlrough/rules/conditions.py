"""The conditions of the papers' rules: a row's value against a seed's, or against a run of neighbouring ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlrough.columns import Bins, ColumnSpec, plain_number
from sqlrough.theory import NUMBERS, SAME, Comparison, Family


@dataclass(frozen=True)
class Condition:
    feature: int
    comparisons: tuple[Comparison, ...]
    values: tuple[Any, ...]
    """As text; a list for a set; None for a missing value."""

    def text(self, spec: ColumnSpec) -> str:
        if (first := self.values[0]) is None:
            return f"{spec.name} is missing"
        if spec.cuts:
            return _in_bins(spec, spec.cuts, [int(first)])
        if spec.family is Family.LIST:
            shown = "{" + ", ".join(first) + "}"
        else:
            parts = (plain_number(*each) for each in zip(self.values, spec.parts, strict=True))
            shown = spec.order[int(first)] if spec.order else spec.kind.traits.written.format(", ".join(parts))
        return (SAME if spec.is_special(first) else self.comparisons[0]).worded(spec.name, shown)


@dataclass(frozen=True)
class Run:
    """Neighbouring bins, steps of an order, or whole numbers."""

    feature: int
    steps: tuple[int, ...]

    @classmethod
    def of(cls, test: object, spec: ColumnSpec) -> "Run | None":
        """A condition as a run, if it can have neighbours."""
        if not isinstance(test, Condition):
            return test if isinstance(test, Run) else None
        ordered = spec.cuts or spec.order or (spec.family in NUMBERS and spec.kind.traits.measured)
        whole = not test.values[1:] and re.fullmatch(r"(-?\d{1,15})(\.0+)?", str(test.values[0]))
        if not (ordered and whole and test.comparisons[0].is_equality):
            return None
        step = int(whole[1])
        special = 0 < step - len(spec.cuts.cuts) <= len(spec.special) if spec.cuts else spec.is_special(step)
        return None if special else cls(test.feature, (step,))

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(map(str, self.steps))

    def joined(self, other: "Run", spec: ColumnSpec) -> "Run | None":
        """A value that is a bin by itself is the neighbour of the range around it."""
        steps = sorted({*self.steps, *other.steps})
        ranges = [step for step in steps if not spec.cuts or step <= len(spec.cuts.cuts)]
        if not ranges or ranges[-1] - ranges[0] >= len(ranges):
            return None
        if spec.cuts and not set(steps[len(ranges) :]) <= _alone_within(spec, spec.cuts, ranges).keys():
            return None
        return Run(self.feature, tuple(steps))

    def text(self, spec: ColumnSpec) -> str:
        if spec.cuts:
            return _in_bins(spec, spec.cuts, self.steps)
        if spec.order:
            return f"{spec.name} is {spec.order[self.steps[0]]} to {spec.order[self.steps[-1]]}"
        return f"{spec.name} is one of {', '.join(self.values)}"


def implies(narrow: object, wide: object, spec: ColumnSpec) -> bool:
    """Whether every value that meets one condition plainly meets the other."""
    if not (isinstance(narrow, Condition) and isinstance(wide, Condition)) or narrow == wide:
        return narrow == wide
    [how, *others], ends = wide.comparisons, (narrow.values[0], wide.values[0])
    if others or narrow.comparisons != wide.comparisons or how.sign not in "≥≤" or how.apart or None in ends:
        return False
    return bool(spec.order or spec.family in NUMBERS) and (Decimal(ends[0]) >= Decimal(ends[1])) == (how.sign == "≥")


def _ends(spec: ColumnSpec, bins: Bins, ranges: Sequence[int]) -> tuple[str, str]:
    ends = ["", *(plain_number(each, spec) for each in bins.cuts), ""]
    return ends[ranges[0]], ends[ranges[-1] + 1]


def _alone_within(spec: ColumnSpec, bins: Bins, ranges: Sequence[int]) -> dict[int, str]:
    """The values that are bins by themselves and lie within these ranges, by their codes."""
    low, high = _ends(spec, bins, ranges)
    key: Any = float if spec.family in NUMBERS else str  # a date's text sorts as it does
    own = enumerate((plain_number(each, spec) for each in bins.own), len(bins.cuts) + 1)
    return {n: each for n, each in own if (not low or key(low) <= key(each)) and (not high or key(each) < key(high))}


def _in_bins(spec: ColumnSpec, bins: Bins, codes: Sequence[int]) -> str:
    name = spec.name
    if not (ranges := [code for code in codes if code <= len(bins.cuts)]):
        return f"{name} = {plain_number(bins.own[codes[0] - len(bins.cuts) - 1], spec)}"
    (low, high), alone = _ends(spec, bins, ranges), _alone_within(spec, bins, ranges)
    text = f"{low} ≤ {name} < {high}" if low and high else f"{name} ≥ {low}" if low else f"{name} < {high}"
    others = [f"{name} ≠ {value}" for code, value in alone.items() if code not in codes]
    return " and ".join([text] * bool(low or high) + others) or f"{name} is known"
