"""A column as it was understood."""

from dataclasses import dataclass, field

from sqlrough.tables.cells import Family, Field
from sqlrough.tables.schema import Declared, Role
from sqlrough.theory.kinds import Kind


@dataclass
class Value:
    """One comparable component of a column: an interval has two. It is NULL where the cell is missing."""

    sql: str
    family: Family
    type: str
    parsed_from: str | None = None  # its cell, if it is slow to work out from that
    present: int = 0
    least: int | None = None  # of whole numbers
    greatest: int | None = None

    @property
    def span(self) -> int | None:
        return None if self.least is None or self.greatest is None else self.greatest - self.least + 1


@dataclass
class Column:
    name: str
    shown: dict[str, str]
    """How to write it back: a name and an expression for each source column that it came from."""
    role: Role = Role.ATTRIBUTE
    kind: Kind | None = None
    values: tuple[Value, ...] = ()
    labels: tuple[str, ...] | None = None
    """An ordinal's order, a set's elements, or a nominal's labels when they are few."""
    fields: tuple[Field, ...] = ()
    declared: Declared = field(default_factory=Declared)
    shown_type: str | None = None
    """The type of an ordinal's cells, since its value is a place in the order."""
    identifier: bool = False
    """Left out because it looks like an identifier."""

    @property
    def order(self) -> tuple[str, ...] | None:
        return self.labels if self.kind is Kind.ORDINAL else None

    def label(self, text: str) -> str:
        """The label of a value that SQL gave as text."""
        if self.order:
            return self.order[int(text)]
        if self.values[0].family is Family.FLOAT:
            text = repr(float(text))  # engines differ: 1.0E7 and 10000000.0
        if self.values[0].family.is_number and "." in text and "e" not in text.lower():
            return text.rstrip("0").rstrip(".")
        return text
