"""The commands. They import the engine only when they run, which keeps --help quick."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import sqlrough
from sqlrough.cli import views
from sqlrough.cli.app import app, command
from sqlrough.cli.options import (
    OUTPUT,
    Bins,
    Destination,
    Display,
    Gates,
    Overwrite,
    PreferLow,
    Question,
    Source,
    flag,
    given,
    option,
)
from sqlrough.cli.terminal import say
from sqlrough.errors import SqlroughError

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from sqlrough.cli.run import Run

__all__ = ["app"]


def _running(source: Source, display: Display, destination: Destination | None = None) -> "AbstractContextManager[Run]":
    from sqlrough.cli.run import running

    return running(source, display, destination)


@command
def describe(
    source: Source,
    display: Display,
    bins: Bins = None,
    prefer_low: PreferLow = None,
    out: Annotated[Path | None, option(OUTPUT, "FILE", "Write a schema file to edit.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Show each column as it is understood."""
    with _running(source, display) as run:
        result = run.table.describe(bins=bins or 4, prefer_low=prefer_low)
        if out:
            result.write(out, overwrite=overwrite)
        run.show(result, views.description)


@command
def regions(
    source: Source,
    question: Question,
    destination: Destination,
    display: Display,
    gates: Gates,
    per_class: Annotated[bool, flag("--per-class", "Write a line for each row and class.", OUTPUT)] = False,
) -> None:
    """Sort rows into accept, defer and reject. --out writes a line for each row."""
    with _running(source, display, destination) as run:
        result = sqlrough.Analysis(run.table, **given(question)).regions()
        result.failed_gates(**given(gates))  # a gate that makes no sense must stop the run before it writes
        run.write(lambda: result.lines(per_class))
        run.show(result, views.regions)
        run.check(result, gates)


@dataclass
class _Written:
    facts: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return self.facts


@command
def relation(source: Source, question: Question, destination: Destination, display: Display) -> None:
    """Write the pair table (x, y): y is in x's granule."""
    if destination.out is None and destination.out_table is None:
        raise SqlroughError("Say where to write the pairs with --out FILE, or --out - for standard output.")
    with _running(source, display, destination) as run:
        analysis = sqlrough.Analysis(run.table, **given(question))
        pairs = analysis.relation()
        run.write(lambda: pairs)
        facts = {"rows": analysis.space.rows, "attributes": run.table.attributes, "pairs": pairs.count}
        run.show(
            _Written(facts | analysis.to_dict()),
            lambda _: say(f"Wrote {pairs.count:,} pairs to {destination.out}."),
        )


@dataclass
class Search:
    """The arguments of `Analysis.reduce`."""

    method: Annotated[str | None, option("Search", "NAME", "monotone (default), entropy, positive or cost.")] = None
    keep_boundary: Annotated[
        bool, flag("--keep-boundary", "With monotone: boundary rows may not turn negative.", "Search")
    ] = False
    seed: Annotated[int | None, option("Search", "N", "For the genetic algorithm of cost. Default: 0.")] = None


@command
def reduce(
    source: Source,
    search: Search,
    question: Question,
    destination: Destination,
    display: Display,
    gates: Gates,
) -> None:
    """Find the columns that matter. --out writes the table with only the id, those and the decision."""
    with _running(source, display, destination) as run:
        analysis = sqlrough.Analysis(run.table, **given(question))
        analysis.regions().failed_gates(**given(gates))  # a gate that makes no sense must stop the run early
        result = analysis.reduce(**given(search))
        run.write(result.pruned)
        run.show(result, views.reduct)
        run.check(result.after, gates)
