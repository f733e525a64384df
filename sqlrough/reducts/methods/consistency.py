"""The dominance-based approach: good if as many rows are consistent. `exact` is the rows that are not."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, GranuleCounter
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.methods.base import Method, column_sum, share


class Consistency(Method):
    preserves = "the consistent rows"
    measure = "quality"

    def __init__(self, counter: GranuleCounter, consistency: Fraction) -> None:
        """A row's cone may hold a share `consistency` of the rows outside one of its unions."""
        engine, whole = counter.engine, Cases(counter.encoded.rows)
        found: dict[int, int] = dict(engine.fetch("model/class_sizes", features=whole.rel))
        self.sizes = [found[label] for label in sorted(found)]
        sides = list(accumulate(self.sizes)), list(accumulate(self.sizes[::-1]))[::-1]
        self.allowed = [[math.floor(consistency * rows) for rows in side] for side in sides]
        self.ranges = engine.table(
            "unions/ranges", counts=counter.planner.count_one(whole, counter.everything), allowed=self.allowed
        )
        rel = engine.table("unions/cases", ranges=self.ranges, words=counter.codebook.words)
        super().__init__(counter, Cases(rel, noted=("at_least", "at_most")), Fraction(0))
        self.monotone, self._classical = True, not consistency
        [(self.consistent, self.contradictions)] = engine.fetch("unions/totals", ranges=rel)
        self.known[self.everything] = Score(self.consistent / counter.rows, counter.rows - self.consistent)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("unions/consistent", counts=counts, allowed=self.allowed)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        before = self.total(cases, "CASE WHEN at_least = at_most THEN weight END")
        consistent = self.consistent - before + column_sum(totals, 1)
        return Score(consistent / self.counter.rows, self.counter.rows - consistent)

    def lost(self, score: Score) -> Fraction:
        return share(self.consistent - (self.counter.rows - score.exact), self.consistent)

    def bounded(self, estimate: Score) -> Score:
        return Score(max(estimate.value, 0.0), min(estimate.exact, self.counter.rows))

    def losing(self) -> str:
        return "x.at_least = x.at_most AND (y.members > 0 AND y.class < x.class OR y.n > 0 AND y.class > x.class)"

    def conflicts(self) -> list[Conflict]:
        if not self._classical:
            return []
        consistent = "x.at_least = x.at_most"
        return [Conflict(f"{consistent} AND y.class < x.class"), Conflict(f"{consistent} AND y.class > x.class", True)]
