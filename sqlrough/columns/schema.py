"""The schema file: what a user declares about a table's columns."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, cast

from sqlrough.errors import SqlroughError, suggestion
from sqlrough.io.options import ReadOptions
from sqlrough.theory import Kind, choose, exact, label_of, tidy
from sqlrough.theory.actions import Actions, parse_actions
from sqlrough.theory.limits import MOST_BINS

FORMAT = 1

SchemaSource = str | PathLike[str] | Mapping[str, Any]


class Role(StrEnum):
    ATTRIBUTE = "attribute"
    DECISION = "decision"
    ID = "id"
    TIME = "time"
    WEIGHT = "weight"
    IGNORE = "ignore"


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"


class Prefer(StrEnum):
    HIGH = "high"
    LOW = "low"


@dataclass(frozen=True)
class Declared:
    """What is declared about one column. The table itself settles whatever is None."""

    role: Role | None = None
    kind: Kind | None = None
    prefer: Prefer | None = None
    order: tuple[str, ...] | None = None
    join: tuple[str, ...] | None = None
    split: str | None = None
    price: Fraction | None = None
    radius: Fraction | None = None
    monotone: Direction | None = None
    na: tuple[object, ...] | None = None
    special: tuple[object, ...] | None = None
    cuts: tuple[object, ...] | None = None

    def over(self, other: "Declared") -> "Declared":
        """These declarations, with the gaps filled from weaker ones."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.kind not in (None, Kind.ORDINAL):
            given["order"] = None
        if self.order:
            given["kind"] = Kind.ORDINAL
        return replace(other, **given)


@dataclass(frozen=True)
class Schema:
    columns: dict[str, Declared] = field(default_factory=dict)
    read: ReadOptions = field(default_factory=ReadOptions)
    actions: Actions | None = None

    @classmethod
    def load(cls, source: SchemaSource | None) -> "Schema":
        if source is None or isinstance(source, Mapping):
            return cls.parse(source or {})
        try:
            return cls.parse(tomllib.loads(Path(source).read_text(encoding="utf-8-sig")))
        except (OSError, UnicodeError, tomllib.TOMLDecodeError, SqlroughError) as error:
            raise SqlroughError(f"Schema {source}: {getattr(error, 'strerror', None) or error}") from error

    @classmethod
    def parse(cls, document: Mapping[str, Any]) -> "Schema":
        version = document.get("format", FORMAT)
        if str(version) != str(FORMAT):
            raise SqlroughError(f"It has format {version!r}, and this sqlrough reads {FORMAT}. Upgrade sqlrough.")
        _section(document, "the file", ["format", "actions", "read", "columns"])
        read = _section(document.get("read", {}), "[read]", list(ReadOptions.__annotations__))
        for key, value in read.items():
            wanted = bool if key == "header" else (str, list) if key in ("columns", "skip_lines", "na") else str
            if not isinstance(value, wanted):
                raise SqlroughError(f"[read] cannot have {key} = {value!r}.")
        columns = _section(document.get("columns", {}), "[columns]", None)
        declared, actions = (
            {tidy(name): _declared(name, each) for name, each in columns.items()},
            document.get("actions"),
        )
        if not isinstance(actions, str | list | tuple | None):
            raise SqlroughError(f"actions must list three names, not {actions!r}.")
        return cls(declared, cast(ReadOptions, read), None if actions is None else parse_actions(actions))

    def toml(self) -> str:
        import tomli_w

        def plain(value: object) -> object:
            if isinstance(value, Fraction):
                return int(value) if value.denominator == 1 else float(value)
            return str(value) if isinstance(value, StrEnum) else value

        columns = {
            name: {key: plain(value) for key, value in vars(declared).items() if value is not None}
            for name, declared in self.columns.items()
        }
        optional = {name: value for name, value in (("actions", self.actions), ("read", self.read)) if value}
        return tomli_w.dumps({"format": FORMAT} | optional | {"columns": columns})


def _section(value: object, where: str, keys: list[str] | None) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise SqlroughError(f"{where} must be a table of settings, not {value!r}.")
    for key in value:
        if keys is not None and key not in keys:
            raise SqlroughError(f"{where} has an unknown key, {key!r}. {suggestion(str(key), keys)}")
    return dict(value)


def _declared(name: str, entry: object) -> Declared:
    where = f"column {name!r}"
    given = _section(entry, where, [each.name for each in fields(Declared)])
    for key, choices in (("role", Role), ("kind", Kind), ("prefer", Prefer), ("monotone", Direction)):
        if key in given:
            given[key] = choose(choices, given[key], f"The {key} of {where}")
    for key in given.keys() & {"order", "join"}:
        items = given[key] if isinstance(given[key], list | tuple) else []
        given[key] = tuple(map(label_of, items))
        if not items or len(set(given[key])) < len(items) or (key == "join" and len(items) != 2):
            wanted = "two different columns" if key == "join" else "labels from worst to best, each once"
            raise SqlroughError(f"The {key} of {where} must list {wanted}.")
    for key in given.keys() & {"na", "special", "cuts"}:
        items = given[key] if isinstance(given[key], list | tuple) else [given[key]]
        if len(items) >= MOST_BINS or any(isinstance(each, list | tuple | Mapping | None) for each in items):
            raise SqlroughError(f"The {key} of {where} must be a plain list of under {MOST_BINS:,} values.")
        given[key] = tuple(items)
    if "split" in given and not (isinstance(given["split"], str) and given["split"]):
        raise SqlroughError(f'The split of {where} must be the mark between elements, such as "|".')
    for key in given.keys() & {"price", "radius"}:
        given[key] = exact(given[key], f"The {key} of {where}")
        if given[key] < 0:
            raise SqlroughError(f"The {key} of {where} cannot be negative.")
    for key, kinds in (
        ("order", [Kind.ORDINAL]),
        ("split", [Kind.SET]),
        ("join", [Kind.INTERVAL, Kind.INTUITIONISTIC]),
    ):
        if key in given and given.setdefault("kind", kinds[0]) not in kinds:
            raise SqlroughError(f"Column {name!r} has {key}, so its kind must be {' or '.join(kinds)}.")
    return Declared(**given)
