"""The report's page."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sqlrough.io.writers import Inputs
from sqlrough.results.blocks import Grid, as_html, safe

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart

_MOST_BESIDE_ANOTHER = 4
"""Columns of a grid."""


@dataclass(frozen=True)
class Tile:
    """One of the few figures at the top."""

    label: str
    value: str
    detail: str
    tone: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    lead: str
    parts: Sequence[Sequence[str | Grid]] = ()
    """They lie side by side where there is room."""
    images: dict[str, str] = field(default_factory=dict)
    """By their captions."""
    more: Sequence[Sequence[str | Grid]] = ()
    """Parts that are folded away."""
    code: str = ""


@dataclass(frozen=True)
class Chapter:
    title: str
    about: Sequence[str]
    tiles: Sequence[Tile]
    sections: Sequence[Section]
    notes: Sequence[str] = ()


def image(chart: "Chart") -> str:
    # As an image, the chart can hold no script and cannot clash with the page's ids.
    return f"data:image/svg+xml;base64,{b64encode(chart.svg().encode()).decode()}"


def _wide(part: Sequence[str | Grid]) -> bool:
    return any(isinstance(each, Grid) and len(each.headers) > _MOST_BESIDE_ANOTHER for each in part)


class Report:
    def __init__(self, title: str, chapters: Sequence[Chapter], facts: dict[str, Any], inputs: Inputs) -> None:
        self._facts, self._inputs = facts, inputs
        environment = Environment(
            loader=PackageLoader("sqlrough.report", ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True
        )
        environment.filters |= {"plain": safe, "blocks": as_html, "wide": _wide}
        self.html = environment.get_template("page.html").render(title=title, chapters=chapters)

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        self._inputs.write(path, self.html.encode(), overwrite)

    def to_dict(self) -> dict[str, Any]:
        return self._facts

    def _repr_html_(self) -> str:
        return f'<iframe sandbox srcdoc="{escape(self.html)}" style="width:100%;height:800px;border:0"></iframe>'
