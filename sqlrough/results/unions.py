"""An ordered decision, by the dominance-based approach: all its upward and downward unions at once."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from sqlrough.granules import GranuleCounter
from sqlrough.reducts.methods.consistency import Consistency
from sqlrough.reducts.suspects import Suspects
from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.results.findings import MOST_REDUCTS, Findings
from sqlrough.results.lines import Lines
from sqlrough.results.remarks import Remarks
from sqlrough.results.words import counted
from sqlrough.theory import Names, Number, share_of


@dataclass(frozen=True)
class Approximation:
    lower: int
    boundary: int
    upper: int


class Unions(Displayed):
    def __init__(self, counter: GranuleCounter, consistency: Fraction) -> None:
        method, words, labels = (
            Consistency(counter, consistency),
            counter.codebook.words,
            counter.encoded.concepts.labels,
        )
        self._encoded, self._method, self.notes = counter.encoded, method, Remarks(counter).notes()
        self.rows, self.consistent, self.consistency = counter.rows, method.consistent, float(consistency)
        self.quality, self.contradicting_pairs = self.consistent / self.rows, method.contradictions
        self._form = {"rows": counter.encoded.rows, "ranges": method.cases.rel, "words": words}
        self._form["actual"] = counter.encoded.table.decision.parsed[0]
        cuts = [(cut, method.allowed[0][cut - 1], method.allowed[1][cut]) for cut in range(1, len(labels))]
        found = counter.engine.fetch("unions/lower", ranges=method.ranges, words=words, cuts=cuts) if cuts else []
        doubts = {cut: (above, below) for cut, above, below in found}
        self.unions: dict[str, Approximation] = {}
        for cut in range(1, len(labels)):
            doubtful = doubts.get(cut, (0, 0))
            above, below = sum(method.sizes[cut:]) - doubtful[0], sum(method.sizes[:cut]) - doubtful[1]
            self.unions[f"<={labels[cut - 1]}"] = Approximation(below, sum(doubtful), self.rows - above)
            self.unions[f">={labels[cut]}"] = Approximation(above, sum(doubtful), self.rows - below)
        suspects = Suspects(method)
        self.suspects, self.set_aside = suspects.worst(), suspects.for_most()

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
        """Each row with the class that it is surely at least, and surely at most, and its contradictions."""
        table = self._encoded.table
        (name, id), _ = table.leading(["actual", "at_least", "at_most", "consistent", "contradictions"]).items()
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
        others = (
            f"at most {100 * self.consistency:.3g}% of the rows outside their unions"
            if self.consistency
            else "no other"
        )
        yield f"Quality {self.quality:.4g}: {self.consistent:,} of {self.rows:,} rows contradict {others}"
        yield f"Pairs that are as good on everything, yet rated worse: {self.contradicting_pairs:,}"
        if self.suspects:
            few, gone = self.set_aside.rows, self.set_aside.pairs / self.contradicting_pairs
            yield f"Setting aside the {counted(few, 'worst row')} ({few / self.rows:.1%}) removes {gone:.0%} of them."
            headers = [
                f"worst by {self._encoded.table.id[0]}",
                "rated",
                "contradictions",
                "would fit",
                "with contradictions",
            ]
            yield Grid(headers, [vars(each).values() for each in self.suspects], "<<><>")
        rows = [(name, *vars(self.unions[name]).values()) for name in sorted(self.unions, key=lambda name: name[0])]
        yield Grid(["union", "surely in (lower)", "doubtful (boundary)", "possibly in (upper)"], rows, "<>>>")

    def to_dict(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("rows", "consistent", "quality", "contradicting_pairs")}
        figures |= {"consistency": self.consistency, "set_aside": asdict(self.set_aside)}
        figures |= {"suspects": list(map(asdict, self.suspects))}
        return figures | {"unions": {name: asdict(each) for name, each in self.unions.items()}, "notes": self.notes}
