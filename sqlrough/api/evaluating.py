"""From held-out rows to an evaluation."""

from collections.abc import Sequence
from typing import Any

from sqlrough.columns import TypedTable, find_concepts
from sqlrough.errors import ClassAbsent, SqlroughError
from sqlrough.models.evaluation import Record
from sqlrough.models.learner import Learner
from sqlrough.models.predict import AnyModel
from sqlrough.models.splitter import FOLDS, Fold, Splitter
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.remarks import giveaway_note
from sqlrough.theory import Settings

_MOST_FITTED_AT_ONCE = 50_000
"""Rows, over all folds. A small table's statements are too short to share among threads, but its folds can be."""


def cross_validated(
    learner: Learner, table: TypedTable, record: Record, count: int, notes: Sequence[str], last_only: bool = False
) -> Evaluation:
    engine, concepts = table.engine, find_concepts(table, learner.settings)
    splitter = Splitter(table, learner.settings, concepts, learner.seed)
    splitter.require_times()
    folds = splitter.folds(count)[-1 if last_only else 0 :]
    step = len(folds) if splitter.rows * len(folds) <= _MOST_FITTED_AT_ONCE else 1
    for start in range(0, len(folds), step):
        engine.monitor.progress("Folds", start, len(folds))
        sides = [(splitter.part(fold.learnt), splitter.part(fold.held_out)) for fold in folds[start : start + step]]
        sides = [each for each in sides if all(side.cells.rel.rows for side in each)]
        for model, (_, test) in zip(engine.each(lambda each: _fold_model(learner, each[0]), sides), sides, strict=True):
            record.add(model, test)
    rivals = challenged(splitter, folds, learner.settings, concepts.classes, notes)
    return Evaluation(**record.figures(), **rivals, model=str(learner.kind), folds=len(folds), time=splitter.time)


def _fold_model(learner: Learner, learnt: TypedTable) -> AnyModel:
    try:
        return learner.fit(learnt)
    except ClassAbsent as error:
        raise SqlroughError("A fold has no rows of a class to learn from, since too few cases have it.") from error


def tested(model: AnyModel, test: TypedTable, record: Record, notes: Sequence[str]) -> Evaluation:
    """No training rows are at hand, so single attributes are cross-validated within the test rows."""
    record.add(model, test)
    try:
        concepts = find_concepts(test, model.settings)
        splitter = Splitter(test, model.settings, concepts, 0)
        rivals = challenged(splitter, splitter.folds(FOLDS), model.settings, concepts.classes, notes)
    except SqlroughError:  # the test rows are too few, or lack the target
        rivals = {"challenger": None, "giveaways": [], "notes": list(notes)}
    return Evaluation(**record.figures(), **rivals, model=model.name, folds=None, time=None)


def challenged(
    splitter: Splitter, folds: list[Fold], settings: Settings, classes: int, notes: Sequence[str]
) -> dict[str, Any]:
    from sqlrough.models.challenger import challenge  # NumPy is slow to import

    found, decision = challenge(splitter, folds, settings, classes), splitter.table.decision.name
    warnings = [giveaway_note(name, decision) for name in found.giveaways]
    return vars(found) | {"notes": [*notes, *warnings]}
