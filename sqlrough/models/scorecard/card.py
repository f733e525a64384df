"""A scorecard as it is saved: whole points for each granule of a few tables, and no rows."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product
from typing import ClassVar

from sqlrough.columns import ColumnSpec
from sqlrough.models.axis import Axis
from sqlrough.models.confidences import STEPS
from sqlrough.models.fitted import Fitted

DOUBLING = 40
"""So many points double the odds."""
NEVER = 10**9
"""A score that no row reaches."""
GIVES_AWAY = 0.85
"""An attribute that by itself removes this share of the log loss may have been recorded after the outcome."""
_BANDS = (0, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 75, 80, 85, 90, 95, 98, 99)
"""The least confidence of each band, in per cent."""


@dataclass(frozen=True)
class PointsTable:
    """Its granules are the combinations of its axes' codes, of which the last changes fastest."""

    axes: tuple[Axis, ...]
    points: tuple[tuple[int, ...], ...]
    """For each granule and class, measured from the table's mean. Of two classes, only the first has points."""
    rows: tuple[tuple[int, ...], ...]
    """The training rows of each granule and class."""

    @cached_property
    def granules(self) -> list[tuple[int, ...]]:
        return list(product(*(range(axis.size) for axis in self.axes)))

    @property
    def flat_points(self) -> list[int]:
        return [each for points in self.points for each in points]

    @property
    def seen(self) -> str:
        """1 for each granule that held training rows, and else 0."""
        return "".join(str(int(any(rows))) for rows in self.rows)

    def wording(self, features: Sequence[ColumnSpec], granule: int, most_labels: int = 3) -> str:
        parts = zip(self.axes, self.granules[granule], strict=True)
        return "; ".join(axis.condition(features[axis.feature], [code], most_labels) for axis, code in parts)


@dataclass(frozen=True)
class Branch:
    """Of the tree from which rules are drawn: those of its parent's rows that have one of some codes."""

    rows: tuple[int, ...]
    """By class."""
    expected: tuple[int, ...]
    """The rows of each class that the card expects there, in thousandths. It is less noisy than the count."""
    codes: tuple[int, ...] = ()
    axis: Axis | None = None
    """By which its children are told apart."""
    children: tuple["Branch", ...] = ()
    held_out: tuple[int, ...] = ()
    """Those of its rows that the tree was not grown on, by class."""


@dataclass(frozen=True, kw_only=True)
class Scorecard(Fitted):
    name: ClassVar[str] = "scorecard"
    format: ClassVar[int] = 3
    doubling: ClassVar[int] = DOUBLING

    base: tuple[int, ...]
    tables: tuple[PointsTable, ...]
    tree: Branch
    time: str | None
    """The column by which the held-out rows were the latest, if they were."""
    lasting_share: float
    """What the points were multiplied by, since they faded on those rows."""

    @property
    def thresholds(self) -> tuple[int, int]:
        """Of two classes: the least score that is positive, and the greatest that is negative."""
        return _least_score(self.settings.thresholds.alpha), -_least_score(1 - self.settings.thresholds.beta)

    @property
    def starts(self) -> list[int]:
        """Where each table's granules start among all, and how many there are."""
        return [0, *accumulate(len(table.rows) for table in self.tables)]

    def giveaways(self) -> list[str]:
        def log_loss(granules: Sequence[tuple[int, ...]]) -> float:
            return -sum(n * math.log((n + 0.5) / (sum(rows) + len(rows) / 2)) for rows in granules for n in rows)

        most = (1 - GIVES_AWAY) * log_loss([self.class_sizes])
        found = (table.axes[0] for table in self.tables if not table.axes[1:] and log_loss(table.rows) < most)
        return list(dict.fromkeys(self.features[axis.feature].name for axis in found))

    def points_moved(self) -> dict[str, float]:
        """How many points each attribute moves a training row by on average, from the most."""
        found = defaultdict[str, float](float)
        for table in self.tables:
            moved = sum(sum(rows) * max(map(abs, own)) for own, rows in zip(table.points, table.rows, strict=True))
            for axis in table.axes:
                found[self.features[axis.feature].name] += moved / sum(self.class_sizes) / len(table.axes)
        return dict(sorted(found.items(), key=lambda each: -each[1]))

    def wordings(self) -> list[str]:
        """Of all granules. One that has no points is never a reason, and needs none."""
        return [
            table.wording(self.features, granule) if any(points) else ""
            for table in self.tables
            for granule, points in enumerate(table.points)
        ]

    def bands(self) -> list[tuple[int, int]]:
        """For each whole per cent of confidence, the held-out rows of its band inside and outside the class."""
        starts = [max(start for start in _BANDS if start <= percent) for percent in range(101)]
        found = {start: [0, 0] for start in _BANDS}
        for each in self.held_out:
            band = found[starts[each.step * 100 // STEPS]]
            band[0], band[1] = band[0] + each.inside, band[1] + each.outside
        return [(found[start][0], found[start][1]) for start in starts]


def _least_score(confidence: Fraction) -> int:
    """The least score that has at least this confidence, exactly.

    >>> _least_score(Fraction(3, 4)), _least_score(Fraction(2, 3)), _least_score(Fraction(1, 2))
    (64, 40, 0)
    """
    if confidence in (0, 1):
        return NEVER if confidence else -NEVER
    odds = confidence / (1 - confidence)
    near = round(DOUBLING * (math.log2(odds.numerator) - math.log2(odds.denominator)))
    return next(score for score in range(near - 1, near + 2) if Fraction(2) ** score >= odds**DOUBLING)
