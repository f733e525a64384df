"""A method is a criterion with its search, its significance and its core."""

from fractions import Fraction

from sqlrough.engines import Rel
from sqlrough.granules import Cases, Granules, Planner, Summary
from sqlrough.reducts import greedy
from sqlrough.reducts.criterion import Criterion
from sqlrough.reducts.history import SearchConstraints, SearchHistory
from sqlrough.theory import Subset


class Method(Criterion):
    measure: str
    """What its score is called."""

    def search(self, constraints: SearchConstraints, seed: int) -> SearchHistory:
        return greedy.by_ranking(self, self.significance(self.everything), constraints)

    def significance(self, reduct: Subset) -> dict[int, float]:
        """For every attribute. Unless overridden, how far the measure of all attributes moves without it."""
        return {place: abs(rise) for place, rise in self.rises(self.everything).items()}

    def rises(self, subset: Subset) -> dict[int, float]:
        """For every attribute, how far the subset's measure rises without it."""
        base, removals = self.score(subset), greedy.without_each(self, subset)
        return {place: removals.get(place, base).value - base.value for place in sorted(self.everything)}

    def core(self, good: Subset) -> Subset | None:
        """The attributes that all the others cannot do without, where that is known. They lie in any good subset."""
        removals = greedy.without_each(self, self.everything, good) if self.monotone else {}
        return frozenset(place for place in removals if not self.accepts(removals[place])) if self.monotone else None

    def tradeoff(self, reduct: Subset, constraints: SearchConstraints) -> list[Subset]:
        """From short to long, each subset scored so far that loses less than every shorter one."""
        seen = (subset for subset in [*self.known, reduct, self.everything] if constraints.keep <= subset)
        lost, front = {subset: self.lost(self.score(subset)) for subset in seen}, list[Subset]()
        for subset in sorted(lost, key=lambda each: (len(each), lost[each], sorted(each))):
            if not front or lost[subset] < lost[front[-1]]:
                front.append(subset)
        return front


class RegionMethod(Method):
    """A method of `reduce`, which holds subsets against the `whole` table's granules."""

    name: str
    significance_is: tuple[str, str]
    """What significance measures, and what the attribute is dropped from."""
    slow = False
    """Whether its search takes long even under plain equality."""

    def __init__(self, whole: Granules, epsilon: Fraction) -> None:
        self.whole = whole
        super().__init__(whole.counter, self.find_cases(), epsilon, self.find_planner())

    def find_cases(self) -> Cases:
        return Cases(self.table("score/cases"), sizes=False)

    def find_planner(self) -> Planner:
        return self.whole.counter.planner

    def table(self, template: str, **more: object) -> Rel:
        return self.whole.counter.engine.table(
            template, words=self.whole.counter.codebook.words, **self.whole.form, **more
        )

    @staticmethod
    def why_empty(after: Summary) -> str:
        """Why no attribute is needed, although they tell rows apart."""
        if after.boundary < after.rows and after.positive:
            return "one class holds a share of at least α, so every row is positive with no attribute at all"
        return "all attributes decide no row that the class shares alone do not decide as well"


def share(part: float, whole: float) -> Fraction:
    return Fraction(part) / Fraction(whole) if whole else Fraction(part > 0)
