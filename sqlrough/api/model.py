"""A fitted model, and what it decides."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any, Self, Unpack

from sqlrough.api.table import LoadOptions, Table, open_table
from sqlrough.columns import Role, TypedTable
from sqlrough.columns.new_rows import names_needed, read_new_rows
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError, listing
from sqlrough.export.queries import Export, Written
from sqlrough.io.options import Expected
from sqlrough.io.writers import Inputs
from sqlrough.models import MatchingModel
from sqlrough.models.evaluation import Record
from sqlrough.models.file import read_model
from sqlrough.models.predict import predictions
from sqlrough.results.blocks import Blocks, Displayed, Grid, number
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.lines import Lines
from sqlrough.results.rules import Rules
from sqlrough.rules.cover import MOST_RULES, decided_by_rules


@dataclass(frozen=True, repr=False)
class Model(Displayed):
    """It holds the training rows' values in the columns that it uses, with their counts.

    >>> import sqlrough
    >>> model = sqlrough.Analysis(sqlrough.load("data/patients.csv", decision="d", attributes="a3"), target=0).fit()
    >>> model.predict("data/patients.csv").count, model.evaluate("data/patients.csv").rows, model.attributes
    (10, 10, ['a3'])
    """

    fitted: MatchingModel
    notes: tuple[str, ...] = ()
    inputs: Inputs = field(default_factory=Inputs)
    resources: dict[str, Any] = field(default_factory=dict)
    """For the database in which `rules` and `sql` work."""

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        if (fitted := read_model(file := Path(path).expanduser())) is None:
            raise SqlroughError(f"{path} is not a model. MODEL comes first, and is a file that sqlrough fit wrote.")
        return cls(fitted, inputs=Inputs((file,)))

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        self.inputs.write(path, self.fitted.file, overwrite)

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(spec.name for spec in self.fitted.features))

    def read(self, source: object, *, id: str | None = None, **options: Unpack[LoadOptions]) -> Table:
        """Load new rows as the training rows were. `id` and the `options` are as for `load`."""
        specs = (*self.fitted.features, self.fitted.decision)
        labels = frozenset(label.lower() for spec in specs for label in spec.labels or ())
        used = partial(names_needed, self.fitted.features, [self.fitted.decision.name, id or self.fitted.id])
        expected = Expected(specs[0].sources[0], new_rows=True, labels=labels, used=used)
        table = open_table(source, partial(self._describe, id), expected, list(self.inputs.files), options)
        table.read_for = self.fitted
        return table

    def predict(self, source: object, *, per_class: bool = False, **options: Any) -> Lines:
        """A line for each new row or, with `per_class`, for each row and class. The options are those of `read`."""
        table = self._new_rows(source, options)
        leading = table.leading()
        return Lines(
            table, predictions(self.fitted, table, leading, self.fitted.concepts, per_class), list(leading)[:1]
        )

    def evaluate(
        self, test: object, *, rules: bool = False, max_rules: int = MOST_RULES, min_support: int = 1, **options: Any
    ) -> Evaluation:
        """Score the model or, with `rules`, its rules, on `test` rows whose decision is known."""
        record, table = Record(self.fitted.settings), self._new_rows(test, options)
        table.engine.require("evaluate")
        if not table.having(Role.DECISION):
            raise SqlroughError(f"The test rows have no column {self.fitted.decision.name!r} to score against.")
        table.check([table.decision])
        record.add(self.fitted, table, partial(decided_by_rules, max_rules, min_support) if rules else predictions)
        return Evaluation(**record.figures(), folds=None, of_rules=rules, notes=list(self.notes))

    def rules(self, *, max_rules: int = MOST_RULES, min_support: int = 1) -> Rules:
        """The rules of the model's first view, as for `Analysis.rules`. They are a classifier of their own."""
        with closing(DuckDB(**self.resources)) as engine:
            return Rules(engine, self.fitted, max_rules, min_support, self.notes)

    def sql(
        self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False, **written: Unpack[Written]
    ) -> str:
        """A query that scores `table` as `predict` does, in a `dialect` of SQL or, with `dbt`, as a dbt model.

        `id`, `na`, `decimal`, `date_order` and `case` say how that table differs from the training rows.
        """
        with closing(DuckDB(**self.resources)) as engine:
            return Export(self.fitted, table, dialect, dbt, **written).scoring(engine)

    def blocks(self) -> Blocks:
        fitted, rows = self.fitted, sum(self.fitted.class_sizes)
        relation, smoothing = fitted.settings.relation.name, number(float(fitted.smoothing))
        yield f"Learnt from {rows:,} rows under {relation}, with smoothing {smoothing}"
        if fitted.loo_loss is not None:
            loss = fitted.loo_loss / rows
            yield f"Leave-one-out loss: {loss:.4g} a row. The model was chosen by it; evaluate is fairer."
        names = [listing(dict.fromkeys(fitted.features[n].name for n in view.features), 5) for view in fitted.views]
        quorums = [f"{view.quorum} of {len(view.features)}" for view in fitted.views]
        yield Grid(["view", "match", "attributes"], zip(count(1), quorums, names, strict=False), ">><")

    def to_dict(self) -> dict[str, Any]:
        fitted = self.fitted
        specs = [{"name": spec.name, "bins": spec.cuts and str(spec.cuts)} for spec in fitted.features]
        return {
            "rows": sum(fitted.class_sizes),
            "attributes": self.attributes,
            "relation": fitted.settings.relation.name,
            "target": fitted.settings.target,
            "views": [
                {"attributes": [specs[n] for n in view.features], "quorum": view.quorum, "delta": view.delta.shown}
                for view in fitted.views
            ],
            "smoothing": float(fitted.smoothing),
            "loo_loss": fitted.loo_loss,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Model of {len(self.fitted.views)} views on {listing(self.attributes, 5)}>"

    def _describe(self, id: str | None, table: TypedTable) -> None:
        read_new_rows(table, self.fitted.features, self.fitted.decision, id or self.fitted.id, id is not None)

    def _new_rows(self, source: object, options: dict[str, Any]) -> TypedTable:
        table = source if isinstance(source, Table) else self.read(source, **options)
        if table.read_for is self.fitted:
            return table.typed
        # What was inferred from the batch must not count, so its cells are read again.
        read = table.typed.before_sending or table.typed
        again = replace(read, cells=replace(read.cells))
        self._describe(next((column.name for column in read.having(Role.ID)), None), again)
        return again.on(table.typed.engine)
