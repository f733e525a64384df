"""The greedy searches, and the pruning with which every search ends."""

import math
from collections.abc import Callable
from itertools import compress

from sqlrough.reducts.criterion import Score, at_most
from sqlrough.reducts.estimates import Estimate, Scoring
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.theory import Subset

_MANY_ATTRIBUTES = 48
_STALLED_STEPS = 10
_WIDEST_BEAM = 8
_BEAM_BUDGET = 120_000

Allowed = Callable[[list[Subset], Subset], list[bool]]
"""Which of some smaller subsets may replace another."""


def needed(good: Callable[[list[Subset]], list[bool]], subset: Subset, among: Subset) -> Subset:
    """Those of some attributes without which a subset is not good."""
    places = sorted(among)
    return frozenset(place for place, can in zip(places, good([subset - {p} for p in places]), strict=True) if not can)


def without_each(criterion: Scoring, subset: Subset, among: Subset | None = None) -> dict[int, Score]:
    places = sorted(subset if among is None else among)
    return dict(zip(places, criterion.scores(subset - {place} for place in places), strict=True))


def with_each(criterion: Scoring, subset: Subset) -> dict[int, Score]:
    places = sorted(criterion.everything - subset)
    criterion.engine.monitor.progress("Adding attributes", len(subset), len(criterion.everything))
    return dict(zip(places, criterion.scores(subset | {place} for place in places), strict=True))


