"""The aggregates that charts are drawn from, which stay small however many rows there are."""

from dataclasses import dataclass

from sqlrough.granules import Granules
from sqlrough.theory import Region

CONFIDENCE_STEPS = 20

ByRegion = dict[Region, int]


@dataclass(frozen=True)
class Spread:
    """Rows by region, for each true class, each step of confidence, and each power of two in granule size."""

    words: dict[Region, str]
    targeted: bool
    alpha: float
    beta: float
    classes: dict[str, ByRegion]
    confidences: dict[int, ByRegion]
    sizes: dict[int, ByRegion]

    @classmethod
    def of(cls, granules: Granules) -> "Spread":
        concepts, summary = granules.counter.encoded.concepts, granules.summary
        classes, confidences, sizes = (dict[int, ByRegion]() for _ in range(3))
        for region, *keys, rows in granules.fetch("report/spread", steps=CONFIDENCE_STEPS):
            for spread, key in zip((classes, confidences, sizes), keys, strict=True):
                spread.setdefault(key, dict.fromkeys(Region, 0))[region] += rows
        words = ("decided", "undecided (boundary)", "undecided (negative)")
        said = {region: concepts.words(region) if concepts.targeted else words[region] for region in Region}
        named = {concepts.names[place]: rows for place, rows in sorted(classes.items())}
        return cls(said, concepts.targeted, summary.alpha, summary.beta, named, confidences, sizes)
