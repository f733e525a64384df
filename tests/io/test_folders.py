"""Parquet as pandas, Hive and Spark leave it."""

import datetime

import duckdb
import pandas as pd
import pytest

import sqlrough
from sqlrough import SqlroughError

import samples


@pytest.fixture
def lake(tmp_path):
    def lake(*names, columns="1 AS a"):
        for number, name in enumerate(names):
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            duckdb.sql(f"SELECT {number} AS d, {columns}").write_parquet(str(path))
        return tmp_path

    return lake


def column(source, name, engine="duckdb"):
    """Its values in row order."""
    with sqlrough.load(source, decision=name, engine=samples.SPARK if engine == "spark" else engine) as table:
        typed = table.typed
        shown = {"row_no": "row_no", "cell": typed.decision.parsed[0]}
        return [cell for _, cell in sorted(typed.engine.fetch("results/columns", cells=typed.cells.rel, shown=shown))]


@pytest.mark.engines(every=2)
@pytest.mark.parametrize(
    ("files", "source", "name", "expected"),
    [
        (["a=7/t/k=1/p.parquet", "a=7/t/k=2/p.parquet"], "a=7/t", "a", [1, 1]),
        (["a=7/p.parquet", "a=7/q.parquet"], "a=7", "a", [1, 1]),
        (["t/year=2024/p.parquet"], "t/year=2024", "year", [2024]),
        (["t/year=2024/p.parquet"], "t", "year", [2024]),
        (["t/year=2023/x/p.parquet", "t/year=2024/x/p.parquet"], "t", "year", [2023, 2024]),
        (["t/year=2023/p.parquet", "t/year=2024/p.parquet"], "t/year=*", "year", [2023, 2024]),
        (["t/p.parquet", "t/year=2024/p.parquet"], "t", "year", [None, 2024]),
        (["t/000000_0", "t/000001_0", "t/p.parquet", "t/p.parquet.bak"], "t", "d", [0, 1, 2]),
        (["t/000000_0"], "t/000000_0", "d", [0]),
        (["t/_temporary/0/p.parquet", "t/k=1/p.parquet", "t/k=1/_p.parquet"], "t/**/*.parquet", "d", [1]),
        (["t/_tmp.k=1/p.parquet", "t/k=NULL/p.parquet"], "t", "k", ["NULL"]),
        (["t/p.part"], "t/*.part", "d", [0]),
        (["t/_k=1/p.parquet"], "t", "_k", [1]),
        (["t/k=1/p.parquet", "t/k=__HIVE_DEFAULT_PARTITION__/p.parquet"], "t", "k", [1, None]),
        (["t/k=007/p.parquet", "t/k=7/p.parquet"], "t", "k", ["007", "7"]),
        (["t/k=a%2Fb/p.parquet", "t/k=it's so/p.parquet"], "t", "k", ["a/b", "it's so"]),
        (["t/k=2024-02-01/p.parquet"], "t", "k", [datetime.date(2024, 2, 1)]),
    ],
)
def test_folders(files, source, name, expected, lake, engine):
    assert column(lake(*files) / source, name, engine) == expected


@pytest.mark.spark
def test_folders_that_spark_finds_itself(lake, spark):
    folder = lake("a=7/t/k=007/x/p.parquet", "a=7/t/k=7/x/p.parquet", "a=7/t/_temporary/p.parquet") / "a=7/t"
    with sqlrough.load(f"file:{folder}", decision="d", engine=spark) as table:
        assert [(each.name, each.distinct) for each in table.describe().columns] == [("d", 2), ("a", 1), ("k", 2)]


@pytest.mark.spark
@pytest.mark.parametrize("zone", [None, "Europe/Oslo"])
def test_nanoseconds_on_spark(zone, tmp_path, spark):
    times = pd.to_datetime([2001, 1001, 3001], unit="ns").tz_localize(zone)
    pd.DataFrame({"x": times, "d": 0}).to_parquet(path := tmp_path / "t.parquet")
    on_duckdb, on_spark = (
        sqlrough.Analysis(sqlrough.load(path, decision="d", engine=each), relation="dominance", confidence="granule")
        for each in ("duckdb", spark)
    )
    assert list(on_spark.regions().df().granule) == list(on_duckdb.regions().df().granule) == [2, 3, 1]


def test_columns_named_like_duckdbs_own(lake):
    assert column(lake("k=1/p.parquet", "k=2/p.parquet", columns="5 AS file_index"), "k") == [1, 2]


@pytest.mark.parametrize("source", ["t/*/*.parquet"])
def test_links_are_followed_once(source, lake):
    folder = lake("t/k=1/p.parquet", "elsewhere/p.parquet")
    for link, target in (("t/k=2", "elsewhere"), ("t/latest", "t/k=1"), ("t/k=1/up", "t")):
        (folder / link).symlink_to(folder / target)
    assert column(folder / source, "k") == [1, 2]


def test_a_categorys_order_comes_from_the_part_that_has_all_of_it(tmp_path):
    pytest.importorskip("pyarrow")
    for name, cells in enumerate([[], ["low", "high"], ["low", "mid", "high"]]):
        order = pd.Categorical(cells, cells or ["low"], ordered=True)
        pd.DataFrame({"x": order, "d": 0}).to_parquet(tmp_path / f"{name}.parquet")
    analysis = sqlrough.Analysis(sqlrough.load(tmp_path, decision="d"), relation="dominance", confidence="granule")
    assert list(analysis.regions().df().granule) == [5, 2, 5, 3, 2]


def test_notes_beside_the_parts_are_skipped(lake, save):
    save("Exported on Monday.", "t/README"), save("", "t/_SUCCESS")
    assert column(lake("t/p.parquet") / "t", "d") == [0]


@pytest.mark.parametrize("mark", ["_delta_log/0.json", "metadata/v1.metadata.json"])
@pytest.mark.parametrize("source", ["t/*/*.parquet", "t/k=1", "**/*.parquet", ""])
def test_a_versioned_tables_files_are_refused(mark, source, lake, save):
    save("{}", f"t/{mark}")
    with pytest.raises(SqlroughError, match="no longer has"):
        sqlrough.load(lake("t/k=1/p.parquet") / source)


def test_pandas_row_labels_are_no_attribute(tmp_path):
    pytest.importorskip("pyarrow")
    frame = pd.DataFrame({"x": [1, 2, 1, 2], "d": [0, 1, 0, 1]}, index=[0, 1, 5, 7])
    frame.to_parquet(path := tmp_path / "t.parquet")
    assert sqlrough.load(path, decision="d").attributes == ["x"]
    regions = sqlrough.Analysis(sqlrough.load(path, decision="d", id="__index_level_0__")).regions()
    assert list(regions.df().iloc[:, 0]) == [0, 1, 5, 7]


def test_the_order_of_a_category_of_numbers_is_never_guessed(tmp_path):
    pytest.importorskip("pyarrow")
    grades = pd.Categorical([1, 2, 3], [3, 2, 1], ordered=True)
    pd.DataFrame({"x": grades, "d": 0}).to_parquet(path := tmp_path / "t.parquet")
    table = sqlrough.load(path, decision="d")
    assert table.describe().columns[0].kind == "ordinal"
    with pytest.raises(SqlroughError, match="x=ordinal"):
        sqlrough.Analysis(table, relation="dominance")
    table = sqlrough.load(path, decision="d", kinds="x=ordinal")
    assert list(sqlrough.Analysis(table, relation="dominance", confidence="granule").regions().df().granule) == [
        3,
        2,
        1,
    ]
