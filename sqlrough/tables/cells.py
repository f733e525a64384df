"""A source as it was read, before any column has a role or a kind."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from sqlrough.engines.base import Rel
from sqlrough.tables.schema import Declared

TEXT = "VARCHAR"


class Family(StrEnum):
    """Database types, as far as they differ for us."""

    TEXT = "text"
    INTEGER = "integer"
    FLOAT = "float"
    DECIMAL = "decimal"
    MOMENT = "moment"
    BOOLEAN = "boolean"
    LIST = "list"
    STRUCT = "struct"
    OTHER = "other"

    @property
    def is_number(self) -> bool:
        return self in (Family.INTEGER, Family.FLOAT, Family.DECIMAL)


@dataclass(frozen=True)
class Field:
    """One column of the source."""

    name: str
    sql: str
    family: Family = Family.TEXT
    type: str = TEXT
    members: tuple["Field", ...] = ()
    number: str | None = None  # where a text file's column was also read as numbers
    mark: str = "."  # the decimal mark that was tried for that
    labels: bool = False  # known to hold labels, whatever they look like
    given: str | None = None  # the cell as it came, if the reader has tidied it
    sure: bool = False  # the first lines show that the mark is no thousands mark


@dataclass
class Cells:
    """`rel` has row_no, counted from 1, and a column for each field."""

    rel: Rel
    fields: list[Field]
    declared: dict[str, Declared] = field(default_factory=dict)  # what the source itself says of its columns
    missing_marks: tuple[str, ...] = ("", "?")
    from_text: bool = False
    first_line: int = 0
    commas_may_be_decimal: bool = False
    underscores: bool = True  # DuckDB would read 1_2 as a number
    verify: Callable[[], None] = lambda: None  # raises if a source that we read in place has changed
