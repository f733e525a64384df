"""Rows with what a card leaves to explain, to be summed by other granules than its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from sqlrough.engines import Engine, Rel
from sqlrough.models.scorecard.grids import Array, Grid, Grouping, size_of
from sqlrough.models.scorecard.totals import SUM_UNIT, by_grid, starts_of

VARIANCES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
"""The prior variances of log-odds at which a new table is tried."""
_MOST_IN_SCAN = 150
_DERIVATIVES = ["slope", "curvature"]


@dataclass(frozen=True)
class Scored:
    engine: Engine
    rel: Rel
    columns: int

    def evidence(self, grids: Sequence[Grid], echo: float = 1) -> list[tuple[float, float]]:
        """For each grid the log Bayes factor for adding it, and the prior variance that gives that."""

        def scan(some: Sequence[Grid]) -> list[tuple[float, float]]:
            stride = max(map(size_of, some))
            rows = self._granules(self.rel, some, range(0, stride * len(some), stride), _DERIVATIVES)
            return [each for _, each in sorted(self._evidence(rows, stride, echo).items())]

        threads = self.engine.threads
        pieces = self.engine.pieces(threads * math.ceil(len(grids) / (threads * _MOST_IN_SCAN)))
        runs = [grids[len(grids) * n // pieces : len(grids) * (n + 1) // pieces] for n in range(pieces)]
        return list(chain.from_iterable(self.engine.each(scan, list(filter(None, runs)))))

    def evidence_for_pairs(self, groupings: Sequence[Grouping], echo: float) -> dict[tuple[int, int], float]:
        """The same for every two of these, by their places. SQL pairs them up, which is quicker to plan."""
        count, size = len(groupings), max(each.size for each in groupings)
        rows = self._granules(self.rel, [(each,) for each in groupings], range(0, size * count, size), _DERIVATIVES)
        found = self._evidence(rows, size * size, echo, {"count": count, "size": size})
        return {divmod(pair, count): found[pair][0] for pair in sorted(found)}

    def _evidence(self, rows: Rel, stride: int, echo: float, pairs: object = None) -> dict[int, tuple[float, float]]:
        form = {"variances": VARIANCES, "stride": stride, "columns": self.columns, "sum_unit": SUM_UNIT}
        found = self.engine.fetch("scorecard/evidence", rows=rows, row_unit=round(SUM_UNIT * echo), pairs=pairs, **form)
        return {row[0]: max(zip((each / SUM_UNIT for each in row[1:]), VARIANCES, strict=True)) for row in found}

    def derivatives(self, grids: Sequence[Grid]) -> list[list[Array]]:
        """The log loss's slopes and curvatures, for each grid by granule and class."""
        return self._sums(self._granules(self.rel, grids, starts_of(grids), _DERIVATIVES), grids, _DERIVATIVES, 1)

    def by_branch(self, tree: object, level: Sequence[object], grids: Sequence[Grid]) -> list[Array]:
        """For each grid, the rows that the card expects in some branches of a tree, by branch, granule and class."""
        measures = ["confidence", "doubt"][: 1 + (self.columns == 1)]
        branched = self.engine.query("scorecard/branched", rows=self.rel, tree=tree, level=level)
        rows = self._granules(branched, grids, starts_of(grids), [*measures, "branch"], "branch >= 0")
        sums = zip(*self._sums(rows, grids, measures, len(level)), strict=True)
        return [np.stack(each, -1).reshape(len(each[0]), len(level), -1).swapaxes(0, 1) for each in sums]

    def _sums(self, rows: Rel, grids: Sequence[Grid], measures: list[str], branches: int) -> list[list[Array]]:
        found = self.engine.fetch_columns(
            "scorecard/crossed", rows=rows, measures=measures, branches=branches, columns=self.columns
        )
        return by_grid([found], grids, branches * self.columns, len(measures), SUM_UNIT)

    def _granules(
        self, rows: Rel, grids: Sequence[Grid], starts: Sequence[int], carried: list[str], condition: str = "true"
    ) -> Rel:
        form = {
            "grids": grids,
            "starts": starts,
            "carried": ["k", *carried],
            "condition": condition,
            "slices": 1,
        }
        return self.engine.query("scorecard/granules", rows=rows, **form)
