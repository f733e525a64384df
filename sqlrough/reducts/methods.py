"""The four methods: each one's criterion, search, significance and core."""

from dataclasses import dataclass
from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Granules
from sqlrough.reducts import genetic, greedy
from sqlrough.reducts.criteria import Cost, Criterion, Entropy, Method, Monotone, Positive
from sqlrough.reducts.trail import Terms, Trail
from sqlrough.theory.settings import Subset


@dataclass(frozen=True)
class Found:
    trail: Trail
    significance: dict[int, float]
    core: Subset | None
    """The attributes that every reduct has, where that is known."""


def criterion_of(method: Method, whole: Granules, epsilon: Fraction, keep_boundary: bool) -> Criterion:
    if method is Method.MONOTONE:
        return Monotone(whole, epsilon, keep_boundary)
    if keep_boundary:
        raise SqlroughError("--keep-boundary goes with --method monotone only.")
    if method is Method.ENTROPY:
        return Entropy(whole, epsilon)
    return Positive(whole, epsilon) if method is Method.POSITIVE else Cost(whole, epsilon)


def search(criterion: Criterion, terms: Terms, seed: int, answer: Subset | None = None) -> Found:
    """Given an `answer` from an exact search, only its significance and core are left to find."""
    everything, trail = criterion.everything, None if answer is None else Trail.starting(answer)
    if isinstance(criterion, Monotone | Cost):
        if trail is None:
            trail = (
                by_cost(criterion, terms, seed)
                if isinstance(criterion, Cost)
                else greedy.by_rows_lost(criterion, terms)
            )
        base, removals = criterion.score(trail.subset), greedy.without_each(criterion, trail.subset)
        significance = {place: removals.get(place, base).value - base.value for place in sorted(everything)}
    else:
        base, removals = criterion.score(everything), greedy.without_each(criterion, everything)
        if isinstance(criterion, Positive):
            positive = criterion.whole.summary.positive
            significance = {place: score.exact / positive if positive else 0.0 for place, score in removals.items()}
        else:
            significance = {place: abs(score.value - base.value) for place, score in removals.items()}
        if trail is None and isinstance(criterion, Entropy):
            trail = greedy.by_entropy(criterion, core_of(criterion, everything), terms)
        trail = trail or greedy.by_ranking(criterion, significance, terms)
    return Found(trail, significance, core_of(criterion, trail.subset) if criterion.monotone else None)


def core_of(criterion: Criterion, good: Subset) -> Subset:
    """The attributes that all the others cannot do without. They lie in any good subset."""
    removals = greedy.without_each(criterion, criterion.everything, good)
    return frozenset(place for place, score in removals.items() if not criterion.accepts(score))


def tradeoff(criterion: Criterion, reduct: Subset, terms: Terms) -> list[Subset]:
    """From short to long, each subset scored so far that loses less than every shorter one."""
    front: list[Subset] = []
    seen = {subset for subset in [*criterion.known, reduct, criterion.everything] if terms.keep <= subset}
    for subset in sorted(seen, key=lambda each: (len(each), criterion.lost(criterion.score(each)), sorted(each))):
        if not front or criterion.lost(criterion.score(subset)) < criterion.lost(criterion.score(front[-1])):
            front.append(subset)
    return front


def by_cost(criterion: Cost, terms: Terms, seed: int, monotone: Subset | None = None) -> Trail:
    """`monotone` is that method's reduct, if it is known already."""
    starts = [] if monotone is None else [monotone]
    if not starts and not genetic.tries_all(criterion.everything, terms):
        starts.append(greedy.by_rows_lost(Monotone(criterion.whole, Fraction(0), False), terms).subset)
    trail = genetic.least_cost(criterion, starts, terms, seed)
    if not criterion.epsilon:
        return trail
    # With room to spare the aim is the fewest attributes, so go on from the best good subset seen.
    good = (subset for subset, score in criterion.known.items() if criterion.accepts(score) and terms.keep <= subset)
    return greedy.prune(criterion, Trail.starting(min(good, key=terms.rank)), terms)
