"""How an attribute's values were spread over the training rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from sqlrough.models.axis import MISSING, OTHER, Axis

_COMMON = 0.04
_LEAST_SHARE = 1e-4
"""An empty range counts as this, since the index has no value at 0."""


@dataclass(frozen=True)
class Distribution:
    axis: Axis
    rows: tuple[int, ...]
    """For each code of the axis."""
    extent: tuple[str, ...] = ()
    """The least and the greatest value, if it has an order."""

    def beside(self, counts: Sequence[int]) -> "Shift":
        """`counts` has the new rows of each code, and then of each code again for those outside the extent."""
        inside, outside = counts[: self.axis.size], counts[self.axis.size :]
        return Shift(self, tuple(a + b for a, b in zip(inside, outside, strict=True)), sum(outside))


@dataclass(frozen=True)
class Shift:
    old: Distribution
    rows: tuple[int, ...]
    outside: int

    @property
    def drift(self) -> float:
        """Uncommon labels count together, or chance alone would make a small batch drift."""
        old, axis = self.old.rows, self.old.axis
        few = [n for n in range(axis.first, axis.size) if not axis.ordered and old[n] < _COMMON * sum(old)]
        pooled = (
            [sum(rows[n] for n in few), *(each for n, each in enumerate(rows) if n not in few)]
            for rows in (old, self.rows)
        )
        return stability_index(*pooled)

    @property
    def unseen(self) -> int:
        """Rows with a label that the model does not know, or a value outside the training range."""
        return self.outside if self.old.axis.ordered else self.rows[OTHER]

    @property
    def unseen_in_training(self) -> float:
        """The share of the training rows whose labels were too rare to be kept."""
        return 0.0 if self.old.axis.ordered else self.shares([OTHER])[0]

    def shares(self, codes: Sequence[int]) -> tuple[float, float]:
        """Of the old rows and of the new."""
        old, new = (sum(rows[code] for code in codes) / max(sum(rows), 1) for rows in (self.old.rows, self.rows))
        return old, new

    @property
    def missing(self) -> tuple[float, float]:
        return self.shares([MISSING])


def stability_index(old: Sequence[int], new: Sequence[int]) -> float:
    """The population stability index: Σ (new share - old share) · ln(new share / old share).

    >>> round(stability_index([50, 50], [75, 25]), 3)
    0.275
    """
    if not (sum(old) and sum(new)):
        return 0.0
    shares = [[max(rows / sum(each), _LEAST_SHARE) for rows in each] for each in (old, new)]
    return math.fsum((now - then) * math.log(now / then) for then, now in zip(*shares, strict=True))
