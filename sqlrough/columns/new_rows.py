"""Carrying a table's description over to rows that come later."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlrough.columns.column import Column, Value
from sqlrough.columns.kinds import dates
from sqlrough.columns.kinds.numbers import Numbers
from sqlrough.columns.reader import CellReader
from sqlrough.columns.schema import Role
from sqlrough.columns.spec import ColumnSpec
from sqlrough.columns.table import TypedTable, any_row
from sqlrough.columns.weights import check_total, read_weight
from sqlrough.engines import BIG_INTEGER, DOUBLE, EXACT_IN_DOUBLE, SET, UNREAD, Engine, Field, Rel
from sqlrough.errors import SqlroughError, listing
from sqlrough.theory import Family, Kind, find, name_key

_WIDE_DIGITS, _WIDE_DECIMALS = 38, 18


def for_new_rows(table: TypedTable, column: Column, prefer_low: Collection[str] = ()) -> ColumnSpec:
    """The column's spec, in types that also hold larger numbers, and fractions where there were none."""
    spec = replace(column.spec, prefer_low=column.name in prefer_low, case=table.reading.case)
    parts = [_widened(table, part, value) for part, value in zip(spec.parts, column.values, strict=True)]
    return replace(spec, type=parts[0].type, ends=tuple(parts)) if spec.ends else parts[0]


def _widened(table: TypedTable, spec: ColumnSpec, value: Value) -> ColumnSpec:
    least, greatest, type = value.least or 0, value.greatest or 0, spec.type
    if spec.family is Family.INTEGER or value.whole:
        type = DOUBLE if max(-least, greatest) < EXACT_IN_DOUBLE else BIG_INTEGER
    elif spec.family is Family.DECIMAL:
        digits, decimals = map(int, type.removeprefix("DECIMAL(").removesuffix(")").split(","))
        fits = decimals <= _WIDE_DECIMALS and digits - decimals <= _WIDE_DIGITS - _WIDE_DECIMALS
        type = f"DECIMAL({_WIDE_DIGITS},{_WIDE_DECIMALS})" if fits else type
    whole, outside = value.least is not None, f"{value.sql} NOT BETWEEN 0 AND 1"
    fractions = least >= 0 and greatest <= 1 and spec.reader == "number" and not spec.order
    return replace(
        spec, type=type, whole=whole, fractions=fractions and not any_row(table.engine, table.cells, outside)
    )


def with_labels(engine: Engine, spec: ColumnSpec, rows: Rel, value: str) -> ColumnSpec:
    """The spec with the labels or elements that `value` has in these rows, if it has any."""
    if spec.reader not in ("label", "set"):
        return spec
    form = {"rows": rows, "value": value, "sets": spec.type == SET, "most": None}
    return spec.knowing(list(spec.order or (label for (label,) in engine.fetch("infer/distinct_values", **form))))


def names_needed(specs: Sequence[ColumnSpec], optional: Sequence[str | None], names: list[str]) -> list[str]:
    """Of a source's columns, those that a model reads."""
    by_key, needed = {name_key(name): name for name in names}, [name for spec in specs for name in spec.sources]
    if absent := [name for name in needed if name_key(name) not in by_key]:
        raise SqlroughError(f"The model needs columns that are not there: {listing(dict.fromkeys(absent))}.")
    return [by_key[key] for key in map(name_key, [*needed, *filter(None, optional)]) if key in by_key]


def read_new_rows(
    table: TypedTable,
    specs: Sequence[ColumnSpec],
    decision: ColumnSpec,
    id: str | None,
    needs_id: bool,
    weight: str | None,
) -> None:
    """Give the table these columns, and the decision if it is there. No cell's value depends on another's."""
    by_key, reader = {name_key(field.name): field for field in table.cells.fields}, CellReader(table)
    names_needed(specs, (), list(by_key))
    roles = {replace(spec, cuts=None): Role.ATTRIBUTE for spec in specs}
    if name_key(decision.name) in by_key and by_key[name_key(decision.name)].sql != UNREAD:
        roles[replace(decision, kind=Kind.ORDINAL if decision.order else Kind.REAL)] = Role.DECISION
    table.columns = [
        Column(spec.under(table.reading), tuple(by_key[name_key(name)] for name in spec.sources), role)
        for spec, role in roles.items()
    ]
    parts = [pair for each in table.attributes for pair in zip(each.spec.parts, each.fields, strict=False)]
    looked_at = [_plain_only_if_alike(part, field) for part, field in parts if _has_a_format(part, field)]
    numbers = Numbers(table, looked_at, next((part.missing for part, _ in parts if part.reader == "number"), ("", "?")))

    def settled(part: ColumnSpec, field: Field) -> tuple[ColumnSpec, Field]:
        if not _has_a_format(part, field):
            return numbers.as_learnt(part, field) if part.unit else part, field
        if part.reader == "date":
            return dates.with_order(part, numbers.words.shapes[field.name]), field
        plain = numbers.plain.get(field.name, field)
        return numbers.as_learnt(part, field), field if part.whole and plain.type == DOUBLE else plain

    for column in table.attributes:
        ends, fields = zip(*map(settled, column.spec.parts, [column.fields[0], column.fields[-1]]), strict=True)
        reader.read(column, replace(column.spec, ends=ends) if column.spec.ends else ends[0], fields)
    for column in table.having(Role.DECISION):
        reader.read(column, column.spec, column.fields)
    if id is not None and (needs_id or name_key(id) in by_key):
        field = by_key[name_key(find(id, [each.name for each in table.cells.fields], "--id"))]
        table.columns.append(Column(ColumnSpec(field.name), (field,), Role.ID))
        reader.read_id(table.columns[-1])
    if weight is not None:
        _add_weight(table, reader, find(weight, [each.name for each in table.cells.fields], "--weight"))
    reader.store()
    table.check([*table.attributes, *table.having(Role.WEIGHT)])
    check_total(table)
    for column in table.having(Role.DECISION):
        table.measure([column])
        column.parsed = (_actual(table, column),)


def _add_weight(table: TypedTable, reader: CellReader, name: str) -> None:
    [field] = (each for each in table.cells.fields if each.name == name)
    table.columns.append(Column(ColumnSpec(name), (field,), Role.WEIGHT))
    read_weight(table, reader, table.columns[-1])


def _has_a_format(part: ColumnSpec, field: Field) -> bool:
    unsettled_date = part.reader == "date" and not part.recorded
    return field.family is Family.TEXT and not part.end and (part.reader == "number" or unsettled_date)


def _plain_only_if_alike(part: ColumnSpec, field: Field) -> Field:
    """The reader's own try at numbers is quick, and holds if it used the spec's mark and type."""
    alike = part.type == DOUBLE and field.decimal_mark == (part.decimal.mark if part.decimal else ".")
    return field if alike else replace(field, number=None)


def _actual(table: TypedTable, decision: Column) -> str:
    """The true class is only shown, so cells that are none, such as tbd, stop nothing."""
    [field], [parsed], sql = decision.fields, decision.parsed, table.engine.macros("cells/text")
    if decision.spec.reader == "label":
        return parsed
    if field.family is not Family.TEXT:
        return field.sql
    if any_row(table.engine, table.cells, f"{parsed}_unread"):
        return str(sql.unless(sql.clean(field.sql), decision.spec.missing))
    whole = sql.cast(parsed, "BIGINT")
    is_whole = decision.spec.type == DOUBLE and not any_row(
        table.engine, table.cells, f"{whole} IS DISTINCT FROM {parsed}"
    )
    return str(whole if is_whole else parsed)
