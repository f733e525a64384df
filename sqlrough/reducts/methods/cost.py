"""Good if the cost is no higher. `epsilon` is a share of what all attributes save over none."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, Granules, Summary
from sqlrough.granules.measures import expected_cost
from sqlrough.reducts import genetic, greedy
from sqlrough.reducts.criterion import Score, at_most
from sqlrough.reducts.estimates import ByProbes, Scoring, estimate_for
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import RegionMethod, rises, share
from sqlrough.reducts.methods.monotone import Monotone
from sqlrough.reducts.race import Race
from sqlrough.theory import Subset


class Cost(RegionMethod):
    preserves = "the saving in cost"
    name, measure, significance_is, slow = "cost", "cost", ("rise in cost", "the reduct"), True

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        self._loss = whole.counter.settings.require_loss("--method cost")
        super().__init__(whole, epsilon)
        self.monotone, self.least_only, self.ceiling = False, not epsilon, whole.summary.cost or 0.0
        self.known[self.everything] = Score(self.ceiling)
        if epsilon:
            self.ceiling += float(epsilon) * max(0.0, self.score(frozenset()).value - self.ceiling)

    def totals(self, counts: Counts) -> list[Row]:
        counted = self.counter.with_totals(counts, "total", "profile_rows")
        return self.engine.fetch("definitions/measures/cost", counts=counted, region_rule=self.region_rule)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        rows = self.total(cases, "weight") if cases.probes else self.counter.rows
        cost = expected_cost(totals, self._loss, rows * self.region_rule.concepts)
        return Score(cost * self.counter.rows / max(rows, 1) if cases.probes else cost)

    def accepts(self, score: Score) -> bool:
        return at_most(score.value, self.ceiling)

    def lost(self, score: Score) -> Fraction:
        whole, none = self.score(self.everything).value, self.score(frozenset()).value
        return share(score.value - whole, max(0.0, none - whole))

    def scoring(self, seed: int) -> Scoring:
        return Race(self, seed) if estimate_for(self) is ByProbes else self

    def find(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return self.search(by, constraints, seed)  # which ends on exact costs

    def search(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        """The monotone reduct starts in the population."""
        starts = [self.whole.reducts["monotone"]] if "monotone" in self.whole.reducts else []
        if not starts and not genetic.tries_all(self.everything, constraints):
            monotone = Monotone(self.whole, Fraction(0))
            starts.append(monotone.find(monotone.scoring(seed), constraints, seed).subset)
        history = genetic.least_cost(self, by, starts, constraints, seed)
        if not self.epsilon:
            return history
        # With room to spare the aim is the fewest attributes, so go on from the best good subset seen.
        good = (subset for subset, score in self.known.items() if self.accepts(score) and constraints.keep <= subset)
        return greedy.prune(self, SearchHistory.starting(min(good, key=constraints.rank)), constraints)

    def significance(self, by: Scoring, reduct: Subset) -> dict[int, float]:
        return rises(self, reduct)

    @staticmethod
    def why_empty(after: Summary) -> str:
        return "no attribute lowers the cost below that of judging every row by the class shares alone"
