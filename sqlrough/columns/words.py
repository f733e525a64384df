"""The distinct cells of text columns, found in one pass, and what they show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn

from sqlrough.columns.shapes import NUMBER_SHAPES, PATTERNS, SHAPES
from sqlrough.columns.table import refuse_first
from sqlrough.engines import WIDE, Cells, Engine, Field, in_groups


@dataclass(frozen=True)
class Shape:
    """The words of one shape in one column."""

    words: int
    rows: int
    example: str
    untidy: bool  # cleaning changed some cell
    longest: int
    fractional: bool
    timed: bool
    impossible: bool  # such as 2024-02-31
    date_order: str | None
    least_unit: str | None  # currency or percent
    greatest_unit: str | None
    zero_twins: bool  # two words differ only by leading zeros


class Shapes(dict[str, Shape]):
    """One column's shapes, by name."""

    def among(self, names: Iterable[str]) -> list[Shape]:
        return [self[name] for name in names if name in self]

    def rows(self, names: Iterable[str]) -> int:
        return sum(shape.rows for shape in self.among(names))

    def words(self, names: Iterable[str]) -> int:
        return sum(shape.words for shape in self.among(names))

    @property
    def filled(self) -> list[str]:
        return [name for name in self if name != "missing"]


class Words:
    def __init__(self, engine: Engine, cells: Cells, fields: Sequence[Field], missing: Sequence[str]) -> None:
        self._engine, self._cells, self._missing = engine, cells, missing
        self._places = {field.name: place for place, field in enumerate(fields)}
        self.shapes = {field.name: Shapes() for field in fields}
        if fields:
            form = {"missing": missing, "shapes": SHAPES, "patterns": PATTERNS}
            make = partial(
                engine.table if len(fields) > WIDE else engine.query, "infer/distinct_cells", cells=cells.rel
            )
            groups = engine.each(lambda some: make(fields=some), in_groups(list(enumerate(fields))))
            self._words = engine.table("infer/words", groups=groups, **form)
            for place, name, *facts in sorted(
                engine.fetch("infer/shapes", words=self._words, numbers=NUMBER_SHAPES, **form)
            ):
                self.shapes[fields[place].name][name] = Shape(*facts)

    def cleaned(self, field: Field) -> Field:
        """The field with no more cleaning than its cells need."""
        sql, shapes = self._engine.macros("cells/text"), self.shapes[field.name]
        word = sql.clean(field.sql) if any(shape.untidy for shape in shapes.values()) else field.sql
        return replace(field, sql=sql.unless(word, self._missing if "missing" in shapes else ()), clean=True)

    def ask(self, template: str, names: Sequence[str]) -> list[tuple[str, ...]]:
        """What a template finds in these columns. Each row starts with a column's name."""
        by_place = {self._places[name]: name for name in names}
        rows = self._engine.fetch(template, words=self._words, columns=by_place) if names else []
        return [(by_place[place], *rest) for place, *rest in sorted(rows)]

    def refuse(self, field: Field, shape: str, problem: str) -> NoReturn:
        """Name the first cell that has this shape's example."""
        word, example = self.cleaned(field).sql, self.shapes[field.name][shape].example
        wrong = f"{word} = {self._engine.macros('cells/text').typed(example, field.type)}"
        refuse_first(self._engine, self._cells, [(field.name, [word], wrong, problem)])
        raise AssertionError("the word came from this column")
