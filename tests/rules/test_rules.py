import math
from collections import Counter
from fractions import Fraction

import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough.rules.conditions import Run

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
        if isinstance(condition, Run):
            return row[condition.feature] in condition.steps or (row[condition.feature], reference.missing) == (
                None,
                "match",
            )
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
def test_rules_are_judged_by_the_rows_that_reach_them(seed):
    table = sample(seed, rows=30, bins=None)
    reference, rules, reached = table.reference(), table.analysis().rules(), set()
    for rule, record in zip(rules.found, rules.records, strict=True):
        rows, region = covered(table, reference, rule.conditions) - reached, record["region"]
        label = record["class"] or str(reference.target)
        assert rows and verdict(reference, rows) == (region, None if region == "negative" else label)
        assert (record["class"] is None) == (reference.target is not None and region != "positive")
        if reference.confidence == "two-sided" and "<=" not in label and not reference.low:
            assert not set({"positive": "≤⊆", "negative": "≥⊇"}.get(region, "")) & set(record["if"])
        concept = reference.concepts[label]
        right = rows - concept if region == "negative" and reference.target is not None else rows & concept
        assert (record["support"], record["confidence"]) == (len(right), len(right) / len(rows))
        reached |= rows
    assert all(rule.conditions for rule in rules.found[:-1])
    if reference.confidence == "granule" and (reference.delta == 1 or reference.missing != "match"):
        assert reached == set(reference.universe)
    assert all(record["support"] >= 3 for record in table.analysis().rules(min_support=3).records)


@pytest.mark.parametrize(
    ("values", "positive", "premise"),
    [
        (range(0, 80, 2), lambda x: x >= 40, "x ≥ 40"),
        (range(0, 80, 2), lambda x: 20 <= x < 60, "20 ≤ x < 60"),
        ([1, 2, 3, 4, 5] * 4, lambda x: x in (2, 3, 4), "x is one of 2, 3, 4"),
        ([0] * 40 + list(range(1, 31)), lambda x: x < 11, "x < 11"),
        ([0] * 40 + list(range(1, 31)), lambda x: 0 < x < 21, "x < 21 and x ≠ 0"),
    ],
)
def test_neighbouring_ranges_are_merged(values, positive, premise):
    frame = pd.DataFrame({"x": values, "d": map(positive, values)})
    rules = sqlrough.Analysis(sqlrough.load(frame, decision="d"), target=True).rules()
    assert [(r["if"], r["support"]) for r in rules.records if r["then"] == "accept"] == [(premise, frame.d.sum())]
    lines = duckdb.sql(rules.sql("frame")).df()
    assert set(lines.x[lines.region == "positive"]) == set(frame.x[frame.d])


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
