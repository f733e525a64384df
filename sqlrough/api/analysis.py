"""What can be asked of a table."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, partial

from sqlrough.api.evaluating import cross_validated
from sqlrough.api.model import Model
from sqlrough.api.question import PAPERS_METHOD, Question
from sqlrough.api.reporting import future_first, of_ordered, past_first
from sqlrough.api.table import Table
from sqlrough.columns import Role
from sqlrough.engines import DuckDB
from sqlrough.errors import SqlroughError, import_extra
from sqlrough.export.queries import Export
from sqlrough.granules import Granules
from sqlrough.granules.explain import explain
from sqlrough.models.evaluation import Record
from sqlrough.models.learner import ModelKind
from sqlrough.models.matching.fit import as_model, concepts_for
from sqlrough.models.splitter import FOLDS
from sqlrough.reducts import sweep
from sqlrough.reducts.methods import METHODS, method_named
from sqlrough.report import past
from sqlrough.report.page import Chapter, Report
from sqlrough.report.sampling import sample_of
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.explanation import Explanation
from sqlrough.results.findings import MOST_REDUCTS, Check, Findings
from sqlrough.results.lines import Lines
from sqlrough.results.predictive import PREDICTIVE, USUAL_EPSILON
from sqlrough.results.reduct import Reduct
from sqlrough.results.regions import Regions
from sqlrough.results.rules import Rules
from sqlrough.results.sweep import Sweep
from sqlrough.results.unions import Unions
from sqlrough.rules.listing import decided_by_rules
from sqlrough.theory import (
    Delta,
    Loss,
    Names,
    Number,
    Subset,
    named,
    share_of,
    whole,
)
from sqlrough.theory.limits import MOST_CLASSES


class Analysis(Question):
    """The arguments are the command line's options. `plan` forces a way of counting, for tests and benchmarks.

    >>> import sqlrough
    >>> table = sqlrough.load("data/patients.csv", decision="d", id="patient")
    >>> analysis = Analysis(table, relation="dominance", confidence="granule", loss="bp=7,np=9,pn=19,bn=2")
    >>> analysis.regions().quality, analysis.reduce("entropy").reduct, analysis.check("a3,a5", "entropy").good
    (0.7, ['a2', 'a3', 'a4', 'a5'], False)
    """

    def on(self, table: Table) -> "Analysis":
        """The same question, asked of another `table` with the same columns."""
        other = Analysis(table, prefer_low=self.prefer_low)
        other._asked, other._fixed, other._plan = self.settings, self._fixed, self._plan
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
        method: str | None = None,
        *,
        seed: int = 0,
        keep_boundary: bool = False,
        keep: Names | None = None,
        epsilon: Number | None = None,
        all: bool = False,
        smallest: bool = False,
        max_reducts: int = MOST_REDUCTS,
    ) -> Reduct:
        """A subset that does as well as all attributes by a `method`.

        That is "predictive", unless a part of the papers' model is named or the table has under 100 rows: then it is
        "monotone". The subset has the attributes to `keep`, and may lose a share `epsilon`. `all` lists up to
        `max_reducts` reducts, and `smallest` proves one the shortest. With `keep_boundary`, boundary rows may not turn
        negative.
        """
        searches = {"all": all, "smallest": smallest, "keep_boundary": keep_boundary}
        share = None if epsilon is None else share_of(epsilon, "--epsilon")
        method = self._method(method, [name for name, given in searches.items() if given], by_thresholds=True)
        if method == PREDICTIVE:
            learning = self._learning(ModelKind.SCORECARD, seed)
            return learning.reduct(self.regions, keep, USUAL_EPSILON if share is None else share)
        chosen = method_named(method, self.regions().granules, share or Fraction(0), keep_boundary)
        found = Findings.of(chosen, keep, seed, all, smallest, max_reducts)
        subset, before = self.counter.codebook.subset(found.reduct, "attributes"), self.regions()
        after = before if subset == self.counter.everything else self._regions(subset, chosen.granules)
        changed = after.granules.changed_from(before.granules)
        return Reduct(**vars(found), method=chosen.name, changed=changed, before=before, after=after)

    def check(
        self, attributes: Names, method: str | None = None, *, keep_boundary: bool = False, epsilon: Number = 0
    ) -> Check:
        """Whether these `attributes` are good by one of the papers' methods, and which of them could go."""
        method, share = self._method(method, ["check"]), share_of(epsilon, "--epsilon")
        return Check.of(method_named(method, self.regions().granules, share, keep_boundary), attributes)

    def unions(self, *, consistency: Number = 0) -> Unions:
        """All upward and downward unions of an ordered decision, by the dominance-based approach.

        A row stays in a lower approximation if it contradicts at most a share `consistency` of the rows outside it.
        """
        share = share_of(consistency, "--consistency")
        asked = self._asked
        if not asked.relation.ordered or not asked.delta.strict or self._auto_delta or asked.target is not None:
            raise SqlroughError("Unions need --relation dominance, at --delta 1 and with no --target.")
        return Unions(self._ordered_counter(), share)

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

    def fit(
        self,
        *,
        model: str | None = None,
        seed: int = 0,
        smoothing: Number | None = None,
        review_share: Number | None = None,
        actions: Names | None = None,
    ) -> Model:
        """Learn a `model`: "scorecard" or "matching". `seed` decides which rows a scorecard holds out as it learns.

        It is a scorecard by default, unless the table has under 100 rows or a part of the papers' model was named.
        A matching model chooses its attributes, δ, bins and `smoothing`, except those that were given. For
        `review_share` and `actions`, see `Model.deciding`.
        """
        return self._learning(model, seed, smoothing, self._deciding(review_share, actions)).model()

    def evaluate(
        self,
        *,
        model: str | None = None,
        folds: int = FOLDS,
        seed: int = 0,
        rules: bool = False,
        smoothing: Number | None = None,
        max_rules: int | None = None,
        min_support: int | None = None,
        review_share: Number | None = None,
        actions: Names | None = None,
    ) -> Evaluation:
        """Cross-validate the whole of `fit` on `folds` that `seed` deals or, with `rules`, the rules of its models."""
        settings = self._deciding(review_share, actions)
        record = Record(settings, partial(decided_by_rules, max_rules, min_support) if rules else None)
        model = model or (self._kind(None, by_thresholds=True) if rules and smoothing is None else None)
        own = self._learning(model, seed, smoothing, settings)
        return cross_validated(own.learner, own.table, record, whole(folds, "--folds", 2, 1000), own.notes)

    def rules(
        self, *, model: str | None = None, seed: int = 0, max_rules: int | None = None, min_support: int | None = None
    ) -> Rules:
        """A list of at most `max_rules` rules, each right about `min_support` rows or more.

        They are those of the scorecard that `fit` learns with this `seed`. Where it would learn a matching `model`, or
        α and β were given, they are the papers', which cover this table's regions.
        """
        if self._kind(model, by_thresholds=True) is ModelKind.SCORECARD:
            return self.fit(model=ModelKind.SCORECARD, seed=seed).rules(max_rules=max_rules, min_support=min_support)
        self._typed.engine.require("The papers' rules")
        ordered = concepts_for(self._typed, self._asked, self._fixed).ordered
        whole_table = as_model(self._ordered_counter() if ordered else self.counter, self.prefer_low)
        return Rules(DuckDB.of(self._typed.engine), whole_table, max_rules, min_support, self.notes)

    def sql(self, table: str = "cases", *, dialect: str = "duckdb", dbt: bool = False) -> str:
        """A query for the regions of `table`, with this table's bins and classes. See `Model.sql` for the rest."""
        self._typed.engine.require("sql")
        model = as_model(self.counter, self.prefer_low, evidence=False)
        weight = next((column.spec for column in self._typed.having(Role.WEIGHT)), None)
        return Export(model, table, dialect, dbt).regions(self.counter.encoded.concepts, weight)

    def report(
        self, *, title: str | None = None, sample: int = 5000, method: str | None = None, seed: int = 0
    ) -> Report:
        """One HTML page with a `title`. It opens with new rows, unless `reduce` would use one of the papers' methods.

        The papers' work that grows faster than the rows uses a `sample` of them, and says so.
        """
        engine, method = self._typed.engine, self._method(method)
        engine.require("report")
        import_extra("matplotlib", "report")  # before the long work
        source = self.table.read.get("table") or next((path.name for path in self._typed.inputs.files), None)
        title = title or " in ".join(filter(None, [self._typed.decision.name, source]))
        if concepts_for(self._typed, self._asked, self._fixed).ordered:
            unions = self.unions() if self._asked.delta.strict and not self._auto_delta else None
            chapters = of_ordered(self._learning(ModelKind.MATCHING, seed), unions)
            return Report(title, chapters, unions.to_dict() if unions else {}, self._typed.inputs)
        sample, regions = whole(sample, "--sample", 2 * MOST_CLASSES, 10**12), self.regions()
        small, sampled = self, ""
        if (lines := self.counter.encoded.rows.rows) > sample:
            small = self.on(Table(sample_of(self.counter.encoded, sample, seed)))
            sampled = f" From a sample of {sample:,} of the {lines:,} rows."

        def the_past(method: str, leads: bool) -> Chapter:
            quick = self.counter.planner.groupable(self.counter.everything) and not METHODS[method].slow
            sections = [
                past.of_regions(regions, drawn=leads),
                past.of_reduct((self if quick else small).reduce(method, seed=seed), "" if quick else sampled),
            ]
            if leads:
                sections.append(past.of_sweep(small.sweep(methods=()), sampled))
                rules = small.rules(model=ModelKind.MATCHING, max_rules=past.RULES_SOUGHT)
                sections += [past.of_rules(rules, sampled), past.of_deferred(regions), past.of_query(self.sql())]
            return past.chapter(regions, sections, leads)

        if method == PREDICTIVE:
            learning = self._learning(ModelKind.SCORECARD, seed)
            chapters = future_first(learning, self.regions, partial(the_past, PAPERS_METHOD, False))
        else:
            chapters = past_first(the_past(method, True), partial(small._learning, ModelKind.MATCHING, seed), sampled)
        return Report(title, chapters, regions.to_dict() | {"method": method}, self._typed.inputs)

    @cached_property
    def _whole(self) -> Regions:
        return self._regions(self.counter.everything, self.counter.granules)

    def _regions(self, subset: Subset, count: Callable[[Subset], Granules]) -> Regions:
        with self.counter.engine.recording() as steps:
            granules = count(subset)
        return Regions(granules, self.remarks, self._steps + steps)
