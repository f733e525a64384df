"""One run of a command: load, write, print, and check the gates."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import typer

from sqlrough.api.lines import Lines, check_output
from sqlrough.api.regions import Regions
from sqlrough.api.table import Table, load
from sqlrough.cli.app import GATE_FAILED, tell
from sqlrough.cli.options import Destination, Display, Gates, Source, given
from sqlrough.cli.progress import TerminalMonitor
from sqlrough.errors import SqlroughError
from sqlrough.tables.writers import check_destination, is_database


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


@dataclass
class Run:
    table: Table
    display: Display
    destination: Destination
    monitor: TerminalMonitor

    def write(self, rows: Callable[[], Lines]) -> None:
        to = self.destination
        if to.out is not None:
            rows().write(to.out, table=to.out_table, overwrite=to.overwrite, verbatim=to.verbatim)
        elif to.out_table is not None:
            rows().to_table(to.out_table, overwrite=to.overwrite)

    def check_file(self, path: Path, overwrite: bool) -> None:
        """Refuse a file that cannot be written, before the long work starts."""
        check_destination(path, self.table.inputs, overwrite)

    def show(self, result: Result) -> None:
        facts = result.to_dict()
        self.monitor.close()
        if self.display.json:
            print(json.dumps(facts, indent=2))
        elif str(self.destination.out) != "-":
            print(result)
        for note in facts.get("notes", []):
            tell(f"Note: {note}")

    def check(self, regions: Regions, gates: Gates) -> None:
        if failed := regions.failed_gates(**given(gates)):
            for sentence in failed:
                tell(f"Gate failed: {sentence}")
            raise typer.Exit(GATE_FAILED)


@contextmanager
def running(
    source: Source, display: Display, destination: Destination | None = None, opener: Callable[..., Table] = load
) -> Iterator[Run]:
    to, on_spark = destination or Destination(), str(source.engine).lower() == "spark"
    if to.out_table is not None and to.out is None and (not on_spark or is_database(Path(source.source))):
        to.out = source.source
    if str(to.out) == "-" and display.json:
        raise SqlroughError("--json and --out - both want standard output. Write the rows to a file.")
    with closing(TerminalMonitor(display.show_sql)) as monitor, opener(**source.arguments(), monitor=monitor) as table:
        if to.out is not None:
            check_output(table, to.out, to.out_table, to.overwrite)
        yield Run(table, display, to, monitor)
