"""Searching a large table: samples rank the subsets, and only a winner is counted in full.

The result stays exact. Whatever the samples suggested, the winner is confirmed on all rows, and each of its attributes
is shown to be needed by rows that are lost without it.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, common
from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.samples import Sampler
from sqlrough.theory import Subset

MOST_JOINED_IN_FULL = 2_500
"""With more distinct rows than this, a search under any relation but plain equality goes by probes."""
FEW_PROBES, SOME_PROBES, MANY_PROBES = 192, 380, 1_500
"""Few are enough where one lost row refutes a subset. To tell how much is lost takes more."""
GROUPED_ROWS = 20_000
"""Under plain equality, a step is judged on about so many rows."""
MOST_COUNTED_AT_ONCE = 30_000
"""Up to here, planning a count takes much of its time. So the rows are one part, and some probes do for many."""
_PARTS = ((0, 1 / 12), (1 / 12, 1 / 5), (1 / 5, 1))
_FEWEST_GROUPS = 40
"""So few whole groups say little about the others, and single rows are drawn instead."""


class Estimate(ABC):
    """A criterion as far as samples show. A search takes it in the criterion's place."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        self.criterion, self._sampler = criterion, Sampler(criterion, seed)
        self.everything, self.monotone, self.engine = criterion.everything, criterion.monotone, criterion.engine
        self.counter, self.lost = criterion.counter, criterion.lost
        self.known: dict[Subset, Score] = {}

    def scores(self, subsets: Iterable[Subset]) -> list[Score]:
        wanted, exact = list(subsets), self.criterion.known
        if others := [subset for subset in dict.fromkeys(wanted) if subset not in exact]:
            self.known.update(zip(others, map(self.criterion.bounded, self._estimates(others)), strict=True))
        self.known.update((subset, exact[subset]) for subset in wanted if subset in exact)
        return [self.known[subset] for subset in wanted]

    def score(self, subset: Subset) -> Score:
        return self.scores([subset])[0]

    def for_advice(self, subsets: list[Subset]) -> list[Score]:
        """Scores by which users choose an epsilon. They are exact where that takes little time."""
        if self.criterion.cases.rel.rows <= MOST_COUNTED_AT_ONCE and self.criterion.loses_few_rows:
            self.criterion.scores(subsets)
        return self.scores(subsets)

    @abstractmethod
    def _estimates(self, subsets: list[Subset]) -> list[Score]: ...

    @abstractmethod
    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        """Which seem good."""

    @abstractmethod
    def surely_good(self, subsets: Iterable[Subset]) -> list[bool]:
        """Which are good, on all rows."""

    def confirms(self, subset: Subset) -> bool:
        """Whether a search's result is good. If not, it no longer seems so."""
        return self.surely_good([subset])[0]

    def surely_good_soon(self, subsets: list[Subset]) -> Subset | None:
        """One of these that is good, if trying the likeliest one at a time finds one."""
        return None

    def sharpen(self) -> None:  # noqa: B027
        """The search is over, and the scores from now on are for users to read."""


