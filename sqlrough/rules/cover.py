"""A small set of short rules that covers the rows, found as LEM2 and DomLEM find theirs.

Each round takes a few uncovered rows as seeds, grows a rule from each one's own values until the rows that it covers
have the seed's region, drops the conditions that it can spare, and keeps the rules that cover the most.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from sqlrough.engines import DuckDB, Rel
from sqlrough.granules import WORD_BITS, GranuleCounter
from sqlrough.granules.plans.masks import flag_words
from sqlrough.models import MatchingModel, encode_features, value_types
from sqlrough.rules.conditions import Condition
from sqlrough.rules.rule import Rule
from sqlrough.theory import REST, SAME, SAME_SET, Comparison, Missing, Region, Subset

MOST_RULES = 500
_MOST_SEEDS = 60
_MOST_PAIRS = 3_000_000
_LEAST_WORTH = 0.05


class _Covered(NamedTuple):
    """The rows that a trial rule covers: see rules/trials.sql."""

    rows: int
    own: int
    best: int
    support: int
    region: int


class _Step(NamedTuple):
    """A seed's trials: its `base` conditions with one of the `places` added or dropped. None changes nothing."""

    base: Subset
    places: Sequence[int | None]

    def subset(self, place: int | None) -> Subset:
        return self.base if place is None else self.base ^ {place}


def _trials(steps: dict[int, _Step]) -> list[tuple[int, int | None]]:
    return [(seed, place) for seed, step in steps.items() for place in step.places]


def rules_of(
    engine: DuckDB, model: MatchingModel, most: int, min_support: int, regions: Sequence[Region] = tuple(Region)
) -> tuple[list[Rule], bool]:
    """The rules for some `regions` of a model's first view, and whether there would be more than `most`."""
    cover, rules = _Cover(engine, model, min_support), list[Rule]()
    open_regions, rounds = list(regions), 0
    while open_regions and len(rules) < most:
        engine.monitor.progress("Covering rows", cover.rows.rows - cover.uncovered.rows, cover.rows.rows)
        region = open_regions[rounds % len(open_regions)]
        found = cover.round(region, rounds)
        rounds += 1
        if found is None:
            open_regions.remove(region)
        rules += found or []
    return rules[:most], len(rules) > most or bool(open_regions and cover.uncovered.rows)


