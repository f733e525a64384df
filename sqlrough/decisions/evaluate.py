"""How well a model, or its rules, decide rows that they have not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from sqlrough.decisions.features import feature_rows
from sqlrough.decisions.model import Fitted
from sqlrough.decisions.predict import Scores
from sqlrough.decisions.rules import Rule
from sqlrough.errors import SqlroughError
from sqlrough.granules.measures import Outcomes
from sqlrough.tables.concepts import IN_TARGET, known_classes
from sqlrough.tables.encoding import included_rows
from sqlrough.tables.table import TypedTable
from sqlrough.theory.losses import Region
from sqlrough.theory.settings import Missing, Settings


def folds_of(table: TypedTable, settings: Settings, count: int, seed: int) -> Iterator[tuple[TypedTable, TypedTable]]:
    """Each fold's training and test table. Every class is spread evenly over the folds."""
    engine, cells = table.engine, table.cells
    included, decision = included_rows(table, settings), table.decision.values[0].sql
    folds = engine.table("model/folds", cells=cells.rel, decision=decision, included=included, folds=count, seed=seed)
    if folds.rows < count:
        raise SqlroughError(f"There are {folds.rows} rows, too few for {count} folds. Lower --folds.")
    for fold in range(count):
        engine.monitor.progress("Folds", fold, count)
        training, test = (
            replace(
                table,
                cells=replace(
                    cells, rel=engine.table("model/fold", cells=cells.rel, folds=folds, fold=fold, held_out=held_out)
                ),
            )
            for held_out in (False, True)
        )
        yield training, test


@dataclass
class Record:
    """Outcomes, gathered over folds."""

    settings: Settings
    decided: Counter[tuple[Region, bool]] = field(default_factory=Counter)
    guessed: Counter[tuple[Region, bool]] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, fitted: Fitted, test: TypedTable, rules: Sequence[Rule] | None) -> None:
        engine, decision = test.engine, test.decision
        truth = known_classes(test, fitted.labels, fitted.settings.target, fitted.cut)
        leading = {"actual": engine.macros("macros/text").as_text(decision.values[0].sql), "truth": truth}
        if rules is None:
            lines = Scores(fitted, test).lines(leading, labels=[str(place) for place in range(len(fitted.labels))])
        else:
            rows, wild = feature_rows(test, fitted.features), self.settings.missing is Missing.MATCH
            lines = engine.query(
                "rules/decided",
                rows=rows,
                cells=test.cells.rel,
                leading=leading,
                rules=rules,
                features=fitted.features,
                wild=wild,
            )
        guess, guessed_class = self._guess(fitted)
        for actual, true_class, concept, name, count in engine.fetch("model/confusion", lines=lines):
            region = Region[name.upper()]
            if self.settings.target is not None:
                concept, said = IN_TARGET, region.action
                actual = fitted.concepts.class_names[true_class]
            else:
                actual, said = (
                    decision.label(actual),
                    f"decided as {fitted.labels[concept]}" if region is Region.POSITIVE else "undecided",
                )
            self.decided[region, true_class == concept] += count
            self.guessed[guess, true_class == guessed_class] += count
            self.confusion[actual, said] += count

    def _guess(self, fitted: Fitted) -> tuple[Region, int]:
        """The one decision for all rows that would have done best on the training rows."""
        sizes, loss = fitted.class_sizes, self.settings.loss
        if self.settings.target is None or loss is None:
            return Region.POSITIVE, sizes.index(max(sizes))
        actions = (Region.POSITIVE, Region.NEGATIVE)
        return min(
            actions, key=lambda each: sizes[0] * loss.of(each, True) + sizes[1] * loss.of(each, False)
        ), IN_TARGET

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
