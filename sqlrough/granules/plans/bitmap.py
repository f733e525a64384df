"""The bitmap join: a probe meets a whole block of evidence in a few operations on words."""

import math
from dataclasses import dataclass

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side
from sqlrough.granules.codebook import WORD_BITS, Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.circuit import Circuit
from sqlrough.granules.plans.costs import COSTS
from sqlrough.granules.plans.zone_map import ZoneMap

_MOST_INDEX_KEYS = 1_000_000
"""Up to here DuckDB looks a dense key up in an array instead of hashing it."""
_BLOCKS_MET, _BLOCKS_MET_UNDER_QUORUM = 0.5, 0.9
"""The share of the blocks that the zone map does not let a probe skip."""
_WIDE_WORD_EFFORT, _STATEMENTS = 1.4, 6
_PROBES_FOR_KEY = 64
"""A bundle's key costs about as much to prepare as it saves so many probes."""


@dataclass(frozen=True)
class Layout:
    """A block is `words` words, each of which holds `lanes` rows in `lane_bits` bits apiece."""

    words: int
    lane_bits: int
    word_bits: int = WORD_BITS

    @property
    def lanes(self) -> int:
        return self.word_bits // self.lane_bits

    @property
    def width(self) -> int:
        """A block's bitmap, in 64-bit words."""
        return self.words * (self.word_bits // WORD_BITS)

    @property
    def effort(self) -> float:
        """The work of one operation on a block, in operations on a 64-bit word."""
        return self.words * (1 if self.word_bits == WORD_BITS else _WIDE_WORD_EFFORT)

    @property
    def rows(self) -> int:
        return self.words * self.lanes


class BitmapJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, batch: Batch) -> float:
        circuit = self._circuit(size, codebook, batch, self.quorums(batch))
        return self._seconds(size, circuit, self._layout(size, circuit))

    def quorums(self, batch: Batch) -> dict[int, int]:
        return {number: self.delta.quorum(len(subset)) for number, subset in batch.items()}

    def count(self, side: Side, batch: Batch) -> Rel:
        return self.count_at(side, batch, self.quorums(batch))

    def count_at(self, side: Side, batch: Batch, quorums: dict[int, int]) -> Rel:
        engine, size = self.engine, Size.of(side)
        circuit = self._circuit(size, side.codebook, batch, quorums)
        layout = self._layout(size, circuit)
        zone_map = ZoneMap(engine, side, quorums, batch)
        design = {"circuit": circuit, "layout": layout, "zone_map": zone_map}
        evidence = engine.query("fast/bitmap/zone_map", rows=side.evidence, role="evidence", zone_map=zone_map)
        probes = engine.query("fast/bitmap/zone_map", rows=side.probes, role="probe", zone_map=zone_map)
        form = {"evidence": evidence, "probes": probes, "powers": side.heaviest.bit_length()} | design
        form["shards"] = engine.tasks(size.evidence)
        bit_positions, keys = engine.each(
            lambda name: engine.table(f"fast/bitmap/{name}", **form), ["bit_positions", "keys"]
        )
        blocks = engine.table("fast/bitmap/blocks", bit_positions=bit_positions, zone_map=zone_map)
        index_words = blocks.rows * layout.width * sum(bundle.size * len(bundle.columns) for bundle in circuit.bundles)
        least = math.ceil(
            max(index_words / engine.most_index_words, blocks.rows * circuit.stride / _MOST_INDEX_KEYS, 1)
        )
        slices = max(1, min(blocks.rows, self.slices(self._running(size, circuit, layout), least)))

        def count_slice(slice: int) -> Rel:
            mine = engine.query("fast/bitmap/slice", blocks=blocks, slice=slice, slices=slices)
            leaves = engine.table("fast/bitmap/leaves", bit_positions=bit_positions, blocks=mine, **design)
            bundles = [
                engine.step("fast/bitmap/bundle", bundle=each, leaves=leaves, blocks=mine, **design)
                for each in circuit.bundles
            ]
            return engine.table("fast/bitmap/join", keys=keys, blocks=mine, bundles=bundles, **design)

        return self.summed(side, count_slice, slices)

    def _circuit(self, size: Size, codebook: Codebook, batch: Batch, quorums: dict[int, int]) -> Circuit:
        most_keys = min(size.probes // _PROBES_FOR_KEY, self.engine.most_bundle_keys)
        return Circuit(self.engine.macros("fast/bitmap/codes"), codebook, quorums, batch, most_keys)

    def _layout(self, size: Size, circuit: Circuit) -> Layout:
        bits = self.engine.widest_word if circuit.lane_bits == 1 else WORD_BITS  # wide words are slow to add
        layouts = [Layout(words, circuit.lane_bits, bits) for words in (1, 2, 4, 8, 12)]
        layouts = [
            each for each in layouts if each.words == 1 or each.words * circuit.width <= self.engine.most_row_words
        ]
        return min(layouts, key=lambda layout: self._seconds(size, circuit, layout))

    def _seconds(self, size: Size, circuit: Circuit, layout: Layout) -> float:
        """Processor time. Every thread plans the statement, and planning grows with its length."""
        columns = sum(len(bundle.columns) + len(bundle.leaves) for bundle in circuit.bundles)
        bundles = len(circuit.bundles)
        planning = COSTS.bitmap_statement + COSTS.bitmap_bundle * bundles + COSTS.bitmap_bundle_pair * bundles**2
        planning += COSTS.bitmap_expression * layout.words * (circuit.operations + 2 * columns)
        preparing = COSTS.index_start + size.evidence * (COSTS.index_row + COSTS.index_digit * len(circuit.digits))
        preparing += _STATEMENTS * self.engine.statement_seconds
        return preparing + self.engine.threads * planning + self._running(size, circuit, layout)

    def _running(self, size: Size, circuit: Circuit, layout: Layout) -> float:
        blocks = size.evidence / layout.rows + size.classes / 2
        meeting = COSTS.meeting + COSTS.meeting_lookup * len(circuit.bundles)
        meeting += COSTS.meeting_result * len(circuit.results) + COSTS.meeting_word * layout.effort * circuit.operations
        meetings = size.probes * (_BLOCKS_MET if circuit.lane_bits == 1 else _BLOCKS_MET_UNDER_QUORUM)
        entries = sum(bundle.size * (len(bundle.leaves) + 2 * len(bundle.columns)) for bundle in circuit.bundles)
        entries += sum(radix * min(radix, layout.rows) for *_, radix in circuit.leaf_rows)
        return blocks * (meetings * meeting + entries * (COSTS.index_entry + COSTS.index_word * layout.effort))
