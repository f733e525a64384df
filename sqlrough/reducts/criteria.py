"""When a subset of attributes is good, for each method."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from sqlrough.engines.base import Row
from sqlrough.errors import SqlroughError
from sqlrough.granules.cases import Cases, Counts
from sqlrough.granules.measures import expected_cost, rough_entropy
from sqlrough.granules.planner import Planner, Sides
from sqlrough.granules.regions import Granules, Space
from sqlrough.reducts.scorer import Scorer
from sqlrough.tables.concepts import IN_TARGET, REST
from sqlrough.theory.settings import Subset

_CONFIDENCE_SCALE = 1 << 30


class Method(StrEnum):
    MONOTONE = "monotone"
    ENTROPY = "entropy"
    POSITIVE = "positive"
    COST = "cost"


class Score(NamedTuple):
    value: float
    """The method's measure, as users see it."""
    exact: int = 0
    """A whole number that goes with it. Each criterion says which."""


def ties(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-12)


def at_most(first: float, second: float) -> bool:
    return first <= second or ties(first, second)


class Conflict(NamedTuple):
    """Pairs of cases that meet a SQL condition, where y must not match x or, `backward`, x must not match y."""

    condition: str
    backward: bool = False


class Criterion(Scorer[Score]):
    measure: str
    monotone: bool
    """Whether every superset of a good subset is good."""

    def __init__(self, space: Space, cases: Cases, epsilon: Fraction, planner: Planner | None = None) -> None:
        """`epsilon` is the share that a good subset may lose of what the method preserves."""
        super().__init__(planner or space.planner, cases)
        self.space, self.cases, self.epsilon = space, cases, epsilon
        self.everything, self.judge = space.everything, space.judge
        self.monotone = space.settings.delta.strict and space.settings.thresholds.classical

    def good(self, subsets: Iterable[Subset]) -> list[bool]:
        return [self.accepts(score) for score in self.scores(subsets)]

    def accepts(self, score: Score) -> bool:
        return self.lost(score) <= self.epsilon

    @abstractmethod
    def lost(self, score: Score) -> Fraction:
        """The share that a subset loses of what the method preserves."""

    def conflicts(self) -> list[Conflict]:
        """The pairs that a subset must tell apart, if doing so is all that makes it good."""
        return []


def _share(part: float, whole: float) -> Fraction:
    return Fraction(part) / Fraction(whole) if whole else Fraction(part > 0)


def _cases(whole: Granules, template: str, **more: object) -> Cases:
    space = whole.space
    rel = space.engine.table(
        template,
        shares=whole.shares,
        verdicts=whole.verdicts,
        words=space.codebook.words,
        judge=space.judge,
        **more,
    )
    return Cases(rel, sizes=False)


class Monotone(Criterion):
    """Good if no row loses its decision. `exact` is the doubt left in those decisions, which breaks ties."""

    measure = "rows lost"
    open_if = "mixed"

    def __init__(self, whole: Granules, epsilon: Fraction, keep_boundary: bool) -> None:
        marks = ("firm", "loose") if keep_boundary else ("firm",)
        self._form = {"keep_boundary": keep_boundary, "demanded": " + ".join(marks)}
        rel = _cases(whole, "score/demands", **self._form).rel
        cases = Cases(rel, ("weight", *marks), asked=f"{self._form['demanded']} > 0", sizes=False)
        self.whole = whole
        super().__init__(whole.space, cases, epsilon)
        self._demands: dict[str, int] = {}
        self.demands = self._demands_of(cases)

    def _demands_of(self, cases: Cases) -> int:
        if cases.rel.sql not in self._demands:
            [(self._demands[cases.rel.sql],)] = self.engine.fetch("score/demanded", cases=cases, **self._form)
        return self._demands[cases.rel.sql]

    def totals(self, counts: Counts) -> list[Row]:
        shares = self.space.shares(counts, "total")
        return self.engine.fetch("score/kept", shares=shares, judge=self.judge, scale=_CONFIDENCE_SCALE, **self._form)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        [(_, kept, confidence)], demands = totals or [(0, 0, 0)], self._demands_of(cases)
        return Score(demands - kept, demands * _CONFIDENCE_SCALE - confidence)

    def lost(self, score: Score) -> Fraction:
        return _share(score.value, self.demands)

    def conflicts(self) -> list[Conflict]:
        # Where every granule is one class, any mixing loses a row: two classes cannot both stay above a half.
        pure = (
            self.planner.delta.strict
            and self.planner.by_identity == self.everything
            and self.demands == self.space.rows
        )
        if not self.monotone and not (
            pure and 2 * self.judge.thresholds.alpha > 1 and not self.score(self.everything).exact
        ):
            return []
        if not self.space.settings.two_sided:
            return [Conflict("x.firm > 0 AND y.class <> x.class")]
        return [
            Conflict(f"x.firm > 0 AND x.class = {side} AND y.class <> {side}", backward=side == REST)
            for side in (IN_TARGET, REST)
        ]