def prune(
    criterion: Scoring, history: SearchHistory, constraints: SearchConstraints, allowed: Allowed | None = None
) -> SearchHistory:
    """Drop attributes one at a time, in passes, until none can go."""
    allowed = allowed or (lambda smaller, _: criterion.good(smaller))
    # Scores are fetched ahead in batches, which grow while nothing is dropped and they stay valid.
    ahead = 16
    while True:
        waiting, before = constraints.drop_order(history.subset), history.subset
        while waiting:
            criterion.engine.monitor.progress("Dropping attributes", len(before) - len(waiting), len(before))
            tried = waiting[:ahead]
            spare = list(compress(tried, allowed([history.subset - {place} for place in tried], history.subset)))
            if spare:
                history.drop(spare[0])
                passed = tried.index(spare[0]) + 1
                ahead = max(2 * passed, ahead // 2)
                waiting = spare[1:] + waiting[len(tried) :] if criterion.monotone else waiting[passed:]
            else:
                waiting, ahead = waiting[len(tried) :], 2 * ahead
        if criterion.monotone or history.subset == before:
            return history


def _best_buy(gains: dict[int, float], constraints: SearchConstraints) -> list[int]:
    """The attributes that gain the most for their price, in column order."""
    if constraints.prices and max(gains.values()) > 0:
        gains = {place: gain / max(float(constraints.price([place])), 1e-9) for place, gain in gains.items()}
    most = max(gains.values())
    return [place for place, gain in gains.items() if at_most(most, gain)]


def by_lowering(criterion: Scoring, core: Subset, constraints: SearchConstraints) -> SearchHistory:
    """From the core, add the attribute that lowers the measure most."""
    history = SearchHistory.starting(core | constraints.keep)
    while not criterion.good([history.subset])[0]:
        now, scores = criterion.score(history.subset), with_each(criterion, history.subset)
        history.add(_best_buy({place: now.value - score.value for place, score in scores.items()}, constraints)[0])
    return prune(criterion, history, constraints)


def by_ranking(criterion: Scoring, significance: dict[int, float], constraints: SearchConstraints) -> SearchHistory:
    """Add attributes in one order, fixed at the start."""
    history, ahead = SearchHistory.starting(constraints.keep), 4
    worth = {place: value / max(float(constraints.price([place])), 1e-9) for place, value in significance.items()}
    waiting = sorted(
        criterion.everything - constraints.keep, key=lambda place: (-worth[place], constraints.price([place]), place)
    )
    while not criterion.good([history.subset])[0]:
        if history.subset | {waiting[0]} not in criterion.known:
            criterion.scores(history.subset.union(waiting[: count + 1]) for count in range(min(ahead, len(waiting))))
            ahead *= 2
        history.add(waiting.pop(0))
    return prune(criterion, history, constraints)


def by_rows_lost(criterion: Scoring, constraints: SearchConstraints) -> SearchHistory:
    """Forward; under δ < 1, where an attribute can also do harm, backward as well. The better end wins."""
    if criterion.counter.settings.delta.strict:
        return _forward(criterion, constraints, len(criterion.everything))[0]
    backward = prune(criterion, _backward(criterion, constraints), constraints)
    if isinstance(criterion, Estimate) and criterion.forward_failed:
        return backward
    forward = _forward(criterion, constraints, max(len(backward.subset), _MANY_ATTRIBUTES))
    if isinstance(criterion, Estimate):
        criterion.forward_failed = not forward
    return min([*forward, backward], key=lambda history: constraints.rank(history.subset))


def _forward(criterion: Scoring, constraints: SearchConstraints, longest: int) -> list[SearchHistory]:
    """A beam search, which gives its finds from the best. The fewest rows lost and the least doubt take turns."""
    width, beam = _beam_width(criterion), [SearchHistory.starting(constraints.keep)]
    # On a large table under δ < 1 a step is dear, and the backward search has an answer already.
    may_give_up = isinstance(criterion, Estimate) and not criterion.counter.settings.delta.strict
    fewest_lost: list[float] = []
    while not (done := [history for history in beam if criterion.good([history.subset])[0]]):
        if may_give_up:
            fewest_lost.append(min(score.value for score in criterion.scores(history.subset for history in beam)))
        lately, earlier = fewest_lost[-_STALLED_STEPS:], fewest_lost[:-_STALLED_STEPS]
        if len(beam[0].subset) >= longest or (earlier and min(lately) >= min(earlier)):
            break
        criterion.engine.monitor.progress("Adding attributes", len(beam[0].subset), len(criterion.everything))
        steps: dict[Subset, tuple[SearchHistory, int]] = {}
        for history in beam:
            for place in sorted(criterion.everything - history.subset):
                steps.setdefault(history.subset | {place}, (history, place))
        gains: dict[Subset, tuple[float, float]] = {}
        for subset, score in zip(steps, criterion.scores(steps), strict=True):
            if constraints.prices:
                before, price = (
                    criterion.score(steps[subset][0].subset),
                    max(float(constraints.price([steps[subset][1]])), 1e-9),
                )
                gains[subset] = ((score.value - before.value) / price, (score.exact - before.exact) / price)
            else:
                gains[subset] = score
        orders = sorted(steps, key=gains.__getitem__), sorted(steps, key=lambda subset: gains[subset][::-1])
        chosen = list(dict.fromkeys(subset for pair in zip(*orders, strict=True) for subset in pair))[:width]
        beam = [steps[subset][0].extended(steps[subset][1]) for subset in chosen]
    return sorted(
        (prune(criterion, history, constraints) for history in done),
        key=lambda history: constraints.rank(history.subset),
    )


def _beam_width(criterion: Scoring) -> int:
    """Wide where scoring is cheap. It depends on the table's size alone, so that answers are repeatable."""
    attributes = len(criterion.everything)
    affordable = _BEAM_BUDGET // (attributes * max(criterion.counter.rows, 10 * attributes))
    return max(min(affordable, _WIDEST_BEAM), 1 if criterion.counter.settings.delta.strict else 2)


def _backward(criterion: Scoring, constraints: SearchConstraints) -> SearchHistory:
    """Drop the least harmful attribute, even through bad subsets: the quorum falls in steps, and may mend them."""
    share = criterion.counter.settings.delta.share
    patience = min(math.ceil(1 / (1 - share)), 10) if share else 2
    history, last_good = SearchHistory.starting(criterion.everything), 1
    while history.subset != constraints.keep and len(history.moves) - last_good < patience:
        everything = len(criterion.everything)
        criterion.engine.monitor.progress("Dropping attributes", everything - len(history.subset), everything)
        scores = without_each(criterion, history.subset, history.subset - constraints.keep)
        order = constraints.drop_order(history.subset)
        spare = list(compress(order, criterion.good(history.subset - {place} for place in order)))
        order = spare if spare and constraints.prices else sorted(order, key=lambda a: (a not in spare, scores[a]))
        # A step for each attribute would be too slow on a wide table, so there as many go at once as can.
        most = len(order) // 3 if len(history.subset) > _MANY_ATTRIBUTES else 1
        good = criterion.good(history.subset.difference(order[: count + 1]) for count in range(max(most, 1)))
        for place in order[: max((count + 1 for count, each in enumerate(good) if each), default=1)]:
            history.drop(place)
        if any(good):
            last_good = len(history.moves)
    return SearchHistory(history.moves[:last_good])
