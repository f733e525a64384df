"""Samples of a criterion's cases. They depend on the seed and on the rows' contents, and on nothing else."""

import math
import random
from dataclasses import replace

from sqlrough.granules import Cases, Counts, word_masks
from sqlrough.reducts.criterion import Criterion
from sqlrough.theory import Subset

_LOTS = 2**31 - 1
"""A row's lot is below this prime, so that the product of two stays within 63 bits."""
_MOST_SUSPECTS = 48


class Sampler:
    def __init__(self, criterion: Criterion, seed: int) -> None:
        self._criterion, self._codebook, draw = criterion, criterion.counter.codebook, random.Random(seed)
        factors = {name: draw.randrange(1, _LOTS) for name in ("1", "class", *self._codebook.words)}
        self._lots = {"factors": factors, "lots": _LOTS, "words": self._codebook.words}

    def representative(self, probes: int) -> Criterion:
        """The criterion on about so many probes, whose weights are raised so that they stand for all rows."""
        cases, stake = self._criterion.cases, self._criterion.stake
        return self._asking(
            "score/sample", step=math.ceil(max(self._criterion.total(cases, stake), 1) / probes), stake=stake
        )

    def part(self, start: float, end: float, early: float) -> Criterion:
        """On the rows whose lots lie between these shares.

        Those that could offset a loss are all at the start, and those most likely to be lost are no later than `early`.
        """
        lots = {"start": int(start * _LOTS), "end": int(end * _LOTS)}
        likely = self._criterion.likely_lost, int(early * _LOTS)
        return self._asking("score/part", first=self._criterion.may_gain, early=likely, **lots)

    def suspects(self, subset: Subset, counts: Counts, among: Cases, earlier: Criterion | None) -> Criterion:
        """On some of the rows that a subset with these counts loses, and on the `earlier` suspects."""
        form = {"masks": word_masks(self._codebook, subset), "counts": counts.rel, "losing": self._criterion.losing()}
        form["earlier"] = earlier and earlier.cases.probes
        return self._asking("score/suspects", asked=among.asked_rows, most=_MOST_SUSPECTS, **form)

    def thinned(self, cases: Cases, step: int, groups: Subset | None) -> Cases:
        """One in so many of the cases or, given some attributes, of the `groups` that are equal on them."""
        masks = word_masks(self._codebook, self._criterion.everything if groups is None else groups)
        rel = self._criterion.engine.table("score/thinned", cases=cases, step=step, masks=masks, **self._lots)
        return replace(cases, rel=rel)

    def _asking(self, template: str, **form: object) -> Criterion:
        cases = self._criterion.cases
        probes = self._criterion.engine.table(template, cases=cases, **self._lots, **form)
        return self._criterion.on(replace(cases, probes=probes))
