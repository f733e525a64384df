"""A column of a spreadsheet, where each cell has a type of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlrough.engines import DOUBLE, EXACT_IN_DOUBLE
from sqlrough.io.options import NOT_A_NUMBER, Decimal, Reading
from sqlrough.io.readers.layout import beyond_doubt

_NUMBER = re.compile(r"\W*\d[\d.,'’\s]*\W*")
_DECIMAL_COMMA = re.compile(r".*\d,(\d\d?|\d{4,})\D*")


@dataclass(frozen=True)
class SheetColumn:
    type: str | None = None
    """If all its cells are numbers, or all durations, or missing. Otherwise the rules for text apply."""
    has_words: bool = False
    mark: str | None = None
    """Where text or a model could suggest another, the decimal mark that real numbers must be written with."""

    @classmethod
    def of(cls, cells: Sequence[Any], reading: Reading, new_rows: bool) -> "SheetColumn":
        words = {cell.strip().lower() for cell in cells if isinstance(cell, str)} - {""}
        values = [cell for cell in cells if not isinstance(cell, str)]
        if others := words - {"?", *NOT_A_NUMBER, *map(str.lower, reading.na)}:
            numbers = list(filter(_NUMBER.fullmatch, others))
            comma = reading.decimal is Decimal.COMMA if reading.decimal else any(map(_DECIMAL_COMMA.fullmatch, numbers))
            return cls(mark=("," if comma else ".") if numbers or new_rows else None)
        if (types := set(map(type, values))) == {timedelta}:
            return cls("INTERVAL", bool(words))
        if not types or not types <= {int, float}:
            return cls()
        whole = all(cell == int(cell) and abs(cell) < EXACT_IN_DOUBLE for cell in values)
        return cls("BIGINT" if whole else DOUBLE, bool(words))

    def text(self, cell: object) -> str:
        if self.mark and isinstance(cell, float):
            return beyond_doubt(plain_text(cell)).replace(".", self.mark)
        return plain_text(cell)


def plain_text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell) if cell.is_integer() else cell)
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' * (cell < timedelta())}{hours}{str(rest).removeprefix('0')}"
    return str(getattr(cell, "value", cell))  # an error such as #DIV/0! has a value
