"""An ordered decision, by the dominance-based approach: all its upward and downward unions at once."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from sqlrough.api import reducing
from sqlrough.api.lines import Lines, pair_lines
from sqlrough.granules.regions import Space
from sqlrough.reducts.criteria import Consistency
from sqlrough.report import views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.tables.names import Names
from sqlrough.theory.values import Number

if TYPE_CHECKING:
    from sqlrough.api.analysis import Analysis


@dataclass(frozen=True)
class Approximation:
    lower: int
    boundary: int
    upper: int


class Unions(Displayed):
    def __init__(self, analysis: "Analysis", space: Space) -> None:
        self.analysis, self._space, self._criterion = analysis, space, Consistency(space, reducing.share_of(0))
        self.rows, self.consistent = space.rows, self._criterion.consistent
        self.quality, self.contradicting_pairs = self.consistent / self.rows, self._criterion.contradictions
        spans, labels = (
            space.engine.fetch("unions/spans", ranges=self._criterion.cases.rel),
            space.encoded.concepts.labels,
        )
        self.unions: dict[str, Approximation] = {}
        for cut in range(1, len(labels)):
            above, below = sum(n for least, _, n in spans if least >= cut), sum(n for _, most, n in spans if most < cut)
            doubtful = self.rows - above - below
            self.unions[f"<={labels[cut - 1]}"] = Approximation(below, doubtful, below + doubtful)
            self.unions[f">={labels[cut]}"] = Approximation(above, doubtful, above + doubtful)

    def reduce(
        self,
        *,
        keep: Names | None = None,
        epsilon: Number = 0,
        all: bool = False,
        smallest: bool = False,
        max_reducts: int = 1000,
    ) -> reducing.Findings:
        """Attributes that keep the quality of classification."""
        self._criterion.epsilon = reducing.share_of(epsilon)
        return reducing.find(self._criterion, keep, 0, all, smallest, max_reducts)

    def lines(self) -> Lines:
        """Each row with the class that it is surely at least, and surely at most."""
        name, _ = self.analysis.table.typed.id
        labels = self._space.encoded.concepts.shown(self._space.engine)
        rel = self._space.engine.query("unions/rows", id_name=name, labels=labels, **self._tables())
        rel.rows = self.rows
        return Lines(self.analysis.table, rel, [name])

    def contradictions(self) -> Lines:
        """The pairs in which `better` is as good as `worse` on everything, yet is rated lower."""
        codebook = self._space.codebook
        form = {"parts": codebook.parts(), "attributes": codebook.attributes} | self._tables()
        return pair_lines(
            self.analysis.table, "unions/contradictions", self.contradicting_pairs, ["better", "worse"], [], **form
        )

    def blocks(self) -> Blocks:
        return views.unions(self)

    def to_dict(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("rows", "consistent", "quality", "contradicting_pairs")}
        return figures | {
            "unions": {name: asdict(each) for name, each in self.unions.items()},
            "notes": self.analysis.notes,
        }

    def _tables(self) -> dict[str, Any]:
        typed = self.analysis.table.typed
        return {
            "rows": self._space.encoded.rows,
            "ranges": self._criterion.cases.rel,
            "words": self._space.codebook.words,
            "cells": typed.cells.rel,
            "id": typed.id[1],
            "actual": typed.decision.shown[typed.decision.name],
        }
