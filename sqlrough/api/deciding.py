"""The part of an analysis that looks ahead: models, their evaluation, rules and exported SQL."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from sqlrough.api.evaluation import Evaluation
from sqlrough.api.model import Model
from sqlrough.api.regions import Regions
from sqlrough.api.rules import MOST_RULES, Rules, export_of
from sqlrough.api.table import Table
from sqlrough.decisions.evaluate import Record, folds_of
from sqlrough.decisions.explain import Reasons, explain
from sqlrough.decisions.features import Feature, feature_rows
from sqlrough.decisions.fit import Fixed, assemble, fit
from sqlrough.decisions.model import Fitted, View
from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Space
from sqlrough.report import decision_views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.tables.encoding import included_rows
from sqlrough.theory.settings import Settings
from sqlrough.theory.values import Number, exact, whole


@dataclass(frozen=True)
class Explanation(Displayed):
    id: str
    rows: list[Reasons]
    """One for each row that has the id."""
    regions: Regions

    def blocks(self) -> Blocks:
        return decision_views.explanation(self)

    def to_dict(self) -> dict[str, Any]:
        thresholds = {"alpha": self.regions.alpha, "beta": self.regions.beta}
        return {"id": self.id, **thresholds, "rows": list(map(asdict, self.rows)), "notes": self.regions.notes}


class Deciding(ABC):
    table: Table
    settings: Settings
    prefer_low: list[str]
    _fixed: Fixed

    @property
    @abstractmethod
    def space(self) -> Space: ...

    @property
    @abstractmethod
    def notes(self) -> list[str]: ...

    @abstractmethod
    def regions(self) -> Regions: ...

    def fit(self, *, smoothing: Number | None = None) -> Model:
        """Learn a model. It chooses the attributes, δ, bins and smoothing, except those that were given."""
        self.table.require_duckdb("fit")
        fitted = fit(self.table.typed, self.settings, self.prefer_low, self._fixing(smoothing))
        return Model(fitted, self._model_notes(), tuple(self.table.inputs))

    def evaluate(
        self,
        *,
        folds: int = 5,
        seed: int = 0,
        rules: bool = False,
        smoothing: Number | None = None,
        max_rules: int = MOST_RULES,
        min_support: int = 1,
    ) -> Evaluation:
        """Cross-validate the whole of `fit` or, with `rules`, the rules of the models that it gives."""
        self.table.require_duckdb("evaluate")
        record, folds = Record(self.settings), whole(folds, "--folds", 2, 1000)
        for training, test in folds_of(self.table.typed, self.settings, folds, int(seed)):
            fitted = fit(training, self.settings, self.prefer_low, self._fixing(smoothing))
            record.add(
                fitted, test, Model(fitted).rules(max_rules=max_rules, min_support=min_support).found if rules else None
            )
        return Evaluation(**record.figures(), folds=folds, of_rules=rules, notes=list(self._model_notes()))

    def rules(self, *, max_rules: int = MOST_RULES, min_support: int = 1) -> Rules:
        """Short rules that cover the rows of each region."""
        self.table.require_duckdb("rules")
        return Rules(self.table.engine.local, self._as_model(), max_rules, min_support, self.notes)

    def explain(self, row: object) -> Explanation:
        """Why the row with this id, or else this row number, got its region."""
        regions = self.regions()
        return Explanation(str(row), explain(regions.granules, str(row)), regions)

    def sql(self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False) -> str:
        """A query that gives the regions of `table`, with this table's bins and classes written into it."""
        self.table.require_duckdb("sql")
        return export_of(self._as_model(evidence=False), table, dialect, dbt).regions(self.space.encoded.concepts)

    def _fixing(self, smoothing: Number | None) -> Fixed:
        amount: Fraction | None = None if smoothing is None else exact(smoothing, "--smoothing")
        if amount is not None and amount < 0:
            raise SqlroughError("--smoothing cannot be negative.")
        return replace(self._fixed, smoothing=amount)

    def _model_notes(self) -> tuple[str, ...]:
        return tuple(note for note in self.notes if not note.startswith("Cut into"))

    def _as_model(self, evidence: bool = True) -> Fitted:
        """This very analysis as a model: one view of all attributes, and no smoothing."""
        self.settings.require_confidence()
        typed, encoded = self.table.typed, self.space.encoded
        features = [Feature.of(typed, each.column, self.prefer_low, each.bins) for each in encoded.codebook.attributes]
        included = included_rows(typed, self.settings)
        rows = feature_rows(typed, features, encoded.concepts.sql, 1, included) if evidence else None
        view = View(tuple(range(len(features))), self.settings.delta.quorum(len(features)))
        return assemble(typed, self.settings, encoded.concepts, rows, features, [view])
