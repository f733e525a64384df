"""The recipes of docs/architecture.md: a new relation or method needs no change elsewhere."""

import random
from dataclasses import dataclass

import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough.reducts.methods import METHODS, Positive
from sqlrough.theory.comparisons import Comparison, Span
from sqlrough.theory.relations import RELATIONS, Relation

from samples import on_engine


@dataclass(frozen=True)
class Near(Comparison):
    def predicate(self, definitions, x, y):
        return f"abs({y} - {x}) <= 1"


@pytest.mark.parametrize(("delta", "missing"), [(1, "value"), (0.6, "match")])
@pytest.mark.engines(every=2)
def test_a_comparison_with_no_encoding_runs_by_the_plain_join(delta, missing, monkeypatch, engine):
    monkeypatch.setitem(RELATIONS, "near", Relation("near", lambda column: (Near("near", ("≈", "≈")),)))
    rng = random.Random(0)
    rows = [[rng.choice([None, 0, 0.5, 1.5, 2.5, 9, 70]) for _ in range(3)] for _ in range(40)]
    frame = pd.DataFrame(rows, columns=list("abc")).assign(d=[rng.randrange(2) for _ in rows], id=range(40))

    def near(x, y):
        return (missing == "match" or x == y) if None in (x, y) else abs(x - y) <= 1

    sizes = [sum(sum(map(near, x, y)) >= (3 if delta == 1 else 2) for y in rows) for x in rows]
    table = sqlrough.load(on_engine(frame), decision="d", id="id", attributes="a,b,c")
    analysis = sqlrough.Analysis(table, relation="near", delta=delta, missing=missing, plan="bitmap")
    assert list(analysis.regions().df().granule) == sizes
    if engine == "duckdb":
        model = analysis.fit()
        assert analysis.check(analysis.reduce().reduct).good and "≈" in str(analysis.rules())
        assert list(model.predict(frame).df().granule) == sizes
        assert list(duckdb.sql(model.sql("frame")).df().sort_values("id").granule) == sizes


class AboutAsLarge(Span):
    def ends(self, number):
        return f"{number} / 2", f"{number} * 2"


@pytest.mark.parametrize(("delta", "missing"), [(1, "value"), (0.6, "match")])
@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_a_span_is_one_class_and_runs_on_the_fast_plans(delta, missing, monkeypatch, engine):
    monkeypatch.setitem(RELATIONS, "ratio", Relation("ratio", lambda column: (AboutAsLarge(),)))
    rng = random.Random(0)
    rows = [[rng.randrange(200) / 4 or None if rng.random() < 0.9 else None for _ in range(3)] for _ in range(90)]
    frame = pd.DataFrame(rows, columns=list("abc")).assign(d=[rng.randrange(2) for _ in rows], id=range(90))

    def near(x, y):
        return (missing == "match" or x == y) if None in (x, y) else max(x, y) <= 2 * min(x, y)

    sizes = [sum(sum(map(near, x, y)) >= (3 if delta == 1 else 2) for y in rows) for x in rows]
    table = sqlrough.load(on_engine(frame), decision="d", id="id", attributes="a,b,c")
    analysis = sqlrough.Analysis(table, relation="ratio", delta=delta, missing=missing, plan="bitmap")
    assert list((regions := analysis.regions()).df().granule) == sizes and "bit_positions" in regions.sql
    if engine == "duckdb":
        model = analysis.fit()
        assert analysis.check(analysis.reduce().reduct).good and "≈" in str(analysis.rules())
        assert list(model.predict(frame).df().granule) == sizes
        assert list(duckdb.sql(model.sql("frame")).df().sort_values("id").granule) == sizes


def test_a_method_is_one_class(monkeypatch):
    class Half(Positive):
        name = "half"

        def accepts(self, score):
            return score.value >= 0.5

    monkeypatch.setitem(METHODS, "half", Half)
    table = sqlrough.load(pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 0, 0, 1], "d": [0, 0, 0, 1]}), decision="d")
    assert "by half: 1 of 2" in str(sqlrough.Analysis(table, alpha=1, beta=0).reduce("half"))
