"""A scorecard's rules: the leaves of its tree that decide, once it is cut back to the few that save the most."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from sqlrough.columns import ColumnSpec
from sqlrough.granules.measures import Outcomes
from sqlrough.models import Scorecard
from sqlrough.models.axis import Axis
from sqlrough.models.scorecard.card import Branch
from sqlrough.rules.rule import Rule
from sqlrough.theory import Loss

MOST_RULES = 15
_PRICE_OF_RULE = 5e-4
"""A further rule must save this share of what deferring every row would cost."""
_REAL_SUPPORT, _REAL_SHARE = 20, 0.02
"""By default a rule must be right about so many rows or, on a small table, about this share of them."""


@dataclass(frozen=True)
class Among:
    """A condition: the row has one of some codes on an axis."""

    axis: Axis
    codes: tuple[int, ...]

    @property
    def feature(self) -> int:
        return self.axis.feature

    @property
    def values(self) -> tuple[str, ...]:
        """The constants that it may be written with."""
        return (*self.axis.cuts, *self.axis.special, *self.axis.labels)

    def text(self, spec: ColumnSpec) -> str:
        text = self.axis.condition(spec, self.codes)
        return f"({text})" if ", or " in text else text


_Path = dict[Axis, tuple[int, ...]]
_Leaf = tuple[Branch, _Path]


def rules_of(card: Scorecard, most: int | None, min_support: int | None) -> list[Rule]:
    """No row meets two of those that decide. The last rule defers all other rows, if they warrant that."""
    least = min_support or math.ceil(min(_REAL_SUPPORT, _REAL_SHARE * sum(card.tree.rows)))
    leaves = _merged(card, _deciding_leaves(card, most or MOST_RULES - 1, least))
    rules = sorted((_rule(card, *leaf) for leaf in leaves), key=lambda rule: (rule.region, -rule.covered))
    if any((rest := _sum(card.tree, [branch for branch, _ in leaves], -1)).rows) and len(rules) < (most or MOST_RULES):
        last = _rule(card, rest, {})
        rules += [last] * (not last.region.decides(card.concepts.targeted) and last.support >= (min_support or 0))
    return rules


def _deciding_leaves(card: Scorecard, most: int, least: int) -> list[_Leaf]:
    loss, targeted = card.settings.loss or _implied(card), card.concepts.targeted
    price = _PRICE_OF_RULE * float(max(loss.bp, loss.bn, min(loss.pn, loss.np) / 4)) * sum(card.tree.expected)

    def best(branch: Branch, path: _Path) -> dict[int, tuple[float, list[_Leaf]]]:
        """The least loss that the card expects, for each number of rules."""
        rule = _rule(card, branch, path)
        expected = Outcomes.of_decision(branch.expected, rule.concept, rule.region, targeted)
        found: dict[int, tuple[float, list[_Leaf]]] = {0: (float(expected.all_deferred().loss(loss)), [])}
        if rule.region.decides(targeted) and rule.support >= least:
            # One decision for all rows stands unless rules beat it, whatever it saves over deferring.
            found[1] = float(expected.loss(loss)) + price * bool(path), [(branch, path)]
        if branch.axis:
            left, right = (best(child, path | {branch.axis: child.codes}) for child in branch.children)
            for count, one, other in ((a + b, left[a], right[b]) for a in left for b in right if 0 < a + b <= most):
                if one[0] + other[0] < found.get(count, (math.inf,))[0]:
                    found[count] = one[0] + other[0], one[1] + other[1]
        return found

    return min(best(card.tree, {}).values(), key=lambda each: each[0])[1]


def _merged(card: Scorecard, leaves: list[_Leaf]) -> list[_Leaf]:
    """Leaves that say the same, and differ only in labels or in neighbouring ranges, become one."""
    for one, other in combinations(leaves, 2):
        if _rule(card, *one).verdict == _rule(card, *other).verdict and (path := _joined(one[1], other[1])) is not None:
            rest = [leaf for leaf in leaves if leaf is not one and leaf is not other]
            return _merged(card, [(_sum(one[0], [other[0]], 1), path), *rest])
    return leaves


def _joined(one: _Path, other: _Path) -> _Path | None:
    if one.keys() != other.keys() or len(differing := [axis for axis in one if one[axis] != other[axis]]) != 1:
        return None
    [axis] = differing
    codes = tuple(sorted({*one[axis], *other[axis]}))
    if (
        axis.ordered
        and (known := [code for code in codes if code >= axis.first])
        and known[-1] - known[0] >= len(known)
    ):
        return None
    return {each: own for each, own in (one | {axis: codes}).items() if len(own) < each.size}


def _sum(first: Branch, others: list[Branch], sign: int) -> Branch:
    def total(name: str) -> tuple[int, ...]:
        columns = zip(*(getattr(each, name) for each in (first, *others)), strict=True)
        return tuple(own + sign * sum(rest) for own, *rest in columns)

    return Branch(total("rows"), total("expected"), held_out=total("held_out"))


def _implied(card: Scorecard) -> Loss:
    """Losses that have the card's thresholds, or nearly so where those are 0 or 1."""
    alpha, beta = (
        min(max(each, Fraction(1, 1000)), Fraction(999, 1000)) for each in vars(card.settings.thresholds).values()
    )
    return Loss(pn=1 / (1 - alpha), np=1 / beta)


def _rule(card: Scorecard, branch: Branch, path: _Path) -> Rule:
    conditions = tuple(Among(*each) for each in path.items())
    return Rule.warranted(card, conditions, len(conditions), branch.rows, branch.held_out)
