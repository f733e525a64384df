"""What is particular to Spark: its sources, its results, and leaving the user's session as it was."""

import datetime
import decimal
import gc

import pandas as pd
import pytest

import sqlrough
from sqlrough import Analysis, SqlroughError
from sqlrough.reducts import genetic
from sqlrough.reducts.methods import method_named

from samples import DATA, PAPER, sample

pytestmark = pytest.mark.spark


class Statements(sqlrough.Monitor):
    def __init__(self):
        self.count = 0

    def statement(self, sql):
        self.count += 1


def results(source, decision="d", question=(), **options):
    with sqlrough.load(source, decision=decision, **options) as table:
        regions = Analysis(table, **dict(question)).regions()
        return regions.to_dict(), regions.df().astype(str).to_dict("list")


def state(spark):
    views = [*spark.catalog.listTables(), *spark.catalog.listTables("global_temp")]
    stored = set(spark.sparkContext._jsc.getPersistentRDDs())
    return spark.conf.getAll, sorted(each.name for each in views), stored


def test_a_text_file_gives_the_papers_figures(spark, run):
    options = [part for name, value in PAPER.items() for part in (f"--{name}", value)]
    arguments = ["regions", DATA / "patients.csv", "--decision", "d", "--json", *options]
    assert run(*arguments, "--engine", "spark").json == run(*arguments).json


