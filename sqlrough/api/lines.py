"""A result that is a table."""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import duckdb

from sqlrough.api.table import Table
from sqlrough.engines.base import Engine, Rel
from sqlrough.errors import SqlroughError
from sqlrough.report.blocks import Blocks, Displayed, Grid
from sqlrough.tables import writers
from sqlrough.theory.limits import MOST_LINES_TO_DRIVER, MOST_PAIRS
from sqlrough.theory.losses import Region

if TYPE_CHECKING:
    import pandas as pd

_MOST_SORTED_PAIRS = 5_000_000
_FIGURES = ("granule", "support", "against", "confidence")


class Lines(Displayed):
    """Rows that stay in the database until you fetch or write them."""

    def __init__(
        self, table: Table, rel: Rel, ids: Sequence[str] = (), steps: Sequence[str] = (), ordered: bool = True
    ) -> None:
        self._table, self._rel, self._ids, self._steps, self._ordered = table, rel, ids, steps, ordered

    @classmethod
    def of(cls, table: Table, records: list[dict[str, Any]]) -> "Lines":
        """A short result that Python holds, to be written like any other."""
        import pandas as pd

        frame = pd.DataFrame(records) if records else pd.DataFrame({"none": []})
        return cls(table, table.engine.from_local(table.engine.local.copy_of(frame)))

    @property
    def count(self) -> int:
        return self._rel.rows

    @property
    def sql(self) -> str:
        """The statements that led to these rows, ending with the query that yields them."""
        return ";\n\n".join([*self._steps, self._table.engine.render("results/all", rows=self._rel)]) + ";"

    def regions(self) -> dict[str, int]:
        """How many lines have each region."""
        counts: dict[str, int] = dict(self._engine().fetch("results/region_counts", lines=self._rel))
        return {str(region): counts.get(str(region), 0) for region in Region}

    def first(self, most: int = 10, regions: Sequence[str] = ()) -> Grid:
        engine = self._engine()
        rows = engine.to_local(engine.query("results/first", lines=self._rel, most=most, regions=regions))
        found = engine.local.relation(engine.local.query("results/all", rows=rows, as_text=True))
        cells = found.fetchall()
        figure = [name in _FIGURES and "region" in found.columns for name in found.columns]
        figures = [
            [cell and float(cell) if numeric else cell for numeric, cell in zip(figure, row, strict=True)]
            for row in cells
        ]
        return Grid(found.columns, figures, "".join("<>"[numeric] for numeric in figure))

    def blocks(self) -> Blocks:
        yield self.first()
        yield f"{self.count:,} lines"

    def df(self) -> "pd.DataFrame":
        engine, rows = self._engine().local, self._on_driver()
        with engine.connected():
            frame: pd.DataFrame = engine.relation(rows).df()
        return frame

    def to_spark(self) -> Any:
        """A Spark DataFrame of the user's session. Write or use it before the table is closed."""
        if not (engine := self._engine()).distributed:
            raise SqlroughError("to_spark needs a table that was loaded on Spark.")
        return cast(Any, engine).hand_back(self._rel)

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
        file, engine = Path(path).expanduser(), self._engine()
        check_output(self._table, path, table, overwrite)
        if table is not None:
            writers.write_database(engine.local, self._result(), file, table, overwrite)
        elif folder := _spark_folder(engine, path):
            _spark_writers().write_folder(engine, self._rel, folder, overwrite)
        else:
            writers.write_file(engine.local, self._result(), file, verbatim)

    def to_table(
        self, name: str, connection: duckdb.DuckDBPyConnection | None = None, *, overwrite: bool = False
    ) -> None:
        """Create a table on a DuckDB connection: by default the source's or, on Spark, in its catalog."""
        connection, engine = connection or self._table.connection, self._engine()
        if connection is not None:
            writers.write_table(engine.local, self._result(), connection, name, overwrite)
        elif engine.distributed:
            _spark_writers().write_table(engine, self._rel, name, overwrite)
        else:
            raise SqlroughError("The table was not loaded from a connection, so pass one: to_table(name, connection).")

    def __repr__(self) -> str:
        return f"<{self.count:,} lines>"

    def _engine(self) -> Engine:
        self._table.typed.cells.verify()
        return self._table.engine

    def _on_driver(self) -> Rel:
        if self._table.engine.distributed and self.count > MOST_LINES_TO_DRIVER:
            raise SqlroughError(
                f"{self.count:,} lines are more than the {MOST_LINES_TO_DRIVER:,} that may come to Spark's driver. "
                "Write Parquet or a table."
            )
        return self._table.engine.to_local(self._rel)

    def _result(self) -> writers.Result:
        typed = self._table.typed
        _, id = typed.id
        wrong = typed.engine.macros("results/write").any_formula(id, writers.FORMULA, writers.HARMLESS_ID)
        risky = id != "row_no" and bool(
            typed.engine.fetch("kinds/offender", cells=typed.cells.rel, shown=id, wrong=wrong)
        )
        return writers.Result(self._on_driver(), self._ids, risky, self._ordered)


def pair_lines(table: Table, template: str, pairs: int, ids: list[str], steps: list[str], **form: Any) -> Lines:
    """Pairs are sorted only while they are few: sorting needs room for them all."""
    if pairs > MOST_PAIRS:
        raise SqlroughError(
            f"There are {pairs:,} pairs, and the limit for writing them is {MOST_PAIRS:,}. Use fewer rows or a "
            "finer relation."
        )
    rel = table.engine.query(template, ordered=pairs <= _MOST_SORTED_PAIRS, **form)
    rel.rows = pairs
    return Lines(table, rel, ids, steps, pairs <= _MOST_SORTED_PAIRS)


def check_output(source: Table, destination: str | PathLike[str], table: str | None, overwrite: bool) -> None:
    """Refuse a destination that cannot work. The command line asks before the long work starts."""
    path = Path(destination).expanduser()
    if table is None and (folder := _spark_folder(source.engine, destination)):
        _spark_writers().check_folder(source.engine, folder, overwrite)
        return
    if table is None:
        writers.copy_options(path)
    elif not writers.is_database(path):
        raise SqlroughError(f"--out-table needs a DuckDB file, such as --out results.duckdb, not {path}.")
    writers.check_destination(path, source.inputs if table is None else [], overwrite)


def _spark_folder(engine: Engine, destination: str | PathLike[str]) -> str | None:
    """Where Spark is to write Parquet itself, if it is."""
    if not engine.distributed or not str(destination).rstrip("/").lower().endswith(".parquet"):
        return None
    return str(destination) if "://" in str(destination) else f"file:{Path(destination).expanduser().resolve()}"


def _spark_writers() -> Any:
    return import_module("sqlrough.tables.spark_writers")  # it needs pyspark
