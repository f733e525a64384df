"""The regions of an analysis."""

from dataclasses import asdict
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.granules import Granules, Summary
from sqlrough.results.blocks import Blocks, Grid
from sqlrough.results.gates import failed_gates
from sqlrough.results.lines import Lines, WithLines
from sqlrough.results.remarks import Remarks
from sqlrough.results.spread import Spread
from sqlrough.results.words import stakes
from sqlrough.theory import Number, Region, exact

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


class Regions(Summary, WithLines):
    """The summary's figures are its attributes; `df`, `write` and `to_table` give a line for each row."""

    def __init__(self, granules: Granules, remarks: Remarks, steps: list[str]) -> None:
        super().__init__(**vars(granules.summary))
        self.granules, self.settings, self._remarks, self._steps = granules, granules.counter.settings, remarks, steps
        self.concepts = granules.counter.encoded.concepts

    def lines(self, per_class: bool = False) -> Lines:
        """A line for each row in input order or, with `per_class`, for each row and class."""
        encoded = self.granules.counter.encoded
        table, form = encoded.table, self.granules.form | ({} if per_class else {"counts": None})
        form |= {"cells": table.cells.rel, "rows": encoded.rows, "concepts": encoded.concepts}
        count = encoded.rows.rows * (len(self.classes) if per_class else 1)
        leading = table.leading(self.concepts.columns)
        rel = table.engine.query("results/rows", leading=leading, **form)
        return Lines(table, rel.counted(count), list(leading)[:1], self._steps)

    @property
    def sql(self) -> str:
        return self.lines().sql

    @property
    def notes(self) -> list[str]:
        return self._remarks.notes()

    def failed_gates(self, *, max_loss: Number | None = None, max_boundary: Number | None = None) -> list[str]:
        """A sentence for each limit that is passed: leave-one-out loss per row, and the boundary's share."""
        loss = None if self.loo_loss is None else exact(self.loo_loss, "The loss") / self.rows
        return failed_gates("leave-one-out", loss, Fraction(self.boundary, self.rows), max_loss, max_boundary)

    def blocks(self) -> Blocks:
        for sentence in self.cautions():
            yield from (sentence, "")
        yield from self.heading()
        lines = [(*line, f"{line[-1] / self.rows:.1%}") for line in self.decisions(by_class=True)]
        yield Grid(["", "region", "rows", "share"], lines, "<<>>")
        if self.losses():
            yield Grid(["", "", ""], self.losses(), "<><")
        yield from ("", "The papers' measures, in which each row is also its own evidence:")
        yield Grid(["", "", ""], self.measures(), "<><")
        if self.settings.target is None:
            classes = [(label, *vars(tally).values()) for label, tally in self.classes.items()]
            yield Grid(["class", "positive", "boundary", "negative"], classes, "<>>>")

    def heading(self) -> list[str]:
        target, relation = self.settings.target, self.settings.relation.name + ", two-sided" * self.settings.two_sided
        sure, beta = f"at a confidence of {self.alpha:.4g} or more", f"{self.beta:.4g}"
        accept, _, reject = map(self.concepts.words, Region)
        three_way = f"Target {target}: {accept} {sure} (α), {reject} at {beta} or less (β)"
        rule = f"A row is decided {sure} (α; β = {beta})" if target is None else three_way
        match = f"{self.quorum} of {len(self.attributes)} attributes must match"
        chosen = (
            f" (δ = {self.settings.delta.shown:g}, which has the least leave-one-out loss)"
            if self._remarks.delta_chosen
            else ""
        )
        return [f"{self.rows:,} rows under {relation}; {match}{chosen}", rule, *stakes(self.settings, self.concepts)]

    def decisions(self, by_class: bool = False) -> list[tuple[str, str, int]]:
        """The words, the region and the rows of each decision."""
        targeted = self.settings.target is not None
        lines = [(self.concepts.words(region), str(region), getattr(self, str(region))) for region in Region]
        decided = [
            (f"decided as {label}", "positive", rows) for label, rows in self.decided.items() if rows and by_class
        ]
        return lines if targeted else [*(decided or [("decided", "positive", self.positive)]), *lines[1:]]

    def losses(self) -> list[tuple[str, object, str]]:
        if self.loo_loss is None or self.defer_loss is None:
            return []
        return [
            ("leave-one-out loss", self.loo_loss / self.rows, "a row, each decided by the others alone"),
            ("deferring every row", self.defer_loss / self.rows, "a row, the loss to beat"),
        ]

    def measures(self) -> list[tuple[str, object, str]]:
        lines = [
            ("cost", self.cost, "in all, if the confidences were true; it flatters"),
            ("alone", self.alone, "rows with no evidence but themselves"),
            ("quality", self.quality, "share of rows that are positive"),
            ("rough entropy", self.entropy, "falls as granules get finer"),
            ("pairs", self.pairs, "the sum of the granules' sizes"),
        ]
        return [line for line in lines if line[1] is not None]

    @property
    def mostly_alone(self) -> bool:
        return 2 * self.alone > self.rows

    def cautions(self) -> list[str]:
        advice = (
            "Fewer attributes may help"
            if self._remarks.delta_chosen
            else "--delta auto finds rows that are nearly alike"
        )
        return [
            f"{self.alone / self.rows:.0%} of the rows stand alone: they have no evidence but themselves, so these "
            f"regions repeat their outcomes and say little about new rows. {advice}, and fit learns a model."
        ] * self.mostly_alone

    def plot(self) -> "Chart":
        """The regions by true class, the spread of confidence, and granule sizes, as a matplotlib figure."""
        from sqlrough.results import charts

        return charts.chart(*self.drawings().values(), bars=len(self.classes))

    def drawings(self) -> dict[str, Any]:
        """The three panels of `plot`, by their captions."""
        from sqlrough.results import charts

        spread = Spread.of(self.granules)
        panels = {"By true class": charts.classes, "Confidence": charts.confidences, "Granule sizes": charts.sizes}
        return {name: partial(draw, spread) for name, draw in panels.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return asdict(self.granules.summary) | self._remarks.to_dict()

    def __repr__(self) -> str:
        regions = f"{self.positive:,} positive, {self.boundary:,} boundary, {self.negative:,} negative"
        return f"<Regions of {self.rows:,} rows: {regions}>"
