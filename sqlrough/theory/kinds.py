"""The kinds of attribute: what their values are made of, and when one is at least as good as another."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sqlrough.theory.comparisons import AT_LEAST, AT_MOST, COVERS, Comparison


class Family(StrEnum):
    """Database types, as far as they differ for us."""

    TEXT = "text"
    INTEGER = "integer"
    FLOAT = "float"
    DECIMAL = "decimal"
    DATE = "date"
    TIME = "time"
    DURATION = "duration"
    BOOLEAN = "boolean"
    LIST = "list"
    STRUCT = "struct"
    OTHER = "other"


NUMBERS = (Family.INTEGER, Family.FLOAT, Family.DECIMAL)
ORDERED = (*NUMBERS, Family.DATE, Family.TIME, Family.DURATION)


@dataclass(frozen=True)
class Traits:
    families: Collection[Family]
    dominance: tuple[Comparison, ...] = ()
    """What "at least as good" asks of each part of a value. Without any, the values must be equal."""
    measured: bool = False
    """Whether values are measurements, which equality cuts into bins."""
    written: str = "{}"
    faults: Mapping[str, str] = field(default_factory=dict)
    """SQL conditions on the parts that no value may meet, with what to say of one that does."""

    @property
    def parts(self) -> int:
        return len(self.dominance) or 1


class Kind(StrEnum):
    NOMINAL = "nominal"
    REAL = "real"
    ORDINAL = "ordinal"
    FUZZY = "fuzzy"
    SET = "set"
    INTERVAL = "interval"
    INTUITIONISTIC = "intuitionistic"

    @property
    def traits(self) -> Traits:
        return _TRAITS[self]


_OUTSIDE = {"{0} NOT BETWEEN 0 AND 1": "is not between 0 and 1, as a fuzzy value must be."}
_HALF_MISSING = {"({0} IS NULL) <> ({1} IS NULL)": "lacks one of its two numbers. Give both or neither."}
_REVERSED = {"{0} > {1}": "has its low end above its high end. Mend it, or declare another kind."}
_NO_DEGREES = {
    "{0} + {1} - 1 > {rounding}": "has μ + ν > 1. Lower one of them.",
    "least({0}, {1}) < 0": "has a negative degree; μ and ν must be at least 0.",
}
_TRAITS = {
    Kind.NOMINAL: Traits(tuple(Family)),
    Kind.REAL: Traits(ORDERED, (AT_LEAST,), measured=True),
    Kind.ORDINAL: Traits(ORDERED, (AT_LEAST,)),
    Kind.FUZZY: Traits(NUMBERS, (AT_LEAST,), measured=True, faults=_OUTSIDE),
    Kind.SET: Traits([Family.LIST], (COVERS,)),
    Kind.INTERVAL: Traits(ORDERED, (AT_LEAST, AT_LEAST), written="[{}]", faults=_HALF_MISSING | _REVERSED),
    Kind.INTUITIONISTIC: Traits(NUMBERS, (AT_LEAST, AT_MOST), written="<{}>", faults=_HALF_MISSING | _NO_DEGREES),
}


MEMBERSHIP_NAMES = {"mu", "μ", "membership"}
"""A struct of two fields is an intuitionistic value if its first has such a name, and else an interval."""
