"""What a search asks of an estimate."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.samples import Sampler
from sqlrough.theory import Subset

MOST_COUNTED_AT_ONCE = 30_000
"""Up to here, planning a count takes much of its time. So the rows are one part, and some probes do for many."""


class Estimate(ABC):
    """A criterion as far as samples show. A search takes it in the criterion's place."""

    forward_failed = False
    """Whether a forward search found nothing. Estimates only get stricter, so another would not either."""

    def __init__(self, criterion: Criterion, seed: int) -> None:
        self.criterion, self._sampler = criterion, Sampler(criterion, seed)
        self.everything, self.monotone, self.engine = criterion.everything, criterion.monotone, criterion.engine
        self.counter, self.lost = criterion.counter, criterion.lost
        self.known: dict[Subset, Score] = {}

    def scores(self, subsets: Iterable[Subset]) -> list[Score]:
        wanted, exact = list(subsets), self.criterion.known
        if others := [subset for subset in dict.fromkeys(wanted) if subset not in exact]:
            self.known.update(zip(others, map(self.criterion.bounded, self._estimates(others)), strict=True))
        self.known.update((subset, exact[subset]) for subset in wanted if subset in exact)
        return [self.known[subset] for subset in wanted]

    def score(self, subset: Subset) -> Score:
        return self.scores([subset])[0]

    def for_advice(self, subsets: list[Subset]) -> list[Score]:
        """Scores by which users choose an epsilon. They are exact where that takes little time."""
        if self.criterion.cases.rel.rows <= MOST_COUNTED_AT_ONCE and self.criterion.loses_few_rows:
            self.criterion.scores(subsets)
        return self.scores(subsets)

    @abstractmethod
    def _estimates(self, subsets: list[Subset]) -> list[Score]: ...

    @abstractmethod
    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        """Which seem good."""

    @abstractmethod
    def surely_good(self, subsets: Iterable[Subset]) -> list[bool]:
        """Which are good, on all rows."""

    def confirms(self, subset: Subset) -> bool:
        """Whether a search's result is good. If not, it no longer seems so."""
        return self.surely_good([subset])[0]

    def surely_good_soon(self, subsets: list[Subset]) -> Subset | None:
        """One of these that is good, if trying the likeliest one at a time finds one."""
        return None

    def sharpen(self) -> None:  # noqa: B027
        """The search is over, and the scores from now on are for users to read."""
