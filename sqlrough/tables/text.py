"""Deciding from all rows what a text column holds, and stopping where that is in doubt."""

from collections.abc import Collection, Sequence
from typing import NoReturn

from sqlrough.engines.base import Engine
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import Cells, Family, Field
from sqlrough.tables.checks import refuse_cell
from sqlrough.tables.columns import Column, Value
from sqlrough.tables.dates import read_dates
from sqlrough.tables.options import Case, Decimal, Reading
from sqlrough.tables.schema import Declared
from sqlrough.tables.shapes import NOT_A_NUMBER, NUMBERS, Shapes, Words
from sqlrough.theory.kinds import Kind

FEW_LABELS = 32
"""Up to this many labels are kept in Python and coded by CASE; more are coded by a join."""

_FORMS: dict[str, Collection[str]] = {
    "numbers": NUMBERS,
    "dates": ("iso_date", "date"),
    "times": ("clock",),
    "true or false": ("boolean",),
    "sets such as {a, b}": ("set",),
    "intervals such as [0.4, 0.7]": ("interval",),
    "intuitionistic values such as <0.1, 0.8>": ("intuitionistic",),
}
_STRUCTURED = {Kind.SET: "set", Kind.INTERVAL: "interval", Kind.INTUITIONISTIC: "intuitionistic"}


