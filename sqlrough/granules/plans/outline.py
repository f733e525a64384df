"""The coarse picture of rows by which the bitmap join orders them and skips blocks."""

from dataclasses import dataclass

from sqlrough.engines.base import Engine
from sqlrough.granules.cases import Batch, Side, common, union, word_masks
from sqlrough.tables.codebook import Part
from sqlrough.theory.kinds import Test
from sqlrough.theory.settings import Delta, Subset

_FIELD_BITS = 7
_FIELDS_IN_WORD = 9
_MOST_FIELDS = 18
_SAMPLE = 4_000


@dataclass(frozen=True)
class Field:
    attribute: int
    part: Part
    cuts: list[int] | None  # None for a nominal code
    word: int
    shift: int


class Outline:
    def __init__(self, engine: Engine, side: Side, delta: Delta, batch: Batch) -> None:
        attributes, shared, used = side.codebook.attributes, common(batch), union(batch)
        places = sorted(used, key=lambda place: (place not in shared, place))
        parts = {
            place: attributes[place].parts[0]
            for place in places
            if not attributes[place].parts[0].test.on_sets
        }
        parts = dict(list(parts.items())[:_MOST_FIELDS])
        ordered = [part for part in parts.values() if part.test is not Test.SAME]
        every = 1 + side.evidence.rows // _SAMPLE
        found = engine.fetch("bitmap/cuts", side=side, parts=ordered, every=every)[0] if ordered else ()
        cuts = {part: found or [0] * 7 for part, found in zip(ordered, found, strict=True)}
        self.fields = [
            Field(
                place, part, cuts.get(part), number // _FIELDS_IN_WORD, number % _FIELDS_IN_WORD * _FIELD_BITS
            )
            for number, (place, part) in enumerate(parts.items())
        ]
        self.words = [
            self.fields[start : start + _FIELDS_IN_WORD] for start in range(0, len(parts), _FIELDS_IN_WORD)
        ]

        nominal = frozenset(place for place in shared or used if attributes[place].parts[0].test is Test.SAME)
        labels = [f"({word} & {mask})" for word, mask in word_masks(side.codebook, nominal).items() if mask]
        self.order = ", ".join([*labels, "z", "x"] if delta.strict else ["z", *labels, "x"])

        # A matching row fails on few of the attributes that all subsets have, and on few of all that they use.
        slack = max(len(subset) - delta.quorum(len(subset)) for subset in batch.values())
        least = min(delta.quorum(len(subset)) for subset in batch.values())
        bounds = {shared: slack, used: len(used) - least}
        self.tests = [
            (self._masks(among), most)
            for among, most in bounds.items()
            if len(among & parts.keys()) > 2 * most
        ]

    def _masks(self, among: Subset) -> list[tuple[int, int]]:
        masks = (sum(127 << field.shift for field in word if field.attribute in among) for word in self.words)
        return [(word, mask) for word, mask in enumerate(masks) if mask]
