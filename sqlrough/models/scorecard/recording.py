"""Finding the distributions that a model saves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sqlrough.columns import ColumnSpec, Role, TypedTable, find_concepts
from sqlrough.models.distribution import Distribution
from sqlrough.models.scorecard.coding import Coding
from sqlrough.models.scorecard.grids import Array, Grid, Grouping
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.study import RANGES, sample_of
from sqlrough.models.splitter import Splitter
from sqlrough.theory import Settings

_STARTS = (0.005, *(tenth / 10 for tenth in range(1, 10)), 0.995)
"""Ranges start after these shares of the rows. The first and last are thin, so that a change of units shows."""
_MOST_ELEMENTS = 10


def distributions(coding: Coding, rows: Rows, places: Mapping[int, int]) -> tuple[Distribution, ...]:
    """`places` gives the model's number for each of the coding's features that it has."""
    wholes = [Grouping.whole(*each) for each in enumerate(coding.axes) if each[1].feature in places]
    grids: list[Grid] = [(each,) for each in wholes]
    found: dict[int, list[Distribution]] = {}
    for whole, counts in zip(wholes, rows.counts(grids), strict=True):
        axis, own = whole.axis, counts.sum(axis=1)
        codes = _in_tenths(axis.first, own) if axis.ordered else list(whole.codes)
        extent = coding.extents.get((axis.feature, axis.part), ())
        moved = replace(axis.merged(codes), feature=places[axis.feature])
        found.setdefault(axis.feature, []).append(Distribution(moved, tuple(map(int, np.bincount(codes, own))), extent))
    commonest = (sorted(own, key=lambda each: -each.rows[-1])[:_MOST_ELEMENTS] for own in found.values())
    return tuple(each for own in commonest for each in own)


def of_features(table: TypedTable, settings: Settings, features: Sequence[ColumnSpec]) -> tuple[Distribution, ...]:
    """For a model that was learnt without a coding. Of an attribute's several features, the first stands for it."""
    numbers = {spec.name: number for number, spec in reversed(list(enumerate(features)))}
    used = replace(table, columns=[c for c in table.columns if c.role is not Role.ATTRIBUTE or c.name in numbers])
    concepts = find_concepts(table, settings)
    splitter = Splitter(used, settings, concepts, 0)
    coding = Coding(splitter, RANGES, sample_of(splitter, concepts.classes).fair, fewest=1)
    places = {place: numbers[spec.name] for place, spec in enumerate(coding.features)}
    return distributions(
        coding, Rows(table.engine, coding.sample(), "true", concepts.classes, splitter.weighted), places
    )


def _in_tenths(first: int, rows: Array) -> list[int]:
    known = rows[first:]
    before = (known.cumsum() - known) / max(known.sum(), 1)
    steps = np.unique(np.searchsorted(_STARTS, before, side="right"), return_inverse=True)[1]
    return [*range(first), *(first + steps).tolist()]
