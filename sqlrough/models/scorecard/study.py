"""What a scorecard and a predictive reduct both start from: coded rows, a fifth held out, and the tables chosen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sqlrough.columns import TypedTable, find_concepts
from sqlrough.engines import Rel
from sqlrough.errors import ClassAbsent
from sqlrough.models.scorecard.coding import Coding
from sqlrough.models.scorecard.rows import Rows, Tables
from sqlrough.models.scorecard.selection import Selection
from sqlrough.models.scorecard.solver import tables_of
from sqlrough.models.scorecard.terms import Term
from sqlrough.models.scorecard.tidying import paying
from sqlrough.models.splitter import Fold, Sample, Splitter
from sqlrough.theory import Settings

RANGES = 80
_MOST_SAMPLED, _MOST_SAMPLED_LINES = 100_000, 5_000_000
"""Rows, and rows times classes."""
_LEAST_OF_EVEN_SHARE = 0.3
"""A rare class is drawn until it has this much of an even share of the sample."""


def sample_of(splitter: Splitter, classes: int) -> Sample:
    rows = min(_MOST_SAMPLED, _MOST_SAMPLED_LINES // classes)
    return splitter.sample(rows, int(rows * _LEAST_OF_EVEN_SHARE / classes))


class Study:
    """`learnt` and `held_out` are the two sides of a sample, and `terms` are learnt from the first alone."""

    def __init__(self, table: TypedTable, settings: Settings, seed: int) -> None:
        self.table, self.settings, self.concepts = table, settings, find_concepts(table, settings)
        if self.concepts.classes < 2:
            only = self.concepts.labels[0]
            raise ClassAbsent(f"Every row's {table.decision.name!r} is {only!r}, so there is nothing to learn.")
        self.splitter = splitter = Splitter.for_learning(table, settings, self.concepts, seed)
        self.drawn, self.fold = sample_of(splitter, self.concepts.classes), splitter.fifth()
        self.coding = Coding(splitter, RANGES, self.drawn.condition)
        self.sample = self.coding.sample()
        if not self.rows(self.sample, self.fold.learnt).counts([()])[0].any():  # one case has all the rows
            self.fold = Fold("true", "false")
        self.learnt, self.held_out = (self.rows(self.sample, side) for side in vars(self.fold).values())
        self.echo = self.learnt.echo() if splitter.cases < splitter.rows else 1.0
        self.chosen = Selection(self.coding.axes, self.learnt, self.held_out, self.echo, splitter.time is not None)
        self.terms = paying(self.chosen.needed(), self.chosen.loss)

    def rows(self, coded: Rel, condition: str) -> Rows:
        return Rows(self.table.engine, coded, condition, self.concepts.classes, self.splitter.weighted)

    def beyond_sample(self, terms: Sequence[Term]) -> tuple[Rows, Rows]:
        """All rows of the table as far as these terms read them, and those of them that are held out."""
        if self.sample.rows == self.splitter.rows:
            return self.rows(self.sample, "true"), self.held_out
        axes = sorted({each.number for term in terms for each in term.grid})
        everything = self.coding.all_rows(axes, self.fold.held_out)
        return self.rows(everything, "true"), self.rows(everything, "held_out")

    def for_all_rows(self, terms: Sequence[Term]) -> list[Term]:
        """Drawing a class more often raises its odds by that much, and changes nothing but the base."""
        base, *others = terms
        excess = np.log([self.drawn.times.get(label, 1) for label in range(base.counts.shape[1])])
        return [replace(base, weights=base.weights - (excess if excess[2:].size else excess[0] - excess[1])), *others]

    def tables(self, terms: Sequence[Term]) -> Tables:
        return tables_of(self.for_all_rows(terms))
