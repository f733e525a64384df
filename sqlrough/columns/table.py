"""A source with its columns understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlrough.columns.column import Column, Value
from sqlrough.columns.schema import Prefer, Role
from sqlrough.engines import Cells, Engine, Rel
from sqlrough.errors import SqlroughError, listing
from sqlrough.io.options import Reading
from sqlrough.io.writers import Inputs
from sqlrough.theory import Kind, Names, find_all, kept_apart
from sqlrough.theory.actions import Actions


@dataclass
class TypedTable:
    engine: Engine
    cells: Cells
    columns: list[Column]
    reading: Reading = field(default_factory=Reading)
    inputs: Inputs = field(default_factory=Inputs)
    connection: Any = None
    """The user's DuckDB or ADBC connection, if that is the source."""
    before_sending: "TypedTable | None" = None
    repeated_key: str | None = None
    """SQL for a column that is not the id, yet shows which rows are about the same case."""
    left_out_date: Column | None = None
    """One that is not learnt from, and seems to say when each row was recorded."""
    weight_split: bool = False
    """Whether its heavy lines have been cut into pieces."""
    actions: Actions | None = None
    """As the schema names them."""

    def having(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role is role]

    @property
    def attributes(self) -> list[Column]:
        return self.having(Role.ATTRIBUTE)

    @property
    def weighted(self) -> bool:
        return bool(self.having(Role.WEIGHT))

    @property
    def weight(self) -> str:
        """SQL for how many rows a line stands for."""
        return next((f"CAST({column.values[0].sql} AS BIGINT)" for column in self.having(Role.WEIGHT)), "1")

    @cached_property
    def rows(self) -> int:
        """Those that its lines stand for."""
        return total_weight(self.engine, self.cells.rel, self.weight)

    def rows_with(self, value: Value) -> int:
        """About how many of them have this value."""
        return value.present * self.rows // max(self.cells.rel.rows, 1)

    @property
    def decision(self) -> Column:
        for column in self.having(Role.DECISION):
            return column
        names = listing(column.name for column in reversed(self.columns))
        raise SqlroughError(f"Name the column that holds the outcome with --decision. From the last: {names}.")

    @property
    def id(self) -> tuple[str, str]:
        """The name and SQL of what identifies a row in results."""
        return next(((column.name, column.parsed[0]) for column in self.having(Role.ID)), ("row", "row_no"))

    @property
    def key(self) -> str | None:
        """SQL for what the rows of one case share."""
        return next((column.parsed[0] for column in self.having(Role.ID)), self.repeated_key)

    def leading(self, ours: Sequence[str]) -> dict[str, str]:
        """The id and, if it is known, the true class, as SQL by the names that results give them."""
        actual = {"actual": self.decision.parsed[0]} if self.having(Role.DECISION) else {}
        return {kept_apart(self.id[0], ours, "_id"): self.id[1]} | actual

    def preferring_low(self, more: Names | None) -> list[str]:
        """The attributes on which lower is better: those of the schema, and these."""
        named = find_all(more, [column.name for column in self.columns], "--prefer-low")
        for column in self.attributes:
            if column.name in named and column.spec.kind is Kind.NOMINAL:
                raise SqlroughError(f"--prefer-low names {column.name!r}, which has no order. Give it one in a schema.")
        return [each.name for each in self.attributes if each.name in named or each.declared.prefer is Prefer.LOW]

    def of_rows(self, rel: Rel) -> "TypedTable":
        """The same columns, for some of the rows."""
        columns = [replace(column, values=tuple(map(replace, column.values))) for column in self.columns]
        part = replace(self, cells=replace(self.cells, rel=rel), columns=columns)
        part.measure(columns)
        return part

    def measure(self, columns: Sequence[Column]) -> None:
        values: list[Value] = [value for column in columns for value in column.values]
        facts = self.engine.fetch_for_each("infer/extents", "values", values, cells=self.cells.rel)
        for place, value in enumerate(values):
            value.present, *ends = facts[3 * place : 3 * place + 3]
            value.least, value.greatest = (None if end is None else int(end) for end in ends)

    def check(self, columns: Sequence[Column]) -> None:
        """Stop at a cell that these columns cannot hold."""
        faults = [(c.name, [each.sql for each in c.fields], *fault) for c in columns for fault in c.faults.items()]
        refuse_first(self.engine, self.cells, faults)

    def on(self, engine: Engine) -> "TypedTable":
        """Sent from the driver, with its values already parsed, so that a file means the same on every engine."""
        if engine is self.engine:
            return self
        names: dict[str, str] = {}

        def sent(sql: str) -> str:
            return names.setdefault(sql, f"sent{len(names)}")

        def moved(column: Column) -> Column:
            shown = column.parsed[:1] if column.role in (Role.ID, Role.DECISION) else ()
            values = (replace(value, sql=sent(value.sql)) for value in column.values)
            return replace(column, parsed=tuple(map(sent, shown)), values=tuple(values))

        columns = list(map(moved, self.columns))
        shown = {"row_no": "row_no"} | {name: sql for sql, name in names.items()}
        rows = engine.from_local(self.engine.query("results/columns", cells=self.cells.rel, shown=shown))
        return replace(self, engine=engine, cells=replace(self.cells, rel=rows), columns=columns, before_sending=self)


def total_weight(engine: Engine, rows: Rel, weight: str) -> int:
    return rows.rows if weight == "1" else int(engine.fetch("count/weight", rows=rows, weight=weight)[0][0])


def refuse_first(engine: Engine, cells: Cells, faults: Sequence[tuple[str, list[str], str, str]]) -> None:
    """Each fault has a column's name, SQL for its cells, a SQL condition, and what to say of a row that meets it."""
    rows = engine.fetch_for_each("cells/faulty_rows", "faults", [fault[2] for fault in faults], cells=cells.rel)
    for row, (name, shown, _, problem) in zip(rows, faults, strict=True):
        if row is not None:
            [(cell,)] = engine.fetch("cells/of_row", cells=cells.rel, shown=shown, row=row)
            if cells.first_line and row in (1, cells.rel.rows):
                what, line = ("units", cells.first_line) if row == 1 else ("totals or a footer", -1)
                problem += f" If that row holds {what}, leave it out with --skip-lines={line}."
            raise SqlroughError(f"Column {name!r}, row {row:,}: {cell or ''!r} {problem}")


def any_row(engine: Engine, cells: Cells, condition: str) -> bool:
    return engine.fetch("cells/faulty_rows", cells=cells.rel, faults=[condition])[0][0] is not None
