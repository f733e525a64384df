"""Which model a question gets: the papers' if it names a part of theirs or the table is small, and else a scorecard."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from sqlrough.columns import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.models.matching import fit as matching
from sqlrough.models.predict import AnyModel
from sqlrough.theory import Settings, choose

if TYPE_CHECKING:
    from sqlrough.models.scorecard.study import Study

FEWEST_ROWS_FOR_CARD = 100


class ModelKind(StrEnum):
    SCORECARD = "scorecard"
    MATCHING = "matching"


def kind_for(table: TypedTable, model: str | None, papers_options: Sequence[str], option: str = "--model") -> ModelKind:
    if model is None:
        small = table.rows_with(table.decision.values[0]) < FEWEST_ROWS_FOR_CARD
        return ModelKind.MATCHING if papers_options or small else ModelKind.SCORECARD
    if (kind := choose(ModelKind, model, "--model")) is ModelKind.SCORECARD and papers_options:
        part, used = papers_options[0].replace("_", "-"), "a scorecard" if option == "--model" else option
        raise SqlroughError(f"--{part} is a part of the papers' model, and {used} has no use for it. Leave one out.")
    return kind


@dataclass(frozen=True)
class Learner:
    kind: ModelKind
    settings: Settings
    prefer_low: Collection[str]
    fixed: matching.Fixed
    seed: int

    def study(self, table: TypedTable) -> "Study":
        from sqlrough.models.scorecard.study import Study  # NumPy is slow to import, and only learning needs it

        return Study(table, self.settings, self.seed)

    def fit(self, table: TypedTable, study: "Study | None" = None) -> AnyModel:
        """A scorecard may start from a `study` that is at hand."""
        if self.kind is ModelKind.SCORECARD:
            from sqlrough.models.scorecard.fit import fit

            return fit(study or self.study(table))
        for column in (column for column in table.attributes if column.declared.monotone):
            raise SqlroughError(
                f"The schema makes {column.name!r} monotone, which only a scorecard keeps to. Give --model scorecard."
            )
        table.engine.require("Fitting a matching model")
        return matching.fit(table, self.settings, self.prefer_low, self.fixed)
