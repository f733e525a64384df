"""The relations: which comparisons each asks of an attribute."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from sqlrough.theory.comparisons import SAME, SAME_SET, Comparison
from sqlrough.theory.kinds import Family, Kind
from sqlrough.theory.tolerance import Radius, Within


class Missing(StrEnum):
    VALUE = "value"
    MATCH = "match"
    DROP = "drop"


class Compared(Protocol):
    """What a relation may know of a column."""

    @property
    def kind(self) -> Kind: ...

    @property
    def family(self) -> Family: ...

    @property
    def radius(self) -> Radius | None: ...


@dataclass(frozen=True)
class Relation:
    name: str
    comparisons: Callable[[Compared], tuple[Comparison, ...]]
    """One for each part of the column's values."""
    missing: Missing = Missing.VALUE
    binned: bool = False
    ordered: bool = False
    """Whether it says which row is better, so that confidence has two sides."""


def equal(column: Compared) -> tuple[Comparison, ...]:
    return (SAME_SET if column.family is Family.LIST else SAME,) * column.kind.traits.parts


EQUALITY = Relation("equality", equal, binned=True)
DOMINANCE = Relation(
    "dominance", lambda column: column.kind.traits.dominance or equal(column), Missing.MATCH, ordered=True
)
TOLERANCE = Relation(
    "tolerance",
    lambda column: (Within(radius=column.radius),) * column.kind.traits.parts if column.radius else equal(column),
)
RELATIONS = {each.name: each for each in (EQUALITY, DOMINANCE, TOLERANCE)}
