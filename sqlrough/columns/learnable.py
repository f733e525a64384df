"""Columns that a model must not learn from, since new rows will not repeat their values."""

import re
from dataclasses import replace
from enum import Enum

from sqlrough.columns.column import Column
from sqlrough.columns.identifiers import KEY_NAME
from sqlrough.columns.schema import Role
from sqlrough.columns.table import TypedTable
from sqlrough.errors import SqlroughError
from sqlrough.theory import Family, Kind

FEWEST_ROWS = 10
"""A label that fewer rows hold says more about those rows than about new ones."""
_FEWEST_CASES = 50
"""A key with fewer values names shops or regions, not cases. Holding them out whole would ask too much."""
_SURE_KEY_NAME = re.compile(r"(?i:(.*[\W_])?(id|key|uuid|guid|pk|e-?mail)|id[\W_].*)|.*[a-z]I[dD]")
_KEY_SHAPE = r"[^@ ]+@[^@ ]+\.[^@ ]+|[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12,}"
"""An e-mail address, a UUID or a hash."""


class _Reason(Enum):
    DATE = 1
    RARE_LABELS = 2
    KEY = 3


def for_learning(table: TypedTable, named: bool) -> tuple[TypedTable, list[str]]:
    """The table without dates and repeated keys, and notes on them. All stay if the attributes were `named`."""
    suspects = [] if named else table.attributes
    judged = zip(suspects, table.engine.each(lambda column: _judged(table, column), suspects), strict=True)
    out = {column.name: (reason, values, column) for column, (reason, values) in judged if reason}
    keys = [each for each in out.values() if each[0] is not _Reason.DATE and each[1] >= _FEWEST_CASES]
    keys = [each for each in keys if each[0] is _Reason.KEY or KEY_NAME.fullmatch(each[2].name)]
    key = max(keys, key=lambda each: each[1])[2] if keys and not table.having(Role.ID) else None

    dates = [name for name, (reason, *_) in out.items() if reason is _Reason.DATE]
    sentences = {
        "Not learnt from, since new rows lie beyond their dates: {}. See --time, or name them in --attributes.": dates,
        "Not learnt from, as repeated keys: {}. Naming a column in --attributes keeps it.": [
            name for name in out if name not in dates
        ],
        "Rows with the same {} are held out together. See --id.": [key.name] if key else [],
    }
    notes = [sentence.format(", ".join(names)) for sentence, names in sentences.items() if names]
    columns = [replace(each, role=Role.IGNORE) if each.name in out else each for each in table.columns]
    full = (value.sql for name in dates if (value := out[name][2].values[0]).present == table.cells.rel.rows)
    kept = replace(
        table, columns=columns, repeated_key=key.values[0].sql if key else None, left_out_date=next(full, None)
    )
    if not kept.attributes:
        raise SqlroughError(
            " ".join(["The table has no attributes left.", *(notes or ["Name some with --attributes."])])
        )
    return kept, notes


def _judged(table: TypedTable, column: Column) -> tuple[_Reason | None, int]:
    """Why it is left out, if it is, and how many values it has."""
    value, labels = column.values[0], column.spec.kind is Kind.NOMINAL
    if column.spec.family is Family.DATE and not column.spec.order:
        return _Reason.DATE, 0
    numbered = column.spec.kind is Kind.REAL and value.family is Family.INTEGER and KEY_NAME.fullmatch(column.name)
    if not (labels or numbered):
        return None, 0
    shape = _KEY_SHAPE if value.family is Family.TEXT else None
    [(values, shaped)] = table.engine.fetch("infer/key_shapes", cells=table.cells.rel, value=value.sql, shape=shape)
    if 2 * shaped > values or (_SURE_KEY_NAME.fullmatch(column.name) and values > 2):
        return _Reason.KEY, values
    rare = values > FEWEST_ROWS and value.present < FEWEST_ROWS * values
    return _Reason.RARE_LABELS if rare else None, values
