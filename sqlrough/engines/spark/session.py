"""Spark: a private copy of the user's session, which shares its cluster but not its settings or views."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark import StorageLevel
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from sqlrough.engines.base import Engine, Item, Output, Row
from sqlrough.engines.cells import Rel
from sqlrough.engines.duckdb.engine import DuckDB, first_line
from sqlrough.engines.types import TEXT, family_of, from_spark, spelled
from sqlrough.errors import SqlroughError
from sqlrough.theory import Family
from sqlrough.theory.limits import MOST_LINES_TO_DRIVER

_SIDE_BY_SIDE = 8
_ROWS_IN_PARTITION = 250_000
_SETTINGS = {
    # The limit on rows keeps every sum within 63 bits, and checking each addition would cost a third of the time.
    "spark.sql.ansi.enabled": "false",
    "spark.sql.ansi.enforceReservedKeywords": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.timestampType": "TIMESTAMP_LTZ",
    "spark.sql.parser.escapedStringLiterals": "false",
    # A small table can be much work, so partitions must not be merged by their size.
    "spark.sql.adaptive.coalescePartitions.enabled": "false",
    # Inferring filters through long chains of bit operations takes longer than running them.
    "spark.sql.constraintPropagation.enabled": "false",
    # Java's optimising compiler gives up on functions with as many arguments as the bitmap join has words.
    "spark.sql.codegen.splitConsumeFuncByOperator": "false",
    "spark.sql.codegen.aggregate.splitAggregateFunc.enabled": "false",
    "spark.sql.codegen.maxFields": "200",
    "spark.sql.execution.arrow.localRelationThreshold": "0",
}


@contextmanager
def spark_failures() -> Iterator[None]:
    """Spark's own reason, without its stack."""
    try:
        yield
    except (PySparkException, Py4JJavaError) as error:
        java = getattr(error, "java_exception", None)
        raise SqlroughError(f"Spark: {first_line(Exception(java.toString()) if java else error)}") from error


def _portable(type: str) -> str:
    """The nearest type that Spark has too."""
    if family_of(type) is Family.DURATION:
        raise SqlroughError(f"Spark cannot take a column of type {type}. Give it as numbers.")
    return TEXT if family_of(type) in (Family.TEXT, Family.OTHER) else from_spark(spelled(type, "spark"))


