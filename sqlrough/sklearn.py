"""scikit-learn estimators: a three-way classifier, and a feature selector that keeps a reduct."""

import warnings
from typing import Any, Self

import numpy as np
import pandas as pd

from sqlrough.api.analysis import Analysis
from sqlrough.api.table import Table, load
from sqlrough.columns.learnable import for_learning
from sqlrough.errors import import_extra
from sqlrough.theory import Loss, Names, Number, Region, header_names

import_extra("sklearn", "sklearn")

from sklearn.base import BaseEstimator, ClassifierMixin  # noqa: E402
from sklearn.feature_selection import SelectorMixin  # noqa: E402
from sklearn.utils.multiclass import check_classification_targets  # noqa: E402
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data  # noqa: E402

_DECISION, _WEIGHT = "(class)", "(weight)"


class _Estimator(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """A DataFrame keeps its types; anything else is numbers."""
        X = validate_data(
            self, X, reset=reset, skip_check_array=isinstance(X, pd.DataFrame), ensure_all_finite="allow-nan"
        )
        return pd.DataFrame(X).set_axis(self._names(), axis=1).reset_index(drop=True)

    def _names(self) -> list[str]:
        return list(getattr(self, "feature_names_in_", [f"x{place}" for place in range(self.n_features_in_)]))

    def _table(self, X: Any, y: Any, sample_weight: Any) -> Table:
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        frame, y = self._frame(X, reset=True), column_or_1d(y, warn=True)
        check_consistent_length(frame, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        # An array's columns are measurements. Naming them in a schema keeps one that looks like an identifier.
        schema: dict[str, Any] = {"columns": {} if hasattr(self, "feature_names_in_") else {name: {} for name in frame}}
        frame[_DECISION] = codes
        if sample_weight is not None:
            check_consistent_length(frame, weights := column_or_1d(sample_weight))
            frame[_WEIGHT] = weights
        return load(frame, decision=_DECISION, weight=None if sample_weight is None else _WEIGHT, schema=schema)

    def _analysis(self, table: Table) -> Analysis:
        target = None if self.target is None else list(self.classes_).index(self.target)
        return Analysis(
            table,
            relation=self.relation,
            delta=self.delta,
            bins=self.bins,
            target=target,
            loss=self.loss,
            radius=self.radius,
        )


class ThreeWayClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """`predict` always names the likeliest class, as scikit-learn expects. `decide` may defer.

    It learns a scorecard, unless `model` is "matching", a part of the papers' model is given, or rows are under 100.
    """

    def __init__(
        self,
        relation: str | None = None,
        delta: Number | None = None,
        bins: int | str | None = "auto",
        target: object = None,
        loss: Loss | str | None = None,
        smoothing: Number | None = None,
        model: str | None = None,
        seed: int = 0,
        review_share: Number | None = None,
        actions: Names | None = None,
        radius: Number | None = None,
    ) -> None:
        self.radius = radius
        self.model, self.seed, self.review_share, self.actions = model, seed, review_share, actions
        self.relation, self.delta, self.bins = relation, delta, bins
        self.target, self.loss, self.smoothing = target, loss, smoothing

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        with self._table(X, y, sample_weight) as table:
            if self.target is not None and len(self.classes_) > 2:
                raise ValueError("With a target there can be only two classes. Pass y == target as y.")
            options = {name: getattr(self, name) for name in ("model", "seed", "smoothing", "review_share", "actions")}
            self.model_ = self._analysis(table).fit(**options)
        return self

    def predict_proba(self, X: Any) -> Any:
        """The confidences. A row with no evidence gets the classes' shares of the training rows."""
        lines, sizes = self._lines(X, per_class=True), np.array(self.model_.fitted.class_sizes)
        labels = self.model_.fitted.labels
        confidences = lines["confidence"].to_numpy(float).reshape(-1, len(labels))
        confidences = np.where(np.isnan(confidences), (sizes / sizes.sum())[: confidences.shape[1]], confidences)
        if self.target is not None:
            confidences = np.where(self.classes_ == self.target, confidences, 1 - confidences)
        else:  # a class whose rows all weigh nothing is not in the model
            confidences = confidences @ np.eye(len(self.classes_))[list(map(int, labels))]
        return confidences / confidences.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def decide(self, X: Any) -> Any:
        """With a target: accept, defer or reject. Without: the class, or None where the row is undecided."""
        lines = self._lines(X, per_class=False)
        if self.target is not None:
            words = {str(region): self.model_.fitted.concepts.words(region) for region in Region}
            return lines["region"].map(words).to_numpy(object)
        classes = self.classes_.astype(object)[lines["class"].fillna(0).to_numpy(int)]
        return np.where(lines["region"] == "positive", classes, np.array(None))

    def _lines(self, X: Any, per_class: bool) -> pd.DataFrame:
        check_is_fitted(self)
        # Tools such as partial dependence fill a column with one value on purpose, so no batch is refused.
        with self.model_.read(self._frame(X, reset=False)) as table:
            return self.model_.predict(table, per_class=per_class, allow_drift=True).df()


class ReductSelector(SelectorMixin, _Estimator):  # type: ignore[misc]
    """It keeps the predictive reduct, unless a part of the papers' model is given or rows are under 100."""

    def __init__(
        self,
        method: str | None = None,
        epsilon: Number | None = None,
        relation: str | None = None,
        delta: Number | None = None,
        bins: int | str | None = "auto",
        target: object = None,
        loss: Loss | str | None = None,
        seed: int = 0,
        radius: Number | None = None,
    ) -> None:
        self.method, self.epsilon, self.seed, self.radius = method, epsilon, seed, radius
        self.relation, self.delta, self.bins, self.target, self.loss = relation, delta, bins, target, loss

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        with self._table(X, y, sample_weight) as table:
            learnable = Table(for_learning(table.typed, named=False)[0])
            reduct = self._analysis(learnable).reduce(self.method, epsilon=self.epsilon, seed=self.seed)
            names = header_names(self._names())
            if not reduct.reduct:  # the next step could not be fitted
                warnings.warn(f"{reduct.own_notes[0]} So all attributes are kept.", stacklevel=2)
            self.support_ = np.isin(names, reduct.reduct or learnable.attributes)
            self.significance_ = np.array([reduct.significance.get(name, 0.0) for name in names])
        return self

    def transform(self, X: Any) -> Any:
        """A DataFrame stays one, so that the next step still knows its columns' names and types."""
        if not isinstance(X, pd.DataFrame):
            return super().transform(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        return X.loc[:, self.get_support()]

    def _get_support_mask(self) -> Any:
        check_is_fitted(self)
        return self.support_
