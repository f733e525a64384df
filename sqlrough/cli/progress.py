"""Showing long work on standard error."""

import sys
import time
from typing import TYPE_CHECKING

from sqlrough.cli.app import tell
from sqlrough.engines import Monitor
from sqlrough.results.blocks import safe

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 15.0


def _roughly(seconds: float) -> str:
    unit, length = ("seconds", 1) if seconds < 120 else ("minutes", 60) if seconds < 7200 else ("hours", 3600)
    return f"{float(f'{seconds / length:.1g}'):,.0f} {unit}"


class TerminalMonitor(Monitor):
    """Bars on a terminal; in a log, a line now and then."""

    def __init__(self, show_sql: bool) -> None:
        self._show_sql = show_sql
        self._started = self._logged = time.monotonic()
        self._bars: Progress | None = None
        self._left: dict[str, str] = {}
        self._tasks: dict[str, TaskID] = {}

    def statement(self, sql: str) -> None:
        if self._show_sql:
            lines = (safe(line.rstrip()) for line in sql.split("\n") if line.strip())
            print("\n".join(lines) + ";\n", file=sys.stderr)

    def expect(self, work: str, seconds: float) -> None:
        if seconds > 5:
            tell(f"{work} should take roughly {_roughly(seconds)}.")

    def time_left(self, work: str, seconds: float) -> None:
        self._left[work] = f"about {_roughly(seconds)} left in this count" if seconds > 2 else ""

    def progress(self, work: str, done: int, total: int) -> None:
        now = time.monotonic()
        if not sys.stderr.isatty() or self._show_sql:
            if now - self._logged > _LOG_SECONDS and done < total:
                self._logged = now
                tell(f"{work}: {done:,} of {total:,}" + (f", {left}" if (left := self._left.get(work)) else ""))
        elif now - self._started > _QUIET_SECONDS:
            self._draw(work, done, total)

    def close(self) -> None:
        if self._bars:
            self._bars.stop()
            self._bars, self._tasks = None, {}

    def _draw(self, work: str, done: int, total: int) -> None:
        if self._bars is None:
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

            columns = (
                "{task.description}",
                BarColumn(),
                MofNCompleteColumn(),
                TimeElapsedColumn(),
                "{task.fields[left]}",
            )
            self._bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bars.start()
        if work not in self._tasks:
            self._tasks[work] = self._bars.add_task(work, left="")
        self._bars.update(
            self._tasks[work], completed=done, total=total, visible=done < total, left=self._left.get(work, "")
        )
