"""How a batch of new rows differs from those that a model learnt from."""

from collections import Counter
from itertools import pairwise
from typing import Any

from sqlrough.errors import SqlroughError
from sqlrough.models.confidences import NO_EVIDENCE, STEPS, HeldOut, outcomes_of
from sqlrough.models.distribution import stability_index
from sqlrough.models.monitoring.batch import Batch
from sqlrough.models.predict import AnyModel
from sqlrough.results.blocks import Bar, Blocks, Displayed, Grid
from sqlrough.theory import Number, Region, exact

_SCORE_BANDS = 10


class Monitoring(Displayed):
    """`columns` has each attribute's `drift`, and its `missing` and `unseen` shares.

    The other figures are as `expected` from the model's held-out rows, and as `observed` in these.
    """

    def __init__(self, model: AnyModel, batch: Batch) -> None:
        self._concepts, self.rows = model.concepts, batch.regions.total()
        if not self.rows:
            raise SqlroughError("The table is empty, so there is nothing to compare with the training rows.")
        self.columns: dict[str, dict[str, float]] = {}
        for each in batch.shifts:  # an attribute with several parts goes by its worst
            own = {"drift": each.drift, "missing": each.missing[1], "unseen": each.unseen / self.rows}
            own |= {"missing_in_training": each.missing[0], "unseen_in_training": each.unseen_in_training}
            known = self.columns.setdefault(model.features[each.old.axis.feature].name, own)
            known |= {key: max(known[key], value) for key, value in own.items()}

        steps, expected = Counter[int](), outcomes_of(model.held_out, model.settings)
        for step in (step for step in model.held_out if step.best):
            steps[step.step] += step.inside + step.outside
        self.scores = {"drift": _drift(steps, batch.steps), "expected": _mean(steps), "observed": _mean(batch.steps)}
        """The drift of the confidences, and their mean."""
        held_out, realised = (HeldOut.of(each, model.settings) for each in (expected, batch.known))
        self.actions = {
            str(region): {
                "expected": sum(expected.rows.get((region, side), 0) for side in (True, False)) / held_out.rows
                if held_out.rows
                else None,
                "observed": batch.regions[region] / self.rows,
            }
            for region in Region
        }
        self.loss = {"rows": realised.rows, "expected": held_out.loss, "observed": realised.loss}
        """For each of the `rows` whose outcome is known."""

    def failed_gates(self, *, max_drift: Number | None = None) -> list[str]:
        """A sentence for each attribute whose drift is above `max_drift`, and for the scores if theirs is."""
        if max_drift is None:
            return []
        if (most := exact(max_drift, "--max-drift")) < 0:
            raise SqlroughError(f"--max-drift cannot be negative, as {max_drift} is.")
        drifts = {name: own["drift"] for name, own in self.columns.items()} | {"The confidence": self.scores["drift"]}
        return [
            f"{name} has a drift of {d:.3g}, above --max-drift {max_drift}."
            for name, d in drifts.items()
            if d and d > most
        ]

    def blocks(self) -> Blocks:
        yield f"{self.rows:,} rows against the model's. Drift below 0.1 is usually slight, and above 0.25 large."
        lines: list[tuple[object, ...]] = []
        if self.loss["observed"] is not None:
            lines.append(
                (f"loss per row, on {self.loss['rows']:,} outcomes", self.loss["expected"], self.loss["observed"])
            )
        for region, own in zip(Region, self.actions.values(), strict=True):
            words = self._concepts.words(region) + f" ({region})" * (not self._concepts.targeted)
            lines.append((words, *(None if share is None else f"{share:.1%}" for share in own.values())))
        lines.append(("mean confidence", self.scores["expected"], self.scores["observed"]))
        yield Grid(["", "expected", "observed"], lines, "<>>")
        most, rows = max([1.0, *(own["drift"] for own in self.columns.values())]), []
        for name, found in sorted(self.columns.items(), key=lambda each: -each[1]["drift"]):
            shares = (f"{found[key]:.1%}" for key in ("missing", "missing_in_training", "unseen", "unseen_in_training"))
            rows.append((name, Bar(f"{found['drift']:.3f}", found["drift"] / most), *shares))
        rows.append(("(the confidence)", Bar(f"{self.scores['drift']:.3f}", 0), "", "", "", ""))
        yield Grid(["attribute", "drift", "missing", "in training", "unseen", "in training"], rows, "<>>>>>")

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("rows", "columns", "scores", "actions", "loss")}


def _mean(steps: Counter[int]) -> float | None:
    known = {step: rows for step, rows in steps.items() if step != NO_EVIDENCE}
    return (
        sum((step + 0.5) * n for step, n in known.items()) / STEPS / sum(known.values())
        if any(known.values())
        else None
    )


def _drift(old: Counter[int], new: Counter[int]) -> float:
    """In bands that each had about a tenth of the old rows. They part midway between the old rows' confidences."""
    known, starts, so_far = sorted(step for step in old if step != NO_EVIDENCE), [0], 0
    for step, following in pairwise(known):
        so_far += old[step]
        if so_far * _SCORE_BANDS >= len(starts) * old.total():
            starts.append((step + following + 1) // 2)
    bands = [Counter[int](), Counter[int]()]
    for steps, own in zip((old, new), bands, strict=True):
        for step, rows in steps.items():
            own[sum(start <= step for start in starts)] += rows
    return stability_index(*([own[band] for band in range(len(starts) + 1)] for own in bands))
