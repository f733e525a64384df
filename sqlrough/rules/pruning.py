"""A scorecard's rules: the leaves of its tree, once that is cut back to the few that save the most."""

import math
from dataclasses import dataclass
from fractions import Fraction

from sqlrough.columns import ColumnSpec
from sqlrough.granules.measures import Outcomes
from sqlrough.models import Scorecard
from sqlrough.models.scorecard.axis import Axis
from sqlrough.models.scorecard.card import Branch
from sqlrough.rules.rule import Rule
from sqlrough.theory import IN_TARGET, REST, Loss, Region

MOST_RULES = 15
_PRICE_OF_RULE = 5e-4
"""A further rule must save this share of what deferring every row would cost."""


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
        return (*self.axis.cuts, *self.axis.labels)

    def text(self, spec: ColumnSpec) -> str:
        text = self.axis.condition(spec, self.codes)
        return f"({text})" if text.endswith(", or missing") else text


_Leaves = list[tuple[Branch, dict[Axis, tuple[int, ...]]]]


def rules_of(card: Scorecard, most: int, min_support: int) -> list[Rule]:
    """No row meets two of them, so their figures count the rows that reach them in any order."""
    loss = card.settings.loss or _implied(card)
    price = _PRICE_OF_RULE * float(max(loss.bp, loss.bn, min(loss.pn, loss.np) / 4)) * sum(card.tree.expected)

    def best(branch: Branch, path: dict[Axis, tuple[int, ...]]) -> dict[int, tuple[float, _Leaves]]:
        """The least expected loss for each number of leaves."""
        found = {1: (_expected_loss(card, loss, branch), [(branch, path)])}
        if branch.axis and all(_rule(card, child, {}).support >= min_support for child in branch.children):
            left, right = (best(child, path | {branch.axis: child.codes}) for child in branch.children)
            for count, other in ((a + b, (left[a], right[b])) for a in left for b in right if a + b <= most):
                if (total := other[0][0] + other[1][0] + price) < found.get(count, (math.inf,))[0]:
                    found[count] = total, other[0][1] + other[1][1]
        return found

    _, leaves = min(best(card.tree, {}).values(), key=lambda each: each[0])
    return [rule for branch, path in leaves if (rule := _rule(card, branch, path)).support >= min_support]


def _implied(card: Scorecard) -> Loss:
    """Losses that have the card's thresholds, or nearly so where those are 0 or 1."""
    alpha, beta = (
        min(max(each, Fraction(1, 1000)), Fraction(999, 1000)) for each in vars(card.settings.thresholds).values()
    )
    return Loss(pn=1 / (1 - alpha), np=1 / beta)


def _verdict(card: Scorecard, branch: Branch) -> tuple[int, Region]:
    """What its own rows warrant."""
    concept = IN_TARGET if card.concepts.targeted else branch.rows.index(max(branch.rows))
    return concept, card.settings.thresholds.region(Fraction(branch.rows[concept], sum(branch.rows)))


def _expected_loss(card: Scorecard, loss: Loss, branch: Branch) -> float:
    concept, region = _verdict(card, branch)
    sides = {(region, True): branch.expected[concept], (region, False): sum(branch.expected) - branch.expected[concept]}
    return float(Outcomes(sides, card.concepts.targeted).loss(loss))


def _rule(card: Scorecard, branch: Branch, path: dict[Axis, tuple[int, ...]]) -> Rule:
    concept, region = _verdict(card, branch)
    label = REST if region is Region.NEGATIVE and card.concepts.targeted else concept
    conditions, support = tuple(Among(*each) for each in path.items()), branch.rows[label]
    coverage = support / max(card.class_sizes[label], 1)
    return Rule(conditions, len(conditions), region, concept, support, sum(branch.rows), coverage)
