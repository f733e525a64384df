"""Fitting, predicting and evaluating."""

import json
import random
from fractions import Fraction

import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, Model, SqlroughError
from sqlrough.models.learner import Learner

from samples import DATA, RELEASED, fixed_analysis, halves, lines_of, on_engine, sample


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.engines(every=30)
def test_a_fixed_model_predicts_what_the_definitions_give(seed):
    table = sample(seed, rows=50, bins=None, missing=["value", "match"][seed % 2])
    old, new = halves(table)
    model = fixed_analysis(old).fit(smoothing=0)
    found = model.predict(on_engine(new.frame().iloc[:, ::-1].assign(extra=1))).df()
    expected = []
    for row in new.rows:
        # The definitions, for a table with the new row added and then left out of its own counts.
        both = sample(seed, rows=1, kinds=table.kinds)
        label = next(each for each in old.decisions if each is not None)
        both.rows, both.decisions, both.options = [*old.rows, row], [*old.decisions, label], table.options
        reference = both.reference()
        x, everything = len(reference.rows) - 1, reference.everything
        best, region = reference.best(x, everything, x)
        counts = reference.counts(x, best, everything, x)
        named = region == "positive" or (sum(counts) and reference.target is None)
        expected.append((best if named else None, len(reference.granule(x, everything)) - 1, *counts, region))
    known = found["class"].notna()
    assert [
        (line[1] if sure else None, *line[2:]) for line, sure in zip(lines_of(found), known, strict=True)
    ] == expected
    assert list(found.confidence.isna()) == list(found.support + found.against == 0)


@pytest.mark.parametrize("seed", range(6))
def test_the_leave_one_out_loss_of_a_fixed_model_is_that_of_the_regions(seed):
    analysis = fixed_analysis(sample(seed, rows=40, loss={"bn": 0.5}))
    assert analysis.fit(smoothing=0).fitted.loo_loss == pytest.approx(analysis.regions().loo_loss)


@pytest.fixture(scope="module")
def wdbc():
    frame = pd.read_csv(DATA / "wdbc.csv").iloc[:, [*range(20, 28), 30]]
    return frame[::2], frame[1::2]


@pytest.fixture(scope="module", params=["scorecard", "matching"])
def model(wdbc, request):
    return Analysis(sqlrough.load(wdbc[0], decision="diagnosis"), target="malignant").fit(model=request.param)


def test_a_model_beats_deferring_and_guessing(model, wdbc):
    result, lines = model.evaluate(wdbc[1]), model.predict(wdbc[1]).df()
    wrong = (lines.region != "boundary") & ((lines.region == "positive") != (lines.actual == "malignant"))
    assert result.loss == pytest.approx((4 * wrong.sum() + (lines.region == "boundary").sum()) / len(lines))
    assert result.error_rate == pytest.approx(wrong.sum() / (lines.region != "boundary").sum())
    assert result.guess_loss == pytest.approx(4 * (lines.actual == "malignant").mean())
    assert result.loss < 0.4 < result.defer_loss == 1
    assert sum(sum(row.values()) for row in result.confusion.values()) == len(lines)


def test_a_saved_model_is_the_same_model(model, wdbc, tmp_path):
    model.save(tmp_path / "any [name]")
    assert Model.load(tmp_path / "any [name]").fitted == model.fitted
    assert "actual" not in model.predict(wdbc[1].drop(columns="diagnosis")).df()


def test_what_is_given_stays_fixed(wdbc):
    table = sqlrough.load(wdbc[0], decision="diagnosis", attributes=wdbc[0].columns[:5])
    facts = Analysis(table, delta=0.6, bins=3).fit(smoothing=2).to_dict()
    [view] = facts["views"]
    assert (view["quorum"], facts["smoothing"], facts["attributes"]) == (3, 2, table.attributes)
    assert [each["bins"] for each in view["attributes"]] == [each.bins for each in table.describe(bins=3).columns[:5]]


