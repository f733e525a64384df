"""The reduct methods, one to a file."""

from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.granules import Granules
from sqlrough.reducts.methods.base import RegionMethod
from sqlrough.reducts.methods.cost import Cost
from sqlrough.reducts.methods.entropy import Entropy
from sqlrough.reducts.methods.majority import Majority
from sqlrough.reducts.methods.monotone import Monotone
from sqlrough.reducts.methods.positive import Positive
from sqlrough.theory import named

METHODS: dict[str, type[RegionMethod]] = {each.name: each for each in (Monotone, Entropy, Positive, Cost, Majority)}


def method_named(
    name: str, whole: Granules, epsilon: Fraction = Fraction(0), keep_boundary: bool = False
) -> RegionMethod:
    method = named(METHODS, name, "--method")
    if keep_boundary and method is not Monotone:
        raise SqlroughError("--keep-boundary goes with --method monotone only.")
    return Monotone(whole, epsilon, True) if keep_boundary else method(whole, epsilon)
