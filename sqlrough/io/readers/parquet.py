"""Parquet files, read in place."""

import glob
import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path, PurePath

from sqlrough.engines import Cells, DuckDB, Field, Rel
from sqlrough.engines.duckdb.reading import copied, fields_of, in_place
from sqlrough.engines.partitions import partitions_of, with_partitions
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.theory import Family, tidy


def read(
    engine: DuckDB,
    root: PurePath | None,
    files: list[Path],
    originals: Sequence[PurePath] = (),
    copied_columns: Collection[str] | None = None,
) -> Cells:
    """The files may be copies of `originals` below the root, with only some of their columns."""
    paths, sql, stamps = [glob.escape(str(file)) for file in files], engine.macros("read/parquet"), _stamps(files)
    if engine.run(engine.macros("model/file").document(paths[0])):
        raise SqlroughError("This is a model, not a table. Name the table here; describe shows the model.")
    scan = Rel(sql.scan(paths))
    own = fields_of(engine.relation(scan))
    partitions = partitions_of(root, originals or files, [field.name for field in own])
    fields, folders = with_partitions(own, partitions)
    if copied_columns is not None:
        fields = [field for field in fields if field.name in copied_columns]
    form = {"paths": paths, "files": list(map(str, files)), "own": own, "fields": fields, "folders": folders}
    decimals = any(field.family is Family.DECIMAL for field in own)
    form["old_statistics"] = decimals and engine.run(sql.old_statistics(paths))
    if {"file_index", "file_row_number"} & {field.name.lower() for field in own}:
        # Real columns hide the ones that number the rows.
        rows_only = engine.query("read/parquet_rows", starts=None, **form)
        cells = copied(engine, rows_only, [each.name for each in fields])
    else:
        *starts, rows = accumulate((size for (size,) in engine.run(sql.sizes(paths))), initial=0)
        cells = in_place(engine, engine.query("read/parquet_rows", starts=starts, **form).counted(rows), fields)

    def verify() -> None:
        if _stamps(files) != stamps:
            raise SqlroughError(f"{files[0]} or a file beside it has changed since it was loaded. Load it again.")

    cells.verify = verify
    for (notes,) in engine.run(sql.pandas_notes(paths)):
        cells.fields = _with_orders(cells.fields, files, json.loads(notes))
    engine.scans.append(scan if copied_columns is None else cells.rel)
    return cells


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    return [(file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None for file in files]


def _with_orders(fields: list[Field], files: list[Path], notes: dict[str, list[dict[str, object]]]) -> list[Field]:
    """pandas marks a category as ordered, but keeps the order in pages that only pyarrow shows, and only for text."""
    names = [
        str(column["name"])
        for column in notes.get("columns", [])
        if isinstance(details := column.get("metadata"), dict)
        and details.get("ordered")
        and tidy(column["name"]) in {field.name for field in fields}
    ]
    if not names:
        return fields
    orders: dict[str, list[list[object]]] = {tidy(name): [] for name in names}
    for file in files:
        with import_extra("pyarrow.parquet", "arrow").ParquetFile(file) as part:
            first = part.read_row_group(0, columns=names).to_batches() if part.metadata.num_row_groups else []
        for name, column in (pair for batch in first for pair in zip(batch.schema.names, batch.columns, strict=True)):
            if hasattr(column.type, "ordered"):
                orders[tidy(name)].append(column.dictionary.to_pylist())

    def ordered(field: Field) -> Field:
        if found := orders[field.name]:
            return field.ordered(max(found, key=len))
        return replace(field, order_lost=field.family is not Family.STRUCT)

    return [ordered(field) if field.name in orders else field for field in fields]
