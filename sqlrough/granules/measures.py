"""From the whole-number totals that SQL gives to entropy, cost and realised loss."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.theory import Loss, Region

_HALF_BITS = 31


def rough_entropy(sizes: Iterable[Sequence[int]], rows: int) -> float:
    """Σ (|[x]| / n) · log₂ |[x]|, from (granule size, rows that have it).

    >>> rough_entropy([(2, 2), (1, 2)], rows=4)
    1.0
    """
    return math.fsum([size * count * math.log2(size) for size, count in sizes]) / rows


def expected_cost(totals: Sequence[Row], loss: Loss, decisions: int) -> float:
    """The cost of one subset, from its rows of definitions/measures/cost.sql. `decisions` is rows times concepts."""
    rows, inside = dict.fromkeys(Region, 0), dict.fromkeys(Region, 0)
    for _, region, count, high, low in totals:
        rows[region] += count
        inside[region] += (high << _HALF_BITS) + low
    rows[Region.NEGATIVE] += decisions - sum(rows.values())
    one = 1 << 2 * _HALF_BITS
    cost = sum(
        loss.of(each, True) * inside[each] + loss.of(each, False) * (one * rows[each] - inside[each]) for each in Region
    )
    return float(cost / one)


@dataclass(frozen=True)
class Outcomes:
    """Rows by the region that they were put in, and by whether they belong to the concept judged."""

    rows: dict[tuple[Region, bool], int]
    targeted: bool

    @classmethod
    def of(cls, totals: Iterable[Row], targeted: bool) -> "Outcomes":
        return cls({(Region(region), bool(inside)): rows for *_, region, inside, rows in totals}, targeted)

    @classmethod
    def of_decision(cls, rows: Sequence[int], concept: int, region: Region, targeted: bool) -> "Outcomes":
        """One decision about a `concept`, for so many `rows` of each class."""
        return cls({(region, True): rows[concept], (region, False): sum(rows) - rows[concept]}, targeted)

    def loss(self, loss: Loss) -> Fraction:
        """What the decisions cost. Without a target, a row that is not positive is deferred."""

        def each(region: Region, inside: bool) -> Fraction:
            return loss.of(region, inside) if self.targeted or region is Region.POSITIVE else loss.bp

        return sum((rows * each(*outcome) for outcome, rows in self.rows.items()), Fraction(0))

    @property
    def deferred(self) -> int:
        return sum(rows for (region, _), rows in self.rows.items() if not region.decides(self.targeted))

    def all_deferred(self) -> "Outcomes":
        sides = {inside: sum(n for (_, side), n in self.rows.items() if side == inside) for inside in (True, False)}
        return Outcomes({(Region.BOUNDARY, inside): rows for inside, rows in sides.items()}, self.targeted)
