"""A reduct, and how it was found."""

from dataclasses import asdict, dataclass, fields
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

import duckdb

from sqlrough.api.lines import Lines
from sqlrough.api.reducing import Findings
from sqlrough.api.regions import Regions
from sqlrough.report import views
from sqlrough.report.blocks import Blocks
from sqlrough.tables.schema import Role

if TYPE_CHECKING:
    import pandas as pd

    from sqlrough.report.charts import Chart


@dataclass(frozen=True, repr=False)
class Reduct(Findings):
    """`df`, `write` and `to_table` give the pruned table: the id, the reduct and the decision."""

    method: str
    changed: int
    """Rows whose region or best concept is not what all attributes give."""
    before: Regions
    after: Regions

    @property
    def notes(self) -> list[str]:
        return [*self.before.notes, *self.own_notes]

    @property
    def own_notes(self) -> list[str]:
        notes = []
        if not self.reduct:
            notes.append(f"The reduct is empty: {self._why_empty()}.")
        if self.capped:
            notes.append(f"The list is capped at {len(self.reducts or ()):,} reducts. See --max-reducts.")
        return notes

    def _why_empty(self) -> str:
        if self.before.pairs == self.before.rows**2:
            return "no attribute tells any two rows apart under this relation"
        if self.method == "cost":
            return "no attribute lowers the cost below that of judging every row by the class shares alone"
        if self.method != "entropy" and self.after.boundary < self.after.rows and self.after.positive:
            return "one class holds a share of at least α, so every row is positive with no attribute at all"
        return "all attributes decide no row that the class shares alone do not decide as well"

    def pruned(self) -> Lines:
        table = self.before.analysis.table
        kept = [
            each for each in table.typed.columns if each.role in (Role.ID, Role.DECISION) or each.name in self.reduct
        ]
        shown = {name: sql for column in kept for name, sql in column.shown.items()}
        rel = table.typed.engine.query("results/pruned", cells=table.typed.cells.rel, shown=shown)
        rel.rows = table.rows
        return Lines(table, rel, [column.name for column in table.typed.having(Role.ID)])

    def df(self) -> "pd.DataFrame":
        return self.pruned().df()

    def write(self, path: str | PathLike[str], **options: Any) -> None:
        self.pruned().write(path, **options)

    def to_table(
        self, name: str, connection: duckdb.DuckDBPyConnection | None = None, *, overwrite: bool = False
    ) -> None:
        self.pruned().to_table(name, connection, overwrite=overwrite)

    def to_spark(self) -> Any:
        return self.pruned().to_spark()

    def blocks(self) -> Blocks:
        return views.reduct(self)

    def plot(self) -> "Chart":
        """Each attribute's significance, as a matplotlib figure."""
        from sqlrough.report import charts

        meaning = f"{views.SIGNIFICANCE[self.method].partition(' if ')[0]} without it"
        bars = sum(bool(value) or name in self.reduct for name, value in self.significance.items())
        return charts.chart(partial(charts.significance, self.significance, self.reduct, meaning), bars=bars)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        findings = asdict(Findings(**{each.name: getattr(self, each.name) for each in fields(Findings)}))
        regions = {"changed": self.changed, "before": self.before.to_dict(), "after": self.after.to_dict()}
        return {"method": self.method} | findings | regions | {"notes": self.notes}

    def __repr__(self) -> str:
        return f"<Reduct by {self.method}: {', '.join(self.reduct) or 'empty'}>"
