"""The predictive reduct: few attributes whose scorecard does as well on held-out rows as any that was seen.

Attributes come in the order of the evidence for them. Held-out rows say when there are enough, and which can go again.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import product

from sqlrough.errors import SqlroughError
from sqlrough.models.confidences import HeldOut, outcomes_of
from sqlrough.models.scorecard import relatedness
from sqlrough.models.scorecard.study import Study
from sqlrough.models.scorecard.subsets import SubsetCards, Trial
from sqlrough.reducts.history import Move, SearchConstraints
from sqlrough.theory import Subset

_ONE_MORE_FOR_EVERY = {True: 5, False: 3}
"""A step adds an attribute for each so many that there are, by whether any has clear evidence. So steps are few."""
_MOST_RELEARNT = 16
"""Dropping one of more attributes is tried without learning the others' points anew."""
_CLEAR_EVIDENCE, _SIGN_OF_PREDICTING = 3.0, 5.0
"""Log Bayes factors."""
_RELATED, _CLOSELY_RELATED, _COPY = 0.25, 0.5, 0.85
"""Cramér's V for an attribute to be redundant: if the reduct takes its evidence away, if not, and if it has none."""
_MOST_COMPARED, _MOST_AT_ONCE = 12, 4
_SHARE_OF_OVERLAP = 0.25
"""Tables that share an attribute find much the same evidence, so all but the strongest count for this much."""
_TRUST_IN_HELD_OUT = 2
"""Few held-out rows can miss a real effect. So what the learnt rows lose by a drop may be only so many times ε."""


