"""The commands that put a saved model to work."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument

import sqlrough
from sqlrough.cli import options
from sqlrough.cli.app import Facts, command_without
from sqlrough.cli.lazy import running
from sqlrough.cli.models import COLUMN_OPTIONS
from sqlrough.cli.options import Destination, Display, Source, Text, flag, given, option
from sqlrough.results.blocks import Grid
from sqlrough.theory import Region

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A file that fit wrote.", show_default=False)]


@dataclass
class Stakes:
    """The arguments of `Model.deciding`."""

    loss: Annotated[Text, option(options.COSTS, "pn=4,…", "Other losses. One left out keeps the model's value.")] = None
    review_share: options.ReviewShare = None
    actions: options.Actions = None


@command_without(*COLUMN_OPTIONS, "weight")
def predict(
    model: ModelFile,
    source: Source,
    stakes: Stakes,
    destination: Destination,
    display: Display,
    per_class: options.PerClass = False,
    reasons: options.Reasons = None,
    allow_drift: Annotated[
        bool, flag("--allow-drift", "Go ahead although a column looks broken.", options.GATES)
    ] = False,
    max_boundary: options.MaxBoundary = None,
) -> None:
    """Decide new rows. Without --out, the lines go to standard output as CSV."""
    loaded = sqlrough.Model.load(model).deciding(**given(stakes))
    if not (destination.out or destination.out_table or display.json):
        destination.out = "-"
    with running(source, display, destination, loaded.read) as run:
        lines = loaded.predict(run.table, per_class=per_class, reasons=reasons or 0, allow_drift=allow_drift)
        failed, concepts = lines.failed_gates(max_boundary=max_boundary), loaded.fitted.concepts
        run.write(lambda: lines)
        counts = lines.regions() if display.json or destination.out != "-" else {}
        rows = [
            (concepts.words(Region[name.upper()]), name, count)
            for name, count in counts.items()
            if count or concepts.targeted
        ]
        facts = {"rows": run.table.rows, "target": loaded.fitted.settings.target} | counts | {"notes": lines.notes}
        run.show(Facts(facts, Grid(["", "region", "lines"], rows, "<<>").text()))
        run.stop_at(failed)


@command_without(*COLUMN_OPTIONS)
def monitor(
    model: ModelFile,
    source: Source,
    stakes: Stakes,
    display: Display,
    max_drift: Annotated[
        Text, option(options.GATES, "INDEX", "Exit 1 if an attribute or the confidence drifts more.")
    ] = None,
) -> None:
    """Compare new rows with those that a model learnt from: each attribute, the actions, and any known outcomes."""
    loaded = sqlrough.Model.load(model).deciding(**given(stakes))
    with running(source, display, None, partial(loaded.read, weight=True)) as run:
        result = loaded.monitor(run.table)
        failed = result.failed_gates(max_drift=max_drift)
        run.show(result)
        run.stop_at(failed)
