"""The report's page."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined

from sqlrough.report.blocks import Grid, as_html, safe

if TYPE_CHECKING:
    from sqlrough.report.charts import Chart


@dataclass(frozen=True)
class Card:
    label: str
    value: str
    detail: str
    tone: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    lead: str
    blocks: Iterable[str | Grid] = ()
    charts: dict[str, "Chart"] = field(default_factory=dict)
    """By their captions."""
    code: str = ""


def _image(chart: "Chart") -> str:
    # As an image, the chart can hold no script and cannot clash with the page's ids.
    return f"data:image/svg+xml;base64,{b64encode(chart.svg().encode()).decode()}"


def page(
    title: str, about: Sequence[str], cards: Sequence[Card], notes: Sequence[str], sections: Sequence[Section]
) -> str:
    environment = Environment(
        loader=PackageLoader("sqlrough.report", ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"plain": safe, "blocks": as_html, "image": _image}
    template = environment.get_template("page.html")
    return template.render(title=title, about=about, cards=cards, notes=notes, sections=sections)