class Entropy(Criterion):
    """Good if the granules stay the same. `exact` is the number of pairs."""

    measure = "rough entropy"
    open_if = "crowded"

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        if not whole.space.settings.delta.strict:
            raise SqlroughError("--method entropy needs --delta 1. Under a smaller δ, use --method monotone or cost.")
        self.whole = whole
        super().__init__(whole.space, _cases(whole, "score/one_class"), epsilon, whole.space.planner.for_sizes())
        self.monotone = True
        self.known[self.everything] = Score(whole.summary.entropy, whole.summary.pairs)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("score/sizes", counts=counts)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        sizes, rows = [row[1:] for row in totals], self.space.rows
        return Score(rough_entropy(sizes, rows), rows + sum([(size - 1) * count for size, count in sizes]))

    def lost(self, score: Score) -> Fraction:
        pairs = self.whole.summary.pairs
        return _share(score.exact - pairs, self.space.rows**2 - pairs)

    def conflicts(self) -> list[Conflict]:
        return [Conflict("true")]


class Positive(Criterion):
    """Good if as many rows are positive. `exact` is the rows that enter or leave the positive region."""

    measure = "quality"

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        cases = Cases(_cases(whole, "score/cases").rel, ("weight", "was_positive"), sizes=False)
        self.whole = whole
        super().__init__(whole.space, cases, epsilon)
        self.known[self.everything] = Score(whole.summary.quality, 0)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("score/positive", counts=counts, judge=self.judge)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        [(_, positive, both)] = totals or [(0, 0, 0)]
        return Score(positive / self.space.rows, positive + self.whole.summary.positive - 2 * both)

    def lost(self, score: Score) -> Fraction:
        return _share(self.whole.summary.positive - round(score.value * self.space.rows), self.whole.summary.positive)

    def conflicts(self) -> list[Conflict]:
        return [Conflict("x.was_positive > 0 AND y.class <> x.class")] if self.monotone else []


class Cost(Criterion):
    """Good if the cost is no higher. `epsilon` is a share of what all attributes save over none."""

    measure = "cost"

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        self._loss = whole.space.settings.require_loss("--method cost")
        self.whole = whole
        super().__init__(whole.space, _cases(whole, "score/cases"), epsilon)
        self.monotone = False
        self.ceiling = whole.summary.cost or 0.0
        self.known[self.everything] = Score(self.ceiling)
        if epsilon:
            self.ceiling += float(epsilon) * max(0.0, self.score(frozenset()).value - self.ceiling)

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch(
            "measure/cost", shares=self.space.shares(counts, "total", "profile_rows"), judge=self.judge
        )

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        return Score(expected_cost(totals, self._loss, self.space.rows * self.judge.concepts))

    def accepts(self, score: Score) -> bool:
        return at_most(score.value, self.ceiling)

    def lost(self, score: Score) -> Fraction:
        whole, none = self.score(self.everything).value, self.score(frozenset()).value
        return _share(score.value - whole, max(0.0, none - whole))


class Consistency(Criterion):
    """The dominance-based approach: good if as many rows contradict no other. `exact` is the rows that do."""

    measure = "quality"

    def __init__(self, space: Space, epsilon: Fraction) -> None:
        planner = Planner(
            space.engine, space.codebook, space.settings.delta, space.judge.classes, Sides.BOTH_WAYS, space.planner.plan
        )
        counts = planner.count_one(Cases(space.encoded.rows), space.everything)
        rel = space.engine.table("unions/ranges", counts=counts)
        super().__init__(space, Cases(rel), epsilon, planner)
        self.monotone = True
        [(self.consistent, self.contradictions)] = self.engine.fetch("unions/totals", ranges=rel)
        self.known[self.everything] = self.finish(self.cases, [(0, self.consistent)])

    def totals(self, counts: Counts) -> list[Row]:
        return self.engine.fetch("unions/consistent", counts=counts)

    def finish(self, cases: Cases, totals: Sequence[Row]) -> Score:
        [(_, consistent)] = totals or [(0, 0)]
        return Score(consistent / self.space.rows, self.space.rows - consistent)

    def lost(self, score: Score) -> Fraction:
        return _share(self.consistent - (self.space.rows - score.exact), self.consistent)

    def conflicts(self) -> list[Conflict]:
        consistent = "x.at_least = x.at_most"
        return [Conflict(f"{consistent} AND y.class < x.class"), Conflict(f"{consistent} AND y.class > x.class", True)]
