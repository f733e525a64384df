"""Which files a path, a folder or a pattern stands for."""

import glob
import os
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from itertools import takewhile
from pathlib import Path, PurePath
from typing import TypeVar

from sqlrough.errors import SqlroughError

AnyPath = TypeVar("AnyPath", bound=PurePath)
PARQUET_SUFFIXES = (".parquet", ".pq", ".parq")
_LEFTOVER = re.compile(r".*(\.(bak|backup|old|orig|te?mp|part|inprogress)|~|\._COPYING_)", re.IGNORECASE)


def is_parquet(file: Path) -> bool:
    """Hive and others name their parts without a suffix."""
    if file.suffix.lower() in PARQUET_SUFFIXES:
        return True
    if not file.is_file():
        return False
    with file.open("rb") as data:
        return data.read(4) == b"PAR1"


def files_of(source: str) -> list[Path]:
    if source == "-":
        return []
    path, root = Path(source).expanduser(), root_of(source)
    if root is None:
        return [path]
    pattern = path.relative_to(root)
    found = [root / name for name in glob.glob(str(pattern), root_dir=root, recursive=True)]  # noqa: PTH207
    named = {file for file in found if file.is_file()}
    inside = {file for folder in found if folder.is_dir() for file in _walk(folder)}
    parts = {file for file in named | inside if is_finished(file.relative_to(root), pattern)}
    if not inside and not any(map(is_parquet, named)):
        return sorted(named)
    folders = {file.parent for file in named | inside}
    folders |= {root / above for folder in folders for above in folder.relative_to(root).parents}
    _refuse_versioned_around(root, folders)
    files = sorted(file for file in parts if file in named or is_parquet(file))
    if links := {folder for folder in folders - {root} if folder.is_symlink()}:
        # A linked folder such as `latest` must not count its files twice.
        by_links = sorted(files, key=lambda file: links.isdisjoint(file.parents))
        return sorted({file.parent.resolve() / file.name: file for file in by_links}.values())
    return files


def _walk(folder: Path, above: frozenset[tuple[int, ...]] = frozenset()) -> Iterator[Path]:
    """Its files at any depth, through links that do not lead back to an inode and device `above`."""
    for entry in list(os.scandir(folder)) if (here := folder.stat()[1:3]) not in above else ():
        if entry.is_dir():
            yield from _walk(folder / entry.name, above | {here})
        elif entry.is_file():
            yield folder / entry.name


def root_of(source: str) -> Path | None:
    """A folder, or what comes before a pattern's first wildcard. None for a file."""
    path = Path(source).expanduser()
    if path.exists():
        return path if path.is_dir() else None
    return Path(before_wildcards(path.parent))


def before_wildcards(pattern: AnyPath) -> AnyPath:
    return type(pattern)(*takewhile(lambda part: glob.escape(part) == part, pattern.parts))


def would_join(source: str, destination: str) -> bool:
    """Whether a file written there would be a part of this folder or pattern the next time that it is read."""
    if "://" in source or "://" in destination:
        return fnmatch(destination, source.rstrip("/") + "/*") or (
            source != destination and fnmatch(destination, source)
        )
    path, file = (Path(each).expanduser().resolve() for each in (source, destination))

    def matches(other: Path) -> bool:
        alike = fnmatch(str(other), str(path).replace(f"**{os.sep}", "*"))
        return other == path if path.exists() else alike and ("**" in source or len(other.parts) == len(path.parts))

    folders = filter(matches, file.parents) if file.suffix.lower() in PARQUET_SUFFIXES else ()
    return (not path.exists() and matches(file)) or any(is_finished(file.relative_to(each)) for each in folders)


def refuse_versioned(holds: Callable[[str], bool]) -> None:
    """Such a table's folder also keeps the files of rows that were deleted or changed."""
    for name, format in (("_delta_log", "Delta"), ("metadata/*.metadata.json", "Iceberg"), (".hoodie", "Hudi")):
        if holds(name):
            fix = "Name the table's own folder, on DuckDB, or its name in the catalog, on Spark."
            fix = "Name it as a catalog table with --engine spark." if format == "Hudi" else fix
            raise SqlroughError(
                f"These are files of a table in {format} format, and include rows that it no longer has. {fix}"
            )


def tables_above(folder: AnyPath) -> Iterator[AnyPath]:
    """The folders of which this may be a partition."""
    while "=" in folder.name or folder.name == "data":
        yield (folder := folder.parent)


def _refuse_versioned_around(root: Path, folders: set[Path]) -> None:
    """The table's own folder may lie below the root or, if that is one of its partitions, above it."""
    around = {*folders, *tables_above(root.resolve())}
    refuse_versioned(
        lambda name: any(
            os.access(f"{each}/{name.partition('/')[0]}", os.F_OK) and any(each.glob(name)) for each in around
        )
    )


def is_finished(inside: PurePath, pattern: PurePath = Path()) -> bool:
    """Writers leave notes and unfinished work under names that start with _ or a dot. A pattern may ask for them."""
    asked = [part for part in pattern.parts if part[0] in "._" or _LEFTOVER.fullmatch(part)]
    hidden = [part for part in inside.parts if part[0] in "._" and not re.match(r"_\w+=", part)]
    hidden += [inside.name] * bool(_LEFTOVER.fullmatch(inside.name))
    return all(any(fnmatch(part, each) for each in asked) for part in hidden)
