"""What every model knows: its question, its classes, and how to read its columns."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from sqlrough.columns import ColumnSpec, Role, TypedTable
from sqlrough.columns.new_rows import for_new_rows, with_labels
from sqlrough.engines import TypeName
from sqlrough.errors import SqlroughError
from sqlrough.models.confidences import Step, budgeted_thresholds
from sqlrough.models.distribution import Distribution
from sqlrough.theory import Concepts, Loss, Names, Number, Settings
from sqlrough.theory.settings import Options


@dataclass(frozen=True, kw_only=True)
class Fitted:
    name: ClassVar[str]
    format: ClassVar[int]

    options: Options
    decision: ColumnSpec
    id: str | None
    labels: tuple[str, ...]
    label_type: TypeName
    cut: bool
    """Whether the target cuts an ordered decision, rather than naming a class."""
    downward: bool
    features: tuple[ColumnSpec, ...]
    weight: str | None = None
    ordered: bool = False
    rest: str | None = None
    class_sizes: tuple[int, ...] = ()
    held_out: tuple[Step, ...] = ()
    distributions: tuple[Distribution, ...] = ()
    """A model of format 1 has neither."""
    file: bytes = field(default=b"", repr=False)
    """As it is saved."""

    @cached_property
    def settings(self) -> Settings:
        asked = Settings.parse(**self.options)  # type: ignore[arg-type]
        if asked.review_share is None:
            return asked
        if self.ordered:
            raise SqlroughError(
                "--review-share needs one confidence for each row, and an ordered model has several. Give --target."
            )
        self.require_record("--review-share")
        return replace(asked, thresholds=budgeted_thresholds(self.held_out, asked))

    @property
    def concepts(self) -> Concepts:
        targeted, actions = self.settings.target is not None, self.settings.actions
        return Concepts(
            self.labels, self.label_type, targeted, self.downward, rest=self.rest, ordered=self.ordered, actions=actions
        )

    def require_record(self, purpose: str) -> None:
        if not ((self.held_out or self.ordered) and self.distributions):
            raise SqlroughError(
                f"{purpose} needs figures that this model did not save: it is from an older sqlrough, or no rows could "
                "be held out. Fit it again."
            )

    def deciding(self, loss: Loss | str | None, review_share: Number | None, actions: Names | None) -> Self:
        """With those of these that are given. Its `file` does not have them."""
        options: dict[str, Any] = dict(self.options)
        if loss is not None:
            options = {name: value for name, value in options.items() if name not in ("alpha", "beta")}
            options["loss"] = loss if isinstance(loss, Loss) else Loss.parse(loss, self.settings.loss)
        options |= {} if actions is None else {"actions": actions}
        changed = replace(self, options=Settings.parse(**options).within(review_share).options())
        return changed if changed.settings != self.settings else self


def question_of(table: TypedTable, settings: Settings, concepts: Concepts) -> dict[str, Any]:
    """The fields that do not depend on what is learnt."""
    decision = with_labels(table.engine, for_new_rows(table, table.decision), table.cells.rel, table.decision.parsed[0])
    return {
        "options": settings.options(),
        "decision": decision,
        "id": next((column.name for column in table.having(Role.ID)), None),
        "weight": next((column.name for column in table.having(Role.WEIGHT)), None),
        "labels": concepts.labels,
        "label_type": concepts.label_type,
        "cut": concepts.cut is not None,
        "downward": concepts.downward,
        "ordered": concepts.ordered,
        "rest": concepts.rest,
    }
