"""A table's columns as they were understood."""

from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from sqlrough.report import views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.tables.columns import Column
from sqlrough.tables.encoding import Encoder, included_rows
from sqlrough.tables.names import Names
from sqlrough.tables.options import ReadOptions
from sqlrough.tables.schema import Declared, Prefer, Role, Schema
from sqlrough.tables.table import TypedTable
from sqlrough.tables.writers import check_destination, replacing
from sqlrough.theory.kinds import Kind
from sqlrough.theory.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Described:
    name: str
    role: str
    kind: str | None
    prefer: str | None
    distinct: int | None
    missing: int | None
    bins: str | None
    """How equality would cut it."""
    identifier: bool


class Description(Displayed):
    def __init__(
        self,
        table: TypedTable,
        read: ReadOptions,
        inputs: list[Path],
        bins: int | str | None,
        prefer_low: Names | None,
    ) -> None:
        table.cells.verify()
        self._table, self._read, self._inputs = table, read, inputs
        self._low, self.rows = table.preferring_low(prefer_low), table.cells.rel.rows
        settings = Settings.parse(bins=bins)
        encoder = Encoder(table, settings, included_rows(table, settings))

        def described(column: Column) -> Described:
            distinct = missing = cut = None
            if column.values:
                [(distinct,)] = table.engine.fetch("kinds/distinct", cells=table.cells.rel, columns=[column])
                missing = self.rows - column.values[0].present
            if column.role is Role.ATTRIBUTE and column.kind and column.kind.is_measured:
                cut = encoder.codes(column)[0].bins
            kind, prefer = column.kind and str(column.kind), self._prefer(column)
            return Described(
                column.name,
                str(column.role),
                kind,
                prefer and str(prefer),
                distinct,
                missing,
                (cut and str(cut)) or None,
                column.identifier,
            )

        self.columns = table.engine.each(described, table.columns)

    def blocks(self) -> Blocks:
        return views.description(self)

    def to_dict(self) -> dict[str, Any]:
        return {"rows": self.rows, "columns": [asdict(column) for column in self.columns]}

    def df(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.to_dict()["columns"]).convert_dtypes()

    @property
    def schema(self) -> str:
        """The text of a schema file that declares all this."""
        columns = {column.name: self._declared(column) for column in self._table.columns}
        read = {
            name: value if isinstance(value, str | bool) else list(cast(Any, value))
            for name, value in self._read.items()
        }
        return Schema(columns, cast(ReadOptions, read)).toml()

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the schema file."""
        check_destination(Path(path), self._inputs, overwrite)
        with replacing(Path(path)) as draft:
            draft.write_text(self.schema, encoding="utf-8")

    def _prefer(self, column: Column) -> Prefer | None:
        if column.role is not Role.ATTRIBUTE or column.kind is Kind.NOMINAL:
            return None
        return Prefer.LOW if column.name in self._low else Prefer.HIGH

    def _declared(self, column: Column) -> Declared:
        kind = None if column.identifier else column.kind
        return Declared(column.role, kind, self._prefer(column), column.order).over(column.declared)
