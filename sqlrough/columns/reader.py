"""Reading a table's cells by their columns' specs: when it is loaded, and when a model decides it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlrough.columns.column import Column, Value
from sqlrough.columns.spec import THOUSANDS_OR_DECIMALS, ColumnSpec
from sqlrough.columns.table import TypedTable, any_row
from sqlrough.engines import BIG_INTEGER, DOUBLE, Field, Rel, in_groups
from sqlrough.errors import SqlroughError
from sqlrough.theory import NUMBERS, Family

_EITHER_FIRST = "could be day first or month first. Give --date-order dmy or --date-order mdy."


class CellReader:
    def __init__(self, table: TypedTable) -> None:
        self._table, self._sql = table, table.engine.macros("cells/value")
        self._text = table.engine.macros("cells/text")
        self._slow: dict[str, tuple[ColumnSpec, str]] = {}

    def read(self, column: Column, spec: ColumnSpec, fields: Sequence[Field]) -> None:
        """Give the column its values. `fields` are its own, or quicker SQL for the same cells."""
        _require_readable(column)
        parts = list(zip(spec.parts, [fields[0], fields[-1]], strict=False))
        if spec.ends and len(members := fields[0].members) == len(spec.ends):
            inside = (replace(each, sql=self._text.member(fields[0].sql, each.name)) for each in members)
            parts = [(replace(end, end=0), member) for end, member in zip(spec.ends, inside, strict=True)]
        column.spec, column.faults = spec, {}
        column.parsed = tuple(self._parsed(column, *each) for each in parts)
        column.values = tuple(
            Value(self._sql.value(part, parsed), type, whole=type == BIG_INTEGER and field.family is Family.TEXT)
            for (part, field), parsed, type in zip(parts, column.parsed, replace(spec, cuts=None).types, strict=True)
        )
        column.faults |= spec.faults([value.sql for value in column.values])

    def read_id(self, column: Column) -> None:
        """Ids come back as they were given: 007 stays 007, and only ids that all read back alike become numbers."""
        _require_readable(column)
        [field], engine, cells = column.fields, self._table.engine, self._table.cells
        shown = f"trim({field.sql})" if cells.from_text and field.family is Family.TEXT else field.given or field.sql
        number = self._text.cast(shown, "BIGINT")
        alike = field.number and not any_row(engine, cells, f"{shown} IS DISTINCT FROM {self._text.as_text(number)}")
        column.parsed = (number if alike else shown,)

    def store(self) -> None:
        """Work out the values that would be slow at each use, once for each distinct cell."""
        cells, engine, groups = self._table.cells, self._table.engine, in_groups(list(self._slow))
        if len(groups) > 1:
            parts = engine.each(lambda names: self._looked_up(names, "row_no"), groups)
            cells.rel = engine.table("cells/side_by_side", tables=[cells.rel, *parts])
        elif groups:
            cells.rel = self._looked_up(groups[0], "*")

    def _looked_up(self, names: Sequence[str], kept: str) -> Rel:
        """Columns that are written alike share one lookup."""
        engine, cells = self._table.engine, self._table.cells.rel
        alike: dict[ColumnSpec, dict[str, str]] = defaultdict(dict)
        for name in names:
            spec, text = self._slow[name]
            alike[replace(spec, name="")][name] = text
        lookups: dict[str, tuple[Rel, str]] = {}
        for spec, texts in alike.items():
            make = engine.table if len(texts) > 1 else engine.query
            lookup = make("cells/parsed_once", cells=cells, spec=spec, texts=list(texts.values()))
            lookups |= {name: (lookup, text) for name, text in texts.items()}
        return engine.table("cells/parsed", cells=cells, kept=kept, lookups=lookups)

    def _parsed(self, column: Column, spec: ColumnSpec, field: Field) -> str:
        if spec.reader not in ("label", "set") and not spec.end:
            if field.type == spec.type:
                return str(self._sql.known(field.sql, field.type) if field.family is Family.FLOAT else field.sql)
            if spec.type == DOUBLE and field.family in NUMBERS:
                # A float32 or a decimal is the number that it is written as.
                written = field.sql if field.family is Family.INTEGER else self._text.as_text(field.sql)
                return str(self._sql.known(self._text.cast(written, DOUBLE), DOUBLE))
        text = field.sql if field.family is Family.TEXT else self._sql.text(spec, field.sql)
        if spec.reader == "label" and not spec.many_labels and not (spec.order and spec.labels):
            return str(self._sql.label(spec, text, field.clean))
        self._slow[name := self._table.engine.new_name("parsed")] = spec, text
        if spec.reader == "date" and not spec.date_order:
            column.faults[f"{name}_unread AND {self._sql.either_first(text)}"] = _EITHER_FIRST
        for shape in spec.doubtful_shapes if spec.reader == "number" else ():
            column.faults[f"{name}_unread AND {self._sql.has_shape(spec, text, shape)}"] = THOUSANDS_OR_DECIMALS
        if spec.problem:
            column.faults[f"{name}_unread"] = spec.problem
        return name


def _require_readable(column: Column) -> None:
    for field in (field for field in column.fields if field.problem):
        raise SqlroughError(f"Column {field.name!r} {field.problem}")
