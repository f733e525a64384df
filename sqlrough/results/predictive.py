"""The predictive reduct as people read it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from sqlrough.errors import SqlroughError, listing
from sqlrough.reducts.history import SearchConstraints
from sqlrough.results.blocks import Bar, Blocks, Grid, number
from sqlrough.results.findings import Option, Step
from sqlrough.results.gates import failed_gates
from sqlrough.results.reduct import Reduct
from sqlrough.results.words import stakes
from sqlrough.theory import Names, Number, Subset, find_all

if TYPE_CHECKING:
    from sqlrough.models.scorecard.study import Study

PREDICTIVE = "predictive"
USUAL_EPSILON = Fraction(1, 100)
SAVING = "The saving is how much better held-out rows are predicted than with no attributes, by their log loss."
_REASONS = {
    "redundant": "is redundant with ",
    "weak": "adds too little to those kept",
    "noise": "shows no clear sign of predicting",
    "constant": "has one value, or none",
    "left out": "is not learnt from",
}
_MOST_NAMED, _SHOWN_AS_ZERO = 60, 0.0005


@dataclass(frozen=True)
class Point(Option):
    """Its `value` is the held-out log loss for each row, and `lost` a share of the best saving seen."""

    loss: float | None
    deferred: float | None


@dataclass(frozen=True, repr=False)
class PredictiveReduct(Reduct):
    """`before`, `after` and `changed` are the papers' regions. `held_out` has what the summary and the gates go by."""

    held_out: dict[str, Any]
    """Its `rows`, and the `loss` for each and the share `deferred`, `before` and `after`."""
    dropped: dict[str, dict[str, Any]]
    """For each attribute, a `reason` (redundant, weak, noise, constant or left out), and `redundant_with`."""
    learning_notes: list[str]

    @property
    def notes(self) -> list[str]:
        return [*self.learning_notes, *self.own_notes]

    @property
    def own_notes(self) -> list[str]:
        decision = self.before.granules.counter.encoded.table.decision.name
        if not self.reduct:
            return [f"The reduct is empty: no attribute predicts {decision} on held-out rows."]
        start, own = self.points[0], self.held_out["after"]["loss"]
        return [
            f"These predict {decision}, but at these losses they decide no better than no attributes. See --loss."
        ] * (own is not None and not start.attributes and own >= (start.loss or 0))

    @property
    def points(self) -> list[Point]:
        return [each for each in self.tradeoff or () if isinstance(each, Point)]

    @property
    def significance_is(self) -> str:
        return "share of the saving lost"

    def failed_gates(self, *, max_loss: Number | None = None, max_boundary: Number | None = None) -> list[str]:
        after = self.held_out["after"]
        return failed_gates("held-out", after["loss"], after["deferred"], max_loss, max_boundary)

    def heading(self) -> list[str]:
        total, found = len(self.before.attributes), self.held_out

        def figures(side: str) -> str:
            loss, deferred = found[side]["loss"], found[side]["deferred"]
            return f"{'' if loss is None else f'lost {loss:.3g} a row and '}deferred {deferred:.0%}"

        latest = f", the latest by {found['time']}," if found["time"] else ""
        return [
            f"Predictive reduct: {len(self.reduct)} of {total} attributes, chosen to hold on new rows",
            ", ".join(self.reduct) or "(none)",
            f"On {found['rows']:,} held-out rows{latest} a scorecard of these {figures('after')}. "
            f"With all attributes it {figures('before')}. Those rows guided the search, so expect worse on new ones.",
            *[f"Price: {number(self.price)}"] * (self.price is not None),
        ]

    def blocks(self) -> Blocks:
        yield from self.heading()
        yield from stakes(self.before.settings, self.before.concepts)
        if self.reduct:
            yield self.kept_grid()
            yield self.steps_grid()
            yield from ("", *self.how_to_read())
        if self.dropped:
            yield self.dropped_grid()

    def how_to_read(self) -> list[str]:
        forced = "An attribute at 0.0% stays because of --keep, or because the rows that were learnt from need it."
        idle = any(self.significance[name] < _SHOWN_AS_ZERO for name in self.reduct)
        return [SAVING, *[forced] * idle]

    def kept_grid(self) -> Grid:
        ranked = sorted(self.reduct, key=lambda name: -self.significance[name])
        most = max(self.significance.values()) or 1
        rows = [(name, Bar(f"{self.significance[name]:.1%}", self.significance[name] / most)) for name in ranked]
        return Grid(["kept", "saving lost without it" + " (at most)" * self.estimated], rows, "<>")

    def steps_grid(self) -> Grid:
        rows, before = [], set[str]()
        for place, point in enumerate(self.points, 1):
            now = set(point.attributes)
            changes = [each for each in point.attributes if each not in before] or sorted(before - now)
            change = f"{'add' if before < now else 'drop'} {listing(changes, 4)}" if changes else "none"
            change = (
                "all, to compare" if place > len(self.steps) else change + ": the reduct" * (place == len(self.steps))
            )
            loss = "" if point.loss is None else f"{point.loss:.3f}"
            rows.append((len(now), change, loss, f"{point.deferred:.0%}", Bar(f"{1 - point.lost:.1%}", 1 - point.lost)))
            before = now
        return Grid(["attributes", "", "held-out loss", "deferred", "saving kept"], rows, "><>>>", 50)

    def dropped_grid(self) -> Grid:
        groups: dict[str, list[str]] = {}
        for name, why in self.dropped.items():
            groups.setdefault(_REASONS[why["reason"]] + ", ".join(why["redundant_with"]), []).append(name)
        order = sorted(groups, key=lambda why: [why.startswith(each) for each in _REASONS.values()].index(True))
        return Grid(["dropped", "since each"], [(listing(groups[why], _MOST_NAMED), why) for why in order], "<<", 48)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"held_out": self.held_out, "dropped": self.dropped}


