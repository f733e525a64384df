"""Choosing a card's tables: one for each attribute, then those of several attributes that held-out rows confirm."""

import math
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import combinations

import numpy as np

from sqlrough.models.axis import Axis
from sqlrough.models.scorecard.grids import Array, Grid, Grouping, Merging, best_cuts, in_few_parts
from sqlrough.models.scorecard.relatedness import later_copies
from sqlrough.models.scorecard.rows import Rows
from sqlrough.models.scorecard.scored import VARIANCES, Scored
from sqlrough.models.scorecard.solver import Solution, tables_of
from sqlrough.models.scorecard.terms import Term

_MOST_AXES = 120
"""Of more, only those that say the most by themselves are learnt from."""
_FIRST_VARIANCE = 0.1
_MOST_RANGES = {2: 10, 3: 5, 4: 3}
"""Of each axis, by how many a table has."""
_MOST_COMBINED, _MOST_GROWN, _NEW_IN_TURN, _MOST_TURNS, _PATIENCE = 24, 8, 6, 12, 2
_PARTS_SCREENED, _MOST_SCREENED = 4, 12_000_000
"""Of each axis, and rows times pairs of axes, when all pairs are looked at."""
_MOST_IN_TRIPLES = 10
_LEAST_EVIDENCE, _STRONG_EVIDENCE, _PLAIN_EVIDENCE = 1.0, 4.0, 10.0
"""Log Bayes factors: for a table to be tried, for a card to be more than noise, and for three attributes at once."""
_LEAST_GAIN, _LEAST_GAIN_OF_BOOST = 0.001, 0.05
"""Shares of the held-out log loss."""
_CLEAR_HARM, _LUCK = 2.0, 3.0
"""In log loss: what a table may cost the held-out rows, and what noise may seem to save."""
_MOST_BOOSTS = 5
_SOME_ECHO, _MOST_DISTRUST = 1.2, 4


