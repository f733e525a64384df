"""The commands that describe the past: its columns, regions and pairs."""

from pathlib import Path
from typing import Annotated

import sqlrough
from sqlrough.cli import views
from sqlrough.cli.app import Facts, command, running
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
    with running(source, display) as run:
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
    with running(source, display, destination) as run:
        result = sqlrough.Analysis(run.table, **given(question)).regions()
        result.failed_gates(**given(gates))  # a gate that makes no sense must stop the run before it writes
        run.write(lambda: result.lines(per_class))
        run.show(result, views.regions)
        run.check(result, gates)


@command
def relation(source: Source, question: Question, destination: Destination, display: Display) -> None:
    """Write the pair table (x, y): y is in x's granule."""
    if destination.out is None and destination.out_table is None:
        raise SqlroughError("Say where to write the pairs with --out FILE, or --out - for standard output.")
    with running(source, display, destination) as run:
        analysis = sqlrough.Analysis(run.table, **given(question))
        pairs = analysis.relation()
        run.write(lambda: pairs)
        facts = {"rows": analysis.space.rows, "attributes": run.table.attributes, "pairs": pairs.count}
        run.show(
            Facts(facts | analysis.to_dict()),
            lambda _: say(f"Wrote {pairs.count:,} pairs to {destination.out_table or destination.out}."),
        )
