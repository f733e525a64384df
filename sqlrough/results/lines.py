"""A result that is a table."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlrough.columns import Role, TypedTable, any_row
from sqlrough.engines import DuckDB, Rel
from sqlrough.errors import SqlroughError
from sqlrough.io import writers
from sqlrough.io.location import Location
from sqlrough.results.blocks import Blocks, Displayed, Grid, frame_of
from sqlrough.theory import Region
from sqlrough.theory.limits import MOST_PAIRS

if TYPE_CHECKING:
    import pandas as pd

_MOST_SORTED_PAIRS = 5_000_000
_FIGURES = ("granule", "support", "against", "confidence")


class Lines(Displayed):
    """Rows that stay in the database until you fetch or write them."""

    def __init__(
        self,
        table: TypedTable,
        rows: Rel | Callable[[bool], Rel],
        ids: Sequence[str] = (),
        steps: Sequence[str] = (),
        ordered: bool = True,
    ) -> None:
        """`rows` may be a function of whether they go into a text file."""
        self._table, self._given, self._ids, self._steps, self._ordered = table, rows, ids, steps, ordered
        self._engine, self._local = table.engine, DuckDB.of(table.engine)
        self.count = (rows if isinstance(rows, Rel) else table.cells.rel).rows

    @classmethod
    def of(cls, table: TypedTable, records: list[dict[str, Any]]) -> "Lines":
        """A short result that Python holds, to be written like any other."""
        frame = frame_of(records) if records else frame_of([{"none": 0.0}])[:0]
        return cls(table, table.engine.from_local(DuckDB.of(table.engine).copy_of(frame)))

    @classmethod
    def of_pairs(
        cls, table: TypedTable, template: str, pairs: int, ids: list[str], steps: list[str], **form: Any
    ) -> "Lines":
        """Pairs are sorted only while they are few: sorting needs room for them all."""
        for column in table.having(Role.WEIGHT):
            raise SqlroughError(f"Pairs of lines have no weights. Give --ignore {column.name}, and no --weight.")
        if pairs > MOST_PAIRS:
            raise SqlroughError(
                f"There are {pairs:,} pairs, and the limit for writing them is {MOST_PAIRS:,}. Use fewer rows or a "
                "finer relation."
            )
        ordered = pairs <= _MOST_SORTED_PAIRS
        rel = table.engine.query(template, cells=table.cells.rel, id=table.id[1], ordered=ordered, **form)
        return cls(table, rel.counted(pairs), ids, steps, ordered)

    @property
    def sql(self) -> str:
        """The statements that led to these rows, ending with the query that yields them."""
        return ";\n\n".join([*self._steps, self._engine.render("results/all", rows=self._rows())]) + ";"

    def regions(self) -> dict[str, int]:
        """How many lines have each region."""
        counts: dict[str, int] = dict(self._engine.fetch("results/region_counts", lines=self._rows()))
        return {str(region): counts.get(str(region), 0) for region in Region}

    def first(self, most: int = 10, regions: Sequence[str] = ()) -> Grid:
        rows = self._engine.to_local(
            self._engine.query("results/first", lines=self._rows(True), most=most, regions=regions)
        )
        found = self._local.relation(self._local.query("results/all", rows=rows, as_text=True))
        numeric = [
            name in _FIGURES and isinstance(self._given, Rel) and "region" in found.columns for name in found.columns
        ]
        cells = (
            [cell and float(cell) if n else cell for n, cell in zip(numeric, row, strict=True)]
            for row in found.fetchall()
        )
        return Grid(found.columns, cells, "".join("<>"[each] for each in numeric))

    def blocks(self) -> Blocks:
        yield self.first()
        yield f"{self.count:,} lines"

    def df(self) -> "pd.DataFrame":
        rows = writers.unchanged_outside(self._local, self._engine.to_local(self._rows()), in_pandas=True)
        with self._local.connected():
            frame: pd.DataFrame = self._local.relation(rows).df()
        return frame

    def to_spark(self) -> Any:
        """A Spark DataFrame of the user's session. Write or use it before the table is closed."""
        return self._engine.to_spark(self._rows())

    def write(
        self, path: str | PathLike[str], *, table: str | None = None, overwrite: bool = False, verbatim: bool = False
    ) -> None:
        """Write CSV, TSV, Parquet or JSON by the file's extension, or `table` in a database: a DuckDB or
        SQLite file, or a PostgreSQL URL.

        `overwrite` allows replacing an input or a database table. `verbatim` leaves formulas in a CSV unguarded.
        """
        file = Path(path).expanduser()
        writers.check_output(self._engine, self._table.inputs, str(path), table, overwrite)
        if table is not None:
            writers.write_database(self._local, self._outgoing(), Location(path), table, overwrite)
        elif self._engine.writes(str(path), overwrite):
            self._engine.write(self._rows(), str(path))
        else:
            writers.write_file(self._local, self._outgoing("csv" in writers.copy_options(file)), file, verbatim)

    def to_table(self, name: str, connection: Any = None, *, overwrite: bool = False) -> None:
        """Create a table on a DuckDB or ADBC connection: by default in the source's database or Spark's catalog."""
        source = self._table.inputs.source
        if (connection := connection or self._table.connection) is not None:
            writers.write_table(self._local, self._outgoing(), connection, name, overwrite)
        elif source and source.database and (source.store or self._engine is self._local):
            self.write(source.text, table=name, overwrite=overwrite)
        else:
            self._engine.write_table(self._rows(), name, overwrite)

    def __repr__(self) -> str:
        return f"<{self.count:,} lines>"

    def _rows(self, as_text: bool = False) -> Rel:
        self._table.cells.verify()
        return self._given if isinstance(self._given, Rel) else self._given(as_text)

    def _outgoing(self, as_text: bool = False) -> writers.Outgoing:
        rows, id = self._engine.to_local(self._rows(as_text)), self._table.id[1]
        wrong = self._engine.macros("results/write").any_formula(id, writers.FORMULA, writers.HARMLESS_ID)
        risky = as_text and id != "row_no" and any_row(self._engine, self._table.cells, wrong)
        return writers.Outgoing(rows, self._ids, risky, self._ordered)


class WithLines(Displayed):
    """A result whose `df`, `write`, `to_table` and `to_spark` are those of its lines."""

    @abstractmethod
    def lines(self, per_class: bool = False) -> Lines: ...

    def df(self, per_class: bool = False) -> "pd.DataFrame":
        return self.lines(per_class).df()

    def write(self, path: str | PathLike[str], *, per_class: bool = False, **options: Any) -> None:
        self.lines(per_class).write(path, **options)

    def to_table(self, name: str, connection: Any = None, *, per_class: bool = False, overwrite: bool = False) -> None:
        self.lines(per_class).to_table(name, connection, overwrite=overwrite)

    def to_spark(self, per_class: bool = False) -> Any:
        return self.lines(per_class).to_spark()
