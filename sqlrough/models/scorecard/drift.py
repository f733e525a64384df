"""Patterns fade with time. Where held-out rows are later than the rest, they show by how much."""

from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.solver import Solution
from sqlrough.models.scorecard.terms import Term

_SHARES = (1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)
_CLEAR_GAIN = 2.0
"""In log loss."""


def lasting_share(later: Rows, terms: list[Term]) -> float:
    """How much of the points holds on later rows. Their base is fitted anew, so that only the tables are judged."""
    best, least = _SHARES[0], Solution(later, _scaled(terms, _SHARES[0])).loss - _CLEAR_GAIN
    for share in _SHARES[1:]:
        if (loss := Solution(later, _scaled(terms, share)).loss) < least:
            best, least = share, loss
        elif best < 1:
            break
    return best


def faded(rows: Rows, terms: list[Term], share: float) -> list[Term]:
    return terms if share == 1 else Solution(rows, _scaled(terms, share)).terms


def _scaled(terms: list[Term], share: float) -> list[Term]:
    return [terms[0], *(term.frozen_at(share * term.points) for term in terms[1:])]
