"""How far one axis tells another, whatever the classes."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, combinations

import numpy as np

from sqlrough.models.scorecard.grids import Array, in_few_parts, shape_of
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.terms import Term

_PARTS, _MOST_ROWS = 6, 10_000
_NEARLY_TELLS = 0.6
"""An axis may stand in for another if it removes this share of the doubt about which part of it a row lies in."""
_ALL_BUT_TELLS, _ALIKE = 0.85, 0.25
_CLEAR_ERRORS = 4

Pair = tuple[int, int]
Singles = Mapping[int, Term]
"""Tables of one axis, by any numbers."""


def stand_ins(rows: Rows, singles: Singles) -> dict[int, list[int]]:
    """For each, the others that are nearly copies of it."""
    found: dict[int, list[int]] = {each: [] for each in singles}
    for (one, other), counts in _crossed(rows, singles, list(combinations(sorted(singles), 2))).items():
        found[other] += [one] * (_share_told(counts) >= _NEARLY_TELLS)
        found[one] += [other] * (_share_told(counts.T) >= _NEARLY_TELLS)
    return found


def later_copies(rows: Rows, singles: Sequence[Term]) -> dict[int, int]:
    """By their places, those that are all but the same as an earlier one. Copies part the classes about alike."""
    told = [_share_told(term.counts) for term in singles]
    pairs = [(a, b) for a, b in combinations(range(len(told)), 2) if math.isclose(told[a], told[b], rel_tol=_ALIKE)]
    found: dict[int, int] = {}
    for (one, other), counts in _crossed(rows, dict(enumerate(singles)), pairs).items():
        if one not in found and min(_share_told(counts), _share_told(counts.T)) >= _ALL_BUT_TELLS:
            found.setdefault(other, one)
    return found


def closeness(rows: Rows, singles: Singles, pairs: Sequence[Pair]) -> dict[Pair, float]:
    """Cramér's V, from 0 to 1, of the pairs that are clearly not independent."""
    found = {}
    for pair, crossed in _crossed(rows, singles, [pair for pair in pairs if singles.keys() >= set(pair)]).items():
        counts = crossed[crossed.any(axis=1)][:, crossed.any(axis=0)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        squares, freedom = ((counts - expected) ** 2 / expected).sum(), (len(counts) - 1) * (len(counts.T) - 1)
        if squares > freedom + _CLEAR_ERRORS * (math.sqrt(2 * freedom) + 1):
            found[pair] = round(math.sqrt(squares / counts.sum() / (min(counts.shape) - 1)), 6)
    return found


def _crossed(rows: Rows, singles: Singles, pairs: Sequence[Pair]) -> dict[Pair, Array]:
    parts = {each: in_few_parts(singles[each].grid[0], singles[each].counts, _PARTS) for each in set(chain(*pairs))}
    grids = [(parts[one], parts[other]) for one, other in pairs]
    found = zip(pairs, grids, rows.thinned(_MOST_ROWS).counts(grids), strict=True)
    return {pair: counts.sum(axis=1).reshape(shape_of(grid)) for pair, grid, counts in found if counts.any()}


def _share_told(counts: Array) -> float:
    """Goodman and Kruskal's τ: how much of the columns' Gini impurity goes once the line is known."""
    shares = counts / counts.sum()
    unaided = (shares.sum(axis=0) ** 2).sum()
    return float(((shares**2 / (shares.sum(axis=1, keepdims=True) + 1e-12)).sum() - unaided) / (1 - unaided + 1e-9))