def test_one_matching_row_is_not_certainty_and_unseen_values_are_deferred(save):
    table = sqlrough.load(
        save("code,d\n1,a\n2,a\n2,a\nU,b\nU,b\n"), decision="d", attributes="code", kinds="code=nominal"
    )
    lines = Analysis(table, delta=1).fit(smoothing=1).predict(save("CODE\n1\n3\n?\n", "new.csv")).df()
    assert list(lines.confidence.fillna(-1)) == [Fraction(3, 4), -1, -1]
    assert list(lines.region[1:]) == ["boundary"] * 2


def test_an_absent_column_is_named(model, wdbc):
    with pytest.raises(SqlroughError, match=model.attributes[0]):
        model.predict(wdbc[1].drop(columns=model.attributes[0]))


@pytest.mark.parametrize(("change", "message"), [({"format": 4}, "format 4"), ({"label_type": "INT); --"}, "damaged")])
def test_a_file_that_we_did_not_write_is_refused(change, message, tmp_path):
    [(document,)] = duckdb.sql(
        f"SELECT decode(value) FROM parquet_kv_metadata('{RELEASED / 'patients.model'}')"
    ).fetchall()
    document = json.dumps(json.loads(document) | change).replace("'", "''")
    duckdb.execute(
        f"COPY (SELECT 1) TO '{tmp_path / 'model'}' (FORMAT parquet, KV_METADATA {{sqlrough: '{document}'}})"
    )
    with pytest.raises(SqlroughError, match=message):
        Model.load(tmp_path / "model")


@pytest.mark.slow
def test_no_flipped_bit_goes_unnoticed(model, tmp_path):
    data, rng = model.fitted.file, random.Random(0)
    checksum = data.rindex(b"sqlrough-sha256")
    for place in [0, len(data) - 1, len(data) - 6, checksum, checksum + 20, *rng.sample(range(len(data)), 60)]:
        (tmp_path / "model").write_bytes(
            data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :]
        )
        with pytest.raises(SqlroughError, match=r"damaged|not a model"):
            Model.load(tmp_path / "model")


@pytest.mark.parametrize("kind", ["scorecard", "matching"])
@pytest.mark.slow
def test_a_fold_is_fitted_from_its_training_rows_alone(kind, wdbc, monkeypatch):
    frame, fits, fit = wdbc[0].iloc[:90, -4:], [], Learner.fit

    def spy(learner, table):
        rows = sorted(table.engine.run(f"SELECT row_no - 1 FROM {table.cells.rel}"))
        fits.append(([row for (row,) in rows], model := fit(learner, table)))
        return model

    monkeypatch.setattr(Learner, "fit", spy)
    assert Analysis(sqlrough.load(frame, decision="diagnosis")).evaluate(model=kind, folds=3).rows == 90
    monkeypatch.undo()
    assert [len(rows) for rows, _ in fits] == [60] * 3
    alone = Analysis(sqlrough.load(frame.iloc[fits[0][0]], decision="diagnosis")).fit(model=kind)
    assert alone.fitted == fits[0][1]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.engines(every=8)
def test_explanations(seed):
    table = sample(seed, rows=20, loss={})
    reference = table.reference()
    x, everything = len(reference.rows) // 2, reference.everything
    [reasons] = table.analysis().explain(reference.numbers[x]).rows
    label, region = reference.best(x, everything)
    assert (reasons.concept, reasons.region) == (label, region)
    assert (reasons.support, reasons.against) == reference.counts(x, label, everything)
    against = sorted(reference.granule(x, everything) - reference.concepts[label])
    assert [int(each["id"]) for each in reasons.against_rows] == [reference.numbers[y] for y in against[:10]]
    assert reasons.costs["accept"] == pytest.approx(4 * (1 - reasons.confidence))
    assert sum(reasons.counts.values()) == reasons.granule


def test_rules_are_scored_as_they_would_be_exported(model, wdbc):
    assert model.evaluate(wdbc[1], rules=True).deferred < 1
    assert model.evaluate(wdbc[1], rules=True, min_support=1000).deferred == 1
