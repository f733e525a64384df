"""A table's columns as they were understood."""

from dataclasses import asdict, dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from sqlrough.columns import Column, Declared, Prefer, Role, Schema, TypedTable
from sqlrough.granules import Encoder
from sqlrough.io.options import ReadOptions
from sqlrough.results.blocks import Blocks, Displayed, Grid, frame_of
from sqlrough.theory import Kind, Names, Settings
from sqlrough.theory.actions import parse_actions

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Described:
    name: str
    role: str
    kind: str | None = None
    prefer: str | None = None
    distinct: int | None = None
    missing: int | None = None
    bins: str | None = None
    """How equality would cut it."""
    identifier: bool = False


class Description(Displayed):
    def __init__(
        self,
        table: TypedTable,
        read: ReadOptions,
        bins: int | str | None,
        prefer_low: Names | None,
        actions: Names | None,
    ) -> None:
        self._actions = table.actions if actions is None else parse_actions(actions)
        table.cells.verify()
        self._table, self._read = table, read
        self._low, self.rows = table.preferring_low(prefer_low), table.cells.rel.rows
        encoder = Encoder(table, Settings.parse(bins=bins))

        def described(column: Column) -> Described:
            if not column.values:
                return Described(column.name, str(column.role))
            [(distinct,)] = table.engine.fetch("infer/distinct", cells=table.cells.rel, columns=[column])
            prefer, cut = self._prefer(column), encoder.bins(column) if column.role is Role.ATTRIBUTE else None
            counts = distinct, self.rows - column.values[0].present, str(cut) if cut else None
            return Described(
                column.name, str(column.role), str(column.spec.kind), prefer and str(prefer), *counts, column.identifier
            )

        self.columns = table.engine.each(described, table.columns)

    def blocks(self) -> Blocks:
        yield f"{self.rows:,} rows, {len(self.columns):,} columns"
        rows = [
            (c.name, c.role + " (identifier)" * c.identifier, c.kind, c.prefer, c.distinct, c.missing, c.bins)
            for c in self.columns
        ]
        yield Grid(["column", "role", "kind", "prefer", "distinct", "missing", "bins under equality"], rows, "<<<<>><")

    def to_dict(self) -> dict[str, Any]:
        return {"rows": self.rows, "columns": [asdict(column) for column in self.columns]}

    def df(self) -> "pd.DataFrame":
        return frame_of(self.to_dict()["columns"]).convert_dtypes()

    @property
    def schema(self) -> str:
        """The text of a schema file that declares all this."""
        columns = {column.name: self._declared(column) for column in self._table.columns}
        read = {
            name: each if isinstance(each, str | bool) else list(cast(Any, each)) for name, each in self._read.items()
        }
        return Schema(columns, cast(ReadOptions, read), self._actions).toml()

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write the schema file."""
        self._table.inputs.write(path, self.schema.encode(), overwrite)

    def _prefer(self, column: Column) -> Prefer | None:
        if column.role is not Role.ATTRIBUTE or column.spec.kind is Kind.NOMINAL:
            return None
        return Prefer.LOW if column.name in self._low else Prefer.HIGH

    def _declared(self, column: Column) -> Declared:
        kind = column.spec.kind if column.values and not column.identifier else None
        return Declared(column.role, kind, self._prefer(column), column.spec.order).over(column.declared)
