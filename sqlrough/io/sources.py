"""Choosing the reader for a source."""

from pathlib import Path

from sqlrough.engines import Cells, DuckDB, Engine, blaming_source
from sqlrough.engines.files import root_of
from sqlrough.errors import SqlroughError
from sqlrough.io.location import Location, refuse_unused
from sqlrough.io.options import Expected, Reading
from sqlrough.io.readers import arff, database, delimited, frames, json_lines, parquet, workbook
from sqlrough.io.stores import databases, delta, iceberg, s3


def read(engine: Engine, source: object, reading: Reading, expected: Expected) -> Cells:
    if not isinstance(source, Location):
        cells = engine.read(source, reading.table, reading.query)
        with blaming_source():
            return cells or _read_object(DuckDB.of(engine), source, reading, expected)
    is_here = source.store or source.files or source.text == "-" or (not source.scheme and source.path.is_dir())
    if not is_here and (cells := engine.read(source.text, reading.table, reading.query)):
        return cells
    with blaming_source():
        if source.scheme == "s3":
            return _read_s3(DuckDB.of(engine), source, reading, expected)
        if source.scheme and not source.store:
            raise SqlroughError(
                "The URLs that can be read start with postgresql://, s3:// or iceberg://. Name a file by its path. "
                "For another database, pass an ADBC or DuckDB connection in Python."
            )
        if not (source.store or source.files or source.text == "-"):
            raise SqlroughError("The folder has no Parquet files." if is_here else "No such file.")
        return _read_location(engine, source, reading, expected)


def _read_object(engine: DuckDB, source: object, reading: Reading, expected: Expected) -> Cells:
    library = type(source).__module__.partition(".")[0]
    if library == "deltalake":
        return delta.read(engine, source, expected)
    if library == "pyiceberg":
        return iceberg.read(engine, source, expected)
    if databases.is_adbc(source):
        return databases.on(source, engine).read(reading, expected)
    return database.read_live(engine, source, reading) or frames.read(engine, source, expected)


def _read_s3(engine: DuckDB, source: Location, reading: Reading, expected: Expected) -> Cells:
    objects = s3.Objects(source.text)
    if (form := objects.format(reading.format)) is None:
        return _read_location(engine, Location(objects.download(engine)), reading, expected)
    refuse_unused(form, reading.choices)
    if form == "delta":
        return delta.read(engine, delta.table_at(objects.url), expected)
    if form == "iceberg":
        return iceberg.read(engine, iceberg.table_at(objects.url, objects.names_in, reading), expected)
    return objects.read_parquet(engine, expected)


def _read_location(engine: Engine, source: Location, reading: Reading, expected: Expected) -> Cells:
    local, files, form = DuckDB.of(engine), source.files, source.format(reading.format)
    refuse_unused(form, reading.choices)
    if form == "delta":
        return delta.read(local, delta.table_at(str(source.path.resolve())), expected)
    if form == "iceberg":
        table = iceberg.in_catalog(source.text, reading) if source.scheme else iceberg.local_table(source.path, reading)
        return iceberg.read(local, table, expected)
    if form == "parquet" and files:
        return _read_parquet(engine, root_of(source.text), files)
    if len(files) > 1:
        raise SqlroughError(f"The pattern matches {len(files)} files; only Parquet can come in several.")
    if form in ("csv", "arff", "jsonl"):
        with delimited.open_text(files[0] if files else None, reading) as text:
            if form == "csv":
                return delimited.read(local, text, reading, expected)
            return arff.read(local, text, expected) if form == "arff" else json_lines.read(local, text)
    if source.text == "-":
        raise SqlroughError(f"{form} cannot come on standard input. Give the file's name.")
    if form == "xlsx":
        return workbook.read(local, files[0], reading, expected)
    if form == "duckdb":
        return database.read_file(local, files[0], reading)
    with databases.opened(Location(files[0]) if files else source, local) as store:
        return store.read(reading, expected)


def _read_parquet(engine: Engine, given: Path | None, files: list[Path]) -> Cells:
    # Links below the root keep their names, which may hold columns.
    root = given and given.resolve()
    files = sorted((root / f.relative_to(given) if root and given else f.resolve() for f in files), key=str)
    return engine.read_parquet(root, files, parquet.read(DuckDB.of(engine), root, files))
