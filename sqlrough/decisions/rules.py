"""A small set of short rules that covers the rows, found as LEM2 and DomLEM find theirs.

Each round takes a few uncovered rows as seeds, grows a rule from each one's own values until the rows that it covers
have the seed's region, drops the conditions that it can spare, and keeps the rules that cover the most.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sqlrough.decisions.features import encode_features, value_names
from sqlrough.decisions.model import Fitted, evidence_rows
from sqlrough.engines.base import Rel
from sqlrough.engines.duck import DuckDB
from sqlrough.granules.plans.masks import flag_words
from sqlrough.granules.regions import Space
from sqlrough.tables.codebook import WORD_BITS, Attribute
from sqlrough.theory.kinds import Test
from sqlrough.theory.losses import Region
from sqlrough.theory.settings import Missing, Subset

_MOST_SEEDS = 60
_MOST_PAIRS = 3_000_000
_LEAST_WORTH = 0.05

Counts = dict[int, int]
"""Rows by class."""


@dataclass(frozen=True)
class Condition:
    feature: int
    tests: tuple[Test, ...]
    values: tuple[Any, ...]
    """As text; a list for a set; None for a missing value."""


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    quorum: int
    region: Region
    concept: int
    support: int
    """The rows that it covers and is right about. For a target's negative rule, those outside the target."""
    covered: int
    coverage: float
    """The support's share of all such rows."""

    @property
    def confidence(self) -> float:
        return self.support / self.covered


def find_rules(engine: DuckDB, fitted: Fitted, most: int, min_support: int) -> tuple[list[Rule], bool]:
    """The rules of a model's first view in the order that they apply, and whether `most` cut them short."""
    cover, rules = _Cover(engine, fitted, min_support), list[Rule]()
    open_regions, rounds = list(Region), 0
    while open_regions and len(rules) < most:
        engine.monitor.progress("Covering rows", cover.rows.rows - cover.uncovered.rows, cover.rows.rows)
        region = open_regions[rounds % len(open_regions)]
        found = cover.round(region, rounds)
        rounds += 1
        if found is None:
            open_regions.remove(region)
        rules += found or []
    deciding = (Region.POSITIVE, Region.NEGATIVE) if fitted.concepts.targeted else (Region.POSITIVE,)
    ordered = sorted(
        rules[:most], key=lambda rule: (rule.region not in deciding, -Fraction(rule.support + 1, rule.covered + 2))
    )
    return ordered, len(rules) > most or bool(open_regions and cover.uncovered.rows)


