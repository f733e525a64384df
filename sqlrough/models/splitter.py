"""The one way in which rows are held out. It goes by the seed and the rows' contents, never by their order."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from sqlrough.columns import Column, Role, TypedTable, Value, class_of, histogram_of, included_rows
from sqlrough.columns.weights import in_pieces
from sqlrough.engines import Rel, in_groups
from sqlrough.errors import SqlroughError
from sqlrough.theory import Concepts, Settings

FOLDS = 5
_MOST_AT_ONCE = 150
"""Values. Planning one digest of more takes longer than joining several."""
_MOST_DEALT = 100_000
"""Up to so many rows, each class is dealt out evenly. Beyond, chance does as well, and needs no sort of all rows."""


@dataclass(frozen=True)
class Fold:
    """SQL conditions on the splitter's `places`."""

    learnt: str
    held_out: str


@dataclass(frozen=True)
class Sample:
    condition: str
    fair: str
    """The condition for that part of it in which every row had the same chance."""
    times: dict[int, float]
    """How much more often the rows of a rare class were drawn."""


class Splitter:
    def __init__(
        self, table: TypedTable, settings: Settings, concepts: Concepts, seed: int, time: Column | None = None
    ) -> None:
        """`time` stands in for a time column, if the table has none."""
        self.table = table = in_pieces(table)
        engine, cells, self.weighted = table.engine, table.cells.rel, table.weighted
        self._sql, included = engine.macros("split/sides"), included_rows(table, settings)
        self._time = next(iter(table.having(Role.TIME)), time)
        moment = self._time.values[0].sql if self._time else None
        values = [
            value for each in (*table.attributes, table.decision, *table.having(Role.WEIGHT)) for value in each.values
        ]
        # With the size in the seed, the rows of a fold are shuffled anew when they are split again.
        draw = random.Random(f"{seed} {cells.rows}")
        form = self._contents([(value, draw.uniform(1e3, 1e4)) for value in values]) | {"salt": draw.randrange(2**62)}
        form |= {"concept": class_of(table, concepts), "key": table.key, "dealt": cells.rows <= _MOST_DEALT}
        form |= {"moments": moment and self._moments(moment, included), "time": moment}
        self.places = engine.table("split/places", cells=cells, included=included, weight=table.weight, **form)
        self.rows = self.places.rows
        [(self.cases, self._latest)] = engine.fetch("split/extent", places=self.places, keyed=table.key)

    @classmethod
    def for_learning(cls, table: TypedTable, settings: Settings, concepts: Concepts, seed: int) -> "Splitter":
        """Other columns can give a day or a season away, so a learner goes by a date even if it was not told to.

        It does not if the latest rows have other class shares, since the date may then follow from the outcome.
        """
        if table.left_out_date and not table.having(Role.TIME):
            dated = cls(table, settings, concepts, seed, table.left_out_date)
            found = table.engine.fetch("split/classes", places=dated.places, held_out=dated.fifth().held_out)
            late = sum(held_out for *_, held_out in found) / dated.rows
            if (
                dated.time
                and late > 1 / (2 * FOLDS)
                and all(_alike(rows * late, held_out) for _, rows, held_out in found)
            ):
                return dated
        return cls(table, settings, concepts, seed)

    def _contents(self, values: Sequence[tuple[Value, float]]) -> dict[str, object]:
        if len(values) <= _MOST_AT_ONCE:
            return {"values": values, "names": []}
        forms = [{"values": group, "name": f"digest{place}"} for place, group in enumerate(in_groups(values))]
        digests = self.table.engine.side_by_side("split/digest", forms, cells=self.table.cells.rel)
        return {"values": [], "digests": digests, "names": [form["name"] for form in forms]}

    def _moments(self, time: str, included: str) -> Rel:
        engine = self.table.engine
        found = histogram_of(engine, self.table.cells.rel, time, included)
        return engine.table("split/moments", histogram=found, in_parts=engine.tasks(found.rows) > 1)

    @property
    def time(self) -> str | None:
        """The column by which held-out rows are later than the others, if they are."""
        return self._time.name if self._time and self._latest else None

    def require_times(self) -> None:
        if self._time and not self.time:
            raise SqlroughError(f"No rows are later than others, since {self._time.name!r} has one value. See --time.")

    def folds(self, count: int) -> list[Fold]:
        """By time, each fold learns from all periods before its own, and there are fewer folds if times are few."""
        if self.cases < count:
            unit = "rows" if self.cases == self.rows else "ids"
            raise SqlroughError(f"There are {self.cases} {unit}, too few for {count} folds. Lower --folds.")
        if not self.time:
            return [self._fold(turn, count) for turn in range(count)]
        starts = [min(self._latest, max(1, self.rows * turn // (count + 1))) for turn in range(1, count + 1)]
        spans = [span for span in zip(starts, [*starts[1:], self.rows], strict=True) if span[0] < span[1]]
        return [self._fold(turn, count, span) for turn, span in enumerate(spans)]

    def fifth(self) -> Fold:
        """What a learner holds out to check its choices."""
        span = (min(self._latest, self.rows - self.rows // FOLDS), self.rows) if self.time else None
        return self._fold(0, FOLDS, span)

    def sample(self, rows: int, of_each_class: int = 0) -> Sample:
        """About so many rows, which lie on both sides of any fold, and more of a class that would have too few."""
        if rows >= self.rows:
            return Sample("true", "true", {})
        sizes, share = self.table.engine.fetch("split/classes", places=self.places, held_out="true"), rows / self.rows
        rare = {label: min(1, of_each_class / size) for label, size, _ in sorted(sizes) if size * share < of_each_class}
        times = {label: own / share for label, own in rare.items()}
        return Sample(self._sql.sample(share, rare), self._sql.sample(share, {}), times)

    def part(self, condition: str) -> TypedTable:
        form = {"cells": self.table.cells.rel, "places": self.places, "condition": condition}
        return self.table.of_rows(self.table.engine.table("split/part", **form))

    def _fold(self, turn: int, count: int, span: tuple[int, int] | None = None) -> Fold:
        return Fold(self._sql.learnt(turn, count, span), self._sql.held_out(turn, count, span))


def _alike(expected: float, found: int) -> bool:
    """Within a half, or within chance."""
    return abs(found - expected) <= max(expected / 2, 3 * math.sqrt(expected))
