"""The searches for large tables, made to start on small ones with samples so tiny that they often mislead."""

import random
from fractions import Fraction

import pytest

from sqlrough.reducts import estimates, genetic, greedy, race, samples, scorer

from samples import assert_agrees, sample

METHODS = ["monotone", "entropy", "positive", "cost"]


@pytest.fixture(autouse=True)
def tiny_samples(monkeypatch):
    monkeypatch.setattr(estimates, "MOST_JOINED_IN_FULL", 0)
    for name, size in {"FEW_PROBES": 3, "SOME_PROBES": 5, "MANY_PROBES": 8}.items():
        monkeypatch.setattr(estimates.probes, name, size)
    monkeypatch.setattr(estimates.groups, "GROUPED_ROWS", 8)
    monkeypatch.setattr(estimates.base, "MOST_COUNTED_AT_ONCE", 25)
    monkeypatch.setattr(estimates.groups, "_FEWEST_GROUPS", 1)
    monkeypatch.setattr(samples, "_MOST_SUSPECTS", 1)
    monkeypatch.setattr(scorer, "_WORTH_NARROWING", 50)
    monkeypatch.setattr(race, "MOST_CLOSE_PAIRS", 300)
    monkeypatch.setattr(greedy, "_STALLED_STEPS", 2)
    monkeypatch.setattr(genetic, "PATIENCE", 3)


def table_for(seed, method, **fixed):
    rng = random.Random(seed)
    fixed = ({"relation": "equality", "delta": 1, "missing": "value"} if seed % 4 == 0 else {}) | fixed
    fixed |= {"delta": 1} if method == "entropy" else {"loss": {}} if method == "cost" else {}
    kinds = rng.choices(["nominal", "real", "real", "set"], k=rng.randint(4, 7))
    return sample(seed, 50, kinds, levels=rng.choice([2, 3, 6]), classes=rng.choice([2, 2, 4]), **fixed)


def lost(reference, method, subset):
    """The share that ε is held against."""
    whole, rows = reference.everything, len(reference.rows)
    if method == "entropy":
        part, of = reference.pairs(subset) - reference.pairs(whole), rows**2 - reference.pairs(whole)
    elif method == "positive":
        part, of = len(reference.positives(whole)) - len(reference.positives(subset)), len(reference.positives(whole))
    else:
        part, of = reference.cost(subset) - reference.cost(whole), reference.cost(frozenset()) - reference.cost(whole)
    return Fraction(part) / of if of > 0 else Fraction(part > 0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(14))
@pytest.mark.engines(every=56)
def test_results_are_good_and_irreducible(seed, method):
    table, keep_boundary = table_for(seed, method), method == "monotone" and seed % 3 == 0
    reference, keep = table.reference(), ["c1"] * (seed % 5 == 0)
    result = table.analysis(["auto", "auto", "bitmap"][seed % 3]).reduce(
        method, keep_boundary=keep_boundary, keep=keep, seed=seed
    )
    found = table.subset(result.reduct)
    assert reference.good(method, found, keep_boundary) and table.subset(keep) <= found
    for smaller in (found - {each} for each in found - table.subset(keep)):
        if method == "cost":
            assert reference.cost(smaller) > reference.cost(found)
        else:
            assert not reference.good(method, smaller, keep_boundary)
    if result.core is not None and not keep:
        assert table.subset(result.core) == frozenset.intersection(*reference.reducts(method, keep_boundary))
    assert result.changed == reference.changed(found)
    assert_agrees(result.after, reference, found)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(50, 60))
def test_epsilon_is_kept_to_exactly(seed, method):
    table = table_for(seed, method, target=None, loss={})
    reference, result = table.reference(), table.analysis().reduce(method, epsilon=0.15)

    def good(subset):
        if method == "monotone":
            return 100 * reference.lost(subset) <= 15 * len(reference.positives(reference.everything))
        return lost(reference, method, subset) <= Fraction(15, 100)

    found = table.subset(result.reduct)
    assert good(found) and not any(good(found - {each}) for each in found)


@pytest.mark.parametrize("seed", range(8))
def test_the_reduct_of_an_ordered_decision(seed):
    table = table_for(4 * seed + 1, "unions", relation="dominance", delta=1, target=None)
    unions = table.analysis().unions()
    found = unions.reduce()
    assert found.reduct in table.analysis().unions().reduce(all=True).reducts


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", [4, 5])
@pytest.mark.engines(every=8)
def test_a_seed_gives_one_answer_for_any_row_order_threads_plan_and_engine(seed, method, monkeypatch):
    table = table_for(seed, method)
    found = table.analysis().reduce(method, seed=7).to_dict()
    monkeypatch.setattr("samples.SPARK", None)
    pairs = list(zip(table.rows, table.decisions, strict=True))
    random.Random(0).shuffle(pairs)
    table.rows, table.decisions = map(list, zip(*pairs, strict=True))
    assert table.analysis("plain", threads=1).reduce(method, seed=7).to_dict() == found


def test_the_genetic_algorithm_races_to_no_worse_than_its_starting_points():
    table = sample(5, 50, ["nominal"] * 14, levels=3, classes=3, gaps=0, relation="equality", delta=0.7, loss={})
    analysis, reference = table.analysis(), table.reference()
    result = analysis.reduce("cost")
    found = table.subset(result.reduct)
    assert result.after.cost <= min(result.before.cost, analysis.reduce("monotone").after.cost) + 1e-9
    assert [step.value for step in result.steps] == pytest.approx(
        [float(reference.cost(table.subset(step.attributes))) for step in result.steps]
    )
    assert all(reference.cost(found - {each}) > reference.cost(found) for each in found)


def test_under_plain_equality_a_large_search_for_the_least_cost_ends_once_it_stalls(monkeypatch):
    table = sample(5, 50, ["nominal"] * 14, levels=3, gaps=0, relation="equality", delta=1, loss={})
    generations, survivors = [], genetic._survivors
    monkeypatch.setattr(genetic, "_survivors", lambda ranking: generations.append(ranking) or survivors(ranking))
    result, reference = table.analysis().reduce("cost"), table.reference()
    found = table.subset(result.reduct)
    assert genetic.PATIENCE <= len(generations) < genetic.GENERATIONS
    assert reference.cost(found) == reference.cost(reference.everything)
    assert all(reference.cost(found - {each}) > reference.cost(found) for each in found)


def test_estimates_are_marked(monkeypatch):
    table = table_for(1, "monotone", relation="dominance", delta=1)
    said = str(table.analysis().reduce())
    assert "estimates from a sample" in said and "Significance, estimated:" in said
    monkeypatch.setattr(estimates, "MOST_JOINED_IN_FULL", 10**6)
    assert not table.analysis().reduce().estimated


@pytest.mark.parametrize("seed", range(60, 66))
def test_estimates_are_possible_and_advice_is_exact_on_a_table_of_middle_size(seed, monkeypatch):
    monkeypatch.setattr(estimates.base, "MOST_COUNTED_AT_ONCE", 1000)
    table = table_for(seed, "monotone", relation="equality", delta=0.7, target=None, loss={})
    reference, result = table.reference(), table.analysis().reduce(epsilon=0.1)
    assert max(step.value for step in result.steps) <= result.before.positive
    assert [each.value for each in result.tradeoff] == [
        reference.lost(table.subset(each.attributes)) for each in result.tradeoff
    ]
