"""What exported SQL needs to read a user's table by a model's specs, or why a dialect cannot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlrough.columns import ColumnSpec, spellings
from sqlrough.engines.templates import macros
from sqlrough.errors import SqlroughError
from sqlrough.theory import Family

_NANO = re.compile(r"\.\d{7}")


@dataclass(frozen=True)
class Group:
    """Columns that are read alike, so that their reader is written once."""

    spec: ColumnSpec
    accents: tuple[tuple[str, str], ...]
    names: list[str]


def portable(spec: ColumnSpec, dialect: str, constants: list[object] | None) -> ColumnSpec:
    """In types that the dialect has and no session's time zone changes. Without `constants`, cells meet each other."""
    if spec.ends:
        ends = tuple(portable(end, dialect, constants) for end in spec.ends)
        return replace(spec, type=ends[0].type, ends=ends)
    texts = (str(each) for each in (*(constants or ()), spec.cuts))
    fine = (
        spec.family is Family.DATE
        and spec.type.endswith("_NS")
        and ((constants is None and dialect == "duckdb") or any(map(_NANO.search, texts)))
    )
    if dialect != "duckdb" and (fine or spec.family is Family.DURATION):
        what, fix = ("nanoseconds", "round it to microseconds") if fine else (f"{spec.type} values", "make it a number")
        raise SqlroughError(
            f"Column {spec.name!r} has {what}, which {dialect} would not compare as predict does. Use --dialect "
            f"duckdb, or {fix} and fit again."
        )
    return replace(spec, type="TIMESTAMP_NS" if fine else "TIMESTAMP") if spec.type.startswith("TIMESTAMP") else spec


def only_labels(spec: ColumnSpec, wanted: set[str]) -> ColumnSpec:
    """Without the labels that a query has no need to give away. Those that could be taken for a wanted one stay."""
    if spec.order or not spec.labels:
        return spec
    keys = {spellings.key(label.lstrip("0"), False) for label in wanted.union(*spellings.TRUTHS.values())}
    padded = any(label[:1] == "0" for label in wanted)
    kept = (
        each for each in spec.labels if spellings.key(each.lstrip("0"), False) in keys or (padded and each.isdigit())
    )
    return replace(spec, labels=tuple(kept))


def grouped(
    specs: Sequence[ColumnSpec], dialect: str, own_labels: bool
) -> tuple[list[Group], dict[ColumnSpec, tuple[int, int]]]:
    """The groups, and each part's group and place there. With `own_labels`, only the last spec looks labels up."""
    groups, places, sql = dict[object, Group](), {}, macros(dialect, "export/cases")
    for spec in specs:
        for part in spec.parts:
            accents = tuple(spellings.accents([*part.missing, *(part.labels or ())])) if dialect == "spark" else ()
            read = replace(part, labels=None) if own_labels and spec is not specs[-1] and not part.order else part
            # PostgreSQL has no arrays of sets.
            key = sql.read(read, accents, "cell", "name"), sql.text(read, "cell"), part.reader == "set" and part.name
            group = groups.setdefault(key, Group(read, accents, []))
            group.names.extend([part.name] * (part.name not in group.names))
            places[part] = list(groups).index(key), group.names.index(part.name)
    return list(groups.values()), places
