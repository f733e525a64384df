"""A table under one relation and one set of losses."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial

from sqlrough.api.evaluating import cross_validated
from sqlrough.api.model import Model
from sqlrough.api.table import Table
from sqlrough.columns import TypedTable
from sqlrough.columns.learnable import for_learning
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.export.queries import Export
from sqlrough.granules import GranuleCounter, Granules, Plan, encode
from sqlrough.granules.explain import explain
from sqlrough.models.evaluation import Record
from sqlrough.models.learner import Learner, ModelKind, kind_for
from sqlrough.models.matching.fit import Fixed, as_model
from sqlrough.models.splitter import FOLDS
from sqlrough.reducts import sweep
from sqlrough.reducts.methods import METHODS, method_named
from sqlrough.report import sections
from sqlrough.report.page import Report, Section
from sqlrough.report.sampling import sample_of
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.explanation import Explanation
from sqlrough.results.findings import MOST_REDUCTS, Check, Findings
from sqlrough.results.lines import Lines
from sqlrough.results.reduct import Reduct
from sqlrough.results.regions import Regions
from sqlrough.results.remarks import Remarks, notes_on_reading
from sqlrough.results.rules import Rules
from sqlrough.results.sweep import Sweep
from sqlrough.results.unions import Unions
from sqlrough.rules.listing import decided_by_rules
from sqlrough.theory import (
    DEFAULT_BINS,
    Delta,
    Loss,
    Names,
    Number,
    Settings,
    Subset,
    choose,
    exact,
    named,
    share_of,
    whole,
)
from sqlrough.theory.limits import MOST_CLASSES

_FEWEST_TESTED, _MOST_CROSS_VALIDATED = 20, 2_000


class Analysis:
    """The arguments are the command line's options. `plan` forces a way of counting, for tests and benchmarks.

    >>> import sqlrough
    >>> table = sqlrough.load("data/patients.csv", decision="d", id="patient")
    >>> analysis = Analysis(table, relation="dominance", confidence="granule", loss="bp=7,np=9,pn=19,bn=2")
    >>> analysis.regions().quality, analysis.reduce("entropy").reduct, analysis.check("a3,a5", "entropy").good
    (0.7, ['a2', 'a3', 'a4', 'a5'], False)
    """

    def __init__(
        self,
        table: Table,
        *,
        relation: str | None = None,
        delta: Number | None = None,
        target: object = None,
        loss: Loss | str | None = None,
        alpha: Number | None = None,
        beta: Number | None = None,
        confidence: str | None = None,
        bins: int | str | None = "auto",
        missing: str | None = None,
        prefer_low: Names | None = None,
        plan: str = "auto",
    ) -> None:
        if not isinstance(table, Table):
            raise TypeError("Analysis takes a loaded table: pass the source to sqlrough.load first.")
        self.table, self._typed = table, table.typed
        parts = {"relation": relation, "delta": delta, "confidence": confidence, "missing": missing}
        self._papers_options = [name for name, value in parts.items() if value is not None]
        self._papers_options += ["bins"] * (bins != "auto") + ["prefer_low"] * (prefer_low is not None)
        self._fixed = Fixed(table.attributes_given, delta is not None, bins != "auto")
        delta, bins = 1 if delta is None else delta, DEFAULT_BINS if bins == "auto" else bins
        self.settings = Settings.parse(
            relation or "equality", delta, loss, alpha, beta, target, confidence, bins, missing
        )
        self.prefer_low, self._plan = table.typed.preferring_low(prefer_low), choose(Plan, plan, "plan")
        self._steps: list[str] = []
        for column in table.typed.attributes if self.settings.relation.ordered else ():
            column.require_known_order()

    @cached_property
    def counter(self) -> GranuleCounter:
        with self._typed.engine.recording() as self._steps:
            return GranuleCounter(encode(self._typed, self.settings, self.prefer_low), self.settings, self._plan)

    @cached_property
    def remarks(self) -> Remarks:
        return Remarks(self.counter)

    @property
    def notes(self) -> list[str]:
        """What a reader of any result should know about how the table was taken."""
        return self.remarks.notes()

    def on(self, table: Table) -> "Analysis":
        """The same question, asked of another `table` with the same columns."""
        other = Analysis(table, prefer_low=self.prefer_low)
        other.settings, other._fixed, other._plan = self.settings, self._fixed, self._plan
        other._papers_options = self._papers_options
        return other

    def regions(self, attributes: Names | None = None) -> Regions:
        """Each row's region, by all attributes or by these `attributes`."""
        self.settings.require_confidence()
        subset = (
            self.counter.everything if attributes is None else self.counter.codebook.subset(attributes, "attributes")
        )
        return self._whole if subset == self.counter.everything else self._regions(subset, self.counter.granules)

    def relation(self) -> Lines:
        """The pair table (x, y): y is in x's granule. Past 5,000,000 pairs it comes in no particular order."""
        pairs, codebook = self._whole.pairs, self.counter.codebook
        form = {"rows": self.counter.encoded.rows, "parts": codebook.parts(), "attributes": codebook.attributes}
        return Lines.of_pairs(
            self._typed, "results/pairs", pairs, ["x", "y"], self._steps, quorum=self._whole.quorum, **form
        )

    def explain(self, row: object) -> Explanation:
        """Why the `row` with this id, or else this row number, got its region."""
        return Explanation(str(row), explain(self.regions().granules, str(row)), self.regions())

    def reduce(
        self,
        method: str = "monotone",
        *,
        seed: int = 0,
        keep_boundary: bool = False,
        keep: Names | None = None,
        epsilon: Number = 0,
        all: bool = False,
        smallest: bool = False,
        max_reducts: int = MOST_REDUCTS,
    ) -> Reduct:
        """A subset that does as well as all attributes by a `method`, and from which none can go.

        It has the attributes to `keep`, and may lose a share `epsilon`. `all` lists up to `max_reducts` reducts, and
        `smallest` proves one the shortest. With `keep_boundary`, boundary rows may not turn negative.
        """
        chosen = method_named(method, self.regions().granules, share_of(epsilon, "--epsilon"), keep_boundary)
        found = Findings.of(chosen, keep, seed, all, smallest, max_reducts)
        subset, before = self.counter.codebook.subset(found.reduct, "attributes"), self.regions()
        after = before if subset == self.counter.everything else self._regions(subset, chosen.granules)
        changed = after.granules.changed_from(before.granules)
        return Reduct(**vars(found), method=chosen.name, changed=changed, before=before, after=after)

    def check(
        self, attributes: Names, method: str = "monotone", *, keep_boundary: bool = False, epsilon: Number = 0
    ) -> Check:
        """Whether these `attributes` are good, and which of them could go. The other parameters are as for `reduce`."""
        granules = self.regions().granules
        return Check.of(method_named(method, granules, share_of(epsilon, "--epsilon"), keep_boundary), attributes)

    def unions(self) -> Unions:
        """All upward and downward unions of an ordered decision, by the classical dominance-based approach."""
        if not self.settings.relation.ordered or not self.settings.delta.strict or self.settings.target is not None:
            raise SqlroughError("Unions need --relation dominance, at --delta 1 and with no --target.")
        encoded = encode(self._typed, self.settings, self.prefer_low, in_order=True)
        return Unions(GranuleCounter(encoded, self.settings, self._plan))

    def sweep(
        self,
        deltas: Iterable[Number] = sweep.TENTHS,
        losses: Iterable[Loss | str] = (),
        *,
        methods: Iterable[str] = ("monotone", "cost"),
        keep_boundary: bool = False,
        seed: int = 0,
    ) -> Sweep:
        """For each of the `deltas` and `losses` (by default its own), all attributes' figures and the `methods`'."""
        self.settings.require_confidence()
        if not (grid := list(map(Delta.parse, deltas))):
            raise SqlroughError("--deltas needs at least one value, such as 0.6,0.8,1.")
        priced = [each if isinstance(each, Loss) else Loss.parse(each) for each in losses]
        names = [named(METHODS, each, "--methods").name for each in methods]
        return Sweep(
            self.counter.rows, list(sweep.points(self.counter, grid, priced, names, keep_boundary, seed)), self.notes
        )

    def fit(self, *, model: str | None = None, seed: int = 0, smoothing: Number | None = None) -> Model:
        """Learn a `model`: "scorecard" or "matching". `seed` decides which rows a scorecard holds out as it learns.

        It is a scorecard by default, unless the table has under 100 rows or a part of the papers' model was named.
        A matching model chooses its attributes, δ, bins and `smoothing`, except those that were given.
        """
        learner, table, notes = self._learning(model, seed, smoothing)
        return Model(learner.fit(table), tuple(notes), self._typed.inputs)

    def evaluate(
        self,
        *,
        model: str | None = None,
        folds: int = FOLDS,
        seed: int = 0,
        rules: bool = False,
        smoothing: Number | None = None,
        max_rules: int | None = None,
        min_support: int = 1,
    ) -> Evaluation:
        """Cross-validate the whole of `fit` on `folds` that `seed` deals or, with `rules`, the rules of its models."""
        record = Record(self.settings, partial(decided_by_rules, max_rules, min_support) if rules else None)
        learner, table, notes = self._learning(model, seed, smoothing)
        return cross_validated(learner, table, record, whole(folds, "--folds", 2, 1000), notes)

    def rules(self, *, max_rules: int | None = None, min_support: int = 1) -> Rules:
        """At most `max_rules` (500) short rules that cover each region, each right about `min_support` rows or more."""
        self._typed.engine.require("rules")
        model = as_model(self.counter, self.prefer_low)
        return Rules(DuckDB.of(self._typed.engine), model, max_rules, min_support, self.notes)

    def sql(self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False) -> str:
        """A query for the regions of `table`, with this table's bins and classes. See `Model.sql` for the rest."""
        self._typed.engine.require("sql")
        model = as_model(self.counter, self.prefer_low, evidence=False)
        return Export(model, table, dialect, dbt).regions(self.counter.encoded.concepts)

    def report(
        self, *, title: str | None = None, sample: int = 5000, method: str = "monotone", seed: int = 0
    ) -> Report:
        """One HTML page with a `title`. Work that grows faster than the rows uses a `sample` of them, and says so."""
        self._typed.engine.require("report")
        import_extra("matplotlib", "report")  # before the long work
        slow, sample = named(METHODS, method, "--method").slow, whole(sample, "--sample", 2 * MOST_CLASSES, 10**12)
        regions, small, sampled = self.regions(), self, ""
        if regions.rows > sample:
            small = self.on(Table(sample_of(self.counter.encoded, sample, seed)))
            sampled = f" From a sample of {sample:,} of the {regions.rows:,} rows."
        quick = self.counter.planner.groupable(self.counter.everything) and not slow
        makers: list[Callable[[], Section]] = [
            lambda: sections.of_regions(regions),
            lambda: sections.of_reduct((self if quick else small).reduce(method, seed=seed), "" if quick else sampled),
            lambda: sections.of_sweep(small.sweep(methods=()), sampled),
            lambda: sections.of_rules(small.rules(max_rules=sections.RULES_SOUGHT), sampled),
            lambda: sections.of_evaluation(small._held_out(seed), sampled),
            lambda: sections.of_deferred(regions),
            lambda: sections.of_query(self.sql()),
        ]
        source = self.table.read.get("table") or next((path.name for path in self._typed.inputs.files), None)
        title = title or " in ".join(filter(None, [self._typed.decision.name, source]))
        return Report(title, regions, sections.cards(regions), makers)

    def _held_out(self, seed: int) -> Evaluation | str:
        """An evaluation for the report, or why there is none."""
        if self.settings.loss is None or (rows := self.counter.rows) < _FEWEST_TESTED:
            return f"Fitting and testing a model needs losses, and at least {_FEWEST_TESTED} rows."
        try:
            learner, table, notes = self._learning(None, seed, None)
            return cross_validated(learner, table, Record(self.settings), FOLDS, notes, rows > _MOST_CROSS_VALIDATED)
        except SqlroughError as error:
            return f"No model could be tested. {error}"

    @cached_property
    def _whole(self) -> Regions:
        return self._regions(self.counter.everything, self.counter.granules)

    def _regions(self, subset: Subset, count: Callable[[Subset], Granules]) -> Regions:
        with self.counter.engine.recording() as steps:
            granules = count(subset)
        return Regions(granules, self.remarks, self._steps + steps)

    def _learning(
        self, model: str | None, seed: int, smoothing: Number | None
    ) -> tuple[Learner, TypedTable, list[str]]:
        """How to learn, from which columns, and notes on that."""
        amount = None if smoothing is None else exact(smoothing, "--smoothing")
        if amount is not None and amount < 0:
            raise SqlroughError("--smoothing cannot be negative.")
        kind = kind_for(self._typed, model, [*self._papers_options, *["smoothing"] * (amount is not None)])
        table, notes = for_learning(self._typed, self._fixed.attributes)
        learner = Learner(kind, self.settings, self.prefer_low, replace(self._fixed, smoothing=amount), int(seed))
        remarks = self.remarks.notes(without="binned") if kind is ModelKind.MATCHING else notes_on_reading(self._typed)
        return learner, table, [*remarks, *notes]
