"""How to read a source."""

import codecs
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypedDict

from sqlrough.errors import SqlroughError
from sqlrough.theory import Names, choose, tidy

NOT_A_NUMBER = ("na", "n/a", "nan", "-nan", "null")
"""Missing in a column that is otherwise numbers, and labels elsewhere."""


class Decimal(StrEnum):
    POINT = "point"
    COMMA = "comma"

    @property
    def mark(self) -> str:
        return "." if self is Decimal.POINT else ","


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class Case(StrEnum):
    KEEP = "keep"
    IGNORE = "ignore"


class ReadOptions(TypedDict, total=False):
    """The reading options as users give them: to `load`, on the command line, or in a schema file."""

    format: str | None
    sheet: str | None
    table: str | None
    query: str | None
    encoding: str | None
    separator: str | None
    header: bool | None
    columns: Names | None
    skip_lines: str | Iterable[int] | None
    na: Names | None
    decimal: str | None
    date_order: str | None
    case: str | None


@dataclass(frozen=True)
class Reading:
    """The reading options, checked. None leaves the matter to the file, which must then be unambiguous."""

    format: str | None = None
    sheet: str | None = None
    table: str | None = None
    query: str | None = None
    encoding: str = "utf-8"
    separator: str | None = None
    header: bool | None = None
    columns: tuple[str, ...] = ()
    skip_lines: frozenset[int] = frozenset()
    na: tuple[str, ...] = ()
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    case: Case | None = None

    @classmethod
    def parse(cls, given: ReadOptions) -> "Reading":
        found: dict[str, Any] = {name: _PARSERS[name](v) if name in _PARSERS else v for name, v in given.items()}
        found.setdefault("header", False if found.get("columns") else None)
        return cls(**found)

    @property
    def choices(self) -> list[str]:
        """The options that choose a part of the source, and so must not be ignored."""
        return [name for name in ("sheet", "table", "query") if getattr(self, name) is not None]

    def refuse_table_and_query(self) -> None:
        if self.table is not None and self.query is not None:
            raise SqlroughError("Give --table or --query, not both.")


@dataclass(frozen=True)
class Expected:
    """What a reader can know before it starts."""

    column: str | None = None
    """A name that the header has."""
    new_rows: bool = False
    """The rows are to be decided, so a record of empty cells is a row too."""
    labels: frozenset[str] = frozenset()
    """In lower case, labels that are known to be values, so that they do not mark a row of totals."""
    used: Callable[[list[str]], Iterable[str]] = list
    """From the names of all the columns, those that are in use. It refuses names that cannot do."""


def _items(given: object) -> tuple[str, ...]:
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else str(given).split(",")
    return tuple(map(tidy, items))


def _encoding(name: str) -> str:
    try:
        "".encode(name := name or "utf-8")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise SqlroughError(f"--encoding does not know {name!r}. Try cp1252, latin-1 or utf-16.") from None


def _separator(text: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)
    if len(mark) != 1 or mark in '"\n\r\0' or not mark.isascii():
        raise SqlroughError(f"--separator must be one character such as ';', or 'tab' or 'space', not {text!r}.")
    return mark


def _line_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,12}", text):
        raise SqlroughError(f"--skip-lines takes line numbers such as 2,-1 (-1 is the last), not {text!r}.")
    return int(text)


_PARSERS: dict[str, Callable[[Any], object]] = {
    "encoding": _encoding,
    "separator": _separator,
    "columns": _items,
    "skip_lines": lambda lines: frozenset(map(_line_number, _items(lines))),
    "na": _items,
    "decimal": lambda text: choose(Decimal, text, "--decimal"),
    "date_order": lambda text: choose(DateOrder, text, "--date-order"),
    "case": lambda text: choose(Case, text, "--case"),
}
