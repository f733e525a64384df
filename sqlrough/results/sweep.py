"""A sweep's figures."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.results.blocks import Blocks, Displayed, Grid, frame_of

if TYPE_CHECKING:
    import pandas as pd

    from sqlrough.results.charts import Chart

_FIGURES = ("positive", "boundary", "negative", "quality", "cost", "loo_loss", "seconds")
_SHOWN = ("delta", "alpha", "beta", "method", "attributes", *_FIGURES)


@dataclass(frozen=True)
class Sweep(Displayed):
    rows: int
    points: list[dict[str, Any]]
    notes: list[str]

    def df(self) -> "pd.DataFrame":
        return frame_of(self.points)

    def blocks(self) -> Blocks:
        rows = [
            each | {"attributes": len(each["attributes"]), "seconds": f"{each['seconds']:.2f}"} for each in self.points
        ]
        yield Grid(_SHOWN, [[row[name] for name in _SHOWN] for row in rows], ">>><>>>>>>>>")

    def plot(self) -> "Chart":
        """Loss against δ for the first loss table or, without losses, the boundary's share."""
        from sqlrough.results import charts

        loss, curves = self.points[0]["loss"], dict[str, dict[float, float]]()
        reduced = any(point["method"] != "all" for point in self.points)
        figures = {"loo_loss": "leave-one-out loss", "cost": "cost", "defer_loss": "always deferring"}
        for point in (each for each in self.points if each["loss"] == loss and each["delta"] != "weak"):
            drawn = {"cost" if loss else "boundary": point["method"]} if reduced or not loss else figures
            for figure, name in drawn.items():
                curves.setdefault(name, {})[point["delta"]] = point[figure] / self.rows
        label = "share in the boundary" if not loss else "cost per row" if reduced else "per row"
        return charts.chart(partial(charts.against_delta, curves, label))

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))
