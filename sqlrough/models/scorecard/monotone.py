"""Keeping points in the direction that the schema gives an attribute."""

from collections.abc import Mapping, Sequence

import numpy as np

from sqlrough.columns import Direction, TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.models.axis import Axis
from sqlrough.models.scorecard.grids import Array, Grid, shape_of
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.solver import Solution
from sqlrough.models.scorecard.terms import Term
from sqlrough.theory import Kind

Signs = Mapping[int, int]
"""For the axes that are bound, by number: 1 if points may only rise along it, and -1 if they may only fall."""


def signs_of(table: TypedTable, axes: Sequence[Axis], targeted: bool) -> Signs:
    columns, signs = table.attributes, {}
    for number, axis in enumerate(axes):
        if direction := (column := columns[axis.feature]).declared.monotone:
            if not targeted or not axis.ordered:
                fix = "Give its order there too." if targeted else "Give --target, the class whose points it binds."
                raise SqlroughError(f"The schema makes {column.name!r} monotone. {fix}")
            column.require_known_order()
            lower_is_more = column.spec.kind is Kind.INTUITIONISTIC and axis.part == 1
            signs[number] = 1 if (direction is Direction.UP) != lower_is_more else -1
    return signs


def bind(rows: Rows, terms: list[Term], signs: Signs) -> list[Term]:
    """Tables are bound from the widest down, and each time the rest make up for the change."""
    for widths in ((2, 3, 4), (1,)):
        bound = [len(term.grid) in widths and any(each.number in signs for each in term.grid) for term in terms]
        if any(bound):
            terms = [
                term.frozen_at(in_direction(term.grid, term.points, term.curvatures, signs)) if is_bound else term
                for term, is_bound in zip(terms, bound, strict=True)
            ]
            terms = Solution(rows, terms).terms
    return terms


def in_direction(grid: Grid, points: Array, weights: Array, signs: Signs) -> Array:
    """Points near these that keep every bound axis's direction. Missing and special values stand outside the order."""
    bound = [(place, signs[each.number]) for place, each in enumerate(grid) if each.number in signs]
    if not bound:
        return points
    values, weights = points.reshape(shape_of(grid)).copy(), weights.reshape(shape_of(grid)) + 1e-6
    for place, sign in bound:
        lines, heavy = (np.moveaxis(each, place, -1)[..., grid[place].axis.first :] for each in (values, weights))
        for line in np.ndindex(lines.shape[:-1]):
            lines[line] = sign * _rising(sign * lines[line], heavy[line])
    # Pooling along one axis can upset another. Running extremes cannot.
    for place, sign in bound:
        lines = np.moveaxis(values, place, 0)[grid[place].axis.first :][::sign]
        lines[:] = (np.maximum.accumulate(lines) + np.minimum.accumulate(lines[::-1])[::-1]) / 2
    return values.reshape(points.shape)


def _rising(values: Array, weights: Array) -> Array:
    """Isotonic regression, by pooling neighbours that are out of order."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in zip(values, weights, strict=True):
        length = 1
        while pools and pools[-1][0] > value:
            before, its_weight, its_length = pools.pop()
            value = (before * its_weight + value * weight) / (its_weight + weight)
            weight, length = weight + its_weight, length + its_length
        pools.append((value, weight, length))
    return np.repeat([pool[0] for pool in pools], [pool[2] for pool in pools])
