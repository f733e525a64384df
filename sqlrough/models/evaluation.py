"""How well a model, or its rules, decide rows that they have not seen."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from sqlrough.columns import TypedTable, included_rows, known_classes
from sqlrough.engines import Rel
from sqlrough.errors import SqlroughError
from sqlrough.granules.measures import Outcomes
from sqlrough.models.matching import MatchingModel
from sqlrough.theory import IN_TARGET, Concepts, Region, Settings

Decide = Callable[[MatchingModel, TypedTable, dict[str, str], Concepts], Rel]
"""Gives a line with a class and a region for each row, as `predictions` does."""


def folds_of(table: TypedTable, settings: Settings, count: int, seed: int) -> Iterator[list[TypedTable]]:
    """Each fold's training and test table. Every class is spread evenly over the folds."""
    engine, cells = table.engine, table.cells
    included, decision = included_rows(table, settings), table.decision.values[0].sql
    folds = engine.table("model/folds", cells=cells.rel, decision=decision, included=included, folds=count, seed=seed)
    if folds.rows < count:
        raise SqlroughError(f"There are {folds.rows} rows, too few for {count} folds. Lower --folds.")
    for fold in range(count):
        engine.monitor.progress("Folds", fold, count)
        sides = (engine.table("model/fold", cells=cells.rel, folds=folds, fold=fold, held_out=out) for out in (0, 1))
        yield list(map(table.of_rows, sides))


@dataclass
class Record:
    """Outcomes, gathered over folds."""

    settings: Settings
    decided: Counter[tuple[Region, bool]] = field(default_factory=Counter)
    guessed: Counter[tuple[Region, bool]] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, model: MatchingModel, test: TypedTable, decide: Decide) -> None:
        engine, decision, concepts = test.engine, test.decision, model.concepts
        actual = engine.macros("cells/text").as_text(decision.values[0].sql)
        numbered = replace(concepts, labels=tuple(map(str, range(len(concepts.labels)))), label_type="INTEGER")
        lines = decide(model, test, {"actual": actual, "truth": known_classes(test, concepts, model.cut)}, numbered)
        guess, guessed_class = self._guess(model.class_sizes)
        for actual, true_class, concept, name, count in engine.fetch("model/confusion", lines=lines):
            region, concept = Region[name.upper()], concept or IN_TARGET
            actual = concepts.class_names[true_class] if concepts.targeted else decision.label(actual)
            self.decided[region, true_class == concept] += count
            self.guessed[guess, true_class == guessed_class] += count
            self.confusion[actual, region.words(concepts.targeted, concepts.labels[concept])] += count

    def _guess(self, sizes: tuple[int, ...]) -> tuple[Region, int]:
        """The one decision for all rows that would have done best on the training rows."""
        if self.settings.target is None or (loss := self.settings.loss) is None:
            return Region.POSITIVE, sizes.index(max(sizes))
        lost = {each: sizes[0] * loss.of(each, True) + sizes[1] * loss.of(each, False) for each in Region}
        return min((Region.POSITIVE, Region.NEGATIVE), key=lost.__getitem__), IN_TARGET

    def figures(self) -> dict[str, Any]:
        targeted, loss, rows = self.settings.target is not None, self.settings.loss, self.decided.total()
        outcomes = Outcomes(dict(self.decided), targeted)

        def per_row(these: Outcomes) -> float | None:
            return float(these.loss(loss) / rows) if loss else None

        accepted, rejected = (
            self.decided[each, True] + self.decided[each, False] for each in (Region.POSITIVE, Region.NEGATIVE)
        )
        rejected *= targeted
        errors = self.decided[Region.POSITIVE, False] + targeted * self.decided[Region.NEGATIVE, True]
        confusion: dict[str, dict[str, int]] = {}
        for (actual, said), count in sorted(self.confusion.items()):
            confusion.setdefault(actual, {})[said] = count
        return {
            "rows": rows,
            "loss": per_row(outcomes),
            "defer_loss": per_row(outcomes.all_deferred()),
            "guess_loss": per_row(Outcomes(dict(self.guessed), targeted)),
            "accepted": accepted / rows,
            "deferred": float(1 - Fraction(accepted + rejected, rows)),
            "rejected": rejected / rows,
            "error_rate": errors / (accepted + rejected) if accepted + rejected else None,
            "confusion": confusion,
        }
