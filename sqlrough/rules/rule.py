"""A rule, in the users' own names and values."""

from dataclasses import dataclass
from typing import Any, Protocol

from sqlrough.columns import ColumnSpec, plain_number
from sqlrough.models import Fitted
from sqlrough.theory import NUMBERS, Comparison, Family, Region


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
            return _in_bin(spec, spec.cuts.own, spec.cuts.cuts, int(first))
        if spec.family is Family.LIST:
            shown = "{" + ", ".join(first) + "}"
        else:
            parts = (plain_number(*each) for each in zip(self.values, spec.parts, strict=True))
            shown = spec.order[int(first)] if spec.order else spec.kind.traits.written.format(", ".join(parts))
        return f"{spec.name} {self.comparisons[0].sign} {shown}"


class Test(Protocol):
    """A condition of either model."""

    @property
    def feature(self) -> int: ...

    @property
    def values(self) -> tuple[Any, ...]: ...

    def text(self, spec: ColumnSpec) -> str: ...


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Test, ...]
    quorum: int
    region: Region
    concept: int
    support: int
    """The rows that it covers and is right about. For a target's negative rule, those outside the target."""
    covered: int
    coverage: float
    """The support's share of all such rows."""

    @property
    def confidence(self) -> float:
        return self.support / self.covered

    def premise(self, model: Fitted) -> str:
        conditions = [each.text(model.features[each.feature]) for each in self.conditions]
        if self.quorum < len(conditions):
            return f"at least {self.quorum} of ({'; '.join(conditions)})"
        return " AND ".join(conditions) or "anything"


def _in_bin(spec: ColumnSpec, alone: tuple[str, ...], starts: tuple[str, ...], code: int) -> str:
    name, (own, cuts) = spec.name, ([plain_number(each, spec) for each in texts] for texts in (alone, starts))
    if code > len(cuts):
        return f"{name} = {own[code - len(cuts) - 1]}"
    low, high = ["", *cuts, ""][code : code + 2]
    text = f"{low} ≤ {name} < {high}" if low and high else f"{name} ≥ {low}" if low else f"{name} < {high}"
    key: Any = float if spec.family in NUMBERS else str  # a date's text sorts as it does
    inside = [each for each in own if (not low or key(low) <= key(each)) and (not high or key(each) < key(high))]
    return (text if low or high else f"{name} is known") + (f" (but not {', '.join(inside)})" if inside else "")
