"""From learnt terms to a card that people can read: fewer ranges, and whole points."""

import math
from collections.abc import Sequence

import numpy as np

from sqlrough.models.axis import Axis
from sqlrough.models.scorecard.card import DOUBLING, PointsTable
from sqlrough.models.scorecard.grids import Array, Grid, Merging, shape_of
from sqlrough.models.scorecard.monotone import Signs, in_direction
from sqlrough.models.scorecard.terms import Term

_POINTS = DOUBLING / math.log(2)
"""In one unit of log-odds."""
_FEW_RANGES, _PRICE_OF_MORE = 8, 0.2
"""A small table has little log loss to lose, but cannot tell more than a few ranges apart."""
_LINES_IN_TABLE = 3
"""A table must pay as much as so many lines."""


def price_of_line(loss: float) -> float:
    """The log loss that one line less is worth. With many rows small differences are real, and it is a lesser share."""
    return min(1e-4 * loss, 0.15 + 2e-5 * loss)


def paying(terms: Sequence[Term], loss: float) -> list[Term]:
    return [term for term in terms if not term.grid or term.strength > _LINES_IN_TABLE * price_of_line(loss)]


def tidied(terms: Sequence[Term], loss: float, signs: Signs) -> tuple[tuple[int, ...], list[PointsTable]]:
    """The base points, and the tables from the strongest down."""
    base, tables = terms[0].points[0], dict[tuple[Axis, ...], PointsTable]()
    for term in sorted(terms[1:], key=lambda term: -term.strength):
        grid, points, weights, counts = _merged(term, price_of_line(loss))
        rows = counts.sum(axis=1, keepdims=True)
        mean = (points * rows).sum(axis=0) / rows.sum()
        points = np.rint(_POINTS * in_direction(grid, np.where(rows > 0, points - mean, 0), weights, signs))
        base = base + mean
        if points.any():
            axes = tuple(each.axis.merged(each.codes) for each in grid)
            points += tables[axes].points if axes in tables else 0  # two terms may end with the same lines
            tables[axes] = PointsTable(axes, _whole(points), _whole(counts))
    return _whole(np.rint(_POINTS * base)[None])[0], list(tables.values())


def _merged(term: Term, price: float) -> tuple[Grid, Array, Array, Array]:
    """The grid with alike ranges merged, and its points, their weights and its counts."""
    grid, weights = list(term.grid), term.curvatures + 1e-9
    sums = [each.reshape(*shape_of(term.grid), -1) for each in (term.points * weights, weights, term.counts)]
    for place, grouping in enumerate(term.grid):
        weighted, heavy = (np.moveaxis(each, place, 0).reshape(grouping.size, -1) for each in sums[:2])
        if grouping.axis.given and len(grid) == 1:
            break
        merging = Merging(grouping.axis, weighted / heavy, heavy)
        codes = merging.codes(dearest=price)
        if grouping.axis.ordered and max(codes) > _FEW_RANGES and price < _PRICE_OF_MORE:
            codes = merging.codes(_FEW_RANGES, _PRICE_OF_MORE)
        grid[place], members = grouping.then(codes), np.eye(max(codes) + 1)[codes].T
        sums = [np.moveaxis(np.tensordot(members, each, (1, place)), 0, place) for each in sums]
    for place in reversed(range(len(grid))):  # an axis on which all rows lie together tells nothing
        used = np.flatnonzero(np.moveaxis(sums[2], place, 0).reshape(grid[place].size, -1).any(axis=1))
        if len(used) == 1 and len(grid) > 1:
            sums = [each.take(used[0], place) for each in sums]
            del grid[place]
    weighted, weights, counts = (each.reshape(-1, each.shape[-1]) for each in sums)
    return tuple(grid), weighted / weights, weights, counts


def _whole(values: Array) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, values.astype(np.int64).tolist()))
