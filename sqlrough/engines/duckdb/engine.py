"""DuckDB: a private in-memory database that spills to a temporary folder."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from sqlrough.engines.base import Columns, Engine, Item, Monitor, Output, Row
from sqlrough.engines.cells import Rel
from sqlrough.engines.templates import render
from sqlrough.errors import SqlroughError
from sqlrough.theory import whole

OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}
"""Settings for every connection that we open: DuckDB must not download anything."""
_DUCKDBS_SHARE = 0.7
"""The memory limit is for the whole process, and DuckDB overshoots its own by about a quarter."""
_LEAST_BYTES = 90_000_000


class ArrowStream:
    """Shows only an object's Arrow stream, which lets rows pass between connections without pyarrow."""

    def __init__(self, source: Any) -> None:
        self.source = source

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.source.__arrow_c_stream__()


def first_line(error: Exception) -> str:
    """DuckDB's own reason, without the query that it quotes."""
    return str(error).strip().partition("\n")[0]


@contextmanager
def blaming_source() -> Iterator[None]:
    """While a source is read, what DuckDB objects to is in the source, unless it objects to our SQL."""
    try:
        yield
    except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException, duckdb.InternalException):
        raise
    except duckdb.Error as error:
        raise SqlroughError(first_line(error)) from error


def _bytes_of(limit: str) -> float:
    if size := re.fullmatch(r"\s*([0-9]{1,12}(?:\.[0-9]+)?)\s*([KMGT])(i?)B\s*", limit, re.IGNORECASE):
        return float(size[1]) * float((1024 if size[3] else 1000) ** " KMGT".index(size[2].upper()))
    raise SqlroughError(f"--memory-limit must be a size such as 2GB, not {limit!r}.")


def _open_cursor(connection: duckdb.DuckDBPyConnection, local: threading.local, cursors: list[Any]) -> None:
    local.cursor = connection.cursor()
    local.cursor.execute(render("duckdb", "dialects/duckdb_session"))
    cursors.append(local.cursor)


