"""Estimates under any relation but plain equality."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.estimates import base
from sqlrough.reducts.estimates.base import Estimate
from sqlrough.theory import Subset

FEW_PROBES, SOME_PROBES, MANY_PROBES = 192, 380, 1_500
"""Few are enough where one lost row refutes a subset. To tell how much is lost takes more."""
_PARTS = ((0, 1 / 12), (1 / 12, 1 / 5), (1 / 5, 1))


class ByProbes(Estimate):
    """A few rows' granules are counted against all the evidence, which takes time in step with the rows."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        super().__init__(criterion, seed)
        criterion.score(frozenset())  # which takes no join
        self._one_row_refutes = not criterion.epsilon and not criterion.may_gain
        large = criterion.cases.rel.rows > base.MOST_COUNTED_AT_ONCE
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
