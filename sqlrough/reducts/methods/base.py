"""A method is a criterion with its search, its significance and its core."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sqlrough.engines import Rel, Row
from sqlrough.granules import Cases, Counts, Granules, Planner, Summary
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.estimates import Estimate, Scoring, estimate_for
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.theory import Subset

_MOST_SHORTENINGS = 16


class Method(Criterion):
    """Its search, significance and trade-off go `by` its own scores or, on a large table, by estimates of them."""

    measure: str
    """What its score is called."""
    preserves = "what all attributes give"
    """What `epsilon` is a share of."""

    def scoring(self, seed: int) -> Scoring:
        return kind(self, seed) if (kind := estimate_for(self)) else self

    def find(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        """A search, whose result is then made sure of."""
        history = self.search(by, constraints, seed)
        if not isinstance(by, Estimate):
            return history
        while not by.confirms(history.subset):
            history = self.search(by, constraints, seed)
        while True:  # counting all removals is a waste if one of them is good
            smaller = {history.subset - {place}: place for place in constraints.drop_order(history.subset)}
            if (found := by.surely_good_soon(list(smaller))) is None:
                break
            history.drop(smaller[found])
        return greedy.prune(by, history, constraints, lambda smaller, _: by.surely_good(smaller))

    def search(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_ranking(by, self.significance(by, self.everything), constraints)

    def significance(self, by: Scoring, reduct: Subset) -> dict[int, float]:
        """For every attribute. Unless overridden, how far the measure of all attributes moves without it."""
        return {place: abs(rise) for place, rise in rises(by, self.everything).items()}

    def core(self, by: Scoring, good: Subset) -> Subset | None:
        """The attributes that all the others cannot do without, where that is known. They lie in any good subset."""
        return greedy.needed(by.surely_good, self.everything, good) if self.monotone else None

    def shortenings(self, by: Scoring, constraints: SearchConstraints) -> dict[Subset, Fraction]:
        """What is lost as ever more attributes go, from the least needed. On a wide table several go at a time."""
        removals = greedy.without_each(by, self.everything, self.everything - constraints.keep)
        order = sorted(removals, key=lambda place: (self.lost(removals[place]), -place))
        counts = range(1, len(order) + 1, math.ceil(len(order) / _MOST_SHORTENINGS) or 1)
        subsets = [self.everything.difference(order[:count]) for count in counts]
        return dict(zip(subsets, map(self.lost, by.for_advice(subsets)), strict=True))

    def tradeoff(self, by: Scoring, reduct: Subset, constraints: SearchConstraints) -> list[Subset]:
        """From short to long, each subset scored so far that loses less than every shorter one."""
        seen = [subset for subset in [*by.known, *self.known, reduct, self.everything] if constraints.keep <= subset]
        front = [*self._front(seen, by.scores(seen)), reduct]  # a rival of its size may only have seemed better
        return self._front(front, by.for_advice(front))

    def _front(self, subsets: list[Subset], scores: list[Score]) -> list[Subset]:
        lost, front = dict(zip(subsets, map(self.lost, scores), strict=True)), list[Subset]()
        for subset in sorted(lost, key=lambda each: (len(each), lost[each], sorted(each))):
            if not front or lost[subset] < lost[front[-1]]:
                front.append(subset)
        return front


class RegionMethod(Method):
    """A method of `reduce`, which holds subsets against the `whole` table's granules."""

    name: str
    significance_is: tuple[str, str]
    """What significance measures, and what the attribute is dropped from."""
    slow = False
    """Whether its search takes long even under plain equality."""

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        self.whole = self._latest = whole
        super().__init__(whole.counter, self.find_cases(), epsilon, self.find_planner())

    def find_cases(self) -> Cases:
        return Cases(self.table("score/cases"), sizes=False)

    def find_planner(self) -> Planner:
        return self.whole.counter.planner

    def stored(self, subset: Subset) -> Counts:
        """A winner's granules are needed for the result anyway, so they are counted once for both."""
        if self.cases.probes or self.planner is not self.counter.planner:
            return super().stored(subset)
        self._latest = self.counter.granules(subset, replace(self.cases, asked="true", sizes=True))
        return self._latest.counts

    def granules(self, subset: Subset) -> Granules:
        known = (each for each in (self.whole, self._latest) if each.subset == subset)
        return next(known, None) or self.counter.granules(subset)

    def table(self, template: str, **more: object) -> Rel:
        return self.whole.counter.engine.table(
            template, words=self.whole.counter.codebook.words, **self.whole.form, **more
        )

    @staticmethod
    def why_empty(after: Summary) -> str:
        """Why no attribute is needed, although they tell rows apart."""
        if after.boundary < after.rows and after.positive:
            return "one class holds a share of at least α, so every row is positive with no attribute at all"
        return "all attributes decide no row that the class shares alone do not decide as well"


def rises(by: Scoring, subset: Subset) -> dict[int, float]:
    """For every attribute, how far the subset's measure rises without it."""
    base, removals = by.score(subset), greedy.without_each(by, subset)
    return {place: removals.get(place, base).value - base.value for place in sorted(by.everything)}


def column_sum(totals: Sequence[Row], place: int) -> int:
    return sum(row[place] for row in totals)


def share(part: float, whole: float) -> Fraction:
    return Fraction(part) / Fraction(whole) if whole else Fraction(part > 0)
