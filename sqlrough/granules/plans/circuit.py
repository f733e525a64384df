"""The bitmap join's formulas: which bitmaps to look up for a batch of subsets, and how to combine them.

A code is split into small digits, and a leaf is one test on one digit. Neighbouring digits share a bundle, whose
table has every combination of their values. Whatever depends on one bundle alone is worked out there, once for
each combination instead of once for each probe. Formulas are SQL in which {w} stands for a word's number.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from types import SimpleNamespace

from sqlrough.granules.cases import Batch, common, split, union
from sqlrough.tables.codebook import WORD_BITS, Codebook, Part
from sqlrough.theory.kinds import Test
from sqlrough.theory.settings import Delta, Subset

_LARGEST_RADIX = 32


class Check(IntEnum):
    """Tests on a digit, numbered as bitmap/leaves.sql has them."""

    SAME = 0
    SAME_OR_WILD = 1
    AT_LEAST = 2
    ABOVE = 3
    COVERS = 4


@dataclass(frozen=True)
class Digit:
    number: int
    probe: str
    evidence: str
    radix: int
    bundle: "Bundle"
    unit: int  # its place value in the bundle's key


@dataclass(eq=False)
class Bundle:
    number: int
    size: int = 1
    places: list[tuple[Digit, int]] = field(default_factory=list)
    leaves: list[tuple[int, Digit, int]] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)  # formula over leaves: its column


@dataclass(frozen=True)
class Term:
    formula: str
    bundle: Bundle | None = None  # set while it depends on that bundle alone


def lane_bits(delta: Delta, batch: Batch) -> int:
    """Bits for each row of a bitmap: 1 for AND and OR, else enough to count matches past the quorum."""
    sizes = {(len(subset), delta.quorum(len(subset))) for subset in batch.values()}
    if all(quorum == size for size, quorum in sizes) or all(quorum == 1 for _, quorum in sizes):
        return 1
    return 1 + max((max(quorum, size - quorum + 1) - 1).bit_length() for size, quorum in sizes)


class Circuit:
    def __init__(
        self, sql: SimpleNamespace, codebook: Codebook, delta: Delta, batch: Batch, most_keys: int
    ) -> None:
        """`sql` has the macros of bitmap/codes.sql, and `most_keys` bounds a bundle."""
        self._sql, self._delta, self._most_keys = sql, delta, max(most_keys, _LARGEST_RADIX)
        self.lane_bits = lane_bits(delta, batch)
        strict = all(delta.quorum(len(subset)) == len(subset) for subset in batch.values())
        self._operator = "+" if self.lane_bits > 1 else "&" if strict else "|"
        self.digits: list[Digit] = []
        self.bundles: list[Bundle] = []
        self.leaf_rows: list[tuple[int, int, int, int]] = []
        self.layers: list[dict[str, str]] = []
        self.results: dict[int, str] = {}
        self._matches = {
            place: self._combine("&", map(self._part, codebook.attributes[place].parts))
            for place in sorted(union(batch))
        }
        self._share(batch, frozenset(), [], 0)

    @property
    def radix(self) -> int:
        return max(digit.radix for digit in self.digits)

    @property
    def stride(self) -> int:
        return max(bundle.size for bundle in self.bundles)

    @property
    def digit_columns(self) -> list[tuple[int, str]]:
        return [(digit.number, f"digit{digit.number}") for digit in self.digits]

    @property
    def result_columns(self) -> list[tuple[int, str]]:
        return [(number, f"n{number}") for number in self.results]

    @cached_property
    def operations(self) -> int:
        """How many a probe costs for each word of a block."""
        formulas = [*self.results.values(), *(formula for layer in self.layers for formula in layer.values())]
        return sum(formula.count(f" {operator} ") for formula in formulas for operator in "&|+") + 2 * len(
            self.results
        )

    def _share(self, batch: Batch, done: Subset, carried: list[Term], depth: int) -> None:
        """Combine what the whole batch has in common once, then do the same for each half."""
        shared = common(batch)
        terms = carried + [self._matches[place] for place in sorted(shared - done)]
        if len(batch) == 1:
            [number] = batch
            self.results[number] = self._reached(
                self._published(self._combine(self._operator, terms)), len(shared)
            )
            return
        if shared != done:
            formula = self._published(self._combine(self._operator, terms))
            if " " in formula:
                self.layers += [{} for _ in range(depth + 1 - len(self.layers))]
                column = f"shared{depth}_{len(self.layers[depth])}_{{w}}"
                self.layers[depth][column], formula, depth = formula, column, depth + 1
            terms = [Term(formula)]
        for half in split(batch, 2):
            self._share(half, shared, terms, depth)

    def _reached(self, matches: str, attributes: int) -> str:
        if self.lane_bits == 1:
            return matches
        lowest = sum(1 << self.lane_bits * lane for lane in range(WORD_BITS // self.lane_bits))
        top = 1 << self.lane_bits - 1
        bias = top - self._delta.quorum(attributes)
        return (
            f"(({matches} + {bias * lowest}) & {top * lowest})" if bias else f"({matches} & {top * lowest})"
        )

    def _combine(self, operator: str, terms: Iterable[Term]) -> Term:
        groups: dict[Bundle | None, list[str]] = {}
        for term in terms:
            groups.setdefault(term.bundle, []).append(term.formula)
        joined = [Term(_joined(operator, formulas), bundle) for bundle, formulas in groups.items()]
        return (
            joined[0]
            if len(joined) == 1
            else Term(_joined(operator, [self._published(term) for term in joined]))
        )

    def _published(self, term: Term) -> str:
        """The term as the join sees it: a column of its bundle's table, if it has one."""
        if (bundle := term.bundle) is None:
            return term.formula
        return bundle.columns.setdefault(term.formula, f"b{bundle.number}_{len(bundle.columns)}_{{w}}")

    def _part(self, part: Part) -> Term:
        chunks = self._chunks(part)
        digits = [digit for chunk in chunks for digit in chunk]
        if part.test is Test.SAME:
            return self._combine(
                "&", [self._leaf(d, Check.SAME_OR_WILD if part.wild else Check.SAME) for d in digits]
            )
        terms = (
            [self._leaf(digit, Check.COVERS) for digit in digits]
            if part.test.on_sets
            else [self._compare(chunks)]
        )
        if part.gaps and not part.wild:
            [known] = self._add([(self._sql.known(part), self._sql.known(part), 2)])
            terms.append(self._leaf(known, Check.SAME))
        return self._combine("&", terms)

    def _compare(
        self, pieces: Digit | Sequence[Digit] | Sequence[Sequence[Digit]], check: Check = Check.AT_LEAST
    ) -> Term:
        """As with any digits: above on the first, or level on it and passing on the rest."""
        if isinstance(pieces, Digit):
            return self._leaf(pieces, check)
        if len(pieces) == 1:
            return self._compare(pieces[0], check)
        level = self._combine("&", [self._compare(pieces[0]), self._compare(pieces[1:], check)])
        return self._combine("|", [self._compare(pieces[0], Check.ABOVE), level])

    def _chunks(self, part: Part) -> list[list[Digit]]:
        """A code's digits from the highest, in runs that each fit a bundle."""
        wild = part.wild and part.test is Test.SAME
        levels = max(part.levels - wild, 2)
        if part.test.on_sets:
            bits = min((self._most_keys.bit_length() - 1) // 2 if self._most_keys >= 64 else 5, 5)
            radix, chunks, each = 1 << bits, math.ceil(max(part.bits, 1) / bits), 1
        else:
            chunks = _digits_needed(levels, self._most_keys)
            each = _digits_needed(_root(levels, chunks), _LARGEST_RADIX)
            radix = _root(levels, chunks * each)
        digits = []
        for place in reversed(range(chunks * each)):
            unit, top = radix**place, place == chunks * each - 1
            size = -(-levels // unit) if top else radix
            if wild:
                digits.append((self._sql.wild_digit(part, unit, radix, top),) * 2 + (size + 1,))
            else:
                codes = (self._sql.probe(part), self._sql.evidence(part))
                digits.append((*(self._sql.digit(code, unit, radix, top) for code in codes), size))
        return [self._add(digits[start : start + each]) for start in range(0, len(digits), each)]

    def _add(self, digits: Sequence[tuple[str, str, int]]) -> list[Digit]:
        if (
            not self.bundles
            or self.bundles[-1].size * math.prod(radix for *_, radix in digits) > self._most_keys
        ):
            self.bundles.append(Bundle(len(self.bundles)))
        bundle = self.bundles[-1]
        for probe, evidence, radix in digits:
            self.digits.append(Digit(len(self.digits), probe, evidence, radix, bundle, bundle.size))
            bundle.places.append((self.digits[-1], bundle.size))
            bundle.size *= radix
        return self.digits[-len(digits) :]

    def _leaf(self, digit: Digit, check: Check) -> Term:
        number = next(
            (n for n, other, _ in digit.bundle.leaves if other is digit and self.leaf_rows[n][2] == check),
            None,
        )
        if number is None:
            number = len(self.leaf_rows)
            self.leaf_rows.append((number, digit.number, int(check), digit.radix))
            digit.bundle.leaves.append((number, digit, digit.unit))
        return Term(f"leaf{number}.w{{w}}", digit.bundle)


def _joined(operator: str, formulas: list[str]) -> str:
    return formulas[0] if len(formulas) == 1 else f"({f' {operator} '.join(formulas)})"


def _digits_needed(levels: int, radix: int) -> int:
    return next(count for count in range(1, 64) if radix**count >= levels)


def _root(levels: int, digits: int) -> int:
    """The least radix in which so many digits are enough."""
    radix = int(levels ** (1 / digits))
    return radix if radix**digits >= levels else radix + 1
