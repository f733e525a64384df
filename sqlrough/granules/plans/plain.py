"""The plain join: every probe against every row of evidence, one subset at a time."""

from sqlrough.engines.base import Rel
from sqlrough.granules.cases import Batch, Side
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.tables.codebook import Codebook
from sqlrough.theory.settings import Subset


class PlainJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, subset: Subset, side: Side | None = None) -> float:
        """Processor time. Given the side itself, it allows for nominal attributes that make the join a hash join."""
        parts = codebook.parts(subset)
        if self.delta.quorum(len(subset)) < len(subset):
            return 0.004 + size.pairs * (4 + 1.5 * sum(1 + part.wild for part in parts)) * 1e-9
        pairs = float(size.pairs)
        equal = frozenset(place for place in subset if codebook.attributes[place].by_identity)
        if equal and side and pairs > 1e6:
            pairs = self.partition_pairs(side, [equal])
        return 0.004 + pairs * (10 + 0.5 * len(parts)) * 1e-9

    def count(self, side: Side, batch: Batch) -> Rel:
        numbers = list(batch)
        seconds = max(self.seconds(Size.of(side), side.codebook, subset, side) for subset in batch.values())
        slices = self.slices(seconds)

        def count_slice(task: int) -> Rel:
            number = numbers[task // slices]
            return self.engine.table(
                "count/plain",
                side=side,
                subset=number,
                attributes=[side.codebook.attributes[place] for place in sorted(batch[number])],
                quorum=self.delta.quorum(len(batch[number])),
                slice=task % slices,
                slices=slices,
            )

        return self.summed(count_slice, len(batch) * slices)
