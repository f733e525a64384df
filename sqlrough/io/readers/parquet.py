"""Parquet files, read in place."""

import glob
import json
from itertools import accumulate
from pathlib import Path

from sqlrough.engines import Cells, DuckDB, Rel
from sqlrough.engines.duckdb.reading import copied, fields_of, in_place
from sqlrough.engines.files import partitioned
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.theory import tidy


def read(engine: DuckDB, files: list[Path]) -> Cells:
    paths, sql = [glob.escape(str(file)) for file in files], engine.macros("read/parquet")
    stamps = _stamps(files)
    scan = Rel(sql.scan(paths, hive=partitioned(files)))
    fields = fields_of(engine.relation(scan))
    if {"file_index", "file_row_number"} & {field.name.lower() for field in fields}:
        cells = copied(engine, scan)  # real columns hide the ones that number the rows
    else:
        *starts, rows = accumulate((size for (size,) in engine.run(sql.sizes(paths))), initial=0)
        cells = in_place(engine, scan, fields, sql.row_no(starts), rows)

    def verify() -> None:
        if _stamps(files) != stamps:
            raise SqlroughError(f"{files[0]} or a file beside it has changed since it was loaded. Load it again.")

    cells.verify = verify
    for (notes,) in engine.run(sql.pandas_notes(paths)):
        orders = _ordered_categories(files[0], json.loads(notes))
        cells.fields = [field.ordered(orders.get(field.name)) for field in cells.fields]
    engine.scans.append(scan)
    return cells


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    return [(file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None for file in files]


def _ordered_categories(file: Path, notes: dict[str, list[dict[str, object]]]) -> dict[str, list[object]]:
    """pandas marks a category as ordered, but keeps the order in pages that only pyarrow shows."""
    names = [
        str(column["name"])
        for column in notes.get("columns", [])
        if isinstance(details := column.get("metadata"), dict) and details.get("ordered")
    ]
    if not names:
        return {}
    first = import_extra("pyarrow.parquet", "arrow").ParquetFile(file).read_row_group(0, columns=names)
    return {
        tidy(name): first[name].chunk(0).dictionary.to_pylist()
        for name in first.column_names
        if hasattr(first[name].type, "ordered")
    }
