"""The one description of a column. Inference makes it, a model saves it, and sql/cells reads every cell by it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from sqlrough.columns import shapes, spellings
from sqlrough.columns.bins import Bins
from sqlrough.engines import TEXT, TypeName, family_of
from sqlrough.io.options import NOT_A_NUMBER, Case, DateOrder, Decimal, Reading
from sqlrough.theory import NUMBERS, Comparison, Family, Kind, Relation
from sqlrough.theory.relations.base import Radius

_READERS = dict.fromkeys(NUMBERS, "number") | {Family.TEXT: "label", Family.LIST: "set", Family.DATE: "date"}
_PROBLEMS = {
    "number": "is no number, read like the others. Mend it, or see --na and --decimal.",
    "date": "is no date, read like the others. Mend it, or see --na and --date-order.",
    "set": "is no set such as {a, b}. Mend it, or see --na.",
}
THOUSANDS_OR_DECIMALS = "may have a thousands mark or a decimal mark. Give --decimal point or --decimal comma."
FEW_LABELS = 32
"""Up to this many labels are told apart by CASE; more by a join or a look-up."""
BOOLEANS = ("false", "true")


@dataclass(frozen=True)
class ColumnSpec:
    name: str
    kind: Kind = Kind.NOMINAL
    type: TypeName = TEXT
    """What a cell is read as, before any order or cuts."""
    missing: tuple[str, ...] = ("", "?")
    decimal: Decimal | None = None
    """It settles 1.200 and 1,200. Without it the second cannot be read, nor the first if numbers were `whole`."""
    unit: str = ""
    """The currency or percent sign. A number with another cannot be read."""
    whole: bool = False
    fractions: bool = False
    """Its numbers lay between 0 and 1. So true and false are 1 and 0, and 5% is not 5."""
    date_order: DateOrder | None = None
    """Without it, 01/02/2024 cannot be read. A time with an offset is taken in UTC, and one without as it stands."""
    case: Case | None = None
    labels: tuple[str, ...] | None = None
    """The labels or elements that were learnt from. A cell that spells one of them otherwise is read as it."""
    order: tuple[str, ...] | None = None
    split: str | None = None
    ends: tuple["ColumnSpec", ...] = ()
    """The two parts of an interval or intuitionistic value, each named for the column that holds it."""
    end: int = 0
    """Of such a part: 1 or 2, if both lie in one cell."""
    special: tuple[str, ...] = ()
    """Numbers that are codes. Each is a value of its own, outside the order."""
    cuts: Bins | None = None
    radius: Radius | None = None
    prefer_low: bool = False
    recorded: bool = True
    """False if it comes from a model of format 1, which did not record the decimal mark or date order."""

    patterns: ClassVar[dict[str, str]] = shapes.PATTERNS

    @property
    def family(self) -> Family:
        return family_of(self.type)

    @property
    def parts(self) -> tuple["ColumnSpec", ...]:
        return self.ends or (self,)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(part.name for part in self.parts))

    @property
    def types(self) -> tuple[str, ...]:
        """Of its values, after any order or cuts."""
        return ("INTEGER",) if self.cuts or self.order else tuple(part.type for part in self.parts)

    @property
    def reader(self) -> str:
        """Its template in sql/cells."""
        return _READERS.get(self.family, "plain")

    @property
    def problem(self) -> str | None:
        """What to say of a cell that cannot be read. A label outside an order is missing instead."""
        if self.reader == "label" or (self.order and self.reader == "number"):
            return None
        if self.end:
            return (
                f"is no {self.kind} value such as {self.kind.traits.written.format('0.1, 0.8')}. Mend it, or see --na."
            )
        return _PROBLEMS.get(self.reader, f"is no {self.family}, read like the others. Mend it, or see --na.")

    @property
    def gap_words(self) -> tuple[str, ...]:
        """What else is missing, in lower case: NA and the like, unless they could be labels."""
        worded = self.reader != "label" and not self.split
        return (*NOT_A_NUMBER, "?", *map(str.lower, self.missing)) if worded else ()

    @property
    def doubtful_shapes(self) -> tuple[str, ...]:
        return () if self.decimal or self.end else shapes.IN_DOUBT[: 1 + self.whole]

    @property
    def missing_numbers(self) -> list[str]:
        return [mark.removesuffix(".0") for mark in self.missing if shapes.is_plain_number(mark)]

    @property
    def ascii(self) -> bool:
        """Whether all the text that means something to it is ASCII, so that accents cannot matter."""
        unknown = self.labels is None and self.reader in ("label", "set")
        return not unknown and "".join([*self.missing, *(self.labels or ())]).isascii()

    @cached_property
    def spellings(self) -> dict[str, str]:
        return spellings.by_key(self.labels or (), self.case is Case.KEEP)

    @property
    def numbered_labels(self) -> bool:
        return any(key[-7:-6] == "." for key in self.spellings)

    @property
    def many_labels(self) -> bool:
        """Too many for a CASE."""
        return len(self.labels or ()) > FEW_LABELS

    def comparisons(self, relation: Relation, downward: bool) -> tuple[Comparison, ...]:
        own = (
            each if each.is_equality or self.cuts else replace(each, apart=self.special)
            for each in relation.comparisons(self)
        )
        return tuple(each.reverse if self.prefer_low != downward else each for each in own)

    def is_special(self, text: object) -> bool:
        return any(float(each) == float(str(text)) for each in self.special)

    def faults(self, values: list[str]) -> dict[str, str]:
        """The SQL conditions that its values must not meet, with what to say of each."""
        rounding = "1e-7" if self.type == "FLOAT" else "1e-15"  # binary fractions such as 0.7 + 0.3 can pass 1
        return {wrong.format(*values, rounding=rounding): said for wrong, said in self.kind.traits.faults.items()}

    def ordered(self, order: tuple[str, ...]) -> "ColumnSpec":
        """As an ordinal. Its cells are labels, unless the order has only values of their own type."""
        numbers = {float(label) for label in order if shapes.is_plain_number(label)}
        fitting = (
            len(numbers) == len(order)
            if self.family in NUMBERS
            else self.family is Family.BOOLEAN and set(order) == set(BOOLEANS)
        )
        return replace(self, kind=Kind.ORDINAL, order=order, type=self.type if fitting else TEXT)

    def under(self, reading: Reading) -> "ColumnSpec":
        """With the reading options that a user gives in place of its own."""
        given = {name: value for name in ("decimal", "date_order", "case") if (value := getattr(reading, name))}
        missing, ends = tuple(dict.fromkeys((*self.missing, *reading.na))), (end.under(reading) for end in self.ends)
        return replace(self, missing=missing, ends=tuple(ends), **given)

    def knowing(self, labels: list[str]) -> "ColumnSpec":
        """With the labels that were learnt from. A column of numbers writes the mark -999 as -999.0."""
        missing = dict.fromkeys(
            ("?", *self.missing, *(mark + end for mark in self.missing_numbers for end in ("", ".0")))
        )
        return replace(
            self, labels=tuple(sorted(labels)), missing=tuple(each for each in missing if each not in labels)
        )
