"""Readers. Each turns one sort of source into `Cells`, and decides nothing about roles or kinds."""

import glob
import os
from collections.abc import Callable
from pathlib import Path

from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.tables.cells import Cells
from sqlrough.tables.options import Reading
from sqlrough.tables.sources import arff, database, delimited, frames, json_lines, parquet, workbook

FORMATS = {
    "csv": (),
    "parquet": (".parquet", ".pq"),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "xlsx": (".xlsx", ".xlsm", ".xls", ".ods"),
    "arff": (".arff",),
    "duckdb": (".duckdb", ".ddb", ".db"),
}


def is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def refuse_versioned(holds: Callable[[str], bool]) -> None:
    """Such a table's folder also keeps the files of rows that were deleted or changed."""
    for mark, format in (("_delta_log", "Delta"), ("metadata/*.metadata.json", "Iceberg"), (".hoodie", "Hudi")):
        if holds(mark):
            raise SqlroughError(
                f"This is a table in {format} format, whose files include rows that it no longer has. Name it as a "
                "catalog table with --engine spark, or pass a DuckDB relation or Spark DataFrame that reads it."
            )


def files_of(source: object) -> list[Path]:
    """The files that a path, folder or glob stands for."""
    if not is_path(source) or source == "-":
        return []
    path = Path(str(source)).expanduser()
    if path.is_dir():
        refuse_versioned(lambda name: any(path.glob(name)))
        # Writers leave notes and unfinished work under names that start with _ or a dot.
        found = (file for file in path.rglob("*") if file.suffix.lower() in FORMATS["parquet"] and file.is_file())
        return sorted(file for file in found if not any(part[0] in "._" for part in file.relative_to(path).parts))
    return [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207


def read(engine: DuckDB, source: object, reading: Reading, decision: str | None) -> Cells:
    """`decision` is the decision's name if it is known, which helps to find a header."""
    if not is_path(source):
        return database.read_live(engine, source, reading) or frames.read(engine, source)
    files = files_of(source)
    if not files and source != "-":
        if "://" in str(source):
            raise SqlroughError("sqlrough opens no network connection. Pass a DuckDB relation that reads this.")
        raise SqlroughError("The folder has no Parquet files." if Path(str(source)).is_dir() else "No such file.")
    file = files[0] if files else None
    form = reading.format or format_of(file)
    if form not in FORMATS:
        raise SqlroughError(f"--format cannot be {form!r}. {suggestion(form, FORMATS)}")
    for option, wanted in (("sheet", "xlsx"), ("table", "duckdb"), ("query", "duckdb")):
        if getattr(reading, option) is not None and form != wanted:
            raise SqlroughError(f"--{option} is for {wanted} files, and this is read as {form}. See --format.")
    if form == "parquet" and file:
        return parquet.read(engine, files)
    if len(files) > 1:
        raise SqlroughError(f"The pattern matches {len(files)} files; only Parquet can come in several.")
    if form in ("csv", "arff", "jsonl"):
        with delimited.open_text(file, reading) as text:
            if form == "csv":
                return delimited.read(engine, text, reading, decision)
            return arff.read(engine, text) if form == "arff" else json_lines.read(engine, text)
    if file is None:
        raise SqlroughError(f"{form} cannot come on standard input. Give the file's name.")
    if form == "xlsx":
        return workbook.read(engine, file, reading, decision)
    return database.read_file(engine, file, reading)


def format_of(file: Path | None) -> str:
    suffix = Path(file.name.lower().removesuffix(".gz")).suffix if file else ""
    return next((form for form, suffixes in FORMATS.items() if suffix in suffixes), "csv")
