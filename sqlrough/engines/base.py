"""What the rest of the product asks of a SQL engine."""

import itertools
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar

from sqlrough.engines.templates import macros, render

if TYPE_CHECKING:
    from sqlrough.engines.duck import DuckDB

Item = TypeVar("Item")
Result = TypeVar("Result")
Row = tuple[Any, ...]


@dataclass(eq=False)
class Rel:
    """Something to select from: a work table or a subquery. A work table lives as long as its Rel."""

    sql: str
    rows: int = 0
    inputs: object = None  # keeps alive the work tables that a subquery reads

    def __str__(self) -> str:
        return self.sql


class Monitor:
    """Hears about long work. This one ignores it; the command line draws it."""

    def statement(self, sql: str) -> None:
        """A statement is about to run."""

    def expect(self, work: str, seconds: float) -> None:
        """Work of about this length is starting."""

    def progress(self, work: str, done: int, total: int) -> None:
        """So much of the work is done."""


class Engine(ABC):
    dialect: str
    cores: int
    threads: int
    """How many statements are worth running side by side."""
    widest_word = 63
    """The bits of the widest integer on which bit operations are quick."""
    distributed = False
    """Whether it runs on a cluster, where a few large statements beat many small ones."""
    statement_seconds = 0.0
    """What a statement costs there before it does any work."""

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

    def step(self, template: str, /, **parameters: object) -> Rel:
        """Rows that are used once: a work table where that is cheap, else a subquery."""
        return (self.query if self.distributed else self.table)(template, **parameters)

    def store(self, stem: str, select: object) -> Rel:
        self._drop_unused()
        name = self.new_name(stem)
        return self._owned(Rel(name, self._create(name, str(select))))

    def fetch(self, template: str, /, **parameters: object) -> list[Row]:
        return self._fetch(self.render(template, **parameters))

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
    @abstractmethod
    def local(self) -> "DuckDB":
        """The database that reads and writes this machine's files."""

    def from_local(self, rows: Rel) -> Rel:
        """Rows of `local`, where this engine can select from them."""
        return rows

    def to_local(self, rows: Rel) -> Rel:
        return rows

    @abstractmethod
    def each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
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
