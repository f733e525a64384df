"""What the join plans share."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlrough.engines import Engine, Rel
from sqlrough.granules.cases import Batch, Side, word_masks
from sqlrough.theory import Delta, Subset

_COMPARING = "Comparing rows"
_SAMPLE = 8_000
"""The rows from which a hash join's pairs are estimated."""
_WORTH_THREADS = 0.02
"""Shorter work, in seconds, is not shared among threads."""
SLICE_SECONDS = 4.0
"""Long work is cut into slices of about this length, so that it can show progress."""


@dataclass(frozen=True)
class Size:
    """How many profiles a join has on each side, counted or guessed."""

    probes: int
    evidence: int
    classes: int

    @property
    def pairs(self) -> int:
        return self.probes * self.evidence

    @classmethod
    def of(cls, side: Side) -> "Size":
        return cls(side.probes.rows, side.evidence.rows, side.classes)


class JoinPlan(ABC):
    def __init__(self, engine: Engine, delta: Delta) -> None:
        self.engine, self.delta = engine, delta

    @abstractmethod
    def count(self, side: Side, batch: Batch) -> Rel:
        """(subset, x, class, n), with one row for each."""

    def partition_pairs(self, side: Side, groups: Sequence[Subset]) -> float:
        """About how many pairs hash joins on each of these groups of attributes would meet."""
        if (key := tuple(groups)) not in side.kept:
            masks = [word_masks(side.codebook, group) for group in groups]
            every = 1 + side.evidence.rows // _SAMPLE
            [(others,)] = self.engine.fetch("fast/partition_pairs", side=side, groups=masks, every=every)
            pairs = (others or 0) * every**2 + len(groups) * side.evidence.rows
            side.kept[key] = pairs * side.probes.rows / max(side.evidence.rows, 1)
        return float(side.kept[key])

    def slices(self, seconds: float, least: int = 1) -> int:
        """How many slices work of this many processor seconds is worth."""
        if seconds < _WORTH_THREADS and least == 1:
            return least
        threads = self.engine.threads
        return threads * math.ceil(max(least, self.engine.pieces(math.ceil(seconds / SLICE_SECONDS))) / threads)

    def sum_of(self, side: Side, template: str, tasks: Sequence[dict[str, Any]]) -> Rel:
        """The sum of a template's counts over these parameters. Where statements are dear, they are one."""
        if self.engine.affords(len(tasks)):
            return self.summed(side, lambda task: self.engine.step(template, **tasks[task]), len(tasks))
        return self.engine.query("count/union", pieces=[self.engine.query(template, **task) for task in tasks])

    def summed(self, side: Side, count_slice: Callable[[int], Rel], slices: int) -> Rel:
        """The sum of the slices' counts. They are added up as they come, which bounds memory."""
        pieces, began = list[Rel](), time.monotonic()
        for start in range(0, slices, self.engine.threads):
            if len(pieces) > 3 * self.engine.threads:
                pieces = [self.engine.table("count/union", pieces=pieces)]
            pieces += self.engine.each(count_slice, range(start, min(start + self.engine.threads, slices)))
            done, (before, sides) = min(start + self.engine.threads, slices), side.turn
            left = slices * (sides - before) - done
            self.engine.monitor.time_left(_COMPARING, (time.monotonic() - began) / done * left)
            self.engine.monitor.progress(_COMPARING, slices * before + done, slices * sides)
        return pieces[0] if len(pieces) == 1 else self.engine.query("count/union", pieces=pieces)
