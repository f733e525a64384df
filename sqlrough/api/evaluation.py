"""How well decisions held up on rows that were not learnt from."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.report import decision_views
from sqlrough.report.blocks import Blocks, Displayed

if TYPE_CHECKING:
    from sqlrough.report.charts import Chart


@dataclass(frozen=True)
class Evaluation(Displayed):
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

    def blocks(self) -> Blocks:
        return decision_views.evaluation(self)

    def plot(self) -> "Chart":
        """The loss beside those of always deferring and always guessing, as a matplotlib figure."""
        from sqlrough.report import charts

        own = "the rules" if self.of_rules else "the model"
        losses = {own: self.loss, "always deferring": self.defer_loss, "always guessing": self.guess_loss}
        return charts.chart(partial(charts.losses, {name: loss for name, loss in losses.items() if loss is not None}))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
