"""PostgreSQL. Its driver has no Arrow type for an enum, a range or a numeric, so the server sends those in parts."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlrough.engines import DOUBLE, SET, TEXT, Cells, DuckDB, Rel, family_of
from sqlrough.engines.templates import name_parts, quote_dotted
from sqlrough.engines.types import spelled
from sqlrough.errors import SqlroughError, import_extra, table_exists
from sqlrough.io.stores.adbc import Database
from sqlrough.io.stores.streams import Selection
from sqlrough.theory import NUMBERS, Family, Kind
from sqlrough.theory.kinds import MEMBERSHIP_NAMES

_URL = re.compile(
    r"""(?:(?:[^%@/?:\s]|%[0-9a-f]{2})*(?::(?:[^%@/\s]|%(?!00)[0-9a-f]{2})*)?@)?  # user and password
    (?:(?:\[[0-9a-z:.%]+\]|[^@/?:\s]*)(?::[0-9]*)?(?:,(?:\[[0-9a-z:.%]+\]|[^@/?:,\s]*)(?::[0-9]*)?){0,20})  # hosts
    (?:/[^@?]*)?  # database
    (?:\?(?:[a-z_]+=(?:[^%&=\s]|%(?!00)[0-9a-f]{2})*(?:&|$))*)?""",
    re.VERBOSE | re.IGNORECASE,
)
"""libpq would take a part of a badly written password for a host's name, or quote it in its message."""
_AS_IT_IS = {"bool", "int2", "int4", "int8", "float4", "float8", "text", "varchar", "time", "interval"}
_MOMENTS = {"date", "timestamp", "timestamptz"}
_RANGES = {"DATE": "daterange", "TIMESTAMP": "tsrange", "TIMESTAMPTZ": "tstzrange"}
_MOST_DIGITS, _DOUBLES_DIGITS, _LONGEST_NAME = 38, 15, 63
_NOT_SENT = {"UUID": "uuid", "TIME": "time", "TIME WITH TIME ZONE": "timetz"}
"""Types that travel as text, and that the server then turns back."""
_READ_BACK = {_NOT_SENT[ours]: ours for ours in ("UUID", "TIME WITH TIME ZONE")}


@dataclass(frozen=True)
class Part:
    """A column, or one end of a range."""

    sql: str
    form: str
    """How it is sent: plain, text, number, moment or set."""
    type: str | None = None
    """What it becomes here, if the driver does not say."""


def connect(url: str, engine: DuckDB, to_write: bool) -> "Postgres":
    driver, rest = import_extra("adbc_driver_postgresql.dbapi", "postgres"), url.partition("://")[2]
    import_extra("pyarrow", "postgres")
    if not _URL.fullmatch(rest) or re.match(r"[^/@]*\?[^/]*=[^/]*@", rest):
        raise SqlroughError(
            "The URL must be like postgresql://user@host:5432/database. In a password write @ as %40, / as %2F, "
            "% as %25, & as %26 and a space as %20, or leave it out and set PGPASSWORD."
        )
    database = Postgres(driver.connect(f"postgresql://{rest}"), engine, "PostgreSQL")
    if not to_write:
        database.run(database.sql.read_in_order())
    return database


