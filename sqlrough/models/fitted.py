"""What every model knows: its question, its classes, and how to read its columns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from sqlrough.columns import ColumnSpec, Role, TypedTable
from sqlrough.columns.new_rows import for_new_rows, with_labels
from sqlrough.engines import TypeName
from sqlrough.theory import Concepts, Settings


@dataclass(frozen=True, kw_only=True)
class Fitted:
    name: ClassVar[str]
    format: ClassVar[int]

    options: dict[str, str | int | None]
    decision: ColumnSpec
    id: str | None
    labels: tuple[str, ...]
    label_type: TypeName
    cut: bool
    """Whether the target cuts an ordered decision, rather than naming a class."""
    downward: bool
    features: tuple[ColumnSpec, ...]
    rest: str | None = None
    class_sizes: tuple[int, ...] = ()
    file: bytes = field(default=b"", repr=False)
    """As it is saved."""

    @cached_property
    def settings(self) -> Settings:
        return Settings.parse(**self.options)  # type: ignore[arg-type]

    @property
    def concepts(self) -> Concepts:
        return Concepts(self.labels, self.label_type, self.settings.target is not None, self.downward, rest=self.rest)


def question_of(table: TypedTable, settings: Settings, concepts: Concepts) -> dict[str, Any]:
    """The fields that do not depend on what is learnt."""
    decision = with_labels(table.engine, for_new_rows(table, table.decision), table.cells.rel, table.decision.parsed[0])
    return {
        "options": settings.options(),
        "decision": decision,
        "id": next((column.name for column in table.having(Role.ID)), None),
        "labels": concepts.labels,
        "label_type": concepts.label_type,
        "cut": concepts.cut is not None,
        "downward": concepts.downward,
        "rest": concepts.rest,
    }
