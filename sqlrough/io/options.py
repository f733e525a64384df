"""How to read a source."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict

from sqlrough.errors import SqlroughError
from sqlrough.theory.names import Names, tidy
from sqlrough.theory.values import Choice, choose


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
        def optional(choices: type[Choice], value: str | None, option: str) -> Choice | None:
            return None if value is None else choose(choices, value, option)

        header, columns = given.get("header"), _items(given.get("columns"))
        return cls(
            format=given.get("format"),
            sheet=given.get("sheet"),
            table=given.get("table"),
            query=given.get("query"),
            encoding=_encoding(given.get("encoding") or "utf-8"),
            separator=_separator(given.get("separator")),
            header=False if header is None and columns else header,
            columns=columns,
            skip_lines=frozenset(map(_line_number, _items(given.get("skip_lines")))),
            na=_items(given.get("na")),
            decimal=optional(Decimal, given.get("decimal"), "--decimal"),
            date_order=optional(DateOrder, given.get("date_order"), "--date-order"),
            case=optional(Case, given.get("case"), "--case"),
        )


@dataclass(frozen=True)
class Expected:
    """What a reader can know before it starts."""

    column: str | None = None
    """A name that the header has."""
    new_rows: bool = False
    """The rows are to be decided, so a record of empty cells is a row too."""
    labels: frozenset[str] = frozenset()
    """In lower case, labels that are known to be values, so that they do not mark a row of totals."""


def _items(given: object) -> tuple[str, ...]:
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else str(given).split(",")
    return () if given is None else tuple(map(tidy, items))


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise SqlroughError(f"--encoding does not know {name!r}. Try cp1252, latin-1 or utf-16.") from None


def _separator(text: str | None) -> str | None:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(text or "", text)
    if mark is not None and (len(mark) != 1 or mark in '"\n\r\0' or not mark.isascii()):
        raise SqlroughError(f"--separator must be one character such as ';', or 'tab' or 'space', not {text!r}.")
    return mark


def _line_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,12}", text):
        raise SqlroughError(f"--skip-lines takes line numbers such as 2,-1 (-1 is the last), not {text!r}.")
    return int(text)
