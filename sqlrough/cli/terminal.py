"""Printing. Users' text is shown as text: never as markup, and never as control codes."""

import re
import sys
import textwrap
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def safe(text: object) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def tell(message: str) -> None:
    print(safe(message), file=sys.stderr)


def say(text: str = "") -> None:
    print(textwrap.fill(safe(text), 100, break_long_words=False, break_on_hyphens=False))


def number(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,}" if isinstance(value, int) else safe(value)


def table(headers: Sequence[str], rows: Iterable[Iterable[object]], align: str) -> None:
    """`align` has < or > for each column."""
    from rich.cells import cell_len

    lines = [list(map(safe, headers)), *([number(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    print()
    for place, line in enumerate(lines):
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = (cell + gap if side == "<" else gap + cell for cell, gap, side in zip(line, gaps, align, strict=True))
        if text := "  ".join(["", *cells]).rstrip():
            print(f"\x1b[1m{text}\x1b[0m" if place == 0 and sys.stdout.isatty() else text)
