"""Writing results. A write happens whole or not at all."""

import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import duckdb

from sqlrough.engines import BIG_INTEGER, DOUBLE, TEXT, ArrowStream, DuckDB, Engine, Rel, first_line
from sqlrough.engines.files import would_join
from sqlrough.engines.templates import name_parts
from sqlrough.errors import SqlroughError, table_exists
from sqlrough.io.location import Location
from sqlrough.io.stores import databases
from sqlrough.io.stores.streams import blaming_store

_COPY_OPTIONS = {
    ".csv": "FORMAT csv, HEADER",
    ".tsv": "FORMAT csv, HEADER, DELIMITER '\t'",
    ".parquet": "FORMAT parquet",
    ".json": "FORMAT json, ARRAY true",
    ".jsonl": "FORMAT json",
    ".ndjson": "FORMAT json",
}
_NOT_OUTSIDE = {"HUGEINT": BIG_INTEGER, "UHUGEINT": BIG_INTEGER, "TIME WITH TIME ZONE": TEXT}
FORMULA = r"(?s)\s*[-=+@].*"
_HARMLESS = r"[-+]|[-+]?[$€£¥]?[\d., ]+([eE][-+]?\d+)?[%$€£]?"
HARMLESS_ID = r"[-+@][\w.-]*"
"""Programs join on ids, so those that can call nothing, such as -x7 or @ada, stay as they are."""


@dataclass(frozen=True)
class Outgoing:
    rel: Rel
    ids: Sequence[str] = ()
    """The columns that hold ids."""
    risky_ids: bool = False
    """Whether some id could run as a formula."""
    ordered: bool = True


@dataclass(frozen=True)
class Inputs:
    """What a run reads, and so must not write over or into."""

    files: tuple[Path, ...] = ()
    source: Location | None = None

    def check(self, destination: str | PathLike[str], overwrite: bool, own_folder: bool = False) -> None:
        """`own_folder` is for an engine that writes a folder, wherever its own file system has it."""
        if str(path := Path(destination).expanduser()) == "-":
            raise SqlroughError("Only rows can go to standard output. Give --out a file's name.")
        if not own_folder and re.match(r"[\w+]{2,}:/", str(destination)):
            raise SqlroughError(
                f"Cannot write to {Location(destination)}. Give --out the name of a file on this machine."
            )
        with suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # raises for a link that leads in a circle
        if path.exists() and not path.is_file() and not (own_folder and path.is_dir()):
            what = "a folder" if path.is_dir() else "a device or a pipe, not a file"
            raise SqlroughError(f"Cannot write {path}: it is {what}.")
        if not own_folder and not path.resolve().parent.is_dir():
            raise SqlroughError(f"Cannot write {path}: its folder does not exist.")
        if self.source and would_join(self.source.text, str(destination)):
            raise SqlroughError(f"{destination} would be read as a part of {self.source}. Choose an --out outside it.")
        files = [Path("/dev/stdin"), *self.files] if self.source and self.source.text == "-" else self.files
        if not overwrite and path.exists() and any(file.exists() and path.samefile(file) for file in files):
            raise SqlroughError(f"{path} is an input. Choose another --out, or give --overwrite to replace it.")

    def write(self, destination: str | PathLike[str], content: bytes, overwrite: bool) -> None:
        self.check(destination, overwrite)
        with replacing(Path(destination).expanduser()) as draft:
            draft.write_bytes(content)


def check_output(engine: Engine, inputs: Inputs, destination: str, table: str | None, overwrite: bool) -> None:
    """Refuse a destination for rows that cannot work. The command line asks before the long work starts."""
    place = Location(destination)
    if table is None and place.database:
        raise SqlroughError(f"{place} is a database. Name the table to write with --out-table.")
    if table is not None and not place.database:
        raise SqlroughError(
            f"--out-table needs a database, such as --out results.duckdb, a SQLite file or a PostgreSQL URL, "
            f"not {place}."
        )
    own_folder = table is None and engine.writes(destination, overwrite)
    if destination != "-" and place.database != "postgresql":
        inputs.check(destination, overwrite or table is not None, own_folder)
    if table is None and not own_folder:
        copy_options(Path(destination))
    elif table is not None and place.store:
        with (
            _naming(place),
            databases.opened(place, DuckDB.of(engine), to_write=True) as store,
            blaming_store("Cannot write there"),
        ):
            store.check_name(table, overwrite)


@contextmanager
def _naming(place: Location) -> Iterator[None]:
    try:
        yield
    except SqlroughError as error:
        raise SqlroughError(f"{place}: {error}") from error


