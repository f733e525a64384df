"""Judging views, and pools of views, by deciding each training row without itself."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sqlrough.decisions.model import View
from sqlrough.engines.base import Rel, Row
from sqlrough.granules.cases import Cases, Counts
from sqlrough.granules.measures import Outcomes
from sqlrough.granules.regions import Granules, Space
from sqlrough.reducts.scorer import Scorer
from sqlrough.theory.losses import Loss, Region

USUAL_SMOOTHING = Fraction(1, 2)
Trial = tuple[Sequence[View], Fraction]


def view_granules(space: Space, view: View, cases: Cases) -> Granules:
    return Space(space.encoded, replace(space.settings, delta=view.delta)).granules(frozenset(view.features), cases)


def tallies(granules: Granules, cases: Rel, left_out: bool) -> Rel:
    space = granules.space
    return space.engine.table(
        "model/tallies",
        cases=cases,
        id="id" if left_out else "row_no",
        shares=granules.shares,
        masks=granules.masks,
        classes=space.judge.classes,
        left_out=left_out,
    )


class Brier(Scorer[int]):
    """The smooth score that proposes views. The realised loss then chooses among them."""

    def __init__(self, space: Space, cases: Cases) -> None:
        super().__init__(space.planner, cases)
        self._space = space

    def totals(self, counts: Counts) -> list[Row]:
        shares = self._space.shares(counts, "total", "profile_rows")
        return self.engine.fetch(
            "model/brier", shares=shares, classes=self._space.judge.classes, smoothing=float(USUAL_SMOOTHING)
        )

    def finish(self, cases: Cases, totals: Sequence[Row]) -> int:
        return int(totals[0][1])


class Pools:
    def __init__(self, space: Space, class_sizes: Sequence[int]) -> None:
        self.space, self._sizes = space, class_sizes
        self.cases = Cases(
            space.engine.table("model/cases", rows=space.encoded.rows, words=space.codebook.words), sizes=False
        )
        self.brier = Brier(space, self.cases)
        self._tallies: dict[View, Rel] = {}

    @property
    def views(self) -> list[View]:
        return list(self._tallies)

    def add(self, view: View) -> int:
        """Make a view a candidate, and give its Brier score."""
        granules = view_granules(self.space, view, self.cases)
        self._tallies[view] = tallies(granules, self.cases.rel, left_out=True)
        return int(self.brier.totals(Counts(granules.shares, [], shares=True))[0][1])

    def losses(self, trials: Sequence[Trial], loss: Loss) -> list[Fraction]:
        return self.space.engine.each(lambda trial: self._outcomes(*trial).loss(loss), trials)

    def _outcomes(self, views: Sequence[View], smoothing: Fraction) -> Outcomes:
        judge = self.space.judge
        totals = self.space.engine.fetch(
            "model/trial",
            tallies=[self._tallies[view] for view in views],
            smoothing=float(smoothing),
            cases=self.cases.rel,
            judge=replace(judge, thresholds=self.space.settings.thresholds),
        )
        outcomes = Outcomes.of(totals, judge.targeted)
        # Rows with no evidence in any view have no tallies. They are deferred.
        sides = {True: self._sizes[0], False: sum(self._sizes[1:])}
        for inside, rows in sides.items():
            judged = sum(n for (_, side), n in outcomes.rows.items() if side == inside)
            outcomes.rows[Region.BOUNDARY, inside] = outcomes.rows.get((Region.BOUNDARY, inside), 0) + rows - judged
        return outcomes
