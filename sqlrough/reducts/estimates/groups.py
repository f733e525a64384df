"""Estimates under plain equality."""

from collections.abc import Iterable

from sqlrough.granules import Cases, common
from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.estimates.base import Estimate
from sqlrough.theory import Subset

GROUPED_ROWS = 20_000
"""Under plain equality, a step is judged on about so many rows."""
_FEWEST_GROUPS = 40
"""So few whole groups say little about the others, and single rows are drawn instead."""


class ByGroups(Estimate):
    """Under plain equality, adding an attribute is judged on a sample of whole groups, which keeps their conflicts."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        super().__init__(criterion, seed)
        # What the criterion narrows for itself depends on the engine, and so must not steer the samples.
        self._own = criterion.on(criterion.cases)

    def _estimates(self, subsets: list[Subset]) -> list[Score]:
        new = [subset for subset in subsets if subset not in self.known]
        equal = common(dict(enumerate(new))) if new else frozenset()
        if len(new) > 2 and all(len(subset) == len(equal) + 1 for subset in new):
            cases, step = self._sample(equal)
            whole, found = self.criterion.score(self.everything), self.criterion.on(cases).scores(new)
            if step == 1:
                self.criterion.known.update(zip(new, found, strict=True))
            scaled = (Score(*(a + step * (b - a) for a, b in zip(whole, each, strict=True))) for each in found)  # type: ignore[arg-type]
            self.known.update(zip(new, found if step == 1 else scaled, strict=True))
        else:
            self.known.update(zip(new, self.criterion.scores(new), strict=True))
        return [self.known[subset] for subset in subsets]

    def _sample(self, equal: Subset) -> tuple[Cases, int]:
        """Cases, and for how many each stands."""
        own = self._own
        base, cases = own.narrowest(equal)
        if (step := cases.rel.rows // GROUPED_ROWS) < 2:
            return self._narrow(equal) if own.worth_narrowing(cases, len(self.everything)) else cases, 1
        if own.planner.profiles(cases.rel.rows, equal) >= _FEWEST_GROUPS * step:
            sample = self._sampler.thinned(cases, step, equal)
            unsettled = own.unsettled(sample, equal) if own.open_if and base != equal else sample
            if 3 * unsettled.rel.rows < sample.rel.rows:
                self._narrow(equal)
                return self._sample(equal)
            if 1 / 2 < sample.rel.rows * step / cases.rel.rows < 2:  # or a few groups hold most of the rows
                return unsettled, step
        return self._sampler.thinned(cases, step, None), step

    def _narrow(self, equal: Subset) -> Cases:
        cases = self._own.unsettled(self._own.narrowest(equal)[1], equal)
        for scorer in (self._own, self.criterion):
            scorer.remember(equal, cases)
        return cases

    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        wanted = list(subsets)
        bad = {subset for subset in wanted if subset in self.known and not self.criterion.accepts(self.known[subset])}
        self.criterion.scores(subset for subset in wanted if subset not in bad)
        return [subset not in bad and self.criterion.good([subset])[0] for subset in wanted]

    def surely_good(self, subsets: Iterable[Subset]) -> list[bool]:
        return self.criterion.good(subsets)
