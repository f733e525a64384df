"""How well decisions held up on rows that were not learnt from."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.results.gates import failed_gates
from sqlrough.results.outlook import Outlook, rivals_of, shares_of
from sqlrough.results.words import meaning_of_actions, stakes
from sqlrough.theory import Concepts, Number, Region, Settings

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


@dataclass(frozen=True)
class Evaluation(Displayed):
    """Losses are per row, and None without a loss table. The three decisions are shares of the rows."""

    rows: int
    loss: float | None
    loss_interval: list[float] | None
    """Where the loss on further rows like these lies, with 95% confidence."""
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
    mean_error: float | None
    """Of an ordered model: how many steps its class is off."""
    within_range: float | None
    """Of an ordered model: the share of rows whose class lies from `at_least` to `at_most`."""
    auc: float | None
    calibration: list[dict[str, float]]
    """For each band of confidence, the share of rows in the class that was expected and that was observed."""
    review: list[dict[str, float]]
    """For each `share` of the rows that may be deferred, the least `loss` of any thresholds, and what they defer."""
    challenger: dict[str, Any] | None
    """The attribute that does best by itself, and its loss."""
    giveaways: list[str]
    """Attributes that by themselves all but tell the decision."""
    confusion: dict[str, dict[str, int]]
    """Rows by their true class, then by the decision."""
    model: str
    folds: int | None
    time: str | None
    """The column by which the held-out rows were later than those learnt from."""
    of_rules: bool
    notes: list[str]
    question: tuple[Settings, Concepts] = field(repr=False)

    def outlook(self) -> Outlook:
        settings, concepts = self.question
        which = f"held-out rows, by {self.how}" if self.folds else "test rows"
        about = [
            f"{self._subject.capitalize()} on {self.rows:,} {which}.",
            *stakes(settings, concepts),
            *meaning_of_actions(concepts),
        ]
        found = {each for row in self.confusion.values() for each in row}
        by_class = sorted(
            found, key=lambda each: [*(concepts.words(Region.POSITIVE, n) for n in concepts.labels), each].index(each)
        )
        said = [each for each in map(concepts.words, Region) if each in found] if concepts.targeted else by_class
        rows = [(concepts.name(key), *(row.get(each, 0) for each in said)) for key, row in self.confusion.items()]
        if concepts.ordered:
            rows.sort(key=lambda row: [*concepts.labels, row[0]].index(row[0]))
        confusion = Grid(["actual", *(each.removeprefix("decided as ") for each in said)], rows, "<" + ">" * len(said))
        shares = shares_of(concepts, self.accepted, self.deferred)
        return Outlook(self._subject, about, shares, self.loss, self._rivals(), self.review, [confusion])

    def blocks(self) -> Blocks:
        outlook = self.outlook()
        yield from outlook.about
        interval = self.loss_interval and " to ".join(f"{end:.3g}" for end in self.loss_interval)
        lines: dict[str, object] = {
            "mean error, in class steps": self.mean_error,
            "loss per row": self.loss,
            "95% interval": interval,
        }
        lines |= {f"if {name}": loss for name, loss in outlook.rivals.items()}
        shares = outlook.shares | {
            "errors among the decided": self.error_rate,
            "from at_least to at_most": self.within_range,
        }
        lines |= {name: f"{share:.1%}" for name, share in shares.items() if share is not None} | {"AUC": self.auc}
        yield Grid(["", ""], [line for line in lines.items() if line[1] is not None], "<>")
        yield from outlook.details
        if self.review:
            yield outlook.review_grid()
        if bands := self.calibration:
            shown = [
                (f"{b['from']:.0%} to {b['to']:.0%}", b["rows"], f"{b['expected']:.1%}", f"{b['observed']:.1%}")
                for b in bands
            ]
            yield Grid(["confidence", "rows", "expected", "observed"], shown, "<>>>")

    @property
    def how(self) -> str:
        if self.folds and self.time:
            return f"{self.folds} periods of {self.time}, each learnt from those before"
        if self.folds == 1:
            return "one split of the table"
        return f"{self.folds}-fold cross-validation"

    @property
    def _subject(self) -> str:
        name = "matching model" if self.model == "matching" else self.model
        return f"the {name}'s rules" if self.of_rules else f"the {name}"

    def _rivals(self) -> dict[str, float]:
        return rivals_of(self.challenger, self.defer_loss, self.guess_loss)

    def failed_gates(self, *, max_loss: Number | None = None, max_boundary: Number | None = None) -> list[str]:
        """A sentence for each limit that is passed: the loss for each row, and the share deferred."""
        return failed_gates("held-out", self.loss, self.deferred, max_loss, max_boundary)

    def plot(self) -> "Chart":
        """The loss beside those of deciding without the model, as a matplotlib figure."""
        from sqlrough.results import charts

        losses = {self._subject: self.loss} | self._rivals()
        return charts.chart(partial(charts.losses, {name: loss for name, loss in losses.items() if loss is not None}))

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "question"}
