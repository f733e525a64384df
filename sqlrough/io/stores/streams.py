"""What all stores share: some of a table's columns stream in as Arrow batches."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import duckdb

from sqlrough.engines import UNREAD, Cells, DuckDB, Field, Rel
from sqlrough.engines.duckdb.reading import copied
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.io.options import Expected
from sqlrough.theory import header_names

LIBRARYS_BYTES = 190_000_000
"""About what a store's library and its batches in flight take."""
_DRIVERS_WORDS = re.compile(
    r"^[A-Z_]+: |\[(libpq|SQLite)\] |Failed to (prepare|execute|begin) \w+: |(Execution error \[\w+\]: )|"
    r"(ERROR|FATAL): +|\s*(LINE \d+:|[Qq]uery( was)?:|\. SQLSTATE:|Stack backtrace).*",
    re.DOTALL,
)


def reason(error: BaseException) -> str:
    """What a library says, on one line, without its codes and without the statement that it quotes."""
    said = " ".join(_DRIVERS_WORDS.sub("", str(error)).split()).rstrip(".") or repr(error)
    return f"{said}." + " Another program may be writing to the file." * (said == "Failed to step")


@contextmanager
def blaming_store(what: str) -> Iterator[None]:
    """The stores' libraries raise every kind of exception for a table that is absent, damaged or out of reach."""
    try:
        yield
    except (SqlroughError, duckdb.Error):
        raise
    except Exception as error:
        raise SqlroughError(f"{what}: {reason(error)}") from error


class Selection:
    """The columns of a store's table that are in use."""

    def __init__(self, given: Sequence[str], expected: Expected) -> None:
        self._all = header_names(given)
        if not self._all:
            raise SqlroughError("The table is empty: it has no columns.")
        used = set(expected.used(self._all)) or {self._all[0]}
        self.places = [place for place, name in enumerate(self._all) if name in used]
        self.given = [given[place] for place in self.places]
        """As the store spells them."""
        self.names = [self._all[place] for place in self.places]

    def cells(self, engine: DuckDB, rows: Rel) -> Cells:
        """A copy of rows that have just these columns."""
        return self.among_all(copied(engine, rows, self.names))

    def among_all(self, cells: Cells) -> Cells:
        """The other columns keep their names and places."""
        read = {field.name: field for field in cells.fields if field.name in self.names}
        unread = "was left out when the table was loaded, so it was not read. Load the table with it."
        cells.fields = [read.get(name) or Field(name, UNREAD, problem=unread) for name in self._all]
        return cells


class _Stream:
    """DuckDB opens a stream once for its types and again for its rows, so each opening shares the one iterator."""

    def __init__(self, schema: Any, batches: Iterable[Any]) -> None:
        self._schema, self._batches = schema, iter(batches)
        self.failure: BaseException | None = None

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        reader = import_extra("pyarrow", "arrow").RecordBatchReader.from_batches(self._schema, self._watched())
        return reader.__arrow_c_stream__()

    def _watched(self) -> Iterator[Any]:
        while True:
            try:
                batch = next(self._batches, None)
            except BaseException as error:
                self.failure = error
                raise
            if batch is None:
                return
            yield batch


@contextmanager
def streaming(engine: DuckDB, schema: Any, batches: Iterable[Any], held: int = 0) -> Iterator[Rel]:
    """Rows to select from once. A failure of the store comes out as its own, not as DuckDB's.

    `held` is the bytes that the library reads ahead.
    """
    engine.leave_room(LIBRARYS_BYTES + held)
    stream = _Stream(schema, batches)
    try:
        yield engine.register(stream, once=True)
    except (duckdb.Error, SqlroughError):
        if stream.failure is None:
            raise
    if isinstance(stream.failure, Exception):
        raise SqlroughError(f"Reading stopped before the last row: {reason(stream.failure)}") from stream.failure
    if stream.failure:
        raise stream.failure
