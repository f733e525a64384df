"""From typed columns to small integer codes, packed into a few words per row."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from sqlrough.columns import (
    FEW_LABELS,
    FEW_VALUES,
    Bins,
    Column,
    TypedTable,
    Value,
    class_of,
    find_bins,
    find_concepts,
    histogram_of,
    included_rows,
    total_weight,
)
from sqlrough.columns.knowledge import given_bins
from sqlrough.columns.radii import with_radii
from sqlrough.engines import VERY_WIDE, WIDE, Rel
from sqlrough.errors import SqlroughError
from sqlrough.granules.codebook import WORD_BITS, Attribute, Codebook, Part
from sqlrough.theory import SAME, Comparison, Concepts, Family, Missing, Settings
from sqlrough.theory.comparisons import Span

_SET_BITS = 61
_NARROW_SPAN = 64
"""Whole numbers within a span this narrow are their own codes."""


@dataclass(frozen=True)
class Encoded:
    table: TypedTable
    rows: Rel
    """row_no, class, weight and the words k0, k1, … of each row that takes part."""
    codebook: Codebook
    concepts: Concepts
    weight: int
    """Of all those rows."""


@dataclass(frozen=True)
class _Code:
    sql: str  # from 0; NULL where the value is missing
    levels: int
    join: tuple[str, Rel, str] | None = None  # alias, lookup table, and what its `value` must equal
    bins: Bins | None = None
    ends: tuple["_Code", ...] = ()


def encode(table: TypedTable, settings: Settings, prefer_low: Collection[str], in_order: bool = False) -> Encoded:
    table.cells.verify()
    concepts, table = find_concepts(table, settings, in_order), with_radii(table, settings)
    if not table.attributes:
        raise SqlroughError("The table has no attributes left. Name some with --attributes.")
    return Encoder(table, settings).encode(concepts, class_of(table, concepts), prefer_low, table.weight)


def _placed(earlier: list[tuple[Part, _Code]], code: _Code, how: Comparison, gaps: bool, wild: bool) -> Part:
    """A part in the next free bits."""
    levels = 2 * code.levels if gaps and how.on_bits else max(code.levels + gaps, 1)
    word, shift = ((last := earlier[-1][0]).word, last.shift + last.bits) if earlier else (0, 0)
    if shift + (levels - 1).bit_length() > WORD_BITS - 1:
        word, shift = word + 1, 0
    ranks = code.join[1] if code.join and not how.encoding else None
    return Part(f"a{len(earlier)}", how, gaps, wild, not ranks, ranks, levels, word, shift)


class Encoder:
    def __init__(self, table: TypedTable, settings: Settings) -> None:
        self._table, self._settings, self._included = table, settings, included_rows(table, settings)
        self._engine, self._cells = table.engine, table.cells.rel
        self._sql = table.engine.macros("encode/codes")

    def encode(self, concepts: Concepts, concept: str, prefer_low: Collection[str], weight: str) -> Encoded:
        """`concept` and `weight` are SQL for a row's class and for how many rows it stands for."""

        def codes(column: Column) -> list[tuple[Comparison, _Code]]:
            spec = replace(column.spec, prefer_low=column.name in prefer_low)
            parts = zip(column.values, spec.comparisons(self._settings.relation, concepts.downward), strict=True)
            own = [each for value, how in parts for each in self._codes(column, value, replace(how, apart=()))]
            if spec.comparisons(self._settings.relation, False)[0].apart:  # one more part keeps special values apart
                own.append((SAME, _Code(self._sql.special(column.values[0], spec.special), len(spec.special) + 1)))
            return own

        columns, missing = self._table.attributes, self._settings.missing
        attributes, packed = [], list[tuple[Part, _Code]]()
        for column, own in zip(columns, self._engine.each(codes, columns), strict=True):
            gaps = missing is not Missing.DROP and column.values[0].present < self._cells.rows
            parts = []
            for how, code in own:
                first = len(packed)
                for each in (code, *code.ends):
                    packed.append((_placed(packed, each, how, gaps, gaps and missing is Missing.MATCH), each))
                part, *ends = (placed for placed, _ in packed[first:])
                parts.append(replace(part, ends=tuple(ends)))
            attributes.append(Attribute(column.name, tuple(parts), own[0][1].bins, column.declared.price))
        codebook = Codebook(tuple(attributes))
        rows = self._pack(codebook.words, packed, concept, weight)
        return Encoded(
            self._table, rows, codebook, concepts, total_weight(self._engine, rows, "1" if weight == "1" else "weight")
        )

    def _pack(self, words: list[str], packed: list[tuple[Part, _Code]], concept: str, weight: str) -> Rel:
        """Each join holds megabytes and each code takes planning, so a wide table is packed a few words at a time."""
        wide = len({code.join for _, code in packed if code.join}) > WIDE or len(packed) > VERY_WIDE
        in_word: dict[str, list[tuple[Part, _Code]]] = {word: [] for word in words}
        for part, code in packed:
            in_word[words[part.word]].append((part, code))
        groups, step = [], max(1, WIDE * len(words) // len(packed)) if wide else len(words)
        for start in range(0, len(words), step):
            own = {word: in_word[word] for word in words[start : start + step]}
            groups.append({"words": own, "concept": None if start else concept, "weight": weight})
        return self._engine.side_by_side("encode/coded", groups, cells=self._cells, included=self._included)

    def bins(self, column: Column) -> Bins | None:
        """How a column is cut, if it is."""
        value = column.values[0]
        return self._scalar(column, value).bins if column.spec.kind.traits.measured else None

    def _codes(self, column: Column, value: Value, how: Comparison) -> list[tuple[Comparison, _Code]]:
        if isinstance(how, Span):
            alias, histogram = self._engine.new_name("span"), self._histogram(value)
            join = alias, self._engine.table("encode/spans", histogram=histogram, span=how), value.sql
            rank, *ends = (_Code(f"{alias}.{name}", histogram.rows, join) for name in ("code", "low", "high"))
            return [(how, replace(rank, ends=tuple(ends)))]
        if how.on_bits:
            return [(how, code) for code in self._set(value, column.labels or ())]
        return [(how, self._scalar(column, value) if how.encoding else self._ranked(value, self._histogram(value)))]

    def _scalar(self, column: Column, value: Value) -> _Code:
        wanted = self._settings.bins if column.spec.kind.traits.measured else None
        if wanted and (bins := given_bins(column)):
            return self._binned(value, bins)
        if value.span is not None and value.span <= (FEW_VALUES if wanted else _NARROW_SPAN):
            return _Code(self._sql.offset(value), value.span)
        if value.family is Family.TEXT and column.labels:
            return _Code(self._sql.listed(value, column.labels), len(column.labels))
        histogram = self._histogram(value)
        if wanted and histogram.rows > FEW_VALUES:
            if special := column.spec.special:
                histogram = self._histogram(replace(value, sql=self._sql.ordinary(value.sql, value.type, special)))
            bins = find_bins(self._engine, histogram, wanted, value.family is Family.FLOAT)
            return self._binned(value, replace(bins, own=special + bins.own))
        if histogram.rows > FEW_LABELS or value.family is Family.LIST:
            return self._ranked(value, histogram)
        known = [text for (text,) in self._engine.fetch("encode/values", histogram=histogram)]
        return _Code(self._sql.listed(value, known), len(known))

    def _binned(self, value: Value, bins: Bins) -> _Code:
        return _Code(self._sql.binned(value.sql, value.type, bins), bins.count, bins=bins)

    def _histogram(self, value: Value) -> Rel:
        return histogram_of(self._engine, self._cells, value.sql, self._included, self._table.weight)

    def _ranked(self, value: Value, histogram: Rel) -> _Code:
        alias, in_parts = self._engine.new_name("rank"), self._engine.tasks(histogram.rows) > 1
        ranks = self._engine.table("encode/ranks", histogram=histogram, in_parts=in_parts)
        return _Code(f"{alias}.code", histogram.rows, (alias, ranks, value.sql))

    def _set(self, value: Value, elements: tuple[str, ...]) -> list[_Code]:
        sizes = [len(elements[start : start + _SET_BITS]) for start in range(0, len(elements), _SET_BITS)]
        if not sizes:
            return [_Code(self._sql.set_word(value, "0"), 1)]
        form = {"value": value.sql, "elements": elements, "bits": _SET_BITS, "words": len(sizes)}
        alias, words = self._engine.new_name("set"), self._engine.table("encode/set_words", cells=self._cells, **form)
        word_of, join = partial(self._sql.set_word, value), (alias, words, "row_no")
        return [_Code(word_of(f"{alias}.w{n}"), 1 << size, join) for n, size in enumerate(sizes)]
