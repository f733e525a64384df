"""The commands that decide new cases, and explain and hand over the decisions."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

import sqlrough
from sqlrough.cli.app import Facts, command, running
from sqlrough.cli.options import (
    OUTPUT,
    Destination,
    Display,
    Overwrite,
    PerClass,
    Question,
    Seed,
    Source,
    Text,
    flag,
    given,
    option,
)
from sqlrough.errors import SqlroughError
from sqlrough.report.blocks import safe
from sqlrough.report.decision_views import predictions

if TYPE_CHECKING:
    from sqlrough.api.model import Model

MODEL, EXPORT = "Model", "Export"
Smoothing = Annotated[Text, option(MODEL, "ROWS", "Imagined rows, spread over the classes, that temper thin evidence.")]
MaxRules = Annotated[int, option(MODEL, "N", "Stop at so many rules. Default: 500.")]
MinSupport = Annotated[int, option(MODEL, "ROWS", "Leave out rules that are right about fewer rows.")]
_COLUMN_OPTIONS = ("decision", "attributes", "ignore", "kinds", "schema")


def _model_at(source: Source, question: Question) -> "Model | None":
    """The model, if that is what SOURCE names."""
    from sqlrough.decisions.model import read_model

    if read_model(Path(source.source)) is None:
        return None
    _refuse_fixed([*given(question), *(given(source).keys() & _COLUMN_OPTIONS)])
    return sqlrough.Model.load(source.source)


def _refuse_fixed(options: list[str]) -> None:
    if options:
        raise SqlroughError(
            f"--{options[0].replace('_', '-')} was settled when the model was fitted. Leave it out, or fit again."
        )


@command
def fit(
    source: Source,
    question: Question,
    display: Display,
    out: Annotated[Path, option(OUTPUT, "MODEL", "The file to save the model in.")],
    smoothing: Smoothing = None,
    overwrite: Overwrite = False,
) -> None:
    """Learn a model. It chooses the attributes, δ and bins, except those that you give."""
    with running(source, display) as run:
        run.check_file(out, overwrite)
        model = sqlrough.Analysis(run.table, **given(question)).fit(smoothing=smoothing)
        model.save(out, overwrite=overwrite)
        run.show(model)


@command
def predict(
    model: Annotated[Path, Argument(metavar="MODEL", help="A file that fit wrote.", show_default=False)],
    source: Source,
    destination: Destination,
    display: Display,
    per_class: PerClass = False,
) -> None:
    """Decide new rows. Without --out, the lines go to standard output as CSV."""
    fitted = sqlrough.Model.load(model)
    _refuse_fixed(list(given(source).keys() & _COLUMN_OPTIONS))
    if not (destination.out or destination.out_table or display.json):
        destination.out = "-"
    with running(source, display, destination, fitted.read) as run:
        lines = fitted.predict(run.table, per_class=per_class)
        run.write(lambda: lines)
        target, counts = fitted.fitted.settings.target, lines.regions()
        run.show(Facts({"rows": run.table.rows, "target": target} | counts, predictions(counts, target).text()))


@command
def evaluate(
    source: Source,
    question: Question,
    display: Display,
    test: Annotated[Text, option(MODEL, "FILE", "Score on these rows instead of cross-validating.")] = None,
    folds: Annotated[int, option(MODEL, "N", "The folds of the cross-validation. Default: 5.")] = 5,
    seed: Seed = 0,
    rules: Annotated[
        bool, flag("--rules", "Score the model's rules, which are a different classifier.", MODEL)
    ] = False,
    smoothing: Smoothing = None,
    max_rules: MaxRules = 500,
    min_support: MinSupport = 1,
) -> None:
    """Measure how well fit decides rows that it has not seen. SOURCE may be a model, with --test."""
    scored: dict[str, Any] = {"rules": rules, "max_rules": max_rules, "min_support": min_support}
    if model := _model_at(source, question):
        if test is None:
            raise SqlroughError("A model needs rows to be scored on. Give --test FILE.")
        with running(replace(source, source=test), display, None, model.read) as run:
            run.show(model.evaluate(run.table, **scored))
        return
    with running(source, display) as run:
        analysis = sqlrough.Analysis(run.table, **given(question))
        if test is None:
            result = analysis.evaluate(folds=folds, seed=seed, smoothing=smoothing, **scored)
        else:
            alike: dict[str, Any] = {
                name: value for name, value in run.table.read.items() if name in ("encoding", "header", "columns")
            }
            result = analysis.fit(smoothing=smoothing).evaluate(test, **scored, **alike)
        run.show(result)


@command
def rules(
    source: Source,
    question: Question,
    destination: Destination,
    display: Display,
    max_rules: MaxRules = 500,
    min_support: MinSupport = 1,
) -> None:
    """Short IF-THEN rules for each region. SOURCE may be a model. --out writes them as a table."""
    model = _model_at(source, question)
    with running(
        Source(source.source, format="parquet", attributes="") if model else source, display, destination
    ) as run:
        result = (model or sqlrough.Analysis(run.table, **given(question))).rules(
            max_rules=max_rules, min_support=min_support
        )
        run.write(lambda: sqlrough.Lines.of(run.table, result.records))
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
        run.show(sqlrough.Analysis(run.table, **given(question)).explain(row))


@command
def sql(
    source: Source,
    question: Question,
    display: Display,
    from_table: Annotated[
        Text, option(EXPORT, "NAME", "The table that the query reads. Default: --table, else cases.", "--from")
    ] = None,
    dialect: Annotated[
        str, option(EXPORT, "duckdb|spark|postgres", "The database that will run it. Default: duckdb.")
    ] = "duckdb",
    dbt: Annotated[bool, flag("--dbt", "As a dbt model: --from names a model, or a source.table.", EXPORT)] = False,
    rules: Annotated[bool, flag("--rules", "The rules, as a CASE expression.", EXPORT)] = False,
    max_rules: MaxRules = 500,
    min_support: MinSupport = 1,
) -> None:
    """Print SQL that needs no Python: a table's regions or, if SOURCE is a model, its scoring query."""
    model = _model_at(source, question)
    with running(Source(source.source, format="parquet", attributes="") if model else source, display) as run:
        subject = model or sqlrough.Analysis(run.table, **given(question))
        exported = subject.rules(max_rules=max_rules, min_support=min_support) if rules else subject
        text = exported.sql(from_table or source.table or "cases", dialect=dialect, dbt=dbt)
        # Exactly as it is, unless a terminal would act on what users' text holds.
        shown = "\n".join(map(safe, text.split("\n"))) if sys.stdout.isatty() else text
        run.show(Facts({"sql": text, "notes": list(exported.notes)}, shown.removesuffix("\n")))
