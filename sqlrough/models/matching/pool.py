"""Judging views, and pools of views, by deciding each training row without itself."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from sqlrough.engines import Rel, Row
from sqlrough.granules import Cases, Counts, GranuleCounter, Granules
from sqlrough.granules.measures import Outcomes
from sqlrough.models.confidences import STEPS, Step
from sqlrough.models.matching.model import View, vote_rule
from sqlrough.reducts.scorer import Scorer
from sqlrough.theory import Concepts, Loss, Region

USUAL_SMOOTHING = Fraction(1, 2)
Blend = tuple[Sequence[View], Fraction]


def view_granules(counter: GranuleCounter, view: View, cases: Cases) -> Granules:
    return GranuleCounter(counter.encoded, replace(counter.settings, delta=view.delta)).granules(
        frozenset(view.features), cases
    )


def folder_of(concepts: Concepts) -> str:
    """Where the templates lie that turn counts into votes."""
    return "ordered" if concepts.ordered else "model"


def tallies(granules: Granules, cases: Rel, left_out: bool) -> Rel:
    counter = granules.counter
    form = {"id": "id" if left_out else "row_no", "classes": counter.region_rule.classes, "left_out": left_out}
    return counter.engine.table(f"{folder_of(counter.encoded.concepts)}/tallies", cases=cases, **granules.form, **form)


class Brier(Scorer[int]):
    """The smooth score that proposes views. The realised loss then chooses among them."""

    def __init__(self, counter: GranuleCounter, cases: Cases) -> None:
        super().__init__(counter.planner, cases)
        self._counter = counter

    def totals(self, counts: Counts) -> list[Row]:
        counted = self._counter.with_totals(counts, "total", "profile_rows")
        return self.engine.fetch(
            "model/brier", counts=counted, classes=self._counter.region_rule.classes, smoothing=float(USUAL_SMOOTHING)
        )

    def finish(self, cases: Cases, totals: Sequence[Row]) -> int:
        return int(totals[0][1])


class Pools:
    def __init__(self, counter: GranuleCounter, class_sizes: Sequence[int]) -> None:
        self.counter, self._sizes = counter, class_sizes
        self.cases = Cases(
            counter.engine.table("model/cases", rows=counter.encoded.rows, words=counter.codebook.words), sizes=False
        )
        self.brier: Brier = Brier(counter, self.cases)
        self._tallies: dict[View, Rel] = {}

    @property
    def views(self) -> list[View]:
        return list(self._tallies)

    def add(self, view: View) -> int:
        """Make a view a candidate, and give its Brier score."""
        granules = view_granules(self.counter, view, self.cases)
        self._tallies[view] = tallies(granules, self.cases.rel, left_out=True)
        return int(self.brier.totals(granules.counts)[0][1])

    def losses(self, trials: Sequence[Blend], loss: Loss | None) -> list[Fraction]:
        loss = loss or self.counter.settings.require_loss("Choosing attributes, δ and bins")
        return self.counter.engine.each(lambda trial: self._outcomes(*trial).loss(loss), trials)

    def steps(self, views: Sequence[View], smoothing: Fraction) -> tuple[Step, ...]:
        found = self.counter.engine.fetch("model/steps", steps=STEPS, **self._form(views, smoothing))
        return tuple(Step(step, True, rows * inside, rows * (not inside)) for step, inside, rows in sorted(found))

    def _form(self, views: Sequence[View], smoothing: Fraction) -> dict[str, object]:
        concepts, votes = (
            self.counter.encoded.concepts,
            vote_rule(self.counter.settings.thresholds, smoothing, self._sizes),
        )
        tallies = [self._tallies[view] for view in views]
        return {"tallies": tallies, "votes": votes, "concepts": concepts, "cases": self.cases.rel}

    def _outcomes(self, views: Sequence[View], smoothing: Fraction) -> Outcomes:
        found = self.counter.engine.fetch("model/trial", **self._form(views, smoothing))
        outcomes = Outcomes.of(found, self.counter.region_rule.targeted)
        # Rows with no evidence in any view have no tallies. They are deferred.
        sides = {True: self._sizes[0], False: sum(self._sizes[1:])}
        for inside, rows in sides.items():
            judged = sum(n for (_, side), n in outcomes.rows.items() if side == inside)
            outcomes.rows[Region.BOUNDARY, inside] = outcomes.rows.get((Region.BOUNDARY, inside), 0) + rows - judged
        return outcomes