class SparkSql(Engine):
    dialect = "spark"
    threads = 1  # one statement fills the cluster

    def __init__(self, session: SparkSession, local: DuckDB) -> None:
        super().__init__(local.monitor)
        self.users_session, self._local, self._context = session, local, session.sparkContext
        self._session = SparkSession(self._context, session._jsparkSession.cloneSession())
        for name, value in _SETTINGS.items():
            self._session.conf.set(name, value)
        self._held: dict[str, ExitStack] = {}
        self._closed = False
        # Work tables are never computed again, since ties and row ids could then fall otherwise and spoil the
        # counts. A second copy lets a run outlive an executor.
        alone = str(self._context.master).partition("[")[0] == "local"
        self._level = StorageLevel(True, True, False, False, 1 if alone else 2)
        self._partitions = 0
        self.size_for(0)

    @property
    def local(self) -> DuckDB:
        return self._local

    def size_for(self, rows: int) -> None:
        """Fit the number of partitions to the table."""
        cores = self.cores = self._context.defaultParallelism
        wanted = min(cores, 1 + rows // 1000) + cores * (rows // (cores * _ROWS_IN_PARTITION))
        self._partitions = max(self._partitions, wanted)
        self._session.conf.set("spark.sql.shuffle.partitions", str(self._partitions))

    def each(self, work: Callable[[Item], Output], items: Sequence[Item]) -> list[Output]:
        # Most of a small query's time is waiting, so several share it.
        if len(items) < 2:
            return [work(item) for item in items]
        with ThreadPoolExecutor(_SIDE_BY_SIDE) as pool:
            return list(pool.map(work, items))

    def frame(self, rows: Rel) -> DataFrame:
        return self._sql(self.render("results/all", rows=rows))

    def _sql(self, select: str) -> DataFrame:
        if self._closed:
            raise SqlroughError("The table is closed. Fetch or write its results before you close it.")
        self._announce(select)
        try:
            return self._session.sql(select)
        except AnalysisException as error:  # not one of the failures that become messages, since it is ours
            raise RuntimeError(f"Spark rejects our SQL: {error}") from error

    def register(self, frame: DataFrame, snapshot: bool) -> Rel:
        """A DataFrame of the user's session. One that may give other rows when it runs again needs a `snapshot`."""
        name, rows = self.new_name("source"), 0
        held = self._held[name] = ExitStack()
        if snapshot:
            frame, rows = self._checkpoint(frame, held)
        self._moved(frame, self._session).createTempView(name)
        return self._owned(Rel(name, rows))

    def place(self, location: str) -> tuple[Any, Any]:
        """Hadoop's file system and path."""
        session: Any = self.users_session
        path = session._jvm.org.apache.hadoop.fs.Path(location)
        files = path.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
        return files, files.makeQualified(path)

    def from_local(self, rows: Rel) -> Rel:
        self._drop_unused()
        found, name = self.local.relation(rows), self.new_name("sent")
        types = {column: _portable(str(type)) for column, type in zip(found.columns, found.types, strict=True)}
        table = self.local.relation(self.local.query("results/cast", rows=rows, types=types)).to_arrow_table()
        self.size_for(table.num_rows)
        with spark_failures():
            frame = self._session.createDataFrame(table, from_arrow_schema(table.schema, prefer_timestamp_ntz=True))
            return self._owned(Rel(name, self._keep(name, frame.coalesce(self._partitions))))

    def to_local(self, rows: Rel) -> Rel:
        if rows.rows > MOST_LINES_TO_DRIVER:
            raise SqlroughError(
                f"{rows.rows:,} lines are more than the {MOST_LINES_TO_DRIVER:,} that may come to Spark's driver. "
                "Write Parquet or a table."
            )
        with spark_failures():
            return self.local.copy_of(self.frame(rows).toArrow())

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.local.close()
            while self._held and self._context._jsc is not None:  # the user may have stopped Spark already
                self._held.popitem()[1].close()

    def _moved(self, frame: DataFrame, session: SparkSession) -> DataFrame:
        """The same rows in another session, by way of a view that all sessions see for a moment."""
        view = f"sqlrough_{uuid.uuid4().hex}"
        frame.createGlobalTempView(view)
        try:
            return session.table(f"{self._session.conf.get('spark.sql.globalTempDatabase')}.{view}")
        finally:
            # The public call would also uncache the user's own DataFrame, if it has the same plan.
            self._session._jsparkSession.sessionState().catalog().dropGlobalTempView(view)

    def _checkpoint(self, frame: DataFrame, held: ExitStack) -> tuple[DataFrame, int]:
        """Unlike a cache, a checkpoint also cuts the plan short, which would otherwise grow with every step."""
        stored = frame.localCheckpoint(eager=False, storageLevel=self._level)
        blocks: Any = stored._jdf.queryExecution().analyzed().rdd()
        held.callback(blocks.context().unpersistRDD, blocks.id(), False)
        return stored, int(blocks.count())

    def _keep(self, name: str, frame: DataFrame) -> int:
        held = self._held[name] = ExitStack()
        stored, rows = self._checkpoint(frame, held)
        if self._partitions == 1 and rows < _ROWS_IN_PARTITION:
            stored = stored.coalesce(1).limit(rows + 1)  # tells Spark its size, and that it needs no shuffle
        stored.createTempView(name)
        return rows

    def _create(self, name: str, select: str) -> int:
        with spark_failures():
            return self._keep(name, self._sql(select))

    def _fetch(self, select: str) -> list[Row]:
        with spark_failures():
            return list(map(tuple, self._sql(select).collect()))

    def _drop(self, name: str) -> None:
        if held := self._held.pop(name, None):
            self._session._jsparkSession.sessionState().catalog().dropTempView(name)
            held.close()
