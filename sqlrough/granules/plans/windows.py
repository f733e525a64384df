"""The plan for one or two ordered codes: running sums count the matching rows, and no pair is compared."""

import math

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side
from sqlrough.granules.codebook import Codebook, Part
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.costs import COSTS
from sqlrough.theory import Subset

_MOST_CLASSES = 16


class Windows(JoinPlan):
    def applies(self, size: Size, codebook: Codebook, subset: Subset) -> bool:
        """Beside the ordered codes there may be any number that must be the same."""
        parts, ordered = codebook.parts(subset), _ordered(codebook, subset)
        plain = all(not part.wild if part.comparison.is_equality else not part.comparison.on_bits for part in parts)
        strict = self.delta.quorum(len(subset)) == len(subset)
        plain &= not any(part.ends for part in parts)
        return plain and strict and 1 <= len(ordered) <= 2 and size.classes <= _MOST_CLASSES

    def seconds(self, size: Size, codebook: Codebook, subset: Subset) -> float:
        if not self.applies(size, codebook, subset):
            return math.inf
        ordered, rows = _ordered(codebook, subset), size.probes + size.evidence
        points = min(rows, math.prod(part.levels for part in codebook.parts(subset)))
        if self.engine.tasks(points) > 1:
            return math.inf
        sorts = len(_bits(ordered))
        sorting = sorts * points * (COSTS.window_row / 2 + COSTS.window_sum * math.ceil(size.classes / 2))
        return COSTS.window_statement * (3 + sorts) + COSTS.window_row * rows + sorting + self.engine.statement_seconds

    def count(self, side: Side, batch: Batch) -> Rel:
        pieces = [self._count(side, number, subset) for number, subset in batch.items()]
        return self.engine.query("count/union", pieces=pieces, apart=True)

    def _count(self, side: Side, number: int, subset: Subset) -> Rel:
        engine, ordered = self.engine, _ordered(side.codebook, subset)
        equal = [part for part in side.codebook.parts(subset) if part.comparison.is_equality]
        known = [part for part in ordered if part.gaps and not part.wild]
        form = {"side": side, "ordered": ordered, "equal": equal, "known": known}
        points = engine.table("fast/windows/points", **form)
        sums = engine.each(lambda at: engine.step("fast/windows/sums", points=points, bit=at, **form), _bits(ordered))
        return engine.query("fast/windows/counts", sums=sums, subset=number, **form)


def _ordered(codebook: Codebook, subset: Subset) -> list[Part]:
    """The one with the most values first, since the other is the one that is split into bits."""
    return sorted((part for part in codebook.parts(subset) if not part.comparison.is_equality), key=lambda p: -p.levels)


def _bits(ordered: list[Part]) -> list[int | None]:
    """Each takes a sort and a running sum: see fast/windows/sums.sql."""
    return [None, *range(ordered[1].bits if ordered[1:] else 0)]
