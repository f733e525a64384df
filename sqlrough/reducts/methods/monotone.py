"""Good if no row loses its decision. `exact` is the doubt left in those decisions, which breaks ties."""

from collections.abc import Sequence
from fractions import Fraction

from sqlrough.engines import Row
from sqlrough.granules import Cases, Counts, Granules
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Conflict, Score
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import RegionMethod, share
from sqlrough.theory import IN_TARGET, REST, Subset

_CONFIDENCE_SCALE = 1 << 30


class Monotone(RegionMethod):
    name, measure, significance_is, open_if = "monotone", "rows lost", ("rows lost", "the reduct"), "mixed"

    def __init__(self, whole: Granules, epsilon: Fraction, keep_boundary: bool = False) -> None:
        self._required = ("must_stay_decided", "must_not_turn_negative")[: 1 + keep_boundary]
        self._form = {"keep_boundary": keep_boundary, "required": " + ".join(self._required)}
        super().__init__(whole, epsilon)
        self._totals: dict[str, int] = {}
        self.required_rows = self._required_of(self.cases)

    def find_cases(self) -> Cases:
        rel = self.table("score/required_rows", **self._form)
        return Cases(rel, ("weight", *self._required), asked=f"{self._form['required']} > 0", sizes=False)

    def _required_of(self, cases: Cases) -> int:
        if cases.rel.sql not in self._totals:
            [(self._totals[cases.rel.sql],)] = self.engine.fetch("score/required_total", cases=cases, **self._form)
        return self._totals[cases.rel.sql]

    def totals(self, counts: Counts) -> list[Row]:
        form = {"counts": self.counter.with_totals(counts, "total"), "region_rule": self.region_rule} | self._form
        return self.engine.fetch("score/kept", scale=_CONFIDENCE_SCALE, **form)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        [(_, kept, confidence)], required = totals or [(0, 0, 0)], self._required_of(cases)
        return Score(required - kept, required * _CONFIDENCE_SCALE - confidence)

    def lost(self, score: Score) -> Fraction:
        return share(score.value, self.required_rows)

    def search(self, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_rows_lost(self, constraints)

    def significance(self, reduct: Subset) -> dict[int, float]:
        return self.rises(reduct)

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
