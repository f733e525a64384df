"""The dominance-based approach: good if as many rows contradict no other. `exact` is the rows that do."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, GranuleCounter, Planner, Sides
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.methods.base import Method, column_sum, share


class Consistency(Method):
    preserves = "the rows that contradict no other"
    measure = "quality"

    def __init__(self, counter: GranuleCounter) -> None:
        engine, own = counter.engine, counter.planner
        planner = Planner(engine, own.codebook, own.delta, own.classes, Sides.BOTH_WAYS, own.plan)
        rel = engine.table("unions/ranges", counts=planner.count_one(Cases(counter.encoded.rows), counter.everything))
        super().__init__(counter, Cases(rel, noted=("at_least", "at_most")), Fraction(0), planner)
        self.monotone = True
        [(self.consistent, self.contradictions)] = engine.fetch("unions/totals", ranges=rel)
        self.known[self.everything] = Score(self.consistent / counter.rows, counter.rows - self.consistent)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("unions/consistent", counts=counts)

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
        consistent = "x.at_least = x.at_most"
        return [Conflict(f"{consistent} AND y.class < x.class"), Conflict(f"{consistent} AND y.class > x.class", True)]
