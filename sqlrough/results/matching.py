"""A matching model as people read it."""

from collections import Counter
from typing import Any, NoReturn

from sqlrough.errors import SqlroughError
from sqlrough.models import MatchingModel
from sqlrough.models.matching.model import View
from sqlrough.results.blocks import Blocks, Grid, number
from sqlrough.results.words import stakes


def wording(model: MatchingModel, view: View) -> tuple[str, str]:
    """How many must match, and of what. An attribute that is cut in several ways counts once for each."""
    specs = [model.features[number] for number in view.features]
    times = Counter(spec.name for spec in specs)
    names = [f"{s.name} ({s.cuts.count} bins)" if s.cuts and times[s.name] > 1 else s.name for s in specs]
    return "all of" if view.quorum == len(specs) else f"{view.quorum} of these {len(specs)}:", ", ".join(names)


class MatchingView:
    def __init__(self, model: MatchingModel) -> None:
        self._model = model
        self.attributes = list(dict.fromkeys(spec.name for spec in model.features))

    def blocks(self) -> Blocks:
        fitted, rows = self._model, sum(self._model.class_sizes)
        relation, smoothing = fitted.settings.relation.name, number(float(fitted.smoothing))
        yield f"A matching model, learnt from {rows:,} rows under {relation}, with smoothing {smoothing}"
        if fitted.ordered:
            yield f"It gives a row a class among {' < '.join(fitted.labels)}, and a likely range of classes."
        if fitted.loo_loss is not None:
            loss = fitted.loo_loss / rows
            yield f"Leave-one-out loss: {loss:.4g} a row. The model was chosen by it; the evaluate command is fairer."
        yield from stakes(fitted.settings, fitted.concepts)
        views = [(place, *wording(fitted, view)) for place, view in enumerate(fitted.views, 1)]
        yield Grid(["view", "rows match on", "attributes"], views, ">><", 70)

    def to_dict(self) -> dict[str, Any]:
        fitted = self._model
        specs = [{"name": spec.name, "bins": spec.cuts and str(spec.cuts)} for spec in fitted.features]
        return {
            "relation": fitted.settings.relation.name,
            "ordered": fitted.ordered,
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
