"""Scoring new rows. They join the evidence with a weight of 0, so the same plans count their granules."""

from sqlrough.columns import TypedTable
from sqlrough.engines import DuckDB, Rel
from sqlrough.granules import Cases, GranuleCounter
from sqlrough.models.features import encode_features, feature_rows
from sqlrough.models.matching import MatchingModel, vote_rule
from sqlrough.models.pool import tallies, view_granules
from sqlrough.theory import Concepts


def predictions(
    model: MatchingModel, table: TypedTable, leading: dict[str, str], concepts: Concepts, per_class: bool = False
) -> Rel:
    """`leading` has the first columns, as SQL over the cells, and `concepts` what to call each class."""
    engine, settings = table.engine, model.settings
    old, new = engine.from_local(model.evidence(DuckDB.of(engine))), feature_rows(table, model.features)
    rows = engine.store("rows", engine.macros("model/file").both(old, new))
    counter = GranuleCounter(encode_features(engine, rows, model.features, settings, concepts), settings)
    cases = Cases(engine.table("model/marked", rows=counter.encoded.rows), ("weight", "is_new"), asked="is_new > 0")
    counted = [tallies(view_granules(counter, view, cases), cases.rel, left_out=False) for view in model.views]
    form = {"tallies": counted, "votes": vote_rule(settings.thresholds, model.smoothing), "per_class": per_class}
    rel = engine.query("model/predicted", cells=table.cells.rel, leading=leading, concepts=concepts, **form)
    return rel.counted(table.cells.rel.rows * (len(concepts.labels) if per_class else 1))
