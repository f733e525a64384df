"""One run of a command: load, write, print, and check the gates."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol

import typer

from sqlrough.api.analysis import Analysis
from sqlrough.api.model import Model
from sqlrough.api.table import Table, load
from sqlrough.cli.app import GATE_FAILED, refuse, tell
from sqlrough.cli.options import Destination, Display, Question, Source, given
from sqlrough.cli.progress import TerminalMonitor
from sqlrough.columns import TypedTable
from sqlrough.engines import Cells, DuckDB, Rel
from sqlrough.errors import SqlroughError
from sqlrough.io.location import Location, refuse_unused
from sqlrough.io.writers import check_output
from sqlrough.results.lines import Lines
from sqlrough.theory.relations import RELATIONS


class Printable(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


@dataclass
class Run:
    table: Table
    display: Display
    destination: Destination
    monitor: TerminalMonitor
    model: Model | None = None
    """If that is what SOURCE names. The table then has no rows."""

    def analysis(self, question: Question) -> Analysis:
        analysis = Analysis(self.table, **given(question))
        relation = RELATIONS[(question.relation or "equality").strip().lower()]
        if not relation.binned and str(question.bins).lower() != "none":
            refuse(f"has no use under {relation.name}, which compares the values themselves", bins=question.bins)
        if not relation.ordered:
            refuse("has no use without --relation dominance", prefer_low=question.prefer_low)
        return analysis

    def write(self, rows: Callable[[], Lines]) -> None:
        to = self.destination
        if to.out is not None:
            rows().write(to.out, table=to.out_table, overwrite=to.overwrite, verbatim=to.verbatim)
        elif to.out_table is not None:
            rows().to_table(to.out_table, overwrite=to.overwrite)

    def write_records(self, records: list[dict[str, Any]]) -> None:
        self.write(lambda: Lines.of(self.table.typed, records))

    def check_rows(self, path: str, table: str | None = None) -> None:
        """Refuse a place where rows cannot be written, before the long work starts."""
        if path == "-" and self.display.json:
            raise SqlroughError("--json and - both want standard output. Write the rows to a file.")
        check_output(self.table.typed.engine, self.table.typed.inputs, path, table, self.destination.overwrite)

    def show(self, result: Printable, quiet: bool = False) -> None:
        facts = result.to_dict()
        self.monitor.close()
        if self.display.json:
            print(json.dumps(facts, indent=2))
        elif self.destination.out != "-" and not quiet:
            print(result)
        sys.stdout.flush()
        for note in facts.get("notes", []):
            tell(f"Note: {note}")

    def stop_at(self, failed_gates: list[str]) -> None:
        for sentence in failed_gates:
            tell(f"Gate failed: {sentence}")
        if failed_gates:
            raise typer.Exit(GATE_FAILED)


@contextmanager
def running(
    source: Source,
    display: Display,
    destination: Destination | None = None,
    opener: Callable[..., Table] = load,
    model: Model | None = None,
) -> Iterator[Run]:
    to, options = destination or Destination(), source.arguments()
    place = options["source"] = Location(source.source)
    in_catalog = str(source.engine).lower() == "spark" and not place.database
    if to.out_table is not None and to.out is None and not in_catalog:
        to.out = source.source
    if to.out is None:
        refuse("has no use without --out", verbatim=to.verbatim)
    if to.out is None and to.out_table is None:
        refuse("has no use without --out", overwrite=to.overwrite)
    if model is None and (place.store or place.files):
        refuse_unused(place.format(source.format), list(options))
    with closing(TerminalMonitor(display.show_sql)) as monitor:
        if model:
            resources = {"threads": source.threads, "memory_limit": source.memory_limit, "monitor": monitor}
            model = replace(model, resources=resources)
        empty = model and TypedTable(DuckDB(**model.resources), Cells(Rel(""), []), [], inputs=model.inputs)
        with Table(empty) if empty else opener(**options, monitor=monitor) as table:
            run = Run(table, display, to, monitor, model)
            if to.out is not None:
                run.check_rows(to.out, to.out_table)
            yield run