class Postgres(Database):
    template = "stores/postgres"

    def find(self, name: str) -> str | None:
        schema, _, table = name.partition(".")
        spellings = [self.quoted(name)] * bool(name) + [self._in_schema(schema, table)] * bool(table)
        spellings += [quote_dotted(name, '"')] * (len(parts := name_parts(name)) < 3 and all(parts))
        spellings += [each.lower() for each in spellings]  # as a table that was made without quotes is
        return next((found for each in spellings for (found,) in self.run(self.sql.find(), each) if found), None)

    def tables(self) -> list[str]:
        return [name for (name,) in self.run(self.sql.tables())]

    def schema(self, select: str) -> Any:
        """Without running it, which would need the right to read every column."""
        with self.connection.cursor() as cursor:
            return cursor.adbc_execute_schema(select)

    def read_columns(self, source: str, table: str | None, schema: Any, selection: Selection) -> Cells:
        names = [f"source.{self.quoted(name)}" for name in selection.given]
        types = self.run(self.sql.types(source, names))
        columns = [
            self._parts(name, type, is_array, ends, schema.field(place).metadata or {})
            for name, (type, is_array, ends, _), place in zip(names, types, selection.places, strict=True)
        ]
        parts = [part for column in columns for part in column]
        with self.rows(self.sql.select(source, parts)) as rows:
            if loose := [n for n, part in enumerate(parts) if part.form == "number" and not part.type]:
                rows = self.engine.table("results/all", rows=rows)
                found = self.engine.fetch_for_each("stores/digits", "places", loose, rows=rows)
                for n, digits in zip(loose, found, strict=True):
                    parts[n] = replace(parts[n], type=_number_type(*digits))
            sizes = list(map(len, columns))
            cells = selection.cells(self.engine, self.engine.query("stores/typed", rows=rows, parts=parts, sizes=sizes))
        for place, (type, *_, labels) in zip(selection.places, types, strict=True):
            kind = Kind.NOMINAL if type in ("json", "jsonb") else None  # or [1, 7] would pass for an interval
            cells.fields[place] = replace(cells.fields[place], kind=kind).ordered(labels or None)
        return cells

    def _parts(self, sql: str, type: str, is_array: bool, ends: str | None, notes: Mapping[bytes, bytes]) -> list[Part]:
        if ends in _MOMENTS or ends in ("int4", "int8", "numeric", "float8"):
            whole_steps = type in ("int4range", "int8range", "daterange")
            form = "moment" if ends in _MOMENTS else "number"
            return [Part(self.sql.end(sql, side, form, whole_steps), form) for side in ("lower", "upper")]
        if type in ("numeric", "money"):
            # The modifier of numeric(p, s), less the four bytes of a header, has p and s in sixteen bits each.
            digits, decimals = divmod(int(notes.get(b"POSTGRESQL:typmod", -1)) - 4, 1 << 16)
            declared = type == "numeric" and decimals <= digits <= _MOST_DIGITS
            return [Part(self.sql.number(sql), "number", f"DECIMAL({digits},{decimals})" if declared else None)]
        form = "set" if is_array else "moment" if type in _MOMENTS else "plain" if type in _AS_IT_IS else "text"
        return [Part(sql, form, _READ_BACK.get(type))]

    def check_name(self, name: str, overwrite: bool) -> None:
        schema, table = self._place(name)
        for (allowed,) in self.run(self.sql.may_create(), schema) or [(None,)]:
            if not allowed:
                wrong = "There is no" if allowed is None else "This user may not make a table in the"
                raise SqlroughError(f"{wrong} schema {schema!r}. Give --out-table SCHEMA.NAME.")
        whole = self._in_schema(schema, table)
        if not overwrite and self.run(self.sql.find(), whole)[0][0]:
            raise table_exists(name)
        for (parent,) in self.run(self.sql.parents(), whole):
            raise SqlroughError(
                f"The table {name!r} holds rows of {parent}, which would lose them. Choose another name."
            )

    def create(self, rows: Rel, types: Mapping[str, Any], name: str, overwrite: bool) -> None:
        schema, table = self._place(name)
        for long in (each for each in types if len(each.encode()) > _LONGEST_NAME):
            raise SqlroughError(f"PostgreSQL would cut the name {long!r} to {_LONGEST_NAME} bytes. Rename the column.")
        whole = self._in_schema(schema, table)
        if overwrite:
            self.run(self.sql.drop(whole))
        sent = {column: _sent_as(str(type)) for column, type in types.items()}
        self.ingest(rows, sent, table, schema, "create")
        if back := {column: own for column, type in types.items() if (own := self._turned_back(type))}:
            self.run(self.sql.retype(whole, back))

    def _turned_back(self, type: Any) -> str | None:
        """The server's type for what was sent as text.

        The driver would get infinite dates wrong, and its older versions decimals too.
        """
        if type.id == "enum":
            return next((name for (name,) in self.run(self.sql.enum_of(), json.dumps(type.children[0][1]))), None)
        if type.id == "struct" and len(type.children) == 2 and type.children[0][0].lower() not in MEMBERSHIP_NAMES:
            end = str(type.children[0][1])
            return "numrange" if family_of(end) in NUMBERS else _RANGES.get(spelled(end, "postgres"))
        own = spelled(str(type), "postgres")
        return own if family_of(str(type)) is Family.DATE or own.startswith("DECIMAL") else _NOT_SENT.get(str(type))

    def _in_schema(self, schema: str, table: str) -> str:
        return f"{self.quoted(schema)}.{self.quoted(table)}"

    def _place(self, name: str) -> tuple[str, str]:
        """The schema is always named, or a table could be dropped from one and made in another."""
        *above, table = name_parts(name)
        if not 0 < len(table.encode()) <= _LONGEST_NAME:
            raise SqlroughError(f"A table's name in PostgreSQL has 1 to {_LONGEST_NAME} bytes. Choose another.")
        if not (schema := ".".join(above) or self.run(self.sql.current_schema())[0][0]):
            raise SqlroughError("This user has no schema to write in by default. Give --out-table SCHEMA.NAME.")
        return schema, table


def _number_type(whole: int, decimals: int, significant: int, infinite: int) -> str:
    """A decimal if all values fit one. If not, a double where that keeps their digits, and else the widest decimal."""
    if infinite or (whole + decimals > _MOST_DIGITS and (significant <= _DOUBLES_DIGITS or whole >= _MOST_DIGITS)):
        return DOUBLE
    if whole + decimals > _MOST_DIGITS:
        return f"DECIMAL({_MOST_DIGITS},{_MOST_DIGITS - whole - 1})"  # rounding up may take one more digit
    return f"DECIMAL({max(whole + decimals, 1)},{decimals})"


def _sent_as(type: str) -> str:
    family = family_of(type)
    if family is Family.INTEGER and not (own := spelled(type, "postgres")).startswith("DECIMAL"):
        return own
    if family in (Family.FLOAT, Family.BOOLEAN) or type == "INTERVAL":
        return type
    return SET if family is Family.LIST else TEXT
