"""A model's lines for new rows."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from sqlrough.columns import TypedTable
from sqlrough.engines import Rel
from sqlrough.results.gates import failed_gates
from sqlrough.results.lines import Lines
from sqlrough.theory import Number


class Decisions(Lines):
    """Its `notes` count the values that the training rows did not have."""

    def __init__(
        self, table: TypedTable, rows: Rel, ids: Sequence[str], notes: list[str], deferred: Callable[[], Fraction]
    ) -> None:
        super().__init__(table, rows, ids)
        self.notes, self._deferred = notes, deferred

    def failed_gates(self, *, max_boundary: Number | None = None) -> list[str]:
        """A sentence if more than the share `max_boundary` of the rows are deferred."""
        return [] if max_boundary is None else failed_gates("", None, self._deferred(), None, max_boundary)
