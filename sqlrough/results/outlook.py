"""What to expect on new rows, whether from an evaluation or from the held-out rows that a model saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlrough.granules.measures import Outcomes
from sqlrough.models import Scorecard
from sqlrough.models.confidences import HeldOut, best_guess, outcomes_of, review_curve
from sqlrough.models.predict import AnyModel
from sqlrough.results.blocks import Grid
from sqlrough.results.words import meaning_of_actions, stakes
from sqlrough.theory import Concepts, Region

_SHARES_SHOWN = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Outlook:
    subject: str
    about: list[str]
    shares: dict[str, float]
    """By the words for each action. The second is deferring."""
    loss: float | None
    rivals: dict[str, float]
    review: list[dict[str, float]]
    details: Sequence[Grid] = ()

    @classmethod
    def of_model(cls, model: AnyModel, challenger: dict[str, Any] | None = None) -> "Outlook | str":
        settings, concepts, outcomes = model.settings, model.concepts, outcomes_of(model.held_out, model.settings)
        if not (found := HeldOut.of(outcomes, settings)).rows:
            return "This model saved no held-out rows. The evaluate command tests it."
        subject, how = "the matching model", "training rows, each decided by the others"
        if isinstance(model, Scorecard):
            subject, how = "the scorecard", "rows that it held out"
        rivals = rivals_of(challenger, *constant_losses(model))
        about = f"{subject.capitalize()} on the {found.rows:,} {how}. "
        about += "They guided its choices; the evaluate command is fairer."
        accepted = sum(outcomes.rows.get((Region.POSITIVE, inside), 0) for inside in (True, False)) / found.rows
        shares, curve = shares_of(concepts, accepted, found.deferred or 0), review_curve(model.held_out, settings)
        return cls(
            subject,
            [about, *stakes(settings, concepts), *meaning_of_actions(concepts)],
            shares,
            found.loss,
            rivals,
            curve,
        )

    @property
    def deferred(self) -> float:
        return list(self.shares.values())[1]

    def review_grid(self) -> Grid:
        """Up to the share past which more reviews buy nothing."""
        shown = [each for each in self.review if each["share"] in _SHARES_SHOWN]
        useful = [each for place, each in enumerate(shown) if not place or shown[place - 1]["loss"] > shown[-1]["loss"]]
        rows = [(f"{each['share']:.0%}", f"{each['deferred']:.1%}", f"{each['loss']:.3f}") for each in useful]
        return Grid(["review at most", "deferred", "least loss"], rows, ">>>")


def constant_losses(model: AnyModel) -> list[float | None]:
    """Of always deferring and of always guessing, on the rows that the model held out."""
    settings, held_out = model.settings, model.tree.held_out if isinstance(model, Scorecard) else ()
    region, concept = best_guess(model.class_sizes, settings)
    guessed = Outcomes.of_decision(held_out or model.class_sizes, concept, region, model.concepts.targeted)
    return [HeldOut.of(each, settings).loss for each in (outcomes_of(model.held_out, settings).all_deferred(), guessed)]


def rivals_of(challenger: dict[str, Any] | None, deferring: float | None, guessing: float | None) -> dict[str, float]:
    alone = {f"using {challenger['attribute']} alone": challenger["loss"]} if challenger else {}
    rivals = alone | {"always deferring": deferring, "always guessing": guessing}
    return {name: loss for name, loss in rivals.items() if loss is not None}


def shares_of(concepts: Concepts, accepted: float, deferred: float) -> dict[str, float]:
    if not concepts.targeted:
        return {"decided": accepted, "undecided": deferred}
    names = concepts.actions or ("accepted", "deferred", "rejected")
    return dict(zip(names, (accepted, deferred, max(1 - accepted - deferred, 0)), strict=True))
