"""The plan for equality at a high δ: rows that differ on few attributes agree on a whole group of them."""

import math

from sqlrough.engines import WIDE, Rel
from sqlrough.granules.cases import Batch, Side, word_masks
from sqlrough.granules.plans.base import JoinPlan
from sqlrough.theory import Subset


class Pigeonhole(JoinPlan):
    def applies(self, side: Side, subset: Subset) -> bool:
        """Each attribute must be one plain code, and each group must have an attribute that is not constant."""
        attributes = [side.codebook.attributes[place] for place in subset]
        varying = sum(each.parts[0].bits > 0 for each in attributes)
        return all(each.by_identity and len(each.parts) == 1 for each in attributes) and varying >= len(
            self._groups(side, subset)
        )

    def seconds(self, side: Side, subset: Subset, to_beat: float) -> float:
        groups = self._groups(side, subset)
        planning = 0.008 + 2.5e-4 * max(0, len(subset) - WIDE)
        starting = len(groups) * (planning + 1e-7 * side.evidence.rows)
        if starting > to_beat or 2 * len(groups) > len(subset) or not self.applies(side, subset):
            return math.inf
        words = len(word_masks(side.codebook, subset))
        return starting + self.partition_pairs(side, groups) * (18 + 4 * words) * 1e-9

    def count(self, side: Side, batch: Batch) -> Rel:
        tasks = []
        for number, subset in batch.items():
            groups, fields = self._groups(side, subset), dict[str, tuple[int, int]]()
            for part in side.codebook.parts(subset):
                if part.bits:
                    low, top = fields.get(f"k{part.word}", (0, 0))
                    fields[f"k{part.word}"] = (
                        low | part.mask >> 1 << part.shift,
                        top | 1 << part.shift + part.bits - 1,
                    )
            masks = [word_masks(side.codebook, group) for group in groups]
            slices = self.slices(self.partition_pairs(side, groups) * 2e-8 / len(groups))
            shared = {"side": side, "subset": number, "fields": fields, "slack": len(groups) - 1, "slices": slices}
            for place, group in enumerate(masks):
                tasks += [
                    shared | {"group": group, "earlier": masks[:place], "slice": slice} for slice in range(slices)
                ]
        return self.sum_of("fast/pigeonhole", tasks)

    def _groups(self, side: Side, subset: Subset) -> list[Subset]:
        """One more than the mismatches allowed. Dealt like cards, so that each gets telling attributes."""
        count = len(subset) - self.delta.quorum(len(subset)) + 1
        places = sorted(subset, key=lambda place: (-side.codebook.attributes[place].parts[0].levels, place))
        return [frozenset(places[start::count]) for start in range(count)]
