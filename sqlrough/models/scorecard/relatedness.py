"""How far one axis tells another, whatever the classes."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, combinations

import numpy as np

from sqlrough.models.scorecard.grids import Array, in_few_parts, shape_of
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.terms import Term

_PARTS, _MOST_ROWS = 6, 20_000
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


def later_copies(rows: Rows, singles: Sequence[Term]) -> list[int]:
    """The places of those that are all but the same as an earlier one. Copies part the classes about equally well."""
    told = [_share_told(term.counts) for term in singles]
    pairs = [(a, b) for a, b in combinations(range(len(told)), 2) if math.isclose(told[a], told[b], rel_tol=_ALIKE)]
    found: list[int] = []
    for (one, other), counts in _crossed(rows, dict(enumerate(singles)), pairs).items():
        found += [other] * (one not in found and min(_share_told(counts), _share_told(counts.T)) >= _ALL_BUT_TELLS)
    return found


def related(rows: Rows, singles: Singles, pairs: Sequence[Pair]) -> list[Pair]:
    """Without the pairs that may well be independent, by Pearson's χ²."""

    def independent(counts: Array) -> bool:
        counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        freedom = (len(counts) - 1) * (len(counts.T) - 1)
        return bool(((counts - expected) ** 2 / expected).sum() < freedom + _CLEAR_ERRORS * (np.sqrt(2 * freedom) + 1))

    crossed = _crossed(rows, singles, [pair for pair in pairs if singles.keys() >= set(pair)])
    return [pair for pair in pairs if pair not in crossed or not independent(crossed[pair])]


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
