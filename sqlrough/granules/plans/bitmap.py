"""The bitmap join: a probe meets a whole block of evidence in a few operations on words."""

import math
from dataclasses import dataclass

from sqlrough.engines import Rel
from sqlrough.granules.cases import Batch, Side, union
from sqlrough.granules.codebook import WORD_BITS, Codebook
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.circuit import Bundle, Circuit, Ranges, suits_ranges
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


def _bitmaps(bundle: Bundle, layout: Layout) -> int:
    """The most that a bundle has for one block."""
    if isinstance(bundle, Ranges):
        return min(len(bundle.own_edges) * layout.rows + len(bundle.shared_edges), bundle.size * bundle.CELL)
    return bundle.size


class BitmapJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, batch: Batch) -> float:
        return self._seconds(size, *self._design(size, codebook, batch, self.quorums(batch)))

    def quorums(self, batch: Batch) -> dict[int, int]:
        return {number: self.delta.quorum(len(subset)) for number, subset in batch.items()}

    def count(self, side: Side, batch: Batch) -> Rel:
        return self.count_at(side, batch, self.quorums(batch))

    def count_at(self, side: Side, batch: Batch, quorums: dict[int, int]) -> Rel:
        engine, size = self.engine, Size.of(side)
        circuit, layout = self._design(size, side.codebook, batch, quorums)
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
        bitmaps = sum(_bitmaps(bundle, layout) * len(bundle.columns) for bundle in circuit.bundles)
        most_keys = max(circuit.stride, *(_bitmaps(bundle, layout) for bundle in circuit.bundles))
        least = math.ceil(
            blocks.rows * max(bitmaps * layout.width / engine.most_index_words, most_keys / _MOST_INDEX_KEYS)
        )
        slices = max(1, min(blocks.rows, self.slices(self._running(size, circuit, layout), max(least, 1))))

        def count_slice(slice: int) -> Rel:
            mine = engine.query("fast/bitmap/slice", blocks=blocks, slice=slice, slices=slices)
            mine.rows = len(range(slice, blocks.rows, slices))
            index = self._index(circuit, design | {"bit_positions": bit_positions, "blocks": mine})
            return engine.table("fast/bitmap/join", keys=keys, blocks=mine, **index, **design)

        return self.summed(side, count_slice, slices)

    def _index(self, circuit: Circuit, form: dict[str, object]) -> dict[str, dict[int, Rel]]:
        """For a slice of the blocks: each bundle's bitmaps, and the directories of those that have one."""
        engine, bundles, directories = self.engine, {}, {}
        leaves = engine.table("fast/bitmap/leaves", **form) if circuit.digits else None
        for each in circuit.bundles:
            if isinstance(each, Ranges):
                own = form | {"ranges": each, "edges": engine.table("fast/bitmap/edges", ranges=each, **form)}
                bundles[each.number] = engine.table("fast/bitmap/range_bitmaps", **own)
                directories[each.number] = engine.table("fast/bitmap/range_directory", **own)
            else:
                bundles[each.number] = engine.step("fast/bitmap/bundle", bundle=each, leaves=leaves, **form)
        return {"bundles": bundles, "directories": directories}

    def _design(self, size: Size, codebook: Codebook, batch: Batch, quorums: dict[int, int]) -> tuple[Circuit, Layout]:
        """Long ordered codes are split into digits or indexed by ranges, whichever should be quicker."""
        most_keys = min(size.probes // _PROBES_FOR_KEY, self.engine.most_bundle_keys)
        long = any(suits_ranges(part, most_keys) for part in codebook.parts(union(batch)))
        sql, choices = self.engine.macros("fast/bitmap/codes"), {False, long and self.engine.keeps_order}
        circuits = [Circuit(sql, codebook, quorums, batch, by_ranges, most_keys) for by_ranges in sorted(choices)]
        designs = [(circuit, self._layout(size, circuit)) for circuit in circuits]
        return min(designs, key=lambda design: self._seconds(size, *design))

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
        bundles = len(circuit.bundles) + len(circuit.ranges)
        planning = COSTS.bitmap_statement + COSTS.bitmap_bundle * bundles + COSTS.bitmap_bundle_pair * bundles**2
        planning += COSTS.bitmap_expression * layout.words * (circuit.operations + 2 * columns)
        preparing = COSTS.index_start + size.evidence * (COSTS.index_row + COSTS.index_digit * len(circuit.digits))
        preparing += _STATEMENTS * self.engine.statement_seconds
        return preparing + self.engine.threads * planning + self._running(size, circuit, layout)

    def _running(self, size: Size, circuit: Circuit, layout: Layout) -> float:
        blocks = size.evidence / layout.rows + size.classes / 2
        meeting = COSTS.meeting + COSTS.meeting_lookup * len(circuit.bundles)
        meeting += COSTS.meeting_result * len(circuit.results) + COSTS.meeting_word * layout.effort * circuit.operations
        meeting += len(circuit.ranges) * COSTS.meeting_directory
        meetings = size.probes * (_BLOCKS_MET if circuit.lane_bits == 1 else _BLOCKS_MET_UNDER_QUORUM)
        entries = sum(each.size * (len(each.leaves) + 2 * len(each.columns)) for each in circuit.bundles if each.places)
        entries += sum(radix * min(radix, layout.rows) for *_, radix in circuit.leaf_rows)
        edges = size.evidence * sum(len(each.own_edges) for each in circuit.ranges)
        cells = len(circuit.ranges) * circuit.stride
        block = meetings * meeting + entries * (COSTS.index_entry + COSTS.index_word * layout.effort)
        return blocks * (block + cells * COSTS.range_cell) + edges * (
            COSTS.range_edge + COSTS.range_word * layout.effort
        )
