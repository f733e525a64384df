"""Cutting measurements into bins of about equal frequency."""

from dataclasses import dataclass

from sqlrough.engines import Engine, Rel

FEW_VALUES = 10
"""A column with no more distinct values than this is never binned."""


@dataclass(frozen=True)
class Bins:
    """Values as SQL writes them. Each of `own` is a bin; `cuts` divide all other values, each starting a bin."""

    own: tuple[str, ...]
    cuts: tuple[str, ...]

    @property
    def count(self) -> int:
        return len(self.own) + len(self.cuts) + 1

    def __str__(self) -> str:
        cuts = f"cut at {', '.join(self.cuts)}" if self.cuts else "together"
        return f"{', '.join(self.own)} alone; the rest {cuts}" if self.own else cuts


def histogram_of(engine: Engine, cells: Rel, value: str, included: str, weight: str = "1") -> Rel:
    """A value's distinct values with their rows, in parts if they are more than one task should sort."""
    found = engine.table("encode/histogram", cells=cells, value=value, included=included, weight=weight)
    parts = engine.tasks(found.rows)
    return engine.table("encode/ranges", histogram=found, parts=parts) if parts > 1 else found


def find_bins(engine: Engine, histogram: Rel, count: int, floats: bool) -> Bins:
    starts = engine.fetch("encode/bins", histogram=histogram, bins=count, in_parts=engine.tasks(histogram.rows) > 1)
    starts = [(own, repr(float(text)) if floats else text) for own, text in starts]  # in one spelling on all engines
    return Bins(tuple(text for own, text in starts if own), tuple(text for own, text in starts if not own)[1:])
