"""What Spark reads for itself: its DataFrames, its catalog's tables, and Parquet."""

import re
from dataclasses import replace
from itertools import accumulate
from pathlib import Path, PurePath, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlparse

from pyspark.sql import DataFrame, SparkSession, functions

from sqlrough.engines.cells import Cells, Field, Rel
from sqlrough.engines.files import before_wildcards, refuse_versioned
from sqlrough.engines.partitions import partitions_of, with_partitions
from sqlrough.engines.spark.session import SparkSql, spark_failures
from sqlrough.engines.templates import quote_dotted
from sqlrough.engines.types import SET, TEXT, from_spark
from sqlrough.errors import SqlroughError
from sqlrough.theory import header_names


class SparkReader(SparkSql):
    def read(self, source: object, table: str | None, query: str | None) -> Cells | None:
        with spark_failures():
            if isinstance(source, SparkSession):
                if (table is None) == (query is None):
                    raise SqlroughError("Say what to read from the Spark session with either table or query.")
                # In brackets, nothing but a query parses.
                source = (
                    _table(source, table) if table else source.sql(self.render("results/all", rows=f"(\n{query}\n)"))
                )
            elif isinstance(source, str):  # nothing on this machine has that name
                if "/" in str(source):
                    files, path = self.place(str(source))
                    refuse_versioned(lambda name: len(files.globStatus(self.place(f"{source}/{name}")[1]) or ()) > 0)
                    root = None if files.isFile(path) else before_wildcards(PurePosixPath(path.toUri().getPath()))
                    return self._read_files(self._parquet(str(source)), root)
                source = _table(self.users_session, str(source))
            return self._read_frame(source) if isinstance(source, DataFrame) else None

    def read_parquet(self, root: Path | None, files: list[Path], local: Cells) -> Cells:
        """`local` has the order of the columns, and that of ordered categories, which Spark ignores."""
        with spark_failures():
            paths = ("file:" + re.sub(r"[\[\]{}*?\\]", r"\\\g<0>", str(file)) for file in files)
            try:
                frame = self._parquet(*paths)
            except Exception as error:
                if "PARQUET_TYPE_" not in str(error):
                    raise
                return local  # Spark has no reader for a type such as nanoseconds, so the driver sends the rows
            cells = self._read_files(frame, root)
        own = {field.name: field for field in cells.fields}
        fields = [
            replace(own.pop(field.name), order_lost=field.order_lost).ordered(field.order)
            for field in local.fields
            if field.name in own
        ]
        return replace(cells, fields=[*fields, *own.values()], verify=local.verify)

    def _parquet(self, *paths: str) -> DataFrame:
        """Without the columns that Spark would make of folders, since it merges k=007 and k=7."""
        return self.users_session.read.options(mergeSchema=True, recursiveFileLookup=True).parquet(*paths)

    def _read_frame(self, frame: DataFrame) -> Cells:
        fields = _fields(frame)
        stored = self.register(_renamed(frame, fields, position=functions.monotonically_increasing_id()), snapshot=True)
        sizes: dict[int, int] = dict(self.fetch("read/spark_parts", source=stored, part="shiftright(position, 33)"))
        starts = list(accumulate((sizes.get(part, 0) for part in range(max(sizes, default=0))), initial=0))
        return self._cells(stored, fields, stored.rows, starts=starts, files=None, folders={})

    def _read_files(self, frame: DataFrame, root: PurePath | None) -> Cells:
        """Read in place. Rows are numbered by file and position, as on DuckDB, however Spark splits them."""
        fields, origin = _fields(frame), frame.metadataColumn("_metadata")
        source = self.register(_renamed(frame, fields, file=origin.file_path, position=origin.row_index), False)
        sizes = sorted(self.fetch("read/spark_parts", source=source, part="file"), key=lambda each: unquote(each[0]))
        *starts, rows = accumulate((size for _, size in sizes), initial=0)
        files = [file for file, _ in sizes]
        paths = [PurePosixPath(unquote(urlparse(file).path)) for file in files]
        fields, folders = with_partitions(fields, partitions_of(root, paths, frame.columns))
        return self._cells(source, fields, rows, starts=starts, files=files, folders=folders)

    def _cells(self, source: Rel, fields: list[Field], rows: int, **numbering: object) -> Cells:
        """Spark's SQL cannot compose accents, so Python does it on the executors, for the columns that may need it."""
        self.size_for(rows)
        rel = self.query("read/spark_numbered", source=source, fields=fields, **numbering).counted(rows)
        texts = [field for field in fields if field.type in (TEXT, SET)]
        needs = self.fetch("read/spark_accents", cells=rel, fields=texts)[0] if texts else ()
        if not (accented := [field.sql for field, needed in zip(texts, needs, strict=True) if needed]):
            return Cells(rel, fields, on_driver=False)

        def compose(cell: Any) -> Any:  # nested, so that executors need not import sqlrough
            from unicodedata import normalize

            if isinstance(cell, list):
                return [each and normalize("NFC", each) for each in cell]
            return cell and normalize("NFC", cell)

        frame = self.frame(rel)
        more = {f"n{sql}": functions.udf(compose, frame.schema[sql].dataType, useArrow=False)(sql) for sql in accented}
        fields = [
            replace(each, sql=f"n{each.sql}", given=each.sql) if each.sql in accented else each for each in fields
        ]
        return Cells(self.register(frame.withColumns(more), snapshot=True), fields, on_driver=False)


def _table(session: SparkSession, name: str) -> DataFrame:
    if not session.catalog.tableExists(quoted := quote_dotted(name, "`")):
        raise SqlroughError(f"There is no such file, and Spark's catalog has no table {name!r}.")
    return session.table(quoted)


def _fields(frame: DataFrame) -> list[Field]:
    if not frame.columns:
        raise SqlroughError("The table is empty: it has no columns.")
    named = zip(header_names(frame.columns), frame.schema.fields, strict=True)
    return [_field(name, f"c{place}", column.dataType) for place, (name, column) in enumerate(named)]


def _field(name: str, sql: str, type: Any) -> Field:
    members = tuple(_field(each.name, "", each.dataType) for each in getattr(type, "fields", ()))
    return Field(name, sql, TEXT if type.typeName() == "string" else from_spark(type.simpleString().upper()), members)


def _renamed(frame: DataFrame, fields: list[Field], **more: Any) -> DataFrame:
    return frame.select("*", *more.values()).toDF(*(field.sql for field in fields), *more)
