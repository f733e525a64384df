"""What the words of text columns look like: numbers, dates, sets, intervals or labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlrough.engines.base import Engine, Rel

NOT_A_NUMBER = ("na", "n/a", "nan", "null")
"""Missing in a column that is otherwise numbers, and labels elsewhere."""

_POWER = r"([eE][-+]?\d+)?"
_END = rf"\s*[-+]?((\d+\.?\d*|\.\d+){_POWER}|inf)\s*"
_COMMA_END = r"\s*[-+]?\d+([.,]\d+)?\s*"
_PAIR = f"({_END},{_END}|{_COMMA_END};{_COMMA_END})"
_SPACED = r"\d{1,3}(['’\p{Z}]\d{3})+"
_CLOCK = r"\d{1,2}:\d\d(:\d\d(\.\d+)?)?"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_YEAR = r"(\d\d|\d{4})"


def _number(digits: str) -> str:
    return rf"[-+−]?([$€£¥]\p{{Z}}?-?)?({digits})(\p{{Z}}?[%$€£])?"


# The first pattern that fits a word is its shape. They are written for both RE2 and Java.
NUMBERS = {
    "whole": _number(rf"\d+|{_SPACED}"),
    "point_or_thousands": _number(r"[1-9]\d{0,2}\.\d{3}"),
    "comma_or_thousands": _number(r"[1-9]\d{0,2},\d{3}"),
    "point": _number(rf"(\d+\.\d*|\.\d+){_POWER}|\d{{1,3}}(,\d{{3}})+(\.\d*)?|{_SPACED}\.\d+"),
    "comma": _number(rf"\d*,\d+{_POWER}|\d{{1,3}}(\.\d{{3}})+(,\d*)?|{_SPACED},\d+"),
    "power": r"[-+]?(\d+[eE][-+]?\d+|(?i:inf|infinity))",
}
PATTERNS = NUMBERS | {
    "na": f"(?i:{'|'.join(NOT_A_NUMBER)})",
    "boolean": "(?i:true|false)",
    "iso_date": rf"\d{{4}}-\d\d-\d\d([T ]{_CLOCK} ?(Z|UTC|[-+]\d\d(:?\d\d)?)?)?",
    "date": (
        rf"(\d{{1,2}}/\d{{1,2}}/{_YEAR}|\d{{1,2}}[-.]\d{{1,2}}[-.]\d{{4}}|\d\d[-.]\d\d[-.]\d\d"
        rf"|\d{{4}}[-./]\d{{1,2}}[-./]\d{{1,2}}"
        rf"|\d{{1,2}}[-. ]+{_MONTH}[-., ]+{_YEAR}|{_MONTH}\.? \d{{1,2}},? \d{{4}})"
        r"(,? \d{1,2}:\d\d(:\d\d)?( [AaPp][Mm])?)?"
    ),
    "clock": _CLOCK,
    "set": r"(?s)\{[^{}]*\}",
    "interval": rf"\[{_PAIR}\]",
    "intuitionistic": f"[<〈⟨]{_PAIR}[>〉⟩]",
    "error": r"#[A-Z/0]+[!?]|#N/A",
}
# Most labels fail this one test, and are spared the others.
_TELLING = rf"(?s)[^\p{{L}}].*|(?i:{'|'.join(NOT_A_NUMBER)}|true|false|inf|infinity)|{_MONTH}\.? .*"


@dataclass(frozen=True)
class Shape:
    """The words of one shape in one column."""

    words: int
    rows: int
    example: str
    untidy: bool  # cleaning changed some cell
    longest: int
    fractional: bool
    timed: bool
    least_sign: str | None  # currency or percent
    greatest_sign: str | None
    zero_twins: bool  # two words differ only by leading zeros


class Shapes(dict[str, Shape]):
    """One column's shapes, by name."""

    def among(self, names: Iterable[str]) -> list[Shape]:
        return [self[name] for name in names if name in self]

    def rows(self, names: Iterable[str]) -> int:
        return sum(shape.rows for shape in self.among(names))

    def words(self, names: Iterable[str]) -> int:
        return sum(shape.words for shape in self.among(names))

    @property
    def filled(self) -> list[str]:
        return [name for name in self if name != "missing"]


class Words:
    """The distinct cells of some text columns, found in one pass and kept in the database."""

    def __init__(self, engine: Engine, cells: Rel, columns: Sequence[str], marks: Sequence[str]) -> None:
        self._engine, self._columns = engine, list(columns)
        self.shapes = {column: Shapes() for column in columns}
        if not columns:
            return
        self._words = engine.table(
            "kinds/words", cells=cells, columns=columns, marks=marks, patterns=PATTERNS, telling=_TELLING
        )
        for place, name, *facts in sorted(engine.fetch("kinds/shapes", words=self._words, numbers=NUMBERS)):
            self.shapes[columns[place]][name] = Shape(*facts)

    def labels(self, columns: Sequence[str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {column: [] for column in columns}
        for column, label in self._ask("kinds/labels", columns):
            found[column].append(label)
        return found

    def case_twins(self, columns: Sequence[str]) -> dict[str, list[str]]:
        return {column: twins for column, *twins in self._ask("kinds/case_twins", columns)}

    def any(self, column: str, wrong: str) -> bool:
        """Whether a SQL condition holds for some cell of the column."""
        place = self._columns.index(column)
        return bool(self._engine.fetch("kinds/any_word", words=self._words, place=place, cell=column, wrong=wrong))

    def _ask(self, template: str, columns: Sequence[str]) -> list[tuple[str, ...]]:
        places = [self._columns.index(column) for column in columns]
        rows = self._engine.fetch(template, words=self._words, columns=places) if places else []
        return [(self._columns[place], *rest) for place, *rest in sorted(rows)]
