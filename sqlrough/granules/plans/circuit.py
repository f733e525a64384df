"""The bitmap join's formulas: which bitmaps to look up for a batch of subsets, and how to combine them.

A code is split into small digits, and a leaf is one test on one digit. Neighbouring digits share a bundle, whose
table has every combination of their values. Whatever depends on one bundle alone is worked out there, once for
each combination instead of once for each probe. Formulas are SQL in which {w} stands for a word's number.
"""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from types import SimpleNamespace
from typing import ClassVar

from sqlrough.granules.cases import Batch, common, split, union
from sqlrough.granules.codebook import WORD_BITS, Codebook, Part
from sqlrough.theory import Subset

_LARGEST_RADIX = 32
_STAGE_JOINS = 5


class Check(IntEnum):
    """Tests on a digit, numbered as fast/bitmap/leaves.sql has them."""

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

    @property
    def name(self) -> str:
        return f"bundle{self.number}"

    @property
    def leaf_names(self) -> list[str]:
        return [f"leaf{number}" for number, *_ in self.leaves]


@dataclass(eq=False)
class Ranges(Bundle):
    """One ordered code with many values. A block's rows have few of them, so it gets a bitmap for each that they have.

    Its key is a cell of neighbouring codes, whose entry in a directory leads to the bitmap.
    """

    CELL: ClassVar[int] = WORD_BITS
    probe: str = ""
    own_edges: dict[str, str] = field(default_factory=dict)  # column: the probe code at which a row's bit turns
    shared_edges: tuple[int, ...] = ()  # the codes at which every row's does


@dataclass(frozen=True)
class Operand:
    formula: str
    bundle: Bundle | None = None  # set while it depends on that bundle alone


@dataclass(frozen=True)
class Stage:
    bundles: list[Bundle]
    formula: str


def lane_bits(quorums: dict[int, int], batch: Batch) -> int:
    """Bits for each row of a bitmap: 1 for AND and OR, else enough to count matches past the quorum."""
    sizes = {(len(subset), quorums[number]) for number, subset in batch.items()}
    if all(quorum == size for size, quorum in sizes) or all(quorum == 1 for _, quorum in sizes):
        return 1
    return 1 + max((max(quorum, size - quorum + 1) - 1).bit_length() for size, quorum in sizes)


def suits_ranges(part: Part, most_keys: int) -> bool:
    """Whether it is ordered, and its digits would need several bundles."""
    ordered = not (part.comparison.is_equality or part.comparison.on_bits)
    return ordered and part.levels ** len(part.bounds) > most_keys


