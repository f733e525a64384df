"""SQLite. A column there can hold any type, and the driver would guess one from the first rows."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from sqlrough.engines import DOUBLE, TEXT, Cells, DuckDB, Rel, family_of
from sqlrough.errors import SqlroughError, import_extra, table_exists
from sqlrough.io.stores.adbc import Database
from sqlrough.io.stores.streams import Selection, streaming
from sqlrough.theory import Family

_BATCH_CELLS = 200_000
_FORMS = {1: "integer", 2: "integer", 3: "real"}


def connect(file: Path, engine: DuckDB, to_write: bool) -> "SQLite":
    driver = import_extra("adbc_driver_sqlite.dbapi", "sqlite")
    import_extra("pyarrow", "sqlite")
    database = SQLite(driver.connect(f"{file.resolve().as_uri()}?mode={'rwc' if to_write else 'ro'}"), engine, "SQLite")
    database.run(database.sql.wait_for_locks())
    if file.stat().st_size % database.run(database.sql.page_size())[0][0]:  # SQLite would read the rest as zeros
        database.connection.close()
        raise SqlroughError("This is no whole SQLite database. Was it cut short when it was copied?")
    return database


class SQLite(Database):
    template = "stores/sqlite"

    def find(self, name: str) -> str | None:
        return next((self.quoted(found) for (found,) in self.run(self.sql.tables(named=True), name)), None)

    def tables(self) -> list[str]:
        return [name for (name,) in self.run(self.sql.tables(named=False))]

    def read_columns(self, source: str, table: str | None, schema: Any, selection: Selection) -> Cells:
        pa, names = import_extra("pyarrow", "sqlite"), [f"source.{self.quoted(name)}" for name in selection.given]
        booleans = {name for (name,) in self.run(self.sql.booleans(), table)} if table else set()
        [held] = self.run(self.sql.types(source, names))
        forms = [
            "boolean" if each == 1 and name in booleans else _FORMS.get(each, "text")
            for each, name in zip(held, selection.given, strict=True)
        ]
        options = {"adbc.sqlite.query.batch_rows": str(max(2, _BATCH_CELLS // len(names)))}
        with self.reader(self.sql.select(source, names, forms), options) as batches:
            types = (
                field.with_type(pa.bool_()) if form == "boolean" else field
                for field, form in zip(batches.schema, forms, strict=True)
            )
            typed = pa.schema(types)
            # The first row is ours, and only shows the driver each column's type.
            own = (batch.cast(typed) for batch in chain([batches.read_next_batch().slice(1)], batches))
            with streaming(self.engine, typed, own) as rows:
                return selection.cells(self.engine, rows)

    def check_name(self, name: str, overwrite: bool) -> None:
        if not name:
            raise SqlroughError("--out-table needs a name.")
        if not overwrite and self.find(name):
            raise table_exists(name)

    def create(self, rows: Rel, types: Mapping[str, Any], name: str, overwrite: bool) -> None:
        working = list(filter(self._works, self.tables())) if overwrite else []
        if overwrite:
            self.run(self.sql.drop(self.quoted(name)))
        sent = {column: self._sent_as(rows, column, str(type)) for column, type in types.items()}
        self.run(self.sql.create(self.quoted(name), sent))
        for view in (view for view in working if not self._works(view)):
            raise SqlroughError(f"The view {view!r} needs the columns that {name!r} has now. Choose another name.")
        self.ingest(rows, sent, name, None, "append")

    def _works(self, view: str) -> bool:
        try:
            self.schema(self._plain.no_rows(self.quoted(view)))
        except self.connection.Error:
            return False
        return True

    def _sent_as(self, rows: Rel, column: str, type: str) -> str:
        """SQLite has no decimals, so those that neither of its numbers can hold become text."""
        if family_of(type) is not Family.DECIMAL and type != "UBIGINT":
            return {Family.BOOLEAN: "BOOLEAN", Family.INTEGER: "BIGINT", Family.FLOAT: DOUBLE}.get(
                family_of(type), TEXT
            )
        changed_by = self.engine.macros("results/write").changed_by
        numbers = ["BIGINT", DOUBLE] if type == "UBIGINT" or type.endswith(",0)") else [DOUBLE]
        return next((n for n in numbers if not self.engine.run(changed_by(rows, {column: type}, n))[0][0]), TEXT)
