"""JSON Lines, or one JSON array of objects."""

import shutil
from typing import TextIO

import duckdb

from sqlrough.engines import Cells, DuckDB, first_line
from sqlrough.engines.duckdb.reading import copied, fields_of
from sqlrough.errors import SqlroughError
from sqlrough.io.readers.delimited import scratch_text
from sqlrough.theory import Family


def read(engine: DuckDB, text: TextIO) -> Cells:
    with scratch_text(engine) as copy:
        shutil.copyfileobj(text, copy)
        copy.flush()
        if copy.tell() < 2:
            raise SqlroughError("The table is empty: the file has no rows.")
        try:
            found = engine.relation(engine.query("read/json", path=copy.name, columns=None))
        except (duckdb.InvalidInputException, duckdb.BinderException) as error:
            reason = first_line(error).replace(f' in file "{copy.name}"', "").partition("Error: ")[2]
            raise SqlroughError(f"Each line must be one JSON object. {reason}") from error
        # Strings stay text: DuckDB would guess whether 01/02/2024 is in January.
        guessed = (Family.TEXT, Family.DATE, Family.TIME, Family.DURATION, Family.OTHER)
        types = ["VARCHAR" if f.family in guessed else f.type.replace("JSON", "VARCHAR") for f in fields_of(found)]
        columns = list(zip(found.columns, types, strict=True))
        return copied(engine, engine.query("read/json", path=copy.name, columns=columns))