class Circuit:
    def __init__(
        self,
        sql: SimpleNamespace,
        codebook: Codebook,
        quorums: dict[int, int],
        batch: Batch,
        by_ranges: bool,
        most_keys: int,
    ) -> None:
        """`sql` has the macros of fast/bitmap/codes.sql, and `most_keys` bounds a bundle."""
        self._by_ranges = by_ranges
        self._sql, self._quorums, self._most_keys = sql, quorums, max(most_keys, _LARGEST_RADIX)
        self.lane_bits = lane_bits(quorums, batch)
        strict = all(quorums[number] == len(subset) for number, subset in batch.items())
        self.operator = "+" if self.lane_bits > 1 else "&" if strict else "|"
        self.digits: list[Digit] = []
        self.bundles: list[Bundle] = []
        self.leaf_rows: list[tuple[int, int, int, int]] = []
        self.layers: list[dict[str, str]] = []
        self.results: dict[int, str] = {}
        self.stages: list[Stage] = []
        self._matches = {place: self._attribute(codebook.attributes[place].parts) for place in sorted(union(batch))}
        shared = common(batch)
        self._share(
            batch, shared, self._staged([operand for place in sorted(shared) for operand in self._matches[place]]), 0
        )
        formulas = [*self.results.values(), *(formula for layer in self.layers for formula in layer.values())]
        self.last_bundles = self._bundles_in(formulas)
        self.operations = 2 * len(self.results) + sum(
            formula.count(f" {operator} ")
            for formula in formulas + [each.formula for each in self.stages]
            for operator in "&|+"
        )
        """How many a probe costs for each word of a block."""

    @property
    def ranges(self) -> list[Ranges]:
        return [bundle for bundle in self.bundles if isinstance(bundle, Ranges)]

    @property
    def radix(self) -> int:
        return max(digit.radix for digit in self.digits)

    @property
    def width(self) -> int:
        """About how many bitmaps the join has in hand at once. Its stages are compiled as one loop."""
        return max(sum(len(bundle.columns) for bundle in self.bundles), self.operations // 2)

    @property
    def stride(self) -> int:
        return max(bundle.size for bundle in self.bundles)

    @property
    def digit_columns(self) -> list[tuple[int, str]]:
        return [(digit.number, f"digit{digit.number}") for digit in self.digits]

    @property
    def result_columns(self) -> list[tuple[int, str]]:
        return [(number, f"n{number}") for number in self.results]

    def _bundles_in(self, formulas: Iterable[str]) -> list[Bundle]:
        return [
            self.bundles[number]
            for number in sorted({int(each) for each in re.findall(r"\bb(\d+)_", " ".join(formulas))})
        ]

    def _staged(self, operands: list[Operand]) -> list[Operand]:
        """Combine many operands a few joins at a time, so that rows stay narrow and hopeless ones leave early."""
        if len(self.bundles) <= 2 * _STAGE_JOINS or not operands:
            return operands
        waiting, carried = [self._published(operand) for operand in self._grouped(self.operator, operands)], list[str]()
        while waiting:
            taken = [waiting.pop(0)]
            while waiting and len(self._bundles_in(taken)) < _STAGE_JOINS:
                taken.append(waiting.pop(0))
            self.stages.append(Stage(self._bundles_in(taken), _joined(self.operator, carried + taken)))
            carried = [f"staged{len(self.stages)}_{{w}}"]
        return [Operand(carried[0])]

    def _attribute(self, parts: Sequence[Part]) -> list[Operand]:
        """What an attribute adds to a subset's formula."""
        operands = [operand for part in parts for operand in self._part(part)]
        return operands if self.operator == "&" else [self._combine("&", operands)]

    def _share(self, batch: Batch, done: Subset, carried: list[Operand], depth: int) -> None:
        """Combine what the whole batch has in common once, then do the same for each half."""
        shared = common(batch)
        operands = carried + [operand for place in sorted(shared - done) for operand in self._matches[place]]
        if len(batch) == 1:
            [number] = batch
            self.results[number] = self._reached(
                self._published(self._combine(self.operator, operands)), self._quorums[number]
            )
            return
        if operands:
            formula = self._published(self._combine(self.operator, operands))
            if " " in formula:
                self.layers += [{} for _ in range(depth + 1 - len(self.layers))]
                column = f"shared{depth}_{len(self.layers[depth])}_{{w}}"
                self.layers[depth][column], formula, depth = formula, column, depth + 1
            operands = [Operand(formula)]
        for half in split(batch, 2):
            self._share(half, shared, operands, depth)

    def _reached(self, matches: str, quorum: int) -> str:
        if self.lane_bits == 1:
            return matches
        lowest = sum(1 << self.lane_bits * lane for lane in range(WORD_BITS // self.lane_bits))
        top = 1 << self.lane_bits - 1
        bias = top - quorum
        return f"(({matches} + {bias * lowest}) & {top * lowest})" if bias else f"({matches} & {top * lowest})"

    def _grouped(self, operator: str, operands: Iterable[Operand]) -> list[Operand]:
        """The operands, with those of one bundle combined."""
        operands, groups = list(operands), dict[Bundle, list[str]]()
        for operand in operands:
            if operand.bundle:
                groups.setdefault(operand.bundle, []).append(operand.formula)
        local = [Operand(_joined(operator, formulas), bundle) for bundle, formulas in groups.items()]
        return local + [operand for operand in operands if not operand.bundle]

    def _combine(self, operator: str, operands: Iterable[Operand]) -> Operand:
        grouped = self._grouped(operator, operands)
        return grouped[0] if len(grouped) == 1 else Operand(_joined(operator, list(map(self._published, grouped))))

    def _published(self, operand: Operand) -> str:
        """The operand as the join sees it: a column of its bundle's table, if it has one."""
        if (bundle := operand.bundle) is None:
            return operand.formula
        return bundle.columns.setdefault(operand.formula, f"b{bundle.number}_{len(bundle.columns)}_{{w}}")

    def _part(self, part: Part) -> list[Operand]:
        """Operands that must all hold."""
        if self._by_ranges and suits_ranges(part, self._most_keys):
            return [self._ranges(part)]
        if part.ends:
            return [operand for bound in part.bounds for operand in self._part(bound)]
        chunks = self._chunks(part)
        digits = [digit for chunk in chunks for digit in chunk]
        if part.comparison.is_equality:
            return [self._leaf(digit, Check.SAME_OR_WILD if part.wild else Check.SAME) for digit in digits]
        operands = (
            [self._leaf(digit, Check.COVERS) for digit in digits]
            if part.comparison.on_bits
            else [self._compare(chunks)]
        )
        if part.gaps and not part.wild:
            [known] = self._add([(self._sql.known(part), self._sql.known(part), 2)])
            operands.append(self._leaf(known, Check.SAME))
        return operands

    def _ranges(self, part: Part) -> Operand:
        """A missing probe has code 0. If it matches everything, every row's range starts there, or has that one too."""
        number, from_zero = len(self.bundles), not part.ends and (part.wild or not part.gaps)
        own = {} if from_zero else {f"first{number}": self._sql.first_matched(part)}
        own[f"past{number}"] = self._sql.past_matched(part)
        shared, cells = (0,) if from_zero else (0, 1) if part.wild else (), part.levels // Ranges.CELL + 1
        self.bundles.append(Ranges(number, cells, probe=self._sql.probe(part), own_edges=own, shared_edges=shared))
        return Operand("", self.bundles[-1])

    def _compare(
        self, pieces: Digit | Sequence[Digit] | Sequence[Sequence[Digit]], check: Check = Check.AT_LEAST
    ) -> Operand:
        """As with any digits: above on the first, or level on it and passing on the rest."""
        if isinstance(pieces, Digit):
            return self._leaf(pieces, check)
        if len(pieces) == 1:
            return self._compare(pieces[0], check)
        level = self._combine("&", [self._compare(pieces[0]), self._compare(pieces[1:], check)])
        return self._combine("|", [self._compare(pieces[0], Check.ABOVE), level])

    def _chunks(self, part: Part) -> list[list[Digit]]:
        """A code's digits from the highest, in runs that each fit a bundle."""
        wild = part.wild and part.comparison.is_equality
        levels = max(part.levels - wild, 2)
        if part.comparison.on_bits:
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
                digit = self._sql.wild_digit(part, unit, radix, top)
                digits.append((digit, digit, size + 1))
            else:
                probe = self._sql.digit(self._sql.probe(part), unit, radix, top)
                digits.append((probe, self._sql.digit(self._sql.evidence(part), unit, radix, top), size))
        return [self._add(digits[start : start + each]) for start in range(0, len(digits), each)]

    def _add(self, digits: Sequence[tuple[str, str, int]]) -> list[Digit]:
        last = self.bundles[-1] if self.bundles and self.bundles[-1].places else None
        if not last or last.size * math.prod(radix for *_, radix in digits) > self._most_keys:
            self.bundles.append(Bundle(len(self.bundles)))
        bundle = self.bundles[-1]
        for probe, evidence, radix in digits:
            self.digits.append(Digit(len(self.digits), probe, evidence, radix, bundle, bundle.size))
            bundle.places.append((self.digits[-1], bundle.size))
            bundle.size *= radix
        return self.digits[-len(digits) :]

    def _leaf(self, digit: Digit, check: Check) -> Operand:
        number = next(
            (n for n, other, _ in digit.bundle.leaves if other is digit and self.leaf_rows[n][2] == check), None
        )
        if number is None:
            number = len(self.leaf_rows)
            self.leaf_rows.append((number, digit.number, int(check), digit.radix))
            digit.bundle.leaves.append((number, digit, digit.unit))
        return Operand(f"leaf{number}.w{{w}}", digit.bundle)


def _joined(operator: str, formulas: list[str]) -> str:
    return formulas[0] if len(formulas) == 1 else f"({f' {operator} '.join(formulas)})"


def _digits_needed(levels: int, radix: int) -> int:
    return next(count for count in range(1, 64) if radix**count >= levels)


def _root(levels: int, digits: int) -> int:
    """The least radix in which so many digits are enough."""
    radix = int(levels ** (1 / digits))
    return radix if radix**digits >= levels else radix + 1
