"""The shape of a table that is being learnt, and ways to make it coarser. Only sums come here, never rows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sqlrough.models.axis import Axis

Array = NDArray[np.float64]
_FEWEST_IN_RUN = 30


@dataclass(frozen=True)
class Grouping:
    """One of the fine axes, with a new code for each of its own."""

    number: int
    axis: Axis
    codes: tuple[int, ...]
    least_size: int = 0

    @classmethod
    def whole(cls, number: int, axis: Axis) -> "Grouping":
        return cls(number, axis, tuple(range(axis.size)))

    @cached_property
    def size(self) -> int:
        return max(max(self.codes) + 1, self.least_size)

    @property
    def unchanged(self) -> bool:
        return self.codes == tuple(range(len(self.codes)))

    @cached_property
    def _hash(self) -> int:
        return hash((self.number, self.codes))

    def __hash__(self) -> int:
        return self._hash

    def then(self, codes: list[int]) -> "Grouping":
        return Grouping(self.number, self.axis, tuple(codes[code] for code in self.codes))


Grid = tuple[Grouping, ...]
"""With no groupings it has one granule, whose points are the base."""


def shape_of(grid: Grid) -> tuple[int, ...]:
    return tuple(each.size for each in grid)


def size_of(grid: Grid) -> int:
    return math.prod(shape_of(grid))


def in_few_parts(whole: Grouping, counts: Array, parts: int) -> Grouping:
    """Without a look at the classes: ranges of about equal rows, or labels dealt out from the commonest."""
    first, rows = whole.axis.first, counts.sum(axis=1)[whole.axis.first :]
    if whole.axis.ordered and len(rows) > parts:
        codes = (parts * (rows.cumsum() - rows / 2) // (rows.sum() + 1)).astype(int)
    else:
        codes = np.argsort(np.argsort(-rows, kind="stable")) % parts
    return whole.then([*range(first), *(first + codes).tolist()])


class Merging:
    """Merges the two lines of `values` that differ least, again and again. Each call goes on from the last."""

    def __init__(self, axis: Axis, values: Array, weights: Array) -> None:
        self._axis, self._values, self._weights = axis, values[axis.first :].copy(), weights[axis.first :] + 1e-9
        self._alive = alive = np.arange(len(self._values))
        self._merged_into = alive.copy()
        self._rises = np.full((len(alive), len(alive)), math.inf)
        if axis.ordered:
            self._rises[alive[:-1], alive[1:]] = self._costs(alive[:-1], alive[1:])
        else:
            for line in alive[:-1]:
                self._rises[line, line + 1 :] = self._costs(line, alive[line + 1 :])

    def codes(self, most: int = 1, dearest: float = math.inf) -> list[int]:
        """It stops at `most` lines, or where the weighted squared error would rise by more than twice `dearest`."""
        while len(self._alive) > most:
            kept, gone = divmod(int(self._rises.argmin()), len(self._rises))
            if self._rises[kept, gone] > dearest:
                break
            self._merge(kept, gone)
        first = self._axis.first
        return [*range(first), *(first + np.searchsorted(self._alive, self._merged_into)).tolist()]

    def _merge(self, kept: int, gone: int) -> None:
        values, weights, rises = self._values, self._weights, self._rises
        total = weights[kept] + weights[gone]
        values[kept], weights[kept] = (weights[kept] * values[kept] + weights[gone] * values[gone]) / total, total
        self._merged_into[self._merged_into == gone] = kept
        rises[gone, :] = rises[:, gone] = math.inf
        self._alive = others = self._alive[self._alive != gone]
        if self._axis.ordered:
            place = int(others.searchsorted(kept))
            others = others[max(place - 1, 0) : place + 2]
        rises[np.minimum(others, kept), np.maximum(others, kept)] = self._costs(kept, others)
        rises[kept, kept] = math.inf

    def _costs(self, one: NDArray[np.intp] | int, other: NDArray[np.intp]) -> Array:
        own, theirs = self._weights[one], self._weights[other]
        squares = (self._values[one] - self._values[other]) ** 2
        return np.asarray((own * theirs / (own + theirs) * squares).sum(axis=-1) / 2)


def best_cuts(axis: Axis, slopes: Array, curvatures: Array, rows: Array, variance: float, most: int) -> list[int]:
    """Codes for the at most `most` runs of an axis's lines for which there is the most evidence.

    A run of few `rows` would leave most of its granules empty, and their 0 points would be cliffs in the card.
    """
    slopes, curvatures = slopes[axis.first :], curvatures[axis.first :]
    order = np.arange(len(slopes))
    if len(order) < 3:
        return list(range(axis.size))
    if not axis.ordered:  # labels are lined up by the pattern in which they differ most
        left, _, right = np.linalg.svd(slopes / np.sqrt(curvatures + 1 / variance), full_matrices=False)
        pattern = left[:, 0] * np.sign(right[0, abs(right[0]).argmax()])
        order = np.argsort((pattern / np.sqrt(curvatures.sum(axis=1) + 1 / variance)).round(9), kind="stable")
    used = curvatures.any(axis=0)
    slope, curvature = (np.vstack([0 * each[:1], each[order].cumsum(axis=0)])[:, used] for each in (slopes, curvatures))
    runs = np.full((len(slope), len(slope)), -math.inf)
    so_far = np.concatenate([[0], rows[axis.first :][order].cumsum()])
    fewest = min(_FEWEST_IN_RUN, so_far[-1] / 10)
    for start in range(len(order)):
        sums = slope[start + 1 :] - slope[start], curvature[start + 1 :] - curvature[start]
        runs[start, start + 1 :] = np.where(
            so_far[start + 1 :] - so_far[start] < fewest, -math.inf, evidence(*sums, variance).sum(axis=1)
        )
    best, before = [runs[0]], []
    for _ in range(most - 1):
        before.append((best[-1][:, None] + runs).argmax(axis=0))
        best.append((best[-1][:, None] + runs).max(axis=0))
    starts = [len(order)]
    totals = [each[-1] for each in best[1:]]
    for step in reversed(before[: 1 + int(np.argmax(totals))] if max(totals) > -math.inf else []):
        starts.insert(0, int(step[starts[0]]))
    codes = np.arange(axis.size)
    codes[axis.first + order] = axis.first + np.searchsorted(starts, np.arange(len(order)), side="right")
    return list(map(int, codes))


def evidence(slope: Array, curvature: Array, variance: float) -> Array:
    """The log Bayes factor for points of their own, with this prior variance. sql/scorecard/evidence.sql has it too."""
    return np.asarray((slope**2 * variance / (1 + variance * curvature) - np.log1p(variance * curvature)) / 2)
