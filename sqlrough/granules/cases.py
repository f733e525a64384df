"""What goes into the counting step, and what comes out."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from sqlrough.engines import Rel
from sqlrough.granules.codebook import Codebook
from sqlrough.theory import Subset, Thresholds

Batch = dict[int, Subset]
"""Subsets by the number that stands for them in SQL."""


@dataclass(frozen=True, eq=False)
class Cases:
    """Rows of packed words with a class and a weight. A row of weight 0 is asked about but is no evidence."""

    rel: Rel
    summed: tuple[str, ...] = ("weight",)
    """Columns that are summed whenever rows are merged."""
    asked: str = "true"
    """The SQL condition for a row's granule to be wanted."""
    sizes: bool = True
    """Whether granule sizes are wanted, which is extra work under two-sided confidence."""
    noted: tuple[str, ...] = ()
    """Further columns, which say how each row fares under all attributes."""
    probes: Rel | None = None
    """If only these are asked about. Counts then have their summed columns, and `rel` is only the evidence."""
    least_agreeing: int = 0
    """No subset will be asked about whose quorum is lower, so pairs that agree on fewer attributes do not matter."""

    @property
    def asked_rows(self) -> Rel:
        return self.probes or self.rel


@dataclass(frozen=True)
class Counts:
    """For each subset, profile and class: n, members and the summed columns. Rows that are all 0 may be absent."""

    rel: Rel
    key: list[str]
    """The columns that name a profile. For one subset, they are its masked words."""
    has_totals: bool = False
    """Whether the rows already have what count/counts_with_totals.sql adds."""
    compact: "Compact | None" = None


class Compact(Protocol):
    """A smaller form of some counts, from which they are read."""

    def stored(self) -> Counts:
        """The same counts, for which only this form is kept."""

    def alike(self) -> Counts:
        """Granules with equal counts as one, which has the rows of them all. That is enough for any measure."""


@dataclass(eq=False)
class Side:
    """One direction of a join: for each probe x, count the evidence y that matches it."""

    probes: Rel
    evidence: Rel
    packed: tuple[Rel, Rel]
    """The same two, with their words but no column for each code."""
    codebook: Codebook
    attributes: Subset
    """Those whose codes they have."""
    classes: int
    """How many classes the evidence has."""
    classes_named: int
    """Their numbers are below this."""
    heaviest: int
    """No evidence has a greater weight."""
    least_agreeing: int = 0
    turn: tuple[int, int] = (0, 1)
    """How many sides come before it, and how many there are."""
    kept: dict[object, Any] = field(default_factory=dict)
    """Where plans keep what later batches can use."""


@dataclass(frozen=True)
class RegionRule:
    """What SQL needs to turn counts into regions."""

    thresholds: Thresholds
    classes: int
    targeted: bool

    @property
    def concepts(self) -> int:
        return 1 if self.targeted else self.classes


def word_masks(codebook: Codebook, subset: Subset) -> dict[str, int]:
    """The words that these attributes use, with their bits. There is always one, to have something to group by."""
    masks = dict(zip(codebook.words, codebook.masks(subset), strict=True))
    return {word: mask for word, mask in masks.items() if mask} or {codebook.words[0]: 0}


def union(batch: Batch) -> Subset:
    return frozenset().union(*batch.values())


def common(batch: Batch) -> Subset:
    return frozenset.intersection(*batch.values())


def split(batch: Batch, pieces: int) -> list[Batch]:
    """The batch in at most so many runs of about equal length."""
    items, pieces = list(batch.items()), max(1, min(pieces, len(batch)))
    return [dict(items[len(items) * piece // pieces : len(items) * (piece + 1) // pieces]) for piece in range(pieces)]
