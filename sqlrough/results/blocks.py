"""A result as sentences and grids, which show as text or as HTML. Users' text is never markup or control codes."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas as pd

STRONG, LIGHT, GREY = "#34489a", "#7db7dc", "#aab2bd"
"""No colour says good or bad, since the target is often the bad outcome."""
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def safe(text: object) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def number(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else safe(value)


def frame_of(records: list[dict[str, Any]]) -> "pd.DataFrame":
    import pandas as pd  # slow to import, and the command line mostly does without it

    return pd.DataFrame(records)


class Bar(str):
    """A cell that has a bar beside it in HTML. Its `length` is at most 1, and if it is `signed` at least -1."""

    length: float
    signed: bool

    def __new__(cls, text: str, length: float, signed: bool = False) -> Self:
        made = super().__new__(cls, safe(text))
        made.length, made.signed = length if signed else max(length, 0), signed
        return made

    def html(self) -> str:
        zero, width = (50, 50 * self.length) if self.signed else (0, 100 * self.length)
        place = f"margin-left:{zero + min(width, 0):.1f}%;width:{abs(width):.1f}%"
        bar = f'<div style="{place};height:.8em;background:{STRONG if width > 0 else LIGHT}"></div>'
        parts = f'<div style="flex:1;min-width:3em">{bar}</div><span style="min-width:3.9em">{escape(self)}</span>'
        return f'<div style="display:flex;align-items:center;gap:.4em">{parts}</div>'


class Grid:
    def __init__(self, headers: Sequence[str], rows: Iterable[Iterable[object]], align: str, widest: int = 0) -> None:
        """`align` has < or > for each column. In text, a cell longer than `widest` goes on over several lines."""
        self.headers, self.align, self._widest = list(map(safe, headers)), align, widest
        self.rows = [[cell if isinstance(cell, Bar) else number(cell) for cell in row] for row in rows]

    def text(self) -> str:
        from rich.cells import cell_len

        rows = self.rows
        if self._widest:
            wrap = textwrap.TextWrapper(
                self._widest, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
            )
            rows = [list(line) for row in rows for line in zip_longest(*map(wrap.wrap, row), fillvalue="")]
        widths = [max(map(cell_len, column)) for column in zip(self.headers, *rows, strict=True)]

        def line(row: list[str]) -> str:
            gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
            cells = zip(row, gaps, self.align, strict=True)
            return "  ".join(["", *(cell + gap if side == "<" else gap + cell for cell, gap, side in cells)]).rstrip()

        return "\n".join(["", *filter(None, map(line, [self.headers, *rows]))])

    def html(self) -> str:
        def line(row: list[str], tag: str) -> str:
            sides = ("left" if side == "<" else "right" for side in self.align)
            cells = (
                f'<{tag} style="text-align:{side}">{cell.html() if isinstance(cell, Bar) else escape(cell)}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        head = f"<thead>{line(self.headers, 'th')}</thead>" if any(self.headers) else ""
        body = "".join(line(row, "td") for row in self.rows)
        return f'<div style="overflow-x:auto"><table>{head}<tbody>{body}</tbody></table></div>'


Blocks = Iterator[str | Grid]
"""An empty sentence is a gap."""


def as_text(blocks: Iterable[str | Grid]) -> str:
    wrap = textwrap.TextWrapper(100, break_long_words=False, break_on_hyphens=False).fill
    return "\n".join(each.text() if isinstance(each, Grid) else wrap(safe(each)) for each in blocks)


def as_html(blocks: Iterable[str | Grid]) -> str:
    return "\n".join(
        each.html() if isinstance(each, Grid) else f"<p>{escape(safe(each))}</p>" for each in blocks if each
    )


class Displayed(ABC):
    """Prints as the command line prints it, and shows as tables in a notebook."""

    @abstractmethod
    def blocks(self) -> Blocks: ...

    def __str__(self) -> str:
        return as_text(self.blocks())

    def _repr_html_(self) -> str:
        notes = (f"Note: {note}" for note in getattr(self, "notes", ()))
        # The classes keep a notebook from reading $…$ in a label as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{as_html([*self.blocks(), *notes])}</div>'
