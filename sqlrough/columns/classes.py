"""Finding a table's concepts from its decision and the target."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from sqlrough.columns.column import Column
from sqlrough.columns.identifiers import SMALL_TABLE, nearly_distinct
from sqlrough.columns.schema import Role
from sqlrough.columns.table import TypedTable
from sqlrough.engines import TEXT, Row
from sqlrough.errors import ClassAbsent, SqlroughError, listing, suggestion
from sqlrough.theory import NUMBERS, ORDERED, Concepts, Family, Kind, Missing, Settings, as_fraction, name_key, tidy
from sqlrough.theory.limits import MOST_CLASSES

_CUT = re.compile(r"(>=|<=|≥|≤)\s*(.+)")


def included_rows(table: TypedTable, settings: Settings) -> str:
    """The SQL condition for a row to take part."""
    needed = [*table.having(Role.DECISION), *(table.attributes if settings.missing is Missing.DROP else [])]
    gappy = [column.values[0] for column in needed if column.values[0].present < table.cells.rel.rows]
    conditions = [f"{value.sql} IS NOT NULL" for value in gappy] + [f"{table.weight} > 0"] * table.weighted
    return " AND ".join(conditions) or "true"


def class_of(table: TypedTable, concepts: Concepts) -> str:
    """SQL for a row's class, counted from 0."""
    [value] = table.decision.values
    return str(table.engine.macros("definitions/concept").class_of(concepts, value.sql, value.type))


def find_concepts(table: TypedTable, settings: Settings, in_order: bool = False) -> Concepts:
    """`in_order` numbers the classes from worst to best."""
    return replace(_concepts(table, settings, in_order), actions=settings.actions, ordered=in_order)


def _concepts(table: TypedTable, settings: Settings, in_order: bool) -> Concepts:
    decision, found, target = table.decision, _values(table, included_rows(table, settings)), settings.target
    texts = {decision.label(text): text for text, _ in found}
    if target is not None:
        if (label := _matching(target, list(texts))) is not None:
            type, others = decision.spec.type if label == target else TEXT, [each for each in texts if each != label]
            return Concepts((target,), type, True, texts=(texts[label],), rest=others[0] if len(others) == 1 else None)
        if _CUT.fullmatch(tidy(target)):
            return _cut(decision, target)
        raise ClassAbsent(f"--target {target!r} is no class of {decision.name!r}. {suggestion(target, sorted(texts))}")
    rows, too_many = sum(count for _, count in found), len(found) > MOST_CLASSES
    if too_many or (rows >= SMALL_TABLE // 2 and nearly_distinct(len(found), rows)):
        many = f"more than {MOST_CLASSES:,} classes" if too_many else "a different value in nearly every row"
        raise SqlroughError(
            f"The decision {decision.name!r} has {many}. Cut it with --target, such as "
            f"'>={found[len(found) // 2][0]}', or choose another --decision."
        )
    labels, numbers = list(texts), {label: number for label in texts if (number := as_fraction(label)) is not None}
    if in_order:
        _require_order(decision, "Unions of classes need")
    else:
        labels.sort(key=lambda label: (numbers[label] if len(numbers) == len(texts) else 0, label))
    return Concepts(tuple(labels), decision.spec.type, texts=tuple(texts[label] for label in labels))


def known_classes(table: TypedTable, concepts: Concepts, cut: bool) -> str:
    """SQL for a row's class among those of another table. A class that was not there is none of them."""
    decision, found = table.decision, _values(table, "true")
    texts = {decision.label(text): text for text, _ in found if text is not None}
    if (known := decision.spec.labels) and not texts.keys() & known:
        raise SqlroughError(
            f"The test rows' {decision.name!r} has {listing(texts, 5)}, and the model knows only {listing(known, 5)}."
        )
    own = tuple(texts.get(_matching(label, list(texts)) or "") for label in concepts.labels)
    return class_of(table, _cut(decision, concepts.labels[0]) if cut else replace(concepts, texts=own))


def _values(table: TypedTable, included: str) -> list[Row]:
    decision = table.decision
    if decision.spec.kind is Kind.SET or len(decision.values) > 1:
        raise SqlroughError(f"The decision {decision.name!r} is {decision.spec.kind}; it must hold labels or numbers.")
    [value], most = decision.values, MOST_CLASSES + 1
    found = table.engine.fetch(
        "encode/classes", cells=table.cells.rel, value=value.sql, included=included, most=most, weight=table.weight
    )
    if not found or not value.present:
        dropped = "" if not value.present else " once those with missing values are dropped. Try --missing match"
        raise SqlroughError(f"No row has a decision in {decision.name!r}{dropped}.")
    return found


def _cut(decision: Column, target: str) -> Concepts:
    sign, text = _CUT.findall(tidy(target))[0]
    downward = sign in ("<=", "≤")
    rest = f"{'>' if downward else '<'}{text}"
    return Concepts((target,), TEXT, True, downward, cut=_bound(decision, text, downward), rest=rest)


def _require_order(decision: Column, subject: str) -> None:
    decision.require_known_order()
    if decision.values[0].family not in ORDERED:
        raise SqlroughError(
            f"{subject} an ordered decision. List the labels of {decision.name!r}, worst first, as its order in a "
            "schema."
        )


def _matching(text: str, labels: Sequence[str]) -> str | None:
    """The label that was meant: the same text, else the only one that is the same number or differs in case."""
    if tidy(text) in labels:
        return tidy(text)
    number, key = as_fraction(text), name_key(text)
    alike = [each for each in labels if name_key(each) == key or (number is not None and as_fraction(each) == number)]
    return alike[0] if len(alike) == 1 else None


def _bound(decision: Column, text: str, downward: bool) -> tuple[str, str | None]:
    """The value to compare with, and its type unless it is a plain number."""
    _require_order(decision, "--target with >= or <= needs")
    [value], number = decision.values, as_fraction(text)
    if order := decision.spec.order:
        if (label := _matching(text, order)) is None:
            raise SqlroughError(f"--target names {text!r}, which is not in the order: {listing(order)}.")
        return str(order.index(label)), None
    if value.family not in NUMBERS:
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
