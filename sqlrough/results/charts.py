"""Charts, drawn by matplotlib. The report embeds them, and a notebook shows them."""

import io
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlrough.errors import import_extra
from sqlrough.results.blocks import GREY, LIGHT, STRONG, number, safe
from sqlrough.results.spread import CONFIDENCE_STEPS, Spread
from sqlrough.theory import Region

import_extra("matplotlib", "report")

import matplotlib  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.ticker import MaxNLocator, PercentFormatter  # noqa: E402

INK = "#26303b"
_COLOURS, _PALE = (STRONG, GREY, LIGHT), "#d9dde3"
_MOST_BARS, _MOST_LINES = 20, 14
_WIDTH, _HEIGHT = 4.9, 3.1
_STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,  # a label may hold $
    "text.usetex": False,
    "svg.fonttype": "none",  # the browser has more scripts than our font
    "svg.hashsalt": "sqlrough",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#c5ccd4",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "legend.handlelength": 1.2,
    "legend.columnspacing": 1.0,
} | dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK)


class Chart(Figure):
    """A matplotlib figure that a notebook shows without pyplot."""

    def svg(self) -> str:
        with _styled():
            self.savefig(
                text := io.StringIO(), format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
            )
        return text.getvalue()[text.getvalue().index("<svg") :]

    _repr_svg_ = svg


Drawing = Callable[[Axes], None]
Heights = Mapping[Region, float]


def chart(*drawings: Drawing, bars: int = 0) -> Chart:
    """Drawings side by side. A chart of many horizontal bars is taller."""
    with _styled():
        height = max(_HEIGHT, 0.9 + 0.23 * min(bars, _MOST_BARS))
        figure = Chart(figsize=(_WIDTH * len(drawings), height), layout="constrained")
        for place, draw in enumerate(drawings, 1):
            draw(figure.add_subplot(1, len(drawings), place))
    return figure


def panels(drawings: Sequence[Drawing], title: str) -> Chart:
    """Drawings in rows of two."""
    with _styled():
        across, down = min(len(drawings), 2) or 1, (len(drawings) + 1) // 2 or 1
        figure = Chart(figsize=(1.2 * _WIDTH * across, 1.1 * _HEIGHT * down), layout="constrained")
        for place, draw in enumerate(drawings, 1):
            draw(figure.add_subplot(down, across, place))
        figure.suptitle(title)
    return figure


def points(title: str, lines: Sequence[Mapping[str, Any]], names: Sequence[str], axes: Axes) -> None:
    """One table of a scorecard. Of many lines, those that give the most points to the most rows are drawn."""
    most = sorted(lines, key=lambda line: -line["rows"] * max(map(abs, line["points"])))[:_MOST_LINES]
    shown = [line for line in lines if line in most]
    values = [max(line["points"]) for line in shown]
    bars = axes.barh(range(len(shown)), values, 0.7, color=[STRONG if value > 0 else LIGHT for value in values])
    whose = [f" {_short(names[line['points'].index(max(line['points']))])}" if names[1:] else "" for line in shown]
    axes.bar_label(bars, [f"{value:+}{name}" for value, name in zip(values, whose, strict=True)], padding=3, size=8)
    _name_bars(axes, ["; ".join(_short(each, 22) for each in line["values"]) for line in shown])
    axes.margins(x=0.3)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_title(_short(title, 60), size=9, weight="bold", loc="right")
    part = f" ({len(shown)} of {len(lines)} lines)" * (len(shown) < len(lines))
    axes.set(xticks=[], xlabel=("most points" if names[1:] else f"points for {_short(names[0])}") + part)


def classes(spread: Spread, axes: Axes) -> None:
    largest = sorted(spread.classes, key=lambda label: -sum(spread.classes[label].values()))[:_MOST_BARS]
    shown = {label: rows for label, rows in spread.classes.items() if label in largest}
    shares = [{region: n / sum(rows.values()) for region, n in rows.items()} for rows in shown.values()]
    _stack(axes, spread, range(len(shown)), shares, 0.6, across=True)
    _name_bars(axes, [f"{_short(label)} ({sum(rows.values()):,})" for label, rows in shown.items()])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    which = "each true class" if len(shown) == len(spread.classes) else f"the {len(shown)} largest classes"
    axes.set(xlim=(0, 1), xlabel=f"share of {which}")


