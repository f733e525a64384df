"""Choosing, for each batch of subsets, the plan that should count their granules soonest."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum

from sqlrough.engines import Engine
from sqlrough.granules.cases import Batch, Cases, Counts, Side, split, union
from sqlrough.granules.codebook import Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.bitmap import BitmapJoin
from sqlrough.granules.plans.costs import COSTS
from sqlrough.granules.plans.grouped import grouped_counts
from sqlrough.granules.plans.masks import Masks
from sqlrough.granules.plans.pigeonhole import Pigeonhole
from sqlrough.granules.plans.plain import PlainJoin
from sqlrough.granules.plans.windows import Windows
from sqlrough.granules.profiles import Profiles, Sides, most_profiles
from sqlrough.theory import Delta, Subset

_MOST_COUNTS = 8_000_000
"""Batches are cut so that their counts stay near this many rows."""
_CLASSES_IN_GRANULE = 4
"""A guess at how many a granule has, if the table has more."""
_QUICK = 0.05
"""Seconds. A plan this quick is taken without estimating the others."""
_ROWS_FOR_THREADS, _MOST_IN_STATEMENT = 20_000, 500
_MOST_IN_BITMAP = 48
"""More subsets than this in one statement take longer to plan than they save."""


class Plan(StrEnum):
    """For tests and benchmarks. GROUP BY is left out because it is the best plan wherever it applies."""

    AUTO = "auto"
    PLAIN = "plain"
    BITMAP = "bitmap"
    MASKS = "masks"
    PIGEONHOLE = "pigeonhole"
    WINDOWS = "windows"


class Planner:
    def __init__(
        self, engine: Engine, codebook: Codebook, delta: Delta, classes: int, sides: Sides, plan: Plan = Plan.AUTO
    ) -> None:
        self.engine, self.codebook, self.delta = engine, codebook, delta
        self.classes, self.sides, self.plan = classes, sides, plan
        self.everything: Subset = frozenset(range(len(codebook.attributes)))
        self.by_identity = frozenset(place for place in self.everything if codebook.attributes[place].by_identity)
        self._plain, self._bitmap, self._masks = (
            PlainJoin(engine, delta),
            BitmapJoin(engine, delta),
            Masks(engine, delta),
        )
        self._pigeonhole, self._windows = Pigeonhole(engine, delta), Windows(engine, delta)
        self._merged: list[Profiles] = []

    def for_sizes(self) -> "Planner":
        """A planner for cases that all have class 0."""
        return Planner(self.engine, self.codebook, self.delta, 1, Sides.ONE, self.plan)

    def fresh(self, delta: Delta | None = None) -> "Planner":
        """Another, which keeps its own tables."""
        return Planner(self.engine, self.codebook, delta or self.delta, self.classes, self.sides, self.plan)

    def count_one(self, cases: Cases, subset: Subset) -> Counts:
        """One subset's counts, keyed by its own masked words."""
        if self.groupable(subset) and not cases.probes:
            return self._group(cases, {0: subset})
        merged = self._merge(cases, subset)
        plan, seconds = self._choose(merged, {0: subset})
        self.engine.monitor.expect(f"Comparing {merged.rel.rows:,} distinct rows", seconds / self.engine.cores)
        counts = self._join(plan, merged, {0: subset}, words=True)
        self._merged.clear()
        return counts

    def count(self, cases: Cases, batch: Batch) -> Iterator[list[Counts]]:
        """The counts of a batch, in lists that are worth scoring side by side."""
        grouped = {number: subset for number, subset in batch.items() if self.groupable(subset) and not cases.probes}
        joined = {number: subset for number, subset in batch.items() if number not in grouped}
        if grouped:
            yield [self._group(cases, piece) for piece in self._pieces(grouped, cases.rel.rows)]
        if joined:
            yield from self._count_joined(cases, joined)

    def count_at(self, cases: Cases, deltas: Sequence[Delta]) -> dict[Delta, Counts]:
        """All attributes' counts at those values of δ that are quickest in one bitmap join, which adds matches once."""
        whole = self.everything
        if len(loose := [delta for delta in deltas if delta.quorum(len(whole)) < len(whole)]) < 2:
            return {}
        merged = self._merge(cases, whole)
        shared = [delta for delta in loose if isinstance(self.fresh(delta)._choose(merged, {0: whole})[0], BitmapJoin)]
        shared = shared[: _MOST_COUNTS // (merged.rel.rows * min(self.classes, _CLASSES_IN_GRANULE))]
        if len(shared) < 2:
            return {}
        quorums = {number: delta.quorum(len(whole)) for number, delta in enumerate(shared)}
        found = [self._bitmap.count_at(side, dict.fromkeys(quorums, whole), quorums) for side in merged.sides]
        found = [self.engine.table("results/all", rows=each) for each in found]
        return {
            delta: merged.counts([self.engine.query("count/one_of", found=each, subset=n) for each in found], True)
            for n, delta in enumerate(shared)
        }

    def sides_of(self, cases: Cases, attributes: Subset) -> list[Side]:
        return self._merge(cases, attributes).sides

    def least_agreeing(self, cases: Cases, most_pairs: int) -> int:
        """The least number of attributes such that at most so many pairs agree on that many or more."""
        pairs = sum(
            (self._masks.prepare(side).by_agreement for side in self.sides_of(cases, self.everything)), Counter[int]()
        )
        numbers = range(len(self.everything) + 2)
        return next(least for least in numbers if sum(n for each, n in pairs.items() if each >= least) <= most_pairs)

    def _count_joined(self, cases: Cases, batch: Batch) -> Iterator[list[Counts]]:
        rows, asked = cases.rel.rows, cases.asked_rows.rows
        share = max(1 / _MOST_IN_BITMAP, asked * min(self.classes, _CLASSES_IN_GRANULE) / _MOST_COUNTS)
        runs = split(batch, self.engine.pieces(math.ceil(len(batch) * share)))
        few = cases.probes and self._masks.holds(Size(asked, rows, self.classes), self.codebook)
        if (few or cases.least_agreeing) and self.plan is Plan.AUTO:
            masks, together = 0.0, math.inf  # such pairs are asked about again and again
        else:
            masks = self._masks.seconds(Size(asked, rows, self.classes), self.codebook, batch)
            together = self._guess(rows, asked, runs[0]) / len(runs[0]) if masks > _QUICK else math.inf
        apart = self._quicker_apart(rows, asked, batch, together) | {n: 0.0 for n in batch if not batch[n] and masks}
        best = sum(apart.get(number, together) for number in batch)
        if self.plan is Plan.MASKS or (self.plan is Plan.AUTO and masks < best):
            merged = self._merge(cases, self.everything)
            self.engine.each(self._masks.prepare, merged.sides)
            pieces = self._pieces(
                batch, max(asked * self.classes, self._masks.prepare(merged.sides[0]).agreements.rows // 16)
            )
            yield [self._join(self._masks, merged, piece) for piece in pieces]
            return
        rest = [{number: subset for number, subset in run.items() if number not in apart} for run in runs]
        for run in [*({number: batch[number]} for number in apart), *filter(None, rest)]:
            merged = self._merge(cases, union(run))
            yield [self._join(self._choose(merged, run)[0], merged, run)]

    def _quicker_apart(self, rows: int, asked: int, batch: Batch, together: float) -> dict[int, float]:
        """The times of small subsets, which have few profiles and may be quicker on their own."""
        if not self.engine.affords(len(batch)) or together == math.inf:
            return {}
        small = {number: subset for number, subset in batch.items() if self.profiles(rows, subset) < rows / 2}
        seconds = {number: self._guess(rows, asked, {number: subset}) for number, subset in small.items()}
        return {number: each for number, each in seconds.items() if each < together}

    def groupable(self, subset: Subset) -> bool:
        if self.plan is not Plan.AUTO:
            return not subset
        return subset <= self.by_identity and self.delta.quorum(len(subset)) == len(subset)

    def _pieces(self, batch: Batch, rows_each: int) -> list[Batch]:
        rows = len(batch) * rows_each
        wanted = (
            math.ceil(rows / _MOST_COUNTS),
            self.engine.threads if rows > _ROWS_FOR_THREADS else 1,
            len(batch) // _MOST_IN_STATEMENT,
        )
        return split(batch, self.engine.pieces(max(wanted)))

    def profiles(self, rows: int, subset: Subset) -> int:
        """The most profiles that so many rows can have."""
        return most_profiles(self.codebook, rows, subset)

    def _guess(self, rows: int, asked: int, batch: Batch) -> float:
        """Processor time for a batch whose rows have not been merged into profiles yet."""
        profiles = self.profiles(rows, union(batch))
        size = Size(min(profiles, asked), min(rows, profiles * self.classes), self.classes)
        plain = sum(self._plain.seconds(size, self.codebook, subset) for subset in batch.values())
        joining = (
            plain
            if plain < _QUICK or not all(part.coded for part in self.codebook.parts())
            else min(plain, self._bitmap.seconds(size, self.codebook, batch))
        )
        return COSTS.merge_statement + COSTS.merge_row * rows + joining * (1 + (self.sides is not Sides.ONE))

    def _choose(self, merged: Profiles, batch: Batch) -> tuple[JoinPlan, float]:
        side = merged.sides[0]
        size = Size.of(side)
        seconds: dict[JoinPlan, float] = {self._plain: sum(self._plain.measured(side, batch))}
        if not all(batch.values()) or not all(part.coded for part in self.codebook.parts(union(batch))):
            return self._plain, seconds[self._plain] * len(merged.sides)
        if self.plan is Plan.BITMAP:
            return self._bitmap, 0
        if self.plan is Plan.PIGEONHOLE and all(self._pigeonhole.applies(side, subset) for subset in batch.values()):
            return self._pigeonhole, 0
        if self.plan in (Plan.AUTO, Plan.WINDOWS):
            seconds[self._windows] = sum(self._windows.seconds(size, self.codebook, each) for each in batch.values())
            if self.plan is Plan.WINDOWS and seconds[self._windows] < math.inf:
                return self._windows, 0
        # Estimates take time too, so each is made only if the plans before it leave something to gain.
        if self.plan is not Plan.PLAIN and seconds[self._plain] > _QUICK:
            seconds[self._bitmap] = self._bitmap.seconds(size, self.codebook, batch)
            affordable = self.engine.affords(len(batch))  # each subset's estimate is a statement
            if (best := min(seconds.values())) > _QUICK * len(batch) and not self.delta.strict and affordable:
                seconds[self._pigeonhole] = sum(self._pigeonhole.seconds(side, each, best) for each in batch.values())
        plan = min(seconds, key=seconds.__getitem__)
        return plan, seconds[plan] * len(merged.sides)

    def _group(self, cases: Cases, batch: Batch) -> Counts:
        return grouped_counts(self.engine, self.codebook, self.classes, cases, batch)

    def _merge(self, cases: Cases, attributes: Subset) -> Profiles:
        for merged in self._merged:
            if merged.cases is cases and merged.attributes == attributes:
                return merged
        # Searches come back to all attributes, and seldom to any other subset.
        kept = [merged for merged in self._merged if merged.attributes == self.everything][-1:]
        self._merged = [*kept, Profiles(self.engine, self.codebook, self.classes, self.sides, cases, attributes)]
        return self._merged[-1]

    def _join(self, plan: JoinPlan, merged: Profiles, batch: Batch, words: bool = False) -> Counts:
        return merged.counts([plan.count(side, batch) for side in merged.sides], words)
