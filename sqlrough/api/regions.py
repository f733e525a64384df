"""The regions of an analysis."""

from dataclasses import asdict
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

import duckdb

from sqlrough.api.lines import Lines
from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Granules, Summary
from sqlrough.report import views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.report.spread import Spread
from sqlrough.tables.schema import Role
from sqlrough.tables.table import TypedTable
from sqlrough.theory.values import Number, exact

if TYPE_CHECKING:
    import pandas as pd

    from sqlrough.api.analysis import Analysis
    from sqlrough.report.charts import Chart

RESULT_COLUMNS = ("actual", "class", "granule", "support", "against", "confidence", "region")


def leading_columns(table: TypedTable) -> dict[str, str]:
    """The id and, if it is known, the true class, as SQL by the names that results give them."""
    name, id = table.id
    actual = {"actual": table.decision.shown[table.decision.name]} if table.having(Role.DECISION) else {}
    return {f"{name}_id" if name.lower() in RESULT_COLUMNS else name: id} | actual


class Regions(Summary, Displayed):
    """The summary's figures are its attributes; `df`, `write` and `to_table` give a line for each row."""

    def __init__(self, analysis: "Analysis", granules: Granules, steps: list[str]) -> None:
        super().__init__(**vars(granules.summary))
        self.analysis, self.granules, self._steps = analysis, granules, steps

    def lines(self, per_class: bool = False) -> Lines:
        """A line for each row in input order or, with `per_class`, for each row and class."""
        space, typed = self.granules.space, self.analysis.table.typed
        leading = leading_columns(typed)
        rel = space.engine.query(
            "results/rows",
            cells=typed.cells.rel,
            rows=space.encoded.rows,
            leading=leading,
            labels=space.encoded.concepts.shown(space.engine),
            verdicts=self.granules.verdicts,
            shares=self.granules.shares if per_class else None,
            masks=self.granules.masks,
            judge=space.judge,
        )
        rel.rows = self.rows * (len(self.classes) if per_class else 1)
        return Lines(self.analysis.table, rel, [next(iter(leading))], self._steps)

    def df(self, per_class: bool = False) -> "pd.DataFrame":
        return self.lines(per_class).df()

    def write(self, path: str | PathLike[str], *, per_class: bool = False, **options: Any) -> None:
        self.lines(per_class).write(path, **options)

    def to_table(
        self,
        name: str,
        connection: duckdb.DuckDBPyConnection | None = None,
        *,
        per_class: bool = False,
        overwrite: bool = False,
    ) -> None:
        self.lines(per_class).to_table(name, connection, overwrite=overwrite)

    def to_spark(self, per_class: bool = False) -> Any:
        return self.lines(per_class).to_spark()

    @property
    def sql(self) -> str:
        return self.lines().sql

    @property
    def notes(self) -> list[str]:
        return self.analysis.notes

    def failed_gates(self, *, max_loss: Number | None = None, max_boundary: Number | None = None) -> list[str]:
        """A sentence for each limit that is passed: leave-one-out loss per row, and the boundary's share."""
        failed = []
        if max_loss is not None:
            self.analysis.settings.require_loss("--max-loss")
            loss = exact(self.loo_loss or 0, "The loss") / self.rows
            if loss > exact(max_loss, "--max-loss"):
                failed.append(f"The leave-one-out loss is {float(loss):.4g} a row, above --max-loss {max_loss}.")
        if max_boundary is not None:
            if not 0 <= (share := exact(max_boundary, "--max-boundary")) <= 1:
                raise SqlroughError(f"--max-boundary is a share of the rows, from 0 to 1, not {max_boundary}.")
            if self.boundary > share * self.rows:
                failed.append(
                    f"The boundary holds {self.boundary / self.rows:.4g} of the rows, above --max-boundary "
                    f"{max_boundary}."
                )
        return failed

    def blocks(self) -> Blocks:
        return views.regions(self)

    def charts(self) -> dict[str, "Chart"]:
        """The three panels of `plot`, by their captions."""
        from sqlrough.report import charts

        drawings, bars = self._drawings(), len(self.classes)
        return {
            name: charts.chart(draw, bars=bars * (not place)) for place, (name, draw) in enumerate(drawings.items())
        }

    def plot(self) -> "Chart":
        """The regions by true class, the spread of confidence, and granule sizes, as a matplotlib figure."""
        from sqlrough.report import charts

        return charts.chart(*self._drawings().values(), bars=len(self.classes))

    def _drawings(self) -> dict[str, Any]:
        from sqlrough.report import charts

        spread = Spread.of(self.granules)
        panels = {"By true class": charts.classes, "Confidence": charts.confidences, "Granule sizes": charts.sizes}
        return {name: partial(draw, spread) for name, draw in panels.items()}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return asdict(self.granules.summary) | self.analysis.to_dict()

    def __repr__(self) -> str:
        regions = f"{self.positive:,} positive, {self.boundary:,} boundary, {self.negative:,} negative"
        return f"<Regions of {self.rows:,} rows: {regions}>"
