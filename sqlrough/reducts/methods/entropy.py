"""Good if the granules stay the same. `exact` is the number of pairs."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.errors import SqlroughError
from sqlrough.granules import Cases, Counts, Granules, Planner, Summary
from sqlrough.granules.measures import rough_entropy
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import RegionMethod, share


class Entropy(RegionMethod):
    name, measure, open_if = "entropy", "rough entropy", "crowded"
    significance_is = ("rise in rough entropy", "all attributes")

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        if not whole.counter.settings.delta.strict:
            raise SqlroughError("--method entropy needs --delta 1. Under a smaller δ, use --method monotone or cost.")
        super().__init__(whole, epsilon)
        self.monotone = True
        self.known[self.everything] = Score(whole.summary.entropy, whole.summary.pairs)

    def find_cases(self) -> Cases:
        return Cases(self.table("score/one_class"), sizes=False)

    def find_planner(self) -> Planner:
        return self.whole.counter.planner.for_sizes()

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("score/sizes", counts=counts)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        sizes, rows = [row[1:] for row in totals], self.counter.rows
        return Score(rough_entropy(sizes, rows), rows + sum([(size - 1) * count for size, count in sizes]))

    def lost(self, score: Score) -> Fraction:
        return share(score.exact - self.whole.summary.pairs, self.counter.rows**2 - self.whole.summary.pairs)

    def search(self, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_lowering(self, self.core(self.everything) or frozenset(), constraints)

    def conflicts(self) -> list[Conflict]:
        return [Conflict("true")]

    @staticmethod
    def why_empty(after: Summary) -> str:
        return "what all attributes tell apart is within --epsilon"
