"""Dominance: y matches x if it is at least as good. Each kind says what that means for it."""

from sqlrough.theory.relations.base import Missing, Relation
from sqlrough.theory.relations.equality import equal

DOMINANCE = Relation(
    "dominance", lambda column: column.kind.traits.dominance or equal(column), Missing.MATCH, ordered=True
)
