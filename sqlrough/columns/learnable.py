"""Columns that a model must not learn from, since new rows will not repeat their values."""

import re
from dataclasses import dataclass, replace

from sqlrough.columns.column import Column, Value
from sqlrough.columns.identifiers import KEY_NAME
from sqlrough.columns.schema import Role
from sqlrough.columns.table import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.theory import Family, Kind

FEWEST_ROWS = 10
"""A label that fewer rows hold says more about those rows than about new ones."""
_FEWEST_CASES, _LARGEST_CASE = 50, 0.05
"""A key with fewer values, or with one that has more than this share of the rows, names shops or regions, not cases."""
_SURE_NAME = re.compile(r"(?i:(.*[\W_])?(id|key|uuid|guid|pk|e-?mail|ssn|iban|phone)|id[\W_].*)|.*[a-z]I[dD]")
_PERSON = re.compile(r"(?i:customer|client|account|user|member|patient|borrower|applicant)")
_SHAPES = (
    r".*[^@ ]@[^@ ]+\.[^@ ].*",
    r"[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12,}",
    r"[+(]\d[-\d ()./]{7,}\d",
)
"""An e-mail address anywhere in a cell, a UUID or a hash, and a telephone number."""
_HEAVY = 1.1
"""A mean weight."""
_LEAST_CODE = 100_000
_MOST_YEARS = 15
"""Dates that span more are likely to be births or the like, and say nothing of when a row was recorded."""


@dataclass(frozen=True)
class _Key:
    column: Column
    values: int
    names_cases: bool
    sure: bool


def for_learning(table: TypedTable, named: bool) -> tuple[TypedTable, list[str]]:
    """The table without dates and repeated keys, and notes on them. All stay if the attributes were `named`."""
    suspects = [] if named else table.attributes
    dates = [each for each in suspects if each.spec.family is Family.DATE and not each.spec.order]
    others = [each for each in suspects if each not in dates]
    keys = list(filter(None, table.engine.each(lambda column: _as_key(table, column), others)))
    grouping = [key for key in keys if key.names_cases and not table.having(Role.ID)]
    case = max(grouping, key=lambda key: (key.sure, key.values)).column if grouping else None

    keeping = "To keep one, list it with the other columns in --attributes."
    sentences = {
        f"Not learnt from, since new rows will have other dates: {{}}. {keeping} See also --time.": dates,
        f"Not learnt from, as repeated keys: {{}}. {keeping}": [key.column for key in keys],
        "Rows with the same {} are held out together. See --id.": [case] if case else [],
    }
    notes = [text.format(", ".join(each.name for each in own)) for text, own in sentences.items() if own]
    if table.rows > _HEAVY * table.cells.rel.rows and not (case or table.having(Role.ID)):
        notes.append(
            "A heavy line counts as many separate cases, so held-out rows repeat the lines learnt from. If a line is "
            "one case with a sampling weight, give --id, or the model will learn its lines by heart."
        )
    out = {each.name for own in sentences.values() for each in own}
    columns = [replace(each, role=Role.IGNORE) if each.name in out else each for each in table.columns]
    kept = replace(table, columns=columns, repeated_key=case.values[0].sql if case else table.repeated_key)
    kept.left_out_date = next((each for each in dates if _dates_the_rows(table, each.values[0])), table.left_out_date)
    if not kept.attributes:
        advice = " ".join(notes) or "Name some with --attributes."
        raise SqlroughError(f"The table has no attributes left. {advice}")
    return kept, notes


def _dates_the_rows(table: TypedTable, value: Value) -> bool:
    if value.present < table.cells.rel.rows:
        return False
    [(years,)] = table.engine.fetch("infer/years", cells=table.cells.rel, value=value.sql)
    return years is not None and bool(years <= _MOST_YEARS)


def _as_key(table: TypedTable, column: Column) -> _Key | None:
    value, name, kind, rows = column.values[0], column.name, column.spec.kind, table.rows_with(column.values[0])
    key_name, least, greatest = (
        KEY_NAME.fullmatch(name) or _PERSON.fullmatch(name),
        value.least or 0,
        value.greatest or 0,
    )
    sure = _SURE_NAME.fullmatch(name) is not None
    code = least >= _LEAST_CODE and len(str(least)) == len(str(greatest))
    if kind not in (Kind.NOMINAL, Kind.SET) and not (kind is Kind.REAL and value.span and (key_name or sure or code)):
        return None
    shape = "|".join(_SHAPES) if value.family in (Family.TEXT, Family.LIST) else None
    form = {"value": value.sql, "sets": kind is Kind.SET, "shape": shape, "whole": value.span, "weight": table.weight}
    [(values, shaped, round_ones, commonest)] = table.engine.fetch("infer/key_shapes", cells=table.cells.rel, **form)
    if kind is Kind.SET:
        return _Key(column, values, names_cases=False, sure=True) if 5 * shaped > values else None
    # Long numbers of one length that repeat are codes, unless they are round, as amounts are.
    code = code and values >= _FEWEST_CASES and 2 * rows >= 3 * values and 4 * round_ones < values
    sure = (sure and values > 2) or 5 * shaped > values or code
    rare = (kind is Kind.NOMINAL or key_name) and values > FEWEST_ROWS and rows < FEWEST_ROWS * values
    names_cases = values >= _FEWEST_CASES and commonest <= _LARGEST_CASE * table.rows
    return _Key(column, values, names_cases, sure or bool(key_name)) if sure or rare else None
