"""A small tree that imitates the card. Rules are drawn from it later, when there are no rows any more."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sqlrough.columns.learnable import FEWEST_ROWS
from sqlrough.models.scorecard.card import Branch
from sqlrough.models.scorecard.grids import Array, Grid, Grouping, shape_of
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.scored import Scored

_DEEPEST = 6
_LEAST_SHARE = 0.002
"""Of the rows, in a branch."""


@dataclass
class _Node:
    number: int
    expected: Array
    codes: tuple[int, ...] = ()
    by: Grouping | None = None
    children: list["_Node"] = field(default_factory=list)
    allowed: dict[Grouping, tuple[int, ...]] = field(default_factory=dict)
    """The codes that its ancestors leave on each axis."""


class Tree:
    """Grown a level at a time, on the card's confidences rather than the classes, by Gini impurity."""

    def __init__(self, scored: Scored, groupings: Sequence[Grouping], pairs: Sequence[Grid], echo: float) -> None:
        """`pairs` of the groupings matter together, so a split on one is also judged by what the other then gains."""
        self.root, self._count = _Node(0, np.zeros(0)), 1
        level = [self.root]
        for _ in range(_DEEPEST):
            totals, *sums = scored.by_branch(self.root, level, [(), *((each,) for each in groupings), *pairs])
            self.root.expected = self.root.expected if self.root.children else totals[0, 0]
            least = max(FEWEST_ROWS * min(echo, FEWEST_ROWS), _LEAST_SHARE * self.root.expected.sum())
            for place, node in enumerate(level):
                crossed = [(pair, own[place]) for pair, own in zip(pairs, sums[len(groupings) :], strict=True)]
                self._split(
                    node, [(each, own[place]) for each, own in zip(groupings, sums, strict=False)], crossed, least
                )
            if not (level := [child for node in level for child in node.children if child.expected.sum() >= 2 * least]):
                break

    def _split(
        self, node: _Node, options: list[tuple[Grouping, Array]], crossed: list[tuple[Grid, Array]], least: float
    ) -> None:
        best = _purity(node.expected) + 1e-3
        for grouping, sums in options:
            if not (sides := _sides(grouping, sums)).size:
                continue
            parts = sides @ sums, (1 - sides) @ sums
            enough = np.minimum(*(part.sum(axis=1) for part in parts)) >= least
            purity = _purity(parts[0]) + _purity(parts[1])
            for pair, both in (each for each in crossed if grouping in each[0]):
                purity = np.maximum(purity, (_purity(node.expected) + _after_two(grouping, sides, pair, both)) / 2)
            purity = np.where(enough, purity, 0).round(6)
            if purity.max() > best:
                best, side = purity.max(), sides[purity.argmax()]
                # A range may be empty. A missing value or a label that no row here has gets no rule.
                known = sums.any(axis=1) | (np.arange(len(sums)) >= grouping.axis.first) & grouping.axis.ordered
                known &= np.isin(np.arange(len(sums)), node.allowed.get(grouping, range(len(sums))))
                codes = [tuple(map(int, np.flatnonzero((side == each) & known))) for each in (1, 0)]
                node.by = grouping
                node.children = [
                    _Node(self._count + n, sums[list(own)].sum(axis=0), own, allowed=node.allowed | {grouping: own})
                    for n, own in enumerate(codes)
                ]
        self._count += len(node.children)

    def counted(self, rows: Rows, held_out: Rows) -> Branch:
        all_rows, unseen = rows.engine.each(lambda each: each.by_branch(self.root, self._count), [rows, held_out])

        def within(node: _Node, counts: Array) -> Array:
            return np.asarray(counts[node.number] + sum(within(child, counts) for child in node.children))

        def branch(node: _Node) -> Branch:
            own, own_unseen = (tuple(map(int, within(node, counts))) for counts in (all_rows, unseen))
            axis, expected = (
                node.by.axis.merged(node.by.codes) if node.by else None,
                tuple(map(round, 1000 * node.expected)),
            )
            return Branch(own, expected, node.codes, axis, tuple(map(branch, node.children)), own_unseen)

        return branch(self.root)


def _after_two(grouping: Grouping, sides: Array, pair: Grid, sums: Array) -> Array:
    """For each way to split on one of a pair, the purity once both sides are split as well as can be on the other."""
    place = pair.index(grouping)
    crossed = np.moveaxis(sums.reshape(*shape_of(pair), -1), place, 0)
    then, total = _sides(pair[1 - place], crossed.sum(axis=0)), np.zeros(len(sides))
    for side in (sides, 1 - sides):
        own = np.tensordot(side, crossed, 1)
        total += (_purity(then @ own) + _purity((1 - then) @ own)).max(axis=1)
    return total


def _purity(sums: Array) -> Array:
    return np.asarray((sums**2).sum(axis=-1) / (sums.sum(axis=-1) + 1e-9))


def _sides(grouping: Grouping, sums: Array) -> Array:
    """Ways to split an axis, each with 1 for the codes that go first."""
    steps = np.tri(len(sums))[:-1]
    if grouping.axis.ordered:
        first = grouping.axis.first
        ranges_alone = steps[first:] * (np.arange(len(sums)) >= first)
        return np.vstack([steps, ranges_alone, np.eye(len(sums))[1:first]])
    shares = sums / (sums.sum(axis=1, keepdims=True) + 1e-9)
    varied = (sums * shares).sum(axis=0) - sums.sum(axis=0) ** 2 / sums.sum()
    ranks = np.argsort(np.argsort(shares[:, varied.round(6).argmax()].round(9), kind="stable"))
    return np.vstack([steps[:, ranks], np.eye(len(sums))])
