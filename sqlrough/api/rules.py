"""Rules as users read them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from sqlrough.decisions.export import Dialect, Export
from sqlrough.decisions.model import Fitted
from sqlrough.decisions.rules import find_rules
from sqlrough.decisions.wording import conclusion, premise
from sqlrough.engines.duck import DuckDB
from sqlrough.report import decision_views
from sqlrough.report.blocks import Blocks, Displayed, safe
from sqlrough.theory.values import choose, whole

if TYPE_CHECKING:
    import pandas as pd

MOST_RULES = 500


def export_of(fitted: Fitted, table: str, dialect: str, dbt: bool) -> Export:
    return Export(fitted, table, choose(Dialect, dialect.lower().replace("postgresql", "postgres"), "--dialect"), dbt)


class Rules(Displayed):
    """In the order that they apply: deciding rules from the most confident, then the others."""

    FORM = "IF {if} THEN {then}  (support {support:,}, confidence {confidence:.3g}, coverage {coverage:.3g})"

    def __init__(self, engine: DuckDB, fitted: Fitted, max_rules: int, min_support: int, notes: Iterable[str]) -> None:
        most, least = whole(max_rules, "--max-rules", 1, 10**5), whole(min_support, "--min-support", 1, 10**12)
        self._fitted, (self.found, self.capped) = fitted, find_rules(engine, fitted, most, least)
        self.notes = [*notes, *[f"Stopped at {most:,} rules, with rows left uncovered. See --max-rules."] * self.capped]
        self.records: list[dict[str, Any]] = [
            {
                "rule": number,
                "if": premise(rule, fitted),
                "then": conclusion(rule, fitted),
                "region": str(rule.region),
                "class": fitted.labels[rule.concept],
                "support": rule.support,
                "confidence": rule.confidence,
                "coverage": rule.coverage,
            }
            for number, rule in enumerate(self.found, 1)
        ]

    def df(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.records)

    def sql(self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False) -> str:
        return export_of(self._fitted, table, dialect, dbt).rules(self.found)

    def blocks(self) -> Blocks:
        yield decision_views.rule_grid(self.records)

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.records, "capped": self.capped, "notes": self.notes}

    def __len__(self) -> int:
        return len(self.records)

    def __str__(self) -> str:
        return "\n".join(safe(self.FORM.format_map(record)) for record in self.records)
