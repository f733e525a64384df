"""The commands that decide new cases, and explain and hand over the decisions."""

import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

import sqlrough
from sqlrough.cli import options
from sqlrough.cli.app import Facts, command, refuse
from sqlrough.cli.lazy import running
from sqlrough.cli.models import RESOURCES, SETTLED, model_at
from sqlrough.cli.options import Destination, Display, Gates, Question, Source, Text, flag, given, option
from sqlrough.errors import SqlroughError
from sqlrough.results.blocks import safe
from sqlrough.results.gates import failed_gates

MODEL, EXPORT = options.MODEL, "Export"
Smoothing = Annotated[Text, option(MODEL, "ROWS", "Imagined rows, spread over the classes, that temper thin evidence.")]
ModelName = Annotated[
    Text, option(MODEL, "scorecard|matching", "Default: scorecard, unless a Relation option but --target is given.")
]
_WRITTEN = ("id", "na", "decimal", "date_order", "case")


@dataclass
class RuleLimits:
    max_rules: Annotated[
        int | None, option(MODEL, "N", "Stop at so many rules. Default: 15, and 500 for the papers' rules.")
    ] = None
    min_support: Annotated[int | None, option(MODEL, "ROWS", "Leave out rules that are right about fewer rows.")] = None


@dataclass
class RuleSource:
    model: Annotated[
        Text, option(MODEL, "scorecard|matching", "Whose rules: a scorecard's (default), or the papers'.")
    ] = None
    seed: Annotated[int | None, options.SEED] = None


