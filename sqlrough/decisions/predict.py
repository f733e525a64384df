"""Scoring new rows. They join the evidence with a weight of 0, so the same plans count their granules."""

from sqlrough.decisions.features import encode_features, feature_rows
from sqlrough.decisions.model import Fitted, evidence_rows
from sqlrough.decisions.pool import tallies, view_granules
from sqlrough.engines.base import Rel
from sqlrough.granules.cases import Cases
from sqlrough.granules.regions import Space
from sqlrough.tables.table import TypedTable


class Scores:
    def __init__(self, fitted: Fitted, table: TypedTable) -> None:
        self._fitted, self._table, engine = fitted, table, table.engine
        old, new = engine.from_local(evidence_rows(engine.local, fitted)), feature_rows(table, fitted.features)
        rows = engine.store("rows", engine.macros("model/file").both(old, new))
        encoded = encode_features(engine, rows, fitted.features, fitted.settings, fitted.concepts)
        space = Space(encoded, fitted.settings)
        cases = Cases(engine.table("model/marked", rows=encoded.rows), ("weight", "is_new"), asked="is_new > 0")
        self._tallies = [tallies(view_granules(space, view, cases), cases.rel, left_out=False) for view in fitted.views]

    def lines(self, leading: dict[str, str], per_class: bool = False, labels: list[str] | None = None) -> Rel:
        """`leading` has the first columns, as SQL over the cells; `labels` has SQL to show for each class."""
        fitted, concepts = self._fitted, self._fitted.concepts
        rel = self._table.engine.query(
            "model/predicted",
            tallies=self._tallies,
            smoothing=float(fitted.smoothing),
            cells=self._table.cells.rel,
            leading=leading,
            classes=concepts.classes,
            targeted=concepts.targeted,
            labels=labels or concepts.shown(self._table.engine),
            thresholds=fitted.settings.thresholds,
            per_class=per_class,
        )
        rel.rows = self._table.cells.rel.rows * (len(concepts.labels) if per_class else 1)
        return rel
