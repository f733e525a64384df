"""Cutting a measured column where the classes change."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise

from sqlrough.columns import Bins, Column, TypedTable

RESOLUTIONS = (2, 4, 8)


def supervised_bins(table: TypedTable, column: Column, concept: str, included: str) -> list[Bins]:
    """The column at each resolution. Each further cut is the one that lowers Gini impurity most."""
    slots: dict[str, Counter[int]] = {}
    [value], special = column.values, column.spec.special
    ordinary = table.engine.macros("encode/codes").ordinary(value.sql, value.type, special)
    parameters = {"value": ordinary, "class": concept, "included": included, "weight": table.weight}
    for start, label, rows in table.engine.fetch("model/slots", cells=table.cells.rel, **parameters):
        slots.setdefault(start, Counter())[label] = rows
    starts, below = list(slots), list(accumulate(slots.values(), initial=Counter[int]()))

    def purity(first: int, last: int) -> Fraction:
        counts = below[last] - below[first]
        return Fraction(sum(rows * rows for rows in counts.values()), counts.total())

    cuts: list[int] = []
    while len(cuts) < min(RESOLUTIONS[-1], len(starts)) - 1:
        gains = {
            cut: purity(first, cut) + purity(cut, last) - purity(first, last)
            for first, last in pairwise([0, *sorted(cuts), len(starts)])
            for cut in range(first + 1, last)
        }
        cuts.append(max(gains, key=gains.__getitem__))
    return [Bins(special, tuple(starts[cut] for cut in sorted(cuts[: bins - 1]))) for bins in RESOLUTIONS]
