"""SQL that gives the same decisions with no Python."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlrough.decisions.features import value_names
from sqlrough.decisions.model import Fitted, evidence_rows
from sqlrough.decisions.rules import Rule
from sqlrough.engines.duck import DuckDB
from sqlrough.engines.templates import macros, quote, render
from sqlrough.errors import SqlroughError
from sqlrough.tables.concepts import Concepts
from sqlrough.theory.settings import Missing

_TABLE = "\x01"  # holds the table's place while the rest is made safe for dbt


class Dialect(StrEnum):
    DUCKDB = "duckdb"
    SPARK = "spark"
    POSTGRES = "postgres"


@dataclass(frozen=True)
class Export:
    fitted: Fitted
    table: str
    dialect: Dialect
    dbt: bool

    def scoring(self, engine: DuckDB) -> str:
        names = value_names(self.fitted.features)
        evidence = engine.fetch("export/evidence", features=evidence_rows(engine, self.fitted), names=names)
        return self._scoring(evidence=evidence, concept="0", leading=self._id())

    def regions(self, concepts: Concepts) -> str:
        decision = self.fitted.decision
        value = macros(self.dialect, "export/values").value(decision.origin, 0)
        concept = render(
            self.dialect,
            "export/class",
            concepts=concepts,
            value=value,
            type=decision.types[0],
            fold_case=decision.origin.fold_case,
        )
        return self._scoring(
            evidence=None, concept=concept, leading=self._id() | {"actual": self._name(decision.column)}
        )

    def rules(self, rules: Sequence[Rule]) -> str:
        return self._render("export/rules", rules=rules, leading=self._id())

    def _scoring(self, evidence: object, concept: str, leading: dict[str, str]) -> str:
        fitted, settings = self.fitted, self.fitted.settings
        forward = [feature.tests(settings.dominance, fitted.downward) for feature in fitted.features]
        return self._render(
            "export/scoring",
            evidence=evidence,
            leading=leading,
            views=fitted.views,
            forward=forward,
            backward=[[test.swapped for test in tests] for tests in forward] if settings.two_sided else None,
            drop=settings.missing is Missing.DROP,
            smoothing=float(fitted.smoothing),
            classes=fitted.concepts.classes,
            targeted=fitted.concepts.targeted,
            thresholds=settings.thresholds,
            **{"class": concept},
        )

    def _name(self, name: str) -> str:
        return quote(name, "`" if self.dialect is Dialect.SPARK else '"')

    def _id(self) -> dict[str, str]:
        """Without an id, the columns that the model reads are all that can tell rows apart."""
        names = (
            [self.fitted.id]
            if self.fitted.id
            else [name for each in self.fitted.features for name in each.origin.names]
        )
        return {name: self._name(name) for name in names}

    def _render(self, template: str, **parameters: Any) -> str:
        fitted, constant = self.fitted, macros(self.dialect, "export/values").constant
        sql = render(
            self.dialect,
            template,
            table=_TABLE,
            features=fitted.features,
            wild=fitted.settings.missing is Missing.MATCH,
            labels=[constant(label, fitted.label_type) for label in fitted.labels],
            **parameters,
        )
        if sql.count(_TABLE) > 1:
            raise SqlroughError("A name or value holds the control character U+0001. Remove it from the source.")
        if not self.dbt:
            return sql.replace(_TABLE, ".".join(map(self._name, self.table.split(".")))) + "\n"
        if not re.fullmatch(r"\w+(\.\w+)?", self.table):
            raise SqlroughError(f"With --dbt, --from names a model or a source.table, not {self.table!r}.")
        call = "source" if "." in self.table else "ref"
        reference = "{{ " + f"{call}({', '.join(map(repr, self.table.split('.')))})" + " }}"
        return re.sub(r"\{(?=[{%#])", "{{ '{' }}", sql).replace(_TABLE, reference) + "\n"
