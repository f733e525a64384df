"""Why a row got its region."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlrough.granules.explain import Reasons
from sqlrough.results.blocks import Blocks, Displayed, Grid
from sqlrough.results.regions import Regions
from sqlrough.results.words import confidence
from sqlrough.theory import Region


@dataclass(frozen=True)
class Explanation(Displayed):
    id: str
    rows: list[Reasons]
    """One for each row that has the id."""
    regions: Regions

    def blocks(self) -> Blocks:
        regions, settings, concepts = self.regions, self.regions.settings, self.regions.concepts
        for row in self.rows:
            words = concepts.words(Region[row.region.upper()], row.concept)
            yield f"{self.id} (row {row.row:,}, actually {row.actual}): {words} ({row.region})"
            fraction = f"{row.support:,} / ({row.support:,} + {row.against:,})"
            yield f"Confidence in {row.concept}: {fraction} = {confidence(row.confidence)}"
            yield f"Positive from α = {regions.alpha:.4g} up, negative from β = {regions.beta:.4g} down"
            if settings.two_sided:
                yield "Support is the target's rows that it is at least as good as; against is the rest of its granule."
            counts = [(concepts.name(key), rows) for key, rows in row.counts.items()]
            yield Grid([f"granule of {row.granule:,}", "rows"], counts, "<>")
            if row.costs:
                costs = zip(concepts.actions or row.costs, row.costs.values(), strict=True)
                yield Grid([f"for {row.concept}", "expected loss"], costs, "<>")
            if row.against_rows:
                title = f"against ({len(row.against_rows)} of {row.against:,})"
                yield Grid([title, "actual"], [each.values() for each in row.against_rows], "<<")
            yield ""

    def to_dict(self) -> dict[str, Any]:
        thresholds = {"alpha": self.regions.alpha, "beta": self.regions.beta}
        return {"id": self.id, **thresholds, "rows": list(map(asdict, self.rows)), "notes": self.regions.notes}
