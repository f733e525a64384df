"""The plan for equality at a high δ: rows that differ on few attributes agree on whole groups of them."""

import math
from dataclasses import dataclass
from itertools import combinations

from sqlrough.engines import WIDE, Rel
from sqlrough.granules.cases import Batch, Side, word_masks
from sqlrough.granules.plans.base import SLICE_SECONDS, JoinPlan, Size
from sqlrough.granules.plans.costs import COSTS
from sqlrough.theory import Subset

_MOST_JOINS = 60


@dataclass(frozen=True)
class _Deal:
    """With k mismatches allowed and k + j groups, matching rows agree on j groups. Each choice of j is a hash join.

    With j = 0 every pair meets, but a word's attributes are still compared at once, which pays on a wide table.
    """

    groups: list[Subset]
    agreeing: int

    @property
    def joins(self) -> list[tuple[int, ...]]:
        return list(combinations(range(len(self.groups)), self.agreeing))

    @property
    def keys(self) -> list[Subset]:
        return [frozenset().union(*(self.groups[place] for place in join)) for join in self.joins]


class Pigeonhole(JoinPlan):
    def applies(self, side: Side, subset: Subset) -> bool:
        """Each attribute must be one plain code."""
        attributes = [side.codebook.attributes[place] for place in subset]
        return all(each.by_identity and len(each.parts) == 1 for each in attributes) and bool(
            self._varying(side, subset)
        )

    def seconds(self, side: Side, subset: Subset, to_beat: float) -> float:
        return self._best(side, subset, to_beat)[1] if self.applies(side, subset) else math.inf

    def _best(self, side: Side, subset: Subset, to_beat: float = math.inf) -> tuple[_Deal, float]:
        """More groups mean more joins, on longer keys that fewer pairs share."""
        best, slack = _Deal([], 0), self._slack(subset)
        least = COSTS.hash_statement + self._meeting(side, subset, best)
        # Groups of a single attribute would tell too few pairs apart.
        for agreeing in range(1, len(self._varying(side, subset)) - slack + 1) if 2 * slack + 1 < len(subset) else ():
            joins = math.comb(slack + agreeing, agreeing)
            rows, statement = side.evidence.rows + side.probes.rows, COSTS.hash_statement * max(1, len(subset) / WIDE)
            starting = joins * (statement + COSTS.hash_row * rows)
            if starting > min(least, to_beat) or (best.agreeing and (joins > _MOST_JOINS or not slack)):
                break
            deal = _Deal(self._groups(side, subset, slack + agreeing), agreeing)
            if (seconds := starting + self._meeting(side, subset, deal)) <= least:
                best, least = deal, seconds
            elif best.agreeing or agreeing > 1:
                break
        return best, least

    def _meeting(self, side: Side, subset: Subset, deal: _Deal) -> float:
        words = len(word_masks(side.codebook, subset))
        pairs = self.partition_pairs(side, deal.keys) if deal.agreeing else Size.of(side).pairs
        return pairs * (COSTS.hash_pair + COSTS.hash_word * words)

    def count(self, side: Side, batch: Batch) -> Rel:
        tasks = []
        for number, subset in batch.items():
            deal, fields = self._best(side, subset)[0], dict[str, tuple[int, int]]()
            for part in (part for part in side.codebook.parts(subset) if part.bits):
                low, top = fields.get(f"k{part.word}", (0, 0))
                fields[f"k{part.word}"] = low | part.mask >> 1 << part.shift, top | 1 << part.shift + part.bits - 1
            masks = [word_masks(side.codebook, group) for group in deal.groups]
            seconds = self._meeting(side, subset, deal) / len(deal.joins)
            slices = (
                self.engine.pieces(math.ceil(seconds / SLICE_SECONDS)) or 1 if deal.agreeing else self.slices(seconds)
            )
            shared = {"side": side, "subset": number, "fields": fields, "slack": self._slack(subset), "slices": slices}
            for join, key in zip(deal.joins, deal.keys, strict=True):
                earlier = [masks[place] for place in range(max(join, default=0)) if place not in join]
                own = {"key": word_masks(side.codebook, key), "earlier": earlier}
                tasks += [shared | own | {"slice": slice} for slice in range(slices)]
        return self.sum_of(side, "fast/pigeonhole", tasks)

    def _slack(self, subset: Subset) -> int:
        return len(subset) - self.delta.quorum(len(subset))

    def _varying(self, side: Side, subset: Subset) -> list[int]:
        return [place for place in sorted(subset) if side.codebook.attributes[place].parts[0].bits]

    def _groups(self, side: Side, subset: Subset, count: int) -> list[Subset]:
        """Each attribute, from the most telling, goes to the group on which the most pairs agree so far."""
        shares, groups, agreeing = self._shares(side), [frozenset[int]()] * count, [1.0] * count
        for place in sorted(self._varying(side, subset), key=shares.__getitem__):
            weakest = max(range(count), key=lambda group: (agreeing[group], -len(groups[group])))
            groups[weakest] |= {place}
            agreeing[weakest] *= shares[place]
        return groups

    def _shares(self, side: Side) -> dict[int, float]:
        """For each attribute that the side has, about what share of the pairs agree on it."""
        if Pigeonhole not in side.kept:
            places = [place for place in sorted(side.attributes) if side.codebook.attributes[place].by_identity]
            parts = [side.codebook.attributes[place].parts[0] for place in places]
            found = self.engine.fetch_for_each("fast/agreeing_shares", "parts", parts, side=side)
            side.kept[Pigeonhole] = {place: float(share or 0) for place, share in zip(places, found, strict=True)}
        return dict(side.kept[Pigeonhole])
