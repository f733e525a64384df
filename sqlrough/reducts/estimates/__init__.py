"""Searching a large table: samples rank the subsets, and only a winner is counted in full.

The result stays exact. Whatever the samples suggested, the winner is confirmed on all rows, and each of its attributes
is shown to be needed by rows that are lost without it.
"""

from sqlrough.reducts.criterion import Criterion
from sqlrough.reducts.estimates import base, groups
from sqlrough.reducts.estimates.base import Estimate as Estimate
from sqlrough.reducts.estimates.groups import ByGroups
from sqlrough.reducts.estimates.probes import ByProbes as ByProbes

MOST_JOINED_IN_FULL = 2_500
"""With more distinct rows than this, a search under any relation but plain equality goes by probes."""

Scoring = Criterion | Estimate


def estimate_for(criterion: Criterion) -> type[Estimate] | None:
    """None where counting everything is about as quick. Only the table decides, so that answers are repeatable."""
    planner, rows = criterion.planner, criterion.cases.rel.rows
    if planner.delta.strict and planner.by_identity == criterion.everything:
        return ByGroups if rows >= 2 * groups.GROUPED_ROWS else None
    # Where gains offset losses, proving that each attribute is needed takes most of what an exact search does.
    return ByProbes if rows > (base.MOST_COUNTED_AT_ONCE if criterion.may_gain else MOST_JOINED_IN_FULL) else None
