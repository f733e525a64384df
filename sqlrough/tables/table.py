"""A source with its columns understood."""

from dataclasses import dataclass

from sqlrough.engines.base import Engine
from sqlrough.errors import SqlroughError, listing
from sqlrough.tables.cells import Cells, Family, Field
from sqlrough.tables.columns import Column, Value
from sqlrough.tables.identifiers import find_identifiers
from sqlrough.tables.kinds import Kinds
from sqlrough.tables.names import Names, find_all, unnamed
from sqlrough.tables.options import Reading
from sqlrough.tables.roles import Planned, Request, plan_columns
from sqlrough.tables.schema import Prefer, Role
from sqlrough.theory.kinds import Kind
from sqlrough.theory.limits import MOST_ATTRIBUTES, MOST_ROWS


@dataclass
class TypedTable:
    engine: Engine
    cells: Cells
    columns: list[Column]
    reading: Reading = Reading()  # noqa: RUF009 (it is frozen)

    def having(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role is role]

    @property
    def attributes(self) -> list[Column]:
        return self.having(Role.ATTRIBUTE)

    @property
    def decision(self) -> Column:
        for column in self.having(Role.DECISION):
            return column
        names = listing(column.name for column in reversed(self.columns))
        raise SqlroughError(f"Name the column that holds the outcome with --decision. From the last: {names}.")

    @property
    def id(self) -> tuple[str, str]:
        """The name and SQL of what identifies a row in results."""
        return next((next(iter(column.shown.items())) for column in self.having(Role.ID)), ("row", "row_no"))

    def preferring_low(self, more: Names | None) -> list[str]:
        """The attributes on which lower is better: those of the schema, and these."""
        named = find_all(more, [column.name for column in self.columns], "--prefer-low")
        for column in self.attributes:
            if column.name in named and column.kind is Kind.NOMINAL:
                raise SqlroughError(f"--prefer-low names {column.name!r}, which has no order. Give it one in a schema.")
        return [each.name for each in self.attributes if each.name in named or each.declared.prefer is Prefer.LOW]


def understand(engine: Engine, cells: Cells, request: Request, reading: Reading) -> TypedTable:
    if not cells.rel.rows:
        raise SqlroughError("The table is empty: it has no rows. Check the export or the query that made it.")
    if cells.rel.rows > MOST_ROWS:
        raise SqlroughError(f"There are {cells.rel.rows:,} rows and the limit is {MOST_ROWS:,}. Take a sample.")
    planned = plan_columns(cells, request)
    if (count := sum(each.role is Role.ATTRIBUTE for each in planned)) > MOST_ATTRIBUTES:
        raise SqlroughError(
            f"There are {count:,} attributes and the limit is {MOST_ATTRIBUTES:,}. Choose some with --attributes."
        )
    used = [each for each in planned if each.role in (Role.ATTRIBUTE, Role.DECISION)]
    ids = [each.fields[0] for each in planned if each.role is Role.ID]
    kinds = Kinds(engine, cells, reading, [field for each in used for field in each.fields], request.new_rows)
    columns = {each.name: Column(each.name, {}, Role.IGNORE, declared=each.declared) for each in planned}
    columns |= {field.name: _id_column(engine, cells, field) for field in ids}
    for each in used:
        column = columns[each.name] = kinds.column(each.name, each.fields, each.declared)
        column.role, column.declared, column.fields = each.role, each.declared, tuple(each.fields)
    values = [value for column in columns.values() for value in column.values]
    _parse_once(engine, cells, values)
    engine.each(kinds.check, [columns[each.name] for each in used])
    measure(engine, cells, values)
    _leave_out_identifiers(engine, cells, kinds, [(each, columns[each.name]) for each in used])
    kinds.text.settle_labels({c.name for c in columns.values() if c.role is not Role.IGNORE and c.kind is Kind.NOMINAL})
    kept = list(columns.values())
    # Separators at the end of each line make columns with no name and no values.
    while kept and kept[-1].name == unnamed(len(kept) - 1) and _is_blank(kept[-1]):
        kept.pop()
    return TypedTable(engine, cells, kept, reading)


def _is_blank(column: Column) -> bool:
    return column.role is Role.ATTRIBUTE and not column.values[0].present


def _id_column(engine: Engine, cells: Cells, field: Field) -> Column:
    """Ids come back as they were given: 007 stays 007, and only ids that all read back alike become numbers."""
    shown = field.given or field.sql
    if cells.from_text:
        shown = f"trim({field.sql})"
        number = f"try_cast({shown} AS BIGINT)"
        wrong = f"{shown} IS DISTINCT FROM {engine.macros('macros/text').as_text(number)}"
        if field.number and not engine.fetch("kinds/offender", cells=cells.rel, shown=shown, wrong=wrong):
            shown = number
    return Column(field.name, {field.name: shown}, Role.ID)


def _parse_once(engine: Engine, cells: Cells, values: list[Value]) -> None:
    """Values are expressions over the cells. Store those that would be slow to work out at each use."""
    if slow := [value for value in values if value.parsed_from]:
        cells.rel = engine.table("read/parsed", cells=cells.rel, values=slow)
        for place, value in enumerate(slow):
            value.sql = f"parsed{place}"


def measure(engine: Engine, cells: Cells, values: list[Value]) -> None:
    facts = engine.fetch("kinds/extents", cells=cells.rel, values=values)[0] if values else ()
    for place, value in enumerate(values):
        value.present, *ends = facts[3 * place : 3 * place + 3]
        value.least, value.greatest = (None if end is None else int(end) for end in ends)


def _leave_out_identifiers(engine: Engine, cells: Cells, kinds: Kinds, used: list[tuple[Planned, Column]]) -> None:
    open_to_doubt = [(each, column) for each, column in used if each.role is Role.ATTRIBUTE and not each.named]
    words = {
        column.name: shapes.words(shapes.filled)
        for each, column in open_to_doubt
        if column.values[0].family is Family.TEXT and (shapes := kinds.text.shapes(each.fields[0]))
    }
    for column in find_identifiers(engine, cells.rel, [column for _, column in open_to_doubt], words):
        column.role, column.identifier = Role.IGNORE, True
