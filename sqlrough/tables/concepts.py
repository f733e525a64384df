"""The classes of the decision, or the one target that cuts it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time

from sqlrough.engines.base import Engine, Row
from sqlrough.errors import SqlroughError, listing, suggestion
from sqlrough.tables.cells import TEXT, Family
from sqlrough.tables.columns import Column
from sqlrough.tables.identifiers import SMALL_TABLE, nearly_distinct
from sqlrough.tables.names import fold, tidy
from sqlrough.tables.table import TypedTable
from sqlrough.theory.kinds import Kind
from sqlrough.theory.limits import MOST_CLASSES
from sqlrough.theory.values import as_fraction

IN_TARGET, REST = 0, 1
"""With a target, the only two classes."""

_CUT = re.compile(r"(>=|<=|≥|≤)\s*(.+)")


@dataclass(frozen=True)
class Concepts:
    labels: tuple[str, ...]
    """The classes in their tie-breaking order, or the target as typed."""
    sql: str
    """A row's class, counted from 0."""
    label_type: str
    """The type of the decision's cells, in which results give the class too."""
    targeted: bool = False
    downward: bool = False
    cut: str | None = None
    """The value at which a target cuts an ordered decision."""
    texts: tuple[str, ...] = ()
    """Each label's value, as SQL writes it."""

    def shown(self, engine: Engine) -> list[str]:
        return [engine.macros("macros/text").typed(label, self.label_type) for label in self.labels]

    @property
    def class_names(self) -> tuple[str, ...]:
        return (self.labels[0], f"not {self.labels[0]}") if self.targeted else self.labels

    @property
    def classes(self) -> int:
        return 2 if self.targeted else len(self.labels)


def find_concepts(table: TypedTable, included: str, target: str | None, in_order: bool = False) -> Concepts:
    """`included` is the SQL condition for a row to take part. `in_order` numbers the classes from worst to best."""
    decision, sql, found = table.decision, table.engine.macros("macros/text"), _values(table, included)
    [value], label_type = decision.values, decision.shown_type or decision.values[0].type
    texts = {decision.label(text): text for text, _ in found}
    if target is not None:
        if (label := _matching(target, list(texts))) is not None:
            member = _class_of(f"{value.sql} = {sql.typed(texts[label], value.type)}")
            return Concepts((target,), member, label_type if label == target else TEXT, True, texts=(texts[label],))
        if _CUT.fullmatch(tidy(target)):
            return _cut(table, target)
        raise SqlroughError(
            f"--target {target!r} is no class of {decision.name!r}. {suggestion(target, sorted(texts))}"
        )
    rows = sum(count for _, count in found)
    if len(found) > MOST_CLASSES or (rows >= SMALL_TABLE // 2 and nearly_distinct(len(found), rows)):
        many = (
            f"more than {MOST_CLASSES:,} classes"
            if len(found) > MOST_CLASSES
            else "a different value in nearly every row"
        )
        raise SqlroughError(
            f"The decision {decision.name!r} has {many}. Cut it with --target, such as "
            f"'>={found[len(found) // 2][0]}', or choose another --decision."
        )
    labels, numbers = list(texts), {label: number for label in texts if (number := as_fraction(label)) is not None}
    if in_order:
        _require_order(decision, "Unions of classes need")
    else:
        labels.sort(key=lambda label: (numbers[label] if len(numbers) == len(texts) else 0, label))
    values = tuple(texts[label] for label in labels)
    return Concepts(tuple(labels), sql.position(value.sql, values, value.type), label_type, texts=values)


def known_classes(table: TypedTable, labels: Sequence[str], target: str | None, cut: bool) -> str:
    """SQL for a row's class among those of another table. A class that was not there is none of them."""
    decision, found = table.decision, _values(table, "true")
    if target is not None and cut:
        return _cut(table, target).sql
    [value], texts = decision.values, {decision.label(text): text for text, _ in found if text is not None}
    typed, unknown = table.engine.macros("macros/text").typed, -1 if target is None else REST
    meant = [
        (place, texts[own]) for place, label in enumerate(labels) if (own := _matching(label, list(texts))) is not None
    ]
    whens = "".join(f" WHEN {value.sql} = {typed(text, value.type)} THEN {place}" for place, text in meant)
    return f"CASE{whens} ELSE {unknown} END" if meant else str(unknown)


def _values(table: TypedTable, included: str) -> list[Row]:
    decision = table.decision
    if decision.kind is Kind.SET or len(decision.values) > 1:
        raise SqlroughError(f"The decision {decision.name!r} is {decision.kind}; it must hold labels or numbers.")
    [value] = decision.values
    found = table.engine.fetch(
        "encode/classes", cells=table.cells.rel, value=value.sql, included=included, most=MOST_CLASSES + 1
    )
    if not found or not value.present:
        dropped = "" if not value.present else " once those with missing values are dropped. Try --missing match"
        raise SqlroughError(f"No row has a decision in {decision.name!r}{dropped}.")
    return found


def _cut(table: TypedTable, target: str) -> Concepts:
    [value], sql = table.decision.values, table.engine.macros("macros/text")
    sign, text = _CUT.findall(tidy(target))[0]
    downward = sign in ("<=", "≤")
    bound, type = _bound(table.decision, text, downward)
    member = _class_of(f"{value.sql} {'<=' if downward else '>='} {sql.typed(bound, type) if type else bound}")
    return Concepts((target,), member, TEXT, True, downward, bound)


def _require_order(decision: Column, subject: str) -> None:
    family = decision.values[0].family
    if not family.is_number and family is not Family.MOMENT:
        raise SqlroughError(
            f"{subject} an ordered decision. List the labels of {decision.name!r}, worst first, as its order in a "
            "schema."
        )


def _class_of(condition: str) -> str:
    return f"CASE WHEN {condition} THEN {IN_TARGET} ELSE {REST} END"


def _matching(text: str, labels: list[str]) -> str | None:
    """The label that was meant: the same text, else the only one that is the same number or differs in case."""
    if tidy(text) in labels:
        return tidy(text)
    number = as_fraction(text)
    alike = [
        label for label in labels if fold(label) == fold(text) or (number is not None and as_fraction(label) == number)
    ]
    return alike[0] if len(alike) == 1 else None


def _bound(decision: Column, text: str, downward: bool) -> tuple[str, str | None]:
    """The value to compare with, and its type unless it is a plain number."""
    _require_order(decision, "--target with >= or <= needs")
    [value], number = decision.values, as_fraction(text)
    if decision.order:
        if (label := _matching(text, list(decision.order))) is None:
            raise SqlroughError(f"--target names {text!r}, which is not in the order: {listing(decision.order)}.")
        return str(decision.order.index(label)), None
    if value.family is Family.MOMENT:
        try:
            moment = time.fromisoformat(text) if value.type == "TIME" else datetime.fromisoformat(text)
        except ValueError:
            raise SqlroughError(f"--target needs a date or time such as 2024-12-31, not {text!r}.") from None
        return str(moment), "TIMESTAMP" if value.type == "DATE" else value.type
    if number is None or "/" in text:
        raise SqlroughError(f"--target needs a number after >= or <=, not {text!r}.")
    if value.family is Family.INTEGER:
        return str(math.floor(number) if downward else math.ceil(number)), None
    return text, value.type if value.family is Family.FLOAT else None
