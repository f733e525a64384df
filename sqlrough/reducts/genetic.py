"""The search for the subset of least cost: a genetic algorithm, or every subset where that is less work."""

import random
from collections.abc import Iterable, Iterator
from itertools import combinations

from sqlrough.reducts.criterion import Criterion, at_most, ties
from sqlrough.reducts.estimates import Scoring, estimate_for
from sqlrough.reducts.greedy import prune
from sqlrough.reducts.history import Move, SearchConstraints, SearchHistory
from sqlrough.theory import Subset

POPULATION = 40
GENERATIONS = 100
PATIENCE = 20
"""On a large table, the search ends after so many generations without a better subset."""
_PATIENCE_WITH_SWAPS, _MOST_SWAPS = 5, 100


def all_subsets(everything: Subset, keep: Subset) -> Iterator[Subset]:
    free = sorted(everything - keep)
    return (keep.union(chosen) for size in range(len(free) + 1) for chosen in combinations(free, size))


def tries_all(everything: Subset, constraints: SearchConstraints) -> bool:
    return bool(2 ** len(everything - constraints.keep) <= POPULATION * (GENERATIONS + 3))


def ranked(criterion: Scoring, subsets: Iterable[Subset], constraints: SearchConstraints) -> list[Subset]:
    """From the least cost up. Costs that tie are ordered by the constraints."""
    subsets = list(subsets)
    levels, level = {}, None
    for subset, score in sorted(zip(subsets, criterion.scores(subsets), strict=True), key=lambda each: each[1].value):
        level = level if level is not None and ties(level, score.value) else score.value
        levels[subset] = level
    return sorted(levels, key=lambda subset: (levels[subset], constraints.rank(subset)))


def least_cost(
    criterion: Criterion, by: Scoring, starts: list[Subset], constraints: SearchConstraints, seed: int
) -> SearchHistory:
    """Subsets are ranked `by` the criterion or a race, which must put first a subset whose cost it knows."""
    history = SearchHistory.starting(criterion.everything)
    criterion.scores(starts)  # exactly, so that the result costs no more than they do
    by.scores(starts)
    if tries_all(criterion.everything, constraints):
        # A race takes a few subsets further each time that it is asked.
        subsets, rounds = (
            list(all_subsets(criterion.everything, constraints.keep)),
            1 if by is criterion else GENERATIONS,
        )
        bests: Iterable[Subset] = (ranked(by, subsets, constraints)[0] for _ in range(rounds))
    else:
        bests = _evolve(by, [criterion.everything, *starts], constraints, random.Random(seed))
    _follow(bests, history, PATIENCE if estimate_for(criterion) else None)
    if by is not criterion:
        _follow(_swap(by, history.subset, constraints, random.Random(seed)), history, _PATIENCE_WITH_SWAPS)

    def no_dearer(smaller: list[Subset], current: Subset) -> list[bool]:
        return [at_most(score.value, criterion.score(current).value) for score in criterion.scores(smaller)]

    return prune(criterion, history, constraints, no_dearer)


def _follow(bests: Iterable[Subset], history: SearchHistory, patience: int | None) -> None:
    """Note each improvement, until there has been none for so many turns."""
    idle = 0
    for best in bests:
        idle += 1
        if best != history.subset:
            history.moves.append(Move("improve", None, best))
            idle = 0
        if idle == patience:
            break


def _swap(race: Scoring, best: Subset, constraints: SearchConstraints, rng: random.Random) -> Iterator[Subset]:
    """A few probes hardly tell a subset from those with one attribute swapped, so these get more turns in the race."""
    while True:
        swaps = [best ^ {old, new} for old in sorted(best - constraints.keep) for new in sorted(race.everything - best)]
        yield (best := ranked(race, [best, *rng.sample(swaps, min(len(swaps), _MOST_SWAPS))], constraints)[0])


def _evolve(
    criterion: Scoring, starts: list[Subset], constraints: SearchConstraints, rng: random.Random
) -> Iterator[Subset]:
    """The best subset of each generation. Parents compete with their children, and no subset is bred twice."""
    free, seen = sorted(criterion.everything - constraints.keep), set(starts)

    def new(subset: Subset) -> Subset:
        while subset in seen:
            subset ^= {rng.choice(free)}
        seen.add(subset)
        return subset

    def child(parents: list[Subset]) -> Subset:
        mother, father = (parents[min(rng.randrange(len(parents)), rng.randrange(len(parents)))] for _ in range(2))
        genes = (mother & father).union(place for place in sorted(mother ^ father) if rng.random() < 0.5)
        return new(genes ^ {place for place in free if rng.random() * len(free) < 1})

    # Sizes are spread evenly, since the size sets the quorum and so matters as much as the members.
    strangers = [
        new(constraints.keep.union(rng.sample(free, rng.randint(1, len(free))))) for _ in range(POPULATION - len(seen))
    ]
    population = ranked(criterion, starts + strangers, constraints)
    for generation in range(GENERATIONS):
        criterion.engine.monitor.progress("Breeding subsets", generation, GENERATIONS)
        children = [child(population) for _ in range(POPULATION)]
        population = _survivors(ranked(criterion, population + children, constraints))
        yield population[0]


def _survivors(ranking: list[Subset]) -> list[Subset]:
    """The best subsets, with a place kept for the best of each size, or one size would soon crowd out the rest."""
    champions = list({len(subset): subset for subset in reversed(ranking)}.values())
    champions = sorted(champions, key=ranking.index)[: POPULATION // 2]
    others = [subset for subset in ranking if subset not in champions][: POPULATION - len(champions)]
    return [*champions, *others]
