"""What mistakes and deferrals cost, and the thresholds that follow."""

from dataclasses import asdict, dataclass
from enum import IntEnum
from fractions import Fraction

from sqlrough.errors import SqlroughError, suggestion
from sqlrough.theory.actions import USUAL_ACTIONS
from sqlrough.theory.values import Number, assignments, exact


class Region(IntEnum):
    POSITIVE = 0
    BOUNDARY = 1
    NEGATIVE = 2

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def action(self) -> str:
        return USUAL_ACTIONS[self]

    def decides(self, targeted: bool) -> bool:
        return self is Region.POSITIVE or (targeted and self is Region.NEGATIVE)


@dataclass(frozen=True)
class Thresholds:
    """Positive at a confidence of α or more, otherwise negative at β or less, otherwise boundary: see region.sql."""

    alpha: Fraction
    beta: Fraction

    def __post_init__(self) -> None:
        if not (0 <= self.beta <= self.alpha <= 1 and self.alpha > 0):
            raise SqlroughError(
                f"--alpha {float(self.alpha):g} and --beta {float(self.beta):g} are impossible: "
                "they need 0 ≤ beta ≤ alpha ≤ 1 and alpha > 0."
            )

    @property
    def classical(self) -> bool:
        return self.alpha == 1 and self.beta == 0

    def region(self, confidence: Fraction) -> Region:
        if confidence >= self.alpha:
            return Region.POSITIVE
        return Region.NEGATIVE if confidence <= self.beta else Region.BOUNDARY

    def for_counts(self, rows: int) -> "Thresholds":
        """Thresholds that judge every count up to `rows` alike, in terms too small to overflow in SQL."""
        return Thresholds(_round_up(self.alpha, rows), -_round_up(-self.beta, rows))


def _round_up(value: Fraction, most: int) -> Fraction:
    """The least fraction at or above `value` whose denominator is at most `most`."""
    near = value.limit_denominator(most)
    if near >= value:
        return near
    # The next fraction c/d after a/b in a Farey sequence has bc - ad = 1, with d as large as allowed.
    a, b = near.as_integer_ratio()
    d = most - (most + pow(a, -1, b)) % b
    return Fraction((1 + a * d) // b, d)


@dataclass(frozen=True, init=False)
class Loss:
    """The six losses. First letter: accept (p), defer (b), reject (n). Second: in the concept (p) or not (n).

    >>> Loss(bp=7, np=9, pn=19, bn=2).thresholds
    Thresholds(alpha=Fraction(17, 24), beta=Fraction(1, 2))
    """

    pp: Fraction
    bp: Fraction
    np: Fraction
    pn: Fraction
    bn: Fraction
    nn: Fraction

    def __init__(
        self, *, pp: Number = 0, bp: Number = 1, np: Number = 4, pn: Number = 4, bn: Number = 1, nn: Number = 0
    ) -> None:
        for name, value in {"pp": pp, "bp": bp, "np": np, "pn": pn, "bn": bn, "nn": nn}.items():
            object.__setattr__(self, name, exact(value, f"The loss {name}"))
        for names in (("pp", "bp", "np"), ("nn", "bn", "pn")):
            right, defer, wrong = (getattr(self, name) for name in names)
            if not 0 <= right <= defer < wrong:
                given = ", ".join(f"{name}={float(getattr(self, name)):g}" for name in names)
                raise SqlroughError(
                    f"The losses {given} are impossible: deferring must cost no less than the right decision "
                    f"and less than the wrong one. Change --loss so that 0 ≤ {names[0]} ≤ {names[1]} < {names[2]}. "
                    "A deferral costs 1 unless you give bp and bn."
                )

    @classmethod
    def parse(cls, text: str, others: "Loss | None" = None) -> "Loss":
        """A loss that is left out is that of the `others`, or else the default."""
        given = assignments(text.lower(), "--loss", "pn=19,bp=7")
        for name in given.keys() - cls.__annotations__:
            raise SqlroughError(f"--loss has no {name!r}. {suggestion(name, cls.__annotations__)}")
        return cls(**(asdict(others) if others else {}) | given)

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in asdict(self).items())

    @property
    def thresholds(self) -> Thresholds:
        alpha = (self.pn - self.bn) / ((self.pn - self.bn) + (self.bp - self.pp))
        beta = (self.bn - self.nn) / ((self.bn - self.nn) + (self.np - self.bp))
        if alpha <= beta:  # deferring never pays
            alpha = beta = (self.pn - self.nn) / ((self.pn - self.nn) + (self.np - self.pp))
        return Thresholds(alpha, beta)

    def of(self, region: Region, inside: bool) -> Fraction:
        """The loss of a region's action on a row that is, or is not, in the concept."""
        return ((self.pp, self.bp, self.np) if inside else (self.pn, self.bn, self.nn))[region]
