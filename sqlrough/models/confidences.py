"""Held-out rows by their confidence. What any thresholds would have lost on them follows from these counts."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from sqlrough.granules.measures import Outcomes
from sqlrough.theory import IN_TARGET, Loss, Region, Settings, Thresholds

STEPS = 1000
"""Held-out rows are kept count of by their confidence, in so many steps."""
NO_EVIDENCE = -1
"""The step of rows that have no confidence."""
_HAIR = Fraction(1, 10**7)
"""β includes its own value, and a step does not include its end."""


@dataclass(frozen=True)
class Step:
    """Held-out rows that had about the same confidence in a class."""

    step: int
    best: bool
    """Whether that class was the one judged: the target, or else the likeliest."""
    inside: int
    outside: int


@dataclass(frozen=True)
class HeldOut:
    rows: int
    loss: float | None
    """For each row. None without losses."""
    deferred: float | None

    @classmethod
    def of(cls, outcomes: Outcomes, settings: Settings) -> "HeldOut":
        if not (rows := sum(outcomes.rows.values())):
            return cls(0, None, None)
        loss = float(outcomes.loss(settings.loss) / rows) if settings.loss else None
        return cls(rows, loss, outcomes.deferred / rows)


@dataclass(frozen=True)
class Budgeted:
    """Rows are deferred from step `low` up to, but not with, step `high`."""

    low: int
    high: int
    deferred: float
    loss: float


def outcomes_of(steps: Iterable[Step], settings: Settings) -> Outcomes:
    found = Counter[tuple[Region, bool]]()
    for each in (each for each in steps if each.best):
        region = settings.thresholds.region(Fraction(2 * each.step + 1, 2 * STEPS))
        region = Region.BOUNDARY if each.step == NO_EVIDENCE else region
        found.update({(region, True): each.inside, (region, False): each.outside})
    return Outcomes(dict(found), settings.target is not None)


def best_guess(sizes: Sequence[int], settings: Settings) -> tuple[Region, int]:
    """The one decision for all rows, other than deferring, that does best on classes of these sizes."""
    if settings.target is None or (loss := settings.loss) is None:
        return Region.POSITIVE, sizes.index(max(sizes))
    lost = {each: sizes[0] * loss.of(each, True) + sizes[1] * loss.of(each, False) for each in Region}
    return min((Region.POSITIVE, Region.NEGATIVE), key=lost.__getitem__), IN_TARGET


def within_budgets(steps: Iterable[Step], loss: Loss, targeted: bool, shares: Iterable[Fraction]) -> list[Budgeted]:
    """For each share, the thresholds with the least loss that defer no more. On a tie they defer the fewest rows.

    Rows with no evidence are deferred whatever the share.
    """
    counts = {step: [0, 0] for step in range(NO_EVIDENCE, STEPS)}
    for each in (each for each in steps if each.best):
        counts[each.step] = [counts[each.step][0] + each.inside, counts[each.step][1] + each.outside]
    unit = math.lcm(*(each.denominator for each in vars(loss).values()))

    def so_far(region: Region) -> list[int]:
        """The loss, in whole units, of giving the steps below each this region. The first has no evidence."""
        one = [Outcomes({(region, inside): 1}, targeted).loss(loss) * unit for inside in (True, False)]
        inside, outside = map(int, one)
        return list(accumulate(inside * ins + outside * outs for ins, outs in counts.values()))

    accepting, deferring, rejecting = map(so_far, Region)
    rows = list(accumulate(map(sum, counts.values())))
    above = [accepting[-1] - accepting[high] + deferring[high] for high in range(STEPS + 1)]
    lows = [low for low in range(STEPS + 1) if not low or (targeted and rows[low] > rows[low - 1])]

    def best(share: Fraction) -> Budgeted:
        room, options = max(int(share * rows[-1]) - rows[0], 0), []
        for low in lows:
            window = above[low : bisect_right(rows, rows[low] + room)]
            high = low + window.index(least := min(window))
            lost = least + deferring[0] - deferring[low] + rejecting[low] - rejecting[0]
            options.append((lost, rows[0] + rows[high] - rows[low], low, high))
        lost, deferred, low, high = min(options)
        return Budgeted(low, high, deferred / rows[-1], lost / unit / rows[-1])

    return list(map(best, shares)) if rows[-1] else []


def budgeted_thresholds(steps: Sequence[Step], settings: Settings) -> Thresholds:
    """Each lies midway between the held-out rows on its two sides, since the final confidences differ a little."""
    loss, targeted = settings.require_loss("--review-share"), settings.target is not None
    [found] = within_budgets(steps, loss, targeted, [settings.review_share or Fraction(0)])
    used = {each.step for each in steps if each.best and each.step != NO_EVIDENCE}

    def edge(start: int) -> Fraction:
        below, above = [step + 1 for step in used if step < start], [step for step in used if step >= start]
        return Fraction(max(below, default=0) + min(above, default=STEPS), 2 * STEPS)

    alpha = max(edge(found.high), _HAIR)
    beta = edge(found.low) - _HAIR if targeted else min(settings.thresholds.beta, alpha)
    return Thresholds(alpha, max(beta, Fraction(0)))


def review_curve(steps: Iterable[Step], settings: Settings) -> list[dict[str, float]]:
    """The least loss for each twentieth of the rows that may be deferred. There is none without losses."""
    shares = [Fraction(part, 20) for part in range(21)]
    found = within_budgets(steps, settings.loss, settings.target is not None, shares) if settings.loss else []
    return [
        {"share": float(share), "deferred": each.deferred, "loss": each.loss}
        for share, each in zip(shares, found, strict=False)
    ]
