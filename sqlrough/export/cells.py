"""What exported SQL needs to read a user's table by a model's specs, or why a dialect cannot."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlrough.columns import spellings
from sqlrough.columns.spec import ColumnSpec
from sqlrough.engines.templates import macros
from sqlrough.errors import SqlroughError
from sqlrough.theory.kinds import Family

_NANOSECONDS = re.compile(r"\.\d{7}")


@dataclass(frozen=True)
class Group:
    """Columns that are read alike, so that their reader is written once."""

    spec: ColumnSpec
    accents: tuple[tuple[str, str], ...]
    names: list[str]


def portable(spec: ColumnSpec, dialect: str, texts: Iterable[object]) -> ColumnSpec:
    """In types that the dialect has, and that do not depend on a session's time zone. `texts` are its constants."""
    if spec.ends:
        ends = tuple(portable(end, dialect, texts) for end in spec.ends)
        return replace(spec, type=ends[0].type, ends=ends)
    constants = (
        [*texts, *((*spec.cuts.own, *spec.cuts.cuts) if spec.cuts else ())] if spec.type == "TIMESTAMP_NS" else []
    )
    nanoseconds = any(_NANOSECONDS.search(str(text)) for text in constants)
    if dialect != "duckdb" and (nanoseconds or spec.family is Family.DURATION):
        what, fix = (
            ("nanoseconds", "round it to microseconds")
            if nanoseconds
            else (f"{spec.type} values", "give it as a number")
        )
        raise SqlroughError(
            f"Column {spec.name!r} has {what}, which {dialect} would not compare as predict does. Use --dialect "
            f"duckdb, or {fix} and fit again."
        )
    return replace(spec, type="TIMESTAMP") if spec.type.startswith("TIMESTAMP") and not nanoseconds else spec


def only_labels(spec: ColumnSpec, wanted: set[str]) -> ColumnSpec:
    """Without the labels that a query has no need to give away. Those that could be taken for a wanted one stay."""
    if spec.order or not spec.labels:
        return spec
    keys = {spellings.key(label.lstrip("0"), False) for label in wanted.union(*spellings.TRUTHS.values())}
    return replace(spec, labels=tuple(each for each in spec.labels if spellings.key(each.lstrip("0"), False) in keys))


def grouped(
    specs: Sequence[ColumnSpec], dialect: str, own_labels: bool
) -> tuple[list[Group], dict[ColumnSpec, tuple[int, int]]]:
    """The groups, and each part's group and place in it. With `own_labels`, only the last spec's labels are looked up."""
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
