"""Rules as users read them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from sqlrough.engines import DuckDB
from sqlrough.export.queries import Export, Written
from sqlrough.models.predict import AnyModel
from sqlrough.results.blocks import Blocks, Displayed, Grid, frame_of, safe
from sqlrough.rules.listing import find_rules

if TYPE_CHECKING:
    import pandas as pd


class Rules(Displayed):
    """In the order that they apply: deciding rules from the most confident, then the others."""

    FORM = "IF {if} THEN {then}  (support {support:,}, confidence {confidence:.3g}, coverage {coverage:.3g})"

    def __init__(
        self, engine: DuckDB, model: AnyModel, max_rules: int | None, min_support: int, notes: Iterable[str]
    ) -> None:
        self._model, (self.found, self.capped) = model, find_rules(engine, model, max_rules, min_support)
        stopped = f"Stopped at {len(self.found):,} rules, with rows left uncovered. See --max-rules."
        self.notes = [*notes, *[stopped] * self.capped]
        self.records: list[dict[str, Any]] = []
        for number, rule in enumerate(self.found, 1):
            label = model.labels[rule.concept]
            words = {"if": rule.premise(model), "then": rule.region.words(model.concepts.targeted, label)}
            figures = {"support": rule.support, "confidence": rule.confidence, "coverage": rule.coverage}
            self.records.append({"rule": number, **words, "region": str(rule.region), "class": label, **figures})

    def df(self) -> "pd.DataFrame":
        return frame_of(self.records)

    def sql(
        self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False, **written: Unpack[Written]
    ) -> str:
        """The rules as a CASE expression. The parameters are those of `Model.sql`."""
        return Export(self._model, table, dialect, dbt, **written).rules(self.found)

    def blocks(self) -> Blocks:
        yield rule_grid(self.records)

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.records, "capped": self.capped, "notes": self.notes}

    def __len__(self) -> int:
        return len(self.records)

    def __str__(self) -> str:
        return "\n".join(safe(self.FORM.format_map(record)) for record in self.records)


def rule_grid(records: list[dict[str, Any]]) -> Grid:
    rows = [(r["if"], r["then"], r["support"], f"{r['confidence']:.0%}", f"{r['coverage']:.0%}") for r in records]
    return Grid(["if", "then", "support", "confidence", "coverage"], rows, "<<>>>")
