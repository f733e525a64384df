"""One subset's granules, and the regions and measures that follow from them."""

from dataclasses import dataclass
from functools import cached_property

from sqlrough.engines.base import Rel, Row
from sqlrough.granules.cases import Cases, Counts, Judge, word_masks
from sqlrough.granules.measures import Outcomes, expected_cost, rough_entropy
from sqlrough.granules.planner import Plan, Planner, Sides
from sqlrough.tables.encoding import Encoded
from sqlrough.theory.losses import Region
from sqlrough.theory.settings import Settings, Subset


@dataclass(frozen=True)
class Tally:
    positive: int
    boundary: int
    negative: int


@dataclass(frozen=True)
class Summary:
    rows: int
    attributes: list[str]
    quorum: int
    """How many of the attributes must match."""
    alpha: float
    beta: float
    positive: int
    boundary: int
    negative: int
    pairs: int
    entropy: float
    quality: float
    alone: int
    """Rows with no evidence but themselves."""
    cost: float | None
    loo_loss: float | None
    """The realised loss when each row is decided with itself left out."""
    defer_loss: float | None
    """The loss of deferring every row."""
    classes: dict[str, Tally]
    decided: dict[str, int]
    """The positive rows, by their best concept."""


class Space:
    """An encoded table under one set of settings."""

    def __init__(self, encoded: Encoded, settings: Settings, plan: Plan = Plan.AUTO, rows: int | None = None) -> None:
        """`rows` is the total weight, if that is not one for each row."""
        self.encoded, self.settings, self.engine = encoded, settings, encoded.table.engine
        self.codebook, self.rows, concepts = encoded.codebook, rows or encoded.rows.rows, encoded.concepts
        self.judge = Judge(settings.thresholds.for_counts(self.rows), concepts.classes, concepts.targeted)
        sides = Sides.TWO if settings.two_sided and concepts.targeted else Sides.ONE
        self.planner = Planner(self.engine, self.codebook, settings.delta, concepts.classes, sides, plan)
        self.everything = self.planner.everything

    def shares(self, counts: Counts, *wanted: str) -> Rel:
        if counts.shares:
            return counts.rel
        return self.engine.query("measure/shares", counts=counts, classes=self.judge.classes, wanted=wanted)

    def granules(self, subset: Subset, cases: Cases | None = None) -> "Granules":
        counts = self.planner.count_one(cases or Cases(self.encoded.rows), subset)
        shares = self.engine.store("shares", self.shares(counts, "total", "size", "profile_rows", "top"))
        return Granules(self, subset, shares)


class Granules:
    def __init__(self, space: Space, subset: Subset, shares: Rel) -> None:
        self.space, self.subset, self.shares = space, subset, shares
        self.masks = word_masks(space.codebook, subset)
        self.verdicts = space.engine.query("measure/verdicts", shares=shares, key=list(self.masks), judge=space.judge)

    def fetch(self, template: str, **more: object) -> list[Row]:
        return self.space.engine.fetch(
            template,
            shares=self.shares,
            verdicts=self.verdicts,
            key=list(self.masks),
            judge=self.space.judge,
            **more,
        )

    def changed_from(self, before: "Granules") -> int:
        """Rows whose region or best concept differs from those of a larger subset."""
        return int(self.fetch("measure/changed", before=before.verdicts, after=self.verdicts, masks=self.masks)[0][0])

    def under(self, space: Space) -> "Granules":
        """The same counts, judged by other losses."""
        return Granules(space, self.subset, self.shares)

    @cached_property
    def summary(self) -> Summary:
        space, labels, loss = self.space, self.space.encoded.concepts.labels, self.space.settings.loss
        names = ["sizes", "overall", "classes", *(["cost", "left_out"] if loss else [])]
        sizes, overall, classes, *priced = space.engine.each(
            lambda name: self.fetch(f"measure/{name}", stored=True), names
        )
        cost = loo_loss = defer_loss = None
        if loss:
            outcomes = Outcomes.of(priced[1], space.judge.targeted)
            cost = expected_cost(priced[0], loss, space.rows * space.judge.concepts)
            loo_loss, defer_loss = float(outcomes.loss(loss)), float(outcomes.all_deferred().loss(loss))
        regions = [sum(rows for each, _, rows, _ in overall if each == region) for region in Region]
        by_class = {(place, region): rows for place, region, rows in classes}
        decided = {place: rows for region, place, rows, _ in overall if region == Region.POSITIVE}

        def tally(place: int) -> Tally:
            positive, boundary = (by_class.get((place, region), 0) for region in (Region.POSITIVE, Region.BOUNDARY))
            return Tally(positive, boundary, space.rows - positive - boundary)

        return Summary(
            rows=space.rows,
            attributes=space.codebook.names(self.subset),
            quorum=space.settings.delta.quorum(len(self.subset)),
            alpha=float(space.settings.thresholds.alpha),
            beta=float(space.settings.thresholds.beta),
            positive=regions[Region.POSITIVE],
            boundary=regions[Region.BOUNDARY],
            negative=regions[Region.NEGATIVE],
            pairs=sum([size * rows for size, rows in sizes]),
            entropy=rough_entropy(sizes, space.rows),
            quality=regions[Region.POSITIVE] / space.rows,
            alone=sum(alone for *_, alone in overall),
            cost=cost,
            loo_loss=loo_loss,
            defer_loss=defer_loss,
            classes={label: tally(place) for place, label in enumerate(labels)},
            decided={label: decided.get(place, 0) for place, label in enumerate(labels)},
        )
