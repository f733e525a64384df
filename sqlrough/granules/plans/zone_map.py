"""The coarse picture of rows by which the bitmap join orders them and skips blocks."""

import math
from dataclasses import dataclass

from sqlrough.engines import Engine
from sqlrough.granules.cases import Batch, Side, common, union, word_masks
from sqlrough.granules.codebook import WORD_BITS, Part
from sqlrough.theory import Subset

_FIELD_BITS = 7
_FIELDS_IN_WORD = WORD_BITS // _FIELD_BITS
_MOST_FIELDS = 2 * _FIELDS_IN_WORD
_SAMPLE = 2_000
_ALL = (1 << _FIELD_BITS) - 1
_BY_IMPORTANCE = (3, 5, 1, 6, 4, 2, 0)


@dataclass(frozen=True)
class Field:
    attribute: int
    part: Part
    shift: int
    step: int
    """Codes are divided by this, so that each has a bit in `cuts`."""
    cuts: int | None
    """A bit for each value after which the thermometer rises. None for a nominal code."""

    @property
    def full(self) -> int:
        """The highest reading. With fewer than seven cuts it is lower, to keep the median in the middle."""
        return _ALL >> (_FIELD_BITS - (self.cuts or 0).bit_count()) // 2


class ZoneMap:
    def __init__(self, engine: Engine, side: Side, quorums: dict[int, int], batch: Batch) -> None:
        attributes, shared, used = side.codebook.attributes, common(batch), union(batch)
        places = [place for place in sorted(used) if not attributes[place].parts[0].comparison.on_bits]
        places = sorted(places, key=lambda place: place not in shared)
        # Under a span a block can lie too low or too high, but not both, and so has two fields for an attribute.
        spans = [place for place in places if attributes[place].parts[0].ends]
        places = places[: _FIELDS_IN_WORD if spans else _MOST_FIELDS]
        chosen = [
            (place, attributes[place].parts[0].bounds[side])
            for side in (0, 1)
            for place in places
            if not side or place in spans
        ]
        ordered = [part for _, part in chosen if not part.comparison.is_equality]
        every = 1 + side.evidence.rows // _SAMPLE
        found = engine.fetch("fast/bitmap/cuts", side=side, parts=ordered, every=every)[0] if ordered else ()
        octiles, fields = dict(zip(ordered, found, strict=True)), []
        for number, (place, part) in enumerate(chosen):
            step = math.ceil(part.levels / WORD_BITS)
            cuts = {1 << cut // step for cut in octiles.get(part) or () if cut < part.levels - 1}
            shift = (_FIELDS_IN_WORD - 1 - number % _FIELDS_IN_WORD) * _FIELD_BITS
            fields.append(Field(place, part, shift, step, sum(cuts) if part in octiles else None))
        self.words = [fields[start : start + _FIELDS_IN_WORD] for start in range(0, len(fields), _FIELDS_IN_WORD)]

        # Halves on every attribute, then quarters, then the rest.
        ranked = frozenset(field.attribute for field in fields if field.cuts)
        planes = (each for bit in _BY_IMPORTANCE for each in self._masks(ranked, 1 << bit))
        self.planes = [(word, mask) for word, mask in planes if not (spans and word)][:_FIELD_BITS]
        curve = ["z"] if self.planes else []
        nominal = frozenset(place for place in shared or used if attributes[place].parts[0].comparison.is_equality)
        labels = [f"({word} & {mask})" for word, mask in word_masks(side.codebook, nominal).items() if mask]
        slack = max(len(subset) - quorums[number] for number, subset in batch.items())
        self.order = ", ".join(curve + labels if slack else labels + curve) or "x"

        # A matching row fails on few of the attributes that all subsets have, and on few of all that they use.
        least = min(quorums.values())
        bounds = {shared: slack, used: len(used) - least}
        self.tests = [
            (self._masks(among), most) for among, most in bounds.items() if len(among.intersection(places)) > 3 * most
        ]
        self.thermometers = dict(self._masks(ranked, _ALL >> 1))
        """For each word, the thermometers' bits that have another above them."""

    def _masks(self, among: Subset, bits: int = _ALL) -> list[tuple[int, int]]:
        masks = (sum(bits << field.shift for field in word if field.attribute in among) for word in self.words)
        return [(word, mask) for word, mask in enumerate(masks) if mask]
