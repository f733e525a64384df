"""The columns that folders such as year=2024 hold."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile
from pathlib import PurePath
from urllib.parse import unquote

from sqlrough.engines.cells import Field
from sqlrough.engines.types import TEXT
from sqlrough.errors import SqlroughError, listing
from sqlrough.theory import name_key, tidy

_MISSING = ("__HIVE_DEFAULT_PARTITION__", "")


@dataclass(frozen=True)
class Partition:
    name: str
    type: str
    values: list[str | None]
    """One for each file."""


def partitions_of(root: PurePath | None, files: Sequence[PurePath], own: Collection[str]) -> list[Partition]:
    """The folders below the root, and those that end its own path.

    One takes the place of the files' `own` column only if every file lies in such a folder below the root.

    >>> partitions_of(PurePath("a=7/t"), [PurePath("a=7/t/year=2024/x/p.parquet")], [])
    [Partition(name='year', type='BIGINT', values=['2024'])]
    """
    if root is None:
        return []
    ending = _pairs(list(takewhile(lambda part: "=" in part, reversed(root.parts)))[::-1])
    below = [_pairs(file.relative_to(root).parent.parts) for file in files]
    found = [ending | pairs for pairs in below]
    names = dict.fromkeys(name for pairs in found for name in pairs)
    if len(set(map(name_key, names))) < len(names):
        raise SqlroughError(f"Two of the folders' columns differ only in case: {listing(names)}. Rename the folders.")
    columns = {name: [pairs.get(name) for pairs in found] for name in names}
    everywhere = {name for name in columns if all(name in pairs for pairs in below)}
    return [
        Partition(name, _type(set(filter(None, values))), values)
        for name, values in columns.items()
        if name in everywhere or name_key(name) not in map(name_key, own)
    ]


def with_partitions(own: list[Field], found: list[Partition]) -> tuple[list[Field], dict[str, list[str | None]]]:
    """The files' fields and the folders', which win where both have a name; and the folders' values by their SQL."""
    fields, values = {name_key(field.name): field for field in own}, {}
    for each in found:
        known = fields.get(key := name_key(each.name), Field(tidy(each.name), f"c{len(fields)}"))
        fields[key], values[known.sql] = Field(known.name, known.sql, each.type), each.values
    return list(fields.values()), values


def _pairs(folders: Sequence[str]) -> dict[str, str | None]:
    pairs = (folder.partition("=") for folder in folders)
    return {unquote(name): None if text in _MISSING else unquote(text) for name, is_, text in pairs if name and is_}


def _type(values: set[str]) -> str:
    """A type only if it changes no value, so that 007 is not 7. The rules for text see to the rest."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value) for value in values):
        return "BIGINT"
    try:
        return "DATE" if all(date.fromisoformat(value).isoformat() == value for value in values) else TEXT
    except ValueError:
        return TEXT
