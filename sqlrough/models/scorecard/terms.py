"""A table while it is learnt: its points are a sum of patterns, whose weights have a Gaussian prior."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from sqlrough.models.scorecard.grids import Array, Grid, evidence

_TREND, _WIGGLE, _WIGGLE_LENGTH, _JITTER = 4.0, 0.5, 0.6, 0.005
"""Along an axis, points are expected to follow a trend, bend slowly, and differ a little from their neighbours."""
_BASE_VARIANCE = 1000.0
_TIE_BREAK = 0.01
"""Granules of equal size would leave the choice of patterns to rounding, and so to the processor and its threads."""


@dataclass(frozen=True, eq=False)
class Term:
    grid: Grid
    counts: Array
    """The rows of each granule and class."""
    patterns: Array
    """One in each column. Under the prior and in the rows they are all but uncorrelated, and have a mean of 0."""
    weights: Array
    variance: float
    curvatures: Array
    """Of the log loss, by granule and class."""
    fixed: Array | float = 0.0
    """Points that are no longer learnt."""

    @classmethod
    def of(cls, grid: Grid, counts: Array, variance: float) -> "Term":
        """With no points yet."""
        rows, shares = counts.sum(axis=1), class_shares(counts)
        covariance: Array = np.ones((1, 1))
        for each in grid:
            covariance = np.asarray(
                np.kron(covariance, _covariance(each.size, each.axis.first if each.axis.ordered else each.size))
            )
        means = covariance @ rows / rows.sum()
        roots = np.sqrt(rows * (1 + _TIE_BREAK * np.sin(np.arange(len(rows)))))[rows > 0]
        seen = (covariance - means - means[:, None] + means @ rows / rows.sum())[:, rows > 0] * roots
        sizes, directions = np.linalg.eigh(seen[rows > 0] * roots[:, None])
        patterns = seen @ directions[:, sizes > 1e-6] / np.sqrt(sizes[sizes > 1e-6])
        weights = np.zeros((patterns.shape[1], len(shares)))
        return cls(grid, counts, patterns, weights, variance, np.outer(rows, shares * (1 - shares)))

    @classmethod
    def base(cls, counts: Array) -> "Term":
        shares = class_shares(counts)
        odds = np.log(shares / (1 - shares) if len(shares) == 1 else shares)
        return cls(
            (), counts, np.ones((1, 1)), odds[None], _BASE_VARIANCE, counts.sum() * (shares * (1 - shares))[None]
        )

    @property
    def points(self) -> Array:
        """Log-odds, by granule and class."""
        return self.patterns @ self.weights + self.fixed

    @property
    def stiffness(self) -> Array:
        """The log loss's curvature in each weight."""
        return (self.patterns**2).T @ self.curvatures

    @property
    def strength(self) -> float:
        """About how far the log loss would rise without it."""
        return float((self.curvatures * self.points**2).sum() / 2)

    def frozen_at(self, points: Array) -> "Term":
        return replace(self, patterns=self.patterns[:, :0], weights=self.weights[:0], fixed=points)

    def evidence_learnt(self, echo: float) -> float:
        """The log Bayes factor for it beside the terms that it was learnt with, over the classes that favour it."""
        slopes = self.weights * (self.stiffness + 1 / self.variance)
        return float(evidence(slopes / echo, self.stiffness / echo, self.variance).sum(axis=0).clip(0).sum())

    def evidence_alone(self, variances: tuple[float, ...], echo: float) -> Array:
        """For a new term: the log Bayes factor for it against no attribute, at each prior variance."""
        shares, rows = class_shares(self.counts), self.counts.sum(axis=1)
        slopes = self.patterns.T @ (np.outer(rows, shares) - self.counts[:, : len(shares)]) / echo
        return np.array([evidence(slopes, self.stiffness / echo, each).sum() for each in variances])


def class_shares(counts: Array) -> Array:
    """Of the classes that have points. None is 0 or 1."""
    sizes = counts.sum(axis=0) + 0.5
    return np.asarray(sizes / sizes.sum())[: 1 if len(sizes) == 2 else None]


@cache
def _covariance(size: int, first: int) -> Array:
    """The codes from `first` on have an order."""
    covariance = np.eye(size)
    if size - first > 1:
        place = np.linspace(-0.5, 0.5, size - first)
        wiggle = _WIGGLE * np.exp(-abs(place[:, None] - place) / _WIGGLE_LENGTH)
        covariance[first:, first:] = _TREND * np.outer(place, place) + wiggle + _JITTER * np.eye(size - first)
    return covariance