def copy_options(path: Path) -> str:
    name = path.name.lower()
    suffix = ".csv" if name == "-" else Path(name.removesuffix(".gz")).suffix
    if suffix not in _COPY_OPTIONS or name.endswith(".parquet.gz"):
        raise SqlroughError(
            f"Cannot tell the format of {path}. End its name with {', '.join(_COPY_OPTIONS)}, "
            "or with .duckdb or .sqlite beside --out-table."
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
    except (OSError, duckdb.TransactionException, SqlroughError) as error:
        reason = getattr(error, "strerror", None) or first_line(error).replace(str(draft), str(path))
        raise SqlroughError(f"Cannot write {path}, which is left as it was: {reason}") from error
    finally:
        for leftover in (draft, draft.with_name(f"{draft.name}.wal")):
            leftover.unlink(missing_ok=True)


def write_file(engine: DuckDB, result: Outgoing, path: Path, verbatim: bool) -> None:
    """The path - is standard output, as CSV."""
    options, sql = copy_options(path), engine.macros("results/write")
    rel = result.rel if verbatim or "csv" not in options else _spreadsheet_safe(engine, result)
    rel = unchanged_outside(engine, rel) if "parquet" in options else rel
    file = engine.folder / "out.csv" if str(path) == "-" else path
    with replacing(file) as draft, _streaming(engine, result):
        engine.run(sql.copy(rel, draft, options))
    if file != path:
        with file.open("rb") as written:
            shutil.copyfileobj(written, sys.stdout.buffer)


def unchanged_outside(engine: DuckDB, rel: Rel, in_pandas: bool = False) -> Rel:
    """In types that keep every value in Parquet and Arrow or, `in_pandas`, also there. The last resort is text."""
    found = engine.relation(rel)
    given = dict(zip(found.columns, map(str, found.types), strict=True))
    types = {name: _NOT_OUTSIDE.get(type, type) for name, type in given.items()}
    if doubtful := {
        name: type for name, type in types.items() if in_pandas and re.fullmatch(r"DECIMAL.*\)|DATE", type)
    }:
        [changed] = engine.run(engine.macros("results/write").changed_by(rel, doubtful, DOUBLE))
        types |= {name: TEXT for name, each in zip(doubtful, changed, strict=True) if each}
    return rel if types == given else engine.query("results/cast", rows=rel, types=types)


def write_database(engine: DuckDB, result: Outgoing, place: Location, name: str, overwrite: bool) -> None:
    def write(to: Location) -> None:
        if place.database == "duckdb":
            return _write_duckdb(engine, result, to.path, name, overwrite)
        with databases.opened(to, engine, to_write=True) as store:
            return write_table(engine, result, store.connection, name, overwrite)

    if place.scheme or place.path.exists():
        with _naming(place):
            write(place)  # one transaction
    else:
        with replacing(place.path) as draft:
            write(Location(draft))


def _write_duckdb(engine: DuckDB, result: Outgoing, file: Path, name: str, overwrite: bool) -> None:
    sql = engine.macros("results/write")
    with _naming_failures(name):
        engine.run(sql.attach(file))
        try:
            with _streaming(engine, result):
                engine.run(sql.create(["destination", *name_parts(name)], result.rel, overwrite))
        finally:
            engine.run("DETACH destination")


def write_table(engine: DuckDB, result: Outgoing, connection: Any, name: str, overwrite: bool) -> None:
    """On a DuckDB or an ADBC connection."""
    if databases.is_adbc(connection):
        with _streaming(engine, result):
            return databases.on(connection, engine).write(unchanged_outside(engine, result.rel), name, overwrite)
    if not isinstance(connection, duckdb.DuckDBPyConnection):
        raise SqlroughError(f"Cannot write to a {type(connection).__name__}. Pass a DuckDB or an ADBC connection.")
    stream = f"sqlrough_{uuid.uuid4().hex}"
    with _naming_failures(name):
        connection.register(stream, ArrowStream(engine.relation(unchanged_outside(engine, result.rel))))
        try:
            connection.execute(engine.macros("results/write").create(name_parts(name), stream, overwrite))
        finally:
            connection.unregister(stream)


@contextmanager
def _naming_failures(name: str) -> Iterator[None]:
    try:
        yield
    except (duckdb.InternalException, duckdb.ConversionException):
        raise  # ours, and no fault of the destination
    except duckdb.Error as error:
        if "already exists" in str(error):
            raise table_exists(name) from error
        raise SqlroughError(f"Cannot write the table {name!r}: {first_line(error)}") from error


@contextmanager
def _streaming(engine: DuckDB, result: Outgoing) -> Iterator[None]:
    """DuckDB holds rows back to keep their order, which a result in no order need not pay for."""
    sql = engine.macros("results/write")
    engine.connection.execute(sql.keep_order(result.ordered))
    try:
        yield
    finally:
        engine.connection.execute(sql.keep_order(True))


def _spreadsheet_safe(engine: DuckDB, result: Outgoing) -> Rel:
    def safe(name: str) -> str:
        return "'" + name if re.fullmatch(FORMULA, name) and not re.fullmatch(_HARMLESS, name) else name

    relation = engine.relation(result.rel)
    texts = {name for name, type in zip(relation.columns, relation.types, strict=True) if str(type) == "VARCHAR"}
    harmless = {name: HARMLESS_ID if name in result.ids else _HARMLESS for name in texts}
    columns = [(name, safe(name), harmless.get(name)) for name in relation.columns]
    exact = [(name, safe(f"{name}_json")) for name in result.ids if result.risky_ids]
    return engine.query("results/spreadsheet_safe", result=result.rel, columns=columns, exact=exact, formula=FORMULA)