def predictive_findings(study: "Study", attributes: list[str], keep: Names | None, epsilon: Fraction) -> dict[str, Any]:
    """The fields of a `PredictiveReduct` that come from its search. The study may lack some of the `attributes`."""
    from sqlrough.models.predictive import PredictiveSearch  # NumPy is slow to import

    columns = study.table.attributes
    own, kept = [column.name for column in columns], find_all(keep, attributes, "--keep")
    for name in (name for name in kept if name not in own):
        raise SqlroughError(
            f"--keep names {name!r}, which is a date or a key. List it in --attributes to learn from it."
        )
    constraints = SearchConstraints.priced([column.declared.price for column in columns], map(own.index, kept))
    search = PredictiveSearch(study, constraints, epsilon)

    def names(subset: Subset) -> list[str]:
        return [own[place] for place in sorted(subset)]

    result, rows, significance = search.result, search.held_out_rows, search.significance()
    trials = [*(trial for _, trial in search.moves), search.cards.whole]
    *way, before = figures = study.table.engine.each(search.held_out, trials)
    points = [
        Point(names(trial.subset), trial.held_out_loss / rows, search.lost(trial), each.loss, each.deferred)
        for trial, each in zip(trials, figures, strict=True)
    ]
    points[-1:] = [replace(points[-1], attributes=attributes)] * (len(result.subset) < len(attributes))
    reasons = {own[place]: (why, names(partners)) for place, (why, partners) in search.dropped().items()}
    sides = {"before": before, "after": way[-1]}
    return {
        "measure": "held-out log loss",
        "reduct": names(result.subset),
        "price": float(constraints.price(result.subset)) if constraints.prices else None,
        "steps": [
            Step(move.action, None if move.attribute is None else own[move.attribute], point.attributes, point.value)
            for (move, _), point in zip(search.moves, points, strict=False)
        ],
        "significance": dict.fromkeys(attributes, 0.0) | {own[place]: value for place, value in significance.items()},
        "tradeoff": points,
        "estimated": search.estimated,
        "held_out": {"rows": before.rows, "time": study.splitter.time}
        | {side: {"loss": each.loss, "deferred": each.deferred} for side, each in sides.items()},
        "dropped": {
            name: dict(zip(("reason", "redundant_with"), reasons.get(name, ("left out", [])), strict=True))
            for name in attributes
            if name not in names(result.subset)
        },
        "smallest": False,
        "core": None,
        "reducts": None,
        "capped": False,
        "why_all": None,
    }
