"""Regions and reducts over a grid of δ and of losses."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sqlrough.granules import GranuleCounter, Granules
from sqlrough.reducts.history import SearchConstraints
from sqlrough.reducts.methods import method_named
from sqlrough.theory import Delta, Loss

TENTHS = tuple(Fraction(tenth, 10) for tenth in range(1, 11))
_FIGURES = ("alpha", "beta", "positive", "boundary", "negative", "quality", "cost", "loo_loss", "defer_loss")


def random_losses(count: int, seed: int) -> list[Loss]:
    """Right decisions are free, mistakes cost from 2 to 20, and deferring pays for some confidence (β < α)."""
    rng, losses = random.Random(seed), list[Loss]()
    while len(losses) < count:
        np, pn = rng.randint(2, 20), rng.randint(2, 20)
        loss = Loss(np=np, pn=pn, bp=rng.randint(1, np - 1), bn=rng.randint(1, pn - 1))
        if loss.thresholds.beta < loss.thresholds.alpha:
            losses.append(loss)
    return losses


def points(
    base: GranuleCounter,
    deltas: Sequence[Delta],
    losses: Sequence[Loss],
    methods: Sequence[str],
    keep_boundary: bool,
    seed: int,
) -> Iterator[dict[str, Any]]:
    """The table is encoded once, and each δ's granules are counted once for all the losses."""
    stakes = [replace(base.settings, loss=loss, thresholds=loss.thresholds) for loss in losses] or [base.settings]
    counted = base.at_each(deltas)
    for place, delta in enumerate(deltas):
        base.engine.monitor.progress("Sweeping δ", place, len(deltas))
        whole = None
        for settings in stakes:
            start = time.perf_counter()
            whole = (whole or next(counted)).under(GranuleCounter(base.encoded, replace(settings, delta=delta)))
            yield _point("all", whole, start)
            for name in methods:
                start, stricter = time.perf_counter(), keep_boundary and name == "monotone"
                method = method_named(name, whole, keep_boundary=stricter)
                found = method.find(method.scoring(seed), SearchConstraints.of(base.codebook), seed)
                whole.reducts |= {} if stricter else {name: found.subset}
                yield _point(name, method.granules(found.subset), start)


def _point(method: str, granules: Granules, start: float) -> dict[str, Any]:
    settings, figures = granules.counter.settings, {name: getattr(granules.summary, name) for name in _FIGURES}
    point = {"delta": settings.delta.shown, "loss": settings.loss and str(settings.loss), "method": method}
    return point | {"attributes": granules.summary.attributes} | figures | {"seconds": time.perf_counter() - start}
