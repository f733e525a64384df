"""Why a model decided a new row as it did."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from sqlrough.errors import listing
from sqlrough.models import MatchingModel, Scorecard
from sqlrough.models.explain import Decided
from sqlrough.models.predict import AnyModel
from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.results.card import CardView, signed, thresholds_of
from sqlrough.results.matching import wording
from sqlrough.results.words import confidence
from sqlrough.theory import Region


@dataclass(frozen=True)
class ModelExplanation(Displayed):
    id: str
    model: AnyModel
    decided: list[Decided]

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each row that has the id."""
        model, rows = self.model, []
        for each in self.decided:
            label = None if each.concept is None else model.labels[each.concept]
            facts = {"row": each.row, "concept": label, "confidence": each.confidence, "region": each.region}
            rows.append(facts | (_points(model, each) if isinstance(model, Scorecard) else _views(model, each)))
        return rows

    def blocks(self) -> Blocks:
        model = self.model
        for row in self.rows:
            words = model.concepts.words(Region[row["region"].upper()], row["concept"])
            yield f"{self.id} (row {row['row']:,}): {words} ({row['region']})"
            if row["confidence"] is None:
                yield "It has no attributes, or only values that no training row had, so there is no evidence."
            elif model.ordered:
                yield f"Its class is {row['concept']}. Rows are summed over the views, and confidences averaged."
                yield Grid(
                    ["at least", "support", "against", "confidence", "region"],
                    [each.values() for each in row["unions"]],
                    "<>>><",
                )
            elif isinstance(model, Scorecard):
                yield f"Confidence in {row['concept']}: {confidence(row['confidence'])}. {thresholds_of(model)}"
                steps = [("base", row["base"]), *((each["granule"], each["points"]) for each in row["tables"])]
                totals = accumulate(points for _, points in steps)
                lines = [
                    (text, signed(points), signed(total)) for (text, points), total in zip(steps, totals, strict=True)
                ]
                if model.base[1:]:
                    yield f"Totals: {CardView(model).points(tuple(row['scores']), every=True)}"
                yield Grid(["", f"points for {row['points_for']}", "total"], lines, "<>>", 70)
            else:
                mean = confidence(row["confidence"])
                yield f"Confidence in {row['concept']}: {mean}, the mean over the views that find rows"
                found = [
                    (
                        view["match"],
                        listing(f"{n:,} of class {model.concepts.name(key)}" for key, n in view["rows"].items())
                        or "none",
                    )
                    for view in row["views"]
                ]
                yield Grid(["training rows that match on", "are"], found, "<<", 70)
            yield ""

    def to_dict(self) -> dict[str, Any]:
        thresholds = {name: float(value) for name, value in vars(self.model.settings.thresholds).items()}
        return {"id": self.id, "model": self.model.name, **thresholds, "rows": self.rows}


def _points(card: Scorecard, row: Decided) -> dict[str, Any]:
    column = (row.concept or 0) if card.base[1:] else 0
    tables: list[dict[str, Any]] = [
        {"granule": table.wording(card.features, granule), "points": table.points[granule][column]}
        for table, granule in zip(card.tables, row.evidence, strict=True)
    ]
    tables.sort(key=lambda each: -abs(each["points"]))
    own = [table.points[granule] for table, granule in zip(card.tables, row.evidence, strict=True)]
    scores = list(map(sum, zip(card.base, *own, strict=True)))
    facts = {"points_for": card.labels[column], "base": card.base[column], "tables": tables}
    return facts | {"score": scores[column], "scores": scores}


def _views(model: MatchingModel, row: Decided) -> dict[str, Any]:
    if model.ordered:
        keys = ("at_least", "support", "against", "confidence", "region")
        return {"unions": [dict(zip(keys, (model.labels[cut], *rest), strict=True)) for cut, *rest in row.evidence]}
    views = []
    for view, rows in zip(model.views, row.evidence, strict=True):
        names = [model.features[number].name for number in view.features]
        views.append({"match": " ".join(wording(model, view)), "attributes": names, "rows": rows})
    return {"views": views}
