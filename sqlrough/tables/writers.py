"""Writing results. A write happens whole or not at all."""

import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb

from sqlrough.engines.base import Rel
from sqlrough.engines.duck import ArrowStream, DuckDB, first_line
from sqlrough.errors import SqlroughError
from sqlrough.tables.sources import FORMATS

_COPY_OPTIONS = {
    ".csv": "FORMAT csv, HEADER",
    ".tsv": "FORMAT csv, HEADER, DELIMITER '\t'",
    ".parquet": "FORMAT parquet",
    ".json": "FORMAT json, ARRAY true",
    ".jsonl": "FORMAT json",
    ".ndjson": "FORMAT json",
}
FORMULA = r"(?s)\s*[-=+@].*"
_HARMLESS = r"[-+]|[-+]?[\d.,]+([eE][-+]?\d+)?"
HARMLESS_ID = r"[-+@][\w.-]*"
"""Programs join on ids, so those that can call nothing, such as -x7 or @ada, stay as they are."""


@dataclass(frozen=True)
class Result:
    rel: Rel
    ids: Sequence[str] = ()
    """The columns that hold ids."""
    risky_ids: bool = False
    """Whether some id could run as a formula."""
    ordered: bool = True


def is_database(path: Path) -> bool:
    return path.suffix.lower() in FORMATS["duckdb"]


def check_destination(path: Path, sources: Sequence[Path], overwrite: bool) -> None:
    if not path.resolve().parent.is_dir() or path.is_dir():
        raise SqlroughError(
            f"Cannot write {path}: " + ("it is a folder." if path.is_dir() else "its folder does not exist.")
        )
    if not overwrite and path.exists() and any(source.exists() and path.samefile(source) for source in sources):
        raise SqlroughError(f"{path} is an input. Choose another --out, or give --overwrite to replace it.")


def copy_options(path: Path) -> str:
    name = path.name.lower()
    suffix = ".csv" if name == "-" else Path(name.removesuffix(".gz")).suffix
    if suffix not in _COPY_OPTIONS or name.endswith(".parquet.gz"):
        raise SqlroughError(
            f"Cannot tell the format of {path}. End its name with {', '.join(_COPY_OPTIONS)}, "
            "or with .duckdb beside --out-table."
        )
    return _COPY_OPTIONS[suffix] + (", COMPRESSION gzip" if name.endswith(".gz") else "")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft beside the file, which takes its place only once it is complete and on disk."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, duckdb.Error, SqlroughError) as error:
        reason = getattr(error, "strerror", None) or first_line(error).replace(str(draft), str(path))
        raise SqlroughError(f"Cannot write {path}, which is left as it was: {reason}") from error
    finally:
        for leftover in (draft, draft.with_name(f"{draft.name}.wal")):
            leftover.unlink(missing_ok=True)


def write_file(engine: DuckDB, result: Result, path: Path, verbatim: bool) -> None:
    """The path - is standard output, as CSV."""
    options, sql = copy_options(path), engine.macros("results/write")
    rel = result.rel if verbatim or "csv" not in options else _spreadsheet_safe(engine, result)
    file = engine.folder / "out.csv" if str(path) == "-" else path
    with replacing(file) as draft, _streaming(engine, result):
        engine.run(sql.copy(rel, draft, options))
    if file != path:
        with file.open("rb") as written:
            shutil.copyfileobj(written, sys.stdout.buffer)


def write_database(engine: DuckDB, result: Result, path: Path, name: str, overwrite: bool) -> None:
    def write(file: Path) -> None:
        sql = engine.macros("results/write")
        with _naming_failures(name):
            engine.run(sql.attach(file))
            try:
                with _streaming(engine, result):
                    engine.run(sql.create(["destination", *name.split(".")], result.rel, overwrite))
            finally:
                engine.run("DETACH destination")

    if path.exists():
        write(path)  # one transaction
    else:
        with replacing(path) as draft:
            write(draft)


def write_table(
    engine: DuckDB, result: Result, connection: duckdb.DuckDBPyConnection, name: str, overwrite: bool
) -> None:
    stream = f"sqlrough_{uuid.uuid4().hex}"
    with _naming_failures(name):
        connection.register(stream, ArrowStream(engine.relation(result.rel)))
        try:
            connection.execute(engine.macros("results/write").create(name.split("."), stream, overwrite))
        finally:
            connection.unregister(stream)


@contextmanager
def _naming_failures(name: str) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if "already exists" in str(error):
            raise SqlroughError(f"The table {name!r} exists. Choose another name, or give --overwrite.") from error
        raise SqlroughError(f"Cannot write the table {name!r}: {first_line(error)}") from error


@contextmanager
def _streaming(engine: DuckDB, result: Result) -> Iterator[None]:
    """DuckDB holds rows back to keep their order, which a result in no order need not pay for."""
    sql = engine.macros("results/write")
    engine.connection.execute(sql.keep_order(result.ordered))
    try:
        yield
    finally:
        engine.connection.execute(sql.keep_order(True))


def _spreadsheet_safe(engine: DuckDB, result: Result) -> Rel:
    def safe(name: str) -> str:
        return "'" + name if re.fullmatch(FORMULA, name) and not re.fullmatch(_HARMLESS, name) else name

    relation = engine.relation(result.rel)
    columns = [
        (
            name,
            safe(name),
            None if str(type) != "VARCHAR" else HARMLESS_ID if name in result.ids else _HARMLESS,
        )
        for name, type in zip(relation.columns, relation.types, strict=True)
    ]
    exact = [(name, safe(f"{name}_json")) for name in result.ids if result.risky_ids]
    return engine.query("results/spreadsheet_safe", result=result.rel, columns=columns, exact=exact, formula=FORMULA)
