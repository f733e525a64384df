"""The plain join: every probe against every row of evidence, one subset at a time."""

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side, common
from sqlrough.granules.codebook import Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.theory import Subset


class PlainJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, subset: Subset, side: Side | None = None) -> float:
        """Processor time. Given the side itself, it allows for nominal attributes that make the join a hash join."""
        parts, starting = codebook.parts(subset), 0.004 + self.engine.statement_seconds / 2
        if self.delta.quorum(len(subset)) < len(subset):
            return starting + size.pairs * (4 + 1.5 * sum(1 + part.wild for part in parts)) * 1e-9
        pairs = float(size.pairs)
        equal = frozenset(place for place in subset if codebook.attributes[place].by_identity)
        if equal and side and pairs > 1e6 + 1e8 * self.engine.statement_seconds:
            pairs = self.partition_pairs(side, [equal])
        return starting + pairs * (10 + 0.5 * len(parts)) * 1e-9

    def measured(self, side: Side, batch: Batch) -> list[float]:
        """Each subset's time. Where a look at the data is dear, a batch gets one, for what it shares."""
        subsets = batch.values() if self.engine.affords(len(batch)) else [common(batch)] * len(batch)
        return [self.seconds(Size.of(side), side.codebook, subset, side) for subset in subsets]

    def count(self, side: Side, batch: Batch) -> Rel:
        slices, tasks = self.slices(max(self.measured(side, batch))), []
        for number, subset in batch.items():
            shared = {"side": side, "subset": number, "attributes": side.codebook.of(subset)}
            shared["quorum"] = self.delta.quorum(len(subset))
            tasks += [shared | {"slice": slice, "slices": slices} for slice in range(slices)]
        return self.sum_of("definitions/granule", tasks)
