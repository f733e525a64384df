"""Rows that are equal on some attributes merge into one profile. Joins compare profiles, in one direction or both."""

import math
from dataclasses import replace
from enum import Enum

from sqlrough.engines import Engine, Rel
from sqlrough.granules.cases import Cases, Counts, Side, word_masks
from sqlrough.granules.codebook import Codebook
from sqlrough.theory import IN_TARGET, Subset


class Sides(Enum):
    """What n counts. `members` is always the granule."""

    ONE = "the granule"
    TWO = "the granule, but for the target: the rows that x is at least as good as"
    BOTH_WAYS = "the rows that x is at least as good as"


def most_profiles(codebook: Codebook, rows: int, subset: Subset) -> int:
    return min(rows, math.prod(part.levels for part in codebook.parts(subset)))


class Profiles:
    def __init__(
        self, engine: Engine, codebook: Codebook, classes: int, sides: Sides, cases: Cases, attributes: Subset
    ) -> None:
        self.cases, self.attributes = cases, attributes
        self._engine, self._both_ways = engine, sides is Sides.BOTH_WAYS
        self._masks = masks = word_masks(codebook, attributes)
        forms = [codebook.parts(attributes), []]  # with a column for each code, and only packed

        merged = self.rel = engine.table("count/profiles", rows=cases.rel, summed=cases.summed, masks=masks)
        [(asked, evidence, in_target, heaviest)] = engine.fetch("count/extent", merged=merged, asked=cases.asked)
        if cases.probes:
            self.rel = engine.table("count/profiles", rows=cases.probes, summed=cases.summed, masks=masks)
            asked = self.rel.rows
        probes, packed_probes = (
            engine.query("count/probes", merged=self.rel, words=list(masks), parts=parts, asked=cases.asked)
            for parts in forms
        )
        probes.rows = most_profiles(codebook, asked, attributes)

        def side(only: str, rows: int, its_classes: int, backward: bool = False) -> Side:
            chosen, packed = (engine.query("count/evidence", merged=merged, parts=parts, only=only) for parts in forms)
            return Side(
                probes=probes,
                evidence=chosen.counted(rows),
                packed=(packed_probes, packed),
                codebook=codebook.reversed() if backward else codebook,
                attributes=attributes,
                classes=its_classes,
                classes_named=classes,
                heaviest=heaviest or 1,
                least_agreeing=cases.least_agreeing,
            )

        if sides is Sides.TWO and not cases.sizes:
            found = [side(f"class <> {IN_TARGET}", evidence - in_target, 1)]
        else:
            found = [side("true", evidence, classes)]
        if sides is Sides.BOTH_WAYS:
            found.append(side("true", evidence, classes, backward=True))
        elif sides is Sides.TWO:
            found.append(side(f"class = {IN_TARGET}", in_target, 1, backward=True))
        self.sides = [replace(each, turn=(place, len(found))) for place, each in enumerate(found)]

    def counts(self, found: list[Rel], words: bool) -> Counts:
        """From what a plan `found` on each side. Profiles are named by their masked `words`, or else by number."""
        forward, *backward = found
        key = list(self._masks) if words else ["x"]
        sides = {"forward": forward, "backward": next(iter(backward), None), "both_ways": self._both_ways}
        return Counts(self._engine.query("count/counts", profiles=self, key=key, **sides), key)
