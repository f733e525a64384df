"""Finding the separator and the header in the first lines of a delimited file."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace

from sqlrough.engines import Field
from sqlrough.errors import SqlroughError, listing
from sqlrough.io.options import Expected, Reading
from sqlrough.theory import header_names, name_key
from sqlrough.theory.limits import LONGEST_RECORD

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1e"  # for a file of one column, whose cells may hold blanks and commas
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Record:
    cells: list[str]
    start: int  # lines before it
    end: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    data_start: int
    """How many lines come before the data."""
    sample: list[list[str]]

    def field(self, place: int) -> Field:
        """A column that begins with numbers is also read as numbers, with the decimal mark that they have."""
        field = Field(self.names[place], f"c{place}")
        cells = [row[place] for row in self.sample if place < len(row) and row[place] not in ("", "?")]
        numbers = [cell for cell in cells if is_number(cell)]
        if 2 * len(numbers) <= len(cells):
            return field
        mark = "," if any("," in cell for cell in numbers) else "."
        sure = any(mark in cell and not _MAYBE_THOUSANDS.fullmatch(cell) for cell in numbers)
        return replace(field, number=f"n{place}", decimal_mark=mark, sure=sure)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def beyond_doubt(number: str) -> str:
    """A number from a format that has only decimal points, as text whose point cannot be taken for a thousands mark."""
    return number + "0" * bool(_MAYBE_THOUSANDS.fullmatch(number))


def find_layout(lines: list[str], reading: Reading, expected: Expected) -> Layout:
    separator, start = reading.separator, 0
    if lines and (hint := re.fullmatch(r'"?sep=([!-~\t])"?\s*', lines[0])):  # Excel's
        separator, lines, start = separator or hint[1], ["\n", *lines[1:]], 1
    alone = lines and expected.column and name_key(lines[0].strip('"\n')) == name_key(expected.column)
    separator = separator or (_NO_SEPARATOR if alone else _find_separator(lines))
    records = _records(lines, separator)
    if not records:
        raise SqlroughError("The table is empty: the file has no header and no rows.")
    width, _ = _usual_width(records)
    if reading.header is False:
        names, data = list(reading.columns) or [""] * width, records
    else:
        place = 0 if reading.header else _find_header(records, width, expected.column)
        header, data = records[place], records[place + 1 :]
        names, start = list(reading.columns) or header.cells, header.end
        while len(names) > width and not names[-1]:
            names = names[:-1]
    if not expected.new_rows:
        start = data[0].start if data else records[-1].end
    return Layout(separator, header_names(names), start, [record.cells for record in data])


def _records(lines: list[str], separator: str) -> list[Record]:
    reader, records, start = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "), [], 0
    usual_limit = csv.field_size_limit(LONGEST_RECORD)
    try:
        for cells in reader:
            records.append(Record([cell.strip() for cell in cells], start, reader.line_num))
            start = reader.line_num
    except csv.Error as error:
        raise SqlroughError(f"Line {start + 1} cannot be read ({error}). Is a quote left open?") from error
    finally:
        csv.field_size_limit(usual_limit)
    return [record for record in records if record.filled]


def _usual_width(records: list[Record]) -> tuple[int, int]:
    """The most common number of cells above one, and how many records have it."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def _find_separator(lines: list[str]) -> str:
    """The one that gives the most lines the same width. A blank counts only if nothing else is there."""
    text = "".join(lines)
    even = {mark: _usual_width(_records(lines, mark))[1] for mark in _SEPARATORS if mark in text}
    if any(even.values()):
        return max(even, key=even.__getitem__)
    return " " if " " in text else ","


def _find_header(records: list[Record], width: int, known: str | None) -> int:
    """Titles and notes are less full than the header, which is full or has the `known` name."""
    full = min(width, max(record.filled for record in records))
    for place, record in enumerate(records):
        below = [other.cells for other in records[place + 1 :] if len(other.cells) == len(record.cells)]
        repeated = [
            cell
            for column, cell in enumerate(record.cells)
            if cell and any(row[column] == cell for row in below if row != record.cells)
        ]
        names = [name_key(cell) for cell in record.cells if cell not in repeated and not is_number(cell)]
        if known and name_key(known) in names and 2 * record.filled > full + 1:
            return place
        numbers = [cell for cell in record.cells if is_number(cell)]
        if record.filled < full - (not record.cells[0]) and len(numbers + repeated) < 2:
            continue
        if numbers or 2 * len(repeated) > record.filled:  # one column may well hold its own name, as spam does
            raise SqlroughError(
                f"The file seems to have no header: line {record.start + 1} looks like data "
                f"({listing(record.cells, 4)}). Name the columns with --columns a,b,c, or use --no-header to call "
                "them column1, column2 and so on. If the first line is the header after all, give --header."
            )
        return place
    return 0
