"""Tolerance: two numbers match if they differ by no more than a radius. sql/definitions/match.sql has the test."""

from dataclasses import dataclass
from typing import Any

from sqlrough.theory.comparisons import Comparison, Encoding


@dataclass(frozen=True)
class Radius:
    size: str
    """In the column's units or, for dates and times, in microseconds."""
    decimals: int
    """Numbers are compared as they are written, to so many decimals. In binary, 50.1 - 49.9 is above 0.2."""
    of_time: bool
    shown: str


@dataclass(frozen=True)
class Within(Comparison):
    name: str = "within"
    signs: tuple[str, str] = ("≈", "≈")
    encoding: Encoding | None = Encoding.SPANS
    radius: Radius | None = None

    def predicate(self, definitions: Any, x: str, y: str) -> str:
        return str(definitions.within(x, y, self.radius))

    def worded(self, name: str, value: str) -> str:
        assert self.radius
        return f"{name} is within {self.radius.shown} of {value}"
