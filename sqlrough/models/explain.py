"""What a model makes of one new row."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlrough.columns import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.models.features import feature_rows
from sqlrough.models.matching.predict import evidence_of
from sqlrough.models.predict import AnyModel, predictions
from sqlrough.models.scorecard.card import Scorecard
from sqlrough.theory import IN_TARGET

_MOST_ROWS = 20


@dataclass(frozen=True)
class Decided:
    row: int
    concept: int | None
    confidence: float | None
    region: str
    evidence: list[Any]
    """Its granule in each table of a card, each view's rows by class, or each union's line of an ordered model."""


def explain(model: AnyModel, table: TypedTable, wanted: str) -> list[Decided]:
    """For each row that has this id."""
    engine, (name, id) = table.engine, table.id
    found = engine.table("model/with_id", cells=table.cells.rel, id=id, wanted=wanted, most=_MOST_ROWS)
    if not found.rows:
        raise SqlroughError(f"No row has {name} {wanted!r}. --row takes a value of --id, else a row number.")
    table, evidence = table.of_rows(found), defaultdict[int, list[Any]](list)
    numbered = model.concepts.numbered()
    if isinstance(model, Scorecard):
        for row, _, *granules in engine.fetch(
            "scorecard/granules_of", card=model, rows=feature_rows(table, model.features)
        ):
            evidence[row] = granules
    elif model.ordered:
        for row, *union in sorted(
            engine.fetch("results/all", rows=predictions(model, table, {"line": "row_no"}, numbered, True))
        ):
            evidence[row].append(union)
    else:
        evidence.default_factory = lambda: [{} for _ in model.views]
        for view, tallies in enumerate(evidence_of(model, table, model.concepts)):
            for row, concept, rows, *_ in sorted(engine.fetch("results/all", rows=tallies)):
                evidence[row][view] |= {model.concepts.class_names[concept]: rows} if rows else {}
    lines = engine.fetch("results/all", rows=predictions(model, table, {"line": "row_no"}, numbered))
    return [
        Decided(
            row,
            IN_TARGET if model.concepts.targeted and confidence is not None else concept,
            confidence,
            region,
            evidence[row],
        )
        for row, concept, *_, confidence, region in sorted(lines)
    ]
