"""A table under one relation and one set of losses."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlrough.api import reducing
from sqlrough.api.deciding import Deciding
from sqlrough.api.lines import Lines, pair_lines
from sqlrough.api.reduct import Reduct
from sqlrough.api.regions import Regions
from sqlrough.api.sweep import TENTHS, Sweep
from sqlrough.api.table import Table
from sqlrough.api.unions import Unions
from sqlrough.decisions.fit import Fixed
from sqlrough.errors import SqlroughError, listing
from sqlrough.granules.leanings import contrary_criteria
from sqlrough.granules.planner import Plan
from sqlrough.granules.regions import Space
from sqlrough.reducts.criteria import Criterion, Method
from sqlrough.reducts.methods import criterion_of
from sqlrough.tables.encoding import encode
from sqlrough.tables.names import Names
from sqlrough.theory.limits import MOST_CLASSES
from sqlrough.theory.losses import Loss
from sqlrough.theory.settings import DEFAULT_BINS, Settings, Subset
from sqlrough.theory.values import Number, choose, whole

if TYPE_CHECKING:
    from sqlrough.api.report import Report


class Analysis(Deciding):
    """The arguments are the command line's options. `plan` forces a way of counting, for tests and benchmarks."""

    def __init__(
        self,
        table: Table,
        *,
        relation: str = "equality",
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
        self.table = table
        self.settings = Settings.parse(
            relation=relation,
            delta=1 if delta is None else delta,
            target=target,
            loss=loss,
            alpha=alpha,
            beta=beta,
            confidence=confidence,
            bins=DEFAULT_BINS if bins == "auto" else bins,
            missing=missing,
        )
        self.prefer_low = table.typed.preferring_low(prefer_low)
        self._fixed = Fixed(table.attributes_given, delta is not None, bins != "auto")
        self._plan = choose(Plan, plan, "plan")
        self._steps: list[str] = []
        self._whole: Regions | None = None

    @cached_property
    def space(self) -> Space:
        with self.table.typed.engine.recording() as self._steps:
            return Space(encode(self.table.typed, self.settings, self.prefer_low), self.settings, self._plan)

    def regions(self, attributes: Names | None = None) -> Regions:
        """Each row's region, by all attributes or by some."""
        self.settings.require_confidence()
        return self._regions(
            reducing.subset_of(self.space, attributes, "attributes")
            if attributes is not None
            else self.space.everything
        )

    def relation(self) -> Lines:
        """The pair table (x, y): y is in x's granule. Past 5,000,000 pairs it comes in no particular order."""
        space, typed = self.space, self.table.typed
        pairs = self._regions(space.everything).pairs
        return pair_lines(
            self.table,
            "results/pairs",
            pairs,
            ["x", "y"],
            self._steps,
            rows=space.encoded.rows,
            cells=typed.cells.rel,
            id=typed.id[1],
            parts=space.codebook.parts(),
            attributes=space.codebook.attributes,
            quorum=self.settings.delta.quorum(len(space.everything)),
        )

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
        max_reducts: int = 1000,
    ) -> Reduct:
        """A subset of the attributes that does as well as all of them, and from which none can go."""
        found = reducing.find(self._criterion(method, epsilon, keep_boundary), keep, seed, all, smallest, max_reducts)
        before, after = self.regions(), self.regions(found.reduct)
        changed = after.granules.changed_from(before.granules)
        return Reduct(**vars(found), method=method.lower(), changed=changed, before=before, after=after)

    def check(
        self, attributes: Names, method: str = "monotone", *, keep_boundary: bool = False, epsilon: Number = 0
    ) -> reducing.Check:
        """Whether these attributes are good by a method, and which of them could go."""
        return reducing.check(self._criterion(method, epsilon, keep_boundary), attributes)

    def unions(self) -> Unions:
        """All upward and downward unions of an ordered decision, by the classical dominance-based approach."""
        if not self.settings.dominance or not self.settings.delta.strict or self.settings.target is not None:
            raise SqlroughError("Unions need --relation dominance, at --delta 1 and with no --target.")
        encoded = encode(self.table.typed, self.settings, self.prefer_low, in_order=True)
        return Unions(self, Space(encoded, self.settings, self._plan))

    def sweep(
        self,
        deltas: Iterable[Number] = TENTHS,
        losses: Iterable[Loss | str] = (),
        *,
        methods: Iterable[str] = ("monotone", "cost"),
        keep_boundary: bool = False,
        seed: int = 0,
    ) -> Sweep:
        """For each δ and loss table (by default this analysis's), the figures of all attributes and of each reduct."""
        self.settings.require_confidence()
        return Sweep(self, deltas, losses, methods, keep_boundary, seed)

    def report(
        self, *, title: str | None = None, sample: int = 5000, method: str = "monotone", seed: int = 0
    ) -> "Report":
        """One HTML page. Rules, the values of δ and the model use at most `sample` rows."""
        from sqlrough.api.report import Report

        self.table.require_duckdb("report")
        choose(Method, method, "--method")
        source = self.table.read.get("table") or next((path.name for path in self.table.inputs), None)
        title = title or " in ".join(filter(None, [self.table.typed.decision.name, source]))
        return Report(self, title, whole(sample, "--sample", 2 * MOST_CLASSES, 10**12), method, seed)

    def on(self, table: Table) -> "Analysis":
        """The same question, asked of another table with the same columns."""
        other = Analysis(table, prefer_low=self.prefer_low)
        other.settings, other._fixed, other._plan = self.settings, self._fixed, self._plan
        return other

    def _criterion(self, method: str, epsilon: Number, keep_boundary: bool) -> Criterion:
        chosen, share = choose(Method, method, "--method"), reducing.share_of(epsilon)
        return criterion_of(chosen, self.regions().granules, share, keep_boundary)

    @cached_property
    def _remarks(self) -> dict[str, Any]:
        undecided = self.table.rows - self.table.typed.decision.values[0].present
        return {
            "binned": [each.name for each in self.space.codebook.attributes if each.bins],
            "identifiers": self.table.identifiers,
            "no_decision": undecided,
            "dropped": self.table.rows - undecided - self.space.rows,
            "contrary": contrary_criteria(self.space.encoded),
        }

    @property
    def notes(self) -> list[str]:
        """What a reader of any result should know about how the table was taken."""
        sentences = {
            "identifiers": "Left out as identifiers: {}. Naming a column in --attributes or the schema keeps it.",
            "no_decision": "Rows left out for having no decision: {}.",
            "dropped": "Rows dropped for having missing values: {}.",
            "binned": f"Cut into {self.settings.bins} bins: {{}}. See --bins.",
            "contrary": "The data runs against the direction of: {}. See --prefer-low.",
        }
        found = {key: value for key in sentences if (value := self._remarks[key])}
        return [
            sentences[key].format(f"{value:,}" if isinstance(value, int) else listing(value, most=len(value)))
            for key, value in found.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        settings = self.settings
        return {
            "relation": str(settings.relation),
            "delta": settings.delta.shown,
            "target": settings.target,
            "confidence": str(settings.confidence),
            "missing": str(settings.missing),
            **self._remarks,
            "notes": self.notes,
        }

    def _regions(self, subset: Subset) -> Regions:
        of_all = subset == self.space.everything
        if of_all and self._whole is not None:
            return self._whole
        with self.space.engine.recording() as steps:
            granules = self.space.granules(subset)
        regions = Regions(self, granules, self._steps + steps)
        if of_all:
            self._whole = regions
        return regions
