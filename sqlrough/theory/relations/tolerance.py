"""Tolerance: two numbers match if they differ by no more than a radius."""

from dataclasses import dataclass
from typing import Any

from sqlrough.theory.comparisons import Comparison, Span
from sqlrough.theory.relations.base import Compared, Radius, Relation
from sqlrough.theory.relations.equality import equal


@dataclass(frozen=True, kw_only=True)
class Within(Span):
    radius: Radius

    def number(self, definitions: Any, value: str) -> str:
        return str(definitions.as_written(value, self.radius))

    def ends(self, number: str) -> tuple[str, str]:
        size = f"CAST('{self.radius.size}' AS DECIMAL(37, {self.radius.decimals}))"
        return f"{number} - {size}", f"{number} + {size}"

    def worded(self, name: str, value: str) -> str:
        return f"{name} is within {self.radius.shown} of {value}"


def _close(column: Compared) -> tuple[Comparison, ...]:
    return (Within(radius=column.radius),) * column.kind.traits.parts if column.radius else equal(column)


TOLERANCE = Relation("tolerance", _close, usual_radius="0.1")