@command
def fit(
    source: Source,
    question: Question,
    display: Display,
    out: Annotated[Path, option(options.OUTPUT, "MODEL", "The file to save the model in.")],
    model: ModelName = None,
    seed: options.Seed = 0,
    smoothing: Smoothing = None,
    review_share: options.ReviewShare = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Learn a model for new rows, and show it."""
    with running(source, display) as run:
        run.table.typed.inputs.check(out, overwrite)
        fitted = run.analysis(question).fit(model=model, seed=seed, smoothing=smoothing, review_share=review_share)
        fitted.save(out, overwrite=overwrite)
        run.show(fitted)


@command
def evaluate(
    source: Source,
    question: Question,
    display: Display,
    limits: RuleLimits,
    gates: Gates,
    test: Annotated[Text, option(MODEL, "FILE", "Score on these rows instead of cross-validating.")] = None,
    folds: Annotated[int | None, option(MODEL, "N", "The folds of the cross-validation. Default: 5.")] = None,
    seed: Annotated[int | None, options.SEED] = None,
    rules: Annotated[
        bool, flag("--rules", "Score the model's rules, which are a different classifier.", MODEL)
    ] = False,
    model: ModelName = None,
    smoothing: Smoothing = None,
    review_share: options.ReviewShare = None,
) -> None:
    """Measure how well fit decides rows that it has not seen. SOURCE may be a model, with --test."""
    from sqlrough.io.location import Location

    scored: dict[str, Any] = {"rules": rules} | given(limits)
    if not rules:
        refuse("has no use without --rules", **given(limits))
    if test is not None:
        refuse("has no use with --test", folds=folds)
    learning: dict[str, Any] = {"model": model, "seed": seed or 0, "smoothing": smoothing}
    failed_gates("", 0, 0, **given(gates))  # a gate that makes no sense must stop the run early
    if saved := model_at(source, question, vars(source), review_share):
        refuse(SETTLED, **learning | {"seed": seed})
        if test is None:
            raise SqlroughError("A model needs rows to be scored on. Give --test FILE.")
        with running(replace(source, source=test), display, None, partial(saved.read, weight=True)) as run:
            run.show(result := saved.evaluate(run.table, **scored))
            run.stop_at(result.failed_gates(**given(gates)))
        return
    learning["review_share"] = review_share
    in_test: dict[str, Any] = {}
    if test is not None and Location(test).database and not Location(source.source).database:
        in_test, source = {"table": source.table, "query": source.query}, replace(source, table=None, query=None)
    with running(source, display) as run:
        analysis = run.analysis(question)
        if test is None:
            result = analysis.evaluate(folds=5 if folds is None else folds, **learning, **scored)
        else:
            alike: dict[str, Any] = {
                name: value for name, value in run.table.read.items() if name in ("encoding", "header", "columns")
            }
            alike |= {"threads": source.threads, "memory_limit": source.memory_limit, "monitor": run.monitor}
            result = analysis.fit(**learning).evaluate(test, **scored, **alike, **in_test)
        run.show(result)
        run.stop_at(result.failed_gates(**given(gates)))


@command
def rules(
    source: Source,
    question: Question,
    destination: Destination,
    display: Display,
    limits: RuleLimits,
    learning: RuleSource,
) -> None:
    """A short list of IF-THEN rules. SOURCE may be a model. --out writes them as a table."""
    if model := model_at(source, question, RESOURCES):
        refuse(SETTLED, **given(learning))
    with running(source, display, destination, model=model) as run:
        result = (run.model or run.analysis(question)).rules(**given(limits), **given(learning))
        run.write_records(result.records)
        run.show(result)


@command
def explain(
    source: Source,
    question: Question,
    display: Display,
    row: Annotated[str, option(None, "ID", "A value of --id, else a row number.")],
    new_rows: Annotated[
        Text, Argument(metavar="[NEW_ROWS]", help="If SOURCE is a model, the table with the row.", show_default=False)
    ] = None,
) -> None:
    """Why one row got its region. explain MODEL NEW_ROWS shows how a model decides a row."""
    if (model := model_at(source, question, vars(source))) and new_rows is None:
        raise SqlroughError(
            f"{source.source} is a model. Name the table with the row after it: explain MODEL NEW_ROWS."
        )
    if new_rows is None:
        with running(source, display) as run:
            run.show(run.analysis(question).explain(row))
    else:
        model = model or sqlrough.Model.load(source.source)  # which says why it is none
        with running(replace(source, source=new_rows), display, None, model.read) as run:
            run.show(model.explain(run.table, row))


@command
def sql(
    source: Source,
    question: Question,
    display: Display,
    limits: RuleLimits,
    learning: RuleSource,
    from_table: Annotated[
        Text, option(EXPORT, "NAME", "The table that the query reads. Default: --table, else cases.", "--from")
    ] = None,
    dialect: Annotated[
        str, option(EXPORT, "duckdb|spark|postgres", "The database that will run it. Default: duckdb.")
    ] = "duckdb",
    dbt: Annotated[bool, flag("--dbt", "As a dbt model: --from names a model, or a source.table.", EXPORT)] = False,
    rules: Annotated[bool, flag("--rules", "The rules, as a CASE expression.", EXPORT)] = False,
    reasons: options.Reasons = None,
    review_share: options.ReviewShare = None,
) -> None:
    """Print SQL that needs no Python: a table's regions or, if SOURCE is a model, its scoring query."""
    if not rules:
        refuse("has no use without --rules", **given(limits), **given(learning))
    used = [*RESOURCES, *_WRITTEN, *["table"] * (from_table is None)]
    with running(source, display, model=model_at(source, question, used, review_share)) as run:
        if rules or not run.model:
            refuse("needs a scorecard as SOURCE, and no --rules", reasons=reasons)
        if run.model:
            refuse(SETTLED, **given(learning))
        else:
            refuse("needs a model as SOURCE", review_share=review_share)
        subject = run.model or run.analysis(question)
        exported = subject.rules(**given(limits), **given(learning)) if rules else subject
        written = {name: each for name, each in source.arguments().items() if name in _WRITTEN and run.model}
        written |= {"reasons": reasons} if reasons else {}
        notes = [*exported.notes, *(run.model.cautions if run.model and not rules else ())]
        text = exported.sql(
            from_table or run.table.typed.cells.table or source.table or "cases", dialect=dialect, dbt=dbt, **written
        )
        # Exactly as it is, unless a terminal would act on what users' text holds.
        shown = "\n".join(map(safe, text.split("\n"))) if sys.stdout.isatty() else text
        run.show(Facts({"sql": text, "notes": notes}, shown.removesuffix("\n")))
