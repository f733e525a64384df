"""The product's own searches and cache, with the scoring done by Numba or NumPy instead of SQL."""

import math
from collections.abc import Sequence
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from baselines import numba_class_counts

from sqlrough import Monitor
from sqlrough.reducts import genetic, greedy
from sqlrough.reducts.criterion import Criterion, Score
from sqlrough.reducts.history import SearchConstraints
from sqlrough.reducts.methods.cost import Cost
from sqlrough.reducts.methods.entropy import Entropy
from sqlrough.reducts.methods.monotone import Monotone
from sqlrough.reducts.methods.positive import Positive
from sqlrough.theory import Delta, Subset


class Counter:
    """Each row's granule by class, at the default losses."""

    def __init__(self, frame: pd.DataFrame, delta: Delta | None) -> None:
        """With no δ, the relation is dominance."""
        frame = frame.sort_values(frame.columns[-1])
        self.delta, self.names, self.rows = delta, list(frame.columns[:-1]), len(frame)
        labels = pd.factorize(frame.iloc[:, -1], sort=True)[0]
        self.starts = np.searchsorted(labels, np.arange(labels.max() + 2))
        self.classes = np.eye(labels.max() + 1, dtype="float32")[labels]
        self.codes = np.array([pd.factorize(frame[name], sort=True)[0] for name in self.names], "uint8")
        self.hot = [np.eye(codes.max() + 1, dtype="float32")[codes] for codes in self.codes]

    def __call__(self, subset: Subset) -> np.ndarray:
        if self.delta is None:
            return numba_class_counts(self.codes[sorted(subset)], self.starts)
        hot = np.hstack([np.zeros((self.rows, 1), "float32"), *(self.hot[place] for place in subset)])
        matching = hot @ hot.T >= self.delta.quorum(len(subset))
        return (matching.astype("float32") @ self.classes).astype("int64")


def _scored_by(counter: Counter, kind: type[Criterion]) -> Any:
    everything = frozenset(range(len(counter.names)))
    whole = counter(everything)
    decided = 4 * whole >= 3 * whole.sum(axis=1, keepdims=True)

    def score(subset: Subset) -> Score:
        counts = whole if subset == everything else counter(subset)
        sizes = counts.sum(axis=1, keepdims=True)
        if kind is Entropy:
            return Score(float((sizes * np.log2(sizes)).sum() / counter.rows), int(sizes.sum()))
        positive = 4 * counts >= 3 * sizes
        if kind is Positive:
            return Score(positive.sum() / counter.rows, int((positive.any(axis=1) != decided.any(axis=1)).sum()))
        if kind is Monotone:
            return Score(int((decided & ~positive).sum()), int(((1 << 30) - (counts << 30) // sizes)[decided].sum()))
        share = counts / sizes
        return Score(math.fsum(np.where(positive, 4 - 4 * share, np.where(share <= 0.25, 4 * share, 1)).sum(axis=0)))

    class Baseline(kind):  # type: ignore[valid-type,misc]
        def __init__(self) -> None:
            self.known, self.everything, self.epsilon, self.required_rows = (
                {},
                everything,
                Fraction(0),
                int(decided.sum()),
            )
            self.monotone, self.ceiling = kind is Entropy, score(everything).value
            self.engine, self.counter = SimpleNamespace(monitor=Monitor()), SimpleNamespace(rows=counter.rows)
            self.positive = int(decided.sum())
            self.planner = SimpleNamespace(delta=counter.delta)
            self.whole = SimpleNamespace(summary=SimpleNamespace(pairs=int(whole.sum())))

        def _score(self, batch: dict[int, Subset]) -> None:
            self.known.update({subset: score(subset) for subset in batch.values()})

    return Baseline()


def _names(counter: Counter, subset: Subset) -> Sequence[str]:
    return [counter.names[place] for place in sorted(subset)]


def dominance_reduct(frame: pd.DataFrame, method: str) -> Sequence[str]:
    counter = Counter(frame, None)
    criterion = _scored_by(counter, Entropy if method == "entropy" else Positive)
    return _names(counter, criterion.search(SearchConstraints(), 0).subset)


def least_cost_reduct(frame: pd.DataFrame, delta: float) -> Sequence[str]:
    counter = Counter(frame, Delta.parse(delta))
    start = greedy.by_rows_lost(_scored_by(counter, Monotone), SearchConstraints()).subset
    return _names(counter, genetic.least_cost(_scored_by(counter, Cost), [start], SearchConstraints(), 0).subset)
