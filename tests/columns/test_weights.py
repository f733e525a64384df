"""A weighted table is the table written out in full."""

import random

import duckdb
import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError
from sqlrough.columns import weights

from samples import on_engine, sample


def both(table, seed, **options):
    rng, frame = random.Random(seed), table.frame()
    frame["w"] = [rng.choice([0, 1, 1, 2, 7]) if place else 3 for place in range(len(frame))]
    full = frame.loc[frame.index.repeat(frame.w)].drop(columns="w")
    loaded = (
        sqlrough.load(on_engine(f), decision="d", schema=table.schema(), weight=w)
        for f, w in ((frame, "w"), (full, None))
    )
    return *(Analysis(each, **table.arguments() | options) for each in loaded), frame


def facts(result):
    figures = result.to_dict()
    return {
        name: each
        for name, each in figures.items()
        if name not in ("notes", "no_decision", "dropped", "before", "after", "suspects")
    }


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_regions_and_reducts(seed, engine):
    table = sample(seed, rows=40)
    weighted, full, _ = both(table, seed)
    try:
        expected = facts(full.regions())
    except SqlroughError:  # the target's rows all weigh nothing
        with pytest.raises(SqlroughError):
            weighted.regions()
        return
    assert facts(weighted.regions()) == expected
    for method in [
        "monotone",
        "positive",
        *["cost"] * bool(full.settings.loss),
        *["entropy"] * full.settings.delta.strict,
    ]:
        assert facts(weighted.reduce(method, epsilon=seed % 2 / 10)) == facts(
            full.reduce(method, epsilon=seed % 2 / 10)
        )


@pytest.mark.parametrize("seed", range(6))
def test_lines_sql_explanations_and_unions(seed):
    table = sample(seed, rows=30, classes=3, relation="dominance", delta=1, confidence="granule", target=None)
    weighted, full, frame = both(table, seed)
    assert facts(weighted.unions()) == facts(full.unions())
    assert weighted.explain(1).rows[0].counts == full.explain(1).rows[0].counts
    lines = weighted.regions().df()
    assert list(lines.support.repeat(frame.w.to_numpy()[lines.row - 1])) == list(full.regions().df().support)
    assert sorted(duckdb.sql(weighted.sql("frame")).df().support) == sorted(lines.support)
    with pytest.raises(SqlroughError, match="--ignore w"):
        weighted.relation()


def aggregated(times):
    rng = np.random.default_rng(0)
    x, town = rng.integers(0, 30, 2000), rng.integers(0, 25, 2000)
    rows = pd.DataFrame(
        {"x": x, "town": [f"t{n}" for n in town], "d": rng.random(2000) < 0.1 + x / 45 + (town < 5) / 5}
    )
    return rows, (rows.value_counts() * times).rename("n").reset_index()


def but_for_the_note_on_weights(result):
    found = result.to_dict()
    return found | {"notes": [note for note in found["notes"] if "sampling weight" not in note]}


@pytest.mark.parametrize("model", ["scorecard", "matching"])
@pytest.mark.slow
def test_a_model_is_that_of_the_table_written_out(model):
    rows, counted = aggregated(1)
    full = Analysis(sqlrough.load(rows, decision="d"), target=True)
    weighted = Analysis(sqlrough.load(counted, decision="d", weight="n"), target=True)
    first, second = full.fit(model=model), weighted.fit(model=model)
    assert first.to_dict() == but_for_the_note_on_weights(second)
    assert first.evaluate(rows).loss == second.evaluate(counted).loss
    assert first.monitor(rows).to_dict() == second.monitor(counted).to_dict()
    first, second = (each.evaluate(model=model, folds=2) for each in (full, weighted))
    assert first.to_dict() == but_for_the_note_on_weights(second)


@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_heavy_lines_are_counted_without_being_written_out(engine, monkeypatch):
    monkeypatch.setattr(weights, "_MOST_WRITTEN_OUT", 0)
    counted = pd.DataFrame({"a": list("ppqq"), "d": [True, False] * 2, "n": [9 * 10**7, 10**7, 10**6, 9 * 10**6]})
    analysis = Analysis(sqlrough.load(on_engine(counted), decision="d", weight="n"), target=True)
    model, found = analysis.fit(), analysis.evaluate(folds=2)
    assert list(model.predict(counted).df().confidence) == pytest.approx([0.9, 0.9, 0.1, 0.1], abs=0.005)
    assert model.to_dict()["rows"] == found.rows == counted.n.sum() and found.loss == pytest.approx(0.4)
    assert analysis.reduce().reduct == ["a"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("-1", "is no weight"),
        ("1.5", "is no weight"),
        ("", "is no weight"),
        ("x", "is no number"),
        ("2e9", "the limit"),
    ],
)
def test_a_weight_is_a_whole_number(cell, message, save):
    with pytest.raises(SqlroughError, match=message):
        sqlrough.load(save(f"a,n,d\np,2,0\nq,{cell},1\n"), decision="d", weight="n")


def test_a_label_with_one_heavy_line_is_no_identifier():
    frame = pd.DataFrame({"town": [f"t{n}" for n in range(40)], "d": [0, 1] * 20, "n": 50})
    assert sqlrough.load(frame, decision="d", weight="n").attributes == ["town"]


def test_learning_from_light_weights_warns_of_sampling_weights_unless_lines_have_ids():
    frame = pd.DataFrame({"n": range(120), "a": [0, 1, 2] * 40, "w": [1, 2] * 60, "d": [0, 1, 1] * 40})
    for roles, warned in (({"ignore": "n"}, True), ({"id": "n"}, False)):
        model = Analysis(sqlrough.load(frame, decision="d", weight="w", **roles)).fit()
        assert any("sampling weight" in note for note in model.notes) == warned
