"""The predictive reduct, on tables whose useful attributes are known."""

import math

import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError
from sqlrough.models.scorecard import study

from samples import on_engine


def known(seed, rows=1500, noise=2):
    """x matters, and a with b. x2 and a2 are copies, and `many` has 60 labels that say nothing."""
    rng = np.random.default_rng(seed)
    x, a, b = rng.normal(size=rows).round(2), rng.integers(0, 2, rows), rng.integers(0, 2, rows)
    columns = {"many": [f"m{n}" for n in rng.integers(0, 60, rows)], "x": x, "a": a, "b": b}
    columns |= {"x2": (x * 17 + 3).round(1), "a2": np.array(["on", "off"])[a]}
    columns |= {f"n{n}": rng.integers(0, 5, rows) for n in range(noise)}
    return pd.DataFrame(columns | {"d": rng.random(rows) < 1 / (1 + np.exp(-1.5 * x - 3 * (a ^ b) + 2))})


def analysis(frame, schema=None, **options):
    return Analysis(sqlrough.load(frame, decision="d", schema=schema), target=True, **options)


def originals(reduct):
    return sorted(name.removesuffix("2") for name in reduct)


@pytest.mark.parametrize("seed", range(13))
def test_it_keeps_what_matters_and_one_of_two_copies(seed):
    found = analysis(known(seed)).reduce()
    assert found.method == "predictive" and originals(found.reduct) == ["a", "b", "x"]
    for one, other in (("x", "x2"), ("a", "a2")):
        kept, gone = (one, other) if one in found.reduct else (other, one)
        assert found.dropped[gone] == {"reason": "redundant", "redundant_with": [kept]}
    assert found.dropped["many"]["reason"] in ("noise", "weak")
    assert all((value > 0.2) == (name in found.reduct) for name, value in found.significance.items())


def test_the_card_has_one_of_two_copies_and_is_what_the_reduct_is_held_against():
    own = analysis(known(0))
    card, reduct = own.fit().to_dict(), own.reduce()
    used = {name for table in card["tables"] for name in table["attributes"]}
    assert len(used & {"x", "x2"}) == len(used & {"a", "a2"}) == 1
    assert reduct.held_out["before"]["loss"] == card["held_out"]["loss"]


@pytest.mark.parametrize("seed", [6, 16, 21, 23, 26])
def test_noise_that_is_lucky_on_the_held_out_rows_is_neither_on_the_card_nor_in_the_reduct(seed):
    own = analysis(known(seed))
    used = {name for table in own.fit().to_dict()["tables"] for name in table["attributes"]}
    assert originals(used) == originals(own.reduce().reduct) == ["a", "b", "x"]


def test_it_finds_a_pair_among_many_attributes():
    frame = known(0, noise=60).drop(columns=["x2", "a2"])
    assert analysis(frame).reduce().reduct == ["x", "a", "b"]


@pytest.mark.parametrize("epsilon", [0, 0.01, 0.7])
@pytest.mark.parametrize("seed", [1, 16, 22])
def test_it_keeps_all_but_epsilon_of_the_best_saving_seen(epsilon, seed):
    frame = known(seed)
    found = analysis(frame).reduce(epsilon=epsilon)
    none, own = found.steps[0].value, found.steps[-1].value
    assert none - own >= (1 - epsilon) * (none - min(each.value for each in found.tradeoff)) - 1e-12
    share = frame.d.mean()
    assert none == pytest.approx(-share * math.log(share) - (1 - share) * math.log(1 - share), abs=0.005)
    assert (len(found.reduct) < 3) == (epsilon == 0.7)


def test_its_held_out_figures_are_those_of_deciding_the_held_out_rows():
    """With one attribute that tells the class but for a tenth of the rows, each error costs 4."""
    frame = pd.DataFrame({"a": [0, 1] * 250, "d": [(n % 2 == 1) != (n % 20 < 2) for n in range(500)]})
    own = analysis(frame)
    splitter = own._learning(None, 0).study.splitter
    held_out = Analysis(sqlrough.Table(splitter.part(splitter.fifth().held_out))).regions().df().row - 1
    wrong = (frame.a.astype(bool) != frame.d).iloc[held_out].mean()
    assert own.reduce().held_out["after"] == {"loss": pytest.approx(4 * wrong), "deferred": 0}


