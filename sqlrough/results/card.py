"""A scorecard as people read it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.models import Scorecard
from sqlrough.models.confidences import HeldOut, outcomes_of
from sqlrough.models.scorecard.card import DOUBLING, NEVER, PointsTable
from sqlrough.results.blocks import Bar, Blocks, Grid
from sqlrough.results.outlook import constant_losses
from sqlrough.results.remarks import giveaway_note
from sqlrough.results.words import counted, stakes
from sqlrough.theory import Region
from sqlrough.theory.actions import USUAL_ACTIONS

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart

_MOST_CLASS_COLUMNS, _LIKELIEST_SHOWN = 6, 3
_MOST_PLOTTED, _WIDEST_CELL = 12, 48


def signed(points: int) -> str:
    return f"{points:+,}" if points else "0"


def thresholds_of(card: Scorecard) -> str:
    (accept, reject), concepts = card.thresholds, card.concepts
    if card.base[1:]:
        alpha = float(card.settings.thresholds.alpha)
        return f"The class with the most points is decided if its confidence is {alpha:.3g} or more."
    if concepts.targeted:
        reject = min(reject, accept - 1)
        first = concepts.actions[0] if concepts.actions else f"accept as {concepts.labels[0]}"
        actions = {f"{first} from {signed(accept)} up": accept}
        actions[f"{concepts.words(Region.NEGATIVE)} from {signed(reject)} down"] = reject
    else:
        least = max(accept, 0)
        actions = {f"decide {concepts.labels[0]} from {signed(least)} up": accept}
        actions[f"decide {concepts.labels[1]} from {signed(-max(least, 1))} down"] = accept
    if not (reached := [words for words, score in actions.items() if abs(score) < NEVER - 1]):
        return "No total is certain, so these thresholds defer every row."
    otherwise = f", otherwise {(concepts.actions or USUAL_ACTIONS)[Region.BOUNDARY]}" * (accept > reject + 1)
    return f"By the total, {', '.join(reached)}{otherwise}."


class CardView:
    def __init__(self, card: Scorecard) -> None:
        self._card, self._names = card, card.concepts.names

    @property
    def attributes(self) -> list[str]:
        return [spec.name for spec in self._card.features] if self._card.tables else []

    def blocks(self) -> Blocks:
        card = self._card
        if card.tables:
            tables, attributes = counted(len(card.tables), "table"), counted(len(self.attributes), "attribute")
            yield f"A scorecard of {tables} on {attributes}, from {sum(card.class_sizes):,} rows"
            latest = f", the latest by {card.time}," if card.time else ""
            if (held_out := self.held_out())["loss"] is not None:
                yield (
                    f"On {held_out['rows']:,} held-out rows{latest} it lost {held_out['loss']:.3g} a row and deferred "
                    f"{held_out['deferred']:.0%}. Those rows guided its choices; the evaluate command is fairer."
                )
            yield from stakes(card.settings, card.concepts)
        yield from self.how_to_read()
        yield from self.grids()

    def how_to_read(self) -> Iterator[str]:
        card, rows = self._card, sum(self._card.class_sizes)
        if not card.tables:
            concept, region = self._constant()
            words = card.concepts.words(region, card.labels[concept])
            yield f"The scorecard finds no attribute that predicts {card.decision.name} in these {rows:,} rows."
            share = f"{card.class_sizes[concept] / rows:.1%} of them are {self._names[concept]}"
            yield f"{share}. With no tables, the best answer is the same for every row: {words}."
            return
        if card.lasting_share < 1:
            yield f"The points are scaled to {card.lasting_share:.0%}, since they faded on the later rows."
        whose = "each class" if card.base[1:] else f"{card.decision.name} {'= ' * (not card.cut)}{self._names[0]}"
        yield f"Points speak for {whose}, and {DOUBLING} points double the odds."
        yield thresholds_of(card)
        yield f"Every row starts at {self.points(card.base, every=True)}, and gets points from each table."
        yield "A value that no line has gives 0."

    def grids(self) -> list[Grid]:
        most = max((abs(points) for table in self._card.tables for points in table.flat_points), default=1)
        return [self._grid(table, most) for table in self._card.tables]

    def points(self, points: tuple[int, ...], every: bool = False) -> str:
        if not points[1:]:
            return signed(points[0])
        named = list(zip(points, self._names, strict=True))
        shown = named if every else sorted(named, key=lambda each: -each[0])[:_LIKELIEST_SHOWN]
        return ", ".join(f"{name}: {signed(each)}" for each, name in shown)

    def cautions(self) -> list[str]:
        card, loss = self._card, self.held_out()["loss"]
        found = [giveaway_note(name, card.decision.name) for name in card.giveaways()]
        judged = card.tables and loss is not None and card.settings.review_share is None
        if judged and any(each is not None and each <= loss for each in constant_losses(card)):
            found.append(
                f"The scorecard predicts {card.decision.name}, but at these losses it did no better on the held-out "
                "rows than one decision for them all. See --loss."
            )
        return found

    def _grid(self, table: PointsTable, most: int) -> Grid:
        card, many = self._card, len(self._names) > _MOST_CLASS_COLUMNS
        headers = [axis.name(card.features[axis.feature]) for axis in table.axes]
        headers += ["most points"] if many else list(self._names) if card.base[1:] else ["points"]
        lines = []
        for line in self._lines(table):
            points, rows = line["points"], line["rows"]
            share = [] if card.base[1:] else [f"{line['classes'][0] / rows:.1%}" if rows else ""]
            shown = [self.points(points)] if many else [Bar(signed(each), each / most, True) for each in points]
            lines.append([*line["values"], *shown, rows, *share])
        headers += ["rows", *([] if card.base[1:] else [self._names[0]])]
        return Grid(headers, lines, ("<" * (len(table.axes) + many)).ljust(len(headers), ">"), _WIDEST_CELL)

    def _lines(self, table: PointsTable, most_labels: int = 1000) -> list[dict[str, Any]]:
        """The granules that have rows or points. Missing values and other labels come last."""
        specs, lines = [self._card.features[axis.feature] for axis in table.axes], {}
        for codes, points, rows in zip(table.granules, table.points, table.rows, strict=True):
            if any(rows) or any(points):
                parts = list(zip(table.axes, specs, codes, strict=True))
                values = [axis.text(spec, [code], most_labels) for axis, spec, code in parts]
                order = tuple(
                    code if code >= axis.first or 0 < code <= len(axis.special) else axis.size + axis.first - code
                    for axis, _, code in parts
                )
                lines[order] = {"values": values, "points": points, "rows": sum(rows), "classes": rows}
        return [lines[order] for order in sorted(lines)]

    def _constant(self) -> tuple[int, Region]:
        card = self._card
        scores = card.base if card.base[1:] else (card.base[0], 0)
        concept = 0 if card.concepts.targeted else scores.index(max(scores))
        odds = [Fraction(2 ** ((each - scores[concept]) / DOUBLING)) for each in scores]
        return concept, card.settings.thresholds.region(odds[concept] / sum(odds))

    def held_out(self) -> dict[str, Any]:
        """How a card learnt from the other rows did on those held out."""
        card = self._card
        return vars(HeldOut.of(outcomes_of(card.held_out, card.settings), card.settings)) | {"time": card.time}

    def to_dict(self) -> dict[str, Any]:
        card = self._card
        tables = [
            {"attributes": [axis.name(card.features[axis.feature]) for axis in table.axes], "lines": self._lines(table)}
            for table in card.tables
        ]
        facts = {"classes": list(self._names), "doubling": DOUBLING, "base": list(card.base)}
        return facts | {"held_out": self.held_out(), "tables": tables}

    def plot(self) -> "Chart":
        from sqlrough.results import charts

        card, drawings = self._card, []
        for table in card.tables[:_MOST_PLOTTED]:
            title = " × ".join(axis.name(card.features[axis.feature]) for axis in table.axes)
            lines = self._lines(table, 2)
            drawings.append(partial(charts.points, title, lines, self._names[: len(card.base)]))
        return charts.panels(
            drawings, f"The {len(drawings)} strongest of {len(card.tables)} tables" * (len(drawings) < len(card.tables))
        )
