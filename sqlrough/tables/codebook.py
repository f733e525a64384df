"""Where each attribute's codes lie in a row's packed words, and how they are compared."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from sqlrough.tables.bins import Bins
from sqlrough.tables.columns import Column
from sqlrough.theory.kinds import Test

WORD_BITS = 63
"""Signed 64-bit integers are all that the engines share, so the sign bit stays clear."""


@dataclass(frozen=True)
class Part:
    """One integer code. Most attributes have one; an interval has two, and a set one for each 61 elements.

    Codes run from 0 to levels - 1. With `gaps`, 0 stands for a missing value: ordered codes then start
    at 1, and a set's lowest bit says that it is known. With `wild`, that 0 matches everything.
    """

    number: int
    test: Test
    levels: int
    gaps: bool
    wild: bool
    word: int
    shift: int

    @property
    def name(self) -> str:
        return f"a{self.number}"

    @property
    def bits(self) -> int:
        return (self.levels - 1).bit_length()

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1

    def swapped(self) -> "Part":
        return replace(self, test=self.test.swapped)


@dataclass(frozen=True)
class Attribute:
    column: Column
    parts: tuple[Part, ...]
    bins: Bins | None = None

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def by_identity(self) -> bool:
        """Whether rows match on it exactly when their codes are the same."""
        return all(part.test is Test.SAME and not part.wild for part in self.parts)

    def swapped(self) -> "Attribute":
        return replace(self, parts=tuple(part.swapped() for part in self.parts))


@dataclass(frozen=True)
class Codebook:
    attributes: tuple[Attribute, ...]

    @cached_property
    def words(self) -> list[str]:
        return [f"k{word}" for word in range(1 + max((part.word for part in self.parts()), default=0))]

    def parts(self, subset: Iterable[int] | None = None) -> list[Part]:
        places = range(len(self.attributes)) if subset is None else sorted(subset)
        return [part for place in places for part in self.attributes[place].parts]

    def masks(self, subset: Iterable[int]) -> list[int]:
        """For each word, the bits that belong to these attributes."""
        masks = [0] * len(self.words)
        for part in self.parts(subset):
            masks[part.word] |= part.mask << part.shift
        return masks

    def names(self, subset: Iterable[int]) -> list[str]:
        return [self.attributes[place].name for place in sorted(subset)]

    def swapped(self) -> "Codebook":
        return Codebook(tuple(attribute.swapped() for attribute in self.attributes))
