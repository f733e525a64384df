"""Choosing the reader for a source."""

from pathlib import Path

from sqlrough.engines import Cells, DuckDB, Engine, blaming_source
from sqlrough.engines.files import PARQUET_SUFFIXES, files_of, is_parquet, is_path, root_of
from sqlrough.errors import SqlroughError, suggestion
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers import arff, database, delimited, frames, json_lines, parquet, workbook

_GRID = ("header", "columns", "skip_lines")
FORMATS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    # Each format's suffixes, and the options that only some formats use.
    "csv": ((), ("encoding", "separator", *_GRID)),
    "parquet": (PARQUET_SUFFIXES, ()),
    "jsonl": ((".jsonl", ".ndjson", ".json"), ("encoding",)),
    "xlsx": ((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), ("sheet", *_GRID)),
    "arff": ((".arff",), ("encoding",)),
    "duckdb": ((".duckdb", ".ddb", ".db"), ("table", "query")),
}


def read(engine: Engine, source: object, reading: Reading, expected: Expected) -> Cells:
    if cells := engine.read(source, reading.table, reading.query):
        return cells
    with blaming_source():
        local, files = DuckDB.of(engine), files_of(source)
        if not is_path(source):
            return database.read_live(local, source, reading) or frames.read(local, source, expected)
        if not files and source != "-":
            if "://" in str(source):
                raise SqlroughError("sqlrough opens no network connection. Pass a DuckDB relation that reads this.")
            raise SqlroughError("The folder has no Parquet files." if Path(str(source)).is_dir() else "No such file.")
        form = format_of(files, reading.format)
        refuse_unused(form, [name for name in ("sheet", "table", "query") if getattr(reading, name) is not None])
        if form == "parquet" and files:
            # Links below the root keep their names, which may hold columns.
            root = (given := root_of(source)) and given.resolve()
            files = sorted((root / f.relative_to(given) if root and given else f.resolve() for f in files), key=str)
            return engine.read_parquet(root, files, parquet.read(local, root, files))
        if len(files) > 1:
            raise SqlroughError(f"The pattern matches {len(files)} files; only Parquet can come in several.")
        if form in ("csv", "arff", "jsonl"):
            with delimited.open_text(files[0] if files else None, reading) as text:
                if form == "csv":
                    return delimited.read(local, text, reading, expected)
                return arff.read(local, text, expected) if form == "arff" else json_lines.read(local, text)
        if not files:
            raise SqlroughError(f"{form} cannot come on standard input. Give the file's name.")
        if form == "xlsx":
            return workbook.read(local, files[0], reading, expected)
        return database.read_file(local, files[0], reading)


def format_of(files: list[Path], given: str | None = None) -> str:
    if given and given not in FORMATS:
        raise SqlroughError(f"--format cannot be {given!r}. {suggestion(given, FORMATS)}")
    suffix = Path(files[0].name.lower().removesuffix(".gz")).suffix if files else ""
    named = next((form for form, (suffixes, _) in FORMATS.items() if suffix in suffixes), None)
    return given or named or ("parquet" if files and is_parquet(files[0]) else "csv")


def refuse_unused(form: str, options: list[str]) -> None:
    for option in options:
        if (users := [name for name, (_, used) in FORMATS.items() if option in used]) and form not in users:
            raise SqlroughError(
                f"--{option.replace('_', '-')} is for {' and '.join(users)} files, and this is read as {form}. "
                "Leave it out, or see --format."
            )
