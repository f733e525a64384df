"""Every reduct, or a smallest one: by discernibility sets where they decide the matter, else by trying subsets."""

import itertools
from collections.abc import Iterable, Iterator
from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.granules import WORD_BITS
from sqlrough.reducts import genetic, hitting
from sqlrough.reducts.criterion import Criterion, ties
from sqlrough.reducts.history import SearchConstraints
from sqlrough.theory import Subset
from sqlrough.theory.limits import MOST_EXHAUSTIVE_ATTRIBUTES

_FIRST_PAIRS = 3_000_000
_MOST_SETS = 1_000
_BATCH = 2_000


def all_reducts(criterion: Criterion, constraints: SearchConstraints, most: int) -> list[Subset]:
    """The good subsets with no good proper subset. If there are more than `most`, one more than that."""
    if not _by_discernibility(criterion):
        return sorted(_exhaustive(criterion, constraints), key=constraints.rank)[: most + 1]
    family, wanted = _Family(criterion, constraints), 1
    while True:
        # While the family is far from complete most candidates are bad, so begin with few.
        found = [family.subset(each) for each in itertools.islice(hitting.every_minimal(family.sets), wanted)]
        if family.confirms(found):
            if len(found) < wanted or wanted > most:
                return sorted(found, key=constraints.rank)
            wanted = min(8 * wanted, most + 1)


def smallest(criterion: Criterion, constraints: SearchConstraints) -> Subset:
    if not _by_discernibility(criterion):
        found = _exhaustive(criterion, constraints)
        return min(found, key=constraints.rank) if constraints.prices else next(found)
    family, known = _Family(criterion, constraints), all_reducts(criterion, constraints, 0)[0]
    # A trifle on each price makes the shorter win among equals, and keeps free attributes from piling up.
    prices = [constraints.price([place]) + Fraction(1, 10**12) for place in sorted(criterion.everything)]
    while True:
        best = family.subset(
            hitting.cheapest(family.sets, prices, sum(1 << place for place in known - constraints.keep))
        )
        if family.confirms([best]):
            return best


def _by_discernibility(criterion: Criterion) -> bool:
    return not criterion.epsilon and bool(criterion.conflicts())


class _Family:
    """Discernibility sets, fetched only as candidates fail: all pairs of a large table would be too many."""

    def __init__(self, criterion: Criterion, constraints: SearchConstraints) -> None:
        self._criterion, self._keep = criterion, constraints.keep
        self.sets: list[int] = []

    def subset(self, bits: int) -> Subset:
        return self._keep.union(hitting.members(bits))

    def confirms(self, candidates: list[Subset]) -> bool:
        """Whether they are all good. If not, the family grows to rule some of them out."""
        bad = [subset for subset, good in zip(candidates, self._criterion.good(candidates), strict=True) if not good]
        for subset in bad[:: 1 + len(bad) // 8]:
            if all(each & sum(1 << place for place in subset) for each in self.sets):
                self.sets = hitting.minimal([*self.sets, *self._missed_by(subset)])
        self._criterion.engine.monitor.progress("Checking candidates", len(candidates) - len(bad), len(candidates))
        return not bad

    def _missed_by(self, subset: Subset) -> list[int]:
        criterion, codebook = self._criterion, self._criterion.counter.codebook
        everything, every = (1 << len(codebook.attributes)) - 1, 1 + criterion.cases.rel.rows**2 // _FIRST_PAIRS
        while True:
            found, form = [], {"cases": criterion.cases, "every": every, "bits": WORD_BITS, "most": _MOST_SETS}
            for condition, backward in criterion.conflicts():
                compared = {"codebook": codebook.reversed() if backward else codebook, "subset": subset}
                found += criterion.engine.fetch("score/discernibility", condition=condition, **compared, **form)
            if found or every == 1:
                assert found, "a bad subset leaves some pair untold"
                return [everything ^ sum(word << WORD_BITS * place for place, word in enumerate(row)) for row in found]
            every = max(1, every // 16)


def _exhaustive(criterion: Criterion, constraints: SearchConstraints) -> Iterator[Subset]:
    """From the shortest."""
    if (free := len(criterion.everything - constraints.keep)) > MOST_EXHAUSTIVE_ATTRIBUTES:
        raise SqlroughError(
            f"Here --all and --smallest must try every subset, which is limited to {MOST_EXHAUSTIVE_ATTRIBUTES} "
            f"attributes, and there are {free}. Narrow them with --attributes or --keep, or use --method entropy, "
            "or --alpha 1 --beta 0 at --delta 1, which have no such limit."
        )
    subsets = list(genetic.all_subsets(criterion.everything, constraints.keep))
    least = None
    if criterion.least_only:
        least = min(criterion.score(subset).value for subset in _scored(criterion, subsets, len(subsets)))
    found: list[Subset] = []
    for _, level in itertools.groupby(subsets, key=len):
        for subset in _scored(
            criterion, [each for each in level if not any(map(each.issuperset, found))], len(subsets)
        ):
            score = criterion.score(subset)
            if criterion.accepts(score) if least is None else ties(score.value, least):
                found.append(subset)
                yield subset


def _scored(criterion: Criterion, subsets: list[Subset], total: int) -> Iterable[Subset]:
    step = max(16, min(_BATCH, 50_000_000 // criterion.counter.rows))
    for start in range(0, len(subsets), step):
        criterion.engine.monitor.progress("Trying subsets", len(criterion.known), total)
        criterion.scores(subsets[start : start + step])
    return subsets
