"""All work on rows while a card is learnt. Each question is a sum by granule, in whole numbers."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from sqlrough.engines import Engine, Rel, in_groups
from sqlrough.models.confidences import STEPS, Step
from sqlrough.models.scorecard.grids import Array, Grid
from sqlrough.models.scorecard.scored import Scored
from sqlrough.models.scorecard.totals import SUM_UNIT, by_grid, starts_of

_ODDS_UNIT = 1 << 16
_ROWS_FOR_A_THREAD = 122_880
"""DuckDB gives a table one thread for each so many rows, so a smaller one is cut into slices."""
_WORTH_A_SLICE = 100_000
"""Rows times tables."""

Tables = Sequence[tuple[Grid, Array]]
"""Each with its log-odds by granule and class."""


@dataclass(frozen=True)
class Sums:
    loss: float
    slopes: list[Array]
    curvatures: list[Array]
    """Of the log loss, for each table by granule and class."""


class _Placed(threading.local):
    """The rows' granules in the tables that a thread last worked on."""

    def __init__(self) -> None:
        self.grids: list[Grid] = []
        self.slices: list[Rel] = []


class Rows:
    """The coded rows that meet a condition."""

    def __init__(self, engine: Engine, coded: Rel, condition: str, classes: int, weighted: bool) -> None:
        self.engine, self.classes, self.columns = engine, classes, 1 if classes == 2 else classes
        self._coded, self._form = coded, {"condition": condition, "columns": self.columns}
        self._form |= {"odds_unit": _ODDS_UNIT, "sum_unit": SUM_UNIT, "weighted": weighted}
        self._weighted, self._placed = weighted, _Placed()

    def thinned(self, most: int) -> "Rows":
        """About so many of them at most."""
        condition = self.engine.macros("split/sides").one_in(self._form["condition"], self._coded.rows // most + 1)
        return Rows(self.engine, self._coded, condition, self.classes, self._weighted)

    def counts(self, grids: Sequence[Grid]) -> list[Array]:
        """The rows of each granule and class."""
        known, at_hand = self._placed.grids, self._placed.slices

        def count(some: Sequence[Grid]) -> list[Array]:
            placed = at_hand if list(some) == known else [self._granules(some)]
            form = {"classes": self.classes, "weighted": self._weighted}
            found = self.engine.each(
                lambda rows: self.engine.fetch_columns("scorecard/counts", rows=rows, **form), placed
            )
            return by_grid(found, some, self.classes, 1)[0]

        groups = [grids] if list(grids) == known else in_groups(grids)
        return list(chain.from_iterable(self.engine.each(count, groups)))

    def sums(self, tables: Tables) -> Sums:
        """One pass: score every row, and sum what is left to explain by granule. The first table is the base."""
        grids = [grid for grid, _ in tables]
        form = {"points": _whole(tables)} | self._form
        found = self.engine.each(
            lambda rows: self.engine.fetch_columns("scorecard/sums", rows=rows, **form), self._place(grids)
        )
        slopes, curvatures, losses = by_grid(found, grids, self.columns, 3, SUM_UNIT)
        return Sums(float(losses[0].sum()), slopes, curvatures)

    def loss(self, tables: Tables) -> float:
        return int(self.engine.fetch("scorecard/loss", **self._scoring(tables))[0][0]) / SUM_UNIT

    def echo(self) -> float:
        """How many rows are worth one independent row: 1 unless the rows of a case tend to share their class."""
        found = np.array(sorted(self.engine.fetch("scorecard/echo", rows=self._coded)), float)
        _, rows, squares, with_all = found.T
        shares = rows / rows.sum()
        varied = squares.sum() - 2 * with_all @ shares + with_all.sum() * (shares @ shares)
        return max(1.0, round(float(varied / (rows @ (1 - shares) + 1e-9)), 6))

    def steps(self, tables: Tables, targeted: bool) -> tuple[Step, ...]:
        form = self._scoring(tables) | {"steps": STEPS, "targeted": targeted}
        return tuple(Step(*row) for row in sorted(self.engine.fetch("scorecard/steps", **form)))

    def scored(self, tables: Tables, axes: Sequence[int]) -> Scored:
        """With their codes on these axes."""
        rel = self.engine.table("scorecard/scored", **self._scoring(tables, [f"c{number}" for number in axes]))
        return Scored(self.engine, rel, self.columns)

    def by_branch(self, tree: object, branches: int) -> Array:
        """The rows of each class that go as far as each branch of a tree, and no further."""
        found = np.zeros((branches, self.classes))
        form = {"rows": self._coded, "tree": tree} | self._form
        for branch, label, rows in self.engine.fetch("scorecard/branch_counts", **form):
            found[branch, label] = rows
        return found

    def _scoring(self, tables: Tables, carried: Sequence[str] = ()) -> dict[str, object]:
        rows = self._granules([grid for grid, _ in tables], carried)
        return {"rows": rows, "points": _whole(tables), "carried": carried} | self._form

    def _granules(self, grids: Sequence[Grid], carried: Sequence[str] = (), slice: int = 0, slices: int = 1) -> Rel:
        form = {
            "grids": grids,
            "starts": starts_of(grids),
            "carried": ["class", *["row_no"] * (self.columns > 1), *["weight"] * self._weighted, *carried],
            "slice": slice,
            "slices": slices,
        } | self._form
        return self.engine.query("scorecard/granules", rows=self._coded, **form)

    def _place(self, grids: list[Grid]) -> list[Rel]:
        """Granules are looked up once for all the passes over the same tables."""
        placed = self._placed
        if grids != placed.grids:
            rows, threads = self._coded.rows, self.engine.threads
            worth = rows * len(grids) * self.columns > _WORTH_A_SLICE and rows < 2 * threads * _ROWS_FOR_A_THREAD
            slices = range(threads if worth else 1)
            parts = [self._granules(grids, (), slice, len(slices)) for slice in slices]
            placed.slices = self.engine.each(lambda part: self.engine.table("results/all", rows=part), parts)
            placed.grids = grids
        return placed.slices


def _whole(tables: Tables) -> list[list[int]]:
    """For each class, all tables' points in one list."""
    units = np.rint(np.vstack([points for _, points in tables]) * _ODDS_UNIT)
    return list(units.astype(np.int64).T.tolist())
