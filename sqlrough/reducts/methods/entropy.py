"""Good if the granules stay the same. `exact` is the number of pairs."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.errors import SqlroughError
from sqlrough.granules import Cases, Counts, Granules, Planner, Summary
from sqlrough.granules.measures import rough_entropy
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.estimates import Scoring
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import RegionMethod, share


class Entropy(RegionMethod):
    name, measure, open_if = "entropy", "rough entropy", "crowded"
    preserves = "the pairs that are told apart"
    loses_few_rows = False
    significance_is = ("rise in rough entropy", "all attributes")

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        if not whole.counter.settings.delta.strict:
            raise SqlroughError("--method entropy needs --delta 1. Under a smaller δ, use --method monotone or cost.")
        super().__init__(whole, epsilon)
        self.monotone = True
        self._others = {self.cases.rel.sql: Score(0.0, self.counter.rows)}
        """For some of the cases, what all other rows add to a score."""
        self.known[self.everything] = Score(whole.summary.entropy, whole.summary.pairs)

    def find_cases(self) -> Cases:
        return Cases(self.table("score/one_class"), sizes=False, noted=("size",))

    def find_planner(self) -> Planner:
        return self.whole.counter.planner.for_sizes()

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("score/sizes", counts=counts)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        if (name := cases.asked_rows.sql) not in self._others:
            own, whole = self._measured(self.engine.fetch("score/whole_sizes", cases=cases)), self.whole.summary
            self._others[name] = Score(whole.entropy - own.value, whole.pairs - own.exact)
        found, others = self._measured([row[1:] for row in totals]), self._others[name]
        return Score(others.value + found.value, others.exact + found.exact)

    def _measured(self, sizes: Sequence[Row]) -> Score:
        """The entropy, and the pairs besides each row with itself."""
        return Score(rough_entropy(sizes, self.counter.rows), sum([(size - 1) * count for size, count in sizes]))

    def losing(self) -> str:
        return "y.n > x.size"

    def lost(self, score: Score) -> Fraction:
        return share(score.exact - self.whole.summary.pairs, self.counter.rows**2 - self.whole.summary.pairs)

    def search(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_lowering(by, greedy.needed(by.good, self.everything, self.everything), constraints)

    def conflicts(self) -> list[Conflict]:
        return [Conflict("true")]

    @staticmethod
    def why_empty(after: Summary) -> str:
        return "what all attributes tell apart is within --epsilon"
