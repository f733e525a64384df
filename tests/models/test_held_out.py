"""Held-out rows, what is not learnt from, and the figures that evaluate gives."""

import random

import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError
from sqlrough.columns import find_concepts
from sqlrough.columns.learnable import for_learning
from sqlrough.models import splitter
from sqlrough.theory import Settings

from cards import QUESTIONS, analysis_of, card_for, cases, frame_of
from samples import on_engine

MODELS = ["scorecard", "matching"]


def sides(frame, count=4, seed=0, **roles):
    """Each fold's learnt and held-out rows."""
    table, settings = sqlrough.load(on_engine(frame), decision="d", **roles).typed, Settings.parse()
    split = splitter.Splitter(table, settings, find_concepts(table, settings), seed)
    places = {"rows": split.places}

    def part(condition):
        found = table.engine.fetch("results/all", rows=f"(SELECT row_no - 1 FROM {places['rows']} WHERE {condition})")
        return frame.iloc[sorted(row for (row,) in found)]

    return [(part(fold.learnt), part(fold.held_out)) for fold in split.folds(count)]


def random_frame(seed, rows=200):
    rng = np.random.default_rng(seed)
    columns = {"a": rng.normal(size=rows) * 10.0 ** rng.integers(-6, 15), "b": rng.choice(["p", "q", None], rows)}
    return pd.DataFrame(
        columns | {"key": rng.integers(0, 60, rows), "t": rng.integers(0, 30, rows), "d": rng.integers(0, 2, rows)}
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.engines(every=8)
def test_folds_go_by_contents_and_keep_ids_together(seed, monkeypatch):
    monkeypatch.setattr(splitter, "_MOST_DEALT", 10**6 * (seed % 2))
    monkeypatch.setattr(splitter, "_MOST_AT_ONCE", 150 * (seed % 3 != 1))
    frame, roles = random_frame(seed), {"id": "key"} if seed % 4 < 2 else {}
    folds = sides(frame, **roles)
    assert sorted(row for _, held in folds for row in held.index) == list(frame.index)
    assert all(
        len(learnt) + len(held) == 200 and not (roles and set(learnt.key) & set(held.key)) for learnt, held in folds
    )
    monkeypatch.setattr("samples.SPARK", None)
    assert [set(held.index) for _, held in sides(frame[::-1], **roles)] == [set(held.index) for _, held in folds]
    assert set(sides(frame, seed=1, **roles)[0][1].index) != set(folds[0][1].index)


def test_identical_rows_and_rare_classes_are_spread():
    frame = pd.DataFrame({"a": [1] * 400, "d": ["rare"] * 4 + ["usual"] * 396})
    assert [dict(held.d.value_counts()) for _, held in sides(frame)] == [{"usual": 99, "rare": 1}] * 4


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.engines(every=6)
def test_by_time_held_out_rows_are_later(seed):
    folds = sides(random_frame(seed), time="t", **({"id": "key"} if seed % 2 else {}))
    assert len(folds) == 4
    for learnt, held in folds:
        assert learnt.t.max() < held.t.min() and not (seed % 2 and set(learnt.key) & set(held.key))


@pytest.mark.parametrize(("cells", "said"), [(["x", "y"] * 60, "needs dates"), ([5] * 120, "has one value")])
def test_a_time_that_orders_nothing_is_refused(cells, said):
    with pytest.raises(SqlroughError, match=said):
        Analysis(sqlrough.load(random_frame(0, 120).assign(t=cells), decision="d", time="t")).evaluate()


def flips(name, keys, copies):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 6, (len(keys), 5))).add_prefix("a")
    return pd.concat([frame.assign(**{name: keys}, d=rng.choice(["heads", "tails"], len(keys)))] * copies)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("name", "keys", "roles"),
    [
        ("n", range(150), {"id": "n"}),
        ("customer_id", range(150), {}),
        ("n", range(412_345_678, 412_345_678 + 150 * 7919, 7919), {}),
        ("who", [f"person {n}" for n in range(150)], {}),
    ],
)
def test_coin_flips_are_not_predicted_from_an_ids_other_rows(model, name, keys, roles):
    table = sqlrough.load(flips(name, keys, 4), decision="d", **roles)
    result = Analysis(table, target="heads").evaluate(model=model, folds=3)
    assert result.loss > 0.9 and result.auc < 0.62 and result.model == model


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("name", "pattern", "copies"),
    [
        ("contact", "secret{}@example.org", 2),
        ("contact", "secret{}@example.org", 12),
        ("who", "secret{}", 3),
        ("who", "Pat <secret{}@example.org>", 12),
        ("copied", "{{secret{}@example.org, x}}", 12),
        ("userId", "secret{}", 12),
    ],
)
def test_repeated_keys_are_neither_learnt_nor_stored(model, name, pattern, copies):
    frame = flips(name, [pattern.format(n) for n in range(60)], copies)
    fitted = Analysis(sqlrough.load(frame, decision="d")).fit(model=model)
    assert name not in fitted.attributes and "secret" not in fitted.sql() and b"secret" not in fitted.fitted.file
    assert any(f"repeated keys: {name}" in note for note in fitted.notes)


