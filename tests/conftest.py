import json
import math
import os
import shutil
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from sqlrough.cli.app import app

import samples

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all-on-spark", action="store_true", help="Run every case on Spark, not only a sample.")
    parser.addoption("--master", default="local[2]", help="The master of the Spark session for tests.")
    parser.addoption("--every", type=int, default=1, help="Run every nth of each test's cases, and no slow test.")
    parser.addoption("--others", action="store_true", help="Run only the cases that --every leaves out.")
    parser.addoption(
        "--seeds", type=float, default=1, help="Run only this share of each test's seeds, from the lowest."
    )


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("engines"):
        metafunc.parametrize("engine", ["duckdb", pytest.param("spark", marks=pytest.mark.spark)], indirect=True)


def pytest_collection_modifyitems(config, items):
    """A case takes a hundred times as long on Spark, so a marker's `every=n` runs only each nth there."""
    seen, kept = Counter(), []
    for item in items:
        on_spark = bool(item.get_closest_marker("spark"))
        sparse = item.get_closest_marker("engines") or item.get_closest_marker("sampled_on_spark")
        every = config.getoption("every")
        if on_spark and not config.getoption("all_on_spark"):
            if item.get_closest_marker("slow_on_spark"):
                continue
            every *= sparse.kwargs.get("every", 1) if sparse else 1
        seen[item.function, on_spark] += 1
        turn = seen[item.function, on_spark] + (on_spark and sparse is not None and every // 2)
        quick = config.getoption("every") == 1 or not item.get_closest_marker("slow")
        if (quick and turn % every == 1 % every) != config.getoption("others"):
            kept.append(item)
    items[:] = with_lowest_seeds(kept, config.getoption("seeds"))


def with_lowest_seeds(items, share):
    """By seed and not by place, so that every plan and method of a test still runs."""
    seed_of = {item: item.callspec.params["seed"] for item in items if "seed" in item.fixturenames}
    seeds = defaultdict(set)
    for item, seed in seed_of.items():
        seeds[item.function].add(seed)
    lowest = {test: sorted(own)[: math.ceil(share * len(own))] for test, own in seeds.items()}
    return [item for item in items if item not in seed_of or seed_of[item] in lowest[item.function]]


@pytest.fixture(scope="session")
def spark(pytestconfig, tmp_path_factory):
    pyspark = pytest.importorskip("pyspark.sql", reason="Spark's tests need the extra: pip install '.[spark]'")
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark's tests need Java 17 or later")
    folder = tmp_path_factory.mktemp("spark")
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable, "SPARK_WORKER_DIR": str(folder)}
    options = {
        "spark.master": pytestconfig.getoption("master"),
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "2g",
        # Short work gains nothing from Java's slow compiler, or from a collector with threads of its own.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=400m",
        # Buffers of the default size would mostly be cleared and collected unused.
        "spark.buffer.pageSize": "1m",
        "spark.broadcast.blockSize": "64k",
        "spark.sql.codegen.cache.maxEntries": "2000",
        # Spark keeps a record of each statement even without its pages, and thousands of them fill the heap.
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.ui.retainedExecutions": "1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.sql.session.timeZone": "America/New_York",
        "spark.sql.shuffle.partitions": "3",
    }
    session = pyspark.SparkSession.builder.config(map=options).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(autouse=True)
def engine(request, monkeypatch):
    """The engine that sample tables load on."""
    name = getattr(request, "param", "duckdb")
    if name == "spark":
        monkeypatch.setattr(samples, "SPARK", request.getfixturevalue("spark"))
    return name


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run():
    """Runs the command line. Anything but an exit fails the test with its traceback."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def save(tmp_path):
    def save(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
