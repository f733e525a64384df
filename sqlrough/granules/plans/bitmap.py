"""The bitmap join: a probe meets a whole block of evidence in a few operations on words."""

import math
from dataclasses import dataclass

from sqlrough.engines.base import Rel
from sqlrough.granules.cases import Batch, Side
from sqlrough.granules.plans.base import JoinPlan, Size
from sqlrough.granules.plans.circuit import Circuit
from sqlrough.granules.plans.outline import Outline
from sqlrough.tables.codebook import WORD_BITS, Codebook

_MOST_KEYS = 1024
"""A block's share of a bundle should stay in the processor's cache."""
_MOST_INDEX_WORDS = 12_000_000
"""The index of one slice, about 100 MB."""
_MOST_INDEX_KEYS = 1_000_000
"""Up to here DuckDB looks a dense key up in an array instead of hashing it."""
# On a cluster a slice of the index is sent to every executor, so it is kept small: about 30 MB.
_MOST_KEYS_SENT, _MOST_WORDS_SENT = 64, 3_000_000
_MOST_COMPILED_WORDS = 100
"""Java does not compile the loop over a wider row, and then runs it eight times slower."""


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
        return self.words * (1 if self.word_bits == WORD_BITS else 1.4)

    @property
    def rows(self) -> int:
        return self.words * self.lanes


class BitmapJoin(JoinPlan):
    def seconds(self, size: Size, codebook: Codebook, batch: Batch) -> float:
        circuit = self._circuit(size, codebook, batch)
        return self._seconds(size, circuit, self._layout(size, circuit))

    def count(self, side: Side, batch: Batch) -> Rel:
        engine, size = self.engine, Size.of(side)
        circuit = self._circuit(size, side.codebook, batch)
        layout = self._layout(size, circuit)
        outline = Outline(engine, side, self.delta, batch)
        design = {"circuit": circuit, "layout": layout, "outline": outline}
        evidence = engine.query("bitmap/outlined", rows=side.evidence, role="evidence", outline=outline)
        probes = engine.query("bitmap/outlined", rows=side.probes, role="probe", outline=outline)
        seats, keys = engine.each(
            lambda template: engine.table(
                template, evidence=evidence, probes=probes, powers=side.heaviest.bit_length(), **design
            ),
            ["bitmap/seats", "bitmap/keys"],
        )
        blocks = engine.table("bitmap/blocks", seats=seats, outline=outline)
        index_words = blocks.rows * layout.width * sum(bundle.size * len(bundle.columns) for bundle in circuit.bundles)
        most_words = _MOST_WORDS_SENT if engine.distributed else _MOST_INDEX_WORDS
        least = math.ceil(max(index_words / most_words, blocks.rows * circuit.stride / _MOST_INDEX_KEYS, 1))
        slices = max(1, min(blocks.rows, self.slices(self._running(size, circuit, layout), least)))

        def count_slice(slice: int) -> Rel:
            mine = engine.query("bitmap/slice", blocks=blocks, slice=slice, slices=slices)
            leaves = engine.table("bitmap/leaves", seats=seats, blocks=mine, **design)
            bundles = [
                engine.step("bitmap/bundle", bundle=each, leaves=leaves, blocks=mine, **design)
                for each in circuit.bundles
            ]
            return engine.table("bitmap/join", keys=keys, blocks=mine, bundles=bundles, **design)

        return self.summed(count_slice, slices)

    def _circuit(self, size: Size, codebook: Codebook, batch: Batch) -> Circuit:
        # A bundle's key costs about as much to prepare as it saves 64 probes.
        most_keys = min(size.probes // 64, _MOST_KEYS_SENT if self.engine.distributed else _MOST_KEYS)
        return Circuit(self.engine.macros("bitmap/codes"), codebook, self.delta, batch, most_keys)

    def _layout(self, size: Size, circuit: Circuit) -> Layout:
        bits = self.engine.widest_word if circuit.lane_bits == 1 else WORD_BITS  # wide words are slow to add
        layouts = [Layout(words, circuit.lane_bits, bits) for words in (1, 2, 4, 8, 12)]
        if self.engine.distributed:
            layouts = [
                each for each in layouts if each.words == 1 or each.words * circuit.width <= _MOST_COMPILED_WORDS
            ]
        return min(layouts, key=lambda layout: self._seconds(size, circuit, layout))

    def _seconds(self, size: Size, circuit: Circuit, layout: Layout) -> float:
        """Processor time. Every thread plans the statement, and planning grows with its length."""
        columns = sum(len(bundle.columns) + len(bundle.leaves) for bundle in circuit.bundles)
        statements = 0.012 + 0.003 * len(circuit.bundles) + 3e-5 * len(circuit.bundles) ** 2
        planning = statements + 5e-5 * layout.words * (circuit.operations + 2 * columns)
        preparing = 0.02 + size.evidence * (6e-7 + 5e-8 * len(circuit.digits))
        preparing += 6 * self.engine.statement_seconds
        return preparing + self.engine.threads * planning + self._running(size, circuit, layout)

    def _running(self, size: Size, circuit: Circuit, layout: Layout) -> float:
        blocks = size.evidence / layout.rows + size.classes / 2
        surviving = 0.5 if circuit.lane_bits == 1 else 0.9
        meeting = 15 + 2.5 * len(circuit.bundles) + 3 * len(circuit.results) + 1.1 * layout.effort * circuit.operations
        entries = sum(bundle.size * (len(bundle.leaves) + 2 * len(bundle.columns)) for bundle in circuit.bundles)
        entries += sum(radix * min(radix, layout.rows) for *_, radix in circuit.leaf_rows)
        return blocks * (size.probes * surviving * meeting + entries * (10 + 3 * layout.effort)) * 1e-9
