"""What a relation is, and what it may know of a column."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from sqlrough.theory.comparisons import Comparison
from sqlrough.theory.kinds import Family, Kind


class Missing(StrEnum):
    VALUE = "value"
    MATCH = "match"
    DROP = "drop"


@dataclass(frozen=True)
class Radius:
    size: str
    """In the column's units or, for dates and times, in microseconds."""
    decimals: int
    """Numbers are compared as they are written, to so many decimals. In binary, 50.1 - 49.9 is above 0.2."""
    of_time: bool
    shown: str


class Compared(Protocol):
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
    usual_radius: str | None = None
    """With one it takes --radius, and every measured column gets a `Radius`."""
