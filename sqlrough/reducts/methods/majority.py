"""Ślęzak's approximate reducts: good if about as many rows have the commonest class of their granule.

`exact` is the rows that do not.
"""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, Granules, Summary
from sqlrough.reducts.criterion import Score
from sqlrough.reducts.methods.base import RegionMethod, column_sum


class Majority(RegionMethod):
    name, measure = "majority", "majority share"
    preserves, may_gain = "the majority share", "in_majority = 0"
    significance_is = ("fall in the majority share", "all attributes")

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        super().__init__(whole, epsilon)
        self.monotone = self.planner.delta.strict and self.planner.by_identity == self.everything
        self.open_if = "mixed" if self.monotone else None
        self._outside = self.counter.rows - self.total(self.cases, "in_majority")
        self.known[self.everything] = self._score_of(self._outside)

    def find_cases(self) -> Cases:
        return Cases(self.table("score/majority", of_cases=True), ("weight", "in_majority"), sizes=False)

    def totals(self, counts: Counts) -> list[Row]:
        form = {"key": counts.key, "region_rule": self.region_rule, "of_cases": False}
        return self.engine.fetch("score/majority", counts=counts.rel, **form)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        return self._score_of(self._outside + self.total(cases, "in_majority") - column_sum(totals, 1))

    def lost(self, score: Score) -> Fraction:
        return Fraction(score.exact - self._outside, self.counter.rows)

    def bounded(self, estimate: Score) -> Score:
        return self._score_of(min(max(estimate.exact, 0), self.counter.rows))

    @staticmethod
    def why_empty(after: Summary) -> str:
        return "the largest class holds about as many rows as all attributes put in a majority"

    def _score_of(self, outside: int) -> Score:
        return Score(1 - outside / self.counter.rows, outside)
