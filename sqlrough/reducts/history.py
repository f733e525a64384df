"""A search's way through the subsets, and what it is allowed and asked to prefer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from sqlrough.granules import Codebook
from sqlrough.theory import Names, Subset


@dataclass(frozen=True)
class SearchConstraints:
    keep: Subset = frozenset()
    """Attributes that every answer must have."""
    prices: Sequence[Fraction] | None = None

    @classmethod
    def of(cls, codebook: Codebook, keep: Names | None = None) -> "SearchConstraints":
        return cls.priced([attribute.price for attribute in codebook.attributes], codebook.subset(keep, "--keep"))

    @classmethod
    def priced(cls, prices: Sequence[Fraction | None], keep: Iterable[int]) -> "SearchConstraints":
        """Beside one that has a price, an attribute without is free."""
        given = any(price is not None for price in prices)
        return cls(frozenset(keep), [price or Fraction(0) for price in prices] if given else None)

    def price(self, attributes: Iterable[int]) -> Fraction:
        """Without prices, each attribute costs 1."""
        return sum((self.prices[place] if self.prices else Fraction(1) for place in attributes), Fraction(0))

    def rank(self, subset: Subset) -> tuple[Fraction, int, list[int]]:
        """Orders equally good subsets: cheapest, then shortest, then with the earliest columns."""
        return self.price(subset) if self.prices else Fraction(0), len(subset), sorted(subset)

    def drop_order(self, subset: Subset) -> list[int]:
        """The dearest first, and among equals the last column first."""
        return sorted(subset - self.keep, key=lambda place: (self.price([place]), place), reverse=True)


@dataclass(frozen=True)
class Move:
    action: str  # start, add, drop or improve
    attribute: int | None
    subset: Subset


@dataclass
class SearchHistory:
    moves: list[Move] = field(default_factory=list)

    @classmethod
    def starting(cls, subset: Subset) -> "SearchHistory":
        return cls([Move("start", None, subset)])

    @property
    def subset(self) -> Subset:
        return self.moves[-1].subset

    def add(self, attribute: int) -> None:
        self.moves.append(Move("add", attribute, self.subset | {attribute}))

    def extended(self, attribute: int) -> "SearchHistory":
        longer = SearchHistory(list(self.moves))
        longer.add(attribute)
        return longer

    def drop(self, attribute: int) -> None:
        self.moves.append(Move("drop", attribute, self.subset - {attribute}))