def confidences(spread: Spread, axes: Axes) -> None:
    middles = [(step + 0.5) / CONFIDENCE_STEPS for step in spread.confidences]
    _stack(axes, spread, middles, list(spread.confidences.values()), 0.9 / CONFIDENCE_STEPS)
    for name, at, side in (("β", spread.beta, "right"), ("α", spread.alpha, "left")):
        axes.axvline(at, color=INK, linewidth=1, linestyle="--")
        side = "left" if at < 0.15 else "right" if at > 0.85 else side
        height = 0.94 if name == "α" or spread.alpha - spread.beta > 0.45 else 0.86
        axes.text(at, height, f"\u00a0{name} = {at:.2g}\u00a0", ha=side, transform=axes.get_xaxis_transform())
    axes.set_ylim(0, 1.22 * max(sum(rows.values()) for rows in spread.confidences.values()))
    axes.set(xlim=(-0.01, 1.01), xlabel="confidence", ylabel="rows")
    _whole_ticks(axes)


def sizes(spread: Spread, axes: Axes) -> None:
    _stack(axes, spread, list(spread.sizes), list(spread.sizes.values()), 0.8)
    last = max([*spread.sizes, 4])
    powers = range(0, last + 1, 1 + last // 7)
    axes.set_xticks(powers, [f"{2**power:,}" for power in powers])
    axes.set(xlim=(-0.6, last + 0.6), xlabel="granule size, from this to twice this", ylabel="rows")
    _whole_ticks(axes)


def significance(values: Mapping[str, float], reduct: Sequence[str], meaning: str, axes: Axes) -> None:
    names = sorted((name for name in values if values[name] or name in reduct), key=lambda name: -values[name])
    shown = names[:_MOST_BARS]
    bars = axes.barh(
        range(len(shown)), [values[n] for n in shown], 0.6, color=[STRONG if n in reduct else GREY for n in shown]
    )
    axes.bar_label(bars, [number(values[name]) for name in shown], padding=3)
    _name_bars(axes, list(map(_short, shown)))
    axes.margins(x=0.18)
    axes.set(xticks=[], xlabel=meaning + (f" (first {len(shown)})" if names != shown else ""))
    axes.spines["bottom"].set_visible(False)


def against_delta(curves: Mapping[str, Mapping[float, float]], label: str, axes: Axes) -> None:
    for colour, (name, curve) in zip([STRONG, LIGHT, GREY] * len(curves), curves.items(), strict=False):
        flat = len(set(curve.values())) == 1
        axes.plot(
            *zip(*sorted(curve.items()), strict=True), "--" if flat else "o-", color=colour, markersize=4, label=name
        )
    axes.set(xlabel="δ, the share of attributes that must match", ylabel=label)
    axes.set_ylim(bottom=0)
    _legend(axes)


def losses(values: Mapping[str, float], axes: Axes) -> None:
    bars = axes.barh(range(len(values)), list(values.values()), 0.5, color=[STRONG, *[GREY] * (len(values) - 1)])
    axes.bar_label(bars, [f"{value:.3g}" for value in values.values()], padding=3)
    _name_bars(axes, list(values))
    axes.margins(x=0.18)
    axes.set(xlabel="held-out loss per row")


def review(curve: Sequence[Mapping[str, float]], deferred: float, loss: float, axes: Axes) -> None:
    axes.plot([each["share"] for each in curve], [each["loss"] for each in curve], color=STRONG, label="least loss")
    axes.plot([deferred], [loss], "o", color=LIGHT, markeredgecolor=STRONG, label="at these losses' thresholds")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="share of the rows that may be deferred", ylabel="held-out loss per row")
    axes.set_ylim(0, 1.1 * max(loss, curve[0]["loss"]) or 1)
    _legend(axes)


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _stack(
    axes: Axes, spread: Spread, places: Sequence[float], bars: Sequence[Heights], width: float, across: bool = False
) -> None:
    below, colours = [0.0] * len(bars), _COLOURS if spread.targeted else (*_COLOURS[:2], _PALE)
    for region, word in spread.words.items():
        if any(heights := [bar[region] for bar in bars]):
            (axes.barh if across else axes.bar)(
                places, heights, width, below, color=colours[region], label=" " + _short(word)
            )
            below = [low + height for low, height in zip(below, heights, strict=True)]
    _legend(axes)


def _legend(axes: Axes) -> None:
    legend = axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0.2)
    legend.set_in_layout(False)  # it may be wider than the axes
    axes.set_title(" ")


def _name_bars(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _whole_ticks(axes: Axes) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")


def _short(label: str, most: int = 24) -> str:
    text = safe(label)
    return text if len(text) <= most else f"{text[: most - 1]}…"
