import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError

from databases import DIALECTS, connect
from samples import on_engine, sample


def tolerant(seed, **options):
    radius = ["0.1", "1/3", 0, "0.25"][seed % 4]
    return sample(seed, rows=35, relation="tolerance", radius=radius, confidence=None, low=(), **options)


@pytest.mark.parametrize("plan", ["auto", "plain", "bitmap", "masks", "pigeonhole", "windows"])
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.engines(every=29)
def test_every_plan_counts_as_the_reference(seed, plan, engine):
    table = tolerant(seed)
    found, expected = table.analysis(plan).regions(), table.reference().summary()
    assert all(getattr(found, name) == expected[name] for name in ("pairs", "positive", "boundary", "negative"))


@pytest.mark.parametrize("seed", range(8))
def test_reducts_pairs_rules_explanations_and_sql(seed):
    table = tolerant(seed, target=None)
    analysis, reference, database = table.analysis(), table.reference(), duckdb.connect()
    database.register("frame", table.frame())
    sizes = [len(reference.granule(x, reference.everything)) for x in reference.universe]
    assert analysis.relation().df().groupby("x").size().tolist() == sizes
    assert sum(analysis.explain(reference.numbers[0]).rows[0].counts.values()) == sizes[0]
    assert sorted(database.sql(analysis.sql("frame")).df().granule) == sorted(sizes)
    for method in ["monotone", "positive", *["entropy"] * (reference.delta == 1)]:
        assert reference.good(method, table.subset(analysis.reduce(method).reduct))
    rules = analysis.rules()
    reached = database.sql(rules.sql("frame")).df().rule[[number - 1 for number in reference.numbers]]
    assert [(reached == n).sum() for n in range(1, len(rules) + 1)] == [rule.covered for rule in rules.found]


EDGES = pd.DataFrame(
    {
        "key": range(4),
        "x": [49.9, 50.1, 50.3, 50.51],
        "day": pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-05", "2024-01-08"]),
        "d": [0, 0, 1, 1],
    }
)
SCHEMA = {"columns": {"x": {"radius": 0.2}, "day": {"radius": 2}}}


@pytest.mark.parametrize("name", ["x", "day"])
@pytest.mark.engines
def test_a_difference_of_exactly_the_radius_matches(name, engine):
    table = sqlrough.load(on_engine(EDGES), decision="d", id="key", attributes=name, schema=SCHEMA)
    assert list(Analysis(table, relation="tolerance").regions().df().granule) == [2, 3, 2, 1]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_model_keeps_its_radii(dialect, request, tmp_path):
    table = sqlrough.load(EDGES, decision="d", id="key", attributes="x,day", schema=SCHEMA)
    Analysis(table, relation="tolerance", delta=1).fit().save(tmp_path / "model")
    model, new = sqlrough.Model.load(tmp_path / "model"), EDGES.assign(x=[50.1, 50.1, 1e200, 50.71])
    (database := connect(dialect, request)).create_from(new)
    exported = sorted(database.run(model.sql(dialect=dialect)), key=lambda line: line["key"])
    assert [line["granule"] for line in exported] == list(model.predict(new).df().granule) == [2, 3, 0, 1]
    assert "is within 0.2 of" in str(model.rules())


@pytest.mark.parametrize("options", [{"radius": 0.1}, {"relation": "tolerance", "radius": 5}])
def test_a_radius_that_makes_no_sense(options):
    with pytest.raises(SqlroughError, match="--radius"):
        Analysis(sqlrough.load(EDGES, decision="d"), **options)
