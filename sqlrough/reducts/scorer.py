"""Scoring subsets in batches, and remembering the scores."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Generic, Self, TypeVar

from sqlrough.engines import Row
from sqlrough.granules import Batch, Cases, Counts, Planner, common, split, word_masks
from sqlrough.theory import Subset

Score = TypeVar("Score")

_WORTH_NARROWING = 100_000
"""Rows times subsets. Below this the extra statement costs more than it saves."""
_WORTH_SPLITTING = 2
"""Times that, since each part of a batch takes several statements."""
_MANY_GROUPS = 10_000


class Scorer(ABC, Generic[Score]):
    open_if: str | None = None
    """Which groups of equal rows can still add to a score: see score/unsettled.sql. None means all."""

    def __init__(self, planner: Planner, cases: Cases) -> None:
        self.engine = planner.engine
        self._totals: dict[tuple[str, str], int] = {}
        self._start(planner, cases)

    def _start(self, planner: Planner, cases: Cases) -> None:
        self.planner, self.cases = planner, cases
        self.known: dict[Subset, Score] = {}
        self._narrowed: list[tuple[Subset, Cases]] = [(frozenset(), cases)]

    def on(self, cases: Cases) -> Self:
        """The same scorer for some of its cases."""
        other = copy(self)
        other._start(self.planner.fresh(), cases)
        return other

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
        """One subset's score from its totals, as if the rows that are not among these cases fared as before."""

    def total(self, cases: Cases, value: str) -> int:
        """The sum of a SQL expression over the cases."""
        if (key := (cases.asked_rows.sql, value)) not in self._totals:
            [(self._totals[key],)] = self.engine.fetch("score/total", cases=cases, value=value)
        return self._totals[key]

    def fetch(self, cases: Cases, batch: Batch) -> dict[int, list[Row]]:
        """Each subset's totals."""
        totals: dict[int, list[Row]] = {number: [] for number in batch}
        for pieces in self.planner.count(cases, batch) if cases.asked_rows.rows else ():
            for rows in self.engine.each(self.totals, pieces):
                for row in rows:
                    totals[row[0]].append(row)
        return totals

    def _score(self, batch: Batch) -> None:
        shared = common(batch) & self.planner.by_identity
        cases = self._narrow(shared, len(batch))
        parts = self._parts(cases, batch, shared)
        for part in parts:
            self._score(part)
        if not parts:
            self.known.update({batch[n]: self.finish(cases, rows) for n, rows in self.fetch(cases, batch).items()})

    def _parts(self, cases: Cases, batch: Batch, shared: Subset) -> list[Batch]:
        """Parts of a batch of removals have more in common than the whole, and so narrow further."""
        if not self.engine.affords(3) or not self.worth_narrowing(cases, len(batch) // 2, _WORTH_SPLITTING):
            return []
        rows = cases.rel.rows
        for count in (2, 3):
            equal = common((parts := split(batch, count))[0]) & self.planner.by_identity
            if self.planner.profiles(2 * rows, equal) > rows:  # or nearly every group would still be unsettled
                break
        return parts if len(equal) > len(shared) + 1 else []

    def worth_narrowing(self, cases: Cases, subsets: int, times: int = 1) -> bool:
        possible = self.open_if is not None and self.planner.delta.strict and not cases.probes
        return possible and subsets > 2 and cases.rel.rows * subsets > times * _WORTH_NARROWING

    def narrowest(self, equal: Subset) -> tuple[Subset, Cases]:
        """The fewest cases at hand that will do for subsets which all include `equal`, and what they are for."""
        return min((each for each in reversed(self._narrowed) if each[0] <= equal), key=lambda each: each[1].rel.rows)

    def unsettled(self, cases: Cases, equal: Subset, sort: bool = False) -> Cases:
        masks = word_masks(self.planner.codebook, equal)
        return replace(
            cases, rel=self.engine.table("score/unsettled", cases=cases, masks=masks, open_if=self.open_if, sorted=sort)
        )

    def remember(self, equal: Subset, cases: Cases) -> None:
        self._narrowed = [self._narrowed[0], *self._narrowed[1:][-20:], (equal, cases)]

    def _narrow(self, equal: Subset, subsets: int) -> Cases:
        """The cases that matter to subsets which all include `equal`."""
        base, cases = self.narrowest(equal)
        if base == equal or not self.worth_narrowing(cases, subsets):
            return cases
        # Once groups outgrow the cache, it pays to have each one's rows side by side.
        sort = subsets > 8 and self.planner.profiles(cases.rel.rows, equal) > _MANY_GROUPS
        fewer = self.unsettled(cases, equal, sort)
        if fewer.rel.rows < 0.9 * cases.rel.rows or sort:
            self.remember(equal, cases := fewer)
        return cases
