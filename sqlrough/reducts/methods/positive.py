"""Good if as many rows are positive. `exact` is the rows that enter or leave the positive region."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, Granules
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.estimates import Scoring
from sqlrough.reducts.methods.base import RegionMethod, column_sum, share
from sqlrough.theory import Subset


class Positive(RegionMethod):
    name, measure = "positive", "quality"
    likely_lost, open_if = "fragile", "mixed"
    preserves = "the positive rows"
    significance_is = ("share of the positive region that changes", "all attributes")

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        super().__init__(whole, epsilon)
        self.positive = whole.summary.positive
        self.known[self.everything] = Score(whole.summary.quality, 0)
        self.may_gain = None if self.monotone else "was_positive = 0"

    def find_cases(self) -> Cases:
        return Cases(self.table("score/cases"), ("weight", "was_positive"), sizes=False)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("score/positive", counts=counts, region_rule=self.region_rule)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        before, positive, both = self.total(cases, "was_positive"), column_sum(totals, 1), column_sum(totals, 2)
        return Score((self.positive - before + positive) / self.counter.rows, positive + before - 2 * both)

    def lost(self, score: Score) -> Fraction:
        return share(self.positive - round(score.value * self.counter.rows), self.positive)

    def bounded(self, estimate: Score) -> Score:
        return Score(min(max(estimate.value, 0.0), 1.0), estimate.exact)

    def losing(self) -> str:
        return "x.was_positive > 0 AND y.class <> x.class AND y.n > 0"

    def significance(self, by: Scoring, reduct: Subset) -> dict[int, float]:
        removals = greedy.without_each(by, self.everything)
        return {place: score.exact / self.positive if self.positive else 0.0 for place, score in removals.items()}

    def conflicts(self) -> list[Conflict]:
        return [Conflict("x.was_positive > 0 AND y.class <> x.class")] if self.monotone else []
