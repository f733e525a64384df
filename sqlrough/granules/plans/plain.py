"""The plain join: every probe against every row of evidence, one subset at a time."""

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side, common, union
from sqlrough.granules.codebook import Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.costs import COSTS
from sqlrough.theory import Subset

_WORTH_A_LOOK = 0.01
"""Seconds from which it pays to look at the data for a better estimate."""


class PlainJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, subset: Subset, side: Side | None = None) -> float:
        """Processor time. Given the side itself, it allows for nominal attributes that make the join a hash join."""
        parts, starting = codebook.parts(subset), COSTS.plain_statement + self.engine.statement_seconds / 2
        starting += self._planning(len(parts))
        if self.delta.quorum(len(subset)) < len(subset):
            return starting + size.pairs * (
                COSTS.quorum_pair + COSTS.quorum_comparison * sum(1 + part.wild for part in parts)
            )
        pairs = float(size.pairs)
        equal = frozenset(place for place in subset if codebook.attributes[place].by_identity)
        if equal and side and pairs * COSTS.plain_pair > _WORTH_A_LOOK + self.engine.statement_seconds:
            pairs = self.partition_pairs(side, [equal])
        return starting + pairs * (COSTS.plain_pair + COSTS.plain_comparison * len(parts))

    def _planning(self, columns: int) -> float:
        return COSTS.plain_column_pair * columns**2

    def measured(self, side: Side, batch: Batch) -> list[float]:
        """Each subset's time. Where a look at the data is dear, a batch gets one, for what it shares."""
        subsets = batch.values() if self.engine.affords(len(batch)) else [common(batch)] * len(batch)
        return [self.seconds(Size.of(side), side.codebook, subset, side) for subset in subsets]

    def count(self, side: Side, batch: Batch) -> Rel:
        slices, tasks = self.slices(max(self.measured(side, batch)) - self._planning(len(union(batch)))), []
        for number, subset in batch.items():
            shared = {"side": side, "subset": number, "attributes": side.codebook.of(subset)}
            shared["quorum"] = self.delta.quorum(len(subset))
            tasks += [shared | {"slice": slice, "slices": slices} for slice in range(slices)]
        return self.sum_of(side, "definitions/granule", tasks)
