"""The classes of the decision, or the one target that cuts it."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, time

from sqlrough.errors import SqlroughError, listing, suggestion
from sqlrough.tables.cells import Family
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
    shown: tuple[str, ...]
    """Each label as SQL, of the same type as the decision's cells."""
    targeted: bool = False
    downward: bool = False

    @property
    def classes(self) -> int:
        return 2 if self.targeted else len(self.labels)


def find_concepts(table: TypedTable, included: str, target: str | None) -> Concepts:
    """`included` is the SQL condition for a row to take part."""
    decision, sql = table.decision, table.engine.macros("macros/text")
    if decision.kind is Kind.SET or len(decision.values) > 1:
        raise SqlroughError(f"The decision {decision.name!r} is {decision.kind}; it must hold labels or numbers.")
    [value] = decision.values
    found = table.engine.fetch(
        "encode/classes", cells=table.cells.rel, value=value.sql, included=included, most=MOST_CLASSES + 1
    )
    if not found:
        dropped = "" if not value.present else " once those with missing values are dropped. Try --missing match"
        raise SqlroughError(f"No row has a decision in {decision.name!r}{dropped}.")
    texts = {decision.label(text): text for text, _ in found}

    def shown(label: str) -> str:
        return str(sql.typed(label, decision.shown_type or value.type))

    if target is not None:
        if (label := _matching(target, list(texts))) is not None:
            return Concepts(
                (target,),
                _class_of(f"{value.sql} = {sql.typed(texts[label], value.type)}"),
                (shown(label),),
                True,
            )
        if cut := _CUT.fullmatch(tidy(target)):
            downward = cut[1] in ("<=", "≤")
            bound = _bound(table, decision, cut[2], downward)
            return Concepts(
                (target,),
                _class_of(f"{value.sql} {'<=' if downward else '>='} {bound}"),
                (sql.typed(target, sql.TEXT),),
                True,
                downward,
            )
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
            f"'>={found[len(found) // 2][0]}', "
            "or choose another --decision."
        )
    numbers = {label: number for label in texts if (number := as_fraction(label)) is not None}
    labels = sorted(texts, key=lambda label: (numbers[label] if len(numbers) == len(texts) else 0, label))
    return Concepts(
        tuple(labels),
        sql.position(value.sql, [texts[label] for label in labels], value.type),
        tuple(map(shown, labels)),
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


def _bound(table: TypedTable, decision: Column, text: str, downward: bool) -> str:
    [value], typed, number = decision.values, table.engine.macros("macros/text").typed, as_fraction(text)
    if decision.order:
        if (label := _matching(text, list(decision.order))) is None:
            raise SqlroughError(f"--target names {text!r}, which is not in the order: {listing(decision.order)}.")
        return str(decision.order.index(label))
    if value.family is Family.MOMENT:
        try:
            moment = time.fromisoformat(text) if value.type == "TIME" else datetime.fromisoformat(text)
        except ValueError:
            raise SqlroughError(f"--target needs a date or time such as 2024-12-31, not {text!r}.") from None
        return str(typed(moment, "TIMESTAMP" if value.type == "DATE" else value.type))
    if not value.family.is_number:
        raise SqlroughError(
            f"--target with >= or <= needs an ordered decision. List the labels of {decision.name!r}, worst first, "
            "as its order in a schema, or name one class."
        )
    if number is None or "/" in text:
        raise SqlroughError(f"--target needs a number after >= or <=, not {text!r}.")
    if value.family is Family.INTEGER:
        return str(math.floor(number) if downward else math.ceil(number))
    return str(typed(text, value.type)) if value.family is Family.FLOAT else text
