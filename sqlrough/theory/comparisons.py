"""When row y matches row x on one value."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any


class Encoding(StrEnum):
    """How values become the integer codes that the fast plans need. Each names the predicate on its codes."""

    LABELS = "same"
    RANKS = "at_least"
    BITS = "covers_bits"
    SPANS = "between"
    """Its predicate also takes the codes of a value's two ends, so `part_matches` calls it, and not `holds`."""


@dataclass(frozen=True)
class Comparison:
    """One with no `encoding` still works everywhere, by the plain join on the values themselves.

    >>> AT_LEAST.sign, AT_LEAST.reverse.sign, SAME.reverse == SAME
    ('≥', '≤', True)
    """

    name: str
    signs: tuple[str, str]
    """How it reads in a rule, and how its reverse does."""
    encoding: Encoding | None = None
    backward: bool = False
    apart: tuple[str, ...] = ()
    """Numbers that match only themselves."""

    def predicate(self, definitions: Any, x: str, y: str) -> str:
        """SQL on two known values: the macro of this name among the `definitions` of match.sql, unless overridden."""
        return str(getattr(definitions, self.name)(x, y))

    def holds(self, definitions: Any, x: str, y: str, coded: bool = False) -> str:
        x, y = (y, x) if self.backward else (x, y)
        if coded and self.encoding:
            return str(getattr(definitions, self.encoding)(x, y))
        usual = self.predicate(definitions, x, y)
        return str(definitions.unless_apart(x, y, self.apart, usual)) if self.apart else usual

    def worded(self, name: str, value: str) -> str:
        return f"{name} {self.sign} {value}"

    @property
    def reverse(self) -> "Comparison":
        """The same with x and y changing places."""
        return self if self.signs[0] == self.signs[1] else replace(self, backward=not self.backward)

    @property
    def sign(self) -> str:
        return self.signs[self.backward]

    @property
    def is_equality(self) -> bool:
        return self.encoding is Encoding.LABELS

    @property
    def is_order(self) -> bool:
        return self.encoding in (Encoding.RANKS, Encoding.BITS)

    @property
    def on_bits(self) -> bool:
        return self.encoding is Encoding.BITS


@dataclass(frozen=True)
class Span(Comparison):
    """A value matches those between two ends, which must include it. If y matches x, then x must match y.

    A subclass says what the ends are, and runs on the fast plans.
    """

    name: str = "span"
    signs: tuple[str, str] = ("≈", "≈")
    encoding: Encoding | None = Encoding.SPANS

    def number(self, definitions: Any, value: str) -> str:
        """SQL for where a value lies on the scale of the ends."""
        return value

    def ends(self, number: str) -> tuple[str, str]:
        """SQL for the lowest and the highest number that match this one."""
        raise NotImplementedError

    def predicate(self, definitions: Any, x: str, y: str) -> str:
        return str(definitions.between(self.number(definitions, y), *self.ends(self.number(definitions, x))))


SAME = Comparison("same", ("=", "="), Encoding.LABELS)
SAME_SET = Comparison("same_set", ("=", "="), Encoding.LABELS)
AT_LEAST = Comparison("at_least", ("≥", "≤"), Encoding.RANKS)
AT_MOST = AT_LEAST.reverse
COVERS = Comparison("covers", ("⊇", "⊆"), Encoding.BITS)