class Selection:
    """`terms` are learnt from the `learnt` rows alone, and start with the base. For `echo`, see `Rows.echo`."""

    def __init__(self, axes: Sequence[Axis], learnt: Rows, held_out: Rows, echo: float, timed: bool) -> None:
        self._learnt, self._held_out, self.boost = learnt, held_out, 1 / min(echo, _MOST_DISTRUST)
        self._echo, self.copies = echo, dict[int, int]()
        """For each axis that is a copy, the one that was combined in its place."""
        grids: list[Grid] = [(Grouping.whole(*each),) for each in enumerate(axes)]
        sizes, *counts = learnt.counts([(), *grids])
        singles = [Term.of(*each, _FIRST_VARIANCE) for each in zip(grids, counts, strict=True)]
        alone = np.array([term.evidence_alone((0.001, 0.003, *VARIANCES), echo) for term in singles], ndmin=2)
        kept = sorted(
            np.argsort(-alone.max(axis=1, initial=0).round(6), kind="stable")[: min(len(singles), _MOST_AXES)]
        )
        base = Term.base(sizes)
        self.held_out_loss = unaided = held_out.loss(tables_of([base]))
        self.terms, self.loss = [base, *(singles[n] for n in kept if singles[n].weights.size)], 0.0

        if self.terms[1:]:
            self._takes(Solution(learnt, self.terms).updated(self.boost, 3), -math.inf)
            # Rows that repeat a case, or that are older than those to come, are less evidence than they seem.
            wary = not self._rescale(2, _LEAST_GAIN_OF_BOOST) and (echo > _SOME_ECHO or timed)
            if wary:
                self._rescale(1 / 2, _LEAST_GAIN)
            self._combine()
            if wary:
                self._rescale(1 / 2, _LEAST_GAIN)
            in_sample = max(alone.max() - math.log(len(alone)), alone.sum(axis=0).max())
            if max(in_sample, (unaided - self.held_out_loss) / echo) < _STRONG_EVIDENCE:
                self.terms, self.held_out_loss = [base], unaided

    def needed(self) -> list[Term]:
        """Without noise, and without copies, which would share their points and give one reason twice."""
        terms = self._without(self.terms, self.copies.keys(), _CLEAR_HARM)
        return self._without(terms, self._noise(terms), _LUCK * self._echo)

    def _noise(self, terms: list[Term]) -> Set[int]:
        """The axes that do not plainly matter, if they show no clear sign even together.

        Where some of them do, the others tend to have small effects too, which add up.
        """
        found = defaultdict[int, float](float)
        for term in terms:
            for each in term.grid:
                found[each.number] += round(term.evidence_learnt(self._echo), 3)
        doubtful = {number: each for number, each in found.items() if each < _PLAIN_EVIDENCE}
        return doubtful.keys() if len(doubtful) < len(found) and sum(doubtful.values()) < _LUCK else set()

    def _without(self, terms: list[Term], axes: Set[int], most_harm: float) -> list[Term]:
        """The terms that read none of these axes, unless held-out rows need them."""
        rest = [term for term in terms if not any(each.number in axes for each in term.grid)]
        if len(rest) == len(terms):
            return terms
        rest = Solution(self._learnt, rest).updated(self.boost).terms
        harm = self._held_out.loss(tables_of(rest)) - self.held_out_loss
        return rest if harm < most_harm else terms

    def _takes(self, solved: Solution, gain: float) -> bool:
        """It becomes the card if it lowers the held-out log loss by the share `gain`."""
        check = self._held_out.loss(tables_of(solved.terms))
        if better := gain == -math.inf or check < self.held_out_loss * (1 - gain):
            self._solved, self.terms, self.loss, self.held_out_loss = solved, solved.terms, solved.loss, check
        return better

    def _rescale(self, factor: float, gain: float) -> bool:
        """Where classes are cleanly apart, larger points do better than the rows can prove."""
        before = self.boost
        for _ in range(_MOST_BOOSTS):
            if not self._takes(self._solved.updated(self.boost * factor), gain):
                break
            self.boost *= factor
        return self.boost != before

    def _harmful(self, terms: list[Term]) -> list[Term]:
        """Tables of several attributes that clearly save the held-out rows less than half of what they promise.

        Rows that are alike by chance, such as those of one day's weather, make evidence that new rows do not bear out.
        """
        sums = self._held_out.sums(tables_of(terms))
        return [
            term
            for term, slopes, curvatures in zip(terms, sums.slopes, sums.curvatures, strict=True)
            if term.grid[1:] and (slopes * term.points - curvatures * term.points**2 / 4).sum() > _CLEAR_HARM
        ]

    def _worth_combining(self) -> list[Term]:
        """The strongest tables of one axis, and those of the rest that clearly matter in pairs. One copy is enough."""
        singles = sorted(self.terms[1:], key=lambda term: -round(term.strength, 3))
        if len(singles) > _MOST_COMBINED:
            groupings = [in_few_parts(term.grid[0], term.counts, _PARTS_SCREENED) for term in singles]
            rows = self._learnt.thinned(_MOST_SCREENED // (len(singles) ** 2 * self._learnt.columns) + 1)
            scored = rows.scored(tables_of(self.terms), [each.number for each in groupings])
            found = scored.evidence_for_pairs(groupings, self._echo)
            clear = [pair for pair in found if found[pair] > math.log(len(found)) + _STRONG_EVIDENCE]
            pairs = sorted(clear, key=lambda pair: -round(found[pair], 3))[:_NEW_IN_TURN]
            singles = [each for n, each in enumerate(singles) if n < _MOST_COMBINED or any(n in pair for pair in pairs)]
        numbers = [term.grid[0].number for term in singles]
        self.copies = {numbers[copy]: numbers[of] for copy, of in later_copies(self._learnt, singles).items()}
        return [term for term in singles if term.grid[0].number not in self.copies]

    def _combine(self) -> None:
        singles = self._worth_combining()
        coarse = dict(zip(_MOST_RANGES, coarsened(singles, *_MOST_RANGES.values()), strict=True))
        terms, failures, refuted = self.terms, 0, set[tuple[int, ...]]()
        for turn in range(_MOST_TURNS if singles[1:] else 0):
            self._learnt.engine.monitor.progress("Adding tables", turn, _MOST_TURNS)
            grown = sorted((term for term in terms if 1 < len(term.grid) < 4), key=lambda term: -term.strength)
            parents = [{each.number for each in term.grid} for term in grown[:_MOST_GROWN]]
            keys = {*combinations(sorted(coarse[2]), 2), *(tuple(sorted({*p, a})) for p in parents for a in coarse[2])}
            grids = [tuple(coarse[len(key)][number] for number in key) for key in sorted(keys - refuted)]
            if not turn:  # three attributes can matter together although no two of them do
                triples = combinations(sorted(list(coarse[4])[:_MOST_IN_TRIPLES]), 3)
                grids += (tuple(coarse[4][number] for number in key) for key in triples)
            if not (added := self._new_terms(terms, grids, singles, not turn)):
                break
            self._takes(solved := Solution(self._learnt, [*terms, *added]).updated(self.boost), _LEAST_GAIN)
            if harmful := self._harmful(solved.terms):
                refuted.update(tuple(each.number for each in term.grid) for term in harmful)
                solved = Solution(self._learnt, [term for term in solved.terms if term not in harmful])
                self._takes(solved, _LEAST_GAIN)
            terms = solved.terms
            if (failures := failures + (terms is not self.terms)) == _PATIENCE:
                break
        self._learnt.engine.monitor.progress("Adding tables", _MOST_TURNS, _MOST_TURNS)

    def _new_terms(self, terms: list[Term], grids: list[Grid], singles: list[Term], first: bool) -> list[Term]:
        """For the few of these grids that have the most evidence beside the `terms`."""
        rows = {term.grid[0].number: term.counts.sum(axis=1) for term in singles}
        scored = self._learnt.scored(tables_of(terms), list(rows))
        found = list(zip(scored.evidence(grids, self._echo), grids, strict=True))
        if first:  # a table of three must then show far more than any pair does
            of_pairs = max([_PLAIN_EVIDENCE, *(4 * each for (each, _), grid in found if len(grid) == 2)])
            found = [each for each in found if len(each[1]) == 2 or each[0][0] > of_pairs]
        best = sorted(found, key=lambda each: -round(each[0][0], 3))[:_NEW_IN_TURN]
        least = max([_LEAST_EVIDENCE, *(each / 10 for (each, _), _ in best)])
        if not (new := [(grid, variance * min(self.boost, 1)) for (each, variance), grid in best if each > least]):
            return []
        cut = dict(_recut(scored, new, rows))
        return [Term.of(*each, cut[each[0]]) for each in zip(cut, self._learnt.counts(list(cut)), strict=True)]


def coarsened(singles: Sequence[Term], *parts: int) -> list[dict[int, Grouping]]:
    """Each axis in ever fewer parts. Ranges follow both its own points and the rows, since it may not matter alone."""
    found: list[dict[int, Grouping]] = [{} for _ in parts]
    for term in singles:
        [grouping], values, weights, rows = term.grid, term.points, term.curvatures, term.counts.sum(axis=1)
        if grouping.axis.ordered:
            spread = math.sqrt(2 * term.strength / (weights.sum() + 1e-9)) + 0.05
            rank = (rows.cumsum() - rows / 2) / rows.sum() * math.sqrt(12)  # so that its own spread is 1
            values, weights = np.column_stack([values, rank * spread]), np.column_stack([weights, weights.sum(axis=1)])
        merging = Merging(grouping.axis, values, weights)
        for each, most in zip(found, parts, strict=True):
            each[grouping.number] = grouping.then(merging.codes(most))
    return found


def _recut(scored: Scored, tables: list[tuple[Grid, float]], rows: dict[int, Array]) -> list[tuple[Grid, float]]:
    """Each axis in turn is cut anew, where what is left to explain changes."""
    tables = list(tables)
    for place in range(max(len(grid) for grid, _ in tables)):
        own = {n: grid for n, (grid, _) in enumerate(tables) if place < len(grid)}
        fine = [(Grouping.whole(g[place].number, g[place].axis), *g[:place], *g[place + 1 :]) for g in own.values()]
        sums = scored.derivatives(fine)
        for (n, grid), (whole, *_), *both in zip(own.items(), fine, *sums, strict=True):
            slopes, curvatures = (each.reshape(whole.size, -1) for each in both)
            codes = best_cuts(whole.axis, slopes, curvatures, rows[whole.number], tables[n][1], _MOST_RANGES[len(grid)])
            tables[n] = (*grid[:place], whole.then(codes), *grid[place + 1 :]), tables[n][1]
    return tables
