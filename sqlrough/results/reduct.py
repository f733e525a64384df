"""A reduct, and how it was found."""

from dataclasses import asdict, dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlrough.columns import Role
from sqlrough.columns.given import given_rows
from sqlrough.errors import listing
from sqlrough.reducts.methods import METHODS
from sqlrough.results.blocks import Bar, Blocks, Grid, number
from sqlrough.results.findings import Findings
from sqlrough.results.lines import Lines, WithLines
from sqlrough.results.regions import Regions
from sqlrough.results.words import PAPERS
from sqlrough.theory import Number

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart

_MUCH_WORSE = 1.1


@dataclass(frozen=True, repr=False)
class Reduct(Findings, WithLines):
    """`df`, `write` and `to_table` give the pruned table: the reduct and the columns with other roles, as given."""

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
        others = [column.name for role in (Role.TIME, Role.WEIGHT) for column in table.having(role)]
        return Lines(table, partial(given_rows, table, [*ids, *others, *self.reduct, table.decision.name]), ids)

    @property
    def significance_is(self) -> str:
        return METHODS[self.method].significance_is[0]

    def failed_gates(self, *, max_loss: Number | None = None, max_boundary: Number | None = None) -> list[str]:
        """As for the regions of the reduct."""
        return self.after.failed_gates(max_loss=max_loss, max_boundary=max_boundary)

    def cautions(self) -> list[str]:
        before, after = self.before, self.after
        if after.mostly_alone:
            return [
                f"Under this reduct {after.alone / after.rows:.0%} of the rows stand alone, with no evidence but "
                "themselves. So it tells these rows apart, which need not predict new ones. "
                "--method predictive does that."
            ]
        if before.loo_loss is None or after.loo_loss is None or after.loo_loss <= _MUCH_WORSE * before.loo_loss:
            return []
        was, now = (number(loss / after.rows) for loss in (before.loo_loss, after.loo_loss))
        return [
            f"Under this reduct the leave-one-out loss rises from {was} to {now} a row, so expect it to decide new "
            "rows worse than all attributes do. --method predictive goes by such a loss."
        ]

    def blocks(self) -> Blocks:
        for sentence in self.cautions():
            yield from (sentence, "")
        yield from (*self.before.heading(), PAPERS, "")
        kept = f"{len(self.reduct)} of {len(self.before.attributes)} attributes"
        yield from self.titled(f"by {self.method}: {kept}; {self.after.quorum} of {len(self.reduct)} must match")
        yield f"Rows that change region or class: {self.changed:,}"
        steps = [
            (each.action, each.attribute or _change(earlier, each.attributes), len(each.attributes), each.value)
            for earlier, each in zip([[], *(step.attributes for step in self.steps)], self.steps, strict=False)
        ]
        yield Grid(["step", "", "attributes", self.measure], steps, "<<>>")
        yield from self.significances()
        yield self.before_and_after()

    def significances(self) -> Blocks:
        ranked = sorted(self.significance.items(), key=lambda item: -item[1])
        meaning = " if it is dropped from ".join(METHODS[self.method].significance_is)
        label = "Significance, estimated" if self.estimated else "Significance"
        telling = [(name, value) for name, value in ranked if value or name in self.reduct]
        if any(value for _, value in telling):
            bars = [(name, Bar(number(value), value / (ranked[0][1] or 1))) for name, value in telling]
            rest = [(f"{len(ranked) - len(telling)} others", Bar("0", 0))] if len(telling) < len(ranked) else []
            yield Grid(["attribute", "significance"], bars + rest, "<>")
            yield f"  {label}: {meaning}."
        elif telling:
            yield from ("", f"{label}: 0 for every attribute ({meaning}).")

    def before_and_after(self) -> Grid:
        before, after = (
            {f"{words} ({region})": rows for words, region, rows in each.decisions()}
            | {f"{name}, a row": value for name, value, _ in each.losses()}
            | {name.replace("cost", "the papers' cost, in all"): value for name, value, _ in each.measures()}
            for each in (self.before, self.after)
        )
        return Grid(["", "before", "after"], [(name, before[name], after[name]) for name in before], "<>>")

    def plot(self) -> "Chart":
        """Each attribute's significance, as a matplotlib figure."""
        from sqlrough.results import charts

        meaning = f"{self.significance_is} without it"
        bars = sum(bool(value) or name in self.reduct for name, value in self.significance.items())
        return charts.chart(partial(charts.significance, self.significance, self.reduct, meaning), bars=bars)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        findings = asdict(Findings(**{each.name: getattr(self, each.name) for each in fields(Findings)}))
        regions = {"changed": self.changed, "before": self.before.to_dict(), "after": self.after.to_dict()}
        return {"method": self.method} | findings | regions | {"notes": self.notes}

    def __repr__(self) -> str:
        return f"<Reduct by {self.method}: {', '.join(self.reduct) or 'empty'}>"


def _change(earlier: list[str], now: list[str]) -> str:
    """A swap is named, since the first attributes of two long lists may be the same.

    >>> _change(["a", "b"], ["a", "c"]), _change([], ["a", "b"])
    ('c for b', 'a, b')
    """
    added, dropped = [name for name in now if name not in earlier], [name for name in earlier if name not in now]
    return f"{listing(added, 2)} for {listing(dropped, 2)}" if added and dropped else listing(now, 3)
