"""The δ with the least leave-one-out loss."""

import math
from collections.abc import Iterable
from fractions import Fraction

from sqlrough.granules.regions import GranuleCounter
from sqlrough.theory import Delta

_MOST_AT_ONCE = 24
"""With more attributes, the numbers of matches are tried in wide steps, and then ever closer to the best."""


def best_delta(counter: GranuleCounter) -> Delta:
    """On a tie the higher wins."""
    counter.settings.require_loss("--delta auto")
    counter.settings.require_confidence()
    attributes, losses = len(counter.everything), dict[int, Fraction]()
    low, high = 1, attributes
    while True:
        step = 1 if high - low < _MOST_AT_ONCE else math.ceil((high - low) / (_MOST_AT_ONCE // 2))
        losses |= _losses(counter, sorted(set(range(high, low - 1, -step)) - losses.keys()))
        best = min(losses, key=lambda quorum: (losses[quorum], -quorum))
        if step == 1:
            return roundest_delta(best, attributes)
        low, high = max(best - step + 1, 1), min(best + step - 1, attributes)


def roundest_delta(quorum: int, attributes: int) -> Delta:
    """The share with the fewest digits at which so many of the attributes must match.

    >>> [float(roundest_delta(quorum, 16).share) for quorum in (16, 13, 14)]
    [1.0, 0.8, 0.87]
    """
    shares = (Fraction(quorum * 10**digits // attributes, 10**digits) for digits in range(1, 10))
    return next(Delta(share) for share in shares if Delta(share).quorum(attributes) == quorum)


def _losses(base: GranuleCounter, quorums: Iterable[int]) -> dict[int, Fraction]:
    deltas = {quorum: roundest_delta(quorum, len(base.everything)) for quorum in quorums}
    found = {}
    for place, granules in enumerate(base.at_each(list(deltas.values()))):
        base.engine.monitor.progress("Trying values of δ", place, len(deltas))
        found[list(deltas)[place]] = granules.left_out().loss(base.settings.require_loss("--delta auto"))
    return found
