"""The relations, one to a file: which comparisons each asks of an attribute."""

from sqlrough.theory.relations.base import Missing, Relation
from sqlrough.theory.relations.dominance import DOMINANCE
from sqlrough.theory.relations.equality import EQUALITY
from sqlrough.theory.relations.tolerance import TOLERANCE

RELATIONS = {each.name: each for each in (EQUALITY, DOMINANCE, TOLERANCE)}

__all__ = ["DOMINANCE", "EQUALITY", "RELATIONS", "Missing", "Relation"]
