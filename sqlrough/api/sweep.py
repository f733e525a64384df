"""Regions and reducts over a grid of δ and of losses."""

import random
import time
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.api.lines import Lines
from sqlrough.api.reducing import terms_of
from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Granules, Space
from sqlrough.reducts.criteria import Cost, Method
from sqlrough.reducts.methods import by_cost, criterion_of, search
from sqlrough.report import views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.theory.losses import Loss
from sqlrough.theory.settings import Delta, Subset
from sqlrough.theory.values import Number, choose

if TYPE_CHECKING:
    import pandas as pd

    from sqlrough.api.analysis import Analysis
    from sqlrough.report.charts import Chart

TENTHS = tuple(Fraction(tenth, 10) for tenth in range(1, 11))
_FIGURES = ("alpha", "beta", "positive", "boundary", "negative", "quality", "cost", "loo_loss", "defer_loss")


def random_losses(count: int, seed: int) -> list[Loss]:
    """Right decisions are free, mistakes cost from 2 to 20, and deferring pays for some confidence (β < α)."""
    rng, losses = random.Random(seed), list[Loss]()
    while len(losses) < count:
        np, pn = rng.randint(2, 20), rng.randint(2, 20)
        loss = Loss(np=np, pn=pn, bp=rng.randint(1, np - 1), bn=rng.randint(1, pn - 1))
        if loss.thresholds.beta < loss.thresholds.alpha:
            losses.append(loss)
    return losses


class Sweep(Displayed):
    def __init__(
        self,
        analysis: "Analysis",
        deltas: Iterable[Number],
        losses: Iterable[Loss | str],
        methods: Iterable[str],
        keep_boundary: bool,
        seed: int,
    ) -> None:
        self.analysis, self.points = analysis, list[dict[str, Any]]()
        self._methods, self._keep_boundary, self._seed = (
            [choose(Method, each, "--methods") for each in methods],
            keep_boundary,
            seed,
        )
        grid, base = list(map(Delta.parse, deltas)), analysis.settings
        priced = [each if isinstance(each, Loss) else Loss.parse(each) for each in losses]
        stakes = [replace(base, loss=loss, thresholds=loss.thresholds) for loss in priced] or [base]
        if not grid:
            raise SqlroughError("--deltas needs at least one value, such as 0.6,0.8,1.")
        for place, delta in enumerate(grid):
            analysis.space.engine.monitor.progress("Sweeping δ", place, len(grid))
            # The table is encoded once, and each δ's granules are counted once for all the losses.
            whole = None
            for settings in stakes:
                start, space = time.perf_counter(), Space(analysis.space.encoded, replace(settings, delta=delta))
                whole = whole.under(space) if whole else space.granules(space.everything)
                self._record("all", whole, start)
                self._reduce(whole)

    def _reduce(self, whole: Granules) -> None:
        terms, found = terms_of(whole.space, None), dict[Method, Subset]()
        for method in self._methods:
            start = time.perf_counter()
            criterion = criterion_of(method, whole, Fraction(0), self._keep_boundary and method is Method.MONOTONE)
            if isinstance(criterion, Cost):
                known = None if self._keep_boundary else found.get(Method.MONOTONE)
                found[method] = by_cost(criterion, terms, self._seed, known).subset
            else:
                found[method] = search(criterion, terms, self._seed).trail.subset
            self._record(str(method), whole.space.granules(found[method]), start)

    def _record(self, method: str, granules: Granules, start: float) -> None:
        settings, summary = granules.space.settings, granules.summary
        point = {"delta": settings.delta.shown, "loss": settings.loss and str(settings.loss), "method": method}
        figures = {name: getattr(summary, name) for name in _FIGURES}
        self.points.append(
            point | {"attributes": summary.attributes} | figures | {"seconds": time.perf_counter() - start}
        )

    def df(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.points)

    def lines(self) -> Lines:
        return Lines.of(self.analysis.table, self.points)

    def blocks(self) -> Blocks:
        return views.sweep(self)

    def plot(self) -> "Chart":
        """Loss against δ for the first loss table or, without losses, the boundary's share."""
        from sqlrough.report import charts

        first, rows, curves = self.points[0], self.analysis.space.rows, dict[str, dict[float, float]]()
        figures = {"loo_loss": "leave-one-out loss", "cost": "cost", "defer_loss": "always deferring"}
        for point in (each for each in self.points if each["loss"] == first["loss"] and each["delta"] != "weak"):
            if self._methods or not first["loss"]:
                drawn = {"cost" if first["loss"] else "boundary": point["method"]}
            else:
                drawn = figures
            for figure, name in drawn.items():
                curves.setdefault(name, {})[point["delta"]] = point[figure] / rows
        label = "share in the boundary" if not first["loss"] else "cost per row" if self._methods else "per row"
        return charts.chart(partial(charts.against_delta, curves, label))

    def to_dict(self) -> dict[str, Any]:
        return {"rows": self.analysis.space.rows, "points": self.points, "notes": self.analysis.notes}