@pytest.mark.slow
def test_keep_and_prices():
    frame = known(2)
    assert {"n0", "x2"} < set(reduct := analysis(frame).reduce(keep="n0,x2").reduct) and "x" not in reduct
    for dear, cheap in (("x", "x2"), ("x2", "x")):
        found = analysis(frame, {"columns": {dear: {"price": 9}, cheap: {"price": 2}}}).reduce()
        assert cheap in found.reduct and dear not in found.reduct and found.price == 2


def test_a_cheap_copy_stands_in_even_where_it_matters_only_in_a_pair():
    for dear, cheap in (("a", "a2"), ("a2", "a")):
        reduct = analysis(known(0), {"columns": {dear: {"price": 100}, cheap: {"price": 1}}}).reduce().reduct
        assert cheap in reduct and dear not in reduct


def test_three_attributes_that_matter_only_together():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (1000, 6)), columns=list("abcpqr")).assign(same=1)
    found = analysis(frame.assign(d=(frame.a ^ frame.b ^ frame.c) == 1)).reduce()
    assert found.reduct == ["a", "b", "c"] and found.dropped["same"]["reason"] == "constant"


def test_rules_find_a_pair_too():
    frame = known(1).assign(d=lambda f: (f.a ^ f.b == 1) != (np.arange(len(f)) % 10 == 0))
    assert analysis(frame).rules().held_out["loss"] < 0.6


def test_where_nothing_predicts_it_is_empty_and_says_why():
    found = analysis(known(0, 600).assign(d=np.random.default_rng(9).random(600) < 0.3)).reduce()
    assert not found.reduct and "no attribute predicts d" in found.notes[-1] and "(none)" in str(found)


def test_dates_and_keys_are_left_out():
    frame = known(0, 600).assign(day=pd.date_range("2024-01-01", periods=60).repeat(10))
    assert analysis(frame).reduce().dropped["day"]["reason"] == "left out"
    with pytest.raises(SqlroughError, match="List it in --attributes"):
        analysis(frame).reduce(keep="day")


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_it_does_not_depend_on_row_order_or_engine(sampled, engine, monkeypatch):
    monkeypatch.setattr(study, "_MOST_SAMPLED", 200 if sampled else 1000)
    frame = known(3, 300, 0).drop(columns=["many", "a2"])
    first, second = (analysis(each).reduce() for each in (frame, on_engine(frame.sample(frac=1, random_state=0))))
    assert (first.reduct, first.held_out, first.dropped) == (second.reduct, second.held_out, second.dropped)


@pytest.mark.parametrize(
    ("options", "search", "rows", "method"),
    [
        ({}, {}, 100, "predictive"),
        ({}, {}, 99, "monotone"),
        ({}, {"method": "predictive"}, 99, "predictive"),
        ({"loss": "np=9"}, {"epsilon": 0.1, "keep": "a"}, 100, "predictive"),
        ({"alpha": 0.9, "beta": 0.1}, {}, 100, "monotone"),
        ({"alpha": 0.9, "beta": 0.1}, {"method": "predictive"}, 100, "predictive"),
        ({"delta": "auto"}, {}, 100, "monotone"),
        ({"bins": 4}, {}, 100, "monotone"),
        ({}, {"smallest": True}, 100, "monotone"),
        ({}, {"keep_boundary": True}, 100, "monotone"),
    ],
)
def test_the_rule_of_defaults(options, search, rows, method):
    own = analysis(known(0, rows)[["x", "a", "b", "d"]], **options)
    assert own.reduce(**search).method == method
    if not search:
        assert own.rules().model == ("scorecard" if method == "predictive" else "matching")


@pytest.mark.slow
def test_on_the_command_line(run, save, tmp_path):
    source = [save(known(0).to_csv(index=False)), "--decision", "d", "--target", "true"]
    found = run("reduce", *source, "--json", "--out", tmp_path / "few.csv").json
    assert list(pd.read_csv(tmp_path / "few.csv")) == [*found["reduct"], "d"]
    assert found["after"]["attributes"] == found["reduct"] and found["before"]["alone"] > 1400
    loss = found["held_out"]["after"]["loss"]
    assert run("reduce", *source, "--max-loss", loss + 0.001).code == 0
    failed = run("reduce", *source, "--max-loss", loss - 0.001)
    assert failed.code == 1 and "held-out loss" in failed.err
    for option in (["--delta", "0.8"], ["--all"], ["--check", "x"]):
        refused = run("reduce", *source, "--method", "predictive", *option)
        assert refused.code == 2 and f"{option[0]} is a part of the papers' model" in refused.err
    assert run("reduce", *source, "--method", "monotone").out.startswith("Under this reduct 9")
