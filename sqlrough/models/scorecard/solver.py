"""Finding the points of given tables, and how far each table may be trusted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from sqlrough.models.scorecard.grids import Array
from sqlrough.models.scorecard.rows import Rows, Tables
from sqlrough.models.scorecard.terms import Term

_MOST_STEPS, _MOST_RETRIES, _REMEMBERED = 25, 7, 20
_TOLERANCE = 2e-4
"""Steps end when the next would lower the penalised log loss by less than this share."""
_VARIANCE_RANGE = (1e-4, 100.0)
_GREATEST_MOVE = 4.0
"""In log-odds, for one granule in one step."""


def tables_of(terms: Sequence[Term]) -> Tables:
    return [(term.grid, term.points) for term in terms]


def solve(
    rows: Rows, terms: Sequence[Term], updates: int, boost: float, tolerance: float = _TOLERANCE, settled: bool = False
) -> tuple[list[Term], float]:
    """The terms at their least penalised log loss, and their log loss. Variances get so many `updates`.

    Terms that are `settled` are at their least already, under the variances that they have.
    """
    search = _Search(rows, terms)
    if not settled:
        search.descend(tolerance)
    for _ in range(updates):
        search.terms = _with_new_variances(search.terms, boost)
        search.descend(tolerance)
    return search.terms, search.loss


def _with_new_variances(terms: list[Term], boost: float) -> list[Term]:
    """MacKay's update: the weights' squares over how many of them the rows determine.

    One more weight is imagined, of the size that is usual among the tables of one attribute, or among the others.
    """
    squares = np.array([(term.weights**2).sum() for term in terms])
    determined = np.array([(1 - 1 / (1 + term.variance * term.stiffness)).sum() for term in terms])
    kinds, updated = np.array([min(len(term.grid), 2) for term in terms]), [terms[0]]
    for place, term in enumerate(terms[1:], 1):
        usual = squares[kinds == kinds[place]].sum() / (determined[kinds == kinds[place]].sum() + 1e-9)
        variance = boost * (squares[place] + usual) / (determined[place] + 1)
        updated.append(replace(term, variance=float(np.clip(variance, *_VARIANCE_RANGE))))
    return updated


class _Search:
    """L-BFGS. It remembers how the rows alone curve, so what it has learnt still holds when the prior changes."""

    def __init__(self, rows: Rows, terms: Sequence[Term]) -> None:
        self._rows, self._ends = rows, list(pairwise([0, *accumulate(len(term.weights) for term in terms)]))
        self._history: list[tuple[Array, Array]] = []
        self.terms = list(terms)
        self.terms, self.loss, self._slope = self._at(np.vstack([term.weights for term in terms]))

    def descend(self, tolerance: float) -> None:
        prior = np.concatenate([np.full(len(term.weights), 1 / term.variance) for term in self.terms])[:, None]
        scale = np.vstack([term.stiffness for term in self.terms]) + prior
        weights = np.vstack([term.weights for term in self.terms])
        value = self.loss + (prior * weights**2).sum() / 2
        for step in range(_MOST_STEPS):
            slope = self._slope + prior * weights
            move = self._move(slope, prior, scale)
            if step and -(move * slope).sum() / 2 < tolerance * value:
                return
            parts = zip(self.terms, self._ends, strict=True)
            move /= max(1, max(abs(term.patterns @ move[a:b]).max() for term, (a, b) in parts) / _GREATEST_MOVE)
            for _ in range(_MOST_RETRIES):
                terms, loss, own_slope = self._at(weights + move)
                if (lower := loss + (prior * (weights + move) ** 2).sum() / 2) <= value * (1 + 1e-6):
                    break
                move /= 3
            else:
                return
            self._history = [*self._history[1 - _REMEMBERED :], (move, own_slope - self._slope)]
            self.terms, self.loss, self._slope, weights, value = terms, loss, own_slope, weights + move, lower

    def _move(self, slope: Array, prior: Array, scale: Array) -> Array:
        pairs = [(moved, changed + prior * moved) for moved, changed in self._history]
        history = [(moved, changed, dot) for moved, changed in pairs if (dot := (moved * changed).sum()) > 1e-12]
        move, factors = -slope, []
        for moved, changed, dot in reversed(history):
            factors.append((moved * move).sum() / dot)
            move = move - factors[-1] * changed
        # At first the tables all try to explain the same thing, so together they overshoot.
        length = history[-1][2] / (history[-1][1] ** 2 / scale).sum() if history else len(self.terms) ** -0.5
        move = move / scale * length
        for (moved, changed, dot), factor in zip(history, reversed(factors), strict=True):
            move = move + moved * (factor - (changed * move).sum() / dot)
        return np.asarray(move)

    def _at(self, weights: Array) -> tuple[list[Term], float, Array]:
        terms = [replace(term, weights=weights[a:b]) for term, (a, b) in zip(self.terms, self._ends, strict=True)]
        sums = self._rows.sums(tables_of(terms))
        slope = np.vstack([term.patterns.T @ each for term, each in zip(terms, sums.slopes, strict=True)])
        return [replace(t, curvatures=each) for t, each in zip(terms, sums.curvatures, strict=True)], sums.loss, slope