class _Cover:
    def __init__(self, engine: DuckDB, model: MatchingModel, min_support: int) -> None:
        self._engine, self._model, self._min_support = engine, model, min_support
        view = model.views[0]
        learnt = model.settings.delta.quorum(len(view.features)) != view.quorum
        self._settings = replace(model.settings, delta=view.delta) if learnt else model.settings
        self._features = model.evidence(engine)
        encoded = encode_features(engine, self._features, model.features, self._settings, model.concepts)
        self._codebook, self._usable = encoded.codebook, frozenset(view.features)
        counter = GranuleCounter(encoded, self._settings)
        granules, self._region_rule = counter.granules(self._usable), counter.region_rule
        self._words = math.ceil(len(model.features) / WORD_BITS)
        form = {"words": self._codebook.words, "parts": self._codebook.parts()} | granules.form
        self.rows = self.uncovered = engine.table("rules/goals", rows=encoded.rows, **form)

    def round(self, region: Region, number: int) -> list[Rule] | None:
        """Some more rules for a region, or None once its rows are all covered."""
        engine, most = self._engine, max(4, min(_MOST_SEEDS, _MOST_PAIRS // self.rows.rows))
        choice = {"region": int(region), "words": self._codebook.words, "round": number, "most": most}
        seeds = engine.table("rules/seeds", uncovered=self.uncovered, **choice)
        if not seeds.rows:
            return None
        rows = engine.fetch(
            "rules/seed_values", seeds=seeds, features=self._features, types=value_types(self._model.features)
        )
        concepts = {seed: concept for seed, concept, *_ in rows}
        conditions = {row[0]: self._conditions(region, row[2:]) for row in rows}
        attributes = [each.compared(partial(self._comparison, region)) for each in self._codebook.attributes]
        form = {"seeds": seeds, "attributes": attributes, "bits": WORD_BITS}
        agreements = engine.each(
            lambda slice: engine.table("rules/agreements", rows=self.rows, slice=slice, slices=engine.threads, **form),
            range(engine.threads),
        )
        grown = self._grow(agreements, region, concepts, {seed: frozenset(each) for seed, each in conditions.items()})
        rules = {
            seed: self._rule(region, [conditions[seed][a] for a in sorted(subset)], counts)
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
        done = {"coverage": coverage, "seeds": seeds, "chosen": sum(1 << seed for seed in chosen), "failed": failed}
        self.uncovered = engine.table("rules/uncovered", uncovered=self.uncovered, **done)
        return [rules[seed] for seed in chosen]

    def _comparison(self, region: Region, comparison: Comparison) -> Comparison:
        """Two-sided rules accept rows as good as the seed, reject rows as bad, and defer rows like it."""
        alike = comparison if comparison.is_equality else SAME_SET if comparison.on_bits else SAME
        return (comparison, alike, comparison.reverse)[region] if self._settings.two_sided else comparison

    def _conditions(self, region: Region, values: tuple[Any, ...]) -> dict[int, Condition]:
        conditions, cells = {}, iter(values)
        for number, spec in enumerate(self._model.features):
            own, comparisons = (
                tuple(next(cells) for _ in spec.types),
                spec.comparisons(self._settings.relation, self._model.downward),
            )
            if number in self._usable and (own[0] is not None or self._settings.missing is not Missing.MATCH):
                conditions[number] = Condition(
                    number, tuple(self._comparison(region, each) for each in comparisons), own
                )
        return conditions

    def _flagged(self, subset: Subset) -> tuple[int, ...]:
        return self._settings.delta.quorum(len(subset)), *flag_words(subset, self._words)

    def _count(self, agreements: list[Rel], steps: dict[int, _Step], concepts: dict[int, int]) -> list[_Covered]:
        """The rows that each seed's trials cover, in order. Only what a trial changes is sent with it."""
        quorum, numbered = self._settings.delta.quorum, enumerate(_trials(steps))
        trials = [
            (number, seed, concepts[seed], *((0, 0) if place is None else (place // WORD_BITS, 1 << place % WORD_BITS)))
            for number, (seed, place) in numbered
        ]

        def count(slice: int) -> list[tuple[int, ...]]:
            own = {seed: step for seed, step in steps.items() if seed % len(agreements) == slice and step.places}
            if not own:
                return []
            bases = [
                (seed, quorum(len(step.subset(step.places[0]))), *flag_words(step.base, self._words))
                for seed, step in own.items()
            ]
            form = {"trials": [trial for trial in trials if trial[1] in own], "bases": bases, "words": self._words}
            return self._engine.fetch(
                "rules/trials", agreements=agreements[slice], region_rule=self._region_rule, **form
            )

        return [_Covered(*row[1:]) for row in sorted(chain(*self._engine.each(count, range(len(agreements)))))]

    def _promise(self, region: Region, concept: int, covered: _Covered) -> tuple[bool, float]:
        """How good a step is: a rule that holds, by the rows that it settles; else the nearest to holding."""
        thresholds, rows = self._settings.thresholds, covered.support if region is Region.NEGATIVE else covered.own
        if covered.region == region and (region is Region.NEGATIVE or covered.best == concept):
            return True, covered.rows * self._worth(region, rows / covered.rows)
        aim = (1.0, float(thresholds.alpha + thresholds.beta) / 2, 0.0)[region]
        return False, -abs((rows + 0.5) / (covered.rows + 1) - aim)

    def _worth(self, region: Region, share: float) -> float:
        """What a rule saves on a row over deferring it: 1 if it is certain, and next to nothing at its threshold."""
        alpha, beta = map(float, vars(self._settings.thresholds).values())
        if region is Region.POSITIVE and alpha < 1:
            return max((share - alpha) / (1 - alpha), _LEAST_WORTH)
        if region is Region.NEGATIVE and beta > 0 and self._model.concepts.targeted:
            return max((beta - share) / beta, _LEAST_WORTH)
        return 1.0

    def _grow(
        self, agreements: list[Rel], region: Region, concepts: dict[int, int], usable: dict[int, Subset]
    ) -> dict[int, tuple[Subset, _Covered]]:
        """Each seed's conditions: added until its rule holds, then dropped while it does."""
        holding: dict[int, tuple[Subset, _Covered]] = {}
        steps = {seed: _Step(frozenset(), [None]) for seed in usable}
        while trials := _trials(steps):
            best: dict[int, tuple[tuple[bool, float], Subset, _Covered]] = {}
            for (seed, place), counts in zip(trials, self._count(agreements, steps, concepts), strict=True):
                promise = self._promise(region, concepts[seed], counts)
                if seed not in best or promise > best[seed][0]:
                    best[seed] = promise, steps[seed].subset(place), counts
            steps = {}
            for seed, ((holds, _), subset, counts) in best.items():
                if holds:
                    holding[seed] = subset, counts
                    steps[seed] = _Step(subset, sorted(subset, reverse=True))
                elif seed not in holding:
                    steps[seed] = _Step(subset, sorted(usable[seed] - subset))
        return holding

    def _rule(self, region: Region, conditions: list[Condition], covered: _Covered) -> Rule:
        outside = region is Region.NEGATIVE and self._region_rule.targeted
        label, support = (REST, covered.rows - covered.own) if outside else (covered.best, covered.support)
        quorum = self._settings.delta.quorum(len(conditions))
        return Rule(tuple(conditions), quorum, region, covered.best, label, support, covered.rows)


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
