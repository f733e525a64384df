"""What each attribute achieves by itself on held-out rows. A model should beat the best, and none should be perfect."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sqlrough.granules.measures import Outcomes
from sqlrough.models.scorecard.card import GIVES_AWAY
from sqlrough.models.scorecard.coding import Coding
from sqlrough.models.scorecard.grids import Array, Grid, Grouping
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.study import sample_of
from sqlrough.models.splitter import Fold, Splitter
from sqlrough.theory import Region, Settings

_IMAGINED_ROWS = 2


@dataclass(frozen=True)
class Challenge:
    challenger: dict[str, object] | None
    giveaways: list[str]


def challenge(splitter: Splitter, folds: Sequence[Fold], settings: Settings, classes: int) -> Challenge:
    coding = Coding(splitter, min(40, max(8, math.isqrt(splitter.rows) // 10)), sample_of(splitter, classes).fair)
    sample, grids = coding.sample(), list[Grid]([(), *((Grouping.whole(*each),) for each in enumerate(coding.axes))])
    log_losses, losses, rows = np.zeros(len(grids)), np.zeros(len(grids)), 0.0
    for fold in folds:
        learnt, held_out = (
            Rows(coding.engine, sample, side, classes, splitter.weighted).counts(grids) for side in vars(fold).values()
        )
        shares, rows = (learnt[0] + 0.5) / (learnt[0] + 0.5).sum(), rows + held_out[0].sum()
        for place, (old, new) in enumerate(zip(learnt, held_out, strict=True)):
            confidences = (old + _IMAGINED_ROWS * shares) / (old.sum(axis=1, keepdims=True) + _IMAGINED_ROWS)
            log_losses[place] -= (new * np.log(confidences)).sum()
            losses[place] += _loss(confidences, new, settings)

    names = [coding.features[axis.feature].name for axis in coding.axes]
    giveaways = [
        name for name, each in zip(names, log_losses[1:], strict=True) if each < (1 - GIVES_AWAY) * log_losses[0]
    ]
    if not (names and rows):
        return Challenge(None, [])
    best = min(range(len(names)), key=lambda place: (losses[place + 1], round(log_losses[place + 1], 6)))
    loss = float(losses[best + 1] / rows) if settings.loss else None
    return Challenge({"attribute": names[best], "loss": loss}, list(dict.fromkeys(giveaways)))


def _loss(confidences: Array, counts: Array, settings: Settings) -> float:
    if (loss := settings.loss) is None:
        return 0.0
    targeted, lines = settings.target is not None, np.arange(len(counts))
    judged = np.zeros(len(counts), int) if targeted else confidences.argmax(axis=1)
    p, inside = confidences[lines, judged], counts[lines, judged]
    regions = np.where(p >= float(settings.thresholds.alpha), 0, np.where(p <= float(settings.thresholds.beta), 2, 1))
    outcomes = {
        (region, side): int(rows[regions == region].sum())
        for region in Region
        for side, rows in ((True, inside), (False, counts.sum(axis=1) - inside))
    }
    return float(Outcomes(outcomes, targeted).loss(loss))
