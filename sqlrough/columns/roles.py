"""Which column is the decision, which the id, and which are attributes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlrough.columns.column import Column
from sqlrough.columns.schema import Declared, Role, Schema
from sqlrough.columns.spec import ColumnSpec
from sqlrough.engines import Field
from sqlrough.errors import SqlroughError, listing
from sqlrough.theory import Kind, Names, assignments, choose, find, find_all, name_key
from sqlrough.theory.limits import MOST_ATTRIBUTES

_SOLE_ROLES = (Role.DECISION, Role.ID, Role.TIME, Role.WEIGHT)
_PANDAS_INDEX = re.compile(r"__index_level_\d+__")


@dataclass(frozen=True)
class Request:
    """What the user says about the columns. Options override the schema, and the schema the source."""

    decision: str | None = None
    id: str | None = None
    attributes: Names | None = None
    ignore: Names | None = None
    kinds: Mapping[str, str] | str | None = None
    schema: Schema = field(default_factory=Schema)
    time: str | None = None
    weight: str | None = None

    @property
    def decision_name(self) -> str | None:
        declared = (name for name, each in self.schema.columns.items() if each.role is Role.DECISION)
        return next(declared, None) if self.decision is None else str(self.decision)


def names_in_use(request: Request, names: list[str]) -> list[str]:
    """Of a source's columns, those that must be read."""
    columns = plan_columns([Field(name, "") for name in names], request)
    return [field.name for column in columns if column.role is not Role.IGNORE for field in column.fields]


def plan_columns(fields: list[Field], request: Request) -> list[Column]:
    sources = _join(fields, request.schema)
    names = list(sources)
    own = {f.name: Declared(_own_role(f), f.kind, order=f.order) for f in fields}
    declared = {name: own[name] if len(sources[name]) == 1 else Declared() for name in names}
    in_schema = {find(name, names, "The schema"): entry for name, entry in request.schema.columns.items()}

    def give(name: str, entry: Declared) -> None:
        if entry.role in _SOLE_ROLES:  # it takes the role over from whichever column had it
            for other in (other for other in names if declared[other].role is entry.role):
                declared[other] = replace(declared[other], role=None if entry.role is Role.DECISION else Role.IGNORE)
        declared[name] = entry.over(declared[name])

    for role in _SOLE_ROLES:
        if len(holders := [name for name, entry in in_schema.items() if entry.role is role]) > 1:
            raise SqlroughError(f"The schema gives the role {role} to {listing(holders)}. Only one column can have it.")
    for name, entry in in_schema.items():
        give(name, entry)
    kinds = request.kinds or {}
    for name, kind in (assignments(kinds, "--kinds", "zip=nominal") if isinstance(kinds, str) else kinds).items():
        give(find(name, names, "--kinds"), Declared(kind=choose(Kind, kind, "--kinds")))
    roles = _option_roles(request, names)
    for name, role in roles.items():
        give(name, Declared(role=role))
    if request.attributes is not None:
        for name in (name for name in names if name not in roles and declared[name].role in (None, Role.ATTRIBUTE)):
            give(name, Declared(role=Role.IGNORE))
    if (count := sum(entry.role in (None, Role.ATTRIBUTE) for entry in declared.values())) > MOST_ATTRIBUTES:
        raise SqlroughError(
            f"There are {count:,} attributes and the limit is {MOST_ATTRIBUTES:,}. Choose some with --attributes."
        )
    named = in_schema.keys() | roles
    return [
        Column(ColumnSpec(name), tuple(sources[name]), entry.role or Role.ATTRIBUTE, entry, name in named)
        for name, entry in declared.items()
    ]


def _own_role(field: Field) -> Role | None:
    """pandas saves its row labels as a column once a frame has been filtered."""
    if field.is_decision or field.is_weight:
        return Role.DECISION if field.is_decision else Role.WEIGHT
    return Role.IGNORE if _PANDAS_INDEX.fullmatch(field.name) else None


def _join(fields: list[Field], schema: Schema) -> dict[str, list[Field]]:
    """Each column's source fields. A joined column stands where its first field stood."""
    by_name = {each.name: each for each in fields}
    joins = {
        name: [by_name[end] for end in find_all(entry.join, list(by_name), f"The join of {name!r}")]
        for name, entry in schema.columns.items()
        if entry.join
    }
    joined = {end.name: name for name, ends in joins.items() for end in ends}
    taken = {name_key(name) for name in by_name.keys() - joined}
    if len(joined) < 2 * len(joins) or any(name_key(name) in taken for name in joins):
        raise SqlroughError("Each join in the schema needs a new name and two columns that no other join uses.")
    return {
        joined.get(each.name, each.name): joins[joined[each.name]] if each.name in joined else [each] for each in fields
    }


def _option_roles(request: Request, names: list[str]) -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for role, option, given in (
        (Role.DECISION, "--decision", None if request.decision is None else [request.decision]),
        (Role.ID, "--id", None if request.id is None else [request.id]),
        (Role.TIME, "--time", None if request.time is None else [request.time]),
        (Role.WEIGHT, "--weight", None if request.weight is None else [request.weight]),
        (Role.ATTRIBUTE, "--attributes", request.attributes),
        (Role.IGNORE, "--ignore", request.ignore),
    ):
        for name in find_all(given, names, option):
            if roles.setdefault(name, role) is not role:
                raise SqlroughError(
                    f"{option} names {name!r}, which already has the role {roles[name]}. Give it one role."
                )
    return roles
