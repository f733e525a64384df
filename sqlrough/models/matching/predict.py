"""Scoring new rows. They join the evidence with a weight of 0, so the same plans count their granules."""

from sqlrough.columns import TypedTable
from sqlrough.engines import DuckDB, Rel
from sqlrough.granules import Cases, GranuleCounter
from sqlrough.models.features import encode_features, feature_rows
from sqlrough.models.matching.model import MatchingModel, vote_rule
from sqlrough.models.matching.pool import folder_of, tallies, view_granules
from sqlrough.theory import Concepts


def evidence_of(model: MatchingModel, table: TypedTable, concepts: Concepts) -> list[Rel]:
    """For each view, what it finds for each row: see model/tallies.sql."""
    engine, settings = table.engine, model.settings
    old, new = engine.from_local(model.evidence(DuckDB.of(engine))), feature_rows(table, model.features)
    rows = engine.store("rows", engine.macros("model/file").both(old, new))
    counter = GranuleCounter(encode_features(engine, rows, model.features, settings, concepts), settings)
    cases = Cases(engine.table("model/marked", rows=counter.encoded.rows), ("weight", "is_new"), asked="is_new > 0")
    return [tallies(view_granules(counter, view, cases), cases.rel, left_out=False) for view in model.views]


def predictions(
    model: MatchingModel, table: TypedTable, leading: dict[str, str], concepts: Concepts, per_class: bool
) -> Rel:
    form = {"tallies": evidence_of(model, table, concepts), "per_class": per_class, "concepts": concepts}
    votes = vote_rule(model.settings.thresholds, model.smoothing, model.class_sizes)
    return table.engine.query(
        f"{folder_of(concepts)}/predicted", cells=table.cells.rel, leading=leading, votes=votes, **form
    )
