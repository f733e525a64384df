"""Good if no row loses its decision. `exact` is the doubt left in those decisions, which breaks ties."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, Granules
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.estimates import Scoring
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import RegionMethod, column_sum, rises, share
from sqlrough.theory import IN_TARGET, REST, Subset

_CONFIDENCE_SCALE = 1 << 30


class Monotone(RegionMethod):
    likely_lost = "fragile"
    preserves = "the decided rows"
    name, measure, significance_is, open_if = "monotone", "rows lost", ("rows lost", "the reduct"), "mixed"

    def __init__(self, whole: Granules, epsilon: Fraction, keep_boundary: bool = False) -> None:
        self._required = ("must_stay_decided", "must_not_turn_negative")[: 1 + keep_boundary]
        self._form = {"keep_boundary": keep_boundary, "required": " + ".join(self._required)}
        super().__init__(whole, epsilon)
        self.stake = " + ".join(self._required)
        self.required_rows = self.total(self.cases, self.stake)
        marked = self.engine.query("score/required_rows", **self._marking(with_counts=True))
        self.known[self.everything] = self.finish(self.cases, self.totals(Counts(marked, [], has_totals=True)))

    def _marking(self, with_counts: bool) -> dict[str, object]:
        return {"words": self.whole.counter.codebook.words, "with_counts": with_counts} | self.whole.form | self._form

    def find_cases(self) -> Cases:
        rel = self.whole.counter.engine.table("score/required_rows", **self._marking(with_counts=False))
        return Cases(rel, ("weight", *self._required), asked=f"{self._form['required']} > 0", sizes=False)

    def totals(self, counts: Counts) -> list[Row]:
        form = {"counts": self.counter.with_totals(counts, "total"), "region_rule": self.region_rule} | self._form
        return self.engine.fetch("score/kept", scale=_CONFIDENCE_SCALE, **form)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        required, kept, confidence = self.total(cases, self.stake), column_sum(totals, 1), column_sum(totals, 2)
        return Score(required - kept, required * _CONFIDENCE_SCALE - confidence)

    def lost(self, score: Score) -> Fraction:
        return share(score.value, self.required_rows)

    def losing(self) -> str:
        kept = self.engine.macros("score/keeping").kept(self.region_rule, self._form["keep_boundary"], "x.")
        return f"y.class = x.class AND {kept} < {' + '.join(f'x.{name}' for name in self._required)}"

    def bounded(self, estimate: Score) -> Score:
        return Score(min(estimate.value, self.required_rows), estimate.exact)

    def refined(self, sampled: Score, suspected: Score) -> Score:
        return Score(suspected.value, sampled.exact)

    def search(self, by: Scoring, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_rows_lost(by, constraints)

    def significance(self, by: Scoring, reduct: Subset) -> dict[int, float]:
        return rises(by, reduct)

    def conflicts(self) -> list[Conflict]:
        # Where every granule is one class, any mixing loses a row: two classes cannot both stay above a half.
        plain = self.planner.delta.strict and self.planner.by_identity == self.everything
        pure = plain and self.required_rows == self.counter.rows and 2 * self.region_rule.thresholds.alpha > 1
        if not self.monotone and not (pure and not self.score(self.everything).exact):
            return []
        if not self.counter.settings.two_sided:
            return [Conflict("x.must_stay_decided > 0 AND y.class <> x.class")]
        return [
            Conflict(f"x.must_stay_decided > 0 AND x.class = {side} AND y.class <> {side}", backward=side == REST)
            for side in (IN_TARGET, REST)
        ]
