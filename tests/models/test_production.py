"""Budgets, new losses and names on a saved model; and what happens when a feed changes."""

import math
from functools import cache

import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, Loss, Model, SqlroughError

from databases import DIALECTS, connect
from samples import DATA, RELEASED, on_engine

MODELS = ["scorecard", "matching"]
NAMES = ["decline", "it's unclear", "approve"]


def loans(rows, seed):
    rng = np.random.default_rng(seed)
    rate, home = rng.uniform(5, 30, rows).round(1), rng.choice(["own", "rent", "other"], rows)
    bad = rng.random(rows) < 1 / (1 + np.exp(-(rate - 18) / 4 - (home == "rent")))
    return pd.DataFrame({"key": range(rows), "rate": rate, "home": home, "d": np.where(bad, "bad", "good")})


def analysis(frame=None, **options):
    return Analysis(sqlrough.load(loans(3000, 0) if frame is None else frame, decision="d", id="key"), **options)


@cache
def fitted(kind, target="bad"):
    return analysis(target=target, loss="pn=6,np=5").fit(model=kind)


@pytest.mark.parametrize("target", ["bad", None])
@pytest.mark.parametrize("kind", MODELS)
def test_a_budget_holds_on_new_rows_and_not_by_their_batch(kind, target, tmp_path):
    model, new = fitted(kind, target), loans(4000, 1)
    free, tight = model.evaluate(new), model.evaluate(new, review_share=0.2)
    assert free.deferred > 0.4 and 0.08 < tight.deferred < 0.24 and free.loss < tight.loss
    assert tight.loss < model.evaluate(new, review_share=0).loss and model.evaluate(new, review_share=0).deferred < 0.01
    model.deciding(review_share=0.2).save(tmp_path / "model")
    saved = Model.load(tmp_path / "model")
    assert saved.predict(new[:7]).df().equals(model.predict(new, review_share=0.2).df()[:7])
    assert saved.evaluate(new, review_share="none").loss == free.loss


def test_fit_and_evaluate_take_a_budget():
    own = analysis(target="bad", loss="pn=6,np=5")
    assert own.fit(review_share=0.1).sql() == fitted("scorecard").sql(review_share=0.1)
    found = own.evaluate(folds=2, review_share=0.1)
    assert found.deferred < 0.14 and all(each["deferred"] <= each["share"] for each in found.review)
    assert [each["loss"] for each in found.review] == sorted((each["loss"] for each in found.review), reverse=True)
    with pytest.raises(SqlroughError, match="--review-share needs losses"):
        analysis(alpha=0.9, beta=0.1).fit(review_share=0.1)


@pytest.mark.parametrize("kind", MODELS)
def test_a_loss_left_out_keeps_the_models_value(kind):
    lines, (alpha, beta) = fitted(kind).predict(loans(500, 1), loss="np=11").df(), (5 / 6, 1 / 11)
    assert fitted(kind).deciding(loss="np=11").fitted.settings.loss == Loss(pn=6, np=11)
    expected = np.where(
        lines.confidence >= alpha, "positive", np.where(lines.confidence <= beta, "negative", "boundary")
    )
    assert list(lines.region) == list(expected)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("kind", MODELS)
def test_actions_and_budgets_reach_lines_rules_and_sql(kind, dialect, request):
    model, new, database = (
        fitted(kind).deciding(actions=NAMES, review_share=0.3),
        loans(60, 1),
        connect(dialect, request),
    )
    lines, names = model.predict(new).df(), dict(zip(["positive", "boundary", "negative"], NAMES, strict=True))
    assert list(lines.action) == [names[each] for each in lines.region] and set(lines.action) == set(NAMES)
    assert list(lines["class"].notna()) == list(lines.region == "positive")
    database.create_from(new)
    exported = sorted(database.run(model.sql(dialect=dialect)), key=lambda line: line["key"])
    assert [line["action"] for line in exported] == list(lines.action)
    for line in exported + database.run(model.rules().sql(dialect=dialect)):
        assert (line["action"], line["class"]) == (names[line["region"]], "bad" if line["action"] == NAMES[0] else None)
    for result in (model, model.rules(), model.evaluate(new), model.monitor(new)):
        assert "decline" in str(result) and "accept" not in str(result)


def test_the_schema_and_the_model_remember_the_actions(run, tmp_path):
    source, schema, model = DATA / "patients.csv", tmp_path / "schema.toml", tmp_path / "model"
    run("describe", source, "--decision", "d", "--id", "patient", "--actions", "treat,watch,send home", "--out", schema)
    assert ",positive,treat\n" in run("regions", source, "--schema", schema, "--target", 0, "--out", "-").out
    assert run("regions", source, "--schema", schema).code == 0
    run("fit", source, "--schema", schema, "--target", 0, "--out", model)
    assert run("predict", model, source).out.startswith(
        "patient,actual,class,granule,support,against,confidence,region,action"
    )
    for wrong in (["--actions", "a,b,c"], ["--target", 0, "--actions", "a,a,b"], ["--target", 0, "--actions", "a,b"]):
        assert "--actions needs" in run("regions", source, "--decision", "d", *wrong).err


