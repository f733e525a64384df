"""A result that is a table."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from sqlrough.api.table import Table
from sqlrough.engines.base import Rel
from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError
from sqlrough.tables import writers
from sqlrough.theory.limits import MOST_PAIRS
from sqlrough.theory.losses import Region

if TYPE_CHECKING:
    import pandas as pd

_MOST_SORTED_PAIRS = 5_000_000


class Rows:
    """Rows that stay in the database until you fetch or write them."""

    def __init__(
        self, table: Table, rel: Rel, ids: Sequence[str] = (), steps: Sequence[str] = (), ordered: bool = True
    ) -> None:
        self._table, self._rel, self._ids, self._steps, self._ordered = table, rel, ids, steps, ordered

    @classmethod
    def of(cls, table: Table, records: list[dict[str, Any]]) -> "Rows":
        """A short result that Python holds, to be written like any other."""
        import pandas as pd

        frame = table.engine.register(pd.DataFrame(records) if records else pd.DataFrame({"none": []}), once=True)
        return cls(table, table.engine.store("records", f"FROM {frame}"))

    @property
    def count(self) -> int:
        return self._rel.rows

    @property
    def sql(self) -> str:
        """The statements that led to these rows, ending with the query that yields them."""
        return ";\n\n".join([*self._steps, f"SELECT * FROM {self._rel}"]) + ";"

    def regions(self) -> dict[str, int]:
        """How many lines have each region."""
        counts: dict[str, int] = dict(self._engine().fetch("results/region_counts", lines=self._rel))
        return {str(region): counts.get(str(region), 0) for region in Region}

    def df(self) -> "pd.DataFrame":
        engine = self._engine()
        with engine.connected():
            frame: pd.DataFrame = engine.relation(self._rel).df()
        return frame

    def write(
        self,
        path: str | PathLike[str],
        *,
        table: str | None = None,
        overwrite: bool = False,
        verbatim: bool = False,
    ) -> None:
        """Write CSV, TSV, Parquet or JSON by the file's extension, or `table` in a DuckDB file.

        `overwrite` allows replacing an input or a database table. `verbatim` leaves formulas in a CSV unguarded.
        """
        file = Path(path).expanduser()
        check_output(file, table, self._table.inputs, overwrite)
        if table is not None:
            writers.write_database(self._engine(), self._result(), file, table, overwrite)
        else:
            writers.write_file(self._engine(), self._result(), file, verbatim)

    def to_table(
        self, name: str, connection: duckdb.DuckDBPyConnection | None = None, *, overwrite: bool = False
    ) -> None:
        """Create a table on a DuckDB connection: by default, the one that the table was loaded from."""
        connection = connection or self._table.connection
        if connection is None:
            raise SqlroughError("The table was not loaded from a connection, so pass one: to_table(name, connection).")
        writers.write_table(self._engine(), self._result(), connection, name, overwrite)

    def _engine(self) -> DuckDB:
        self._table.typed.cells.verify()
        return self._table.engine

    def _result(self) -> writers.Result:
        typed = self._table.typed
        _, id = typed.id
        wrong = typed.engine.macros("results/write").any_formula(id, writers.FORMULA, writers.HARMLESS_ID)
        risky = id != "row_no" and bool(
            typed.engine.fetch("kinds/offender", cells=typed.cells.rel, shown=id, wrong=wrong)
        )
        return writers.Result(self._rel, self._ids, risky, self._ordered)


def pair_rows(table: Table, template: str, pairs: int, ids: list[str], steps: list[str], **form: Any) -> Rows:
    """Pairs are sorted only while they are few: sorting needs room for them all."""
    if pairs > MOST_PAIRS:
        raise SqlroughError(
            f"There are {pairs:,} pairs, and the limit for writing them is {MOST_PAIRS:,}. Use fewer rows or a "
            "finer relation."
        )
    rel = table.engine.query(template, ordered=pairs <= _MOST_SORTED_PAIRS, **form)
    rel.rows = pairs
    return Rows(table, rel, ids, steps, pairs <= _MOST_SORTED_PAIRS)


def check_output(path: Path, table: str | None, inputs: Sequence[Path], overwrite: bool) -> None:
    """Refuse a destination that cannot work. The command line asks before the long work starts."""
    if table is None:
        writers.copy_options(path)
    elif not writers.is_database(path):
        raise SqlroughError(f"--out-table needs a DuckDB file, such as --out results.duckdb, not {path}.")
    writers.check_destination(path, inputs if table is None else [], overwrite)
