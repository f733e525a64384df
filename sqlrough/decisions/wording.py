"""Rules in the users' own names and values."""

from typing import Any

from sqlrough.decisions.features import SET, Feature
from sqlrough.decisions.model import Fitted
from sqlrough.decisions.rules import Condition, Rule
from sqlrough.theory.kinds import Kind, Test
from sqlrough.theory.losses import Region

_SIGNS = {Test.SAME: "=", Test.AT_LEAST: "≥", Test.AT_MOST: "≤", Test.COVERS: "⊇", Test.WITHIN: "⊆"}
_BRACKETS = {Kind.INTERVAL: "[{}]", Kind.INTUITIONISTIC: "<{}>"}


def premise(rule: Rule, fitted: Fitted) -> str:
    conditions = [condition_text(each, fitted.features[each.feature]) for each in rule.conditions]
    if rule.quorum < len(conditions):
        return f"at least {rule.quorum} of ({'; '.join(conditions)})"
    return " AND ".join(conditions) or "anything"


def conclusion(rule: Rule, fitted: Fitted) -> str:
    if fitted.concepts.targeted:
        return rule.region.action
    return f"decided as {fitted.labels[rule.concept]}" if rule.region is Region.POSITIVE else "undecided"


def condition_text(condition: Condition, feature: Feature) -> str:
    name, first = feature.column, condition.values[0]
    if first is None:
        return f"{name} is missing"
    if feature.bins:
        return _in_bin(feature, int(first))
    if feature.origin.order:
        shown = feature.origin.order[int(first)]
    elif feature.types[0] == SET:
        shown = "{" + ", ".join(first) + "}"
    else:
        shown = _BRACKETS.get(feature.kind, "{}").format(", ".join(_plain(each, feature) for each in condition.values))
    return f"{name} {_SIGNS[condition.tests[0]]} {shown}"


def _in_bin(feature: Feature, code: int) -> str:
    assert feature.bins
    name, (own, cuts) = (
        feature.column,
        ([_plain(each, feature) for each in texts] for texts in (feature.bins.own, feature.bins.cuts)),
    )
    if code > len(cuts):
        return f"{name} = {own[code - len(cuts) - 1]}"
    low, high = cuts[code - 1] if code else None, cuts[code] if code < len(cuts) else None
    text = (
        f"{low} ≤ {name} < {high}"
        if low and high
        else f"{name} ≥ {low}"
        if low
        else f"{name} < {high}"
        if high
        else f"{name} is known"
    )
    inside = [each for each in own if (not low or _key(low) <= _key(each)) and (not high or _key(each) < _key(high))]
    return f"{text} (but not {', '.join(inside)})" if inside else text


def _key(text: str) -> Any:
    try:
        return float(text)
    except ValueError:
        return text  # a date, whose text sorts as it does


def _plain(text: str, feature: Feature) -> str:
    number = feature.origin.types[0].startswith(("DOUBLE", "FLOAT", "DECIMAL")) and "." in text and "e" not in text
    return text.rstrip("0").rstrip(".") if number else text