BROKEN = {
    "Column 'rate' is out of range in 100% of these rows: it had 5 to 30, and has 0.05": lambda f: f.assign(
        rate=f.rate / 100
    ),
    "Column 'rate' is missing in 100% of these rows, against 0% in training": lambda f: f.assign(rate=np.nan),
    "Column 'home' is unseen in 100% of these rows: it had '.*, and has 'x": lambda f: f.assign(home="x" + f.home),
}


@pytest.mark.parametrize("message", BROKEN)
@pytest.mark.parametrize("kind", MODELS)
def test_a_broken_feed_stops_a_batch_and_changes_no_decision(kind, message):
    model, broken = fitted(kind), BROKEN[message](loans(200, 1))
    with pytest.raises(SqlroughError, match=message):
        model.predict(broken)
    allowed = model.predict(broken, allow_drift=True)
    assert allowed.notes and allowed.df()[:199].equals(model.predict(broken[:199]).df())


def test_smaller_shares_are_counted_and_an_ordinary_batch_passes():
    model, new = fitted("scorecard"), loans(300, 1)
    assert not model.predict(new).notes
    new.loc[:29, "rate"], new.loc[30:34, "rate"], new.loc[:1, "home"] = np.nan, 99, "boat"
    assert [note.split(": ")[1] for note in model.predict(new).notes] == [
        "rate in 30 rows.",
        "rate in 5 rows.",
        "home in 2 rows.",
    ]


def test_a_stuck_column_is_noted_and_many_labels_do_not_drift_by_chance():
    def with_towns(frame):
        return frame.assign(home=frame.home + (frame.key % 20).astype(str))

    model = analysis(with_towns(loans(3000, 0)), target="bad").fit()
    assert model.monitor(with_towns(loans(200, 1))).columns["home"]["drift"] < 0.1
    assert model.predict(with_towns(loans(200, 1)).assign(rate=12)).notes[0].startswith("Spread quite otherwise")


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.engines(every=2)
def test_monitor_against_counting_by_hand(kind, engine):
    model, old, new = fitted(kind), loans(3000, 0), loans(1000, 1)
    new.loc[:99, "home"], new.loc[100:149, "rate"], new.loc[150:169, "rate"], new.loc[600:, "d"] = (
        "own",
        np.nan,
        31,
        None,
    )
    found, lines = model.monitor(on_engine(new)), model.predict(new).df()
    then, now = (each.home.value_counts(normalize=True) for each in (old, new))
    assert found.columns["home"]["drift"] == pytest.approx(
        sum((now[k] - then[k]) * math.log(now[k] / then[k]) for k in then.index)
    )
    assert (found.columns["rate"]["missing"], found.columns["rate"]["unseen"]) == (0.05, 0.02)
    assert {k: each["observed"] for k, each in found.actions.items()} == dict(lines.region.value_counts() / 1000)
    assert (found.loss["rows"], found.loss["observed"]) == (600, model.evaluate(new).loss)
    assert found.scores["observed"] == pytest.approx(lines.confidence.mean(), abs=0.001)


@pytest.mark.parametrize("kind", MODELS)
def test_gates_on_the_command_line(kind, run, save, tmp_path):
    fitted(kind).save(model := tmp_path / "model")
    usual, out = save(loans(2000, 1).to_csv(index=False)), tmp_path / "out.csv"
    shifted = save(loans(2000, 1).eval("rate = rate / 100").drop(columns="d").to_csv(index=False), "shifted.csv")
    assert run("monitor", model, usual, "--max-drift", 0.1, "--json").json["columns"]["rate"]["drift"] < 0.05
    assert "rate has a drift" in (failed := run("monitor", model, shifted, "--max-drift", 0.1)).err and failed.code == 1
    assert run("predict", model, shifted, "--out", out).code == 2 and not out.exists()
    assert run("predict", model, usual, "--out", out, "--max-boundary", 0.3).code == 1 and out.exists()
    assert run("predict", model, usual, "--max-boundary", 0.3, "--review-share", 0.2).code == 0
    assert [run("evaluate", model, "--test", usual, "--max-loss", most).code for most in (0.1, 2)] == [1, 0]


def test_a_model_of_format_1_asks_for_a_refit(run, tmp_path):
    old, source = RELEASED / "patients.model", DATA / "patients.csv"
    for command in (["monitor", old, source], ["predict", old, source, "--review-share", 0.1]):
        assert (refused := run(*command)).code == 2 and "Fit it again" in refused.err
    (changed := Model.load(old).deciding(loss="pn=8")).save(tmp_path / "model")
    assert Model.load(tmp_path / "model").predict(source).df().equals(changed.predict(source).df())
