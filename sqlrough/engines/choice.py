"""Which engine to use, and starting Spark if the user has no session."""

import atexit
import os
import shutil
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, TypedDict

from sqlrough.engines.base import Engine, Monitor
from sqlrough.engines.duckdb.engine import DuckDB, first_line
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.theory import choose

_JAVA = "Spark needs Java 17 or later. Install it (on Debian: apt install default-jre-headless), or set JAVA_HOME."
_ON_ITS_OWN: Mapping[str, str] = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
}


class EngineName(StrEnum):
    DUCKDB = "duckdb"
    SPARK = "spark"


class Resources(TypedDict, total=False):
    """Where the work runs. `engine` is a name or a SparkSession; Spark is the default for Spark's own sources."""

    engine: Any
    master: str | None
    threads: int | None
    memory_limit: str | None
    monitor: Monitor | None


def is_sparks(source: object) -> bool:
    return type(source).__module__.startswith("pyspark.sql")


def open_engine(
    source: Any,
    engine: Any = None,
    master: str | None = None,
    threads: int | None = None,
    memory_limit: str | None = None,
    monitor: Monitor | None = None,
) -> Engine:
    given = next((each for each in (source, engine) if is_sparks(each)), None)
    name = choose(EngineName, "spark" if is_sparks(engine) else engine or ("spark" if given else "duckdb"), "--engine")
    if name is EngineName.DUCKDB:
        if given or master:
            raise SqlroughError(f"{'A Spark source' if given else '--master'} needs --engine spark.")
        return DuckDB(threads, memory_limit, monitor)
    for module in ("pyspark", "pyarrow"):
        import_extra(module, "spark")
    if threads is not None or memory_limit is not None:
        raise SqlroughError(
            "--threads and --memory-limit are DuckDB's. For Spark give --master 'local[2]', or set SPARK_DRIVER_MEMORY."
        )
    session = _session(master) if given is None else given.sparkSession if hasattr(given, "schema") else given
    if ".connect" in type(session).__module__:
        raise SqlroughError("Spark Connect is not supported. Pass a classic session, or run under spark-submit.")
    from sqlrough.engines.spark.engine import Spark

    return Spark(session, DuckDB(monitor=monitor))


def _session(master: str | None) -> Any:
    from pyspark import SparkConf, SparkContext
    from pyspark.sql import SparkSession

    if running := SparkSession._instantiatedSession:
        if master not in (None, running.sparkContext.master):
            raise SqlroughError(f"Spark already runs on {running.sparkContext.master}, so the master cannot change.")
        return running
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise SqlroughError(_JAVA)
    if (master or "").startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    os.environ.setdefault("SPARK_DRIVER_MEMORY", "4g")  # the configuration at hand still wins
    try:
        SparkContext._ensure_initialized()  # only Java can read that configuration
    except Exception as error:
        raise SqlroughError(f"{first_line(error)} {_JAVA}") from error
    conf = SparkConf().setMaster(master) if master else SparkConf().setIfMissing("spark.master", "local[*]")
    quiet = {"spark.log.level": "ERROR"}
    for name, value in (quiet | dict(_ON_ITS_OWN if str(conf.get("spark.master")).startswith("local") else {})).items():
        conf.setIfMissing(name, value)
    from sqlrough.engines.spark.session import spark_failures

    with spark_failures():
        session = (
            SparkSession.builder.appName("sqlrough")
            .config(conf=conf.set("spark.ui.showConsoleProgress", "false"))
            .getOrCreate()
        )
    atexit.register(session.stop)  # it is ours, and a cluster should hear that we have finished
    return session
