"""Every column type that we know, and how each dialect spells it. Elsewhere types go by DuckDB's names."""

from functools import cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from sqlrough.theory import Family

TEXT, DOUBLE, SET, BIG_INTEGER = "VARCHAR", "DOUBLE", "VARCHAR[]", "DECIMAL(38,0)"
EXACT_IN_DOUBLE = 2**53
"""Whole numbers below this are exact in a double."""
TypeName = Annotated[str, Meta(pattern=r"\A[A-Z_ ]+(\(\d+,\d+\)|\[\])?\Z")]
"""Types go into SQL unquoted, so a file must not be able to put anything else there."""


class Type(NamedTuple):
    family: Family
    duckdb: str
    postgres: str
    spark: str


TYPES = {  # by Arrow's names, where it has one
    "string": Type(Family.TEXT, TEXT, "TEXT", "STRING"),
    "list<string>": Type(Family.LIST, SET, "TEXT[]", "ARRAY<STRING>"),
    "bool": Type(Family.BOOLEAN, "BOOLEAN", "BOOLEAN", "BOOLEAN"),
    "int8": Type(Family.INTEGER, "TINYINT", "SMALLINT", "TINYINT"),
    "int16": Type(Family.INTEGER, "SMALLINT", "SMALLINT", "SMALLINT"),
    "int32": Type(Family.INTEGER, "INTEGER", "INTEGER", "INT"),
    "int64": Type(Family.INTEGER, "BIGINT", "BIGINT", "BIGINT"),
    "uint8": Type(Family.INTEGER, "UTINYINT", "SMALLINT", "SMALLINT"),
    "uint16": Type(Family.INTEGER, "USMALLINT", "INTEGER", "INT"),
    "uint32": Type(Family.INTEGER, "UINTEGER", "BIGINT", "BIGINT"),
    "uint64": Type(Family.INTEGER, "UBIGINT", BIG_INTEGER, BIG_INTEGER),
    "int128": Type(Family.INTEGER, "HUGEINT", BIG_INTEGER, BIG_INTEGER),
    "uint128": Type(Family.INTEGER, "UHUGEINT", BIG_INTEGER, BIG_INTEGER),
    "float": Type(Family.FLOAT, "FLOAT", "REAL", "FLOAT"),
    "double": Type(Family.FLOAT, DOUBLE, "DOUBLE PRECISION", DOUBLE),
    "date32": Type(Family.DATE, "DATE", "DATE", "DATE"),
    "timestamp[us]": Type(Family.DATE, "TIMESTAMP", "TIMESTAMP", "TIMESTAMP_NTZ"),
    "timestamp[s]": Type(Family.DATE, "TIMESTAMP_S", "TIMESTAMP", "TIMESTAMP_NTZ"),
    "timestamp[ms]": Type(Family.DATE, "TIMESTAMP_MS", "TIMESTAMP", "TIMESTAMP_NTZ"),
    "timestamp[ns]": Type(Family.DATE, "TIMESTAMP_NS", "TIMESTAMP", "TIMESTAMP_NTZ"),
    "timestamp[us, tz]": Type(Family.DATE, "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ", "TIMESTAMP"),
    "timestamp[ns, tz]": Type(Family.DATE, "TIMESTAMPTZ_NS", "TIMESTAMPTZ", "TIMESTAMP"),
    "time64[us]": Type(Family.TIME, "TIME", "TIME", "STRING"),
}
_BY_DUCKDB = {each.duckdb: each for each in TYPES.values()}
_BY_SPARK = {each.spark: each for each in reversed(TYPES.values()) if each.spark != BIG_INTEGER}
_BY_PREFIX = {
    ("ENUM", "JSON", "STRING"): Family.TEXT,
    ("DECIMAL",): Family.DECIMAL,
    ("ARRAY",): Family.LIST,
    ("STRUCT",): Family.STRUCT,
    ("TIMESTAMP",): Family.DATE,
    ("INTERVAL", "TIME"): Family.DURATION,  # ordered, but with no spelling that the dialects share
}


@cache
def family_of(type: str) -> Family:
    if type in _BY_DUCKDB:
        return _BY_DUCKDB[type].family
    others = (family for prefixes, family in _BY_PREFIX.items() if type.startswith(prefixes))
    return Family.LIST if type.endswith("]") else next(others, Family.OTHER)


def spelled(type: str, dialect: str) -> str:
    return str(getattr(_BY_DUCKDB.get(type), dialect, type))


def from_spark(type: str) -> str:
    return _BY_SPARK[type].duckdb if type in _BY_SPARK else type
