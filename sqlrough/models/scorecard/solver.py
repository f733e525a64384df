"""Finding the points of given tables, and how far each table may be trusted."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from sqlrough.models.scorecard.grids import Array
from sqlrough.models.scorecard.rows import Rows, Tables
from sqlrough.models.scorecard.terms import Term

_MOST_STEPS, _MOST_RETRIES, _REMEMBERED = 25, 7, 20
_TOLERANCE = 2e-4
"""Steps end when the next would lower the penalised log loss by less than this share."""
_NEGLIGIBLE = 0.1
"""Or by less than this, which is no evidence. Where classes are cleanly apart, the whole loss is not much more."""
_VARIANCE_RANGE = (1e-4, 100.0)
_GREATEST_MOVE = 4.0
"""In log-odds, for one granule in one step."""


def tables_of(terms: Sequence[Term]) -> Tables:
    return [(term.grid, term.points) for term in terms]


class Solution:
    """The `terms` at their least penalised log loss, by L-BFGS, and their log `loss`. The first term is the base.

    It remembers how the rows alone curve, so what it has learnt still holds when the prior changes.
    """

    def __init__(self, rows: Rows, terms: Sequence[Term], tolerance: float = _TOLERANCE) -> None:
        self._rows, self._tolerance = rows, tolerance
        self._ends = list(pairwise([0, *accumulate(len(term.weights) for term in terms)]))
        self._history: list[tuple[Array, Array]] = []
        self.terms = list(terms)
        self.terms, self.loss, self._slope = self._at(np.vstack([term.weights for term in terms]))
        self._descend()

    def updated(self, boost: float, times: int = 1) -> "Solution":
        """After so many updates of the variances."""
        later = copy(self)
        for _ in range(times):
            later.terms = _with_new_variances(later.terms, boost)
            later._descend()
        return later

    def _descend(self) -> None:
        prior = np.concatenate([np.full(len(term.weights), 1 / term.variance) for term in self.terms])[:, None]
        weights = np.vstack([term.weights for term in self.terms])
        value = self.loss + (prior * weights**2).sum() / 2
        for step in range(_MOST_STEPS):
            slope = self._slope + prior * weights
            move = self._move(slope, prior)
            if step and -(move * slope).sum() / 2 < max(self._tolerance * value, _NEGLIGIBLE):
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

    def _move(self, slope: Array, prior: Array) -> Array:
        pairs = [(moved, changed + prior * moved) for moved, changed in self._history]
        history = [(moved, changed, dot) for moved, changed in pairs if (dot := (moved * changed).sum()) > 1e-12]
        move, factors, guess = -slope, [], _FirstGuess(self.terms, prior)
        for moved, changed, dot in reversed(history):
            factors.append((moved * move).sum() / dot)
            move = move - factors[-1] * changed
        if history:
            _, changed, dot = history[-1]
            move = guess.solved(move) * dot / (changed * guess.solved(changed)).sum()
        else:  # at first the tables all try to explain the same thing, so together they overshoot
            move = guess.solved(move) * len(self.terms) ** -0.5
        for (moved, changed, dot), factor in zip(history, reversed(factors), strict=True):
            move = move + moved * (factor - (changed * move).sum() / dot)
        return np.asarray(move)

    def _at(self, weights: Array) -> tuple[list[Term], float, Array]:
        terms = [replace(term, weights=weights[a:b]) for term, (a, b) in zip(self.terms, self._ends, strict=True)]
        sums = self._rows.sums(tables_of(terms))
        slope = np.vstack([term.patterns.T @ each for term, each in zip(terms, sums.slopes, strict=True)])
        return [replace(t, curvatures=each) for t, each in zip(terms, sums.curvatures, strict=True)], sums.loss, slope


class _FirstGuess:
    """How the loss would curve if each weight were tied to the base alone.

    Patterns have a mean of 0 over all rows, but not over those that are still in doubt. The base makes up for that.
    """

    def __init__(self, terms: Sequence[Term], prior: Array) -> None:
        self._scale = np.vstack([term.stiffness for term in terms]) + prior
        self._means = np.vstack([term.patterns.T @ term.curvatures for term in terms]) / self._scale[0]
        self._means[0] = 0
        self._scale -= self._scale[0] * self._means**2

    def solved(self, slope: Array) -> Array:
        """The move that would change the slope by so much."""
        move = (slope - self._means * slope[0]) / self._scale
        move[0] -= (self._means * move).sum(axis=0)
        return np.asarray(move)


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
