"""CSV and its relatives, read strictly and as text."""

import csv
import gzip
import io
import itertools
import re
import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from sqlrough.engines import Cells, DuckDB
from sqlrough.engines.duckdb.reading import numbered
from sqlrough.errors import SqlroughError
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers.layout import Layout, find_layout, is_number
from sqlrough.theory.limits import LONGEST_RECORD

HEAD_LINES = 200
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum|summe|gesamt|average|mean)\s*:?", re.IGNORECASE)
_ENCODING_FIX = "Name its encoding, such as --encoding cp1252 or --encoding utf-16."


@contextmanager
def open_text(file: Path | None, reading: Reading) -> Iterator[TextIO]:
    """A file, or standard input, as text with plain line ends."""
    encoding = "utf-8-sig" if reading.encoding == "utf-8" else reading.encoding
    try:
        with file.open("rb") if file else sys.stdin.buffer as data:
            zipped = isinstance(data, io.BufferedReader) and data.peek(2)[:2] == b"\x1f\x8b"
            yield io.TextIOWrapper(gzip.GzipFile(fileobj=data) if zipped else data, encoding)
    except UnicodeError as error:
        raise SqlroughError(f"The file is not {reading.encoding} text. {_ENCODING_FIX}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise SqlroughError(f"{getattr(error, 'strerror', None) or error}.") from error


@contextmanager
def scratch_file(engine: DuckDB, write: Callable[[TextIO], object]) -> Iterator[Path]:
    """A file that `write` fills. It is closed before it is read, as Windows demands."""
    path = engine.folder / engine.new_name("text")
    try:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            write(file)
        yield path
    finally:
        path.unlink(missing_ok=True)


def read_rows(
    engine: DuckDB, rows: Iterable[Sequence[object]], reading: Reading, expected: Expected, whole: bool = False
) -> Cells:
    """Rows that another reader has taken apart, under the same rules as any text."""
    with (
        scratch_file(engine, lambda file: csv.writer(file, lineterminator="\n").writerows(rows)) as path,
        open_text(path, Reading()) as lines,
    ):
        return read(engine, lines, replace(reading, separator=","), expected, whole)


def read(engine: DuckDB, text: TextIO, reading: Reading, expected: Expected, whole: bool = False) -> Cells:
    """With `whole`, even the empty records at the end are rows."""
    lines = _without(text, reading.skip_lines) if reading.skip_lines else text
    head = list(itertools.islice(lines, HEAD_LINES))
    if head and head[0].count("\0") > 1:
        raise SqlroughError(f"The file is not {reading.encoding} text. {_ENCODING_FIX}")
    layout = find_layout(head, reading, expected)
    fields = [layout.field(place) for place in range(len(layout.names))]
    underscores = False

    def copy(file: TextIO) -> None:
        nonlocal underscores
        # Blank lines stand in for what is left out, so that messages give the file's own line numbers.
        file.write("\n" * layout.data_start)
        rest = iter(lambda: text.read(1 << 18), "") if lines is text else lines
        for piece in itertools.chain(head[layout.data_start :], rest):
            underscores = underscores or "_" in piece
            file.write(piece)

    with scratch_file(engine, copy) as path:
        form = {"layout": layout, "fields": fields, "keep_blank": expected.new_rows, "longest": LONGEST_RECORD}
        stored = engine.table("read/csv", path=str(path), **form)
    _refuse_ragged(engine, layout)
    if expected.new_rows and not whole:
        [(blank,)] = engine.run(engine.render("read/trailing_blanks", stored=stored, fields=fields))
        stored.rows -= blank
    cells = Cells(numbered(engine, stored, fields), fields, from_text=True, first_line=layout.data_start + 1)
    cells.underscores = underscores
    cells.commas_may_be_decimal = layout.separator == ";"
    if not reading.skip_lines:
        _refuse_totals(engine, cells, expected.labels)
    return cells


def _without(lines: Iterable[str], skipped: frozenset[int]) -> Iterator[str]:
    """The lines, with the skipped ones blank. Negative numbers count back over the lines that hold something."""
    tail: deque[str] = deque()
    filled = 0
    for number, line in enumerate(lines, 1):
        tail.append("\n" if number in skipped else line)
        filled += _holds_something(tail[-1])
        while tail and filled - _holds_something(tail[0]) >= -min(skipped):
            filled -= _holds_something(tail[0])
            yield tail.popleft()
    for line in tail:
        yield "\n" if -filled in skipped else line
        filled -= _holds_something(line)


def _holds_something(line: str) -> bool:
    return bool(line.strip('\n\t ,;|"'))


def _refuse_ragged(engine: DuckDB, layout: Layout) -> None:
    for line, problem, text in engine.fetch("read/rejected", blanks=f'\n\t "{layout.separator}'):
        width = f"cells than the table's {len(layout.names)} columns"
        cause = {
            "MISSING COLUMNS": f"has fewer {width}",
            "TOO MANY COLUMNS": f"has more {width} (a value with {layout.separator!r} in it needs double quotes)",
            "LINE SIZE OVER MAXIMUM": f"is longer than {LONGEST_RECORD:,} bytes, or has a quote that is left open",
            "UNQUOTED VALUE": "has a quote that is left open or followed by more text",
        }.get(problem, f"cannot be read ({problem.lower()})")
        raise SqlroughError(
            f"Line {line} {cause}: {text.strip()[:80]!r}. Mend the line, or leave it out with --skip-lines {line}."
        )


def _refuse_totals(engine: DuckDB, cells: Cells, labels: frozenset[str]) -> None:
    if cells.rel.rows < 3:
        return
    [last] = engine.fetch("read/last_row", cells=cells.rel, fields=cells.fields)
    filled = [(field, cell) for field, cell in zip(cells.fields, last, strict=True) if cell and cell.strip()]
    words = [(field, cell) for field, cell in filled if cell.strip().lower() not in labels]
    suspects = [(field, cell) for field, cell in words if _TOTAL.fullmatch(cell.strip())][:1]
    if not suspects and cells.rel.rows > 5 and all(field.number and is_number(cell.strip()) for field, cell in filled):
        suspects = [(field, "") for field, cell in filled if cell.strip("0., ")]
        suspects = suspects if len(suspects) > 1 else []
    if suspects and all(engine.fetch_for_each("read/totals", "suspects", suspects, cells=cells.rel)):
        raise SqlroughError(
            f"The last row looks like totals ({suspects[0][1] or 'its numbers are the sums of their columns'}). "
            "Leave it out with --skip-lines=-1, or keep it with --skip-lines 0."
        )
