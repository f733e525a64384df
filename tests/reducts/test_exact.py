"""All reducts, smallest and approximate ones, forced attributes, prices, checks and sweeps."""

import random
from fractions import Fraction

import pytest

import sqlrough
from sqlrough import SqlroughError
from sqlrough.reducts import exact, hitting

from samples import DATA, PAPER, sample


@pytest.mark.parametrize("seed", range(20))
def test_hitting_sets(seed):
    rng = random.Random(seed)
    family = hitting.minimal(rng.randrange(1, 256) for _ in range(rng.randint(0, 12)))
    hitters = [bits for bits in range(256) if all(bits & each for each in family)]
    assert sorted(hitting.every_minimal(family)) == sorted(hitting.minimal(hitters))
    prices = [Fraction(rng.randint(1, 9)) for _ in range(8)]
    costs = {bits: sum(prices[member] for member in hitting.members(bits)) for bits in hitters}
    assert costs[hitting.cheapest(family, prices, 255)] == min(costs.values())


@pytest.mark.parametrize("method", ["monotone", "entropy", "positive", "cost"])
@pytest.mark.parametrize("seed", range(14))
def test_all_and_smallest(seed, method, monkeypatch):
    monkeypatch.setattr(exact, "_FIRST_PAIRS", 50)
    monkeypatch.setattr(exact, "_MOST_SETS", 2)
    classical = {"alpha": 1, "beta": 0, "delta": 1} if seed % 4 else {"delta": 1} if method == "entropy" else {}
    kinds = random.Random(seed).choices(["nominal", "real", "set", "interval"], k=6)
    table = sample(seed, 14, kinds, levels=3, **({"loss": {}} if method == "cost" else classical))
    expected, analysis = table.reference().reducts(method), table.analysis()
    result = analysis.reduce(method, all=True)
    assert sorted(map(sorted, map(table.subset, result.reducts))) == sorted(map(sorted, expected))
    assert table.subset(result.core) == frozenset.intersection(*expected)
    smallest = table.subset(analysis.reduce(method, smallest=True).reduct)
    assert smallest in expected and len(smallest) == min(map(len, expected))


def test_the_patients_reducts(run):
    options = (
        DATA / "patients.csv",
        "--decision=d",
        "--id=patient",
        *(f"--{name}={value}" for name, value in PAPER.items()),
    )
    assert run("reduce", *options, "--method=positive", "--all", "--json").json["reducts"] == [
        ["a1", "a3", "a5"],
        ["a3", "a4", "a5"],
    ]
    assert run("reduce", *options, "--method=entropy", "--all", "--json").json["reducts"] == [["a2", "a3", "a4", "a5"]]
    capped = run("reduce", *options, "--method=positive", "--all", "--max-reducts=1")
    assert "1 or more reducts" in capped.out and "capped" in capped.err
    checked = run("reduce", *options, "--method=positive", "--check=a1,a3,a4,a5", "--json").json
    assert (checked["good"], checked["spare"]) == (True, ["a1", "a4"])
    assert "not good" in run("reduce", *options, "--method=positive", "--check=a2,a3,a5").out


def test_too_many_attributes_to_try_every_subset():
    table = sample(
        0, 20, ["nominal"] * 17, levels=2, gaps=0, copies=0, classes=2, relation="equality", loss={}, delta=0.8
    )
    with pytest.raises(SqlroughError, match="limited to 16 attributes"):
        table.analysis().reduce(all=True)
    table.options["delta"] = 1  # the table is consistent, so discernibility decides even at α = 3/4
    assert table.reference().good("monotone", table.subset(table.analysis().reduce(smallest=True).reduct))


def plain_table(seed, **options):
    return sample(seed, 40, ["nominal"] * 7, levels=3, classes=2, gaps=0, relation="equality", delta=1, **options)


@pytest.mark.parametrize("method", ["monotone", "entropy", "positive", "cost"])
def test_kept_attributes_stay(method):
    table = plain_table(1, loss={})
    for options in ({}, {"all": True}, {"smallest": True}, {"epsilon": 0.3}):
        assert {"c5", "c6"} <= set(table.analysis().reduce(method, keep="c5,c6", **options).reduct)


@pytest.mark.parametrize("seed", range(5))
def test_prices(seed):
    table, prices = plain_table(seed, alpha=1, beta=0), random.Random(seed).choices([1, 2, 30], k=7)
    schema = {"columns": {name: {"price": price} for name, price in zip(table.names, prices, strict=True)}}
    analysis = sqlrough.Analysis(sqlrough.load(table.frame(), decision="d", schema=schema), **table.arguments())
    costs = {subset: sum(prices[place] for place in subset) for subset in table.reference().reducts("monotone")}
    assert analysis.reduce(smallest=True).price == min(costs.values())
    assert analysis.reduce().price <= costs[table.subset(table.analysis().reduce().reduct)]


@pytest.mark.parametrize("seed", range(5))
def test_approximate_reducts(seed):
    table = plain_table(seed, loss={}, target=None)
    reference, result = table.reference(), table.analysis().reduce(epsilon=0.25)
    found, allowed = table.subset(result.reduct), len(reference.positives(reference.everything)) / 4
    assert reference.lost(found) <= allowed < min((reference.lost(found - {each}) for each in found), default=99)
    losses = [reference.lost(table.subset(option.attributes)) for option in result.tradeoff]
    assert losses == [option.value for option in result.tradeoff] == sorted(set(losses), reverse=True)


@pytest.mark.slow
def test_a_sweep_gives_what_separate_runs_give(run):
    source, figures = (
        (DATA / "patients.csv", "--decision=d", "--id=patient"),
        ("positive", "boundary", "cost", "attributes"),
    )
    points = run("sweep", *source, "--deltas=0.4,1", "--losses=pn=9", "--random-losses=1", "--json").json["points"]
    assert len(points) == 2 * 2 * 3
    for point in points:
        options = (*source, "--delta", point["delta"], "--loss", point["loss"], "--json")
        alone = (
            run("regions", *options).json
            if point["method"] == "all"
            else run("reduce", *options, "--method", point["method"]).json["after"]
        )
        assert [point[name] for name in figures] == [alone[name] for name in figures]
    assert "seconds" in run("sweep", *source, "--methods=none").out


@pytest.mark.parametrize("seed", range(3))
def test_a_check_finds_nothing_to_drop_from_a_cost_reduct(seed, run):
    options = ("reduce", DATA / "patients.csv", "--decision=d", "--id=patient", "--method=cost", "--json")
    options += (f"--delta={(0.4, 0.6, 0.8)[seed]}", "--relation=dominance", "--confidence=granule")
    found = run(*options).json
    checked = run(*options, f"--check={','.join(found['reduct'])}").json
    assert found["reduct"] and (checked["good"], checked["spare"]) == (True, [])
