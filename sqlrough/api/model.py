"""A fitted model, and what it decides."""

from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from sqlrough.api.evaluating import tested
from sqlrough.api.table import LoadOptions, Table, open_table
from sqlrough.columns import Role, TypedTable
from sqlrough.columns.new_rows import names_needed, read_new_rows
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError, import_extra, listing
from sqlrough.export.queries import Export
from sqlrough.io.options import Expected
from sqlrough.io.writers import Inputs
from sqlrough.models import Scorecard
from sqlrough.models.evaluation import Record
from sqlrough.models.explain import explain
from sqlrough.models.file import read_model, rewritten
from sqlrough.models.monitoring.batch import counted
from sqlrough.models.monitoring.guard import checked
from sqlrough.models.predict import AnyModel, predictions, reason_names
from sqlrough.report import future, past
from sqlrough.report.page import Report, Section
from sqlrough.results.blocks import Blocks, Displayed
from sqlrough.results.card import CardView
from sqlrough.results.decisions import Decisions
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.matching import MatchingView
from sqlrough.results.monitoring import Monitoring
from sqlrough.results.outlook import Outlook
from sqlrough.results.prediction import ModelExplanation
from sqlrough.results.rules import Rules
from sqlrough.rules.listing import decided_by_rules
from sqlrough.theory import Loss, Names, Number, name_key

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
    changed: bool = False
    """Whether it decides otherwise than its file says."""

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        if (fitted := read_model(file := Path(path).expanduser())) is None:
            raise SqlroughError(f"{path} is not a model. MODEL comes first, and is a file that sqlrough fit wrote.")
        return cls(fitted, inputs=Inputs((file,)))

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        self.inputs.write(path, (rewritten(self.fitted) if self.changed else self.fitted).file, overwrite)

    def deciding(
        self, *, loss: Loss | str | None = None, review_share: Number | None = None, actions: Names | None = None
    ) -> Self:
        """The same model with other thresholds or names, and no refit. `predict`, `evaluate` and `sql` take these too.

        A `loss` that text such as "np=9" leaves out keeps its value. The thresholds defer at most `review_share` of
        the held-out rows; "none" lifts a budget that the model has. `actions` names accept, defer and reject.

        >>> import sqlrough
        >>> model = sqlrough.Analysis(sqlrough.load("data/patients.csv", decision="d"), target=0, loss="pn=7").fit()
        >>> str(model.deciding(loss="np=9").fitted.settings.loss)
        'pp=0,bp=1,np=9,pn=7,bn=1,nn=0'
        """
        if (fitted := self.fitted.deciding(loss, review_share, actions)) is self.fitted:
            return self
        return replace(self, fitted=fitted, changed=True)

    @property
    def attributes(self) -> list[str]:
        return self._view.attributes

    def read(
        self, source: object, *, id: str | None = None, weight: str | bool = False, **options: Unpack[LoadOptions]
    ) -> Table:
        """Load new rows as the training rows were. `id` and the `options` are as for `load`.

        `weight` names a column or, if it is True, takes the one that the training rows had, if it is there.
        """
        specs = (*self.fitted.features, self.fitted.decision)
        labels = frozenset(label.lower() for spec in specs for label in spec.labels or ())
        used = partial(
            names_needed,
            self.fitted.features,
            [
                self.fitted.decision.name,
                id or self.fitted.id,
                weight if isinstance(weight, str) else self.fitted.weight,
            ],
        )
        expected = Expected(specs[0].sources[0], new_rows=True, labels=labels, used=used)
        table = open_table(source, partial(self._describe, id, weight), expected, list(self.inputs.files), options)
        table.read_for = self.fitted.features
        return table

    def predict(
        self, source: object, *, per_class: bool = False, reasons: int = 0, allow_drift: bool = False, **options: Any
    ) -> Decisions:
        """A line for each new row or, with `per_class`, for each row and class. A scorecard adds so many `reasons`.

        A batch in which a column looks broken is refused, unless `allow_drift`. The options are those of `read` and
        of `deciding`.
        """
        fitted = self._asked(options)
        names, table, concepts = reason_names(fitted, reasons), self._new_rows(source, options), fitted.concepts
        notes, leading = checked(fitted, table, allow_drift), table.leading([*concepts.columns, *names])

        def deferred() -> Fraction:
            found = counted(fitted, table, scored=True).regions
            return Fraction(
                sum(n for each, n in found.items() if not each.decides(concepts.targeted)), found.total() or 1
            )

        lines = predictions(fitted, table, leading, concepts, per_class, len(names))
        return Decisions(table, lines, list(leading)[:1], notes, deferred)

    def monitor(self, source: object, **options: Any) -> Monitoring:
        """How the rows of `source` differ from the training rows. The options are as for `predict`."""
        fitted = self._asked(options)
        fitted.require_record("monitor")
        return Monitoring(fitted, counted(fitted, self._new_rows(source, {"weight": True} | options), scored=True))

    def explain(self, source: object, row: object, **options: Any) -> ModelExplanation:
        """The points, or the evidence, of the new `row` with this id or else this row number. See also `read`."""
        fitted = self._asked(options)
        return ModelExplanation(str(row), fitted, explain(fitted, self._new_rows(source, options), str(row)))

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
        fitted = self._asked(options)
        table = self._new_rows(test, {"weight": True} | options)
        if not table.having(Role.DECISION):
            raise SqlroughError(f"The test rows have no column {self.fitted.decision.name!r} to score against.")
        table.check([table.decision])
        record = Record(fitted.settings, partial(decided_by_rules, max_rules, min_support) if rules else None)
        return tested(fitted, table, record, self.notes)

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
        **options: Any,
    ) -> str:
        """A query that scores `table` as `predict` does, in a `dialect` of SQL or, with `dbt`, as a dbt model.

        `id`, `na`, `decimal`, `date_order` and `case` say how that table differs from the training rows. The other
        options are those of `deciding`.
        """
        fitted = self._asked(options)
        with closing(DuckDB(**self.resources)) as engine:
            return Export(fitted, table, dialect, dbt, **options).scoring(engine, reasons)

    def report(self, *, title: str | None = None) -> Report:
        """One HTML page with a `title`, from what the model saved."""
        import_extra("matplotlib", "report")
        fitted, (view, rules, query) = self.fitted, self.report_sections()
        outlook, columns = (
            Outlook.of_model(fitted),
            [future.of_attributes(fitted)] if isinstance(fitted, Scorecard) else [],
        )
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
        facts: dict[str, Any] = {"model": fitted.name, "rows": sum(fitted.class_sizes), "attributes": self.attributes}
        facts |= {name: float(value) for name, value in vars(fitted.settings.thresholds).items()}
        share = fitted.settings.review_share
        facts |= {"review_share": None if share is None else float(share), "actions": fitted.settings.actions}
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

    def _asked(self, options: dict[str, Any]) -> AnyModel:
        """It takes those of `deciding` out of the options."""
        return self.deciding(**{name: options.pop(name, None) for name in ("loss", "review_share", "actions")}).fitted

    def _describe(self, id: str | None, weight: str | bool, table: TypedTable) -> None:
        fitted, fields = self.fitted, table.cells.fields
        own = (each.name for each in fields if each.is_weight or name_key(each.name) == name_key(fitted.weight or ""))
        named = next(own, None) if weight is True else weight or None
        read_new_rows(table, fitted.features, fitted.decision, id or fitted.id, id is not None, named)

    def _new_rows(self, source: object, options: dict[str, Any]) -> TypedTable:
        table = source if isinstance(source, Table) else self.read(source, **options)
        if table.read_for is self.fitted.features:
            return table.typed
        # What was inferred from the batch must not count, so its cells are read again.
        read = table.typed.before_sending or table.typed
        again = replace(read, cells=replace(read.cells))
        id, weight = (next((column.name for column in read.having(role)), None) for role in (Role.ID, Role.WEIGHT))
        self._describe(id, weight or False, again)
        return again.on(table.typed.engine)
