"""Deciding new rows, by either model."""

from sqlrough.columns import TypedTable
from sqlrough.engines import Rel
from sqlrough.errors import SqlroughError
from sqlrough.models.features import feature_values
from sqlrough.models.matching import predict as matching
from sqlrough.models.matching.model import MatchingModel
from sqlrough.models.scorecard.card import Scorecard
from sqlrough.theory import Concepts, whole

AnyModel = MatchingModel | Scorecard
_MOST_REASONS = 20


def reason_names(model: AnyModel, reasons: int) -> list[str]:
    if whole(reasons, "--reasons", 0, _MOST_REASONS) and not isinstance(model, Scorecard):
        raise SqlroughError("--reasons needs a scorecard, and this is a matching model. explain shows its evidence.")
    return [f"reason_{place + 1}" for place in range(int(reasons))]


def predictions(
    model: AnyModel,
    table: TypedTable,
    leading: dict[str, str],
    concepts: Concepts,
    per_class: bool = False,
    reasons: int = 0,
) -> Rel:
    """`leading` has the first columns, as SQL over the cells, and `concepts` what to call each class."""
    if isinstance(model, Scorecard):
        form = {"values": feature_values(table, model.features), "leading": leading, "concepts": concepts}
        form |= {"cells": table.cells.rel, "per_class": per_class, "reasons": reasons}
        rel = table.engine.query("scorecard/predicted", card=model, **form)
    else:
        rel = matching.predictions(model, table, leading, concepts, per_class)
    return rel.counted(table.cells.rel.rows * (len(concepts.labels) - concepts.ordered if per_class else 1))