class PredictiveSearch:
    def __init__(self, study: Study, constraints: SearchConstraints, epsilon: Fraction) -> None:
        self._study, self._constraints, self._epsilon = study, constraints, float(epsilon)
        self.cards = cards = SubsetCards(study)
        self._scored = study.beyond_sample(study.chosen.terms)[1] if study.drawn.times else study.held_out
        self.held_out_rows = int(study.held_out.counts([()])[0].sum())
        if not self.held_out_rows:
            raise SqlroughError("No rows can be held out, since they all have one id. See --id and --method.")
        self._least_loss = min(cards.empty.held_out_loss, cards.whole.held_out_loss)
        learnt_saving = (cards.empty.learnt_loss - cards.whole.learnt_loss) / study.echo
        self._clear_loss = max(_CLEAR_EVIDENCE, self._epsilon * learnt_saving)
        self._most_rise = _TRUST_IN_HELD_OUT * self._clear_loss * study.echo
        self._evidence: dict[Trial, dict[int, float]] = {}
        self.moves: list[tuple[Move, Trial]] = []
        self._removals: dict[int, Trial] = {}
        self._take("start", None, cards.widened(cards.empty, constraints.keep))
        self._add()
        self._offer_cheaper_copies()
        self._drop()

    @property
    def result(self) -> Trial:
        return self.moves[-1][1]

    @property
    def estimated(self) -> bool:
        return len(self.result.subset) > _MOST_RELEARNT

    def lost(self, trial: Trial) -> float:
        """The share of the best saving seen that it does not keep."""
        best = self.cards.empty.held_out_loss - self._least_loss
        return (trial.held_out_loss - self._least_loss) / best if best > 0 else 0.0

    def held_out(self, trial: Trial) -> HeldOut:
        study = self._study
        steps = self._scored.steps(study.tables(list(trial.terms.values())), study.concepts.targeted)
        return HeldOut.of(outcomes_of(steps, study.settings), study.settings)

    def significance(self) -> dict[int, float]:
        """The share of the reduct's saving that goes with each of its attributes."""
        own = self.result.held_out_loss
        saving = self.cards.empty.held_out_loss - own
        return {n: max(t.held_out_loss - own, 0) / saving if saving > 0 else 0.0 for n, t in self._removals.items()}

    def dropped(self) -> dict[int, tuple[str, Subset]]:
        """Why each other attribute can go: it is constant, noise, weak, or redundant with one of the reduct."""
        study, cards, result = self._study, self.cards, self.result
        others = sorted(set(range(len(study.table.attributes))) - result.subset)
        strongest = sorted(result.subset, key=lambda each: (-result.strength(each), each))[:_MOST_COMPARED]
        close = relatedness.closeness(study.learnt, cards.singles, list(product(others, strongest)))

        def why(attribute: int) -> tuple[str, Subset]:
            if attribute not in cards.learnt_from:
                return "constant" if study.coding.is_constant(attribute) else "noise", frozenset()
            alone, left = self._beside(cards.empty, attribute), self._beside(result, attribute)
            predicts = max(alone, left) >= _SIGN_OF_PREDICTING
            needed = _COPY if not predicts else _RELATED if 2 * left < alone else _CLOSELY_RELATED
            partner = max(strongest, key=lambda kept: close.get((attribute, kept), 0), default=attribute)
            if close.get((attribute, partner), 0) >= needed:
                return "redundant", frozenset([partner])
            return "weak" if predicts else "noise", frozenset()

        return {attribute: why(attribute) for attribute in others}

    def _beside(self, trial: Trial, attribute: int) -> float:
        """The evidence for adding one attribute."""
        own = (
            e for place, e in self._evidence_at(trial).items() if self.cards.reads[place] - trial.subset == {attribute}
        )
        return max(0.0, *own, 0.0)

    def _evidence_at(self, trial: Trial) -> dict[int, float]:
        if trial not in self._evidence:
            self._evidence[trial] = self.cards.evidence(trial)
        return self._evidence[trial]

    def _good(self, trial: Trial) -> bool:
        return self.lost(trial) <= self._epsilon

    def _take(self, action: str, attribute: int | None, trial: Trial) -> None:
        self._least_loss = min(self._least_loss, trial.held_out_loss)
        self.moves.append((Move(action, attribute, trial.subset), trial))

    def _add(self) -> None:
        """Until a subset has been good and nothing more has clear evidence. The result is the last that is good."""
        whole, monitor = self.cards.learnt_from, self._study.table.engine.monitor
        while not whole <= (last := self.result).subset:
            candidates = self._candidates(last)
            clear = max(candidates.values()) >= self._clear_loss
            if not clear and any(self._good(trial) for _, trial in self.moves):
                break
            monitor.progress("Adding attributes", len(last.subset), len(whole))
            added: Subset = frozenset()
            for more in candidates:
                added |= more
                if len(added) >= len(last.subset) // _ONE_MORE_FOR_EVERY[clear]:
                    break
            self._take("add", min(added) if len(added) == 1 else None, self.cards.widened(last, last.subset | added))
        monitor.progress("Adding attributes", len(whole), len(whole))
        while self.moves[1:] and not self._good(self.result):
            self.moves.pop()

    def _offer_cheaper_copies(self) -> None:
        """A copy has no tables with other attributes, but can take over those of a dearer one that is dropped."""
        axes, price = self._study.coding.axes, self._constraints.price
        for copy, original in ((axes[a].feature, axes[b].feature) for a, b in self._study.chosen.copies.items()):
            if original in (subset := self.result.subset) and copy not in subset and price([copy]) < price([original]):
                self._take("add", copy, replace(self.result, subset=subset | {copy}))

    def _candidates(self, trial: Trial) -> dict[Subset, float]:
        """What each table still needs, with the evidence for that, from the most for its price down."""
        found: dict[Subset, list[float]] = {}
        for place, evidence in self._evidence_at(trial).items():
            found.setdefault(self.cards.reads[place] - trial.subset, []).append(evidence)
        gains = {
            more: max(own) + _SHARE_OF_OVERLAP * sum(max(e, 0) for e in sorted(own)[:-1]) for more, own in found.items()
        }

        def rank(more: Subset) -> tuple[bool, float, list[int]]:
            gain, price = gains[more], float(self._constraints.price(more)) + 1e-9
            return gain < _CLEAR_EVIDENCE, -gain / (price if gain > 0 else 1), sorted(more)

        return {more: gains[more] for more in sorted(gains, key=rank)}

    def _drop(self) -> None:
        """In passes. A removal that fails gives the attribute's significance."""
        cards, engine, stand_ins = self.cards, self._study.table.engine, dict[int, list[int]]()
        for each in self._drop_order(self.result.subset):  # a weak one can go without the others making up for it
            if self.result.strength(each) < self._most_rise and (self.estimated or not self._constraints.prices):
                self._try(each, cards.without(self.result, each, anew=False))
        self._removals.clear()

        def without(attribute: int) -> Trial:
            stand_in = next((other for other in stand_ins.get(attribute, ()) if other in self.result.subset), None)
            return cards.without(self.result, attribute, not self.estimated, stand_in)

        while queue := self._drop_order(self.result.subset - self._removals.keys()):
            while queue:
                before = self.result
                engine.monitor.progress("Dropping attributes", len(self._removals), len(before.subset))
                if not (self.estimated or stand_ins):
                    own = {place: term for place, term in cards.singles.items() if place in before.subset}
                    stand_ins = relatedness.stand_ins(self._study.learnt, own)
                # Once one has had to stay, the stronger ones probably must too, so they are tried side by side.
                for trial in engine.each(without, queue[: min(engine.threads, _MOST_AT_ONCE) if self._removals else 1]):
                    if self.result is before:
                        self._try(queue.pop(0), trial)

    def _drop_order(self, subset: Subset) -> list[int]:
        """The dearest first, and then the weakest."""
        return sorted(subset, key=lambda each: (-self._constraints.price([each]), self.result.strength(each), -each))

    def _try(self, attribute: int, without: Trial) -> None:
        spare = self._good(without) and without.learnt_loss - self.result.learnt_loss < self._most_rise
        if spare and attribute not in self._constraints.keep:
            self._take("drop", attribute, without)
            self._removals.clear()
        else:
            self._removals[attribute] = without
