"""A column of one table: its role, its description, and the SQL of its values there."""

from dataclasses import dataclass, field

from sqlrough.columns.schema import Declared, Role
from sqlrough.columns.spec import ColumnSpec
from sqlrough.engines import Field, family_of
from sqlrough.errors import SqlroughError
from sqlrough.theory import NUMBERS, Family


@dataclass
class Value:
    """One comparable part of a column: an interval has two. It is NULL where the cell is missing."""

    sql: str
    type: str
    whole: bool = False
    present: int = 0
    least: int | None = None  # of whole numbers
    greatest: int | None = None

    @property
    def family(self) -> Family:
        return Family.INTEGER if self.whole else family_of(self.type)

    @property
    def span(self) -> int | None:
        return None if self.least is None or self.greatest is None else self.greatest - self.least + 1


@dataclass
class Column:
    spec: ColumnSpec
    """Only its name counts until the column is read. An id or an ignored column never is."""
    fields: tuple[Field, ...] = ()
    role: Role = Role.ATTRIBUTE
    declared: Declared = field(default_factory=Declared)
    named: bool = False
    """The user named it, so it stays an attribute whatever it looks like."""
    identifier: bool = False
    """Left out because it looks like an identifier."""
    parsed: tuple[str, ...] = ()
    """SQL for its parts before any order. The first is what results show of an id or a decision."""
    values: tuple[Value, ...] = ()
    faults: dict[str, str] = field(default_factory=dict)
    """SQL conditions that no row may meet, with what to say of each."""
    labels: tuple[str, ...] | None = None
    """A set's elements, or a nominal's labels when they are few."""

    @property
    def name(self) -> str:
        return self.spec.name

    def require_known_order(self) -> None:
        if self.fields[0].order_lost and not (self.declared.kind or self.declared.order):
            raise SqlroughError(
                f"Column {self.name!r} is an ordered category, but the files do not keep its order. Give that in a "
                f"schema or, for numbers that run from least to greatest, --kinds '{self.name}=ordinal'."
            )

    def label(self, text: str) -> str:
        """The label of a value that SQL gave as text."""
        if self.spec.order:
            return self.spec.order[int(text)]
        return plain_number(repr(float(text)) if self.spec.family is Family.FLOAT else text, self.spec)


def plain_number(text: str, spec: ColumnSpec) -> str:
    """Without the zeros that end a number's decimals."""
    return text.rstrip("0").rstrip(".") if spec.family in NUMBERS and "." in text and "e" not in text.lower() else text
