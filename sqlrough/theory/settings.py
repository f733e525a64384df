"""Everything that defines an analysis apart from the table, checked and with its defaults filled in."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.theory.actions import Actions, parse_actions
from sqlrough.theory.limits import MOST_BINS
from sqlrough.theory.losses import Loss, Thresholds
from sqlrough.theory.names import Names
from sqlrough.theory.relations import RELATIONS, Missing, Relation
from sqlrough.theory.values import Number, as_fraction, choose, exact, named, whole

Subset = frozenset[int]
"""Attributes, by their position among all attributes."""

Options = dict[str, str | int | list[str] | None]

DEFAULT_BINS = 4


class Confidence(StrEnum):
    GRANULE = "granule"
    TWO_SIDED = "two-sided"


@dataclass(frozen=True)
class Delta:
    """The share of attributes on which two rows must match. None is `weak`: one match is enough.

    >>> Delta.parse(0.8).quorum(4), Delta.parse(0.8).quorum(5)
    (4, 4)
    """

    share: Fraction | None

    @classmethod
    def parse(cls, value: "Number | Delta") -> "Delta":
        if str(value).strip().lower() == "weak":
            return cls(None)
        share = as_fraction(value)
        if share is None or not 0 < share <= 1:
            raise SqlroughError(f"--delta must be above 0 and at most 1, or 'weak', not {value!r}.")
        return cls(share)

    def __str__(self) -> str:
        return "weak" if self.share is None else str(self.share)

    @property
    def strict(self) -> bool:
        return self.share == 1

    @property
    def shown(self) -> float | str:
        return "weak" if self.share is None else float(self.share)

    def quorum(self, attributes: int) -> int:
        return min(attributes, 1) if self.share is None else math.ceil(self.share * attributes)


@dataclass(frozen=True)
class Settings:
    relation: Relation
    delta: Delta
    missing: Missing
    confidence: Confidence
    bins: int | None
    target: str | None
    loss: Loss | None
    thresholds: Thresholds
    actions: Actions | None = None
    review_share: Fraction | None = None
    """The most that a model may defer. Its held-out rows then set its thresholds."""
    radius: Fraction | None = None
    """Under tolerance, as a share of a column's range."""

    @classmethod
    def parse(
        cls,
        relation: str = "equality",
        delta: Number = 1,
        loss: Loss | str | None = None,
        alpha: Number | None = None,
        beta: Number | None = None,
        target: object = None,
        confidence: str | None = None,
        bins: int | str | None = DEFAULT_BINS,
        missing: str | None = None,
        actions: Names | None = None,
        review_share: Number | None = None,
        radius: Number | None = None,
    ) -> "Settings":
        chosen = named(RELATIONS, relation, "--relation")
        sides = choose(Confidence, confidence or ("two-sided" if chosen.ordered else "granule"), "--confidence")
        if sides is Confidence.TWO_SIDED and not chosen.ordered:
            raise SqlroughError("--confidence two-sided needs --relation dominance; others have only one side.")
        count = None if str(bins).strip().lower() == "none" else whole(str(bins), "--bins", 2, MOST_BINS)
        losses, thresholds = _stakes(loss, alpha, beta)
        if radius is not None and not chosen.usual_radius:
            raise SqlroughError(f"--radius has no use under {chosen.name}. Leave it out, or see --relation.")
        if not 0 <= (share := exact(chosen.usual_radius or 0 if radius is None else radius, "--radius")) <= 1:
            raise SqlroughError(
                f"--radius is a share of a column's range, from 0 to 1, not {radius}. The schema takes units."
            )
        if actions is not None and target is None:
            raise SqlroughError("--actions needs --target, the class whose rows get the first action.")
        return cls(
            relation=chosen,
            delta=Delta.parse(delta),
            missing=choose(Missing, missing or chosen.missing, "--missing"),
            confidence=sides,
            bins=count if chosen.binned else None,
            target=None if target is None else str(target),
            loss=losses,
            thresholds=thresholds,
            actions=None if actions is None else parse_actions(actions),
            radius=share if chosen.usual_radius else None,
        ).within(review_share)

    def within(self, review_share: Number | None) -> "Settings":
        """With this budget. None leaves it as it is, and "none" lifts it."""
        if review_share is None or str(review_share).strip().lower() == "none":
            return self if review_share is None else replace(self, review_share=None)
        if (share := as_fraction(review_share)) is None or not 0 <= share <= 1:
            raise SqlroughError(
                f"--review-share is a share of the rows from 0 to 1, such as 0.1, not {review_share!r}."
            )
        self.require_loss("--review-share")
        return replace(self, review_share=share)

    def options(self) -> Options:
        """Arguments from which `parse` gives these settings again."""
        stakes = {"loss": self.loss} if self.loss else vars(self.thresholds)
        texts = {"delta": self.delta, "missing": self.missing, "confidence": self.confidence} | stakes
        texts |= {name: value for name in ("review_share", "radius") if (value := getattr(self, name)) is not None}
        plain: Options = {"relation": self.relation.name, "bins": self.bins, "target": self.target}
        plain |= {"actions": list(self.actions)} if self.actions else {}
        return {name: str(value) for name, value in texts.items()} | plain

    @property
    def two_sided(self) -> bool:
        return self.confidence is Confidence.TWO_SIDED

    def require_confidence(self) -> None:
        if self.two_sided and self.target is None:
            raise SqlroughError(
                "Dominance needs to know which class better values speak for. Give --target (a class, or "
                "'>=v' for an ordered decision), or --confidence granule for the lattice paper's formula."
            )

    def require_loss(self, purpose: str) -> Loss:
        if self.loss is None:
            raise SqlroughError(f"{purpose} needs losses. Give --loss instead of --alpha and --beta.")
        return self.loss


def _stakes(loss: Loss | str | None, alpha: Number | None, beta: Number | None) -> tuple[Loss | None, Thresholds]:
    if alpha is None and beta is None:
        losses = loss if isinstance(loss, Loss) else Loss.parse(loss or "")
        return losses, losses.thresholds
    if alpha is None or beta is None:
        raise SqlroughError("--alpha and --beta go together: give both, or give --loss.")
    if loss is not None:
        raise SqlroughError("--loss sets the thresholds, so it cannot go with --alpha and --beta.")
    return None, Thresholds(exact(alpha, "--alpha"), exact(beta, "--beta"))
