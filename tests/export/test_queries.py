"""Exported SQL gives what the product gives, wherever it runs."""

import shutil
import subprocess

import duckdb
import pandas as pd
import pytest

import sqlrough

from databases import DIALECTS, connect
from samples import DATA, halves, sample

COLUMNS = ["id", "class", "granule", "support", "against", "confidence", "region"]


@pytest.fixture(params=["duckdb", "postgres"])
def database(request):
    """Runs the SQL that `make(dialect)` gives on a frame, and gives the lines in the order of their ids."""
    engine = connect(request.param, request)

    def run(frame, make, columns=COLUMNS):
        engine.create_from(frame)
        return sorted(tuple(row[name] for name in columns) for row in engine.run(make(dialect=request.param)))

    return run


def with_ids(table):
    return table.frame().assign(id=range(len(table.rows)))


def analysis_of(table, **options):
    loaded = sqlrough.load(with_ids(table), decision="d", id="id", schema=table.schema())
    return sqlrough.Analysis(loaded, **table.arguments() | options)


def lines(rows, columns=COLUMNS):
    frame = rows.df()[columns]
    return sorted(frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None))


@pytest.mark.parametrize("seed", range(25))
def test_the_regions_query(seed, database):
    table = sample(seed, rows=30)
    analysis, columns = analysis_of(table), [name for name in COLUMNS if name != "confidence"]
    assert database(with_ids(table), analysis.sql, columns) == lines(analysis.regions(), columns)


@pytest.mark.parametrize("seed", range(8))
def test_a_models_query_equals_predict_on_held_out_rows(seed, database):
    old, new = halves(sample(seed, rows=70, loss={}))
    model = analysis_of(old, delta=None, bins="auto").fit()
    assert database(with_ids(new), model.sql) == lines(model.predict(with_ids(new)))


@pytest.mark.parametrize("seed", range(6))
def test_the_rules_query_has_the_loss_that_evaluate_gives(seed, database):
    old, new = halves(sample(seed, rows=70, loss={}, target=None, confidence="granule", classes=3))
    model = analysis_of(old).fit()
    decided = database(with_ids(new), model.rules().sql, ["id", "class", "region"])
    losses = [
        4 * (label != truth) if region == "positive" else 1
        for (_, label, region), truth in zip(decided, new.decisions, strict=True)
        if truth is not None
    ]
    assert sum(losses) / len(losses) == pytest.approx(model.evaluate(with_ids(new), rules=True).loss)


AWKWARD = pd.DataFrame(
    {
        "id": range(8),
        'it\'s "a" {{ name }}': ["a'); --", "{% endraw %}", "back\\slash", "{#"] * 2,
        "flag": [True, False] * 4,
        "day": ["2024-01-31", "2024-02-01", "?", "2024-02-01"] * 2,
        "d": ["x'", "{{y}}", "x'", "{{y}}"] * 2,
    }
)


def awkward_model():
    table = sqlrough.load(AWKWARD, decision="d", id="id", attributes=AWKWARD.columns[1:-1])
    return sqlrough.Analysis(table, delta=1, bins=None).fit()


def test_users_text_stays_text(database):
    model = awkward_model()
    assert database(AWKWARD, model.sql) == lines(model.predict(AWKWARD))
    assert {line[0] for line in database(AWKWARD, model.rules().sql, ["class"])} == set(AWKWARD.d)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("dbt"), reason="needs dbt-duckdb")
