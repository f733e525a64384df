"""How well decisions held up on rows that were not learnt from."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Evaluation:
    """Losses are per row, and None without a loss table. The three decisions are shares of the rows."""

    rows: int
    loss: float | None
    defer_loss: float | None
    """Of deferring every row."""
    guess_loss: float | None
    """Of giving every row the one decision that was best on the training rows."""
    accepted: float
    """Without a target: decided as some class."""
    deferred: float
    rejected: float
    error_rate: float | None
    """Among the rows that were not deferred."""
    confusion: dict[str, dict[str, int]]
    """Rows by their true class, then by the decision."""
    folds: int | None
    of_rules: bool
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
