"""The card of a subset of attributes: those of a study's tables that read no others, with their points learnt anew."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from sqlrough.models.scorecard.grids import Grouping, evidence
from sqlrough.models.scorecard.solver import Solution, tables_of
from sqlrough.models.scorecard.study import Study
from sqlrough.models.scorecard.terms import Term
from sqlrough.theory import Subset

_VARIANCE_FACTORS = (1, 4, 16)
"""A table that shared its work with others may need larger points by itself."""
_TOLERANCE = 5e-4
_CLOSE = 0.06
"""The share of the whole card's saving within which a subset's card is worth refining."""


@dataclass(frozen=True, eq=False)
class Trial:
    subset: Subset
    terms: dict[int, Term]
    """By their place among all tables. The base is first."""
    learnt_loss: float
    held_out_loss: float
    """Both are log losses."""

    def strength(self, attribute: int) -> float:
        return round(sum(term.strength for term in self.terms.values() if attribute in attributes_of(term)), 2)


def attributes_of(term: Term) -> Subset:
    return frozenset(each.axis.feature for each in term.grid)


class SubsetCards:
    def __init__(self, study: Study) -> None:
        self._study, self._chosen = study, dict(enumerate(study.chosen.terms))
        self._further_places = count(len(self._chosen))
        self.reads = list(map(attributes_of, study.chosen.terms))
        """The attributes of each table."""
        self._scanned = study.rows(study.sample, "true")
        self.learnt_from: Subset = frozenset().union(*self.reads)
        places = {id(term.grid): place for place, term in self._chosen.items()}
        fitted = {places[id(term.grid)]: term for term in study.terms}
        learnt_loss, loss = (side.loss(tables_of(study.terms)) for side in (study.learnt, study.held_out))
        self.whole = Trial(self.learnt_from, fitted, learnt_loss, loss)
        """The card of all attributes, which is `fit`'s: without copies, noise and the tables that do not pay."""
        self.empty = self._solved(frozenset(), {0: Term.base(self._chosen[0].counts)}, 0)
        self._close = loss + _CLOSE * (self.empty.held_out_loss - loss)

    def widened(self, trial: Trial, subset: Subset) -> Trial:
        if self.learnt_from <= subset:
            return replace(self.whole, subset=subset)
        terms = {n: trial.terms.get(n, term) for n, term in self._chosen.items() if self.reads[n] <= subset}
        if terms.keys() == trial.terms.keys():
            return replace(trial, subset=subset)
        return self._solved(subset, terms, self._close)

    def without(self, trial: Trial, attribute: int, anew: bool, stand_in: int | None = None) -> Trial:
        """Unless the points are learnt `anew`, nothing makes up for it, and the learnt rows' loss is an estimate."""
        subset, terms = trial.subset - {attribute}, trial.terms
        terms = terms if stand_in is None else self._read_through(terms, attribute, stand_in)
        terms = {place: term for place, term in terms.items() if attribute not in attributes_of(term)}
        if anew and terms.keys() != trial.terms.keys():
            return self._solved(subset, terms, self._close)
        loss = self._study.held_out.loss(tables_of(list(terms.values())))
        return Trial(subset, terms, trial.learnt_loss + trial.strength(attribute), loss)

    def evidence(self, trial: Trial) -> dict[int, float]:
        """For each table that reads another attribute, the log Bayes factor for adding it, on both sides' rows."""
        own, echo, found = trial.terms, self._study.echo, {}
        sums = self._scanned.sums([(t.grid, t.points * (n in own)) for n, t in (self._chosen | own).items()])
        for place, term in self._chosen.items():
            if not self.reads[place] <= trial.subset:
                slopes = term.patterns.T @ sums.slopes[place] / echo
                stiffness = (term.patterns**2).T @ sums.curvatures[place] / echo
                factors = (evidence(slopes, stiffness, each * term.variance).sum() for each in _VARIANCE_FACTORS)
                found[place] = round(float(max(factors)), 3)
        return found

    @cached_property
    def singles(self) -> dict[int, Term]:
        """Each attribute's own table, unless it has several, as a set has."""
        found = [(term.grid[0].axis.feature, term) for term in self._chosen.values() if len(term.grid) == 1]
        times = Counter(attribute for attribute, _ in found)
        return {attribute: term for attribute, term in found if times[attribute] == 1}

    def _read_through(self, terms: dict[int, Term], attribute: int, stand_in: int) -> dict[int, Term]:
        """With twins of an attribute's tables, in which the stand-in's values lie where their usual partners did."""
        old, new = self.singles[attribute].grid[0], self.singles[stand_in].grid[0]
        partners = self._study.learnt.counts([(new, old)])[0].sum(axis=1).reshape(new.size, old.size).argmax(axis=1)

        def moved(each: Grouping) -> Grouping:
            if each.number != old.number:
                return each
            return Grouping(new.number, new.axis, tuple(each.codes[code] for code in partners), each.size)

        twins = [replace(t, grid=tuple(map(moved, t.grid))) for t in terms.values() if attribute in attributes_of(t)]
        return terms | {next(self._further_places): twin for twin in twins}

    def _solved(self, subset: Subset, terms: dict[int, Term], close: float) -> Trial:
        """Variances are learnt anew only if the held-out loss comes below `close`, where that may decide."""
        study = self._study
        solved = Solution(study.learnt, list(terms.values()), _TOLERANCE)
        if (held_out_loss := study.held_out.loss(tables_of(solved.terms))) < close:
            solved = solved.updated(study.chosen.boost)
            held_out_loss = study.held_out.loss(tables_of(solved.terms))
        return Trial(subset, dict(zip(terms, solved.terms, strict=True)), solved.loss, held_out_loss)
