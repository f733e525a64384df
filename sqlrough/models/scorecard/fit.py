"""Learning a scorecard: tables are chosen on a sample with a fifth held out, and get their points from all rows."""

from dataclasses import replace

from sqlrough.columns import ColumnSpec, TypedTable, find_concepts
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError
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
from sqlrough.models.scorecard.tidying import paying, tidied
from sqlrough.models.scorecard.tree import Tree
from sqlrough.models.splitter import Splitter
from sqlrough.theory import Settings

_RANGES = 80
_MOST_SAMPLED, _MOST_SAMPLED_LINES = 100_000, 5_000_000
"""Rows, and rows times classes."""
_MOST_IN_TREE, _RANGES_IN_TREE = 16, 16
_MOST_READ_IN_VAIN = 50
"""A card with no tables reads so many attributes, only to defer a row that has none."""


def sample_of(splitter: Splitter, classes: int) -> str:
    return splitter.sample(min(_MOST_SAMPLED, _MOST_SAMPLED_LINES // classes))


def fit(table: TypedTable, settings: Settings, seed: int) -> Scorecard:
    engine, concepts = table.engine, find_concepts(table, settings)
    if concepts.classes < 2:
        raise SqlroughError(
            f"Every row's {table.decision.name!r} is {concepts.labels[0]!r}, so there is nothing to learn."
        )
    splitter = Splitter.for_learning(table, settings, concepts, seed)
    coding = Coding(splitter, _RANGES, sample_of(splitter, concepts.classes))
    signs, sample, fold = signs_of(table, coding.axes, concepts.targeted), coding.sample(), splitter.fifth()
    learnt, held_out = (Rows(engine, sample, side, concepts.classes) for side in (fold.learnt, fold.held_out))
    if not learnt.counts([()])[0].any():  # one case has all the rows
        learnt = Rows(engine, sample, "true", concepts.classes)
    echo = learnt.echo() if splitter.cases < splitter.rows else 1.0

    chosen = Selection(coding.axes, learnt, held_out, echo, splitter.timed)
    terms = paying(chosen.terms, chosen.loss)
    bound = bind(learnt, chosen.terms, signs)
    share = lasting_share(held_out, bound) if splitter.timed else 1.0
    checked = tables_of(faded(learnt, bound, share))
    used = {each.number for term in terms for each in term.grid}
    # Two attributes that matter only together have weak tables of their own, so all tables count.
    strength = {n: sum(term.strength for term in terms if n in {each.number for each in term.grid}) for n in used}
    strongest = sorted(used, key=lambda number: (-strength[number], number))[:_MOST_IN_TREE]
    singles = [term for term in chosen.terms if len(term.grid) == 1 and term.grid[0].number in strongest]
    tree = Tree(learnt.scored(checked, strongest), list(coarsened(singles, _RANGES_IN_TREE).values()), echo)

    everything = (
        sample if sample.rows == splitter.rows else engine.table("results/all", rows=coding.all_rows(sorted(used)))
    )
    rows = Rows(engine, everything, "true", concepts.classes)
    terms, loss = solve(rows, terms, 1, chosen.boost)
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
    )
    return with_file(DuckDB.of(engine), card)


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
