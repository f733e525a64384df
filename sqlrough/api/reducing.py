"""From the options of a search to its findings, in the users' names."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Space
from sqlrough.reducts import exact, greedy, methods
from sqlrough.reducts.criteria import Criterion
from sqlrough.reducts.trail import Terms
from sqlrough.report import views
from sqlrough.report.blocks import Blocks, Displayed
from sqlrough.tables.names import Names, find_all
from sqlrough.theory.settings import Subset
from sqlrough.theory.values import Number, as_fraction, whole


@dataclass(frozen=True)
class Step:
    action: str
    """start, add, drop, or improve (a better subset from the genetic algorithm)."""
    attribute: str | None
    attributes: list[str]
    value: float
    """The method's measure after the step."""


@dataclass(frozen=True)
class Option:
    """One point of the trade-off between attributes kept and what is lost."""

    attributes: list[str]
    value: float
    lost: float


@dataclass(frozen=True, repr=False)
class Findings(Displayed):
    measure: str
    reduct: list[str]
    smallest: bool
    """Whether it is proven that no good subset is shorter or, with prices, cheaper."""
    price: float | None
    steps: list[Step]
    significance: dict[str, float]
    core: list[str] | None
    """The attributes in every reduct. None where that is not known."""
    reducts: list[list[str]] | None
    capped: bool
    """Whether there are more reducts than are listed."""
    tradeoff: list[Option] | None

    def blocks(self) -> Blocks:
        return views.findings(self, f"by {self.measure}: {len(self.reduct)} attributes")


@dataclass(frozen=True)
class Check(Displayed):
    attributes: list[str]
    measure: str
    value: float
    lost: float
    good: bool
    spare: list[str]
    """The attributes that could go, each by itself, and leave a good subset."""

    def blocks(self) -> Blocks:
        return views.check(self)

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def share_of(epsilon: Number) -> Fraction:
    share = as_fraction(epsilon)
    if share is None or not 0 <= share < 1:
        raise SqlroughError(f"--epsilon is a share, at least 0 and below 1, not {epsilon!r}.")
    return share


def subset_of(space: Space, names: Names | None, option: str) -> Subset:
    known = space.codebook.names(space.everything)
    return frozenset(map(known.index, find_all(names, known, option)))


def terms_of(space: Space, keep: Names | None) -> Terms:
    prices = [attribute.column.declared.price for attribute in space.codebook.attributes]
    priced = any(price is not None for price in prices)
    return Terms(subset_of(space, keep, "--keep"), [price or Fraction(0) for price in prices] if priced else None)


def find(criterion: Criterion, keep: Names | None, seed: int, all: bool, smallest: bool, max_reducts: int) -> Findings:
    terms, names = terms_of(criterion.space, keep), criterion.space.codebook.names
    most = whole(max_reducts, "--max-reducts", 1, 10**6)
    reducts = exact.all_reducts(criterion, terms, most) if all else None
    capped = reducts is not None and len(reducts) > most
    answer = exact.smallest(criterion, terms) if smallest else reducts[0] if reducts else None
    found = methods.search(criterion, terms, seed, answer)
    core, reduct, moves = found.core, found.trail.subset, found.trail.moves
    if reducts and not capped:
        core = frozenset.intersection(*reducts)
    front = methods.tradeoff(criterion, reduct, terms) if criterion.epsilon else None
    return Findings(
        measure=criterion.measure,
        reduct=names(reduct),
        smallest=smallest or (all and not capped),
        price=float(terms.price(reduct)) if terms.prices else None,
        steps=[
            Step(
                move.action,
                None if move.attribute is None else names([move.attribute])[0],
                names(move.subset),
                score.value,
            )
            for move, score in zip(moves, criterion.scores(move.subset for move in moves), strict=True)
        ],
        significance={names([place])[0]: value for place, value in found.significance.items()},
        core=None if core is None else names(core),
        reducts=None if reducts is None else list(map(names, reducts[:most])),
        capped=capped,
        tradeoff=None
        if front is None
        else [
            Option(names(each), criterion.score(each).value, float(criterion.lost(criterion.score(each))))
            for each in front
        ],
    )


def check(criterion: Criterion, attributes: Names) -> Check:
    subset, names = subset_of(criterion.space, attributes, "--check"), criterion.space.codebook.names
    score = criterion.score(subset)
    spare = [place for place, smaller in greedy.without_each(criterion, subset).items() if criterion.accepts(smaller)]
    return Check(
        names(subset),
        criterion.measure,
        score.value,
        float(criterion.lost(score)),
        criterion.accepts(score),
        names(spare),
    )
