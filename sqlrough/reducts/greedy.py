"""The greedy searches, and the pruning with which every search ends."""

import math
from collections.abc import Callable

from sqlrough.reducts.criteria import Criterion, Score, at_most
from sqlrough.reducts.trail import Terms, Trail
from sqlrough.theory.settings import Subset

Allowed = Callable[[Score, Score], bool]
"""Whether a subset with the first score may replace one with the second."""


def without_each(criterion: Criterion, subset: Subset, among: Subset | None = None) -> dict[int, Score]:
    places = sorted(subset if among is None else among)
    return dict(zip(places, criterion.scores(subset - {place} for place in places), strict=True))


def with_each(criterion: Criterion, subset: Subset) -> dict[int, Score]:
    places = sorted(criterion.everything - subset)
    criterion.engine.monitor.progress("Adding attributes", len(subset), len(criterion.everything))
    return dict(zip(places, criterion.scores(subset | {place} for place in places), strict=True))


def prune(criterion: Criterion, trail: Trail, terms: Terms, allowed: Allowed | None = None) -> Trail:
    """Drop attributes one at a time, in passes, until none can go."""
    allowed = allowed or (lambda smaller, _: criterion.accepts(smaller))
    # Scores are fetched ahead in batches, which grow while nothing is dropped and they stay valid.
    ahead = 16
    while True:
        waiting, before = terms.drop_order(trail.subset), trail.subset
        while waiting:
            criterion.engine.monitor.progress("Dropping attributes", len(before) - len(waiting), len(before))
            tried, current = waiting[:ahead], criterion.score(trail.subset)
            scores = without_each(criterion, trail.subset, frozenset(tried))
            spare = [place for place in tried if allowed(scores[place], current)]
            if spare:
                trail.drop(spare[0])
                passed = tried.index(spare[0]) + 1
                ahead = max(2 * passed, ahead // 2)
                waiting = spare[1:] + waiting[len(tried) :] if criterion.monotone else waiting[passed:]
            else:
                waiting, ahead = waiting[len(tried) :], 2 * ahead
        if criterion.monotone or trail.subset == before:
            return trail


def _best_buy(gains: dict[int, float], terms: Terms) -> list[int]:
    """The attributes that gain the most for their price, in column order."""
    if terms.prices and max(gains.values()) > 0:
        gains = {place: gain / max(float(terms.price([place])), 1e-9) for place, gain in gains.items()}
    most = max(gains.values())
    return [place for place, gain in gains.items() if at_most(most, gain)]


def by_entropy(criterion: Criterion, core: Subset, terms: Terms) -> Trail:
    """From the core, add the attribute that lowers rough entropy most."""
    trail = Trail.starting(core | terms.keep)
    while not criterion.accepts(now := criterion.score(trail.subset)):
        scores = with_each(criterion, trail.subset)
        trail.add(_best_buy({place: now.value - score.value for place, score in scores.items()}, terms)[0])
    return prune(criterion, trail, terms)


def by_ranking(criterion: Criterion, significance: dict[int, float], terms: Terms) -> Trail:
    """Add attributes in one order, fixed at the start."""
    trail, ahead = Trail.starting(terms.keep), 4
    worth = {place: value / max(float(terms.price([place])), 1e-9) for place, value in significance.items()}
    waiting = sorted(
        criterion.everything - terms.keep, key=lambda place: (-worth[place], terms.price([place]), place)
    )
    while not criterion.good([trail.subset])[0]:
        if trail.subset | {waiting[0]} not in criterion.known:
            criterion.scores(
                trail.subset.union(waiting[: count + 1]) for count in range(min(ahead, len(waiting)))
            )
            ahead *= 2
        trail.add(waiting.pop(0))
    return prune(criterion, trail, terms)


def by_rows_lost(criterion: Criterion, terms: Terms) -> Trail:
    """Forward; under δ < 1, where an attribute can also do harm, backward as well. The better end wins."""
    trails = [_forward(criterion, terms)]
    if not criterion.planner.delta.strict:
        trails.append(_backward(criterion, terms))
    return min(
        (prune(criterion, trail, terms) for trail in trails), key=lambda trail: terms.rank(trail.subset)
    )


def _forward(criterion: Criterion, terms: Terms) -> Trail:
    trail = Trail.starting(terms.keep)
    while not criterion.accepts(now := criterion.score(trail.subset)):
        scores = with_each(criterion, trail.subset)
        best = _best_buy({place: now.value - score.value for place, score in scores.items()}, terms)
        trail.add(_best_buy({place: now.exact - scores[place].exact for place in best}, terms)[0])
    return trail


def _backward(criterion: Criterion, terms: Terms) -> Trail:
    """Drop the least harmful attribute, even through bad subsets: the quorum falls in steps, and may mend them."""
    share = criterion.planner.delta.share
    patience = min(math.ceil(1 / (1 - share)), 10) if share else 2
    trail, last_good = Trail.starting(criterion.everything), 1
    while trail.subset != terms.keep and len(trail.moves) - last_good < patience:
        everything = len(criterion.everything)
        criterion.engine.monitor.progress("Dropping attributes", everything - len(trail.subset), everything)
        scores = without_each(criterion, trail.subset, trail.subset - terms.keep)
        order = terms.drop_order(trail.subset)
        spare = [place for place in order if criterion.accepts(scores[place])]
        trail.drop(spare[0] if spare and terms.prices else min(order, key=scores.__getitem__))
        if spare:
            last_good = len(trail.moves)
    return Trail(trail.moves[:last_good])
