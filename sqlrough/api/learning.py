"""A learner with the columns that it may learn from. Its scorecard and its reduct share one study of them."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlrough.api.evaluating import challenged, cross_validated
from sqlrough.api.model import Model
from sqlrough.columns import TypedTable, find_concepts
from sqlrough.errors import SqlroughError
from sqlrough.models.evaluation import Record
from sqlrough.models.learner import Learner, ModelKind
from sqlrough.models.splitter import FOLDS, Splitter
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.outlook import Outlook
from sqlrough.results.predictive import PREDICTIVE, PredictiveReduct, predictive_findings
from sqlrough.results.regions import Regions
from sqlrough.theory import Names

if TYPE_CHECKING:
    from sqlrough.models.scorecard.study import Study

_FEWEST_TESTED, _MOST_CROSS_VALIDATED = 20, 2_000


@dataclass
class Learning:
    learner: Learner
    table: TypedTable
    notes: list[str]

    @cached_property
    def study(self) -> "Study":
        return self.learner.study(self.table)

    def model(self) -> Model:
        return Model(
            self.learner.fit(self.table, self.study if self.learner.kind is ModelKind.SCORECARD else None),
            tuple(self.notes),
            self.table.inputs,
        )

    def reduct(
        self, regions: Callable[[Names | None], Regions], keep: Names | None, epsilon: Fraction
    ) -> PredictiveReduct:
        """`regions` gives the papers' regions of some attributes, or of all."""
        before = regions(None)
        found = predictive_findings(self.study, before.attributes, keep, epsilon)
        after = regions(found["reduct"])
        found |= {"before": before, "after": after, "changed": after.granules.changed_from(before.granules)}
        return PredictiveReduct(**found, method=PREDICTIVE, learning_notes=self.notes)

    @property
    def small(self) -> bool:
        """Whether one held-out fifth is too few rows to judge by."""
        return self.table.rows_with(self.table.decision.values[0]) <= _MOST_CROSS_VALIDATED

    @cached_property
    def lines(self) -> int:
        """Rows times classes, with which the work of learning grows."""
        return self.table.cells.rel.rows * find_concepts(self.table, self.learner.settings).classes

    def challenger(self) -> dict[str, Any]:
        """How single attributes do on the rows that a scorecard holds out."""
        settings, concepts = self.learner.settings, find_concepts(self.table, self.learner.settings)
        splitter = Splitter.for_learning(self.table, settings, concepts, self.learner.seed)
        return challenged(splitter, [splitter.fifth()], settings, concepts.classes, self.notes)

    def evaluation(self) -> Evaluation | str:
        """A quick one, or why there is none."""
        if self.table.rows_with(self.table.decision.values[0]) < _FEWEST_TESTED:
            return f"Fitting and testing a model needs at least {_FEWEST_TESTED} rows."
        try:
            record = Record(self.learner.settings)
            return cross_validated(self.learner, self.table, record, FOLDS, self.notes, not self.small)
        except SqlroughError as error:
            return f"No model could be tested. {error}"

    def outlook(self) -> tuple[Outlook | str, list[str]]:
        """With its notes."""
        return (found, []) if isinstance(found := self.evaluation(), str) else (found.outlook(), found.notes)
