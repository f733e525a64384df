"""Judging views for an ordered decision, by the leave-one-out squared error of all its unions' confidences."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, GranuleCounter
from sqlrough.models.confidences import Step
from sqlrough.models.matching.model import View, vote_rule
from sqlrough.models.matching.pool import USUAL_SMOOTHING, Blend, Brier, Pools
from sqlrough.theory import Loss


class _UnionsBrier(Brier):
    def __init__(self, counter: GranuleCounter, cases: Cases, class_sizes: Sequence[int]) -> None:
        super().__init__(counter, cases)
        self._votes = vote_rule(counter.settings.thresholds, USUAL_SMOOTHING, class_sizes)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("ordered/brier", counts=counts, votes=self._votes)


class OrderedPools(Pools):
    def __init__(self, counter: GranuleCounter, class_sizes: Sequence[int]) -> None:
        super().__init__(counter, class_sizes)
        self.brier = _UnionsBrier(counter, self.cases, class_sizes)

    def losses(self, trials: Sequence[Blend], loss: Loss | None) -> list[Fraction]:
        engine = self.counter.engine
        return engine.each(lambda trial: Fraction(engine.fetch("ordered/trial", **self._form(*trial))[0][0]), trials)

    def steps(self, views: Sequence[View], smoothing: Fraction) -> tuple[Step, ...]:
        """No one confidence sets a row's region."""
        return ()
