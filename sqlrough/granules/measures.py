"""From the whole-number totals that SQL gives to entropy, cost and realised loss."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.theory import Loss, Region


def rough_entropy(sizes: Iterable[Sequence[int]], rows: int) -> float:
    """Σ (|[x]| / n) · log₂ |[x]|, from (granule size, rows that have it).

    >>> rough_entropy([(2, 2), (1, 2)], rows=4)
    1.0
    """
    return math.fsum([size * count * math.log2(size) for size, count in sizes]) / rows


def expected_cost(totals: Sequence[Row], loss: Loss, decisions: int) -> float:
    """The cost of one subset, from its rows of definitions/measures/cost.sql. `decisions` is rows times concepts."""
    expected = [math.fsum([row[place] / row[1] for row in totals]) for place in range(2, 7)]
    expected.append(max(0.0, decisions - math.fsum(expected)))
    losses = (loss.pp, loss.pn, loss.bp, loss.bn, loss.np, loss.nn)
    return math.fsum(float(each) * rows for each, rows in zip(losses, expected, strict=True))


@dataclass(frozen=True)
class Outcomes:
    """Rows by the region that they were put in, and by whether they belong to the concept judged."""

    rows: dict[tuple[Region, bool], int]
    targeted: bool

    @classmethod
    def of(cls, totals: Iterable[Row], targeted: bool) -> "Outcomes":
        return cls({(Region(region), bool(inside)): rows for *_, region, inside, rows in totals}, targeted)

    def loss(self, loss: Loss) -> Fraction:
        """What the decisions cost. Without a target, a row that is not positive is deferred."""

        def each(region: Region, inside: bool) -> Fraction:
            return loss.of(region, inside) if self.targeted or region is Region.POSITIVE else loss.bp

        return sum((rows * each(*outcome) for outcome, rows in self.rows.items()), Fraction(0))

    def all_deferred(self) -> "Outcomes":
        sides = {inside: sum(n for (_, side), n in self.rows.items() if side == inside) for inside in (True, False)}
        return Outcomes({(Region.BOUNDARY, inside): rows for inside, rows in sides.items()}, self.targeted)
