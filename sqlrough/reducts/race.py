"""Costs on a large table: a subset gets ever more probes for as long as it might beat the best so far."""

import math
from collections.abc import Iterable
from dataclasses import replace

from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.estimates import Estimate
from sqlrough.reducts.estimates import probes as by_probes
from sqlrough.theory import Subset

_HEATS = ((1 / 12, 8), (1 / 3, 2), (1, 1))
"""After the few probes: the share of the rows that are probes, and how many of a batch go on to them."""
MOST_PAIRS_COMPARED, MOST_CLOSE_PAIRS = 200_000_000, 400_000
_JUST_BEHIND = 1e-6
_SAMPLING_ERROR = 1.0
"""How far one probe's cost is from the mean, as a share. A subset that is behind by its probes' error may yet win."""


class Race(Estimate):
    """The least score that it gives is always an exact one."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        super().__init__(criterion, seed)
        sizes = [by_probes.FEW_PROBES, *(math.ceil(share * criterion.counter.rows) for share, _ in _HEATS[:-1])]
        self._heats = [*map(self._sampler.representative, sizes), criterion]
        self._entered = {self.everything}
        self._close = self._on_close_pairs()

    def _on_close_pairs(self) -> Criterion | None:
        """A long subset matches only pairs that agree on many attributes. If those are few, it is scored on them."""
        criterion, sample = self.criterion, self._heats[0]
        rows, probes = criterion.cases.rel.rows, sample.cases.asked_rows.rows
        if rows * rows > MOST_PAIRS_COMPARED or not probes:
            return None
        least = sample.planner.least_agreeing(sample.cases, MOST_CLOSE_PAIRS * probes // rows)
        return criterion.on(replace(criterion.cases, least_agreeing=least))

    def _estimates(self, subsets: list[Subset]) -> list[Score]:
        exact, quorum = self.criterion.known, self.counter.settings.delta.quorum
        self._entered.update(subsets)
        if close := self._close:
            long = [subset for subset in subsets if quorum(len(subset)) >= close.cases.least_agreeing]
            exact.update(zip(long, close.scores(long), strict=True))
        self._heats[0].scores([self._best(), *(subset for subset in subsets if subset not in exact)])
        for heat, (_, most) in enumerate(_HEATS, 1):
            values = self._values(subset for subset in subsets if self._heat_of(subset) == heat - 1)
            probes = max(self._heats[heat - 1].cases.asked_rows.rows, 1)
            to_beat = exact[self._best()].value * (1 + _SAMPLING_ERROR / math.sqrt(probes))
            if ahead := sorted((subset for subset in values if values[subset] <= to_beat), key=values.__getitem__):
                self._heats[heat].scores([self._best(), *ahead[:most]])
        floor = exact[self._best()].value * (1 + _JUST_BEHIND) + _JUST_BEHIND
        return [exact.get(subset, Score(max(value, floor))) for subset, value in self._values(subsets).items()]

    def _best(self) -> Subset:
        exact = self.criterion.known
        return min(
            exact.keys() & (self._entered | self.known.keys()),
            key=lambda subset: (exact[subset].value, len(subset), sorted(subset)),
        )

    def _heat_of(self, subset: Subset) -> int:
        return max(heat for heat, scorer in enumerate(self._heats) if subset in scorer.known)

    def _values(self, subsets: Iterable[Subset]) -> dict[Subset, float]:
        """A sample errs alike for like subsets, so its error for the best one is taken off."""
        best, heats = self._best(), {subset: self._heats[self._heat_of(subset)] for subset in subsets}
        error = {heat: heat.score(best).value - self.criterion.known[best].value for heat in set(heats.values())}
        return {subset: heat.known[subset].value - error[heat] for subset, heat in heats.items()}

    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        return self.criterion.good(subsets)

    surely_good = good
