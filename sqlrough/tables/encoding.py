"""From typed columns to small integer codes, packed into a few words per row."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlrough.engines.base import Rel
from sqlrough.errors import SqlroughError
from sqlrough.tables.bins import FEW_VALUES, Bins, find_bins
from sqlrough.tables.cells import Family
from sqlrough.tables.codebook import WORD_BITS, Attribute, Codebook, Part
from sqlrough.tables.columns import Column, Value
from sqlrough.tables.concepts import Concepts, find_concepts
from sqlrough.tables.schema import Role
from sqlrough.tables.table import TypedTable
from sqlrough.tables.text import FEW_LABELS
from sqlrough.theory.kinds import Kind, Test
from sqlrough.theory.settings import Missing, Settings

_SET_BITS = 61
_NARROW_SPAN = 64
"""Whole numbers within a span this narrow are their own codes."""


@dataclass(frozen=True)
class Encoded:
    table: TypedTable
    rows: Rel
    """row_no, class, weight (1) and the words k0, k1, … of each row that takes part."""
    codebook: Codebook
    concepts: Concepts


@dataclass(frozen=True)
class _Code:
    sql: str  # from 0; NULL where the value is missing
    levels: int
    test: Test
    join: tuple[str, Rel, str] | None = None  # alias, lookup table, and what its `value` must equal
    bins: Bins | None = None


def included_rows(table: TypedTable, settings: Settings) -> str:
    """The SQL condition for a row to take part."""
    needed = [*table.having(Role.DECISION), *(table.attributes if settings.missing is Missing.DROP else [])]
    gappy = [column.values[0] for column in needed if column.values[0].present < table.cells.rel.rows]
    return " AND ".join(f"{value.sql} IS NOT NULL" for value in gappy) or "true"


def encode(table: TypedTable, settings: Settings, prefer_low: Collection[str], in_order: bool = False) -> Encoded:
    table.cells.verify()
    included = included_rows(table, settings)
    concepts = find_concepts(table, included, settings.target, in_order)
    if not table.attributes:
        raise SqlroughError("The table has no attributes left. Name some with --attributes.")
    return Encoder(table, settings, included).encode(concepts, prefer_low)


class Encoder:
    def __init__(self, table: TypedTable, settings: Settings, included: str) -> None:
        self._table, self._settings, self._included = table, settings, included
        self._engine, self._cells = table.engine, table.cells.rel
        self._sql = table.engine.macros("macros/codes")

    def encode(self, concepts: Concepts, prefer_low: Collection[str], weight: str = "1") -> Encoded:
        columns, missing = self._table.attributes, self._settings.missing
        codes = self._engine.each(self.codes, columns)
        attributes, packed = [], list[tuple[Part, _Code]]()
        word = shift = 0
        for column, column_codes in zip(columns, codes, strict=True):
            gaps = missing is not Missing.DROP and column.values[0].present < self._cells.rows
            for code in column_codes:
                levels = 2 * code.levels if gaps and code.test.on_sets else max(code.levels + gaps, 1)
                if shift + (levels - 1).bit_length() > WORD_BITS - 1:
                    word, shift = word + 1, 0
                test = code.test.swapped if (column.name in prefer_low) != concepts.downward else code.test
                part = Part(len(packed), test, levels, gaps, gaps and missing is Missing.MATCH, word, shift)
                packed.append((part, code))
                shift += part.bits
            parts = tuple(part for part, _ in packed[-len(column_codes) :])
            attributes.append(Attribute(column, parts, column_codes[0].bins))
        codebook = Codebook(tuple(attributes))
        rows = self._engine.table(
            "encode/coded",
            cells=self._cells,
            included=self._included,
            concept=concepts.sql,
            weight=weight,
            words=codebook.words,
            packed=packed,
            joins=[code.join for _, code in packed if code.join],
        )
        return Encoded(self._table, rows, codebook, concepts)

    def codes(self, column: Column) -> list[_Code]:
        assert column.kind is not None
        if not self._settings.dominance:
            return [self._scalar(column, value, Test.SAME) for value in column.values]
        if column.kind is Kind.SET:
            return self._set(column)
        return [self._scalar(column, *each) for each in zip(column.values, column.kind.tests, strict=True)]

    def _scalar(self, column: Column, value: Value, test: Test) -> _Code:
        wanted = self._settings.bins if column.kind and column.kind.is_measured else None
        if value.span is not None and value.span <= (FEW_VALUES if wanted else _NARROW_SPAN):
            return _Code(self._sql.offset(value), value.span, test)
        if value.family is Family.TEXT and column.labels:
            return _Code(self._sql.listed(value, column.labels), len(column.labels), test)
        histogram = self._engine.table("encode/histogram", cells=self._cells, value=value.sql, included=self._included)
        if not wanted or histogram.rows <= FEW_VALUES:
            return self._ranked(value, histogram, test)
        bins = find_bins(self._engine, histogram, wanted, value.family is Family.FLOAT)
        return _Code(self._sql.binned(value, bins), bins.count, test, bins=bins)

    def _ranked(self, value: Value, histogram: Rel, test: Test) -> _Code:
        if histogram.rows <= FEW_LABELS and value.family is not Family.LIST:
            known = [text for (text,) in self._engine.fetch("encode/values", histogram=histogram)]
            return _Code(self._sql.listed(value, known), len(known), test)
        alias, ranks = self._engine.new_name("rank"), self._engine.table("encode/ranks", histogram=histogram)
        return _Code(f"{alias}.code", histogram.rows, test, (alias, ranks, value.sql))

    def _set(self, column: Column) -> list[_Code]:
        [value], elements = column.values, column.labels or ()
        sizes = [len(elements[start : start + _SET_BITS]) for start in range(0, len(elements), _SET_BITS)]
        if not sizes:
            return [_Code(self._sql.set_word(value, "0"), 1, Test.COVERS)]
        words = self._engine.table(
            "encode/set_words",
            cells=self._cells,
            value=value.sql,
            elements=elements,
            bits=_SET_BITS,
            words=len(sizes),
        )
        alias = self._engine.new_name("set")
        join = (alias, words, "row_no")
        return [
            _Code(
                self._sql.set_word(value, f"{alias}.w{place}"),
                1 << size,
                Test.COVERS,
                None if place else join,
            )
            for place, size in enumerate(sizes)
        ]
