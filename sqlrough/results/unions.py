"""An ordered decision, by the dominance-based approach: all its upward and downward unions at once."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlrough.granules import GranuleCounter
from sqlrough.reducts.methods.consistency import Consistency
from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.results.findings import MOST_REDUCTS, Findings
from sqlrough.results.lines import Lines
from sqlrough.results.remarks import Remarks
from sqlrough.theory import Names, Number, share_of


@dataclass(frozen=True)
class Approximation:
    lower: int
    boundary: int
    upper: int


class Unions(Displayed):
    def __init__(self, counter: GranuleCounter) -> None:
        self._encoded, self._method, self.notes = counter.encoded, Consistency(counter), Remarks(counter).notes()
        self.rows, self.consistent = counter.rows, self._method.consistent
        self.quality, self.contradicting_pairs = self.consistent / self.rows, self._method.contradictions
        self._form = {"rows": counter.encoded.rows, "ranges": self._method.cases.rel, "words": counter.codebook.words}
        self._form["actual"] = counter.encoded.table.decision.parsed[0]
        spans, labels = counter.engine.fetch("unions/spans", **self._form), counter.encoded.concepts.labels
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
        max_reducts: int = MOST_REDUCTS,
    ) -> Findings:
        """Attributes that keep the quality of classification. The parameters are those of `Analysis.reduce`."""
        self._method.epsilon = share_of(epsilon, "--epsilon")
        return Findings.of(self._method, keep, 0, all, smallest, max_reducts)

    def lines(self) -> Lines:
        """Each row with the class that it is surely at least, and surely at most."""
        table = self._encoded.table
        (name, id), _ = table.leading(["actual", "at_least", "at_most", "consistent"]).items()
        form = {"id_name": name, "id": id, "cells": table.cells.rel, "concepts": self._encoded.concepts}
        return Lines(
            table, table.engine.query("unions/rows", **form, **self._form).counted(self._encoded.rows.rows), [name]
        )

    def contradictions(self) -> Lines:
        """The pairs in which `better` is as good as `worse` on everything, yet is rated lower."""
        form = {"parts": self._encoded.codebook.parts(), "attributes": self._encoded.codebook.attributes} | self._form
        return Lines.of_pairs(
            self._encoded.table, "unions/contradictions", self.contradicting_pairs, ["better", "worse"], [], **form
        )

    def blocks(self) -> Blocks:
        yield f"Quality {self.quality:.4g}: {self.consistent:,} of {self.rows:,} rows contradict no other"
        yield f"Pairs that are as good on everything, yet rated worse: {self.contradicting_pairs:,}"
        rows = [(name, *vars(self.unions[name]).values()) for name in sorted(self.unions, key=lambda name: name[0])]
        yield Grid(["union", "surely in (lower)", "doubtful (boundary)", "possibly in (upper)"], rows, "<>>>")

    def to_dict(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("rows", "consistent", "quality", "contradicting_pairs")}
        return figures | {"unions": {name: asdict(each) for name, each in self.unions.items()}, "notes": self.notes}