class TextColumns:
    """Reads many text columns in a fixed number of queries."""

    def __init__(self, engine: Engine, cells: Cells, reading: Reading, fields: Sequence[Field]) -> None:
        self._engine, self._cells, self._reading = engine, cells, reading
        self._sql = engine.macros("macros/text")
        self._marks = (*cells.missing_marks, *reading.na)
        self._seen_marks: set[str] = set()
        self.plain = self._plain_numbers([field for field in fields if field.number and not field.labels])
        self._words = Words(engine, cells.rel, [f.sql for f in fields if f.sql not in self.plain], self._marks)
        for shapes in self._words.shapes.values():
            if shapes.rows(NUMBERS) > shapes.rows(["label"]):
                self._seen_marks |= {mark for mark, shape in ((".", "point"), (",", "comma")) if shape in shapes}
        self._labelled: dict[str, Column] = {}

    def shapes(self, field: Field) -> Shapes:
        return self._words.shapes.get(field.sql, Shapes())

    def word(self, field: Field) -> str:
        """The cleaned cell, or NULL where it is missing."""
        shapes = self._words.shapes.get(field.sql)
        tidy = shapes is not None and not any(shape.untidy for shape in shapes.values())
        word = field.sql if tidy else self._sql.clean(field.sql)
        return str(self._sql.unless(word, self._marks if shapes is None or "missing" in shapes else ()))

    def column(self, field: Field, declared: Declared) -> Column:
        word, shapes = self.word(field), self.shapes(field)
        if declared.split:
            return self._set(field, word, self._sql.elements(word, declared.split))
        if value := self.plain.get(field.sql):
            return Column(field.name, {field.name: value.sql}, kind=Kind.REAL, values=(value,))
        form = self._form(field, declared)
        if "na" in shapes and form:
            word = f"CASE WHEN lower({word}) NOT IN {NOT_A_NUMBER} THEN {word} END"
        if form is None:
            return self._labels(field)
        if form is NUMBERS:
            value = self._number(field, word)
        elif "set" in form:
            return self._set(field, word, self._sql.elements(self._sql.inside(word), ","))
        elif "interval" in form or "intuitionistic" in form:
            ends = tuple(
                Value(self._sql.end(word, place), Family.FLOAT, "DOUBLE", parsed_from=field.sql) for place in (1, 2)
            )
            return Column(field.name, {field.name: word}, kind=Kind(*form), values=ends)
        elif "boolean" in form:
            value = Value(f"(lower({word}) = 'true')", Family.BOOLEAN, "BOOLEAN")
        else:
            value = read_dates(self._engine, self._cells, self._words, field, word, self._reading.date_order)
        return Column(field.name, {field.name: value.sql}, kind=Kind.REAL, values=(value,))

    def settle_labels(self, wanted: Collection[str]) -> None:
        """Check the case of the labels of these columns, and list those of the columns that have few."""
        columns = {cell: column for cell, column in self._labelled.items() if column.name in wanted}
        twins = {} if self._reading.case is Case.KEEP else self._words.case_twins(list(columns))
        for cell, (first, second) in twins.items():
            column = columns.pop(cell)
            if self._reading.case is None:
                raise case_error(column.name, first, second)
            column.values[0].sql = column.shown[column.name] = self._sql.likeness(column.values[0].sql)
        few = [cell for cell in columns if self._words.shapes[cell].words(self._words.shapes[cell]) <= FEW_LABELS]
        for cell, labels in self._words.labels(few).items():
            columns[cell].labels = tuple(labels)

    def _plain_numbers(self, fields: list[Field]) -> dict[str, Value]:
        if not fields:
            return {}
        gaps = [*NOT_A_NUMBER, *(mark for mark in self._marks if mark == mark.lower())]
        [facts] = self._engine.fetch(
            "kinds/plain_numbers", cells=self._cells.rel, fields=fields, gaps=gaps, underscores=self._cells.underscores
        )
        forced = {None: None, Decimal.POINT: ".", Decimal.COMMA: ","}[self._reading.decimal]
        values = {}
        for place, field in enumerate(fields):
            plain, whole, sure, size = facts[4 * place : 4 * place + 4]
            if plain and sure and size is not None and size < 2**53 and (whole or forced in (None, field.mark)):
                number = f"nullif({field.number}, 'nan')"
                if whole:
                    values[field.sql] = Value(f"CAST({number} AS BIGINT)", Family.INTEGER, "BIGINT")
                else:
                    values[field.sql] = Value(number, Family.FLOAT, "DOUBLE")
                    self._seen_marks.add(field.mark)
        return values

    def _form(self, field: Field, declared: Declared) -> Collection[str] | None:
        """The shapes that the column's values have, or None if they are labels."""
        if field.labels:
            return None
        shapes, kind = self.shapes(field), declared.kind
        filled = [name for name in shapes.filled if name != "na"]
        forms = _FORMS
        if kind is not None and kind in _STRUCTURED:
            forms = {name: form for name, form in _FORMS.items() if _STRUCTURED[kind] in form}
        name, form = max(forms.items(), key=lambda item: shapes.rows(item[1]))
        others = [shape for shape in filled if shape not in form]
        codes = any(shape.zero_twins or shape.longest > 38 for shape in shapes.among(["whole"]))
        if kind is Kind.NOMINAL or declared.order or (kind is Kind.ORDINAL and not shapes.rows(form)):
            return form if form is NUMBERS and filled and not others and not codes else None
        if kind is None and (codes or not shapes.rows(form) or (others and not _looks_dirty(shapes, form, others))):
            return None
        if kind is None and "boolean" in form and "na" in shapes:
            return None
        if others:
            fix = f"--na {shapes[others[0]].example!r} to count it as missing, or --kinds '{field.name}=nominal'"
            self._refuse(field, others[0], f"is not like the other cells, which are {name}. Mend it, or give {fix}.")
        return form

    def _labels(self, field: Field) -> Column:
        word = self.word(field)
        column = Column(
            field.name, {field.name: word}, kind=Kind.NOMINAL, values=(Value(word, Family.TEXT, field.type),)
        )
        self._labelled[field.sql] = column
        return column

    def _set(self, field: Field, word: str, elements: str) -> Column:
        return Column(
            field.name,
            {field.name: word},
            kind=Kind.SET,
            values=(Value(elements, Family.LIST, "", parsed_from=field.sql),),
        )

    def _number(self, field: Field, word: str) -> Value:
        numbers = self.shapes(field).among(NUMBERS)
        signs = {sign for shape in numbers for sign in (shape.least_sign, shape.greatest_sign)}
        if len(signs) > 1:
            raise SqlroughError(
                f"Column {field.name!r} mixes units ({', '.join(sorted(sign or 'none' for sign in signs))}). "
                f"Write all its numbers in one, or give --kinds '{field.name}=nominal'."
            )
        mark, longest = self._decimal_mark(field), max((shape.longest for shape in numbers), default=0)
        if longest > 38 or any(shape.fractional for shape in numbers):
            family, type = Family.FLOAT, "DOUBLE"
        else:
            family, type = Family.INTEGER, "BIGINT" if longest <= 18 else "DECIMAL(38,0)"
        return Value(self._sql.number(word, mark, type), family, type, parsed_from=field.sql)

    def _decimal_mark(self, field: Field) -> str:
        """The option settles it; then the column; then the rest of the file; then the separator."""
        shapes = self.shapes(field)
        own = [mark for mark in Decimal if mark in shapes]
        chosen = self._reading.decimal or (max(own, key=lambda mark: shapes[mark].rows) if own else None)
        for other in own:
            if other is not chosen:
                self._refuse(
                    field,
                    other,
                    f"is not written with a decimal {chosen}, like the others. Mend it; see --decimal.",
                )
        if chosen:
            return "." if chosen is Decimal.POINT else ","
        if len(self._seen_marks) == 1:
            return next(iter(self._seen_marks))
        points_in_doubt = self._cells.commas_may_be_decimal or self._seen_marks
        for shape in ("comma_or_thousands", *(["point_or_thousands"] if points_in_doubt else [])):
            if shape in shapes:
                self._refuse(
                    field,
                    shape,
                    "may have a thousands mark or a decimal mark. Give --decimal point or --decimal comma.",
                )
        return "."

    def _refuse(self, field: Field, shape: str, problem: str) -> NoReturn:
        word = self.word(field)
        wrong = f"{word} = {self._sql.typed(self.shapes(field)[shape].example, field.type)}"
        refuse_cell(self._engine, self._cells, field.name, word, wrong, problem)
        raise AssertionError("the word came from this column")


def _looks_dirty(shapes: Shapes, form: Collection[str], others: list[str]) -> bool:
    """Whether the odd cells are slips, as in 12, 15, "about 12", or labels, as in 2, 4, "more"."""
    usual, odd = shapes.rows(form), shapes.rows(others)
    if others == ["error"]:
        return True
    if usual <= odd:
        return False
    many_values = shapes.words(form) > max(10, shapes.words(others))
    return odd == 1 or 50 * odd <= usual or many_values or bool({"set", "interval", "intuitionistic"} & set(form))


def case_error(column: str, first: str, second: str) -> SqlroughError:
    return SqlroughError(
        f"Column {column!r} has {first!r} and {second!r}, which differ only in case or the like. "
        "Give --case ignore if they are the same, or --case keep if they are not."
    )
