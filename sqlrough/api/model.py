"""A fitted model, and what it decides."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from sqlrough.api.evaluating import tested
from sqlrough.api.table import LoadOptions, Table, open_table
from sqlrough.columns import RESULT_COLUMNS, Role, TypedTable
from sqlrough.columns.new_rows import names_needed, read_new_rows
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError, import_extra, listing
from sqlrough.export.queries import Export, Written
from sqlrough.io.options import Expected
from sqlrough.io.writers import Inputs
from sqlrough.models import Scorecard
from sqlrough.models.evaluation import Record
from sqlrough.models.explain import explain
from sqlrough.models.file import read_model
from sqlrough.models.predict import AnyModel, predictions, reason_names
from sqlrough.report import future, past
from sqlrough.report.page import Report, Section
from sqlrough.results.blocks import Blocks, Displayed
from sqlrough.results.card import CardView
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.lines import Lines
from sqlrough.results.matching import MatchingView
from sqlrough.results.outlook import Outlook
from sqlrough.results.prediction import ModelExplanation
from sqlrough.results.rules import Rules
from sqlrough.rules.listing import decided_by_rules

if TYPE_CHECKING:
    from sqlrough.results.charts import Chart


@dataclass(frozen=True, repr=False)
class Model(Displayed):
    """A scorecard, which holds no rows, or a matching model, which holds the training rows' values with their counts.

    >>> import sqlrough
    >>> model = sqlrough.Analysis(sqlrough.load("data/patients.csv", decision="d", attributes="a3"), target=0).fit()
    >>> model.predict("data/patients.csv").count, model.evaluate("data/patients.csv").rows, model.attributes
    (10, 10, ['a3'])
    """

    fitted: AnyModel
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
        return self._view.attributes

    def read(self, source: object, *, id: str | None = None, **options: Unpack[LoadOptions]) -> Table:
        """Load new rows as the training rows were. `id` and the `options` are as for `load`."""
        specs = (*self.fitted.features, self.fitted.decision)
        labels = frozenset(label.lower() for spec in specs for label in spec.labels or ())
        used = partial(names_needed, self.fitted.features, [self.fitted.decision.name, id or self.fitted.id])
        expected = Expected(specs[0].sources[0], new_rows=True, labels=labels, used=used)
        table = open_table(source, partial(self._describe, id), expected, list(self.inputs.files), options)
        table.read_for = self.fitted
        return table

    def predict(self, source: object, *, per_class: bool = False, reasons: int = 0, **options: Any) -> Lines:
        """A line for each new row or, with `per_class`, for each row and class. A scorecard adds so many `reasons`.

        The options are those of `read`.
        """
        names, table = reason_names(self.fitted, reasons), self._new_rows(source, options)
        leading = table.leading([*RESULT_COLUMNS, *names])
        lines = predictions(self.fitted, table, leading, self.fitted.concepts, per_class, len(names))
        return Lines(table, lines, list(leading)[:1])

    def explain(self, source: object, row: object, **options: Any) -> ModelExplanation:
        """The points, or the evidence, of the new `row` with this id or else this row number. See also `read`."""
        return ModelExplanation(str(row), self.fitted, explain(self.fitted, self._new_rows(source, options), str(row)))

    def evaluate(
        self,
        test: object,
        *,
        rules: bool = False,
        max_rules: int | None = None,
        min_support: int | None = None,
        **options: Any,
    ) -> Evaluation:
        """Score the model or, with `rules`, its rules, on `test` rows whose decision is known."""
        table = self._new_rows(test, options)
        if not table.having(Role.DECISION):
            raise SqlroughError(f"The test rows have no column {self.fitted.decision.name!r} to score against.")
        table.check([table.decision])
        record = Record(self.fitted.settings, partial(decided_by_rules, max_rules, min_support) if rules else None)
        return tested(self.fitted, table, record, self.notes)

    def rules(self, *, max_rules: int | None = None, min_support: int | None = None) -> Rules:
        """Rules that imitate a scorecard, or a matching model's first view. They are a classifier of their own.

        There are at most `max_rules` (by default 15 and 500), and each is right about `min_support` rows or more.
        """
        with closing(DuckDB(**self.resources)) as engine:
            return Rules(engine, self.fitted, max_rules, min_support, self.notes)

    def sql(
        self,
        table: str = "cases",
        *,
        dialect: str = "duckdb",
        dbt: bool = False,
        reasons: int = 0,
        **written: Unpack[Written],
    ) -> str:
        """A query that scores `table` as `predict` does, in a `dialect` of SQL or, with `dbt`, as a dbt model.

        `id`, `na`, `decimal`, `date_order` and `case` say how that table differs from the training rows.
        """
        with closing(DuckDB(**self.resources)) as engine:
            return Export(self.fitted, table, dialect, dbt, **written).scoring(engine, reasons)

    def report(self, *, title: str | None = None) -> Report:
        """One HTML page with a `title`, from what the model saved."""
        import_extra("matplotlib", "report")
        fitted, (view, rules, query) = self.fitted, self.report_sections()
        outlook: Outlook | str = "A matching model saves no held-out rows. The evaluate command tests it."
        columns = []
        if isinstance(fitted, Scorecard):
            outlook, columns = Outlook.of_card(fitted), [future.of_attributes(fitted)]
        sections = [*future.of_losses(outlook), view, *columns, rules, *future.of_review(outlook), query]
        chapter = future.chapter(outlook, sections, [*self.notes, *self.cautions])
        title = title or " by ".join([fitted.decision.name, *(path.name for path in self.inputs.files[:1])])
        return Report(title, [chapter], self.to_dict(), self.inputs)

    def report_sections(self) -> tuple[Section, Section, Section]:
        """The model itself, its rules and its SQL."""
        if not isinstance(self.fitted, Scorecard):
            why = "Its query holds the training rows, so it is not on this page. The sql command prints it."
            rules = past.of_rules(self.rules(max_rules=past.RULES_SOUGHT), "")
            return Section("The matching model", "", [list(self.blocks())]), rules, Section(future.SQL_TITLE, why)
        return future.of_card(self.fitted), future.of_rules(self.rules()), future.of_query(self.sql())

    def plot(self) -> "Chart":
        """The strongest tables of a scorecard, as a matplotlib figure."""
        return self._view.plot()

    def blocks(self) -> Blocks:
        return self._view.blocks()

    def to_dict(self) -> dict[str, Any]:
        fitted = self.fitted
        facts = {"model": fitted.name, "rows": sum(fitted.class_sizes), "attributes": self.attributes}
        return (
            facts | {"target": fitted.settings.target} | self._view.to_dict() | {"notes": [*self.notes, *self.cautions]}
        )

    def __repr__(self) -> str:
        return f"<Model: {self.fitted.name} on {listing(self.attributes, 5) or 'no attributes'}>"

    @property
    def cautions(self) -> list[str]:
        """What to know before the model, or its SQL, is passed on."""
        return self._view.cautions()

    @property
    def _view(self) -> CardView | MatchingView:
        return CardView(self.fitted) if isinstance(self.fitted, Scorecard) else MatchingView(self.fitted)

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