class DuckDB(Engine):
    dialect, keeps_order = "duckdb", True
    widest_word = 127 if int(duckdb.__version__.partition(".")[0]) >= 2 else 63

    def __init__(
        self, threads: int | None = None, memory_limit: str | None = None, monitor: Monitor | None = None
    ) -> None:
        super().__init__(monitor)
        self.config = dict(OFFLINE)
        if threads is not None:
            self.config["threads"] = whole(threads, "--threads", 1, 1024)
        self.most_bytes = None if memory_limit is None else _DUCKDBS_SHARE * _bytes_of(str(memory_limit))
        if self.most_bytes is not None:
            self.config["memory_limit"] = f"{self.most_bytes:.0f}B"
        self._scratch = TemporaryDirectory(prefix="sqlrough-")
        self.folder = Path(self._scratch.name)
        self.connection = duckdb.connect(config=self.config | {"temp_directory": str(self.folder / "spill")})
        self._local = threading.local()
        self._cursors: list[duckdb.DuckDBPyConnection] = []
        self._closed = self._stopping = False
        self.scans: list[Rel] = []
        """The files that are read in place, whose damage may come to light in any statement."""
        [(self.threads,)] = self.connection.execute(self.render("dialects/duckdb_setup")).fetchall()
        self.cores = self.threads
        # The threads must not refer to the engine, or one that is never closed would never be collected.
        shared = (self.connection, self._local, self._cursors)
        self._pool = ThreadPoolExecutor(self.threads, initializer=_open_cursor, initargs=shared)

    @staticmethod
    def of(engine: Engine) -> "DuckDB":
        assert isinstance(engine.local, DuckDB)
        return engine.local

    def leave_room(self, size: int) -> None:
        """Give up so many bytes of the memory limit, if they can be spared, to another library in this process."""
        if self.most_bytes is not None:
            least = min(self.most_bytes / 2, _LEAST_BYTES)
            self.run(self.render("read/memory_limit", size=int(max(self.most_bytes - size, least))))

    def each(self, work: Callable[[Item], Output], items: Sequence[Item]) -> list[Output]:
        # DuckDB gives a table of one row group one thread, so small work shares the cores by cursors.
        if len(items) < 2 or self._closed:
            return [work(item) for item in items]
        tasks, nested = [partial(work, item) for item in items], hasattr(self._local, "cursor")
        futures = [self._pool.submit(lambda place: tasks[place](), place) for place in range(len(tasks))]
        try:
            # One of the pool's own threads must not wait for work that no other has begun.
            own = {place: tasks[place]() for place, future in enumerate(futures) if nested and future.cancel()}
            return [own[place] if place in own else future.result() for place, future in enumerate(futures)]
        except BaseException:
            running = [future for future in futures if not future.cancel()]
            if nested:  # an interruption might reach the caller before the cause does
                wait(running)
            else:
                self._stop(running)
            raise
        finally:
            tasks.clear()  # a cancelled future stays in the queue, and must not keep work tables alive

    def _stop(self, running: Sequence[Future[Any]]) -> None:
        """Work that is between two statements would miss an interruption, so it may begin no other."""
        self._stopping = True
        try:
            while wait(running, timeout=0.02).not_done:
                for cursor in self._cursors:
                    cursor.interrupt()
        finally:
            self._stopping = False

    @contextmanager
    def connected(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """This thread's connection. Failures that are not ours to fix become messages."""
        if self._closed:
            raise SqlroughError("The table is closed. Fetch or write its results before you close it.")
        connection = getattr(self._local, "cursor", self.connection)
        if self._stopping and connection is not self.connection:
            raise CancelledError
        try:
            yield connection
        except duckdb.OutOfMemoryException as error:
            raise SqlroughError(f"{first_line(error)}. Raise --memory-limit or lower --threads.") from error
        except duckdb.IOException as error:
            raise SqlroughError(first_line(error)) from error
        except duckdb.Error as error:
            for scan in () if isinstance(error, duckdb.InterruptException) else self.scans:
                try:
                    connection.execute(self.render("read/every_cell", source=scan)).fetchall()
                except duckdb.Error as damage:
                    raise SqlroughError(f"The Parquet data is damaged: {first_line(damage)}") from damage
            raise
        except RuntimeError as error:
            if isinstance(error.__cause__, KeyboardInterrupt) or str(error) == "Query interrupted":
                connection.interrupt()
                raise KeyboardInterrupt from None
            raise

    def run(self, sql: str) -> list[Row]:
        self._announce(sql)
        with self.connected() as connection:
            return connection.execute(sql).fetchall()

    def fetch_columns(self, template: str, /, **parameters: object) -> Columns:
        self._announce(sql := self.render(template, **parameters))
        with self.connected() as connection:
            return list(connection.execute(sql).fetchnumpy().values())

    def relation(self, select: Rel) -> duckdb.DuckDBPyRelation:
        with self.connected() as connection:
            return connection.sql(f"FROM {select}")

    def register(self, data: Any, once: bool = False) -> Rel:
        """A DataFrame to scan from any thread or, `once`, a frame or stream to copy and let go of."""
        name = self.new_name("source")
        if once:
            self.connection.register(name, data)
        else:
            self.connection.from_df(data).create_view(name)
        return self._owned(Rel(name))

    def copy_of(self, data: Any) -> Rel:
        """A work table with the rows of a DataFrame or an Arrow table."""
        source = self.register(data, once=True)
        return self.table("results/all", rows=source)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._pool.shutdown()
            self.connection.close()
            self._scratch.cleanup()

    def _create(self, name: str, select: str) -> int:
        return int(self.run(f"CREATE TABLE {name} AS\n{select}")[0][0])

    def _fetch(self, select: str) -> list[Row]:
        return self.run(select)

    def _drop(self, name: str) -> None:
        with self.connected() as connection:
            connection.execute(f"DROP {'VIEW IF EXISTS' if name.startswith('source_') else 'TABLE'} {name}")
