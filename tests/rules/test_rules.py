import math
from collections import Counter
from fractions import Fraction

import pandas as pd
import pytest

import sqlrough

from reference import at_least_as_good
from samples import sample


def value_of(kind, texts):
    if texts[0] is None:
        return None
    if kind in ("nominal", "set"):
        return texts[0] if kind == "nominal" else frozenset(texts[0])
    return tuple(map(float, texts)) if len(texts) == 2 else float(texts[0])


def covered(table, reference, conditions):
    def meets(row, condition):
        kind = table.kinds[condition.feature]
        mine, theirs = value_of(kind, condition.values), row[condition.feature]
        if mine is None or theirs is None:
            return reference.missing == "match" or mine == theirs
        if condition.comparisons[0].sign == "=":
            return mine == theirs
        upward = condition.comparisons[0].sign in "≥⊇"
        return at_least_as_good(kind, *((theirs, mine) if upward else (mine, theirs)))

    quorum = (
        min(1, len(conditions))
        if reference.delta == "weak"
        else math.ceil(Fraction(str(reference.delta)) * len(conditions))
    )
    return {x for x, row in enumerate(reference.rows) if sum(meets(row, each) for each in conditions) >= quorum}


def verdict(reference, rows):
    inside = Counter({label: len(rows & concept) for label, concept in reference.concepts.items()})
    label, (alpha, beta) = max(inside, key=inside.__getitem__), reference.thresholds
    share = Fraction(inside[label], len(rows))
    region = "positive" if share >= alpha else "negative" if share <= beta else "boundary"
    return (region, None if region == "negative" else label)


@pytest.mark.parametrize("seed", range(30))
def test_rules_keep_their_region_are_short_and_cover_the_rows(seed):
    table = sample(seed, rows=30, bins=None)
    reference, rules, reached = table.reference(), table.analysis().rules(), set()
    for rule, record in zip(rules.found, rules.records, strict=True):
        rows, goal = covered(table, reference, rule.conditions), (record["region"], record["class"])
        goal = ("negative", None) if goal[0] == "negative" else goal
        assert verdict(reference, rows) == goal
        concept = reference.concepts[record["class"]]
        right = rows - concept if goal[0] == "negative" and reference.target is not None else rows & concept
        assert (record["support"], record["confidence"]) == (len(right), len(right) / len(rows))
        for spare in rule.conditions:
            assert (
                verdict(reference, covered(table, reference, [each for each in rule.conditions if each is not spare]))
                != goal
            )
        reached |= rows
    if reference.confidence == "granule" and (reference.delta == 1 or reference.missing != "match"):
        assert reached == set(reference.universe)


def test_rules_read_in_the_users_own_words():
    frame = pd.DataFrame(
        {
            "income": [4200, 5000, 4200, 900, 900],
            "tests": ["{a, b}", "{a, b}", "{a}", "{a, b}", "{}"],
            "ok": [1, 1, 0, 0, 0],
        }
    )
    text = str(
        sqlrough.Analysis(sqlrough.load(frame, decision="ok"), relation="dominance", target=1, alpha=1, beta=0).rules()
    )
    assert "IF income ≥ 4200 AND tests ⊇ {a, b} THEN accept  (support 2, confidence 1, coverage 1)" in text
    assert "IF income ≤ 900 THEN reject" in text


def test_bins_and_quorums_are_spelled_out():
    frame = pd.DataFrame({"age": range(0, 80, 2), "d": [0] * 10 + [1] * 10 + [0] * 20})
    assert "IF 20 ≤ age < 40 THEN decided as 1" in str(sqlrough.Analysis(sqlrough.load(frame, decision="d")).rules())
    table = sample(
        1, 80, ["nominal"] * 7, levels=2, classes=2, gaps=0, relation="equality", delta=0.7, alpha=0.9, beta=0.1
    )
    rules = table.analysis().rules()
    assert all(
        ("at least" in record["if"]) == (len(rule.conditions) > 3)
        for rule, record in zip(rules.found, rules.records, strict=True)
    )
    capped = table.analysis().rules(max_rules=1)
    assert len(capped) == 1 and capped.capped
