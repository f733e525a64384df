"""Any database that has an ADBC driver. PostgreSQL and SQLite add what is particular to them."""

import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from sqlrough.engines import ArrowStream, Cells, DuckDB, Rel
from sqlrough.engines.base import Output
from sqlrough.engines.templates import macros, name_parts, quote
from sqlrough.errors import SqlroughError, no_such_table
from sqlrough.io.options import Expected, Reading
from sqlrough.io.stores.streams import Selection, blaming_store, streaming
from sqlrough.theory.kinds import MEMBERSHIP_NAMES

_BACKTICKS = re.compile("bigquery|databricks|mysql|maria|spark", re.IGNORECASE)


class Database:
    template = "stores/adbc"

    def __init__(self, connection: Any, engine: DuckDB, vendor: str) -> None:
        self.connection, self.engine = connection, engine
        self.sql, self._plain = macros("postgres", self.template), macros("postgres", Database.template)
        self._interrupted = False
        self._quotation = "`" if _BACKTICKS.search(vendor) else '"'

    def read(self, reading: Reading, expected: Expected) -> Cells:
        def read() -> Cells:
            source, table = self._source(reading)
            schema = self.schema(self._plain.no_rows(source))
            cells = self.read_columns(source, table, schema, Selection(schema.names, expected))
            return replace(cells, table=table and source)

        with blaming_store("Cannot read the table" if reading.query is None else "--query"):
            return self._interruptible(read)

    def _interruptible(self, work: Callable[[], Output]) -> Output:
        """Python hears of Ctrl-C and SIGTERM only in its main thread, and not while that waits for a driver."""
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(work)
            try:
                while wait([result], timeout=0.1).not_done:  # a signal does not always end a wait
                    pass
            except BaseException:
                self._interrupted = True
                while not result.done():
                    self.engine.connection.interrupt()
                    with suppress(Exception):
                        self.connection.adbc_cancel()
                    wait([result], timeout=0.1)
                raise
            return result.result()

    def schema(self, select: str) -> Any:
        with self.reader(select) as empty:
            return empty.read_all().schema

    def read_columns(self, source: str, table: str | None, schema: Any, selection: Selection) -> Cells:
        """`source` is SQL to select from, and `schema` has the driver's types for all its columns."""
        with self.rows(self._plain.select(source, map(self.quoted, selection.given))) as rows:
            return selection.cells(self.engine, rows)

    def _source(self, reading: Reading) -> tuple[str, str | None]:
        reading.refuse_table_and_query()
        if reading.query is not None:
            return self._plain.subquery(reading.query.strip().rstrip("; \t\n")), None
        if reading.table is not None and (found := self.find(reading.table)):
            return found, reading.table
        names = self.tables()
        if reading.table is None and len(names) == 1 and (found := self.find(names[0])):
            return found, names[0]
        raise no_such_table(reading.table, names)

    def find(self, name: str) -> str | None:
        """SQL for a table. Plain words stay unquoted, so that the database applies its own rule for case."""
        return ".".join(part if re.fullmatch(r"[A-Za-z_]\w*", part) else self.quoted(part) for part in name_parts(name))

    def tables(self) -> list[str]:
        raise SqlroughError("Say what to read with table= or query=.")

    def check_name(self, name: str, overwrite: bool) -> None:
        """Refuse a name that a new table cannot have."""

    def write(self, rows: Rel, name: str, overwrite: bool) -> None:
        def write() -> None:
            with self.transaction():
                self.check_name(name, overwrite)
                self.create(rows, self.types_of(rows), name, overwrite)

        with blaming_store(f"Cannot write the table {name!r}"):
            self._interruptible(write)

    def types_of(self, rows: Rel) -> dict[str, Any]:
        found = self.engine.relation(rows)
        return dict(zip(found.columns, found.types, strict=True))

    def create(self, rows: Rel, types: Mapping[str, Any], name: str, overwrite: bool) -> None:
        """`types` has DuckDB's for each column."""
        *schema, table = name_parts(name)
        self.ingest(rows, {}, table, ".".join(schema) or None, "replace" if overwrite else "create")

    def ingest(self, rows: Rel, types: Mapping[str, str], table: str, schema: str | None, mode: str) -> None:
        """Send the rows, with some columns in other `types`."""
        form = {"own": self.types_of(rows), "types": types, "membership_names": MEMBERSHIP_NAMES}
        sent = self.engine.query("stores/sent", rows=rows, **form)
        with self.connection.cursor() as cursor:
            cursor.adbc_ingest(table, ArrowStream(self.engine.relation(sent)), mode=mode, db_schema_name=schema)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What the user has pending is committed first, since a failure of ours must not undo it."""
        own, autocommits = self.connection.adbc_connection, not self.connection._commit_supported
        self.connection.commit()
        try:
            if autocommits:
                own.set_autocommit(False)
        except self.connection.NotSupportedError:  # the database has no transactions
            yield
            return
        try:
            yield
            if self._interrupted:
                raise KeyboardInterrupt
            own.commit()
        except BaseException:
            with suppress(Exception):  # a connection that is lost has rolled back
                own.rollback()
            raise
        finally:
            with suppress(Exception):
                own.set_autocommit(autocommits)

    def quoted(self, name: str) -> str:
        return quote(name, self._quotation)

    def run(self, sql: str, *parameters: object) -> list[Any]:
        self.engine.monitor.statement(sql := str(sql).strip())
        with self.connection.cursor() as cursor:
            cursor.execute(sql, parameters or None)
            return list(cursor.fetchall())

    @contextmanager
    def reader(self, select: str, options: Mapping[str, str] | None = None) -> Iterator[Any]:
        self.engine.monitor.statement(select := str(select).strip())
        with self.connection.cursor() as cursor:
            cursor.adbc_statement.set_options(**options or {})
            cursor.execute(select)
            yield cursor.fetch_record_batch()

    @contextmanager
    def rows(self, select: str) -> Iterator[Rel]:
        with self.reader(select) as batches, streaming(self.engine, batches.schema, batches) as rows:
            yield rows
