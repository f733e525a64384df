"""A reduct, and how it was found."""

from dataclasses import asdict, dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.columns import Role
from sqlrough.columns.given import given_rows
from sqlrough.errors import listing
from sqlrough.reducts.methods import METHODS
from sqlrough.results.blocks import Blocks, Grid
from sqlrough.results.findings import Findings
from sqlrough.results.lines import Lines, WithLines
from sqlrough.results.regions import Regions

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


@dataclass(frozen=True, repr=False)
class Reduct(Findings, WithLines):
    """`df`, `write` and `to_table` give the pruned table: the id, the reduct and the decision, as they were given."""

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
        alike = self.before.pairs == self.before.rows**2
        why = (
            "no attribute tells any two rows apart under this relation"
            if alike
            else METHODS[self.method].why_empty(self.after)
        )
        capped = f"The list is capped at {len(self.reducts or ()):,} reducts. See --max-reducts."
        return [f"The reduct is empty: {why}."] * (not self.reduct) + [capped] * self.capped

    def lines(self, per_class: bool = False) -> Lines:
        table = self.before.granules.counter.encoded.table
        ids = [column.name for column in table.having(Role.ID)]
        return Lines(table, partial(given_rows, table, [*ids, *self.reduct, table.decision.name]), ids)

    def blocks(self) -> Blocks:
        yield from (*self.before.heading(), "")
        kept = f"{len(self.reduct)} of {len(self.before.attributes)} attributes"
        yield from self.titled(f"by {self.method}: {kept}; {self.after.quorum} of {len(self.reduct)} match")
        yield f"Rows that change region or class: {self.changed:,}"
        steps = [
            (each.action, each.attribute or listing(each.attributes, 3), len(each.attributes), each.value)
            for each in self.steps
        ]
        yield Grid(["step", "", "attributes", self.measure], steps, "<<>>")
        ranked = sorted(self.significance.items(), key=lambda item: -item[1])
        if telling := [(name, value) for name, value in ranked if value or name in self.reduct]:
            rest = [(f"{len(ranked) - len(telling)} others", 0)] if len(telling) < len(ranked) else []
            yield Grid(["attribute", "significance"], telling + rest, "<>")
            yield f"  Significance: {' if it is dropped from '.join(METHODS[self.method].significance_is)}."
        yield self.before_and_after()

    def before_and_after(self) -> Grid:
        before, after = (
            {f"{words} ({region})": rows for words, region, rows in each.decisions()}
            | {name: value for name, value, _ in each.measures()}
            for each in (self.before, self.after)
        )
        return Grid(["", "before", "after"], [(name, before[name], after[name]) for name in before], "<>>")

    def plot(self) -> "Chart":
        """Each attribute's significance, as a matplotlib figure."""
        from sqlrough.results import charts

        meaning = f"{METHODS[self.method].significance_is[0]} without it"
        bars = sum(bool(value) or name in self.reduct for name, value in self.significance.items())
        return charts.chart(partial(charts.significance, self.significance, self.reduct, meaning), bars=bars)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        findings = asdict(Findings(**{each.name: getattr(self, each.name) for each in fields(Findings)}))
        regions = {"changed": self.changed, "before": self.before.to_dict(), "after": self.after.to_dict()}
        return {"method": self.method} | findings | regions | {"notes": self.notes}

    def __repr__(self) -> str:
        return f"<Reduct by {self.method}: {', '.join(self.reduct) or 'empty'}>"