def test_as_a_dbt_model(tmp_path):
    model, path = awkward_model(), str(tmp_path / "warehouse.duckdb")
    with duckdb.connect(path) as connection:
        connection.from_df(AWKWARD).create("raw")
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "applicants.sql").write_text("SELECT * FROM raw")
    (tmp_path / "models" / "triage.sql").write_text(model.sql("applicants", dbt=True))
    (tmp_path / "dbt_project.yml").write_text("name: test\nprofile: test\nflags: {send_anonymous_usage_stats: false}\n")
    (tmp_path / "profiles.yml").write_text(
        f"test: {{target: dev, outputs: {{dev: {{type: duckdb, path: '{path}'}}}}}}\n"
    )
    done = subprocess.run(["dbt", "run", "--profiles-dir", "."], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    with duckdb.connect(path) as connection:
        assert sorted(connection.table("triage").fetchall()) == lines(model.predict(AWKWARD))


@pytest.mark.slow
def test_from_a_file_to_deployed_sql_on_the_command_line(run, tmp_path, request):
    source, model = (DATA / "patients.csv", "--decision=d", "--id=patient"), tmp_path / "model"
    assert "view" in run("fit", *source, "--out", model).out
    predicted = run("predict", model, source[0]).out.splitlines()
    (engine := connect("duckdb", request)).create_from(pd.read_csv(source[0]))
    deployed = engine.run(run("sql", model).out)
    assert {line.split(",")[0]: line.split(",")[-1] for line in predicted[1:]} == {
        row["patient"]: row["region"] for row in deployed
    }
    assert run("predict", model, source[0], "--json").json["rows"] == 10
    assert run("rules", model, "--out", tmp_path / "rules.csv").out.startswith("IF ")
    assert "confidence" in pd.read_csv(tmp_path / "rules.csv")
    assert "CASE" in run("sql", *source, "--rules", "--dialect=spark").out
    assert "always guessing" in run("evaluate", *source, "--folds=2").out
    assert (
        run("evaluate", model, "--test", source[0], "--json").json
        == run("evaluate", *source, "--test", source[0], "--json").json
    )
    assert "expected loss" in run("explain", *source, "--row=x3").out
    assert "is an input" in run("fit", *source, "--out", source[0]).err
    assert "settled when the model was fitted" in run("sql", model, "--delta=1").err
    assert "not a model" in run("predict", source[0], source[0]).err


def small_model(frame, **options):
    return sqlrough.Analysis(sqlrough.load(frame, decision="d", **options), delta=1, bins=None).fit()


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("type", ["int8", "uint8", "uint64", "float32", "datetime64[ns]", "datetime64[ms]"])
@pytest.mark.sampled_on_spark(every=2)
def test_classes_of_every_type(type, dialect, request):
    frame = pd.DataFrame(
        {"id": range(4), "x": ["a", "b"] * 2, "d": pd.Series([0, 10**9 if "date" in type else 1] * 2).astype(type)}
    )
    (database := connect(dialect, request)).create_from(frame)
    analysis = sqlrough.Analysis(sqlrough.load(frame, decision="d", id="id"))
    subjects = [analysis.fit(), analysis.rules(), analysis][: 1 if dialect == "spark" else 3]
    for subject in subjects:
        assert {row["id"]: row["class"] for row in database.run(subject.sql(dialect=dialect))} == dict(
            enumerate(frame.d.tolist())
        )


@pytest.mark.parametrize("quoted", [True, False])
def test_postgres_finds_a_column_made_with_or_without_quotes(quoted, request):
    frame = pd.DataFrame({"Id": range(4), "Age": [30, 60] * 2, "town": "a", "d": [0, 1] * 2})
    model, database = small_model(frame, id="Id", attributes="Age,town"), connect("postgres", request)
    database.create_from(frame, quoted)
    for subject in (model, model.rules()):
        assert {row["Id"]: row["class"] for row in database.run(subject.sql(dialect="postgres"))} == dict(
            enumerate(frame.d.tolist())
        )
    database.create_from(frame.drop(columns="Age"), quoted)
    with pytest.raises(database.error, match="there is no column Age"):
        database.run(model.sql(dialect="postgres"))


@pytest.mark.parametrize("id", [None, "class"])
def test_our_results_keep_their_names(id, database):
    frame = pd.DataFrame(
        {"Region": ["north", "south"] * 2, "class": range(4), "confidence": 1, "rule": 2, "d": [0, 1] * 2}
    )
    model = small_model(frame.assign(Region_input=0), id=id, attributes="Region,confidence,rule,Region_input")
    for subject, renamed in ((model, "Region_input_"), (model.rules(), "Region_input")):
        own = "class_id" if id else renamed
        found = database(frame.assign(Region_input=0), subject.sql, [own, "class", "region"])
        assert found == sorted(zip(frame[id or "Region"], frame.d, ["positive"] * 4, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(("dialect", "width", "delta"), [("postgres", 840, 1), ("duckdb", 1000, 0.8)])
def test_wide_models(dialect, width, delta, request):
    frame = pd.DataFrame({f"a{place}": [place % 2, 2] * 2 for place in range(width)} | {"d": [0, 1] * 2})
    table = sqlrough.load(frame, decision="d", attributes=frame.columns[:-1])
    model = sqlrough.Analysis(table, delta=delta, bins=None, alpha=1, beta=0).fit(smoothing=0)
    (database := connect(dialect, request)).create_from(frame)
    assert sorted((row["a0"], row["class"]) for row in database.run(model.sql(dialect=dialect))) == [
        (0, 0),
        (0, 0),
        (2, 1),
        (2, 1),
    ]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [(pd.to_timedelta([1, 2], "D"), "INTERVAL"), (pd.to_datetime([1, 2], unit="ns"), "nanoseconds")],
)
def test_what_a_dialect_cannot_compare_is_refused(cells, reason):
    frame = pd.DataFrame({"id": range(4), "x": [*cells, *cells], "d": [0, 1] * 2})
    frame["x"] = frame.x.astype(cells.dtype)
    model = small_model(frame, id="id", attributes="x")
    assert sorted(duckdb.sql(model.sql("frame")).fetchall()) == lines(model.predict(frame))
    for dialect in ("postgres", "spark"):
        with pytest.raises(sqlrough.SqlroughError, match=f"'x' has {reason}"):
            model.sql(dialect=dialect)


def test_nanoseconds_in_a_time_zone(tmp_path):
    pytest.importorskip("pyarrow")
    times = pd.to_datetime([1, 2, 1, 2], unit="ns").tz_localize("Europe/Oslo")
    pd.DataFrame({"id": range(4), "x": times, "d": [0, 1] * 2}).to_parquet(path := tmp_path / "t.parquet")
    model, connection = small_model(path, id="id", attributes="x"), duckdb.connect()
    connection.execute("SET TimeZone = 'America/New_York'")
    connection.read_parquet(str(path)).create("cases")
    assert sorted(connection.sql(model.sql()).fetchall()) == lines(model.predict(path))


def test_rules_and_regions_give_away_no_label_that_they_do_not_need():
    frame = pd.DataFrame({"town": ["Oslo"] * 4 + ["Rome"] * 4 + ["Hidden"], "d": [0] * 4 + [1] * 5})
    analysis = sqlrough.Analysis(sqlrough.load(frame, decision="d"))
    rules = analysis.rules(min_support=2).sql()
    assert "Oslo" in rules and "Hidden" not in rules and "Oslo" not in analysis.sql()


@pytest.mark.parametrize("name", ["source", "parsed", "evidence"])
def test_the_table_may_have_the_name_of_one_of_our_steps(name):
    frame = pd.DataFrame({"id": range(4), "x": ["a", "b"] * 2, "d": [0, 1] * 2})
    model, connection = small_model(frame, id="id"), duckdb.connect()
    connection.from_df(frame).create(name)
    assert sorted(connection.execute(model.sql(name)).fetchall()) == lines(model.predict(frame))
