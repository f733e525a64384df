"""How well confidences rank held-out rows, and whether they mean what they say."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from sqlrough.engines import Row
from sqlrough.models import confidences

FINE_STEPS = 1_000_000
"""Confidences closer than one in so many count as a tie."""
_BANDS = (0, 5, 15, 30, 50, 70, 85, 95, 100)
"""In per cent."""


@dataclass
class Ranking:
    _by_class: defaultdict[int, Counter[tuple[int, bool]]] = field(default_factory=lambda: defaultdict(Counter))
    _bands: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    steps: list[confidences.Step] = field(default_factory=list)

    def add(self, judged: list[Row], every: list[Row], class_sizes: Sequence[int]) -> None:
        """Rows of evaluate/steps.sql, for the class judged and for every class."""
        shares = [FINE_STEPS * size // sum(class_sizes) for size in class_sizes]
        for concept, step, inside, rows in every:  # a row with no evidence ranks as the class's share does
            self._by_class[concept][shares[concept] if step is None else step, inside] += rows
        coarse = Counter[tuple[int, bool]]()
        for _, step, inside, rows in judged:
            own = (
                confidences.NO_EVIDENCE if step is None else min(step, FINE_STEPS - 1) * confidences.STEPS // FINE_STEPS
            )
            coarse[own, inside] += rows
        self.steps += (
            confidences.Step(step, True, n * inside, n * (not inside)) for (step, inside), n in coarse.items()
        )
        for _, step, inside, rows in (each for each in judged if each[1] is not None):
            band = self._bands[bisect_right(_BANDS[:-1], 100 * step / FINE_STEPS)]
            band.update(rows=rows, steps=rows * step, inside=rows * inside)

    def auc(self) -> float | None:
        """The chance that a row of a class has more confidence in it than a row of another. Classes count alike."""
        areas = []
        for _, found in sorted(self._by_class.items()):
            below = halves = 0
            for step in sorted({step for step, _ in found}):
                halves += found[step, True] * (2 * below + found[step, False])
                below += found[step, False]
            if pairs := below * (found.total() - below):
                areas.append(halves / (2 * pairs))
        return fmean(areas) if areas else None

    def calibration(self) -> list[dict[str, float]]:
        return [
            {
                "from": _BANDS[number - 1] / 100,
                "to": _BANDS[number] / 100,
                "rows": band["rows"],
                "expected": band["steps"] / FINE_STEPS / band["rows"],
                "observed": band["inside"] / band["rows"],
            }
            for number, band in sorted(self._bands.items())
        ]
