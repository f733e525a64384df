"""What the rest of the product asks of a SQL engine."""

import itertools
import math
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

from sqlrough.engines.cells import Cells, Rel
from sqlrough.engines.templates import macros, render
from sqlrough.errors import SqlroughError

Item = TypeVar("Item")
Output = TypeVar("Output")
Row = tuple[Any, ...]
Columns = list[Any]
"""Each is a sequence or an array."""

WIDE = 50
"""The time to plan a statement grows with the square of its columns, so more than this are taken in groups."""
VERY_WIDE = 500
"""From here on that pays even if the groups must be joined again."""


def in_groups(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[start : start + WIDE] for start in range(0, len(items), WIDE)]


def in_groups_if_very_wide(items: Sequence[Item]) -> list[Sequence[Item]]:
    return in_groups(items) if len(items) > VERY_WIDE else [items]


class Monitor:
    """Hears about long work. This one ignores it; the command line draws it."""

    def statement(self, sql: str) -> None:
        """A statement is about to run."""

    def expect(self, work: str, seconds: float) -> None:
        """Work of about this length is starting."""

    def time_left(self, work: str, seconds: float) -> None:
        """At its pace so far, the work will take so much longer."""

    def progress(self, work: str, done: int, total: int) -> None:
        """So much of the work is done."""


class Engine(ABC):
    dialect: str
    cores: int
    threads: int
    """How many statements are worth running side by side."""
    widest_word = 63
    """The bits of the widest integer on which bit operations are quick."""
    keeps_order = False
    """Whether a stored table is read in the order in which it was written, so that a window needs no sort."""
    statement_seconds = 0.0
    """What a statement costs there before it does any work."""
    most_bundle_keys = 1024
    """A block's share of a bundle of the bitmap index should stay in the processor's cache."""
    most_index_words = 12_000_000
    """In one slice of the bitmap index: about 100 MB."""
    most_row_words = math.inf
    """How many words the bitmap join may have in hand at once."""
    most_sorted_rows = math.inf
    """How many rows one window may sort. Spark gives each window to one task."""

    def __init__(self, monitor: Monitor | None) -> None:
        self.monitor = monitor or Monitor()
        self._numbers = itertools.count(1)
        self._unused: list[str] = []
        self._recordings: list[list[str]] = []

    def render(self, template: str, /, **parameters: object) -> str:
        return render(self.dialect, template, **parameters)

    def macros(self, template: str) -> SimpleNamespace:
        return macros(self.dialect, template)

    def query(self, template: str, /, **parameters: object) -> Rel:
        """A subquery, which runs as a part of whatever selects from it."""
        return Rel(f"(\n{self.render(template, **parameters)}\n)", inputs=parameters)

    def table(self, template: str, /, **parameters: object) -> Rel:
        """Run a template into a work table named after it."""
        return self.store(template.rpartition("/")[2], self.render(template, **parameters))

    def side_by_side(self, template: str, forms: Sequence[Mapping[str, object]], /, **shared: object) -> Rel:
        """A work table of the columns that a template yields for each of the `forms`, all beside one row_no."""
        tables = self.each(lambda form: self.table(template, **form, **shared), forms)
        return self.table("cells/side_by_side", tables=tables) if tables[1:] else tables[0]

    def step(self, template: str, /, **parameters: object) -> Rel:
        """Rows that are used once: a work table where that is cheap, else a subquery."""
        return self.table(template, **parameters)

    def store(self, stem: str, select: object) -> Rel:
        self._drop_unused()
        name = self.new_name(stem)
        return self._owned(Rel(name, self._create(name, str(select))))

    def fetch(self, template: str, /, **parameters: object) -> list[Row]:
        return self._fetch(self.render(template, **parameters))

    def fetch_columns(self, template: str, /, **parameters: object) -> Columns:
        """For many rows of numbers, none of which is NULL. With no rows there may be no columns."""
        return list(zip(*self.fetch(template, **parameters), strict=True))

    def fetch_for_each(self, template: str, name: str, items: Sequence[object], /, **parameters: object) -> Row:
        """One row with facts about each of the `items`, which the template knows by `name`."""
        rows = self.each(lambda some: self.fetch(template, **{name: some}, **parameters)[0], in_groups(items))
        return tuple(itertools.chain.from_iterable(rows))

    def new_name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Collect the statements that run inside the block."""
        self._recordings.append([])
        try:
            yield self._recordings[-1]
        finally:
            self._recordings.pop()

    def _owned(self, table: Rel) -> Rel:
        # Collection can strike in any thread, in the middle of anything, so it only leaves a note.
        weakref.finalize(table, self._unused.append, table.sql)
        return table

    def _announce(self, sql: str) -> None:
        self.monitor.statement(sql)
        for recording in self._recordings:
            recording.append(sql)

    def _drop_unused(self) -> None:
        while True:
            try:
                name = self._unused.pop()
            except IndexError:
                return
            self._drop(name)

    @property
    def local(self) -> "Engine":
        """The database that reads and writes this machine's files."""
        return self

    def pieces(self, wanted: int) -> int:
        """Into how many statements to cut work that could be cut into so many."""
        return wanted

    def tasks(self, rows: int) -> int:
        """Into how many windows so many rows must be cut to be sorted."""
        return max(1, math.ceil(rows / self.most_sorted_rows))

    def affords(self, statements: int) -> bool:
        """Whether so many more statements cost next to nothing."""
        return statements * self.statement_seconds < 1

    def require(self, command: str) -> None:  # noqa: B027
        """Refuse a command that brings rows to the driver, if they are elsewhere."""

    def read(self, source: object, table: str | None, query: str | None) -> Cells | None:
        """A source that only this engine can read."""
        return None

    def read_parquet(self, root: Path | None, files: list[Path], local: Cells) -> Cells:
        """Parquet files, which `local` has opened."""
        return local

    def writes(self, destination: str, overwrite: bool) -> bool:
        """Whether it writes there itself, by `write`, rather than through `local`."""
        return False

    def write(self, rows: Rel, destination: str) -> None:
        raise NotImplementedError

    def write_table(self, rows: Rel, name: str, overwrite: bool) -> None:
        """Into the engine's own catalog."""
        raise SqlroughError(
            "The table was not loaded from a database, so pass a connection: to_table(name, connection)."
        )

    def to_spark(self, rows: Rel) -> Any:
        raise SqlroughError("to_spark needs a table that was loaded on Spark.")

    def from_local(self, rows: Rel) -> Rel:
        """Rows of `local`, where this engine can select from them."""
        return rows

    def to_local(self, rows: Rel) -> Rel:
        return rows

    @abstractmethod
    def each(self, work: Callable[[Item], Output], items: Sequence[Item]) -> list[Output]:
        """Do the work for every item, side by side where that helps."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _create(self, name: str, select: str) -> int:
        """Store a query's rows under a name, and count them."""

    @abstractmethod
    def _fetch(self, select: str) -> list[Row]: ...

    @abstractmethod
    def _drop(self, name: str) -> None: ...
