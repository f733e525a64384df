"""The definitions in slow, obvious Python. It shares no code with the product.

A row is a tuple of values, with None for a missing one. Sets are frozensets; intervals and
intuitionistic values are pairs; an ordinal value is its place in the order.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

DEFAULT_LOSS = {"pp": 0, "bp": 1, "np": 4, "pn": 4, "bn": 1, "nn": 0}


def at_least_as_good(kind, y, x):
    if kind == "nominal":
        return y == x
    if kind == "interval":
        return y[0] >= x[0] and y[1] >= x[1]
    if kind == "intuitionistic":
        return y[0] >= x[0] and y[1] <= x[1]
    return y >= x  # for sets, a superset


def written(value):
    return [Fraction(str(each)) for each in (value if isinstance(value, tuple) else [value])]


def binned(values, bins):
    """Each value's bin: frequent values get their own, and the rest go by the middle of their rows."""
    rest = {value: values.count(value) for value in values if value is not None}
    if len(rest) <= 10:
        return values
    bin_of = {None: None}
    while bins > 1 and max(rest.values()) * bins >= sum(rest.values()):
        value = min(rest, key=lambda value: (-rest[value], value))
        bin_of[value] = ("own", value)
        del rest[value]
        bins -= 1
        if not rest:
            break
    for value in rest:
        middle = sum(n for other, n in rest.items() if other < value) + Fraction(rest[value], 2)
        bin_of[value] = math.floor(middle * bins / sum(rest.values()))
    return [bin_of[value] for value in values]


