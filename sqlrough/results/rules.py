"""Rules as users read them."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from sqlrough.engines import DuckDB
from sqlrough.export.queries import Export, Written
from sqlrough.granules.measures import Outcomes
from sqlrough.models import Scorecard
from sqlrough.models.confidences import HeldOut
from sqlrough.models.predict import AnyModel
from sqlrough.results.blocks import Blocks, Displayed, Grid, as_text, frame_of, safe
from sqlrough.results.words import PAPERS, counted, meaning_of_actions, stakes
from sqlrough.rules.listing import find_rules
from sqlrough.rules.rule import Rule
from sqlrough.theory import Region

if TYPE_CHECKING:
    import pandas as pd

IDLE = "Some attributes predict, but at these losses no rule beats one decision. See --loss."


class Rules(Displayed):
    """In the order that they apply. Each rule's figures count the rows that reach it."""

    def __init__(
        self, engine: DuckDB, model: AnyModel, max_rules: int | None, min_support: int | None, notes: Iterable[str]
    ) -> None:
        self._model, (self.found, self.capped) = model, find_rules(engine, model, max_rules, min_support)
        stopped = "The search stopped with rows left uncovered. See --max-rules."
        papers = f"{PAPERS} The first rule that a row meets decides it. evaluate --rules tests such rules on new rows."
        if model.ordered:
            papers = f"{PAPERS} At each cut between two classes, the first rule that a row meets counts."
        self.how = papers
        self.notes = [*notes, *[stopped] * self.capped, *[papers] * (not isinstance(model, Scorecard))]
        budget = "The rules use the model's thresholds, but may defer more than its review share."
        self.notes += [budget] * (model.settings.review_share is not None)
        idle = isinstance(model, Scorecard) and model.tables and not any(rule.conditions for rule in self.found)
        self.notes += [IDLE] * bool(idle)
        self.model = model.name
        self.held_out = self._held_out(model) if isinstance(model, Scorecard) and any(model.tree.held_out) else None
        """The whole list's rows, loss and share deferred, and the `constant_loss` of the best single decision."""
        self.records = [self._record(number, rule) for number, rule in enumerate(self.found, 1)]

    def df(self) -> "pd.DataFrame":
        return frame_of(self.records)

    def sql(
        self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False, **written: Unpack[Written]
    ) -> str:
        """The rules as a CASE expression. The parameters are those of `Model.sql`."""
        return Export(self._model, table, dialect, dbt, **written).rules(self.found)

    def heading(self) -> list[str]:
        if not isinstance(self._model, Scorecard):
            return []
        lines = [f"{counted(len(self), 'rule')} for new rows, from a scorecard. The first that a row meets decides it."]
        lines[0] += " A row that meets none is deferred." * all(rule.conditions for rule in self.found)
        if (found := self.held_out) and found["loss"] is not None:
            lines.append(
                f"On {found['rows']:,} held-out rows the list lost {found['loss']:.3g} a row and deferred "
                f"{found['deferred']:.0%}. The best single decision for all rows lost {found['constant_loss']:.3g}."
            )
        return lines + stakes(self._model.settings, self._model.concepts) + meaning_of_actions(self._model.concepts)

    def blocks(self) -> Blocks:
        yield from self.heading()
        yield rule_grid(self.records)

    def to_dict(self) -> dict[str, Any]:
        facts = {"model": self.model, "rules": self.records, "held_out": self.held_out}
        return facts | {"capped": self.capped, "notes": self.notes}

    def __len__(self) -> int:
        return len(self.records)

    def __str__(self) -> str:
        return "\n".join([as_text(self.heading()), "", *(safe(_line(record)) for record in self.records)]).lstrip()

    def _record(self, number: int, rule: Rule) -> dict[str, Any]:
        model, label = self._model, self._model.labels[rule.concept]
        words = {"if": rule.premise(model), "then": model.concepts.words(rule.region, label)}
        of_its_class = model.class_sizes[rule.about]
        if model.ordered and rule.region is Region.POSITIVE:
            words["then"], of_its_class = f"at least {label}", sum(model.class_sizes[rule.concept :])
        elif model.ordered:
            label = model.labels[rule.concept - 1]
            words["then"], of_its_class = f"at most {label}", sum(model.class_sizes[: rule.concept])
        figures = {"support": rule.support, "confidence": rule.confidence}
        figures["coverage"] = rule.support / max(of_its_class, 1)
        if model.ordered:
            words["cut"] = " | ".join(model.labels[rule.concept - 1 : rule.concept + 1])
        if self.held_out:
            figures |= {"held_out_rows": sum(rule.held_out), "held_out_support": rule.held_out[rule.about]}
        named = None if model.concepts.targeted and rule.region is not Region.POSITIVE else label
        return {"rule": number, **words, "region": str(rule.region), "class": named, **figures}

    def _held_out(self, card: Scorecard) -> dict[str, Any]:
        targeted, found, unmet = card.concepts.targeted, Counter[tuple[Region, bool]](), card.tree.held_out
        for rule in self.found:
            found.update(Outcomes.of_decision(rule.held_out, rule.concept, rule.region, targeted).rows)
            unmet = tuple(rows - met for rows, met in zip(unmet, rule.held_out, strict=True))
        found.update(Outcomes.of_decision(unmet, 0, Region.BOUNDARY, targeted).rows)
        always = Rule.warranted(card, (), 0, card.tree.rows)
        constant = Outcomes.of_decision(card.tree.held_out, always.concept, always.region, targeted)
        own = HeldOut.of(Outcomes(dict(found), targeted), card.settings)
        return vars(own) | {"constant_loss": HeldOut.of(constant, card.settings).loss}


def _unseen(record: dict[str, Any]) -> str:
    return "{held_out_support:,} of {held_out_rows:,}".format_map(record) if "held_out_rows" in record else ""


def _line(record: dict[str, Any]) -> str:
    text = "IF {if} THEN {then}  (support {support:,}, confidence {confidence:.3g}, coverage {coverage:.3g}"
    return text.format_map(record) + (f"; held out {unseen})" if (unseen := _unseen(record)) else ")")


def rule_grid(records: list[dict[str, Any]]) -> Grid:
    tested = any(map(_unseen, records))
    rows = [
        (r["if"], r["then"], r["support"], f"{r['confidence']:.0%}", _unseen(r) or f"{r['coverage']:.0%}")
        for r in records
    ]
    headers = ["if", "then", "support", "confidence", "held out" if tested else "coverage"]
    if records and "cut" in records[0]:
        return Grid([*headers, "cut"], [(*row, r["cut"]) for row, r in zip(rows, records, strict=True)], "<<>>><")
    return Grid(headers, rows, "<<>>>")
