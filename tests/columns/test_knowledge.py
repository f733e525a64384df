"""The schema's `cuts`, `special` and `na`."""

import random
import tomllib

import duckdb
import numpy as np
import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError

from databases import DIALECTS, connect
from samples import on_engine


def people(rows=1200):
    rng = np.random.default_rng(0)
    age, months = rng.integers(18, 80, rows), rng.choice([-7, -8, *range(0, 60, 4)], rows)
    risk = np.where(months == -7, 3, np.where(months == -8, -3, months / 20 - 1.5)) + 2 * (age < 25)
    return pd.DataFrame(
        {"key": range(rows), "age": age, "months": months, "d": rng.random(rows) < 1 / (1 + np.exp(-risk))}
    )


SCHEMA = {"columns": {"age": {"cuts": [25, 35.5, 65]}, "months": {"special": [-7, -8], "monotone": "up"}}}
UNBOUND = {"columns": SCHEMA["columns"] | {"months": {"special": [-7, -8]}}}


def loaded(frame, schema=UNBOUND, **options):
    return sqlrough.load(frame, decision="d", id="key", schema=schema, **options)


@pytest.mark.engines
@pytest.mark.slow_on_spark
def test_a_value_equal_to_a_cut_goes_up(engine):
    frame = pd.DataFrame({"key": range(7), "age": [24, 25, 35, 36, 64, 65, 99], "months": 0, "d": 0})
    assert list(Analysis(loaded(on_engine(frame))).regions().df().granule) == [1, 2, 2, 2, 2, 2, 2]
    assert list(Analysis(loaded(frame), bins="none").regions().df().granule) == [1] * 7


def test_describe_shows_them_and_writes_them_back():
    described = loaded(people()).describe()
    assert described.columns[1].bins == "cut at 25, 35.5, 65" and described.columns[2].bins.startswith("-7, -8 alone")
    written = tomllib.loads(described.schema)["columns"]
    assert (written["age"]["cuts"], written["months"]["special"]) == ([25, 35.5, 65], [-7, -8])


def test_a_card_keeps_the_cuts_and_gives_special_values_points_of_their_own():
    model = Analysis(loaded(people(), SCHEMA), target=True).fit()
    tables = {each["attributes"][0]: each["lines"] for each in model.to_dict()["tables"] if not each["attributes"][1:]}
    assert [line["values"][0] for line in tables["age"]] == ["< 25", "≥ 25 and < 35.5", "≥ 35.5 and < 65", "≥ 65"]
    points = {line["values"][0]: line["points"][0] for line in tables["months"]}
    assert points.pop("= -7") > max(points.values()) and points.pop("= -8") < min(points.values())
    with pytest.raises(SqlroughError, match="special or out of range"):
        model.predict(people().assign(months=-7))
    assert list(points.values()) == sorted(points.values()) and any(
        "-7" in each["if"] for each in model.rules().records
    )


@pytest.mark.parametrize("options", [{}, {"missing": "value"}, {"relation": "dominance"}])
@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.slow_on_spark
def test_exported_sql_agrees(options, dialect, request):
    model, database = Analysis(loaded(people(400)), target=True, **options).fit(), connect(dialect, request)
    database.create_from(new := people(50))
    exported = sorted(database.run(model.sql(dialect=dialect)), key=lambda line: line["key"])
    assert [line["support"] for line in exported] == list(model.predict(new).df().support)


@pytest.mark.parametrize("plan", ["auto", "plain", "bitmap", "masks"])
@pytest.mark.parametrize("seed", range(4))
def test_under_dominance_a_special_value_matches_only_itself(seed, plan):
    rng = random.Random(seed)
    rows = [(rng.choice([-7, 99, None, *range(5)]), rng.randrange(4)) for _ in range(40)]
    frame = pd.DataFrame(rows, columns=["x", "y"]).assign(d=0, key=range(40))
    options = {"relation": "dominance", "confidence": "granule", "delta": [1, 0.5][seed % 2], "plan": plan}
    analysis = Analysis(loaded(frame, {"columns": {"x": {"special": [-7, 99]}}}), **options)

    def matches(one, other):
        x = None in (one[0], other[0]) or (other[0] == one[0] if {one[0], other[0]} & {-7, 99} else other[0] >= one[0])
        return x + (other[1] >= one[1]) >= 2 - seed % 2

    expected = [sum(matches(one, other) for other in rows) for one in rows]
    assert list(analysis.regions().df().granule) == expected
    assert list(duckdb.sql(analysis.sql("frame")).df().sort_values("key").granule) == expected


def test_a_missing_mark_for_one_column(save):
    source = save("key,temp,income,town,d\n1,-9,-9,n/k,0\n2,4,n/k,Oslo,1\n3,-9,70,Rome,1\n4,2,-9.0,n/k,0\n")
    schema = {"columns": {"income": {"na": [-9, "n/k"]}, "town": {"na": "n/k"}}}
    table = loaded(source, schema, attributes="temp,income,town")
    assert [(each.kind, each.missing) for each in table.describe().columns[1:4]] == [
        ("real", 0),
        ("real", 3),
        ("nominal", 2),
    ]
    model = Analysis(table, delta=1, bins="none").fit()
    new = pd.DataFrame({"temp": [-9, -9], "income": ["n/k", None], "town": [None, "n/k"]})
    assert list(model.predict(new).df().granule) == list(duckdb.sql(model.sql("new", id="temp")).df().granule) == [1, 1]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"age": {"cuts": [30, 20]}}, "must rise"),
        ({"age": {"cuts": ["1); DROP"]}}, "holds numbers"),
        ({"age": {"special": [[1]]}}, "plain list"),
        ({"age": {"special": [1], "kind": "nominal"}}, "needs real or fuzzy"),
    ],
)
def test_knowledge_that_makes_no_sense(entry, message):
    with pytest.raises(SqlroughError, match=message):
        loaded(people(30), {"columns": entry})
