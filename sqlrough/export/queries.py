"""A model, a table's regions or a list of rules as one query."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypedDict, cast

from sqlrough.columns import ColumnSpec
from sqlrough.engines import DuckDB
from sqlrough.engines.templates import quote_dotted, render
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.export.cells import grouped, only_labels, portable
from sqlrough.granules import Attribute, Codebook, Part
from sqlrough.io.options import Reading, ReadOptions
from sqlrough.models import MatchingModel, Scorecard, value_types, vote_rule
from sqlrough.models.predict import AnyModel, reason_names
from sqlrough.rules.rule import Rule
from sqlrough.theory import Concepts, Missing, Names, kept_apart, named

_DIALECTS = {"duckdb": "duckdb", "spark": "spark", "postgres": "postgres", "postgresql": "postgres"}
_TABLE = "\x01"  # holds the table's place while the rest is made safe for dbt
_POSTGRES_COLUMNS = 1664 - 8
"""The most in one of PostgreSQL's SELECTs, less those that we add to the user's."""


class Written(TypedDict, total=False):
    """How the table that the query reads differs from the training rows, as for `load`."""

    id: str
    na: Names
    decimal: str
    date_order: str
    case: str


class Export:
    def __init__(self, model: AnyModel, table: str, dialect: str, dbt: bool, **written: Any) -> None:
        for name in written.keys() - Written.__annotations__:
            raise TypeError(f"There is no argument {name!r}. {suggestion(name, Written.__annotations__)}")
        self.table, self.dialect, self.dbt = table, named(_DIALECTS, dialect, "--dialect"), dbt
        id, reading = written.pop("id", model.id), Reading.parse(cast(ReadOptions, written))
        self.model = replace(model, id=id, features=tuple(spec.under(reading) for spec in model.features))

    def scoring(self, engine: DuckDB, reasons: int = 0) -> str:
        names = reason_names(self.model, reasons)
        if isinstance(card := self.model, Scorecard):
            cuts: list[list[str]] = [[] for _ in card.features]
            for axis in (axis for table in card.tables for axis in table.axes):
                cuts[axis.feature] += axis.cuts
            card = replace(card, features=tuple(map(self._portable, card.features, cuts)))
            form = {"card": card, "reasons": len(names)}
            return self._render("scorecard", dict(enumerate(card.features)), card.concepts, None, form, names)
        types = value_types(self.model.features)
        evidence = engine.fetch("export/evidence", features=card.evidence(engine), types=types)
        columns = iter(list(zip(*evidence, strict=True))[2:])
        features = [self._portable(spec, *(next(columns) for _ in spec.types)) for spec in self.model.features]
        return self._scoring(features, self.model.concepts, None, evidence)

    def regions(self, concepts: Concepts, weight: ColumnSpec | None) -> str:
        *features, decision = map(self._portable, (*self.model.features, self.model.decision))
        return self._scoring(features, concepts, decision, None, weight and self._portable(weight))

    def rules(self, rules: Sequence[Rule]) -> str:
        texts: dict[int, set[str]] = {}
        for condition in (condition for rule in rules for condition in rule.conditions):
            values = (text for value in condition.values for text in (value if isinstance(value, list) else [value]))
            texts.setdefault(condition.feature, set()).update(filter(None, values))
        features = {n: only_labels(self._portable(self.model.features[n], texts[n]), texts[n]) for n in sorted(texts)}
        return self._render(
            "union_rules" if self.model.ordered else "rules", features, self.model.concepts, None, {"rules": rules}
        )

    def _portable(self, spec: ColumnSpec, *constants: Iterable[object]) -> ColumnSpec:
        return portable(spec, self.dialect, list(chain(*constants)) if constants else None)

    def _scoring(
        self,
        features: list[ColumnSpec],
        concepts: Concepts,
        decision: ColumnSpec | None,
        rows: Any,
        weight: ColumnSpec | None = None,
    ) -> str:
        assert isinstance(self.model, MatchingModel)
        settings, wild, attributes = self.model.settings, self.model.settings.missing is Missing.MATCH, []
        for number, spec in enumerate(features):
            hows = enumerate(spec.comparisons(settings.relation, concepts.downward))
            attributes.append(Attribute(spec.name, tuple(Part(f"f{number}_{n}", how, True, wild) for n, how in hows)))
        form = {"codebook": Codebook(tuple(attributes)), "evidence": rows, "types": value_types(features)}
        form |= {
            "votes": vote_rule(settings.thresholds, self.model.smoothing, self.model.class_sizes),
            "views": self.model.views,
        }
        form["weight"] = f"CAST(f{len(features)}_0 AS BIGINT)" if weight else "1"
        return self._render("scoring", dict(enumerate([*features, *filter(None, [weight])])), concepts, decision, form)

    def _leading(self, features: Iterable[ColumnSpec], more: Sequence[str]) -> dict[str, str]:
        """The columns that lines start with. Without an id, those that are read are all that tell rows apart."""
        model, leading = self.model, dict[str, str]()
        shown = [model.id] if model.id else [name for spec in features for name in spec.sources]
        for name in dict.fromkeys(shown):
            own = kept_apart(name, [*model.concepts.columns, "rule", *more], "_id" if model.id else "_input")
            leading[own if own == name else kept_apart(own, [*shown, *leading], "_")] = name
        return leading

    def _render(
        self,
        name: str,
        features: dict[int, ColumnSpec],
        concepts: Concepts,
        decision: Any,
        form: Any,
        more: Sequence[str] = (),
    ) -> str:
        specs = [*features.values(), *filter(None, [decision])]
        leading = self._leading(features.values(), more) | ({"actual": decision.name} if decision else {})
        sources = list(dict.fromkeys([*leading.values(), *(name for spec in specs for name in spec.sources)]))
        # Rules and cards need no join, so there the leading columns go along with the values.
        entries = max(len(sources), sum(len(spec.parts) for spec in specs) + (name != "scoring") * len(leading))
        if self.dialect == "postgres" and entries > _POSTGRES_COLUMNS:
            raise SqlroughError(
                f"This query needs {entries:,} columns at once, and PostgreSQL has room for {_POSTGRES_COLUMNS:,}. "
                "Choose fewer with --attributes."
            )
        label = self._portable(ColumnSpec(self.model.decision.name, type=concepts.label_type), concepts.labels)
        form["groups"], form["places"] = grouped(specs, self.dialect, own_labels=decision is not None)
        form |= {"table": _TABLE, "sources": {name: f"c{n}" for n, name in enumerate(sources)}, "leading": leading}
        form |= {"features": features, "decision": decision, "concepts": replace(concepts, label_type=label.type)}
        return self._named(render(self.dialect, f"export/{name}", settings=self.model.settings, **form)) + "\n"

    def _named(self, sql: str) -> str:
        if sql.count(_TABLE) > 1:
            raise SqlroughError("A name or value holds the control character U+0001. Remove it from the source.")
        if not self.dbt:
            return sql.replace(_TABLE, quote_dotted(self.table, "`" if self.dialect == "spark" else '"'))
        if not re.fullmatch(r"\w+(\.\w+)?", self.table):
            raise SqlroughError(f"With --dbt, --from names a model or a source.table, not {self.table!r}.")
        call = f"{'source' if '.' in self.table else 'ref'}({', '.join(map(repr, self.table.split('.')))})"
        return re.sub(r"\{(?=[{%#])", "{{ '{' }}", sql).replace(_TABLE, "{{ " + call + " }}")