def test_parquet_of_every_type_gives_what_duckdb_gives(spark, tmp_path):
    rows = [
        (
            f"id{n}e\u0301",
            ["caf\u00e9", "cafe\u0301", None, "nan", " it's ${x} \\ ", "?"][n % 6],
            2**62 + n % 3,
            [1e7, 1e-5, -0.0, 0.0, float("nan"), None, 1e22][n % 7],
            decimal.Decimal(n % 4) / 4,
            datetime.date(2024, 1, 1 + n % 5),
            datetime.datetime(2024, 11, 3, 5 + n % 2, 30, tzinfo=datetime.UTC),  # one clock time twice in New York
            [["a", "b"], ["b", "a", "a"], [], None][n % 4],
            (n % 2, 1 + n % 3),
            n % 3 == 0,
            f"{n % 4}.0",
            [1e7, 0.5][n % 5 // 3],
            n % 2,
        )
        for n in range(40)
    ]
    schema = (
        "key string, `a.b c` string, big long, x double, part decimal(5, 2), day date, at timestamp, "
        "tags array<string>, span struct<low: int, high: int>, flag boolean, text string, d double, shard int"
    )
    spark.createDataFrame(rows, schema).write.partitionBy("shard").parquet(str(tmp_path / "cases"))
    options = {"id": "key", "question": {"relation": "dominance", "confidence": "granule", "delta": 0.7}}
    on_spark, on_duckdb = results(tmp_path / "cases", engine=spark, **options), results(tmp_path / "cases", **options)
    for found, expected in zip(on_spark, on_duckdb, strict=True):
        assert found == expected


def test_missing_strings_of_a_pandas_frame_stay_missing(spark):
    frame = pd.DataFrame({"a": ["x", None, "nan", float("nan"), "x"], "b": pd.array([1, 2, 2, 2, 1], "uint8")})
    frame["d"] = list("pqpqq")
    assert results(frame, engine=spark) == results(frame)


@pytest.mark.slow_on_spark
def test_the_same_seed_gives_the_same_reduct_in_a_few_statements_a_generation(spark, monkeypatch):
    table = sample(3, 40, ["nominal"] * 13, levels=3, classes=3, gaps=0, relation="equality", delta=0.7, loss={})
    monkeypatch.setattr(genetic, "GENERATIONS", 2)
    expected, statements = table.analysis().reduce("cost", seed=7).to_dict(), Statements()
    analysis = table.analysis(engine=spark, monitor=statements)
    assert analysis.reduce("cost", seed=7).to_dict() == expected
    criterion = method_named("cost", analysis.regions().granules)
    subsets = list(genetic.all_subsets(criterion.everything, frozenset()))
    criterion.scores(subsets[1000:1010])
    before = statements.count
    criterion.scores(subsets[2000:2200])
    assert statements.count - before == 1


def test_results_stay_on_the_cluster_and_replace_nothing_unasked(spark, run, tmp_path):
    spark.range(30).selectExpr("id AS key", "id % 3 AS a", "id % 3 = 0 AS d").createOrReplaceTempView("cases")
    arguments = ["regions", "cases", "--engine", "spark", "--decision", "d", "--id", "key"]
    assert run(*arguments, "--out", tmp_path / "out.parquet").code == 0
    assert list(pd.read_parquet(tmp_path / "out.parquet").key) == list(range(30))
    assert "--overwrite" in run(*arguments, "--out", tmp_path / "out.parquet").err
    assert [path.name for path in tmp_path.iterdir()] == ["out.parquet"]
    with sqlrough.load(spark, table="cases", decision="d", id="key") as table:
        regions = Analysis(table).regions()
        assert regions.to_spark().join(spark.table("cases"), "key").where("actual = d").count() == 30
        regions.to_table("triage")
        with pytest.raises(SqlroughError, match="exists"):
            regions.to_table("triage")
    assert spark.table("triage").where("region = 'positive'").count() == 30
    spark.sql("DROP TABLE triage")


def test_the_session_is_left_as_it_was_also_after_an_error(spark):
    frame = spark.range(20).selectExpr("id % 4 AS a", "id % 2 AS d").cache()
    frame.count()
    gc.collect()
    before = state(spark)
    with sqlrough.load(frame, decision="d") as table:
        assert Analysis(table).reduce().reduct == ["a"]
        with pytest.raises(SqlroughError, match="matching model does not run on Spark"):
            Analysis(table).fit(model="matching")
    with pytest.raises(SqlroughError, match="unknown column"):
        sqlrough.load(frame, decision="nothing")
    settings, views, stored = state(spark)
    assert (settings, views) == before[:2] and stored <= before[2]
    assert frame.storageLevel.useMemory


def test_exported_sql_gives_what_predict_gives(spark):
    frame = pd.read_csv(DATA / "wdbc.csv").iloc[::8, [20, 21, 27, 30]].assign(key=range(72))
    model = Analysis(sqlrough.load(frame, decision="diagnosis", id="key"), target="malignant").fit()
    spark.createDataFrame(frame).createOrReplaceTempView("biopsies")
    found = spark.sql(model.sql("biopsies", dialect="spark")).orderBy("key").toPandas()
    expected = model.predict(frame).df()
    assert list(found.region) == list(expected.region)
    assert list(found.confidence) == pytest.approx(list(expected.confidence))


def test_a_url_is_read_by_spark(spark, tmp_path, run):
    spark.range(9).selectExpr("id % 3 AS a").write.parquet(str(tmp_path / "cases"))
    assert sqlrough.load((tmp_path / "cases").as_uri(), engine=spark).rows == 9
    (tmp_path / "cases" / "_delta_log").mkdir()
    for source, cause in {(tmp_path / "cases").as_uri(): "Delta", "typo.csv": "no such file", "a/b": "exist"}.items():
        outcome = run("describe", source, "--engine", "spark")
        assert outcome.code == 2 and cause in outcome.err


@pytest.mark.parametrize(
    "question", [{"relation": "dominance", "confidence": "granule", "plan": "bitmap"}, {"bins": 5}]
)
def test_no_task_sorts_all_the_rows(question, spark, monkeypatch):
    monkeypatch.setattr("sqlrough.engines.spark.engine.Spark.most_sorted_rows", 20)
    frame = pd.read_csv(DATA / "wdbc.csv").iloc[::5, [0, 1, 6, 30]]
    frame.iloc[::2, 2] = 0  # a value that gets a bin of its own
    found, expected = (
        Analysis(sqlrough.load(frame, decision="diagnosis", engine=each), **question).regions()
        for each in (spark, "duckdb")
    )
    assert found.df().equals(expected.df())
    assert "REPARTITION_BY_RANGE" in found.sql and "OVER (ORDER BY value" not in found.sql
