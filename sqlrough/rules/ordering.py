"""From the papers' rules, which overlap, to a list in which each is judged by the rows that reach it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from sqlrough.engines import DuckDB, Rel
from sqlrough.models import MatchingModel
from sqlrough.rules.conditions import Run, implies
from sqlrough.rules.rule import Rule
from sqlrough.theory import Missing, Region


def as_list(
    engine: DuckDB, model: MatchingModel, rules: list[Rule], min_support: int, regions: Sequence[Region] = tuple(Region)
) -> list[Rule]:
    """Rules that decide start out first, and one with no conditions last. Those that come to other `regions` go."""
    evidence, targeted = model.evidence(engine), model.concepts.targeted
    rules = sorted(rules, key=lambda rule: (not rule.conditions, not rule.region.decides(targeted), rule.order()))
    rules = _merged(model, rules)
    while True:  # dropping or merging a rule changes the rows that reach those after it
        reached = _reached(engine, evidence, model, rules)
        supported = (rule for rule in reached if rule.support >= min_support or min_support == 1)
        rules = _without_nested(model, _merged(model, [rule for rule in supported if rule.region in regions]))
        if len(rules) == len(reached):
            return rules


def _reached(engine: DuckDB, evidence: Rel, model: MatchingModel, rules: list[Rule]) -> list[Rule]:
    """Those that some row reaches."""
    found: dict[int, list[int]] = {}
    form = {"rules": rules, "features": model.features, "wild": model.settings.missing is Missing.MATCH}
    for number, label, rows in engine.fetch("rules/reached", rows=evidence, **form):
        found.setdefault(number, [0] * model.concepts.classes)[label] = rows
    own = ((rule, found[number]) for number, rule in enumerate(rules, 1) if number in found)
    judged = [(rule, Rule.warranted(model, rule.conditions, rule.quorum, rows)) for rule, rows in own]
    # "At least" may only accept and "at most" only reject, so such a rule goes if its rows warrant something else.
    kept = [new for old, new in judged if not model.settings.two_sided or new.region is old.region]
    return (
        kept
        if len(kept) == len(judged)
        else _reached(engine, evidence, model, [old for old, new in judged if new in kept])
    )


def _without_nested(model: MatchingModel, rules: list[Rule]) -> list[Rule]:
    """Among neighbours that say the same, a rule can go if a later one asks less of the same attributes."""

    def within(narrow: Rule, wide: Rule) -> bool:
        own = {test.feature: test for test in narrow.conditions}
        strict = all(each.quorum == len(each.conditions) for each in (narrow, wide))
        return strict and all(
            implies(own.get(test.feature), test, model.features[test.feature]) for test in wide.conditions
        )

    runs = (list(run) for _, run in groupby(rules, key=lambda rule: rule.verdict))
    return [
        rule
        for run in runs
        for place, rule in enumerate(run, 1)
        if not any(within(rule, later) for later in run[place:])
    ]


def _merged(model: MatchingModel, rules: list[Rule]) -> list[Rule]:
    """Rules that differ only in neighbouring ranges become one, in the first one's place. Its figures are stale."""
    kept = dict(enumerate(rules))
    while True:
        alike, used = dict[object, list[tuple[int, Run]]](), set[int]()
        for number, rule in list(kept.items()):
            for place, test in enumerate(rule.conditions):
                spec = model.features[test.feature]
                if number in used or not (run := Run.of(test, spec)):
                    continue
                before, after = rule.conditions[:place], rule.conditions[place + 1 :]
                earlier = alike.setdefault((rule.verdict, rule.quorum, test.feature, repr((before, after))), [])
                for first, other in earlier:
                    if first not in used and (both := other.joined(run, spec)):
                        kept[first] = replace(kept[first], conditions=(*before, both, *after))
                        used |= {first, number}
                        del kept[number]
                        break
                earlier.append((number, run))
        if not used:
            return list(kept.values())
