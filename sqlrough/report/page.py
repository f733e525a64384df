"""The report's page."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sqlrough.results.blocks import Grid, as_html, safe
from sqlrough.results.regions import Regions

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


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


class Report:
    def __init__(
        self, title: str, regions: Regions, cards: Sequence[Card], makers: Sequence[Callable[[], Section]]
    ) -> None:
        self._regions, self._table, sections = regions, regions.granules.counter.encoded.table, []
        for done, make in enumerate(makers):
            self._table.engine.monitor.progress("Report sections", done, len(makers))
            sections.append(make())
        environment = Environment(
            loader=PackageLoader("sqlrough.report", ""), autoescape=True, undefined=StrictUndefined, trim_blocks=True
        )
        environment.filters |= {"plain": safe, "blocks": as_html, "image": _image}
        form = {"title": title, "about": regions.heading(), "notes": [*regions.cautions(), *regions.notes]}
        self.html = environment.get_template("page.html").render(cards=cards, sections=sections, **form)

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        self._table.inputs.write(path, self.html.encode(), overwrite)

    def to_dict(self) -> dict[str, Any]:
        return self._regions.to_dict()

    def _repr_html_(self) -> str:
        return f'<iframe sandbox srcdoc="{escape(self.html)}" style="width:100%;height:800px;border:0"></iframe>'
