"""What Spark reads for itself: its DataFrames, its catalog's tables, and Parquet."""

import os
import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession, functions

from sqlrough.engines.spark import Spark, spark_failures
from sqlrough.engines.templates import quote_dotted, render
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import Cells, Family, Field
from sqlrough.tables.names import header_names
from sqlrough.tables.options import Reading
from sqlrough.tables.sources import files_of, format_of, is_path, parquet, refuse_versioned

_TYPES = {
    "string": (Family.TEXT, "VARCHAR"),
    "byte": (Family.INTEGER, "TINYINT"),
    "short": (Family.INTEGER, "SMALLINT"),
    "integer": (Family.INTEGER, "INTEGER"),
    "long": (Family.INTEGER, "BIGINT"),
    "float": (Family.FLOAT, "FLOAT"),
    "double": (Family.FLOAT, "DOUBLE"),
    "decimal": (Family.DECIMAL, ""),
    "boolean": (Family.BOOLEAN, "BOOLEAN"),
    "date": (Family.MOMENT, "DATE"),
    "timestamp": (Family.MOMENT, "TIMESTAMP WITH TIME ZONE"),
    "timestamp_ntz": (Family.MOMENT, "TIMESTAMP"),
    "daytimeinterval": (Family.MOMENT, ""),
    "yearmonthinterval": (Family.MOMENT, ""),
    "array": (Family.LIST, ""),
    "struct": (Family.STRUCT, ""),
}
"""Types go by DuckDB's names everywhere, so that a model serves both engines."""


def read(engine: Spark, source: object, reading: Reading) -> Cells | None:
    """None for a source that only the driver can read."""
    with spark_failures():
        if isinstance(source, SparkSession):
            source = _select(source, reading)
        elif is_path(source) and source != "-" and not files_of(source) and not Path(str(source)).is_dir():
            if "/" in str(source):
                return _read_far_parquet(engine, str(source))
            source = _table(engine.users_session, str(source))
        if isinstance(source, DataFrame):
            return _read_frame(engine, source)
        files = files_of(source)
        if not files or (reading.format or format_of(files[0])) != "parquet":
            return None
        return _read_local_parquet(engine, files)


def _select(session: SparkSession, reading: Reading) -> DataFrame:
    if (reading.table is None) == (reading.query is None):
        raise SqlroughError("Say what to read from the Spark session with either table or query.")
    # In brackets, nothing but a query parses.
    query = render("spark", "results/all", rows=f"(\n{reading.query}\n)")
    return _table(session, reading.table) if reading.table else session.sql(query)


def _table(session: SparkSession, name: str) -> DataFrame:
    quoted = quote_dotted(name, "`")
    if not session.catalog.tableExists(quoted):
        raise SqlroughError(f"There is no such file, and Spark's catalog has no table {name!r}.")
    return session.table(quoted)


def _read_frame(engine: Spark, frame: DataFrame) -> Cells:
    fields = _fields(frame)
    stored = engine.register(_renamed(frame, fields, position=functions.monotonically_increasing_id()), snapshot=True)
    sizes: dict[int, int] = dict(engine.fetch("read/spark_parts", source=stored, part="shiftright(position, 33)"))
    starts = list(accumulate((sizes.get(part, 0) for part in range(max(sizes, default=0))), initial=0))
    return _cells(engine, stored, fields, stored.rows, starts=starts, files=None)


def _read_far_parquet(engine: Spark, location: str) -> Cells:
    files, _ = engine.place(location)
    refuse_versioned(lambda name: len(files.globStatus(engine.place(f"{location}/{name}")[1]) or ()) > 0)
    return _read_parquet(engine, engine.users_session.read.option("mergeSchema", True).parquet(location))


def _read_local_parquet(engine: Spark, files: list[Path]) -> Cells:
    """The files' footers are read here too: they have the order of ordered categories, which Spark ignores."""
    footers, reader = parquet.read(engine.local, files), engine.users_session.read.option("mergeSchema", True)
    files = [file.resolve() for file in files]
    if parquet.partitioned(files):
        root = next(each for each in Path(os.path.commonpath(files)).joinpath("_").parents if "=" not in each.name)
        reader = reader.option("basePath", f"file:{root}")
    frame = reader.parquet(*("file:" + re.sub(r"[\[\]{}*?\\]", r"\\\g<0>", str(file)) for file in files))
    cells = _read_parquet(engine, frame)
    places = {field.name: place for place, field in enumerate(footers.fields)}
    cells.fields.sort(key=lambda field: places.get(field.name, len(places)))
    cells.declared, cells.verify = footers.declared, footers.verify
    return cells


def _read_parquet(engine: Spark, frame: DataFrame) -> Cells:
    """Read in place. Rows are numbered by file and position, as on DuckDB, however Spark splits them."""
    fields, origin = _fields(frame), frame.metadataColumn("_metadata")
    source = engine.register(_renamed(frame, fields, file=origin.file_path, position=origin.row_index), snapshot=False)
    sizes = sorted(engine.fetch("read/spark_parts", source=source, part="file"), key=lambda each: unquote(each[0]))
    *starts, rows = accumulate((size for _, size in sizes), initial=0)
    return _cells(engine, source, fields, rows, starts=starts, files=[file for file, _ in sizes])


def _cells(engine: Spark, source: object, fields: list[Field], rows: int, **numbering: object) -> Cells:
    engine.size_for(rows)
    rel = engine.query("read/spark_numbered", source=source, fields=fields, **numbering)
    rel.rows = rows
    return _composed(engine, Cells(rel, fields))


def _fields(frame: DataFrame) -> list[Field]:
    if not frame.columns:
        raise SqlroughError("The table is empty: it has no columns.")
    named = zip(header_names(frame.columns), frame.schema.fields, strict=True)
    return [_field(name, f"c{place}", column.dataType) for place, (name, column) in enumerate(named)]


def _field(name: str, sql: str, type: Any) -> Field:
    family, spelling = _TYPES.get(type.typeName(), (Family.OTHER, ""))
    members = tuple(_field(each.name, "", each.dataType) for each in type.fields) if family is Family.STRUCT else ()
    return Field(name, sql, family, spelling or type.simpleString().upper(), members)


def _renamed(frame: DataFrame, fields: list[Field], **more: Any) -> DataFrame:
    return frame.select("*", *more.values()).toDF(*(field.sql for field in fields), *more)


def _composed(engine: Spark, cells: Cells) -> Cells:
    """Spark's SQL cannot compose accents, so Python does it on the executors, for the few columns that may need it."""
    texts = [field for field in cells.fields if field.family is Family.TEXT or field.type == "ARRAY<STRING>"]
    needs = engine.fetch("read/spark_accents", cells=cells.rel, fields=texts)[0] if texts else ()
    if not (accented := [field for field, needed in zip(texts, needs, strict=True) if needed]):
        return cells

    def compose(cell: Any) -> Any:  # nested, so that executors need not import sqlrough
        from unicodedata import normalize

        if isinstance(cell, list):
            return [each and normalize("NFC", each) for each in cell]
        return cell and normalize("NFC", cell)

    frame = engine.frame(cells.rel)
    composed = {
        f"n{field.sql}": functions.udf(compose, frame.schema[field.sql].dataType, useArrow=False)(field.sql)
        for field in accented
    }
    fields = [replace(each, sql=f"n{each.sql}", given=each.sql) if each in accented else each for each in cells.fields]
    return Cells(engine.register(frame.withColumns(composed), snapshot=True), fields)
