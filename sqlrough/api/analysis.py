"""A table under one relation and one set of losses."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from sqlrough.api.reduct import Reduct, Step
from sqlrough.api.regions import Regions
from sqlrough.api.rows import Rows
from sqlrough.api.table import Table
from sqlrough.errors import SqlroughError, listing
from sqlrough.granules.leanings import contrary_criteria
from sqlrough.granules.planner import Plan
from sqlrough.granules.regions import Space
from sqlrough.reducts.criteria import Method
from sqlrough.reducts.methods import criterion_of, search
from sqlrough.reducts.trail import Terms
from sqlrough.tables.encoding import encode
from sqlrough.tables.names import Names, find_all
from sqlrough.theory.limits import MOST_PAIRS
from sqlrough.theory.losses import Loss
from sqlrough.theory.settings import DEFAULT_BINS, Settings, Subset
from sqlrough.theory.values import Number, choose

_MOST_SORTED_PAIRS = 5_000_000


class Analysis:
    """The arguments are the command line's options. `plan` forces a way of counting, for tests and benchmarks."""

    def __init__(
        self,
        table: Table,
        *,
        relation: str = "equality",
        delta: Number = 1,
        target: object = None,
        loss: Loss | str | None = None,
        alpha: Number | None = None,
        beta: Number | None = None,
        confidence: str | None = None,
        bins: int | str | None = DEFAULT_BINS,
        missing: str | None = None,
        prefer_low: Names | None = None,
        plan: str = "auto",
    ) -> None:
        if not isinstance(table, Table):
            raise TypeError("Analysis takes a loaded table: pass the source to sqlrough.load first.")
        self.table = table
        self.settings = Settings.parse(
            relation=relation,
            delta=delta,
            target=target,
            loss=loss,
            alpha=alpha,
            beta=beta,
            confidence=confidence,
            bins=bins,
            missing=missing,
        )
        self.prefer_low = table.typed.preferring_low(prefer_low)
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
            self._subset(attributes, "attributes") if attributes is not None else self.space.everything
        )

    def relation(self) -> Rows:
        """The pair table (x, y): y is in x's granule. Past 5,000,000 pairs it comes in no particular order."""
        space, typed = self.space, self.table.typed
        pairs = self._regions(space.everything).pairs
        if pairs > MOST_PAIRS:
            raise SqlroughError(
                f"The relation has {pairs:,} pairs, and the limit for writing them is {MOST_PAIRS:,}. "
                "Use fewer rows or a higher --delta; regions and reducts do not need the pairs."
            )
        ordered = pairs <= _MOST_SORTED_PAIRS
        rel = space.engine.query(
            "results/pairs",
            rows=space.encoded.rows,
            cells=typed.cells.rel,
            id=typed.id[1],
            parts=space.codebook.parts(),
            attributes=space.codebook.attributes,
            quorum=self.settings.delta.quorum(len(space.everything)),
            ordered=ordered,
        )
        rel.rows = pairs
        return Rows(self.table, rel, ["x", "y"], self._steps, ordered)

    def reduce(self, method: str = "monotone", *, seed: int = 0, keep_boundary: bool = False) -> Reduct:
        """A subset of the attributes that does as well as all of them, and from which none can go."""
        chosen, before = choose(Method, method, "--method"), self.regions()
        criterion = criterion_of(chosen, before.granules, Fraction(0), keep_boundary)
        found = search(criterion, Terms(), seed)
        names, attributes = self.space.codebook.names, self.table.attributes
        after = self._regions(found.trail.subset)
        return Reduct(
            method=str(chosen),
            measure=criterion.measure,
            reduct=after.attributes,
            steps=[
                Step(
                    move.action,
                    None if move.attribute is None else attributes[move.attribute],
                    names(move.subset),
                    criterion.score(move.subset).value,
                )
                for move in found.trail.moves
            ],
            significance={attributes[place]: value for place, value in found.significance.items()},
            core=None if found.core is None else names(found.core),
            changed=after.granules.changed_from(before.granules),
            before=before,
            after=after,
        )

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

    def _subset(self, names: Names | None, option: str) -> Subset:
        return frozenset(map(self.table.attributes.index, find_all(names, self.table.attributes, option)))

    def _regions(self, subset: Subset) -> Regions:
        whole = subset == self.space.everything
        if whole and self._whole is not None:
            return self._whole
        with self.space.engine.recording() as steps:
            granules = self.space.granules(subset)
        regions = Regions(self, granules, self._steps + steps)
        if whole:
            self._whole = regions
        return regions
