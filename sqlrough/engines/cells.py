"""Rows in an engine, and a source as it was read, before any column has a role or a kind."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from sqlrough.engines.types import TEXT, family_of
from sqlrough.theory import Family, Kind, label_of

UNREAD = "NULL"
"""The SQL of a column that was left in its store."""


@dataclass(eq=False)
class Rel:
    """Something to select from: a work table or a subquery. A work table lives as long as its Rel."""

    sql: str
    rows: int = 0
    inputs: object = None  # keeps alive the work tables that a subquery reads

    def __str__(self) -> str:
        return self.sql

    def counted(self, rows: int) -> "Rel":
        self.rows = rows
        return self


@dataclass(frozen=True)
class Field:
    """One column of the source."""

    name: str
    sql: str
    type: str = TEXT
    members: tuple["Field", ...] = ()
    given: str | None = None  # the cell as it came, if the reader has tidied it
    clean: bool = False  # its text is trimmed already, and NULL where it is missing
    # What the source itself declares.
    kind: Kind | None = None
    order: tuple[str, ...] | None = None
    order_lost: bool = False  # it has an order, but the file does not say which
    is_decision: bool = False
    is_weight: bool = False
    problem: str | None = None  # why it cannot be used, which stops nothing if it is left out
    # Where a text file's column was also read as numbers.
    number: str | None = None
    decimal_mark: str = "."
    sure: bool = False  # the first lines show that this is no thousands mark

    @property
    def family(self) -> Family:
        return family_of(self.type)

    def ordered(self, labels: Iterable[object] | None) -> "Field":
        return self if labels is None else replace(self, kind=Kind.ORDINAL, order=tuple(map(label_of, labels)))


@dataclass
class Cells:
    """`rel` has row_no, counted from 1, and a column for each field."""

    rel: Rel
    fields: list[Field]
    on_driver: bool = True
    missing_marks: tuple[str, ...] = ("", "?")
    table: str | None = None  # as its database names it
    from_text: bool = False
    from_workbook: bool = False
    first_line: int = 0
    commas_may_be_decimal: bool = False
    underscores: bool = True  # DuckDB would read 1_2 as a number
    verify: Callable[[], None] = lambda: None  # raises if a source that we read in place has changed
