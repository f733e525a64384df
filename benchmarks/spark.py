"""Dominance regions on Spark, beside the plain self-join on the same Spark, on one core and on two.

python benchmarks/spark.py [ROWS]
"""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import tables
from timing import Timing, best_of

import sqlrough

PROBED_SHARE = 25
"""The plain join is timed for one probe in so many, and scaled."""


def ours(source: Path, cores: int, **question: str) -> sqlrough.Regions:
    with sqlrough.load(source, decision="d", engine="spark", master=f"local[{cores}]") as table:
        return sqlrough.Analysis(table, **question).regions()


def plain_join(source: Path, cores: int, columns: int) -> int:
    from pyspark.sql import SparkSession

    spark = SparkSession.active()
    spark.read.parquet(str(source)).repartition(cores).localCheckpoint().createOrReplaceTempView("t")
    matches = " AND ".join(f"y.a{place} >= x.a{place}" for place in range(columns))
    return spark.sql(f"""
        SELECT sum(size), sum(hits) FROM (
            SELECT /*+ BROADCAST(y) */ x.id, count(*) AS size, sum(y.d) AS hits
            FROM (SELECT * FROM t WHERE id % {PROBED_SHARE} = 0) AS x JOIN t AS y ON {matches} GROUP BY x.id)
    """).collect()[0][0]


def twice(work: Callable[[], object]) -> Timing:
    """Java is still compiling during the first runs."""
    return min((best_of(work) for _ in range(2)), key=lambda timing: timing.seconds)


def on_cores(folder: Path, cores: int) -> str:
    question, start = {"relation": "dominance", "confidence": "granule"}, time.perf_counter()
    dominance = partial(ours, folder / "criteria.parquet", cores, **question)
    dominance()
    cold, warm = time.perf_counter() - start, twice(dominance)
    plain = twice(partial(plain_join, folder / "numbered.parquet", cores, 10))
    with sqlrough.load(folder / "criteria.parquet", decision="d") as table:
        expected = sqlrough.Analysis(table, **question).regions()
        assert warm.result.to_dict() == expected.to_dict()
        assert plain.result == expected.df().granule[::PROBED_SHARE].sum()
    equality, scaled = best_of(partial(ours, folder / "uniform.parquet", cores)), plain.seconds * PROBED_SHARE
    times = [f"{each:.1f}" for each in (cold, warm.seconds, scaled, scaled / warm.seconds, equality.seconds)]
    return f"| {cores} | {' | '.join(times)} |"


def main(rows: int) -> None:
    print("| cores | first run, s | dominance, s | plain join, s | ratio | equality, s |\n|" + " --- |" * 6)
    with tempfile.TemporaryDirectory() as name:
        folder, criteria = Path(name), tables.criteria(rows)
        criteria.to_parquet(folder / "criteria.parquet")
        criteria.assign(id=range(rows)).to_parquet(folder / "numbered.parquet")
        tables.uniform(10 * rows).to_parquet(folder / "uniform.parquet", row_group_size=rows // 2)
        for cores in (1, 2):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                print(pool.submit(on_cores, folder, cores).result(), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200_000)
