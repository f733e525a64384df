"""An ordered decision for new rows."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError

from databases import DIALECTS, connect
from samples import DATA, sample

GRADES = ["poor", "fair", "good", "fine"]


def houses(rows, seed):
    rng = np.random.default_rng(seed)
    size, age = rng.integers(0, 12, (2, rows))
    grade = np.digitize(size - age / 2 + rng.normal(0, 1.2, rows), [0, 3, 6])
    return pd.DataFrame({"key": range(rows), "size": size, "age": age, "d": np.array(GRADES)[grade]})


def analysis(**options):
    table = sqlrough.load(houses(300, 0), decision="d", id="key", schema={"columns": {"d": {"order": GRADES}}})
    return Analysis(table, relation="dominance", prefer_low="age", **options)


@pytest.fixture(scope="module")
def model():
    return analysis().fit()


@pytest.mark.parametrize("seed", range(12))
def test_with_all_fixed_it_is_the_definition(seed):
    table = sample(
        seed, rows=30, classes=4, levels=4, relation="dominance", target=None, confidence=None, missing="match"
    )
    loaded = sqlrough.load(table.frame(), decision="d", attributes=table.names, schema=table.schema())
    lines = Analysis(loaded, **table.arguments()).fit(smoothing=0).predict(table.frame()).df()
    labels, unions = sorted(set(table.reference().decisions)), []
    for label in labels[1:]:
        table.options |= {"target": f">={label}"}
        own = table.reference()
        unions.append(
            [
                (own.region(x, own.target, own.everything), own.confidence_of(x, own.target, own.everything))
                for x in own.universe
            ]
        )
    for x, number in enumerate(own.numbers):
        found = [(label, *union[x]) for label, union in zip(labels[1:], unions, strict=True)]
        at_least = max([labels[0], *(label for label, region, _ in found if region == "positive")])
        at_most = min([labels[-1], *(labels[n] for n, (_, region, _) in enumerate(found) if region == "negative")])
        best = max([labels[0], *(label for label, _, p in found if p > Fraction(1, 2))])
        line = lines.iloc[number - 1]
        assert (line.at_least, line.at_most, line["class"]) == (at_least, at_most, best)
        assert line.region == ("positive" if at_least == at_most else "boundary")


def test_a_better_row_is_never_worse_off(model):
    grid = pd.DataFrame([(size, age) for size in range(-1, 14) for age in range(13, -2, -1)], columns=["size", "age"])
    lines = model.predict(grid).df()
    unions = model.predict(grid, per_class=True).df().confidence.to_numpy().reshape(15, 15, 3)
    for values in (
        *(lines[name].map(GRADES.index).to_numpy().reshape(15, 15) for name in ("class", "at_least", "at_most")),
        unions,
    ):
        assert (np.diff(values, axis=0) >= 0).all() and (np.diff(values, axis=1) >= 0).all()
    assert (np.diff(unions, axis=2) <= 0).all() and set(lines["class"]) == set(GRADES)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_exported_sql_agrees(model, dialect, request, tmp_path):
    model.save(tmp_path / "model")
    (database := connect(dialect, request)).create_from(new := houses(40, 1).drop(columns="d"))
    exported = database.run(sqlrough.Model.load(tmp_path / "model").sql(dialect=dialect))
    assert sorted(map(dict, exported), key=lambda line: line["key"]) == model.predict(new).df().to_dict("records")


def test_it_is_evaluated_explained_and_monitored(model):
    new = houses(200, 1)
    lines, found = model.predict(new).df(), model.evaluate(new)
    truth, best, low, high = (lines[name].map(GRADES.index) for name in ("actual", "class", "at_least", "at_most"))
    assert (found.mean_error, found.within_range) == ((truth - best).abs().mean(), truth.between(low, high).mean())
    assert analysis().evaluate(folds=2).mean_error < 0.45 and "class steps" in str(found)
    assert [each["at_least"] for each in model.explain(new, 3).rows[0]["unions"]] == GRADES[1:]
    assert "at least" in str(model.explain(new, 3)) and "size" in str(model.monitor(new))
    with pytest.raises(SqlroughError, match="an ordered model"):
        model.predict(new, review_share=0.1)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_rules_for_every_union(dialect, request):
    rules, old = analysis().rules(), houses(300, 0)
    assert {each["then"] for each in rules.records} == {
        *(f"at least {g}" for g in GRADES[1:]),
        *(f"at most {g}" for g in GRADES[:-1]),
    }
    (database := connect(dialect, request)).create_from(old)
    lines = pd.DataFrame(database.run(rules.sql(dialect=dialect))).sort_values("key")
    for rule, record in zip(rules.found, rules.records, strict=True):
        reached, bound = (lines[f"rule_{rule.concept}"] == record["rule"]).to_numpy(), GRADES.index(record["class"])
        sign, name = (1, "at_least") if "least" in record["then"] else (-1, "at_most")
        right = sign * old.d[reached].map(GRADES.index) >= sign * bound
        assert (right.sum(), right.mean()) == (record["support"], record["confidence"]) and right.mean() >= 0.75
        assert (sign * lines[name][reached].map(GRADES.index) >= sign * bound).mean() > 0.9
    assert (lines.at_least.map(GRADES.index) <= lines.at_most.map(GRADES.index)).all()


@pytest.mark.slow
def test_its_report():
    html = analysis().report().html
    assert "class steps" in html and "would fit" in html and "at least good" in html


def test_a_decision_without_an_order_still_needs_a_target(run, tmp_path):
    refused = run(
        "fit", DATA / "wdbc.csv", "--decision", "diagnosis", "--relation", "dominance", "--out", tmp_path / "m"
    )
    assert refused.code == 2 and "--target" in refused.err
