"""JSON Lines, or one JSON array of objects."""

import shutil
from typing import TextIO

from sqlrough.engines.duck import DuckDB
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
        found = engine.relation(engine.query("read/json", path=copy.name, columns=None))
        # Strings stay text: DuckDB would guess whether 01/02/2024 is in January.
        guessed = (Family.TEXT, Family.MOMENT, Family.OTHER)
        types = [
            "VARCHAR" if f.family in guessed else f.type.replace("JSON", "VARCHAR") for f in fields_of(found)
        ]
        columns = list(zip(found.columns, types, strict=True))
        return copied(engine, engine.query("read/json", path=copy.name, columns=columns))