def test_dates_are_left_out_unless_named_and_ordinary_codes_stay():
    frame = random_frame(0).assign(day=lambda each: pd.to_datetime(each.t, unit="D"), area_code=lambda each: each.t % 3)

    def kept(**options):
        table = sqlrough.load(frame, decision="d", **options)
        return [column.name for column in for_learning(table.typed, table.attributes_given)[0].attributes]

    assert kept() == ["a", "b", "t", "area_code"] and kept(attributes="key,day") == ["key", "day"]


@pytest.mark.parametrize("follows_outcome", [False, True])
def test_a_learner_checks_on_the_latest_rows_unless_their_classes_differ(follows_outcome):
    frame = random_frame(1, 600).drop(columns="key")
    frame["day"] = pd.to_datetime(frame.pop("t") + 100 * frame.d * follows_outcome, unit="D")
    table, settings = for_learning(sqlrough.load(frame, decision="d").typed, False)[0], Settings.parse()
    assert splitter.Splitter.for_learning(table, settings, find_concepts(table, settings), 0).time == (
        None if follows_outcome else "day"
    )


@pytest.mark.parametrize("question", ["target", "two", "three"])
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_auc_calibration_and_interval_are_the_definitions(question):
    model, frame = card_for(question), frame_of(cases(200, 4)).assign(key=lambda each: each.key // 2)
    result, lines, every = (
        model.evaluate(on_engine(frame)),
        model.predict(frame).df(),
        model.predict(frame, per_class=True).df(),
    )
    areas = []
    for each in (lines, every):  # with a target, only a positive line names it
        each["class"] = QUESTIONS[question][1] or each["class"]
    for label, own in every.groupby("class"):
        inside, outside = (own.confidence[(own.actual == label) == side].to_numpy() for side in (True, False))
        areas.append((inside[:, None] > outside).mean() + (inside[:, None] == outside).mean() / 2)
    assert result.auc == pytest.approx(np.mean(areas), abs=1e-4)
    right = lines.actual == lines["class"]
    for band in result.calibration:
        within = lines.confidence.between(band["from"], band["to"], "left")
        assert (band["rows"], band["observed"]) == (within.sum(), right[within].mean())
        assert band["expected"] == pytest.approx(lines.confidence[within].mean(), abs=1e-5)
    rejected = (lines.region == "negative") & (question == "target")
    losses = pd.Series(np.where(lines.region == "positive", 4 * ~right, np.where(rejected, 4 * right, 1)))
    margin = 1.96 * losses.groupby(lines.key).sum().std(ddof=0) * 100**0.5 / 200
    assert result.loss_interval == pytest.approx([losses.mean() - margin, losses.mean() + margin])


def test_an_attribute_that_gives_the_answer_away_is_named():
    rng, frame = random.Random(0), frame_of(cases(300, 0))
    frame["recovered"] = [rng.randrange(1, 900) if each == "bad" else None for each in frame.two]
    result = analysis_of(frame, "target").evaluate(folds=2)
    assert result.giveaways == ["recovered"] and result.challenger["attribute"] == "recovered"
    assert any("recovered by itself" in note for note in result.notes)
    assert any("recovered by itself" in note for note in analysis_of(frame, "target").fit().to_dict()["notes"])


def test_amounts_and_birth_dates_are_not_taken_for_keys_and_times():
    frame = random_frame(0, 400).assign(key=None, price=lambda each: 100_000 + 500 * (each.index % 90))
    frame["born"] = pd.to_datetime(500 * frame.t, unit="D")
    table = for_learning(sqlrough.load(frame.drop(columns="key"), decision="d").typed, False)[0]
    assert "price" in [column.name for column in table.attributes] and table.left_out_date is None


def test_points_that_fade_with_time_are_scaled_down():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.integers(-3, 4, 6000), "t": np.arange(6000) // 60})
    frame["d"] = rng.logistic(size=6000) < frame.x * np.where(frame.t < 70, 0.8, 0.4)
    model = Analysis(sqlrough.load(frame, decision="d", time="t"), target=True).fit()
    assert model.fitted.lasting_share < 0.9 and "the latest by t" in str(model) and "faded" in str(model)


def test_a_class_too_rare_for_the_folds_is_named_as_the_cause():
    frame = random_frame(0, 120).assign(d=["bad"] + ["good"] * 119)
    with pytest.raises(SqlroughError, match="too few cases have it"):
        Analysis(sqlrough.load(frame, decision="d"), target="bad").evaluate()


@pytest.mark.spark
def test_evaluate_on_spark(spark):
    frame = frame_of(cases(150, 0))[["x", "two"]].dropna()
    results = (
        Analysis(sqlrough.load(each, decision="two"), target="bad").evaluate(folds=2)
        for each in (frame, spark.createDataFrame(frame))
    )
    assert next(results) == next(results)
