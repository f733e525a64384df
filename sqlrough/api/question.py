"""A table under one relation and one set of losses, and which model that asks for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from sqlrough.api.learning import Learning
from sqlrough.api.table import Table
from sqlrough.columns.learnable import for_learning
from sqlrough.errors import SqlroughError
from sqlrough.granules import GranuleCounter, Plan, encode
from sqlrough.granules.best_delta import best_delta
from sqlrough.models.learner import Learner, ModelKind, kind_for
from sqlrough.models.matching.fit import Fixed
from sqlrough.reducts.methods import METHODS
from sqlrough.results.predictive import PREDICTIVE
from sqlrough.results.remarks import Remarks, notes_on_reading
from sqlrough.theory import (
    DEFAULT_BINS,
    Loss,
    Names,
    Number,
    Settings,
    choose,
    exact,
    named,
)
from sqlrough.theory.actions import parse_actions

PAPERS_METHOD = "monotone"


class Question:
    def __init__(
        self,
        table: Table,
        *,
        relation: str | None = None,
        delta: Number | None = None,
        target: object = None,
        loss: Loss | str | None = None,
        alpha: Number | None = None,
        beta: Number | None = None,
        confidence: str | None = None,
        bins: int | str | None = "auto",
        missing: str | None = None,
        prefer_low: Names | None = None,
        radius: Number | None = None,
        actions: Names | None = None,
        plan: str = "auto",
    ) -> None:
        if not isinstance(table, Table):
            raise TypeError("Analysis takes a loaded table: pass the source to sqlrough.load first.")
        self.table, self._typed = table, table.typed
        parts = {"relation": relation, "delta": delta, "confidence": confidence, "missing": missing}
        self._papers_options = [name for name, value in parts.items() if value is not None]
        self._papers_options += ["bins"] * (bins != "auto") + ["prefer_low"] * (prefer_low is not None)
        self._auto_delta = str(delta).strip().lower() == "auto"
        self._fixed = Fixed(
            table.attributes_given, delta is not None and not self._auto_delta, bins != "auto", confidence is not None
        )
        delta, bins = 1 if delta is None or self._auto_delta else delta, DEFAULT_BINS if bins == "auto" else bins
        actions = table.typed.actions if actions is None and target is not None else actions
        self._asked = Settings.parse(
            relation or "equality", delta, loss, alpha, beta, target, confidence, bins, missing, actions, radius=radius
        )
        self.prefer_low, self._plan = table.typed.preferring_low(prefer_low), choose(Plan, plan, "plan")
        self._steps: list[str] = []
        for column in table.typed.attributes if self._asked.relation.ordered else ():
            column.require_known_order()

    @property
    def settings(self) -> Settings:
        """With the δ that "auto" comes to."""
        return self.counter.settings if self._auto_delta else self._asked

    @cached_property
    def counter(self) -> GranuleCounter:
        with self._typed.engine.recording() as self._steps:
            counter = GranuleCounter(encode(self._typed, self._asked, self.prefer_low), self._asked, self._plan)
        if self._auto_delta:
            return GranuleCounter(counter.encoded, replace(self._asked, delta=best_delta(counter)), self._plan)
        return counter

    @cached_property
    def remarks(self) -> Remarks:
        return Remarks(self.counter, self._auto_delta)

    @property
    def notes(self) -> list[str]:
        """What a reader of any result should know about how the table was taken."""
        return self.remarks.notes()

    def _ordered_counter(self) -> GranuleCounter:
        return GranuleCounter(
            encode(self._typed, self.settings, self.prefer_low, in_order=True), self.settings, self._plan
        )

    def _kind(
        self, model: str | None, more: Sequence[str] = (), by_thresholds: bool = False, option: str = "--model"
    ) -> ModelKind:
        """`more` parts of the papers' model were named. If the choice is `by_thresholds`, so are α and β."""
        thresholds = ["alpha"] * (by_thresholds and model is None and self._asked.loss is None)
        return kind_for(self._typed, model, [*self._papers_options, *more, *thresholds], option)

    def _method(self, method: str | None, more: Sequence[str] = (), by_thresholds: bool = False) -> str:
        if method is None:
            return PREDICTIVE if self._kind(None, more, by_thresholds) is ModelKind.SCORECARD else PAPERS_METHOD
        if (method := named({name: name for name in (PREDICTIVE, *METHODS)}, method, "--method")) == PREDICTIVE:
            self._kind(ModelKind.SCORECARD, more, option="--method predictive")
        return method

    def _remarks_for_learning(self) -> list[str]:
        """A matching model chooses its own bins and δ."""
        if not self._auto_delta:
            return self.remarks.notes(without="binned")
        counter = GranuleCounter(encode(self._typed, self._asked, self.prefer_low), self._asked)
        return Remarks(counter).notes(without="binned")

    def _deciding(self, review_share: Number | None, actions: Names | None) -> Settings:
        options: dict[str, Any] = self._asked.options() | (
            {} if actions is None else {"actions": list(parse_actions(actions))}
        )
        return (self._asked if actions is None else Settings.parse(**options)).within(review_share)

    def _learning(
        self, model: str | None, seed: int, smoothing: Number | None = None, settings: Settings | None = None
    ) -> Learning:
        amount = None if smoothing is None else exact(smoothing, "--smoothing")
        if amount is not None and amount < 0:
            raise SqlroughError("--smoothing cannot be negative.")
        kind = self._kind(model, ["smoothing"] * (amount is not None))
        table, notes = for_learning(self._typed, self._fixed.attributes)
        learner = Learner(
            kind, settings or self._asked, self.prefer_low, replace(self._fixed, smoothing=amount), int(seed)
        )
        remarks = self._remarks_for_learning() if kind is ModelKind.MATCHING else notes_on_reading(self._typed)
        return Learning(learner, table, [*remarks, *notes])
