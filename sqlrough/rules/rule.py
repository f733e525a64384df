"""A rule, in the users' own names and values."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from sqlrough.columns import ColumnSpec
from sqlrough.models import Fitted
from sqlrough.theory import IN_TARGET, REST, Region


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
    about: int
    """The class of the rows that it is right about. For a target's negative rule, those outside the target."""
    support: int
    covered: int
    held_out: tuple[int, ...] = ()
    """Those of its rows that it was not drawn from, by class."""

    @classmethod
    def warranted(
        cls, model: Fitted, conditions: tuple[Test, ...], quorum: int, rows: Sequence[int], held_out: Sequence[int] = ()
    ) -> "Rule":
        """With the action that these `rows` of each class warrant."""
        targeted = model.concepts.targeted
        concept = IN_TARGET if targeted else rows.index(max(rows))
        region = model.settings.thresholds.region(Fraction(rows[concept], sum(rows)))
        about = REST if targeted and region is Region.NEGATIVE else concept
        return cls(conditions, quorum, region, concept, about, rows[about], sum(rows), tuple(held_out))

    @property
    def confidence(self) -> float:
        return self.support / self.covered

    @property
    def verdict(self) -> tuple[Region, int]:
        return self.region, self.concept

    def order(self) -> Fraction:
        """From the most confident, with a little doubt about those that have few rows."""
        return -Fraction(self.support + 1, self.covered + 2)

    def premise(self, model: Fitted) -> str:
        conditions = [each.text(model.features[each.feature]) for each in self.conditions]
        if self.quorum < len(conditions):
            return f"at least {self.quorum} of ({'; '.join(conditions)})"
        return " AND ".join(conditions) or "anything"
