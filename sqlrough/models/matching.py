"""The matching model: training rows, and the ways of matching a new row with them."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from sqlrough.columns import ColumnSpec
from sqlrough.engines import DuckDB, Rel, TypeName
from sqlrough.theory import Concepts, Delta, Settings, Thresholds

VOTE = 1 << 40
"""A view's vote is held in so many whole units, so that sums do not depend on their order."""


@dataclass(frozen=True)
class View:
    """One way of finding like cases: those that match on `quorum` of these features."""

    features: tuple[int, ...]
    quorum: int

    @property
    def delta(self) -> Delta:
        return Delta(Fraction(self.quorum, len(self.features)) if self.features else Fraction(1))


@dataclass(frozen=True)
class MatchingModel:
    options: dict[str, str | int | None]
    decision: ColumnSpec
    id: str | None
    labels: tuple[str, ...]
    label_type: TypeName
    cut: bool
    """Whether the target cuts an ordered decision, rather than naming a class."""
    downward: bool
    features: tuple[ColumnSpec, ...]
    views: tuple[View, ...]
    smoothing: Fraction = Fraction(0)
    class_sizes: tuple[int, ...] = ()
    loo_loss: float | None = None
    file: bytes = field(default=b"", repr=False)
    """As it is saved, with the evidence."""

    @cached_property
    def settings(self) -> Settings:
        return Settings.parse(**self.options)  # type: ignore[arg-type]

    @property
    def concepts(self) -> Concepts:
        return Concepts(self.labels, self.label_type, self.settings.target is not None, self.downward)

    def evidence(self, engine: DuckDB) -> Rel:
        """As a feature table, with row numbers below 0."""
        (path := engine.folder / engine.new_name("model")).write_bytes(self.file)
        return engine.store("evidence", engine.macros("model/file").evidence(path))


def vote_rule(thresholds: Thresholds, smoothing: Fraction) -> dict[str, object]:
    """For model/votes.sql. Rounding down costs a view up to two units, which a confidence of exactly α gets back."""
    alpha, beta = thresholds.alpha * VOTE // 1 - 2, thresholds.beta * VOTE // 1 + bool(thresholds.beta)
    return {"alpha": alpha, "beta": beta, "unit": VOTE, "smoothing": float(smoothing)}
