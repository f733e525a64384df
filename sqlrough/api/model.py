"""A fitted model, and what it decides."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self, Unpack

from sqlrough.api.evaluation import Evaluation
from sqlrough.api.lines import Lines
from sqlrough.api.regions import leading_columns
from sqlrough.api.rules import MOST_RULES, Rules, export_of
from sqlrough.api.table import LoadOptions, Table, open_table
from sqlrough.decisions.evaluate import Record
from sqlrough.decisions.model import Fitted, read_model
from sqlrough.decisions.predict import Scores
from sqlrough.engines.duck import DuckDB
from sqlrough.errors import SqlroughError, listing
from sqlrough.report import decision_views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.tables.cells import TEXT, Cells
from sqlrough.tables.names import fold
from sqlrough.tables.roles import Request
from sqlrough.tables.schema import Role, Schema
from sqlrough.tables.writers import check_destination, replacing
from sqlrough.theory.kinds import Kind


@dataclass(frozen=True, repr=False)
class Model(Displayed):
    """It holds the training rows' values in the columns that it uses, with their counts."""

    fitted: Fitted
    notes: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        if (fitted := read_model(Path(path))) is None:
            raise SqlroughError(f"{path} is not a model. Make one with: sqlrough fit SOURCE --out {path}")
        return cls(fitted, inputs=(Path(path),))

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        check_destination(Path(path), self.inputs, overwrite)
        with replacing(Path(path)) as draft:
            draft.write_bytes(self.fitted.evidence)

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(feature.column for feature in self.fitted.features))

    def read(self, source: object, *, id: str | None = None, **options: Unpack[LoadOptions]) -> Table:
        """Load new rows as the training rows were loaded. `predict` and `evaluate` do this for you."""
        hint = next((feature.origin.names[0] for feature in self.fitted.features), None)
        table = open_table(source, lambda cells: self._request(cells, id), hint, self.fitted.read, options)
        table.inputs += self.inputs
        return table

    def predict(self, source: object, *, per_class: bool = False, **options: Any) -> Lines:
        """A line for each new row, as regions have. The options are those of `read`."""
        table = source if isinstance(source, Table) else self.read(source, **options)
        leading = leading_columns(table.typed)
        return Lines(table, Scores(self.fitted, table.typed).lines(leading, per_class), [next(iter(leading))])

    def evaluate(
        self, test: object, *, rules: bool = False, max_rules: int = MOST_RULES, min_support: int = 1, **options: Any
    ) -> Evaluation:
        """Score the model, or its rules, on rows whose decision is known."""
        record, table = Record(self.fitted.settings), test if isinstance(test, Table) else self.read(test, **options)
        table.require_duckdb("evaluate")
        if table.decision is None:
            raise SqlroughError(f"The test rows have no column {self.fitted.decision.column!r} to score against.")
        record.add(
            self.fitted, table.typed, self.rules(max_rules=max_rules, min_support=min_support).found if rules else None
        )
        return Evaluation(**record.figures(), folds=None, of_rules=rules, notes=list(self.notes))

    def rules(self, *, max_rules: int = MOST_RULES, min_support: int = 1) -> Rules:
        """The rules of the model's first view. They are a classifier of their own."""
        with closing(DuckDB()) as engine:
            return Rules(engine, self.fitted, max_rules, min_support, self.notes)

    def sql(self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False) -> str:
        """A query that scores `table` as `predict` does, with the evidence written into it."""
        with closing(DuckDB()) as engine:
            return export_of(self.fitted, table, dialect, dbt).scoring(engine)

    def blocks(self) -> Blocks:
        return decision_views.model(self)

    def to_dict(self) -> dict[str, Any]:
        fitted, rows = self.fitted, sum(self.fitted.class_sizes)

        def described(numbers: Iterable[int]) -> list[dict[str, Any]]:
            return [
                {"name": each.column, "bins": each.bins and str(each.bins)}
                for each in map(fitted.features.__getitem__, numbers)
            ]

        return {
            "rows": rows,
            "attributes": self.attributes,
            "relation": str(fitted.settings.relation),
            "target": fitted.settings.target,
            "views": [
                {"attributes": described(view.features), "quorum": view.quorum, "delta": view.delta.shown}
                for view in fitted.views
            ],
            "smoothing": float(fitted.smoothing),
            "loo_loss": fitted.loo_loss,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Model of {len(self.fitted.views)} views on {listing(self.attributes, 5)}>"

    def _request(self, cells: Cells, id: str | None) -> Request:
        fitted, present = self.fitted, {fold(field.name) for field in cells.fields}
        if absent := [name for each in fitted.features for name in each.origin.names if fold(name) not in present]:
            raise SqlroughError(f"The model needs columns that are not there: {listing(dict.fromkeys(absent))}.")
        known = [*fitted.features, *([fitted.decision] if fold(fitted.decision.column) in present else [])]
        # A batch may happen to hold only the labels that look like numbers.
        labels = {fold(each.column) for each in known if TEXT in (each.origin.types[0], each.origin.order_type)}
        cells.fields = [replace(field, labels=fold(field.name) in labels) for field in cells.fields]
        cells.declared = {}
        columns = {each.column: each.declared for each in known}
        if fitted.decision in known[len(fitted.features) :]:
            kind = fitted.decision.kind if fitted.decision.kind is Kind.ORDINAL else None
            columns[fitted.decision.column] = replace(fitted.decision.declared, role=Role.DECISION, kind=kind)
        id = id or (fitted.id if fold(fitted.id) in present else None)
        return Request(id=id, attributes=self.attributes, schema=Schema(columns), new_rows=True)
