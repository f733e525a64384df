"""A model, a table's regions or a list of rules as one query."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlrough.columns.spec import ColumnSpec
from sqlrough.columns.table import RESULT_COLUMNS
from sqlrough.engines.duckdb.engine import DuckDB
from sqlrough.engines.templates import quote_dotted, render
from sqlrough.errors import SqlroughError
from sqlrough.export.cells import grouped, only_labels, portable
from sqlrough.granules.codebook import Attribute, Codebook, Part
from sqlrough.models.features import value_types
from sqlrough.models.matching import MatchingModel, vote_rule
from sqlrough.rules.rule import Rule
from sqlrough.theory.concepts import Concepts
from sqlrough.theory.names import kept_apart
from sqlrough.theory.relations import Missing
from sqlrough.theory.values import named

_DIALECTS = {"duckdb": "duckdb", "spark": "spark", "postgres": "postgres", "postgresql": "postgres"}
_TABLE = "\x01"  # holds the table's place while the rest is made safe for dbt
_POSTGRES_ENTRIES, _OWN_ENTRIES = 1664, 8
"""The most columns in one of PostgreSQL's SELECTs, and the most that we add to the user's."""


@dataclass
class Export:
    model: MatchingModel
    table: str
    dialect: str
    dbt: bool

    def __post_init__(self) -> None:
        self.dialect = named(_DIALECTS, self.dialect, "--dialect")

    def scoring(self, engine: DuckDB) -> str:
        types = value_types(self.model.features)
        evidence = engine.fetch("export/evidence", features=self.model.evidence(engine), types=types)
        texts = dict(zip(types, list(zip(*evidence, strict=True))[2:], strict=True))
        features = [
            portable(
                spec, self.dialect, [text for place in range(len(spec.types)) for text in texts[f"f{number}_{place}"]]
            )
            for number, spec in enumerate(self.model.features)
        ]
        return self._scoring(features, self.model.concepts, evidence=evidence, decision=None)

    def regions(self, concepts: Concepts) -> str:
        # The table is its own evidence, so any of its cells could have nanoseconds that count.
        texts = [".0000001"] if self.dialect == "duckdb" else []
        *features, decision = (
            portable(spec, self.dialect, texts) for spec in (*self.model.features, self.model.decision)
        )
        return self._scoring(features, concepts, evidence=None, decision=decision)

    def rules(self, rules: Sequence[Rule]) -> str:
        texts: dict[int, set[str]] = {}
        for condition in (condition for rule in rules for condition in rule.conditions):
            values = (text for value in condition.values for text in (value if isinstance(value, list) else [value]))
            texts.setdefault(condition.feature, set()).update(filter(None, values))
        features = {
            n: only_labels(portable(self.model.features[n], self.dialect, texts[n]), texts[n]) for n in sorted(texts)
        }
        return self._render("export/rules", features, None, self.model.concepts, rules=rules, carried=True)

    def _scoring(self, features: list[ColumnSpec], concepts: Concepts, decision: ColumnSpec | None, **more: Any) -> str:
        settings, attributes = self.model.settings, []
        for number, spec in enumerate(features):
            comparisons = enumerate(spec.comparisons(settings.relation, concepts.downward))
            parts = (
                Part(f"f{number}_{place}", how, True, settings.missing is Missing.MATCH) for place, how in comparisons
            )
            attributes.append(Attribute(spec.name, tuple(parts)))
        forward = Codebook(tuple(attributes))
        more |= {"forward": forward, "backward": settings.two_sided and forward.reversed(), "views": self.model.views}
        more |= {"votes": vote_rule(settings.thresholds, self.model.smoothing), "types": value_types(features)}
        return self._render("export/scoring", dict(enumerate(features)), decision, concepts, carried=False, **more)

    def _render(
        self,
        template: str,
        features: dict[int, ColumnSpec],
        decision: ColumnSpec | None,
        concepts: Concepts,
        **more: Any,
    ) -> str:
        """With `carried`, the columns that lines show go along with the values, and are not joined back."""
        model, specs = self.model, [*features.values(), *filter(None, [decision])]
        # Without an id, the columns that the model reads are all that can tell rows apart.
        shown = (
            [model.id] if model.id else list(dict.fromkeys(name for spec in model.features for name in spec.sources))
        )
        ours, leading = [*RESULT_COLUMNS, "rule"], dict[str, str]()
        for name in shown:
            own = kept_apart(name, ours, "_id" if model.id else "_input")
            leading[own if own == name else kept_apart(own, [*shown, *leading], "_")] = name
        leading |= {"actual": decision.name} if decision else {}
        sources = list(dict.fromkeys([*leading.values(), *(name for spec in specs for name in spec.sources)]))
        entries = max(len(sources), sum(len(spec.parts) for spec in specs) + more["carried"] * len(leading))
        if self.dialect == "postgres" and entries > (most := _POSTGRES_ENTRIES - _OWN_ENTRIES):
            raise SqlroughError(
                f"This query needs {entries:,} columns at once, and PostgreSQL has room for {most:,}. Choose fewer with --attributes."
            )
        groups, places = grouped(specs, self.dialect, own_labels=decision is not None)
        sql = render(
            self.dialect,
            template,
            table=_TABLE,
            sources={name: f"c{place}" for place, name in enumerate(sources)},
            groups=groups,
            places=places,
            features=features,
            decision=decision,
            leading=leading,
            missing=model.settings.missing,
            concepts=replace(
                concepts,
                label_type=portable(
                    ColumnSpec(model.decision.name, type=concepts.label_type), self.dialect, concepts.labels
                ).type,
            ),
            **more,
        )
        return self._named(sql) + "\n"

    def _named(self, sql: str) -> str:
        if sql.count(_TABLE) > 1:
            raise SqlroughError("A name or value holds the control character U+0001. Remove it from the source.")
        if not self.dbt:
            return sql.replace(_TABLE, quote_dotted(self.table, "`" if self.dialect == "spark" else '"'))
        if not re.fullmatch(r"\w+(\.\w+)?", self.table):
            raise SqlroughError(f"With --dbt, --from names a model or a source.table, not {self.table!r}.")
        call = f"{'source' if '.' in self.table else 'ref'}({', '.join(map(repr, self.table.split('.')))})"
        return re.sub(r"\{(?=[{%#])", "{{ '{' }}", sql).replace(_TABLE, "{{ " + call + " }}")
