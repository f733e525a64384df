"""Parquet files, read in place."""

import glob
import json
from itertools import accumulate
from pathlib import Path

from sqlrough.engines.base import Rel
from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.tables.cells import Cells
from sqlrough.tables.names import tidy
from sqlrough.tables.schema import Declared
from sqlrough.tables.sources.typed import copied, fields_of, in_place, ordered


def read(engine: DuckDB, files: list[Path]) -> Cells:
    files = sorted((file.resolve() for file in files), key=str)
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
        cells.declared = _ordered_categories(files[0], json.loads(notes))
    return cells


def partitioned(files: list[Path]) -> bool:
    """Folders such as year=2024 hold a column, but not the ones that a single file happens to lie in."""
    return len(files) > 1 and all("=" in file.parent.name for file in files)


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    return [(file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None for file in files]


def _ordered_categories(file: Path, notes: dict[str, list[dict[str, object]]]) -> dict[str, Declared]:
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
        tidy(name): ordered(first[name].chunk(0).dictionary.to_pylist())
        for name in first.column_names
        if hasattr(first[name].type, "ordered")
    }
