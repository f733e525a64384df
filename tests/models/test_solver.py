"""The search for a card's points, against Newton's method on the rows themselves."""

import numpy as np
import pandas as pd
import pytest

from sqlrough.engines import DuckDB
from sqlrough.models.axis import Axis
from sqlrough.models.scorecard.grids import Grouping
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.solver import Solution
from sqlrough.models.scorecard.terms import Term

ROWS, AXES, CODES = 300, 4, 6


def problem(seed, classes, noise):
    """Axes that follow one hidden number, and so each other. The classes are of very different sizes."""
    rng = np.random.default_rng(seed)
    hidden = rng.random(ROWS)
    codes = np.clip(hidden * CODES + rng.normal(0, 0.7, (AXES, ROWS)), 0, CODES - 1).astype(int)
    score = codes[0] + codes[1] + rng.normal(0, noise, ROWS)
    labels = np.digitize(score, np.quantile(score, [0.6, 0.8, 0.95][: classes - 1]))
    frame = pd.DataFrame({"row_no": range(ROWS), "class": labels} | {f"c{n}": each for n, each in enumerate(codes)})
    engine = DuckDB(threads=1)
    rows = Rows(engine, engine.copy_of(frame), "true", classes, False)
    grids = [(Grouping.whole(n, Axis(n, cuts=tuple(map(str, range(CODES - 2))))),) for n in range(AXES)]
    sizes, *counts = rows.counts([(), *grids])
    terms = [Term.base(sizes), *(Term.of(*each, 0.1) for each in zip(grids, counts, strict=True))]
    return rows, terms, [0 * labels, *codes], np.eye(classes)[labels]


def reference(terms, placed, truth):
    """The terms' log loss, and how far their penalised log loss is above the least that their variances allow."""
    design = np.hstack([term.patterns[codes] for term, codes in zip(terms, placed, strict=True)])
    prior = np.concatenate([np.full(len(term.weights), 1 / term.variance) for term in terms])[:, None]
    own = np.vstack([term.weights for term in terms])
    columns = own.shape[1]

    def at(weights):
        odds = np.exp(design @ weights)
        odds = np.column_stack([odds, np.ones(ROWS)]) if columns == 1 else odds
        p = odds / odds.sum(axis=1, keepdims=True)
        loss = -np.log(p[truth > 0]).sum()
        return p[:, :columns], loss, loss + (prior * weights**2).sum() / 2

    weights = own
    for _ in range(30):
        p = at(weights)[0]
        slope = design.T @ (p - truth[:, :columns]) + prior * weights
        spread = p[:, :, None] * (np.eye(columns) - p[:, None, :])
        curvature = np.einsum("ra,rb,rkl->akbl", design, design, spread, optimize=True).reshape(own.size, -1)
        move = np.linalg.solve(curvature + np.diag(np.repeat(prior, columns)), slope.ravel())
        weights = weights - move.reshape(own.shape) / 2
    assert abs(slope).max() < 1e-4
    return at(own)[1], at(own)[2] - at(weights)[2]


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("noise", [0, 2])
@pytest.mark.parametrize("seed", range(3))
def test_points_are_as_good_as_newtons_but_for_no_evidence(seed, noise, classes):
    rows, terms, placed, truth = problem(seed, classes, noise)
    first = Solution(rows, terms)
    for solved in (first.updated(1, 3), first.updated(1, 3).updated(2), first):
        loss, excess = reference(solved.terms, placed, truth)
        assert solved.loss == pytest.approx(loss, abs=0.01)
        assert -1e-6 < excess < 0.3


def test_an_update_leaves_its_start_as_it_was():
    rows, terms, *_ = problem(0, 4, 0)
    start = Solution(rows, terms)
    once, _, again = start.updated(2), start.updated(8), start.updated(2)
    assert once.loss == again.loss < start.loss


def test_classes_that_are_cleanly_apart_take_few_passes():
    rows, terms, *_ = problem(0, 4, 0)
    solved = Solution(rows, terms).updated(1, 3)
    with rows.engine.recording() as statements:
        solved.updated(2, 5)
    assert len(statements) <= 12


@pytest.mark.parametrize("ordered", [False, True])
def test_patterns_of_equal_granules_do_not_depend_on_rounding(ordered, monkeypatch):
    """Each processor, and each number of threads, rounds a little differently."""
    axis = Axis(0, cuts=tuple("123")) if ordered else Axis(0, groups=(("a",), ("b",), ("c",)))
    grid, eigh = (Grouping.whole(0, axis), Grouping.whole(1, axis)), np.linalg.eigh
    counts = np.full((axis.size**2, 2), 10.0)
    first = Term.of(grid, counts, 1).patterns
    noise = np.random.default_rng(0).normal(1, 1e-15, (len(counts), len(counts)))
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: eigh(matrix * noise))
    assert abs(Term.of(grid, counts, 1).patterns) == pytest.approx(abs(first), abs=1e-8)
