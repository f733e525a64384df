"""The matching model: training rows, and the ways of matching a new row with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import ClassVar

from sqlrough.engines import DuckDB, Rel
from sqlrough.models.fitted import Fitted
from sqlrough.theory import Delta, Thresholds

VOTE = 1 << 40
"""A view's vote is held in so many whole units, so that sums do not depend on their order."""


@dataclass(frozen=True)
class View:
    """One way of finding like cases: those that match on `quorum` of these features."""

    features: tuple[int, ...]
    quorum: int

    @property
    def delta(self) -> Delta:
        return Delta(Fraction(self.quorum, len(self.features)) if self.features else Fraction(1))


@dataclass(frozen=True, kw_only=True)
class MatchingModel(Fitted):
    name: ClassVar[str] = "matching"
    format: ClassVar[int] = 2

    views: tuple[View, ...]
    smoothing: Fraction = Fraction(0)
    loo_loss: float | None = None

    def evidence(self, engine: DuckDB) -> Rel:
        """As a feature table, with row numbers below 0."""
        (path := engine.folder / engine.new_name("model")).write_bytes(self.file)
        return engine.store("evidence", engine.macros("model/file").evidence(path))


def vote_rule(thresholds: Thresholds, smoothing: Fraction, class_sizes: Sequence[int]) -> dict[str, object]:
    """For model/votes.sql. Rounding down costs a view up to two units, which a confidence of exactly α gets back."""
    alpha, beta = thresholds.alpha * VOTE // 1 - 2, thresholds.beta * VOTE // 1 + bool(thresholds.beta)
    below = accumulate(class_sizes[:-1])
    priors = [VOTE - VOTE * rows // sum(class_sizes) if smoothing else VOTE // 2 for rows in below]  # of ordered unions
    return {"alpha": alpha, "beta": beta, "unit": VOTE, "smoothing": float(smoothing), "priors": priors}
