"""Learning a scorecard: tables are chosen on a sample with a fifth held out, and get their points from all rows."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from sqlrough.columns import ColumnSpec, TypedTable, find_concepts
from sqlrough.engines import DuckDB
from sqlrough.errors import ClassAbsent
from sqlrough.models.container import with_file
from sqlrough.models.fitted import question_of
from sqlrough.models.scorecard.axis import Axis
from sqlrough.models.scorecard.card import Branch, PointsTable, Scorecard
from sqlrough.models.scorecard.coding import Coding
from sqlrough.models.scorecard.drift import faded, lasting_share
from sqlrough.models.scorecard.monotone import bind, signs_of
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.selection import Selection, coarsened
from sqlrough.models.scorecard.solver import solve, tables_of
from sqlrough.models.scorecard.terms import Term
from sqlrough.models.scorecard.tidying import paying, tidied
from sqlrough.models.scorecard.tree import Tree
from sqlrough.models.splitter import Fold, Sample, Splitter
from sqlrough.theory import Settings

_RANGES = 80
_MOST_SAMPLED, _MOST_SAMPLED_LINES = 100_000, 5_000_000
"""Rows, and rows times classes."""
_LEAST_OF_EVEN_SHARE = 0.3
"""A rare class is drawn until it has this much of an even share of the sample."""
_MOST_IN_TREE, _RANGES_IN_TREE = 16, 16
_MOST_READ_IN_VAIN = 50
"""A card with no tables reads so many attributes, only to defer a row that has none."""


def sample_of(splitter: Splitter, classes: int) -> Sample:
    rows = min(_MOST_SAMPLED, _MOST_SAMPLED_LINES // classes)
    return splitter.sample(rows, int(rows * _LEAST_OF_EVEN_SHARE / classes))


def fit(table: TypedTable, settings: Settings, seed: int) -> Scorecard:
    engine, concepts = table.engine, find_concepts(table, settings)
    if concepts.classes < 2:
        only = concepts.labels[0]
        raise ClassAbsent(f"Every row's {table.decision.name!r} is {only!r}, so there is nothing to learn.")
    splitter = Splitter.for_learning(table, settings, concepts, seed)
    drawn, fold = sample_of(splitter, concepts.classes), splitter.fifth()
    coding = Coding(splitter, _RANGES, drawn.condition)
    signs, sample = signs_of(table, coding.axes, concepts.targeted), coding.sample()
    rows_of = partial(Rows, engine, classes=concepts.classes)
    if not rows_of(sample, fold.learnt).counts([()])[0].any():  # one case has all the rows
        fold = Fold("true", "false")
    learnt, held_out = rows_of(sample, fold.learnt), rows_of(sample, fold.held_out)
    echo = learnt.echo() if splitter.cases < splitter.rows else 1.0

    chosen = Selection(coding.axes, learnt, held_out, echo, splitter.time is not None)
    terms = paying(chosen.terms, chosen.loss)
    bound = bind(learnt, terms, signs)
    share = lasting_share(held_out, bound) if splitter.time else 1.0
    checked = tables_of(_for_all_rows(faded(learnt, bound, share), drawn))
    singles = _strongest(chosen.terms, terms)
    scored = rows_of(sample, f"{fold.learnt} AND {drawn.fair}").scored(checked, [t.grid[0].number for t in singles])
    tree = Tree(scored, list(coarsened(singles, _RANGES_IN_TREE).values()), echo)

    if sample.rows < splitter.rows:
        everything = coding.all_rows(sorted({each.number for term in terms for each in term.grid}), fold.held_out)
        rows, held_out = rows_of(everything, "true"), rows_of(everything, "held_out")
    else:
        rows = rows_of(sample, "true")
    terms, loss = solve(rows, _for_all_rows(terms, drawn), 1, chosen.boost)
    counts = rows.counts([term.grid for term in terms])
    terms = bind(rows, [replace(term, counts=each) for term, each in zip(terms, counts, strict=True)], signs)
    base, tables = tidied(faded(rows, terms, share), loss, signs)

    features, tables, branches = _only_in_use(coding.features, tables, tree.counted(rows))
    card = Scorecard(
        **question_of(table, settings, concepts),
        features=features,
        class_sizes=tuple(map(int, counts[0][0])),
        base=base,
        tables=tuple(tables),
        held_out=held_out.steps(checked, concepts.targeted),
        tree=branches,
        time=splitter.time,
        lasting_share=share,
    )
    return with_file(DuckDB.of(engine), card)


def _for_all_rows(terms: list[Term], drawn: Sample) -> list[Term]:
    """Drawing a class more often raises its odds by that much, and changes nothing but the base."""
    base, *others = terms
    excess = np.log([drawn.times.get(label, 1) for label in range(base.counts.shape[1])])
    return [replace(base, weights=base.weights - (excess if excess[2:].size else excess[0] - excess[1])), *others]


def _strongest(all_terms: list[Term], terms: list[Term]) -> list[Term]:
    """The one-attribute terms of the axes that weigh most in `terms`, alone or with others."""
    strength = Counter[int]()
    for term in terms:
        strength.update({each.number: round(1000 * term.strength) for each in term.grid})
    numbers = dict(strength.most_common(_MOST_IN_TREE))
    return [term for term in all_terms if len(term.grid) == 1 and term.grid[0].number in numbers]


def _only_in_use(
    features: list[ColumnSpec], tables: list[PointsTable], tree: Branch
) -> tuple[tuple[ColumnSpec, ...], list[PointsTable], Branch]:
    """The features that the card reads, each with only the labels that it names, and the card renumbered."""
    branches = [tree]
    for each in branches:
        branches += each.children
    axes = [*(axis for table in tables for axis in table.axes), *(each.axis for each in branches if each.axis)]
    used = sorted({axis.feature for axis in axes}) or list(range(len(features)))[:_MOST_READ_IN_VAIN]

    def knowing(number: int) -> ColumnSpec:
        spec, labels = features[number], {label for axis in axes if axis.feature == number for label in axis.labels}
        return spec.knowing(list(spec.order or labels)) if spec.reader in ("label", "set") else spec

    def moved(axis: Axis) -> Axis:
        return replace(axis, feature=used.index(axis.feature))

    def regrown(branch: Branch) -> Branch:
        return replace(branch, axis=branch.axis and moved(branch.axis), children=tuple(map(regrown, branch.children)))

    tables = [replace(table, axes=tuple(map(moved, table.axes))) for table in tables]
    return tuple(map(knowing, used)), tables, regrown(tree)
