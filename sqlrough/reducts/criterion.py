"""When a subset of attributes is good. This is all that a search knows of a method."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from sqlrough.granules import Cases, Counts, GranuleCounter, Planner
from sqlrough.reducts.scorer import Scorer
from sqlrough.theory import Subset


class Score(NamedTuple):
    value: float
    """The method's measure, as users see it."""
    exact: int = 0
    """A whole number that goes with it. Each method says which."""


class Conflict(NamedTuple):
    """Pairs of cases that meet a SQL condition, where y must not match x or, `backward`, x must not match y."""

    condition: str
    backward: bool = False


class Criterion(Scorer[Score]):
    monotone: bool
    """Whether every superset of a good subset is good."""
    least_only = False
    """Whether an exact search wants only the subsets whose measure is least."""
    stake = "weight"
    """SQL for how many rows of a case can be lost."""
    loses_few_rows = True
    """Whether a subset that is nearly good differs in so few rows that a small sample misjudges by how much."""
    likely_lost = "false"
    """The SQL condition for a case to be among the first that a subset loses."""
    may_gain: str | None = None
    """The SQL condition for a case to be able to make up for another's loss."""

    def __init__(
        self, counter: GranuleCounter, cases: Cases, epsilon: Fraction, planner: Planner | None = None
    ) -> None:
        """`epsilon` is the share that a good subset may lose of what the method preserves."""
        super().__init__(planner or counter.planner, cases)
        self.counter, self.epsilon = counter, epsilon
        self.everything, self.region_rule = counter.everything, counter.region_rule
        self.monotone = counter.settings.delta.strict and counter.settings.thresholds.classical

    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        return [self.accepts(score) for score in self.scores(subsets)]

    def surely_good(self, subsets: Iterable[Subset]) -> list[bool]:
        return self.good(subsets)

    def accepts(self, score: Score) -> bool:
        return self.lost(score) <= self.epsilon

    @abstractmethod
    def lost(self, score: Score) -> Fraction:
        """The share that a subset loses of what the method preserves."""

    def count(self, subset: Subset) -> Counts:
        """Score a subset by itself, and give its counts with their totals."""
        counts = self.stored(subset)
        self.known[subset] = self.finish(self.cases, self.totals(counts))
        return counts

    def stored(self, subset: Subset) -> Counts:
        return self.counter.stored(self.planner.count_one(self.cases, subset), "total")

    def losing(self) -> str:
        """SQL for a case x to be lost, given a row y of its counts. By default it is, if it meets another class."""
        return "y.class <> x.class"

    def bounded(self, estimate: Score) -> Score:
        """The nearest score that a subset can have."""
        return estimate

    def for_advice(self, subsets: list[Subset]) -> list[Score]:
        """Scores by which users choose an epsilon."""
        return self.scores(subsets)

    def refined(self, sampled: Score, suspected: Score) -> Score:
        """A score from a sample that lost nothing, and from suspects of which some were lost."""
        return suspected

    def conflicts(self) -> list[Conflict]:
        """The pairs that a subset must tell apart, if doing so is all that makes it good."""
        return []


def ties(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)


def at_most(first: float, second: float) -> bool:
    return first <= second or ties(first, second)
