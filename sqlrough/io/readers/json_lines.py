"""JSON Lines, or one JSON array of objects."""

import shutil
from typing import TextIO

import duckdb

from sqlrough.engines import DOUBLE, TEXT, Cells, DuckDB, first_line
from sqlrough.engines.duckdb.reading import copied, fields_of
from sqlrough.errors import SqlroughError
from sqlrough.io.readers.delimited import scratch_file
from sqlrough.theory import Family


def read(engine: DuckDB, text: TextIO) -> Cells:
    with scratch_file(engine, lambda file: shutil.copyfileobj(text, file)) as copy:
        if copy.stat().st_size < 2:
            raise SqlroughError("The table is empty: the file has no rows.")
        try:
            found = engine.relation(engine.query("read/json", path=str(copy), columns=None))
        except (duckdb.InvalidInputException, duckdb.BinderException) as error:
            reason = first_line(error).replace(f' in file "{copy}"', "").partition("Error: ")[2]
            raise SqlroughError(f"Each line must be one JSON object. {reason}") from error
        # Strings stay text: DuckDB would guess whether 01/02/2024 is in January.
        guessed = (Family.TEXT, Family.DATE, Family.TIME, Family.DURATION, Family.OTHER)
        types = [TEXT if f.family in guessed else f.type.replace("JSON", TEXT) for f in fields_of(found)]
        columns = dict(zip(found.columns, types, strict=True))
        try:
            cells = copied(engine, engine.query("read/json", path=str(copy), columns=columns))
        except duckdb.InvalidInputException:  # DuckDB 1.4 takes unsigned 64-bit numbers for signed ones
            columns = {name: TEXT if type == "BIGINT" else type for name, type in columns.items()}
            cells = copied(engine, engine.query("read/json", path=str(copy), columns=columns))
        # It also takes whole numbers beyond 64 bits for doubles.
        doubles = {
            name: f"abs({f.sql}) >= 1e18" for name, f in zip(columns, cells.fields, strict=True) if f.type == DOUBLE
        }
        rows = engine.fetch_for_each("cells/faulty_rows", "faults", list(doubles.values()), cells=cells.rel)
        long = {name: TEXT for name, row in zip(doubles, rows, strict=True) if row}
        return copied(engine, engine.query("read/json", path=str(copy), columns=columns | long)) if long else cells
