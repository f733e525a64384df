"""Objects on S3. What is needed of them is copied to the temporary folder, and read like local files."""

import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any

from sqlrough.engines import Cells, DuckDB
from sqlrough.engines.files import PARQUET_SUFFIXES, before_wildcards, is_finished, refuse_versioned, tables_above
from sqlrough.engines.partitions import partitions_of
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.io.location import named_format
from sqlrough.io.options import Expected
from sqlrough.io.readers import parquet
from sqlrough.io.stores.streams import Selection, blaming_store
from sqlrough.theory import name_key

_CANNOT = "Cannot read from S3"
_AT_ONCE, _PIECE = 8, 8 << 20
_WORTH_SKIPPING = 64 << 10
"""Fewer bytes cost less than the further request that skipping them would take."""


def endpoint() -> str | None:
    return os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")


def region() -> str | None:
    return os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")


class Objects:
    """What a URL names: one object, those under a prefix, or those that match a pattern."""

    def __init__(self, url: str) -> None:
        self._library, self._path = import_extra("pyarrow.fs", "s3"), PurePosixPath(url.partition("://")[2])
        if not self._path.parts or not {"@", ":"}.isdisjoint(self._path.parts[0]) or self._path.is_absolute():
            raise SqlroughError(
                "The URL must be like s3://bucket/key. Give keys as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            )
        self.url = f"s3://{self._path}"
        with blaming_store(_CANNOT):
            # Only Amazon is asked where a bucket is, and only if the bucket is Amazon's.
            where = region() if endpoint() else self._library.resolve_s3_region(self._path.parts[0])
            self._store = self._library.S3FileSystem(endpoint_override=endpoint(), region=where)
            self._named = self._store.get_file_info(str(self._path))
        exists = self._named.type != self._library.FileType.NotFound
        self._root = self._path if exists else before_wildcards(self._path)

    def format(self, given: str | None) -> str | None:
        """Parquet, Delta or Iceberg; or None for one file of another format."""
        with blaming_store(_CANNOT):
            if self._path.name.endswith(".metadata.json") or self._holds(self._path, "metadata/*.metadata.json"):
                return "iceberg"
            if self._holds(self._path, "_delta_log"):
                return "delta"
            if not self._files:
                raise SqlroughError("There is no such bucket or object, and no Parquet file under that name.")
            if (given or ("parquet" if self._is_parquet(self._files[0]) else None)) == "parquet":
                return "parquet"
        if self._files[1:]:
            raise SqlroughError(f"The pattern matches {len(self._files)} files; only Parquet can come in several.")
        return None

    def names_in(self, folder: object) -> list[str]:
        selector = self._library.FileSelector(str(folder).removeprefix("s3://"), allow_not_found=True)
        return [each.base_name for each in self._store.get_file_info(selector)]

    def download(self, engine: DuckDB) -> Path:
        [file] = self._files
        suffix = "".join(PurePosixPath(file.base_name).suffixes[-2:]) if named_format(file.base_name) else ""
        with blaming_store(_CANNOT):
            self._copy(file, copy := engine.folder / f"{engine.new_name('object')}{suffix}")
        return copy

    def read_parquet(self, engine: DuckDB, expected: Expected) -> Cells:
        keys = [PurePosixPath(file.path) for file in self._files]
        root, stem = None if self._named.is_file else self._root, engine.new_name("object")
        copies = [engine.folder / f"{stem}_{number:09}.parquet" for number in range(len(keys))]
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            with blaming_store(_CANNOT):
                layouts = list(pool.map(self._layout, self._files))
                names = {name_key(name): name for layout in layouts for name in layout}
                folders = partitions_of(root, keys, names.values())
                names |= {name_key(each.name): each.name for each in folders if name_key(each.name) not in names}
                selection = Selection(list(names.values()), expected)
                used = set(map(name_key, selection.given))
                unused = (
                    [span for name, spans in layout.items() if name_key(name) not in used for span in spans]
                    for layout in layouts
                )
                list(pool.map(self._copy, self._files, copies, unused))
        finally:
            pool.shutdown(cancel_futures=True)
        return selection.among_all(parquet.read(engine, root, copies, keys, selection.names))

    @cached_property
    def _files(self) -> list[Any]:
        if self._named.is_file:
            return [self._named]
        pattern = self._path.relative_to(self._root)
        selector = self._library.FileSelector(str(self._root), allow_not_found=True, recursive=True)
        if not self._root.parts:
            raise SqlroughError("A bucket's name cannot be a pattern.")
        found = {PurePosixPath(each.path): each for each in self._store.get_file_info(selector) if each.is_file}
        below = {key: key.relative_to(self._root) for key in found}
        named = {key for key in found if _matches(below[key].parts, pattern.parts)}
        inside = {key for key in found if any(_matches(up.parts, pattern.parts) for up in below[key].parents)} - named
        if not inside and not any(self._is_parquet(found[key]) for key in named):
            return [found[key] for key in sorted(named, key=str)]
        folders = {folder for key in named | inside for folder in key.parents if folder.is_relative_to(self._root)}
        marks = {str(key) for key in found if {"_delta_log", ".hoodie", "metadata"}.intersection(key.parts)}
        around = [
            *tables_above(self._root),
            *(each for each in folders if any(m.startswith(f"{each}/") for m in marks)),
        ]
        refuse_versioned(lambda name: any(map(partial(self._holds, name=name), around)))
        parts = (key for key in sorted(named | inside, key=str) if is_finished(below[key], pattern))
        return [found[key] for key in parts if key in named or self._is_parquet(found[key])]

    def _holds(self, folder: PurePosixPath, name: str) -> bool:
        inner, _, pattern = name.partition("/")
        names = self.names_in(folder / inner) if folder.parts and not self._named.is_file else []
        return any(fnmatchcase(each, pattern or "*") for each in names)

    def _is_parquet(self, file: Any) -> bool:
        if file.base_name.lower().endswith(PARQUET_SUFFIXES) or not file.size:
            return bool(file.size) or file.base_name.lower().endswith(PARQUET_SUFFIXES)
        with self._store.open_input_file(file.path) as data:
            return bool(data.read(4) == b"PAR1")

    def _layout(self, file: Any) -> dict[str, list[tuple[int, int]]]:
        """Where each column's bytes start and end."""
        with blaming_store(f"{_CANNOT}, in {file.path}"), self._store.open_input_file(file.path) as data:
            part = import_extra("pyarrow.parquet", "s3").ParquetFile(data)
        spans: dict[str, list[tuple[int, int]]] = {name: [] for name in part.schema_arrow.names}
        owners = [path[0] for path in part.reader.column_paths]
        for group in map(part.metadata.row_group, range(part.metadata.num_row_groups)):
            for owner, chunk in zip(owners, map(group.column, range(group.num_columns)), strict=True):
                start = min(filter(None, (chunk.dictionary_page_offset, chunk.data_page_offset)), default=None)
                spans[owner] += [(start, start + chunk.total_compressed_size)] if start else []
        return spans

    def _copy(self, file: Any, copy: Path, skipped: Collection[tuple[int, int]] = ()) -> None:
        """The bytes that are `skipped` become holes, which take no room."""
        with self._store.open_input_file(file.path) as data, copy.open("wb") as written:
            for start, end in _between(skipped, file.size):
                written.seek(start)
                for place in range(start, end, _PIECE):
                    written.write(data.read_at(min(_PIECE, end - place), place))
        now = self._store.get_file_info(file.path)
        if (now.size, now.mtime_ns // 10**9) != (file.size, file.mtime_ns // 10**9):
            raise SqlroughError(f"{file.path} changed while it was read. Run this again.")


def _between(spans: Collection[tuple[int, int]], size: int) -> Iterator[tuple[int, int]]:
    """The rest of a file.

    >>> list(_between([(4, 50_000), (50_000, 90_000), (95_000, 96_000)], 100_000))
    [(0, 4), (90000, 100000)]
    """
    joined: list[list[int]] = []
    for start, end in sorted(spans):
        if joined and joined[-1][1] == start:
            joined[-1][1] = end
        else:
            joined.append([start, end])
    edges = [0, *(edge for span in joined if span[1] - span[0] >= _WORTH_SKIPPING for edge in span), size]
    return zip(edges[::2], edges[1::2], strict=True)


def _matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    if pattern and pattern[0] == "**":
        return any(_matches(parts[skipped:], pattern[1:]) for skipped in range(len(parts) + 1))
    if not (parts and pattern):
        return not (parts or pattern)
    return fnmatchcase(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])
