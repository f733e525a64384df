"""Scoring new rows. They join the evidence with a weight of 0, so the same plans count their granules."""

from sqlrough.columns.table import TypedTable
from sqlrough.engines.cells import Rel
from sqlrough.engines.duckdb.engine import DuckDB
from sqlrough.granules.cases import Cases
from sqlrough.granules.regions import GranuleCounter
from sqlrough.models.features import encode_features, feature_rows
from sqlrough.models.matching import MatchingModel, vote_rule
from sqlrough.models.pool import tallies, view_granules
from sqlrough.theory.concepts import Concepts


def predictions(
    model: MatchingModel, table: TypedTable, leading: dict[str, str], concepts: Concepts, per_class: bool = False
) -> Rel:
    """`leading` has the first columns, as SQL over the cells, and `concepts` what to call each class."""
    engine, settings = table.engine, model.settings
    old, new = engine.from_local(model.evidence(DuckDB.of(engine))), feature_rows(table, model.features)
    rows = engine.store("rows", engine.macros("model/file").both(old, new))
    counter = GranuleCounter(encode_features(engine, rows, model.features, settings, concepts), settings)
    cases = Cases(engine.table("model/marked", rows=counter.encoded.rows), ("weight", "is_new"), asked="is_new > 0")
    rel = engine.query(
        "model/predicted",
        tallies=[tallies(view_granules(counter, view, cases), cases.rel, left_out=False) for view in model.views],
        votes=vote_rule(settings.thresholds, model.smoothing),
        cells=table.cells.rel,
        leading=leading,
        concepts=concepts,
        per_class=per_class,
    )
    return rel.counted(table.cells.rel.rows * (len(concepts.labels) if per_class else 1))
