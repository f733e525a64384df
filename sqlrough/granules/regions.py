"""One subset's granules, and the regions and measures that follow from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sqlrough.engines import Rel, Row
from sqlrough.granules.cases import Cases, Counts, RegionRule, word_masks
from sqlrough.granules.encoding import Encoded
from sqlrough.granules.measures import Outcomes, expected_cost, rough_entropy
from sqlrough.granules.planner import Plan, Planner
from sqlrough.granules.profiles import Sides
from sqlrough.theory import Delta, Region, Settings, Subset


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


class GranuleCounter:
    """An encoded table under one set of settings."""

    def __init__(self, encoded: Encoded, settings: Settings, plan: Plan = Plan.AUTO) -> None:
        self.encoded, self.settings, self.engine = encoded, settings, encoded.table.engine
        self.codebook, self.rows, concepts = encoded.codebook, encoded.weight, encoded.concepts
        self.region_rule = RegionRule(settings.thresholds.for_counts(self.rows), concepts.classes, concepts.targeted)
        sides = Sides.TWO if settings.two_sided and concepts.targeted else Sides.ONE
        sides = Sides.BOTH_WAYS if concepts.ordered else sides
        self.planner = Planner(self.engine, self.codebook, settings.delta, concepts.classes, sides, plan)
        self.everything = self.planner.everything

    def with_totals(self, counts: Counts, *wanted: str) -> Rel:
        if counts.has_totals:
            return counts.rel
        return self.engine.query(
            "count/counts_with_totals", counts=counts, classes=self.region_rule.classes, wanted=wanted
        )

    def stored(self, counts: Counts, *wanted: str) -> Counts:
        """Counts that can be read again and again, with at least the `wanted` totals."""
        if counts.compact:
            return counts.compact.stored()
        return Counts(self.engine.store("counts", self.with_totals(counts, *wanted)), counts.key, has_totals=True)

    def granules(self, subset: Subset, cases: Cases | None = None) -> "Granules":
        return self.granules_from(self.planner.count_one(cases or Cases(self.encoded.rows), subset), subset)

    def at_each(self, deltas: Sequence[Delta]) -> Iterator["Granules"]:
        """The granules of all attributes. Several values of δ share one join."""
        counted = self.planner.count_at(Cases(self.encoded.rows), deltas) if deltas[1:] else {}
        for delta in deltas:
            own = GranuleCounter(self.encoded, replace(self.settings, delta=delta))
            yield (
                own.granules_from(counted[delta], self.everything) if delta in counted else own.granules(own.everything)
            )

    def granules_from(self, counts: Counts, subset: Subset) -> "Granules":
        return Granules(self, subset, self.stored(counts, "total", "size", "profile_rows", "top"))


class Granules:
    def __init__(self, counter: GranuleCounter, subset: Subset, counts: Counts) -> None:
        self.counter, self.subset, self.counts = counter, subset, counts
        self.masks = word_masks(counter.codebook, subset)
        self.form = self._form_of(counts)
        """What templates may ask of these granules."""
        self.reducts: dict[str, Subset] = {}
        """Unconstrained reducts that are known already, by method."""

    def _form_of(self, counts: Counts) -> dict[str, Any]:
        form = {"counts": counts.rel, "key": counts.key, "masks": self.masks, "region_rule": self.counter.region_rule}
        return form | {"verdicts": self.counter.engine.query("definitions/verdicts", **form)}

    def fetch(self, template: str, **more: object) -> list[Row]:
        return self.counter.engine.fetch(template, **self.form, **more)

    def changed_from(self, before: "Granules") -> int:
        """Rows whose region or best concept differs from those of a larger subset."""
        sides = {"before": before.form["verdicts"], "after": self.form["verdicts"]}
        return int(self.fetch("definitions/measures/changed", **sides)[0][0])

    def under(self, counter: GranuleCounter) -> "Granules":
        """The same counts, judged by other losses."""
        return Granules(counter, self.subset, self.counts)

    def left_out(self) -> Outcomes:
        """What comes of deciding each row by the others alone."""
        return Outcomes.of(self.fetch("definitions/measures/left_out", stored=True), self.counter.region_rule.targeted)

    @cached_property
    def summary(self) -> Summary:
        counter, labels, loss = self.counter, self.counter.encoded.concepts.labels, self.counter.settings.loss
        names = ["sizes", "overall", "classes", *(["cost", "left_out"] if loss else [])]
        form = self._form_of(self.counts.compact.alike()) if self.counts.compact else self.form
        sizes, overall, classes, *priced = counter.engine.each(
            lambda name: counter.engine.fetch(f"definitions/measures/{name}", **form, stored=True), names
        )
        cost = loo_loss = defer_loss = None
        if loss:
            outcomes = Outcomes.of(priced[1], counter.region_rule.targeted)
            cost = expected_cost(priced[0], loss, counter.rows * counter.region_rule.concepts)
            loo_loss, defer_loss = float(outcomes.loss(loss)), float(outcomes.all_deferred().loss(loss))
        regions = [sum(rows for each, _, rows, _ in overall if each == region) for region in Region]
        by_class = {(place, region): rows for place, region, rows in classes}
        decided = {place: rows for region, place, rows, _ in overall if region == Region.POSITIVE}

        def tally(place: int) -> Tally:
            positive, boundary = (by_class.get((place, region), 0) for region in (Region.POSITIVE, Region.BOUNDARY))
            return Tally(positive, boundary, counter.rows - positive - boundary)

        return Summary(
            rows=counter.rows,
            attributes=counter.codebook.names(self.subset),
            quorum=counter.settings.delta.quorum(len(self.subset)),
            alpha=float(counter.settings.thresholds.alpha),
            beta=float(counter.settings.thresholds.beta),
            positive=regions[Region.POSITIVE],
            boundary=regions[Region.BOUNDARY],
            negative=regions[Region.NEGATIVE],
            pairs=sum([size * rows for size, rows in sizes]),
            entropy=rough_entropy(sizes, counter.rows),
            quality=regions[Region.POSITIVE] / counter.rows,
            alone=sum(alone for *_, alone in overall),
            cost=cost,
            loo_loss=loo_loss,
            defer_loss=defer_loss,
            classes={label: tally(place) for place, label in enumerate(labels)},
            decided={label: decided.get(place, 0) for place, label in enumerate(labels)},
        )
