"""Sums by granule, between SQL and arrays. They are whole numbers in SQL, so that their order does not matter."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from sqlrough.engines import Columns
from sqlrough.models.scorecard.grids import Array, Grid, size_of

SUM_UNIT = 1 << 24


def starts_of(grids: Sequence[Grid]) -> list[int]:
    """The granules of all grids are numbered in one run."""
    return [0, *accumulate(map(size_of, grids))][:-1]


def by_grid(
    found: Sequence[Columns], grids: Sequence[Grid], width: int, measures: int, unit: int = 1
) -> list[list[Array]]:
    """From slices of (cell, sums…) to each measure's array for each grid."""
    ends = [0, *accumulate(map(size_of, grids))]
    totals = np.zeros((measures, ends[-1] * width), np.int64)
    for columns in filter(None, found):
        cells, *sums = np.array(columns, np.int64)
        totals[:, cells] += sums
    return [[each[start:end] for start, end in pairwise(ends)] for each in totals.reshape(measures, -1, width) / unit]