class ByProbes(Estimate):
    """A few rows' granules are counted against all the evidence, which takes time in step with the rows."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        super().__init__(criterion, seed)
        criterion.score(frozenset())  # which takes no join
        self._one_row_refutes = not criterion.epsilon and not criterion.may_gain
        large = criterion.cases.rel.rows > MOST_COUNTED_AT_ONCE
        self._shares: Sequence[tuple[float, float]] = _PARTS if large else [(0, 1)]
        self._many = MANY_PROBES if large else SOME_PROBES
        self._sample = self._sampler.representative(FEW_PROBES if self._one_row_refutes else self._many)
        self._suspects: Criterion | None = None
        """Rows that earlier winners lost. Other subsets are likely to lose them too."""
        self._refuted: set[Subset] = set()
        self._margin = Fraction(0)
        """By how much the sample has been too hopeful."""
        self._parts: dict[tuple[float, float], Criterion] = {}

    def sharpen(self) -> None:
        if self._one_row_refutes and self.criterion.loses_few_rows:
            self._sample = self._sampler.representative(self._many)

    def _estimates(self, subsets: list[Subset]) -> list[Score]:
        found = dict(zip(subsets, self._sample.scores(subsets), strict=True))
        if suspects := self._suspects:
            passing = [subset for subset in subsets if not self.lost(found[subset])]
            for subset, score in zip(passing, suspects.scores(passing), strict=True):
                found[subset] = self.criterion.refined(found[subset], score) if self.lost(score) else found[subset]
        return list(found.values())

    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        criterion, wanted = self.criterion, list(subsets)
        return [
            criterion.accepts(score)
            if subset in criterion.known
            else subset not in self._refuted and self.lost(score) + self._margin <= criterion.epsilon
            for subset, score in zip(wanted, self.scores(wanted), strict=True)
        ]

    def confirms(self, subset: Subset) -> bool:
        if subset in self.criterion.known:
            return self.criterion.good([subset])[0]
        hoped = self.lost(self.score(subset))
        early = self._one_row_refutes and len(self._shares) > 1 and not self.criterion.planner.groupable(subset)
        for judge in [self._part(self._shares[0]), self.criterion] if early else [self.criterion]:
            counts = judge.count(subset)
            if not judge.good([subset])[0]:
                self._refuted.add(subset)
                if self._one_row_refutes:
                    self._suspects = self._sampler.suspects(subset, counts, judge.cases, self._suspects)
                else:
                    self._margin = max(self._margin, self.lost(judge.score(subset)) - hoped)
                return False
        return True

    def surely_good_soon(self, subsets: list[Subset]) -> Subset | None:
        if self._one_row_refutes or self.counter.settings.delta.strict:  # at δ = 1 a batch shares most of its work
            return None
        lost = dict(zip(subsets, map(self.lost, self.scores(subsets)), strict=True))
        return next((subset for subset in sorted(lost, key=lost.__getitem__) if self.surely_good([subset])[0]), None)

    def surely_good(self, subsets: Iterable[Subset]) -> list[bool]:
        """Rows are counted in ever larger parts, and a subset leaves as soon as it has lost too much."""
        criterion, wanted = self.criterion, list(subsets)
        if self._one_row_refutes:
            self._refuted.update(subset for subset, good in zip(wanted, self.good(wanted), strict=True) if not good)
        unsure = [subset for subset in wanted if subset not in self._refuted and subset not in criterion.known]
        criterion.scores(filter(criterion.planner.groupable, unsure))
        batch = dict(enumerate(subset for subset in unsure if subset not in criterion.known))
        totals, lost = defaultdict[int, list[Row]](list), defaultdict[int, Fraction](Fraction)
        for shares in self._shares:
            if batch:
                part = self._part(shares)
                for number, rows in part.fetch(part.cases, batch).items():
                    totals[number] += rows
                    lost[number] += self.lost(part.finish(part.cases, rows))
                over = {number for number in batch if lost[number] > criterion.epsilon and shares[1] < 1}
                self._refuted.update(batch.pop(number) for number in over)
        criterion.known.update({subset: criterion.finish(criterion.cases, totals[n]) for n, subset in batch.items()})
        return [subset not in self._refuted and criterion.good([subset])[0] for subset in wanted]

    def _part(self, shares: tuple[float, float]) -> Criterion:
        if shares not in self._parts:
            self._parts[shares] = self._sampler.part(*shares, early=_PARTS[1][0])
        return self._parts[shares]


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


Scoring = Criterion | Estimate


def estimate_for(criterion: Criterion) -> type[Estimate] | None:
    """None where counting everything is about as quick. Only the table decides, so that answers are repeatable."""
    planner, rows = criterion.planner, criterion.cases.rel.rows
    if planner.delta.strict and planner.by_identity == criterion.everything:
        return ByGroups if rows >= 2 * GROUPED_ROWS else None
    # Where gains offset losses, proving that each attribute is needed takes most of what an exact search does.
    return ByProbes if rows > (MOST_COUNTED_AT_ONCE if criterion.may_gain else MOST_JOINED_IN_FULL) else None