class _Cover:
    def __init__(self, engine: DuckDB, fitted: Fitted, min_support: int) -> None:
        self._engine, self._fitted, self._min_support = engine, fitted, min_support
        view = fitted.views[0]
        learnt = fitted.settings.delta.quorum(len(view.features)) != view.quorum
        self._settings = replace(fitted.settings, delta=view.delta) if learnt else fitted.settings
        self._features = evidence_rows(engine, fitted)
        encoded = encode_features(engine, self._features, fitted.features, self._settings, fitted.concepts)
        self._codebook, self._usable = encoded.codebook, frozenset(view.features)
        granules = Space(encoded, self._settings, rows=sum(fitted.class_sizes)).granules(self._usable)
        self._words = math.ceil(len(fitted.features) / WORD_BITS)
        self.rows = self.uncovered = engine.table(
            "rules/goals",
            rows=encoded.rows,
            verdicts=granules.verdicts,
            masks=granules.masks,
            words=self._codebook.words,
            parts=self._codebook.parts(),
        )

    def round(self, region: Region, number: int) -> list[Rule] | None:
        """Some more rules for a region, or None once its rows are all covered."""
        engine, most = self._engine, max(4, min(_MOST_SEEDS, _MOST_PAIRS // self.rows.rows))
        seeds = engine.table(
            "rules/seeds",
            uncovered=self.uncovered,
            region=int(region),
            words=self._codebook.words,
            round=number,
            most=most,
        )
        if not seeds.rows:
            return None
        rows = engine.fetch(
            "rules/seed_values", seeds=seeds, features=self._features, names=value_names(self._fitted.features)
        )
        concepts, conditions = (
            {row[0]: row[1] for row in rows},
            {row[0]: self._conditions(region, row[2:]) for row in rows},
        )
        form = {"seeds": seeds, "attributes": self._attributes(region), "bits": WORD_BITS}
        agreements = engine.each(
            lambda slice: engine.table("rules/agreements", rows=self.rows, slice=slice, slices=engine.threads, **form),
            range(engine.threads),
        )
        grown = self._grow(agreements, region, concepts, {seed: frozenset(each) for seed, each in conditions.items()})
        rules = {
            seed: self._rule(region, concepts[seed], [conditions[seed][a] for a in sorted(subset)], counts)
            for seed, (subset, counts) in grown.items()
        }
        rules = {seed: rule for seed, rule in rules.items() if rule.support >= self._min_support}
        coverage, chosen = None, []
        if rules:
            flagged = [(seed, *self._flagged(grown[seed][0])) for seed in rules]
            coverage = engine.table(
                "rules/coverage", uncovered=self.uncovered, rules=flagged, words=self._words, **form
            )
            shares = {
                n: rule.confidence if region is Region.POSITIVE else 1 - rule.confidence for n, rule in rules.items()
            }
            worth = {seed: self._worth(region, share) for seed, share in shares.items()}
            chosen = _greedy_cover(dict(engine.fetch("rules/overlaps", coverage=coverage)), rules, worth)
        failed = sum(1 << seed for seed in concepts if seed not in rules)
        self.uncovered = engine.table(
            "rules/uncovered",
            uncovered=self.uncovered,
            coverage=coverage,
            seeds=seeds,
            chosen=sum(1 << seed for seed in chosen),
            failed=failed,
        )
        return [rules[seed] for seed in chosen]

    def _test(self, region: Region, test: Test) -> Test:
        """Two-sided rules accept rows as good as the seed, reject rows as bad, and defer rows like it."""
        return (test, Test.SAME, test.swapped)[region] if self._settings.two_sided else test

    def _attributes(self, region: Region) -> list[Attribute]:
        return [
            replace(each, parts=tuple(replace(part, test=self._test(region, part.test)) for part in each.parts))
            for each in self._codebook.attributes
        ]

    def _conditions(self, region: Region, values: tuple[Any, ...]) -> dict[int, Condition]:
        conditions, cells = {}, iter(values)
        for number, feature in enumerate(self._fitted.features):
            own = tuple(next(cells) for _ in feature.types)
            tests = feature.tests(self._settings.dominance, self._fitted.downward)
            if number in self._usable and (own[0] is not None or self._settings.missing is not Missing.MATCH):
                conditions[number] = Condition(number, tuple(self._test(region, test) for test in tests), own)
        return conditions

    def _flagged(self, subset: Subset) -> tuple[int, ...]:
        return self._settings.delta.quorum(len(subset)), *flag_words(subset, self._words)

    def _sieve(self, subsets: list[Subset]) -> tuple[int, ...]:
        """What a row must meet for any of these to cover it."""
        quorum, shared = self._settings.delta.quorum, frozenset.intersection(*subsets)
        among = shared or frozenset().union(*subsets)
        return max(0, min(quorum(len(each)) - len(each - among) for each in subsets)), *flag_words(among, self._words)

    def _count(self, agreements: list[Rel], steps: dict[int, list[Subset]]) -> list[Counts]:
        """The rows that each seed's subsets cover, in order."""
        trials = [(seed, subset) for seed, subsets in steps.items() for subset in subsets]

        def count(slice: int) -> list[tuple[int, ...]]:
            seeds = {seed for seed, _ in trials if seed % len(agreements) == slice}
            mine = [(n, seed, *self._flagged(subset)) for n, (seed, subset) in enumerate(trials) if seed in seeds]
            form = {
                "trials": mine,
                "sieves": [(seed, *self._sieve(steps[seed])) for seed in seeds],
                "words": self._words,
            }
            return self._engine.fetch("rules/trials", agreements=agreements[slice], **form) if mine else []

        counts: list[Counts] = [defaultdict(int) for _ in trials]
        for rows in self._engine.each(count, range(len(agreements))):
            for trial, label, rows_covered in rows:
                counts[trial][label] = rows_covered
        return counts

    def _holds(self, region: Region, concept: int, counts: Counts) -> bool:
        best = concept if self._fitted.concepts.targeted else min(counts, key=lambda label: (-counts[label], label))
        found = self._settings.thresholds.region(counts[best], sum(counts.values()) - counts[best])
        return found is region and (region is Region.NEGATIVE or best == concept)

    def _promise(self, region: Region, concept: int, counts: Counts) -> tuple[bool, float]:
        """How good a step is: a rule that holds, by the rows that it settles; else the nearest to holding."""
        covered, thresholds = sum(counts.values()), self._settings.thresholds
        mostly = self._fitted.concepts.targeted or region is not Region.NEGATIVE
        rows = counts[concept] if mostly else max(counts.values())
        if self._holds(region, concept, counts):
            return True, covered * self._worth(region, rows / covered)
        aim = (1.0, float(thresholds.alpha + thresholds.beta) / 2, 0.0)[region]
        return False, -abs((rows + 0.5) / (covered + 1) - aim)

    def _worth(self, region: Region, share: float) -> float:
        """What a rule saves on a row over deferring it: 1 if it is certain, and next to nothing at its threshold."""
        alpha, beta = map(float, vars(self._settings.thresholds).values())
        if region is Region.POSITIVE and alpha < 1:
            return max((share - alpha) / (1 - alpha), _LEAST_WORTH)
        if region is Region.NEGATIVE and beta > 0 and self._fitted.concepts.targeted:
            return max((beta - share) / beta, _LEAST_WORTH)
        return 1.0

    def _grow(
        self, agreements: list[Rel], region: Region, concepts: dict[int, int], usable: dict[int, Subset]
    ) -> dict[int, tuple[Subset, Counts]]:
        """Each seed's conditions: added until its rule holds, then dropped while it does."""
        holding: dict[int, tuple[Subset, Counts]] = {}
        steps = {seed: [frozenset[int]()] for seed in usable}
        while trials := [(seed, subset) for seed, subsets in steps.items() for subset in subsets]:
            best: dict[int, tuple[tuple[bool, float], Subset, Counts]] = {}
            for (seed, subset), counts in zip(trials, self._count(agreements, steps), strict=True):
                promise = self._promise(region, concepts[seed], counts)
                if seed not in best or promise > best[seed][0]:
                    best[seed] = promise, subset, counts
            steps = {}
            for seed, ((holds, _), subset, counts) in best.items():
                if holds:
                    holding[seed] = subset, counts
                    steps[seed] = [subset - {place} for place in sorted(subset, reverse=True)]
                elif seed not in holding:
                    steps[seed] = [subset | {place} for place in sorted(usable[seed] - subset)]
        return holding

    def _rule(self, region: Region, concept: int, conditions: list[Condition], counts: Counts) -> Rule:
        label = concept
        if region is Region.NEGATIVE:
            label = 1 if self._fitted.concepts.targeted else min(counts, key=lambda each: (-counts[each], each))
            concept = concept if self._fitted.concepts.targeted else label
        quorum, coverage = (
            self._settings.delta.quorum(len(conditions)),
            counts[label] / max(self._fitted.class_sizes[label], 1),
        )
        return Rule(tuple(conditions), quorum, region, concept, counts[label], sum(counts.values()), coverage)


def _greedy_cover(overlaps: dict[int, int], rules: dict[int, Rule], worth: dict[int, float]) -> list[int]:
    """The rules whose new rows are worth the most. Those far behind the best wait: a later round may do better."""
    chosen, first = [], 0.0
    while overlaps:
        gains = {
            seed: worth[seed] * sum(rows for flags, rows in overlaps.items() if flags >> seed & 1) for seed in rules
        }
        seed = max(gains, key=lambda each: (gains[each], -len(rules[each].conditions)))
        first = first or gains[seed]
        if gains[seed] < first / 4:
            break
        chosen.append(seed)
        overlaps = {flags: rows for flags, rows in overlaps.items() if not flags >> seed & 1}
    return chosen
