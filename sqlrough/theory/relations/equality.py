"""Equality: two values match if they are the same, or lie in the same bin."""

from sqlrough.theory.comparisons import SAME, SAME_SET, Comparison
from sqlrough.theory.kinds import Family
from sqlrough.theory.relations.base import Compared, Relation


def equal(column: Compared) -> tuple[Comparison, ...]:
    return (SAME_SET if column.family is Family.LIST else SAME,) * column.kind.traits.parts


EQUALITY = Relation("equality", equal, binned=True)
