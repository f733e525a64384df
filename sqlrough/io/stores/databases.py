"""Opening a database by its location, or taking a user's ADBC connection."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlrough.engines import DuckDB
from sqlrough.io.location import Location
from sqlrough.io.stores import postgres, sqlite
from sqlrough.io.stores.adbc import Database
from sqlrough.io.stores.streams import blaming_store


def is_adbc(source: object) -> bool:
    return hasattr(source, "adbc_get_info")


def on(connection: Any, engine: DuckDB) -> Database:
    with blaming_store("Cannot use the connection"):
        vendor = str(connection.adbc_get_info().get("vendor_name"))
    return {"PostgreSQL": postgres.Postgres, "SQLite": sqlite.SQLite}.get(vendor, Database)(connection, engine, vendor)


@contextmanager
def opened(location: Location, engine: DuckDB, to_write: bool = False) -> Iterator[Database]:
    with blaming_store("Cannot connect" if location.scheme else "Cannot open it"):
        if location.scheme:
            database: Database = postgres.connect(location.text, engine, to_write)
        else:
            database = sqlite.connect(location.path, engine, to_write)
    try:
        yield database
    finally:
        with suppress(Exception):  # it may be lost already
            database.connection.close()
