"""The plan for searches on small tables or few probes: compare each pair once, then score subsets by bit counts."""

import math
from collections import Counter
from typing import NamedTuple

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side, common, union
from sqlrough.granules.codebook import WORD_BITS, Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.costs import COSTS
from sqlrough.theory import Subset

MOST_WORDS = 4_000_000
"""This is the one plan that stores pairs, so it is only for tables where they take under about 100 MB."""
_MOST_PROBES, _PAIRS_FOR_THREADS = 600, 500_000


def flag_words(subset: Subset, words: int) -> list[int]:
    """A subset as words with one bit for each attribute."""
    flags = sum(1 << place for place in subset)
    return [flags >> WORD_BITS * word & (1 << WORD_BITS) - 1 for word in range(words)]


class _Kept(NamedTuple):
    agreements: Rel
    by_agreement: Counter[int]
    """How many of them have each number of matching attributes."""
    words: int


class Masks(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, batch: Batch) -> float:
        words = math.ceil(len(codebook.attributes) / WORD_BITS)
        if size.pairs * words > MOST_WORDS:
            return math.inf
        tests = len(batch) * (COSTS.masks_test + COSTS.masks_word * words)
        return COSTS.masks_statement + size.pairs * (tests + COSTS.masks_comparison * len(codebook.parts()))

    def holds(self, size: Size, codebook: Codebook) -> bool:
        """Whether few probes' comparisons can be kept. Those with the same outcome are kept once."""
        attributes = len(codebook.attributes)
        kept = size.probes * min(size.evidence, size.classes * 2 ** min(attributes, 30) // 4)
        return size.probes <= _MOST_PROBES and kept * math.ceil(attributes / WORD_BITS) <= 2 * MOST_WORDS

    def prepare(self, side: Side) -> _Kept:
        if Masks not in side.kept:
            attributes, words = side.codebook.attributes, math.ceil(len(side.codebook.attributes) / WORD_BITS)
            # Few probes are one chunk, which DuckDB would give to one thread.
            slices = self.engine.threads if Size.of(side).pairs > _PAIRS_FOR_THREADS else 1
            form = {"side": side, "attributes": attributes, "bits": WORD_BITS, "slices": slices}
            pieces = self.engine.each(lambda n: self.engine.table("fast/agreements", slice=n, **form), range(slices))
            agreements = self.engine.query("results/stacked", pieces=pieces).counted(sum(each.rows for each in pieces))
            by_agreement = Counter[int](
                dict(self.engine.fetch("fast/pairs_by_agreement", agreements=agreements, words=words))
            )
            side.kept[Masks] = _Kept(agreements, by_agreement, words)
        kept: _Kept = side.kept[Masks]
        return kept

    def count(self, side: Side, batch: Batch) -> Rel:
        agreements, by_agreement, words = self.prepare(side)
        quorums = [(subset, self.delta.quorum(len(subset))) for subset in batch.values()]
        subsets = [(n, quorum, *flag_words(subset, words)) for n, (subset, quorum) in zip(batch, quorums, strict=True)]
        agreeing = sum(each * pairs for each, pairs in by_agreement.items()) / max(agreements.rows, 1)
        share = agreeing / len(side.codebook.attributes)
        # Half a match of leeway, since a count must reach the quorum and not pass it.
        mostly = sum(share * len(subset) + 0.5 - quorum for subset, quorum in quorums) > 0
        # So many matches among these attributes are needed for any subset, or are enough for all.
        bounds = (common(batch), union(batch))
        necessary = [(among, min(quorum - len(subset - among) for subset, quorum in quorums)) for among in bounds]
        sufficient = [(among, max(quorum + len(among - subset) for subset, quorum in quorums)) for among in bounds]
        tests = {
            name: [(flag_words(among, words), least) for among, least in each if 0 < least <= len(among)]
            for name, each in (("necessary", necessary), ("sufficient", sufficient))
        }
        return self.engine.query(
            "fast/masks", agreements=agreements, mostly=mostly, subsets=subsets, words=words, **tests
        )
