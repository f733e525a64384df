"""Which files a path, a folder or a pattern stands for."""

import glob
import os
from collections.abc import Callable
from fnmatch import fnmatch
from pathlib import Path

from sqlrough.errors import SqlroughError

PARQUET_SUFFIXES = (".parquet", ".pq")


def is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def files_of(source: object) -> list[Path]:
    if not is_path(source) or source == "-":
        return []
    path = Path(str(source)).expanduser()
    if path.is_dir():
        refuse_versioned(lambda name: any(path.glob(name)))
        return sorted(file for file in path.rglob("*") if _is_part(file.relative_to(path)) and file.is_file())
    return [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207


def would_join(source: str, destination: str) -> bool:
    """Whether a file written there would be a part of this folder or pattern the next time that it is read."""
    if "://" in source or "://" in destination:
        return fnmatch(destination, source.rstrip("/") + "/*") or (
            source != destination and fnmatch(destination, source)
        )
    path, file = (Path(each).expanduser().resolve() for each in (source, destination))
    if path.is_dir():
        return path in file.parents and _is_part(file.relative_to(path))
    pattern = str(path).replace(f"**{os.sep}", "*")
    return not path.exists() and fnmatch(str(file), pattern) and ("**" in source or len(file.parts) == len(path.parts))


def partitioned(files: list[Path]) -> bool:
    """Folders such as year=2024 hold a column, but not the ones that a single file happens to lie in."""
    return len(files) > 1 and all("=" in file.parent.name for file in files)


def refuse_versioned(holds: Callable[[str], bool]) -> None:
    """Such a table's folder also keeps the files of rows that were deleted or changed."""
    for name, format in (("_delta_log", "Delta"), ("metadata/*.metadata.json", "Iceberg"), (".hoodie", "Hudi")):
        if holds(name):
            raise SqlroughError(
                f"This is a table in {format} format, whose files include rows that it no longer has. Name it as a "
                "catalog table with --engine spark, or pass a DuckDB relation or Spark DataFrame that reads it."
            )


def _is_part(inside: Path) -> bool:
    """Writers leave notes and unfinished work under names that start with _ or a dot."""
    return inside.suffix.lower() in PARQUET_SUFFIXES and not any(part[0] in "._" for part in inside.parts)