@dataclass(eq=False)
class Reference:
    rows: list
    kinds: list
    decisions: list
    relation: str = "equality"
    delta: object = 1
    missing: str | None = None
    confidence: str | None = None
    target: object = None
    low: frozenset = frozenset()
    bins: int | None = 4
    loss: dict = field(default_factory=dict)
    alpha: object = None
    beta: object = None
    radius: object = "0.1"

    def __post_init__(self):
        dominance = self.relation == "dominance"
        self.missing = self.missing or ("match" if dominance else "value")
        self.confidence = self.confidence or ("two-sided" if dominance else "granule")
        self.loss = {name: Fraction(str(value)) for name, value in (DEFAULT_LOSS | self.loss).items()}
        self.numbers = [
            place + 1
            for place, row in enumerate(self.rows)
            if self.decisions[place] is not None and not (self.missing == "drop" and None in row)
        ]
        self.decisions = [self.decisions[number - 1] for number in self.numbers]
        columns = [[self.rows[number - 1][a] for number in self.numbers] for a in range(len(self.kinds))]
        for a, kind in enumerate(self.kinds):
            if self.relation == "equality" and self.bins and kind in ("real", "fuzzy"):
                columns[a] = binned(columns[a], self.bins)
        self.rows = list(zip(*columns, strict=True))
        self.universe = range(len(self.rows))
        self.everything = frozenset(range(len(self.kinds)))
        self.granule = cache(self.granule)
        self.counts = cache(self.counts)
        self.matches = cache(self.matches)
        self.radius_of = cache(self.radius_of)

    @cached_property
    def thresholds(self):
        if self.alpha is not None:
            return Fraction(str(self.alpha)), Fraction(str(self.beta))
        pp, bp, np, pn, bn, nn = self.loss.values()
        alpha, beta = (pn - bn) / (pn - bn + bp - pp), (bn - nn) / (bn - nn + np - bp)
        tau = (pn - nn) / (pn - nn + np - pp)
        return (alpha, beta) if alpha > beta else (tau, tau)

    @cached_property
    def concepts(self):
        def rows(test):
            return frozenset(x for x in self.universe if test(self.decisions[x]))

        target = str(self.target)
        if self.target is None:
            return {str(label): rows(lambda d, label=label: d == label) for label in sorted(set(self.decisions))}
        if target.startswith(">="):
            return {target: rows(lambda d: d >= int(target[2:]))}
        if target.startswith("<="):
            return {target: rows(lambda d: d <= int(target[2:]))}
        return {target: rows(lambda d: str(d) == target)}

    def radius_of(self, a):
        known = [number for row in self.rows if row[a] is not None for number in written(row[a])]
        return Fraction(str(self.radius)) * (max(known) - min(known))

    def matches(self, y, x, a):
        mine, theirs = self.rows[x][a], self.rows[y][a]
        if mine is None or theirs is None:
            return self.missing == "match" or mine == theirs
        if self.relation == "tolerance" and self.kinds[a] in ("real", "fuzzy", "interval", "intuitionistic"):
            radius = self.radius_of(a)
            return all(abs(one - other) <= radius for one, other in zip(written(mine), written(theirs), strict=True))
        if self.relation != "dominance":
            return mine == theirs
        if (a in self.low) != str(self.target).startswith("<="):
            mine, theirs = theirs, mine
        return at_least_as_good(self.kinds[a], theirs, mine)

    def granule(self, x, subset):
        quorum = min(1, len(subset)) if self.delta == "weak" else math.ceil(Fraction(str(self.delta)) * len(subset))
        return frozenset(y for y in self.universe if sum(self.matches(y, x, a) for a in subset) >= quorum)

    def counts(self, x, label, subset, without=None):
        """(support, against)"""
        concept, granule = self.concepts[label], self.granule(x, subset)
        if self.confidence == "two-sided":
            support = {y for y in concept if x in self.granule(y, subset)}
        else:
            support = granule & concept
        return len(support - {without}), len(granule - concept - {without})

    def confidence_of(self, x, label, subset, without=None):
        support, against = self.counts(x, label, subset, without)
        return Fraction(support, support + against) if support + against else None

    def region(self, x, label, subset, without=None):
        p, (alpha, beta) = self.confidence_of(x, label, subset, without), self.thresholds
        return "boundary" if p is None else "positive" if p >= alpha else "negative" if p <= beta else "boundary"

    def best(self, x, subset, without=None):
        """(concept, region)"""
        label = max(self.concepts, key=lambda label: self.confidence_of(x, label, subset, without) or 0)
        return label, self.region(x, label, subset, without)

    def price(self, region, inside):
        return self.loss[{"positive": "p", "boundary": "b", "negative": "n"}[region] + ("p" if inside else "n")]

    def realised(self, x, label, region):
        if self.target is None and region != "positive":
            return self.loss["bp"]
        return self.price(region, x in self.concepts[label])

    def cost(self, subset):
        total = 0
        for label in self.concepts:
            for x in self.universe:
                p, region = self.confidence_of(x, label, subset), self.region(x, label, subset)
                total += p * self.price(region, True) + (1 - p) * self.price(region, False)
        return total

    def pairs(self, subset):
        return sum(len(self.granule(x, subset)) for x in self.universe)

    def entropy(self, subset):
        sizes = [len(self.granule(x, subset)) for x in self.universe]
        return sum(size / len(sizes) * math.log2(size) for size in sizes)

    def positives(self, subset):
        return {x for x in self.universe if self.best(x, subset)[1] == "positive"}

    def summary(self, subset=None):
        subset = self.everything if subset is None else subset
        regions, priced = [self.best(x, subset)[1] for x in self.universe], self.alpha is None
        names, first = ("positive", "boundary", "negative"), next(iter(self.concepts))
        return {
            "rows": len(self.rows),
            **{name: regions.count(name) for name in names},
            "pairs": self.pairs(subset),
            "entropy": self.entropy(subset),
            "quality": regions.count("positive") / len(regions),
            "alone": sum(sum(self.counts(x, first, subset)) == 1 for x in self.universe),
            "cost": float(self.cost(subset)) if priced else None,
            "loo_loss": float(sum(self.realised(x, *self.best(x, subset, x)) for x in self.universe))
            if priced
            else None,
            "classes": {
                label: {name: sum(self.region(x, label, subset) == name for x in self.universe) for name in names}
                for label in self.concepts
            },
        }

    def lines(self, subset=None, per_class=False):
        """(row, class, granule, support, against, region)"""
        subset = self.everything if subset is None else subset
        return [
            (
                self.numbers[x],
                label if self.target is None or self.region(x, label, subset) == "positive" else None,
                len(self.granule(x, subset)),
                *self.counts(x, label, subset),
                self.region(x, label, subset),
            )
            for x in self.universe
            for label in (self.concepts if per_class else [self.best(x, subset)[0]])
        ]

    def lost(self, subset, keep_boundary=False):
        lost, kept = 0, ("positive",) if self.target is None else ("positive", "negative")
        for x in self.universe:
            for label in self.concepts:
                before = self.region(x, label, self.everything)
                lost += before in kept and self.region(x, label, subset) != before
            label, before = self.best(x, self.everything)
            lost += keep_boundary and before == "boundary" and self.region(x, label, subset) == "negative"
        return lost

    def changed(self, subset):
        return sum(self.best(x, subset) != self.best(x, self.everything) for x in self.universe)

    def majority(self, subset):
        """With a target, the rest is one class."""

        def in_majority(x):
            if self.target is None:
                return x in self.concepts[self.best(x, subset)[0]]
            support, against = self.counts(x, str(self.target), subset)
            return (x in self.concepts[str(self.target)]) == (support >= against)

        return Fraction(sum(map(in_majority, self.universe)), len(self.rows))

    def good(self, method, subset, keep_boundary=False):
        if method == "entropy":
            return all(self.granule(x, subset) == self.granule(x, self.everything) for x in self.universe)
        if method == "positive":
            return len(self.positives(subset)) >= len(self.positives(self.everything))
        if method == "majority":
            return self.majority(subset) >= self.majority(self.everything)
        if method == "cost":
            return self.cost(subset) <= self.cost(self.everything)
        return self.lost(subset, keep_boundary) == 0

    def subsets(self):
        return [frozenset(each) for size in range(len(self.kinds) + 1) for each in combinations(self.everything, size)]

    def reducts(self, method, keep_boundary=False):
        if method == "cost":
            least = min(map(self.cost, self.subsets()))
            good = [subset for subset in self.subsets() if self.cost(subset) == least]
        else:
            good = [subset for subset in self.subsets() if self.good(method, subset, keep_boundary)]
        return {subset for subset in good if not any(other < subset for other in good)}
