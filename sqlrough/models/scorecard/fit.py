"""Learning a scorecard: tables are chosen on a sample with a fifth held out, and get their points from all rows."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from sqlrough.columns import ColumnSpec
from sqlrough.engines import DuckDB
from sqlrough.models.axis import Axis
from sqlrough.models.container import with_file
from sqlrough.models.fitted import question_of
from sqlrough.models.scorecard.card import Branch, PointsTable, Scorecard
from sqlrough.models.scorecard.drift import faded, lasting_share
from sqlrough.models.scorecard.grids import Grouping
from sqlrough.models.scorecard.monotone import bind, signs_of
from sqlrough.models.scorecard.recording import distributions
from sqlrough.models.scorecard.rows import Tables
from sqlrough.models.scorecard.selection import coarsened
from sqlrough.models.scorecard.solver import Solution
from sqlrough.models.scorecard.study import Study
from sqlrough.models.scorecard.terms import Term
from sqlrough.models.scorecard.tidying import tidied
from sqlrough.models.scorecard.tree import Tree

_MOST_IN_TREE, _RANGES_IN_TREE, _PAIRS_IN_TREE = 16, 16, 3
_MOST_READ_IN_VAIN = 50
"""A card with no tables reads so many attributes, only to defer a row that has none."""


def fit(study: Study) -> Scorecard:
    table, concepts, time = study.table, study.concepts, study.splitter.time
    signs = signs_of(table, study.coding.axes, concepts.targeted)
    bound = bind(study.learnt, study.terms, signs)
    share = lasting_share(study.held_out, bound) if time else 1.0
    checked = study.tables(faded(study.learnt, bound, share))

    rows, held_out = study.beyond_sample(study.terms)
    solved = Solution(rows, study.for_all_rows(study.terms)).updated(study.chosen.boost)
    counts = rows.counts([term.grid for term in solved.terms])
    terms = bind(rows, [replace(term, counts=each) for term, each in zip(solved.terms, counts, strict=True)], signs)
    base, tables = tidied(faded(rows, terms, share), solved.loss, signs)

    coding, grown = study.coding, _tree(study, checked, tables).counted(rows, held_out)
    places = _in_use(len(coding.features), tables)
    saved = distributions(coding, study.rows(study.sample, study.drawn.fair), places)
    tables, branches = _renumbered(tables, grown, places)
    axes = [*_axes(tables, branches), *(each.axis for each in saved)]
    features = tuple(_knowing(coding.features[old], new, axes) for old, new in places.items())
    card = Scorecard(
        **question_of(table, study.settings, concepts),
        features=features,
        class_sizes=tuple(map(int, counts[0][0])),
        base=base,
        tables=tuple(tables),
        held_out=held_out.steps(checked, concepts.targeted),
        distributions=saved,
        tree=branches,
        time=time,
        lasting_share=share,
    )
    return with_file(DuckDB.of(table.engine), card)


def _tree(study: Study, checked: Tables, tables: list[PointsTable]) -> Tree:
    """For the rules. It reads only attributes that are on the card, so the model needs no others."""
    singles = _strongest(study, _read_by(tables))
    fair = study.rows(study.sample, f"{study.fold.learnt} AND {study.drawn.fair}")
    scored = fair.scored(checked, [term.grid[0].number for term in singles])
    [coarse] = coarsened(singles, _RANGES_IN_TREE)
    return Tree(scored, list(coarse.values()), _together(study.terms, coarse), study.echo)


def _strongest(study: Study, features: set[int]) -> list[Term]:
    """The one-attribute terms of the axes that weigh most, alone or with others. Of two copies, one is enough."""
    strength = Counter[int]()
    for term in study.terms:
        strength.update(
            {each.number: round(1000 * term.strength) for each in term.grid if each.axis.feature in features}
        )
    numbers = [number for number, _ in strength.most_common() if number not in study.chosen.copies][:_MOST_IN_TREE]
    return [term for term in study.chosen.terms if len(term.grid) == 1 and term.grid[0].number in numbers]


def _together(terms: list[Term], coarse: dict[int, Grouping]) -> list[tuple[Grouping, Grouping]]:
    """Pairs of axes from the strongest tables that have several."""
    grids = (term.grid for term in sorted(terms, key=lambda term: -round(term.strength, 3)))
    pairs = dict.fromkeys(pair for grid in grids for pair in combinations((each.number for each in grid), 2))
    return [(coarse[a], coarse[b]) for a, b in pairs if a in coarse and b in coarse][:_PAIRS_IN_TREE]


def _read_by(tables: list[PointsTable]) -> set[int]:
    return {axis.feature for table in tables for axis in table.axes}


def _axes(tables: list[PointsTable], tree: Branch) -> list[Axis]:
    branches = [tree]
    for each in branches:
        branches += each.children
    return [*(axis for table in tables for axis in table.axes), *(each.axis for each in branches if each.axis)]


def _in_use(features: int, tables: list[PointsTable]) -> dict[int, int]:
    """A new number for each feature that the card reads."""
    used = sorted(_read_by(tables)) or range(min(features, _MOST_READ_IN_VAIN))
    return {old: new for new, old in enumerate(used)}


def _renumbered(tables: list[PointsTable], tree: Branch, places: dict[int, int]) -> tuple[list[PointsTable], Branch]:
    def moved(axis: Axis) -> Axis:
        return replace(axis, feature=places[axis.feature])

    def regrown(branch: Branch) -> Branch:
        return replace(branch, axis=branch.axis and moved(branch.axis), children=tuple(map(regrown, branch.children)))

    return [replace(table, axes=tuple(map(moved, table.axes))) for table in tables], regrown(tree)


def _knowing(spec: ColumnSpec, number: int, axes: list[Axis]) -> ColumnSpec:
    """With only the labels that the card names."""
    labels = {label for axis in axes if axis.feature == number for label in axis.labels}
    return spec.knowing(list(spec.order or labels)) if spec.reader in ("label", "set") else spec
