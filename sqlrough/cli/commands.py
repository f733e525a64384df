"""The commands that describe the past: its columns, regions and pairs, and the report."""

from pathlib import Path
from typing import Annotated, Any

from sqlrough.cli import options
from sqlrough.cli.app import Facts, command, command_without, refuse
from sqlrough.cli.lazy import running
from sqlrough.cli.models import RESOURCES, model_at
from sqlrough.cli.options import Destination, Display, Gates, Question, Source, Text, given, option
from sqlrough.errors import SqlroughError
from sqlrough.results.blocks import safe


@command
def describe(
    source: Source,
    display: Display,
    bins: options.Bins = None,
    prefer_low: options.PreferLow = None,
    actions: options.Actions = None,
    out: Annotated[Path | None, option(options.OUTPUT, "FILE", "Write a schema file to edit.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Show each column as it is understood. If SOURCE is a model, show that."""
    if model := model_at(source, Question(bins=bins, prefer_low=prefer_low, actions=actions), RESOURCES):
        refuse("has no use with a model", out=out, overwrite=overwrite)
        with running(source, display, model=model) as run:
            run.show(model)
        return
    if not out:
        refuse("has no use without --out", overwrite=overwrite, actions=actions)
    with running(source, display) as run:
        result = run.table.describe(bins=bins or 4, prefer_low=prefer_low, actions=actions)
        if out:
            result.write(out, overwrite=overwrite)
        run.show(result)


@command
def regions(
    source: Source,
    question: Question,
    destination: Destination,
    display: Display,
    gates: Gates,
    per_class: options.PerClass = False,
) -> None:
    """Sort rows into accept, defer and reject. --out writes a line for each row."""
    if not (destination.out or destination.out_table):
        refuse("has no use without --out", per_class=per_class)
    with running(source, display, destination) as run:
        result = run.analysis(question).regions()
        result.failed_gates(**given(gates))  # a gate that makes no sense must stop the run before it writes
        run.write(lambda: result.lines(per_class))
        run.show(result)
        run.stop_at(result.failed_gates(**given(gates)))


@command_without("loss", "alpha", "beta", "actions")
def relation(source: Source, question: Question, destination: Destination, display: Display) -> None:
    """Write the pair table (x, y): y is in x's granule."""
    if destination.out is None and destination.out_table is None:
        raise SqlroughError("Say where to write the pairs with --out FILE, or --out - for standard output.")
    if str(question.confidence).lower() != "granule":
        refuse("has no use for the pair table, which is always the granules", confidence=question.confidence)
    with running(source, display, destination) as run:
        analysis = run.analysis(question)
        pairs = analysis.relation()
        run.write(lambda: pairs)
        facts = {"rows": analysis.counter.rows, "attributes": run.table.attributes, "pairs": pairs.count}
        wrote = safe(f"Wrote {pairs.count:,} pairs to {destination.out_table or destination.out}.")
        run.show(Facts(facts | analysis.remarks.to_dict(), wrote))


@command
def report(
    source: Source,
    question: Question,
    display: Display,
    out: Annotated[Path, option(options.OUTPUT, "FILE", "The page to write. Default: report.html.")] = Path(
        "report.html"
    ),
    title: Annotated[Text, option("Report", "TEXT", "Default: the source's name.")] = None,
    sample: Annotated[
        int | None, option("Report", "ROWS", "The most rows for the papers' slower parts. Default: 5000.")
    ] = None,
    method: options.Method = None,
    seed: Annotated[int | None, options.SEED] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write one HTML page: what would happen on new rows, why, and the papers' analysis. SOURCE may be a model."""
    chosen: dict[str, Any] = {"sample": sample, "method": method, "seed": seed}
    if model := model_at(source, question, RESOURCES):
        refuse("has no use with a model", **chosen)
    with running(source, display, model=model) as run:
        run.table.typed.inputs.check(out, overwrite)
        chosen = {name: value for name, value in chosen.items() if value is not None}
        result = (run.model or run.analysis(question)).report(title=title, **chosen)
        result.write(out, overwrite=overwrite)
        run.show(Facts(result.to_dict(), safe(f"Wrote {out}.")))
