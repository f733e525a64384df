"""What a search found, in the users' names."""

from dataclasses import dataclass
from fractions import Fraction

from sqlrough.errors import listing
from sqlrough.reducts import exact, greedy
from sqlrough.reducts.criterion import at_most
from sqlrough.reducts.estimates import Estimate
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.reducts.methods.base import Method
from sqlrough.results.blocks import Blocks, Displayed, Grid, number
from sqlrough.results.words import counted
from sqlrough.theory import Names, Subset, whole
from sqlrough.theory.limits import MOST_EXHAUSTIVE_ATTRIBUTES

MOST_REDUCTS = 1000
_EPSILONS = tuple(map(Fraction, ("0.01", "0.05", "0.2")))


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
    estimated: bool
    """Whether some figures in `steps`, `significance` or `tradeoff` come from a sample. The reduct is exact."""
    why_all: str | None
    """If the reduct has every attribute: why, and what `epsilon` would buy."""

    @staticmethod
    def of(method: Method, keep: Names | None, seed: int, all: bool, smallest: bool, max_reducts: int) -> "Findings":
        codebook, most = method.counter.codebook, whole(max_reducts, "--max-reducts", 1, 10**6)
        constraints, names = SearchConstraints.of(codebook, keep), codebook.names
        reducts = exact.all_reducts(method, constraints, most) if all else []
        answers = [exact.smallest(method, constraints)] if smallest else reducts
        by = method if answers else method.scoring(seed)
        history = SearchHistory.starting(answers[0]) if answers else method.find(by, constraints, seed)
        reduct, capped, moves = history.subset, len(reducts) > most, history.moves
        core = method.core(by, reduct)
        if isinstance(by, Estimate):
            by.sharpen()
        significance = method.significance(by, reduct)
        core = frozenset.intersection(*reducts) if reducts and not capped else core
        front = {each: by.score(each) for each in method.tradeoff(by, reduct, constraints)} if method.epsilon else {}
        named: dict[int | None, str] = dict(enumerate(names(method.everything)))
        values = [score.value for score in by.scores(move.subset for move in moves)]
        shorter = method.shortenings(by, constraints) if reduct == method.everything else {}
        return Findings(
            measure=method.measure,
            reduct=names(reduct),
            smallest=smallest or (all and not capped),
            price=float(constraints.price(reduct)) if constraints.prices else None,
            steps=[
                Step(move.action, named.get(move.attribute), names(move.subset), value)
                for move, value in zip(moves, values, strict=True)
            ],
            significance={named[place]: value for place, value in significance.items()},
            core=None if core is None else names(core),
            reducts=list(map(names, reducts[:most])) if all else None,
            capped=capped,
            tradeoff=[Option(names(each), score.value, float(method.lost(score))) for each, score in front.items()]
            or None,
            estimated=not by.known.keys() <= method.known.keys(),
            why_all=_why_all(method, shorter) if shorter else None,
        )

    def blocks(self) -> Blocks:
        return self.titled(f"by {self.measure}: {len(self.reduct)} attributes")

    def titled(self, title: str) -> Blocks:
        yield f"{'Irreducible' if not self.smallest else 'Smallest' if self.price is None else 'Cheapest'} {title}"
        yield ", ".join(self.reduct) or "(none)"
        if self.why_all:
            yield self.why_all
        if self.price is not None:
            yield f"Price: {number(self.price)}"
        if self.core is not None:
            yield f"Core: {', '.join(self.core) or '(none)'}"
        if self.reducts is not None:
            count = f"{len(self.reducts):,} or more reducts" if self.capped else counted(len(self.reducts), "reduct")
            yield from (Grid(["size", count], [(len(each), ", ".join(each)) for each in self.reducts], "><"), "")
        if self.tradeoff is not None:
            rows = [
                (len(each.attributes), each.value, f"{each.lost:.1%}", listing(each.attributes, 6))
                for each in self.tradeoff
            ]
            yield from (Grid(["attributes", self.measure, "lost", "the best seen"], rows, ">>><"), "")
        if self.estimated:
            yield "The reduct was checked on all rows. Figures for other subsets are estimates from a sample."


def _why_all(method: Method, shorter: dict[Subset, Fraction]) -> str:
    (first, least), *_ = shorter.items()
    [name] = method.counter.codebook.names(method.everything - first)
    allowed = f"more than {_percent(method.epsilon)}" if method.epsilon else "some"
    # A sample may miss what the exact search found, and under `cost` nothing may have been saved to lose.
    about = "" if first in method.known else "about "
    amount = f" ({about}{_percent(least)} for {name})" if method.epsilon < least < 1 else ""
    why = f"Every attribute is kept, since dropping any one loses {allowed} of {method.preserves}{amount}."
    if not method.monotone:
        tries = ", and --smallest tries every subset" * (len(method.everything) <= MOST_EXHAUSTIVE_ATTRIBUTES)
        why += f" Dropping several can lose less than dropping one{tries}."
    fewest = {each: min((len(s) for s, lost in shorter.items() if lost <= each), default=None) for each in _EPSILONS}
    buys = {size: each for each, size in reversed(fewest.items()) if size is not None and each > method.epsilon}
    offers = [
        f"{about + str(size) if size else 'none at all'} within --epsilon {float(each):g}"
        for size, each in reversed(buys.items())
    ]
    if not offers:
        return f"{why} No shorter subset that was tried is within --epsilon {float(_EPSILONS[-1])}."
    return f"{why} Fewer attributes would do: {', '.join(offers)}."


def _percent(share: Fraction) -> str:
    return f"{float(f'{100 * float(share):.2g}'):f}".rstrip("0").rstrip(".") + "%"


@dataclass(frozen=True)
class Check(Displayed):
    attributes: list[str]
    measure: str
    value: float
    lost: float
    good: bool
    spare: list[str]
    """The attributes that could go, each by itself, and leave a good subset. By cost, it must cost no more."""

    @classmethod
    def of(cls, method: Method, attributes: Names) -> "Check":
        codebook = method.counter.codebook
        score = method.score(subset := codebook.subset(attributes, "--check"))
        spare = [
            place
            for place, smaller in greedy.without_each(method, subset).items()
            if method.accepts(smaller) and (not method.least_only or at_most(smaller.value, score.value))
        ]
        figures = score.value, float(method.lost(score)), method.accepts(score)
        return cls(codebook.names(subset), method.measure, *figures, codebook.names(spare))

    def blocks(self) -> Blocks:
        yield f"{', '.join(self.attributes) or '(none)'}: {'good' if self.good else 'not good'}"
        yield f"{self.measure}: {number(self.value)}"
        spare = ", ".join(self.spare)
        yield f"Each of these could go: {spare}" if spare else "No attribute can go."

    def to_dict(self) -> dict[str, object]:
        return dict(vars(self))
