"""Numbers written as text: their decimal mark, their unit and their size."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrough.columns.shapes import IN_DOUBT, NUMBER_SHAPES
from sqlrough.columns.spec import THOUSANDS_OR_DECIMALS, ColumnSpec
from sqlrough.columns.table import TypedTable
from sqlrough.columns.words import Shapes, Words
from sqlrough.engines import BIG_INTEGER, DOUBLE, EXACT_IN_DOUBLE, Field
from sqlrough.errors import SqlroughError
from sqlrough.io.options import NOT_A_NUMBER, Decimal
from sqlrough.theory import NUMBERS

_BIGINT_DIGITS = 18


class Numbers:
    """Looks at text fields. Those that are plainly numbers are `plain`, and only the others' `words` are listed."""

    MOST_DIGITS = 38

    def __init__(self, table: TypedTable, fields: Sequence[Field], missing: Sequence[str]) -> None:
        self._table, self._forced = table, table.reading.decimal
        self.plain = self._find_plain([field for field in fields if field.number], missing)
        self.words = Words(table.engine, table.cells, [each for each in fields if each.name not in self.plain], missing)
        self._seen = {_named(field.decimal_mark) for field in self.plain.values() if field.type == DOUBLE}
        for name, shapes in self.words.shapes.items():
            if shapes.rows(NUMBER_SHAPES) > shapes.rows(["label"]):
                self._seen |= set(self._own(name))

    def describe(self, spec: ColumnSpec, field: Field) -> tuple[ColumnSpec, Field]:
        if plain := self.plain.get(field.name):
            own = _named(plain.decimal_mark) if plain.type == DOUBLE else self._forced or self._of_file()
            return replace(spec, type=plain.type, decimal=own), plain
        numbers = self.words.shapes[field.name].among(NUMBER_SHAPES)
        units = {unit or "" for shape in numbers for unit in (shape.least_unit, shape.greatest_unit)}
        if len(units) > 1:
            raise SqlroughError(
                f"Column {field.name!r} mixes units ({', '.join(sorted(unit or 'none' for unit in units))}). "
                f"Write all its numbers in one, or give --kinds '{field.name}=nominal'."
            )
        longest = max((shape.longest for shape in numbers), default=0)
        type = "BIGINT" if longest <= _BIGINT_DIGITS else BIG_INTEGER
        type = DOUBLE if longest > self.MOST_DIGITS or any(shape.fractional for shape in numbers) else type
        return replace(spec, type=type, decimal=self._decimal(field), unit="".join(units)), field

    def as_learnt(self, spec: ColumnSpec, field: Field) -> ColumnSpec:
        """For new rows. The batch never changes how 1.200 is read, but it is refused if the batch says otherwise."""
        shapes, cells = self.words.shapes.get(field.name, Shapes()), self._table.cells
        plain = field.name in self.plain or field.family in NUMBERS
        bare = plain or any(not shape.least_unit for shape in shapes.among(NUMBER_SHAPES))
        if spec.unit == "%" and cells.from_workbook and bare:
            raise SqlroughError(
                f"Column {field.name!r} had percentages, and a workbook holds 5% as 0.05. Save it as CSV."
            )
        if not (doubtful := [name for name in IN_DOUBT if name in shapes]):
            return spec
        if self._forced or not spec.recorded:
            return replace(spec, decimal=self._decimal(field, spec.decimal))
        of_file = self._seen or ({Decimal.COMMA} if cells.commas_may_be_decimal else set())
        if set(self._own(field.name) or (() if spec.decimal else of_file)) - {spec.decimal or Decimal.POINT}:
            self.words.refuse(field, doubtful[0], THOUSANDS_OR_DECIMALS)
        return spec

    def _find_plain(self, fields: list[Field], missing: Sequence[str]) -> dict[str, Field]:
        engine, cells, plain = self._table.engine, self._table.cells, {}
        form = {"gaps": [*NOT_A_NUMBER, *map(str.lower, missing)], "underscores": cells.underscores}
        facts = engine.fetch_for_each("infer/plain_numbers", "fields", fields, cells=cells.rel, **form)
        for place, field in enumerate(fields):
            readable, whole, sure, size = facts[4 * place : 4 * place + 4]
            allowed = whole or self._forced in (None, _named(field.decimal_mark))
            if readable and sure and allowed and size is not None and size < EXACT_IN_DOUBLE:
                sql = f"CAST(nullif({field.number}, 'nan') AS BIGINT)" if whole else str(field.number)
                plain[field.name] = replace(field, sql=sql, type="BIGINT" if whole else DOUBLE)
        return plain

    def _own(self, name: str) -> list[Decimal]:
        """The marks that a column has beyond doubt, the commoner first."""
        shapes = self.words.shapes[name]
        return sorted((mark for mark in Decimal if mark in shapes), key=lambda mark: -shapes[mark].rows)

    def _of_file(self) -> Decimal | None:
        return next(iter(self._seen)) if len(self._seen) == 1 else None

    def _decimal(self, field: Field, given: Decimal | None = None) -> Decimal | None:
        """The option settles it; then the column; then the rest of the file; then the separator."""
        own, shapes = self._own(field.name), self.words.shapes[field.name]
        chosen = self._forced or given or next(iter(own), None) or self._of_file()
        for other in (mark for mark in own if mark is not chosen):
            problem = f"is not written with a decimal {chosen}, like the others. Mend it; see --decimal."
            self.words.refuse(field, other, problem)
        points_in_doubt = self._table.cells.commas_may_be_decimal or self._seen
        for shape in () if chosen else IN_DOUBT if points_in_doubt else IN_DOUBT[:1]:
            if shape in shapes:
                self.words.refuse(field, shape, THOUSANDS_OR_DECIMALS)
        return chosen or (Decimal.POINT if "point_or_thousands" in shapes else None)


def _named(mark: str) -> Decimal:
    return Decimal.POINT if mark == "." else Decimal.COMMA
