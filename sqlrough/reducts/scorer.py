"""Scoring subsets in batches, and remembering the scores."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from sqlrough.engines import Row
from sqlrough.granules import Batch, Cases, Counts, Planner, common, split, word_masks
from sqlrough.theory import Subset

Score = TypeVar("Score")

_WORTH_NARROWING = 100_000
"""Rows times subsets. Below this the extra statement costs more than it saves."""
_MANY_GROUPS = 10_000


class Scorer(ABC, Generic[Score]):
    open_if: str | None = None
    """Which groups of equal rows can still add to a score: see score/unsettled.sql. None means all."""

    def __init__(self, planner: Planner, cases: Cases) -> None:
        self.planner, self.engine = planner, planner.engine
        self.known: dict[Subset, Score] = {}
        self._narrowed: list[tuple[Subset, Cases]] = [(frozenset(), cases)]

    def scores(self, subsets: Iterable[Subset]) -> list[Score]:
        wanted = list(subsets)
        if new := [subset for subset in dict.fromkeys(wanted) if subset not in self.known]:
            self._score(dict(enumerate(new)))
        return [self.known[subset] for subset in wanted]

    def score(self, subset: Subset) -> Score:
        return self.scores([subset])[0]

    @abstractmethod
    def totals(self, counts: Counts) -> list[Row]:
        """Whole-number totals from SQL. Each row starts with its subset's number."""

    @abstractmethod
    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        """One subset's score from its totals."""

    def _score(self, batch: Batch) -> None:
        shared = common(batch) & self.planner.by_identity
        cases = self._narrow(shared, len(batch))
        halves = split(batch, 2)
        # Halves of a batch of removals have more in common than the whole, and so narrow further.
        if (
            self.engine.affords(len(halves) + 1)
            and self._worth_narrowing(cases, len(batch) // 2)
            and len(common(halves[0]) & self.planner.by_identity) > len(shared) + 1
        ):
            for half in halves:
                self._score(half)
            return
        totals: dict[int, list[Row]] = defaultdict(list)
        for pieces in self.planner.count(cases, batch) if cases.rel.rows else ():
            for rows in self.engine.each(self.totals, pieces):
                for row in rows:
                    totals[row[0]].append(row)
        finish = partial(self.finish, cases)
        self.known.update({subset: finish(totals[number]) for number, subset in batch.items()})

    def _worth_narrowing(self, cases: Cases, subsets: int) -> bool:
        possible = self.open_if is not None and self.planner.delta.strict
        return possible and subsets > 2 and cases.rel.rows * subsets > _WORTH_NARROWING

    def _narrow(self, equal: Subset, subsets: int) -> Cases:
        """The cases that matter to subsets which all include `equal`."""
        base, cases = min(
            (each for each in reversed(self._narrowed) if each[0] <= equal), key=lambda each: each[1].rel.rows
        )
        if base == equal or not self._worth_narrowing(cases, subsets):
            return cases
        masks = word_masks(self.planner.codebook, equal)
        # Once groups outgrow the cache, it pays to have each one's rows side by side.
        sort = subsets > 8 and self.planner.profiles(cases.rel.rows, equal) > _MANY_GROUPS
        rel = self.engine.table("score/unsettled", cases=cases, masks=masks, open_if=self.open_if, sorted=sort)
        if rel.rows < 0.9 * cases.rel.rows or sort:
            cases = replace(cases, rel=rel)
            self._narrowed = [self._narrowed[0], *self._narrowed[1:][-20:], (equal, cases)]
        return cases
