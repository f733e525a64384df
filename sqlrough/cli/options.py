"""The options that commands share, in groups. A command takes a group as one argument."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sqlrough.theory.relations import RELATIONS


def option(panel: str | None, metavar: str | None, help: str, *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


def flag(name: str, help: str, panel: str | None = None) -> Any:
    return option(panel, None, help, name)


Text = str | None
COLUMNS, READING, RELATION, COSTS = "Columns", "Reading", "Relation", "Costs"
OUTPUT, RESOURCES, SEARCH, MODEL, GATES = "Output", "Resources", "Search", "Model", "Gates"

Bins = Annotated[Text, option(RELATION, "N|none", "Under equality, cut measurements into N bins. Default: 4.")]
SEED = option(SEARCH, "N", "For all that is random. Default: 0.")
Seed = Annotated[int, SEED]
Method = Annotated[
    Text,
    option(SEARCH, "NAME", "The reduct's: predictive (default), monotone, entropy, positive, cost or majority."),
]
Reasons = Annotated[int | None, option(MODEL, "N", "Add the N tables of a scorecard that weigh most in each decision.")]
Actions = Annotated[
    Text, option(COSTS, "A,B,C", "Your names for accept, defer and reject. Lines get an action column.")
]
ReviewShare = Annotated[Text, option(COSTS, "SHARE|none", "Defer at most this share of the rows, at the least loss.")]
MaxBoundary = Annotated[Text, option(GATES, "SHARE", "Exit 1 if a greater share of rows is in the boundary.")]
PerClass = Annotated[bool, flag("--per-class", "Write a line for each row and class.", OUTPUT)]
PreferLow = Annotated[Text, option(RELATION, "A,B", "Under dominance, the columns on which lower is better.")]


_SOURCE = (
    "CSV, TSV, Parquet (file, folder or glob), JSON Lines, xlsx, ARFF, DuckDB, SQLite, Delta or Iceberg; "
    "a postgresql://, s3:// or iceberg:// URL; or - for standard input."
)


@dataclass
class Source:
    """The arguments of `sqlrough.load`."""

    source: Annotated[str, Argument(metavar="SOURCE", help=_SOURCE, show_default=False)]
    decision: Annotated[Text, option(COLUMNS, "COLUMN", "The column that holds the outcome.")] = None
    id: Annotated[Text, option(COLUMNS, "COLUMN", "The column that names rows in results.")] = None
    time: Annotated[Text, option(COLUMNS, "COLUMN", "Hold out the latest rows by this. It is no attribute.")] = None
    weight: Annotated[Text, option(COLUMNS, "COLUMN", "How many rows each line stands for.")] = None
    attributes: Annotated[Text, option(COLUMNS, "A,B", "Use only these columns.")] = None
    ignore: Annotated[Text, option(COLUMNS, "A,B", "Leave these columns out.")] = None
    kinds: Annotated[Text, option(COLUMNS, "A=KIND,…", "Declare kinds, such as zip=nominal.")] = None
    schema: Annotated[Path | None, option(COLUMNS, "FILE", "A TOML file of roles, kinds, orders and directions.")] = (
        None
    )
    format: Annotated[
        Text, option(READING, "NAME", "csv, parquet, jsonl, xlsx, arff, duckdb or sqlite. Default: by extension.")
    ] = None
    sheet: Annotated[Text, option(READING, "NAME", "The sheet of a workbook.")] = None
    table: Annotated[Text, option(READING, "NAME", "The table of a database or catalog.")] = None
    query: Annotated[Text, option(READING, "SQL", "A SELECT on a database.")] = None
    encoding: Annotated[Text, option(READING, "NAME", "The text's encoding. Default: utf-8.")] = None
    separator: Annotated[Text, option(READING, "MARK", "The mark between cells, or tab or space.")] = None
    header: Annotated[
        bool | None, option(READING, None, "Whether the first line names the columns.", "--header/--no-header")
    ] = None
    columns: Annotated[Text, option(READING, "A,B", "Names for the columns of a file with no header.")] = None
    skip_lines: Annotated[Text, option(READING, "N,N", "Lines to leave out, such as 2,-1 (-1 is the last).")] = None
    na: Annotated[list[str] | None, option(READING, "A,B", "More marks for a missing value.")] = None
    decimal: Annotated[Text, option(READING, "point|comma", "The decimal mark; the other one marks thousands.")] = None
    date_order: Annotated[Text, option(READING, "dmy|mdy", "How to read 01/02/2024.")] = None
    case: Annotated[Text, option(READING, "keep|ignore", "Whether labels that differ only in case are different.")] = (
        None
    )
    engine: Annotated[
        Text, option(RESOURCES, "duckdb|spark", "On Spark, SOURCE may also be a catalog table or a URL.")
    ] = None
    master: Annotated[Text, option(RESOURCES, "URL", "Spark's master. Default: as configured, else local.")] = None
    threads: Annotated[int | None, option(RESOURCES, "N", "Default: every core.")] = None
    memory_limit: Annotated[
        Text, option(RESOURCES, "SIZE", "Such as 2GB. Work past it spills to a temporary folder.")
    ] = None

    def arguments(self) -> dict[str, Any]:
        return given(self) | ({"na": ",".join(self.na)} if self.na else {})


@dataclass
class Question:
    """The arguments of `sqlrough.Analysis`."""

    relation: Annotated[Text, option(RELATION, "|".join(RELATIONS), "How rows are compared. Default: equality.")] = None
    delta: Annotated[
        Text, option(RELATION, "SHARE|weak|auto", "The share of attributes that must match. Default: 1.")
    ] = None
    target: Annotated[Text, option(RELATION, "CLASS", "The one concept to accept: a class, '>=v' or '<=v'.")] = None
    confidence: Annotated[Text, option(RELATION, "granule|two-sided", "Default: two-sided under dominance.")] = None
    bins: Bins = None
    missing: Annotated[Text, option(RELATION, "value|match|drop", "Default: match under dominance, else value.")] = None
    prefer_low: PreferLow = None
    radius: Annotated[
        Text,
        option(
            RELATION, "SHARE", "Under tolerance, how close numbers must be, as a share of their range. Default: 0.1."
        ),
    ] = None
    loss: Annotated[
        Text,
        option(
            COSTS,
            "pn=4,…",
            "pn: accepting a row outside the target (4). np: rejecting one inside it (4). "
            "bp, bn: deferring (1). pp, nn: being right (0).",
        ),
    ] = None
    alpha: Annotated[Text, option(COSTS, "SHARE", "Instead of losses: accept from this confidence up.")] = None
    beta: Annotated[Text, option(COSTS, "SHARE", "Instead of losses: reject from this confidence down.")] = None
    actions: Actions = None


@dataclass
class Display:
    json: Annotated[bool, flag("--json", "Print one JSON object instead of the summary.", OUTPUT)] = False
    show_sql: Annotated[bool, flag("--show-sql", "Print each statement to standard error as it runs.", OUTPUT)] = False


Overwrite = Annotated[bool, flag("--overwrite", "Allow replacing an input or a database table.", OUTPUT)]


@dataclass
class Destination:
    out: Annotated[
        Text,
        option(OUTPUT, "FILE", "A .csv, .tsv, .parquet, .json or .jsonl file, a database, or - for standard output."),
    ] = None
    out_table: Annotated[
        Text,
        option(OUTPUT, "NAME", "The table to write in the database of --out, else of SOURCE or Spark's catalog."),
    ] = None
    overwrite: Overwrite = False
    verbatim: Annotated[
        bool, flag("--verbatim", "In CSV, leave text that a spreadsheet would run unguarded.", OUTPUT)
    ] = False


@dataclass
class Gates:
    max_loss: Annotated[
        Text, option(GATES, "LOSS", "Exit 1 if the held-out or leave-one-out loss per row is higher.")
    ] = None
    max_boundary: MaxBoundary = None


def given(group: object) -> dict[str, Any]:
    """A group's options that were set, as keyword arguments."""
    return {name: value for name, value in vars(group).items() if value is not None}
