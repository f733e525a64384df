"""A matching model as people read it."""

from itertools import count
from typing import Any, NoReturn

from sqlrough.errors import SqlroughError, listing
from sqlrough.models import MatchingModel
from sqlrough.results.blocks import Blocks, Grid, number


class MatchingView:
    def __init__(self, model: MatchingModel) -> None:
        self._model = model
        self.attributes = list(dict.fromkeys(spec.name for spec in model.features))

    def blocks(self) -> Blocks:
        fitted, rows = self._model, sum(self._model.class_sizes)
        relation, smoothing = fitted.settings.relation.name, number(float(fitted.smoothing))
        yield f"A matching model, learnt from {rows:,} rows under {relation}, with smoothing {smoothing}"
        if fitted.loo_loss is not None:
            loss = fitted.loo_loss / rows
            yield f"Leave-one-out loss: {loss:.4g} a row. The model was chosen by it; evaluate is fairer."
        names = [listing(dict.fromkeys(fitted.features[n].name for n in view.features), 5) for view in fitted.views]
        quorums = [f"{view.quorum} of {len(view.features)}" for view in fitted.views]
        yield Grid(["view", "match", "attributes"], zip(count(1), quorums, names, strict=False), ">><")

    def to_dict(self) -> dict[str, Any]:
        fitted = self._model
        specs = [{"name": spec.name, "bins": spec.cuts and str(spec.cuts)} for spec in fitted.features]
        return {
            "relation": fitted.settings.relation.name,
            "views": [
                {"attributes": [specs[n] for n in view.features], "quorum": view.quorum, "delta": view.delta.shown}
                for view in fitted.views
            ],
            "smoothing": float(fitted.smoothing),
            "loo_loss": fitted.loo_loss,
        }

    def cautions(self) -> list[str]:
        return ["A matching model holds its training rows' values, and so does its SQL. Guard both like the table."]

    def plot(self) -> NoReturn:
        raise SqlroughError("A matching model has no points to plot. Fit it with model='scorecard'.")
