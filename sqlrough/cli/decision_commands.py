"""The commands that decide new cases, and explain and hand over the decisions."""

import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

import sqlrough
from sqlrough.cli import options
from sqlrough.cli.app import Facts, command, command_without, refuse
from sqlrough.cli.lazy import running
from sqlrough.cli.options import Destination, Display, Question, Source, Text, flag, given, option
from sqlrough.errors import SqlroughError
from sqlrough.results.blocks import Grid, safe
from sqlrough.theory import Region

if TYPE_CHECKING:
    from sqlrough.api.model import Model

MODEL, EXPORT = "Model", "Export"
Smoothing = Annotated[Text, option(MODEL, "ROWS", "Imagined rows, spread over the classes, that temper thin evidence.")]
_COLUMN_OPTIONS = ("decision", "attributes", "ignore", "kinds", "schema")
_RESOURCES = ("source", "threads", "memory_limit")
_WRITTEN = ("id", "na", "decimal", "date_order", "case")
_SETTLED = "was settled when the model was fitted"


@dataclass
class RuleLimits:
    max_rules: Annotated[int | None, option(MODEL, "N", "Stop at so many rules. Default: 500.")] = None
    min_support: Annotated[int | None, option(MODEL, "ROWS", "Leave out rules that are right about fewer rows.")] = None


def _model_at(source: Source, question: Question, used: Collection[str]) -> "Model | None":
    """The model, if that is what SOURCE names. Of SOURCE's options, the command then takes only those `used`."""
    from sqlrough.io.writers import Inputs
    from sqlrough.models.file import read_model

    if (fitted := read_model(path := Path(source.source).expanduser())) is None:
        return None
    refuse(_SETTLED, **given(question), **{name: getattr(source, name) for name in _COLUMN_OPTIONS})
    refuse("has no use with a model", **{name: True for name in given(source) if name not in used})
    return sqlrough.Model(fitted, inputs=Inputs((path,)))


@command
def fit(
    source: Source,
    question: Question,
    display: Display,
    out: Annotated[Path, option(options.OUTPUT, "MODEL", "The file to save the model in.")],
    smoothing: Smoothing = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Learn a model. It chooses the attributes, δ and bins, except those that you give."""
    with running(source, display) as run:
        run.table.typed.inputs.check(out, overwrite)
        model = run.analysis(question).fit(smoothing=smoothing)
        model.save(out, overwrite=overwrite)
        run.show(model)


@command_without(*_COLUMN_OPTIONS)
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file that fit wrote.", show_default=False)],
    source: Source,
    destination: Destination,
    display: Display,
    per_class: options.PerClass = False,
) -> None:
    """Decide new rows. Without --out, the lines go to standard output as CSV."""
    loaded = sqlrough.Model.load(model)
    if not (destination.out or destination.out_table or display.json):
        destination.out = "-"
    with running(source, display, destination, loaded.read) as run:
        lines, target = loaded.predict(run.table, per_class=per_class), loaded.fitted.settings.target
        run.write(lambda: lines)
        counts = lines.regions() if display.json or destination.out != "-" else {}
        rows = [(Region[name.upper()].words(target is not None), name, count) for name, count in counts.items()]
        run.show(
            Facts(
                {"rows": run.table.rows, "target": target} | counts, Grid(["", "region", "lines"], rows, "<<>").text()
            )
        )


@command
def evaluate(
    source: Source,
    question: Question,
    display: Display,
    limits: RuleLimits,
    test: Annotated[Text, option(MODEL, "FILE", "Score on these rows instead of cross-validating.")] = None,
    folds: Annotated[int | None, option(MODEL, "N", "The folds of the cross-validation. Default: 5.")] = None,
    seed: Annotated[int | None, options.SEED] = None,
    rules: Annotated[
        bool, flag("--rules", "Score the model's rules, which are a different classifier.", MODEL)
    ] = False,
    smoothing: Smoothing = None,
) -> None:
    """Measure how well fit decides rows that it has not seen. SOURCE may be a model, with --test."""
    from sqlrough.io.location import Location

    scored: dict[str, Any] = {"rules": rules} | given(limits)
    if not rules:
        refuse("has no use without --rules", **given(limits))
    if test is not None:
        refuse("has no use with --test", folds=folds, seed=seed)
    if model := _model_at(source, question, vars(source)):
        refuse(_SETTLED, smoothing=smoothing)
        if test is None:
            raise SqlroughError("A model needs rows to be scored on. Give --test FILE.")
        with running(replace(source, source=test), display, None, model.read) as run:
            run.show(model.evaluate(run.table, **scored))
        return
    in_test: dict[str, Any] = {}
    if test is not None and Location(test).database and not Location(source.source).database:
        in_test, source = {"table": source.table, "query": source.query}, replace(source, table=None, query=None)
    with running(source, display) as run:
        analysis = run.analysis(question)
        if test is None:
            run.show(
                analysis.evaluate(folds=5 if folds is None else folds, seed=seed or 0, smoothing=smoothing, **scored)
            )
        else:
            alike: dict[str, Any] = {
                name: value for name, value in run.table.read.items() if name in ("encoding", "header", "columns")
            }
            alike |= {"threads": source.threads, "memory_limit": source.memory_limit, "monitor": run.monitor}
            run.show(analysis.fit(smoothing=smoothing).evaluate(test, **scored, **alike, **in_test))


@command
def rules(source: Source, question: Question, destination: Destination, display: Display, limits: RuleLimits) -> None:
    """Short IF-THEN rules for each region. SOURCE may be a model. --out writes them as a table."""
    with running(source, display, destination, model=_model_at(source, question, _RESOURCES)) as run:
        result = (run.model or run.analysis(question)).rules(**given(limits))
        run.write_records(result.records)
        run.show(result)


@command
def explain(
    source: Source,
    question: Question,
    display: Display,
    row: Annotated[str, option(None, "ID", "A value of --id, else a row number.")],
) -> None:
    """Why one row got its region."""
    with running(source, display) as run:
        run.show(run.analysis(question).explain(row))


@command
def sql(
    source: Source,
    question: Question,
    display: Display,
    limits: RuleLimits,
    from_table: Annotated[
        Text, option(EXPORT, "NAME", "The table that the query reads. Default: --table, else cases.", "--from")
    ] = None,
    dialect: Annotated[
        str, option(EXPORT, "duckdb|spark|postgres", "The database that will run it. Default: duckdb.")
    ] = "duckdb",
    dbt: Annotated[bool, flag("--dbt", "As a dbt model: --from names a model, or a source.table.", EXPORT)] = False,
    rules: Annotated[bool, flag("--rules", "The rules, as a CASE expression.", EXPORT)] = False,
) -> None:
    """Print SQL that needs no Python: a table's regions or, if SOURCE is a model, its scoring query."""
    if not rules:
        refuse("has no use without --rules", **given(limits))
    used = [*_RESOURCES, *_WRITTEN, *["table"] * (from_table is None)]
    with running(source, display, model=_model_at(source, question, used)) as run:
        subject = run.model or run.analysis(question)
        exported = subject.rules(**given(limits)) if rules else subject
        written = {name: each for name, each in source.arguments().items() if name in _WRITTEN and run.model}
        text = exported.sql(
            from_table or run.table.typed.cells.table or source.table or "cases", dialect=dialect, dbt=dbt, **written
        )
        # Exactly as it is, unless a terminal would act on what users' text holds.
        shown = "\n".join(map(safe, text.split("\n"))) if sys.stdout.isatty() else text
        run.show(Facts({"sql": text, "notes": list(exported.notes)}, shown.removesuffix("\n")))
