"""How well decisions held up on rows that were not learnt from."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.theory import Region

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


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
        how = f"{self.folds}-fold cross-validation" if self.folds else "the test rows"
        yield f"{'The rules' if self.of_rules else 'The model'} on {self.rows:,} held-out rows, by {how}"
        said = sorted({each for row in self.confusion.values() for each in row})
        shares: dict[str, float | None] = {"decided": self.accepted, "undecided": self.deferred}
        if set(said) <= {region.action for region in Region}:
            shares = {"accepted": self.accepted, "deferred": self.deferred, "rejected": self.rejected}
        shares["errors among the decided"] = self.error_rate
        losses = {
            "loss per row": self.loss,
            "if always deferring": self.defer_loss,
            "if always guessing": self.guess_loss,
        }
        lines = losses | {name: f"{share:.1%}" for name, share in shares.items() if share is not None}
        yield Grid(["", ""], [line for line in lines.items() if line[1] is not None], "<>")
        rows = [(actual, *(row.get(each, 0) for each in said)) for actual, row in self.confusion.items()]
        yield Grid(["actual", *(each.removeprefix("decided as ") for each in said)], rows, "<" + ">" * len(said))

    def plot(self) -> "Chart":
        """The loss beside those of always deferring and always guessing, as a matplotlib figure."""
        from sqlrough.results import charts

        own = "the rules" if self.of_rules else "the model"
        losses = {own: self.loss, "always deferring": self.defer_loss, "always guessing": self.guess_loss}
        return charts.chart(partial(charts.losses, {name: loss for name, loss in losses.items() if loss is not None}))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
