"""JSON Lines, or one JSON array of objects."""

import shutil
from typing import TextIO

import duckdb

from sqlrough.engines.duck import DuckDB, first_line
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import Cells, Family
from sqlrough.tables.sources.delimited import scratch_text
from sqlrough.tables.sources.typed import copied, fields_of


def read(engine: DuckDB, text: TextIO) -> Cells:
    with scratch_text(engine) as copy:
        shutil.copyfileobj(text, copy)
        copy.flush()
        if copy.tell() < 2:
            raise SqlroughError("The table is empty: the file has no rows.")
        try:
            found = engine.relation(engine.query("read/json", path=copy.name, columns=None))
        except duckdb.Error as error:
            reason = first_line(error).replace(f' in file "{copy.name}"', "").partition("Error: ")[2]
            raise SqlroughError(f"Each line must be one JSON object. {reason}") from error
        # Strings stay text: DuckDB would guess whether 01/02/2024 is in January.
        guessed = (Family.TEXT, Family.MOMENT, Family.OTHER)
        types = ["VARCHAR" if f.family in guessed else f.type.replace("JSON", "VARCHAR") for f in fields_of(found)]
        columns = list(zip(found.columns, types, strict=True))
        return copied(engine, engine.query("read/json", path=copy.name, columns=columns))
