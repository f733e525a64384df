"""What to expect on new rows, whether from an evaluation or from the held-out rows that a scorecard saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlrough.granules.measures import Outcomes
from sqlrough.models import Scorecard
from sqlrough.models.confidences import HeldOut, best_guess, outcomes_of, review_curve
from sqlrough.results.blocks import Grid
from sqlrough.results.words import stakes
from sqlrough.theory import Region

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
    def of_card(cls, card: Scorecard, challenger: dict[str, Any] | None = None) -> "Outlook | str":
        outcomes, settings = outcomes_of(card.held_out, card.settings), card.settings
        if not (found := HeldOut.of(outcomes, settings)).rows:
            return "No rows could be held out when this scorecard was fitted."
        region, concept = best_guess(card.class_sizes, settings)
        guessed = Outcomes.of_decision(card.tree.held_out or card.class_sizes, concept, region, outcomes.targeted)
        rivals = rivals_of(
            challenger, *(HeldOut.of(each, settings).loss for each in (outcomes.all_deferred(), guessed))
        )
        about = (
            f"The scorecard on the {found.rows:,} rows that it held out. They guided its choices; evaluate is fairer."
        )
        accepted = sum(outcomes.rows.get((Region.POSITIVE, inside), 0) for inside in (True, False)) / found.rows
        shares = shares_of(outcomes.targeted, accepted, found.deferred or 0)
        sentences = [about, *stakes(settings, card.concepts)]
        return cls("the scorecard", sentences, shares, found.loss, rivals, review_curve(card.held_out, settings))

    @property
    def deferred(self) -> float:
        return list(self.shares.values())[1]

    def review_grid(self) -> Grid:
        """Up to the share past which more reviews buy nothing."""
        shown = [each for each in self.review if each["share"] in _SHARES_SHOWN]
        useful = [each for place, each in enumerate(shown) if not place or shown[place - 1]["loss"] > shown[-1]["loss"]]
        rows = [(f"{each['share']:.0%}", f"{each['deferred']:.1%}", f"{each['loss']:.3f}") for each in useful]
        return Grid(["review at most", "deferred", "least loss"], rows, ">>>")


def rivals_of(challenger: dict[str, Any] | None, deferring: float | None, guessing: float | None) -> dict[str, float]:
    alone = {f"using {challenger['attribute']} alone": challenger["loss"]} if challenger else {}
    rivals = alone | {"always deferring": deferring, "always guessing": guessing}
    return {name: loss for name, loss in rivals.items() if loss is not None}


def shares_of(targeted: bool, accepted: float, deferred: float) -> dict[str, float]:
    if not targeted:
        return {"decided": accepted, "undecided": deferred}
    return {"accepted": accepted, "deferred": deferred, "rejected": max(1 - accepted - deferred, 0)}
