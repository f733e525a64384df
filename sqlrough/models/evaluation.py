"""How well a model, or its rules, decide rows that they have not seen."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from sqlrough.columns import TypedTable, known_classes
from sqlrough.engines import Rel
from sqlrough.errors import SqlroughError
from sqlrough.granules.measures import Outcomes
from sqlrough.models.confidences import best_guess, review_curve
from sqlrough.models.predict import AnyModel, predictions
from sqlrough.models.ranking import FINE_STEPS, Ranking
from sqlrough.theory import Concepts, Loss, Region, Settings

Decide = Callable[[AnyModel, TypedTable, dict[str, str], Concepts], Rel]
"""Gives a line with a class and a region for each row, as `predictions` does."""
_OUTCOMES = [(region, inside) for region in Region for inside in (True, False)]
_ERRORS_IN_INTERVAL = 1.96
"""Standard errors on each side, for 95%."""


@dataclass
class Record:
    """Outcomes, gathered over folds. With `by_rules` the model's rules decide, and there are no confidences."""

    settings: Settings
    by_rules: Decide | None = None
    cases: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """By how many of a case's rows had each outcome."""
    guessed: Counter[tuple[Region, bool]] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    ranking: Ranking = field(default_factory=Ranking)
    steps_off: Counter[str] = field(default_factory=Counter)
    concepts: Concepts = field(init=False)

    def add(self, model: AnyModel, test: TypedTable) -> None:
        engine, decision, concepts = test.engine, test.decision, model.concepts
        self.concepts = concepts
        actual = engine.macros("cells/text").as_text(decision.values[0].sql)
        numbered = concepts.numbered()
        leading = {"actual": actual, "truth": known_classes(test, concepts, model.cut)}
        leading |= {"case_key": test.key or "row_no", "line": "row_no", "line_weight": test.weight}
        lines = engine.table("evaluate/judged", lines=(self.by_rules or predictions)(model, test, leading, numbered))

        guess, guessed_class = best_guess(model.class_sizes, self.settings)
        for actual, true_class, concept, name, count in engine.fetch("evaluate/confusion", lines=lines):
            region = Region[name.upper()]
            actual = concepts.class_names[true_class] if concepts.targeted else decision.label(actual)
            self.guessed[guess, true_class == guessed_class] += count
            self.confusion[actual, concepts.words(region, concepts.labels[concept])] += count
        for *rows, count in engine.fetch("evaluate/cases", lines=lines, outcomes=_OUTCOMES, keyed=test.key):
            self.cases[tuple(rows)] += count
        if concepts.ordered:
            self.steps_off.update(
                dict(zip(("rows", "steps", "within"), engine.fetch("evaluate/steps_off", lines=lines)[0], strict=True))
            )
        elif not self.by_rules:
            judged = every = engine.fetch("evaluate/steps", lines=lines, steps=FINE_STEPS)
            if not concepts.targeted:
                per_class = engine.query("evaluate/judged", lines=predictions(model, test, leading, numbered, True))
                every = engine.fetch("evaluate/steps", lines=per_class, steps=FINE_STEPS)
            self.ranking.add(judged, every, model.class_sizes)

    def figures(self) -> dict[str, Any]:
        decided = {each: sum(n * case[place] for case, n in self.cases.items()) for place, each in enumerate(_OUTCOMES)}
        targeted, loss, rows = self.settings.target is not None, self.settings.loss, sum(decided.values())
        if not rows:
            raise SqlroughError("No rows could be held out that are later than others and about other ids. See --time.")
        outcomes = Outcomes(decided, targeted)

        def per_row(these: Outcomes) -> float | None:
            return float(these.loss(loss) / rows) if loss else None

        accepted, rejected = (decided[each, True] + decided[each, False] for each in (Region.POSITIVE, Region.NEGATIVE))
        rejected *= targeted
        errors = decided[Region.POSITIVE, False] + targeted * decided[Region.NEGATIVE, True]
        confusion: dict[str, dict[str, int]] = {}
        for (actual, said), count in sorted(self.confusion.items()):
            confusion.setdefault(actual, {})[said] = count
        return {
            "rows": rows,
            "loss": per_row(outcomes),
            "loss_interval": self._interval(loss, outcomes.loss(loss) / rows, rows) if loss else None,
            "defer_loss": per_row(outcomes.all_deferred()),
            "guess_loss": per_row(Outcomes(dict(self.guessed), targeted)),
            "accepted": accepted / rows,
            "deferred": float(1 - Fraction(accepted + rejected, rows)),
            "rejected": rejected / rows,
            "error_rate": errors / (accepted + rejected) if accepted + rejected else None,
            "mean_error": self.steps_off["steps"] / known if (known := self.steps_off["rows"]) else None,
            "within_range": self.steps_off["within"] / known if known else None,
            "auc": self.ranking.auc(),
            "calibration": self.ranking.calibration(),
            "review": review_curve(self.ranking.steps, self.settings),
            "confusion": confusion,
            "question": (self.settings, self.concepts),
            "of_rules": self.by_rules is not None,
        }

    def _interval(self, loss: Loss, mean: Fraction, rows: int) -> list[float]:
        """The rows of one case go wrong together, so cases are what is counted as independent."""
        targeted, squares = self.settings.target is not None, Fraction(0)
        for case, count in self.cases.items():
            own = Outcomes(dict(zip(_OUTCOMES, case, strict=True)), targeted).loss(loss)
            squares += count * (own - mean * sum(case)) ** 2
        margin = _ERRORS_IN_INTERVAL * math.sqrt(squares) / rows
        return [max(float(mean) - margin, 0.0), float(mean) + margin]
