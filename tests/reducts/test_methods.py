"""Scores and searches against the reference."""

import random
from fractions import Fraction

import pandas as pd
import pytest

import sqlrough
from sqlrough.reducts import genetic, scorer
from sqlrough.reducts.methods import METHODS, method_named

from samples import assert_agrees, sample


def table_for(seed, method, **fixed):
    fixed |= (
        {"delta": 1}
        if method == "entropy"
        else {"loss": [{}, {"bp": 3, "nn": 0.5}][seed % 2]}
        if method == "cost"
        else {}
    )
    return sample(seed, **fixed)


def measure(reference, method, subset, keep_boundary=False):
    if method == "monotone":
        return reference.lost(subset, keep_boundary)
    if method == "majority":
        return float(reference.majority(subset))
    if method == "positive":
        return len(reference.positives(subset)) / len(reference.rows)
    return reference.entropy(subset) if method == "entropy" else float(reference.cost(subset))


@pytest.mark.parametrize("plan", ["auto", "plain", "bitmap", "masks", "windows"])
@pytest.mark.parametrize("method", list(METHODS))
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.engines(every=45)
def test_every_subset_is_scored_as_the_reference_scores_it(seed, method, plan):
    table = table_for(seed + 10 * list(METHODS).index(method), method, rows=30)
    keep_boundary, reference = method == "monotone" and seed % 2 == 0, table.reference()
    criterion = method_named(method, table.analysis(plan).regions().granules, Fraction(0), keep_boundary)
    subsets = reference.subsets()
    expected = [measure(reference, method, subset, keep_boundary) for subset in subsets]
    assert [score.value for score in criterion.scores(subsets)] == pytest.approx(expected, abs=1e-9)
    assert criterion.good(subsets) == [reference.good(method, subset, keep_boundary) for subset in subsets]


@pytest.mark.parametrize("method", list(METHODS))
@pytest.mark.parametrize("seed", range(100, 120))
@pytest.mark.engines(every=33)
def test_results_are_good_and_irreducible(seed, method):
    table = table_for(seed, method, rows=25)
    keep_boundary, reference = method == "monotone" and seed % 3 == 0, table.reference()
    result = table.analysis().reduce(method, keep_boundary=keep_boundary)
    found = table.subset(result.reduct)
    assert reference.good(method, found, keep_boundary)
    if method == "cost":
        assert found in reference.reducts("cost")
    else:
        assert not any(reference.good(method, found - {each}, keep_boundary) for each in found)
    if result.core is not None:
        assert table.subset(result.core) == frozenset.intersection(*reference.reducts(method, keep_boundary))
    assert result.changed == reference.changed(found)
    assert result.steps[-1].attributes == result.reduct
    assert_agrees(result.after, reference, found)


@pytest.mark.parametrize("method", ["monotone", "entropy", "positive", "majority"])
@pytest.mark.parametrize("seed", range(8))
def test_leaving_settled_rows_out_changes_nothing(seed, method, monkeypatch):
    table = sample(seed, 150, ["nominal"] * 9 + ["real"], levels=3, gaps=0, delta=1)
    expected = table.analysis().reduce(method).to_dict()
    monkeypatch.setattr(scorer, "_WORTH_NARROWING", 0)
    assert table.analysis().reduce(method).to_dict() == expected


@pytest.mark.parametrize("method", ["monotone", "cost"])
def test_the_answer_does_not_depend_on_row_order_threads_or_plan(method, monkeypatch):
    monkeypatch.setattr(genetic, "GENERATIONS", 6)
    table = sample(3, 60, ["nominal", "real"] * 7, levels=12, classes=3, gaps=0.05, delta=0.7, loss={}, missing="match")
    first = table.analysis(threads=1).reduce(method, seed=7).to_dict()
    pairs = list(zip(table.rows, table.decisions, strict=True))
    random.Random(0).shuffle(pairs)
    table.rows, table.decisions = map(list, zip(*pairs, strict=True))
    assert table.analysis("masks", threads=4).reduce(method, seed=7).to_dict() == first


def test_the_genetic_algorithm_never_does_worse_than_its_starting_points(monkeypatch):
    monkeypatch.setattr(genetic, "GENERATIONS", 5)
    table = sample(5, 50, ["nominal"] * 14, levels=3, classes=3, gaps=0, relation="equality", delta=0.7, loss={})
    analysis, reference = table.analysis(), table.reference()
    result = analysis.reduce("cost")
    found = table.subset(result.reduct)
    assert result.after.cost <= min(result.before.cost, analysis.reduce("monotone").after.cost) + 1e-9
    assert all(reference.cost(found - {each}) > reference.cost(found) for each in found)


def test_a_search_over_more_attributes_than_a_word_has_bits():
    table = sample(
        4,
        30,
        ["nominal"] * 70,
        levels=2,
        classes=2,
        gaps=0,
        relation="equality",
        delta=0.9,
        target=None,
        loss={},
    )
    found = table.subset(table.analysis().reduce().reduct)
    assert table.reference().good("monotone", found)
    assert len(found) < 12


def test_a_plateau_is_crossed_by_the_smoother_measure():
    """No single attribute saves a row here, and the useless ones come first."""
    table = sample(0, 1, ["nominal"] * 6, relation="equality", delta=1, target=None, alpha=1, beta=0)
    table.rows = [tuple(f"v{number >> bit & 1}" for bit in range(6)) for number in range(64)]
    table.decisions = [int(row[3:].count("v1") >= 2) for row in table.rows]
    assert [step.attribute for step in table.analysis().reduce().steps[1:]] == ["c3", "c4", "c5"]


def test_a_reduct_of_every_attribute_says_why_and_what_epsilon_would_buy():
    """Without b, the one row that only it tells apart is lost."""
    frame = pd.DataFrame({"a": [0] * 50 + [1] * 50, "b": [1] + [0] * 99, "d": [1] + [0] * 49 + [1] * 50})
    analysis = sqlrough.Analysis(sqlrough.load(frame, decision="d"), relation="equality")
    said = " ".join(str(analysis.reduce()).split())
    assert "loses some of the decided rows (1% for b)." in said and "would do: 1 within --epsilon 0.01." in said
    assert (analysis.reduce(epsilon=0.01).reduct, analysis.reduce(epsilon=0.01).why_all) == (["a"], None)


def test_a_reduct_that_decides_new_rows_worse_says_so():
    """Alone, b leaves as many rows positive as both do, but other rows, and many of them wrongly."""
    cells = [("p", "u", 1, 30), ("q", "u", 0, 10), ("q", "v", 0, 60), ("r", "v", 1, 5), ("r", "v", 0, 5)]
    frame = pd.DataFrame([cell[:3] for cell in cells for _ in range(cell[3])], columns=["a", "b", "d"])
    analysis = sqlrough.Analysis(sqlrough.load(frame, decision="d"), relation="equality", target=1)
    worse, as_good = analysis.reduce("positive", keep=["b"]), analysis.reduce("positive", keep=["a"])
    assert (worse.reduct, as_good.reduct, as_good.cautions()) == (["b"], ["a"], [])
    assert f"loss rises from 0.09091 to {worse.after.loo_loss / 110:.4g} a row" in " ".join(str(worse).split())


def test_significances_that_are_all_zero_take_one_line():
    frame = pd.DataFrame({"a": [0, 1] * 5, "b": [0, 1] * 5, "d": [0, 1] * 5})
    said = str(sqlrough.Analysis(sqlrough.load(frame, decision="d"), relation="equality").reduce("positive"))
    assert "Significance: 0 for every attribute" in said and "others" not in said
