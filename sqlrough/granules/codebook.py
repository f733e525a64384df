"""Where each attribute's codes lie in a row's packed words, and how they are compared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from sqlrough.columns import Bins
from sqlrough.engines import Rel
from sqlrough.theory import Comparison, Names, Subset, find_all
from sqlrough.theory.comparisons import AT_LEAST, AT_MOST

WORD_BITS = 63
"""Signed 64-bit integers are all that the engines share, so the sign bit stays clear."""


@dataclass(frozen=True)
class Part:
    """What match.sql compares. Most attributes have one; an interval has two, and a set one for each 61 elements.

    Codes run from 0 to levels - 1. With `gaps`, 0 stands for a missing value: ordered codes then start
    at 1, and a set's lowest bit says that it is known. With `wild`, a missing value matches everything.
    """

    name: str
    comparison: Comparison
    gaps: bool
    wild: bool
    coded: bool = False
    """Otherwise the values themselves are compared. In the engine, `ranks` has the one for each code."""
    ranks: Rel | None = None
    levels: int = 1
    word: int = 0
    shift: int = 0
    ends: tuple["Part", ...] = ()
    """Of a span: the codes of the lowest and the highest value that match."""
    in_evidence: str | None = None
    """Of one of its `bounds`: the code of y with which this one of x is compared."""

    @property
    def codes(self) -> tuple["Part", ...]:
        return self, *self.ends

    @property
    def bounds(self) -> tuple["Part", ...]:
        """A span as two comparisons of ranks. Any other part is its own."""
        pairs = zip((AT_LEAST, AT_MOST), reversed(self.ends), strict=False)
        return tuple(replace(self, comparison=how, ends=(), in_evidence=end.name) for how, end in pairs) or (self,)

    @property
    def bits(self) -> int:
        return (self.levels - 1).bit_length()

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1


@dataclass(frozen=True)
class Attribute:
    name: str
    parts: tuple[Part, ...]
    bins: Bins | None = None
    price: Fraction | None = None

    @cached_property
    def by_identity(self) -> bool:
        """Whether rows match on it exactly when their codes are the same."""
        return all(part.comparison.is_equality and not part.wild for part in self.parts)

    def compared(self, change: Callable[[Comparison], Comparison]) -> "Attribute":
        return replace(self, parts=tuple(replace(part, comparison=change(part.comparison)) for part in self.parts))


@dataclass(frozen=True)
class Codebook:
    attributes: tuple[Attribute, ...]

    @cached_property
    def words(self) -> list[str]:
        return [f"k{word}" for word in range(1 + max((part.codes[-1].word for part in self.parts()), default=0))]

    def of(self, subset: Iterable[int]) -> list[Attribute]:
        return [self.attributes[place] for place in sorted(subset)]

    def parts(self, subset: Iterable[int] | None = None) -> list[Part]:
        return [part for each in (self.attributes if subset is None else self.of(subset)) for part in each.parts]

    def masks(self, subset: Iterable[int]) -> list[int]:
        """For each word, the bits that belong to these attributes."""
        masks = [0] * len(self.words)
        for code in (code for part in self.parts(subset) for code in part.codes):
            masks[code.word] |= code.mask << code.shift
        return masks

    def names(self, subset: Iterable[int]) -> list[str]:
        return [attribute.name for attribute in self.of(subset)]

    def subset(self, names: Names | None, option: str) -> Subset:
        known = [attribute.name for attribute in self.attributes]
        return frozenset(map(known.index, find_all(names, known, option)))

    def reversed(self) -> "Codebook":
        """With x and y changing places."""
        return Codebook(tuple(attribute.compared(lambda each: each.reverse) for attribute in self.attributes))
