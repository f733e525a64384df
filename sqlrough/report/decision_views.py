"""Models, rules and explanations as a person reads them."""

from typing import TYPE_CHECKING, Any

from sqlrough.errors import listing
from sqlrough.report.blocks import Blocks, Grid, number
from sqlrough.theory.losses import Region

if TYPE_CHECKING:
    from sqlrough.api.deciding import Explanation
    from sqlrough.api.evaluation import Evaluation
    from sqlrough.api.model import Model

_ACTIONS = {str(region): region.action for region in Region}


def _words(region: str, target: str | None, label: str = "a class") -> str:
    return _ACTIONS[region] if target is not None else f"decided as {label}" if region == "positive" else "undecided"


def model(result: "Model") -> Blocks:
    facts = result.to_dict()
    yield (f"Learnt from {facts['rows']:,} rows under {facts['relation']}, with smoothing {number(facts['smoothing'])}")
    if facts["loo_loss"] is not None:
        yield (
            f"Leave-one-out loss: {facts['loo_loss'] / facts['rows']:.4g} a row. The model was chosen by it; "
            "evaluate is fairer."
        )
    views = [
        (
            place,
            f"{view['quorum']} of {len(view['attributes'])}",
            listing(dict.fromkeys(each["name"] for each in view["attributes"]), 5),
        )
        for place, view in enumerate(facts["views"], 1)
    ]
    yield Grid(["view", "match", "attributes"], views, ">><")


def evaluation(result: "Evaluation") -> Blocks:
    how = f"{result.folds}-fold cross-validation" if result.folds else "the test rows"
    yield (f"{'The rules' if result.of_rules else 'The model'} on {result.rows:,} held-out rows, by {how}")
    said = sorted({each for row in result.confusion.values() for each in row})
    if set(said) <= set(_ACTIONS.values()):
        shares = [("accepted", result.accepted), ("deferred", result.deferred), ("rejected", result.rejected)]
    else:
        shares = [("decided", result.accepted), ("undecided", result.deferred)]
    shares += [("errors among the decided", result.error_rate)] if result.error_rate is not None else []
    losses = [
        ("loss per row", result.loss),
        ("if always deferring", result.defer_loss),
        ("if always guessing", result.guess_loss),
    ]
    yield Grid(
        ["", ""],
        [*(line for line in losses if line[1] is not None), *((name, f"{share:.1%}") for name, share in shares)],
        "<>",
    )
    rows = [(actual, *(row.get(each, 0) for each in said)) for actual, row in result.confusion.items()]
    yield Grid(["actual", *(each.removeprefix("decided as ") for each in said)], rows, "<" + ">" * len(said))


def rule_grid(records: list[dict[str, Any]]) -> Grid:
    rows = [(r["if"], r["then"], r["support"], f"{r['confidence']:.0%}", f"{r['coverage']:.0%}") for r in records]
    return Grid(["if", "then", "support", "confidence", "coverage"], rows, "<<>>>")


def predictions(lines: dict[str, int], target: str | None) -> Grid:
    return Grid(["", "region", "lines"], [(_words(region, target), region, n) for region, n in lines.items()], "<<>")


def explanation(result: "Explanation") -> Blocks:
    regions, settings = result.regions, result.regions.analysis.settings
    for row in result.rows:
        words = _words(row.region, settings.target, row.concept)
        yield (f"{result.id} (row {row.row:,}, actually {row.actual}): {words} ({row.region})")
        yield (
            f"Confidence in {row.concept}: {row.support:,} / ({row.support:,} + {row.against:,}) = {row.confidence:.4g}"
        )
        yield (f"Positive from α = {regions.alpha:.4g} up, negative from β = {regions.beta:.4g} down")
        if settings.two_sided:
            yield ("Support is the target's rows that it is at least as good as; against is the rest of its granule.")
        yield Grid([f"granule of {row.granule:,}", "rows"], row.counts.items(), "<>")
        if row.costs:
            yield Grid([f"for {row.concept}", "expected cost"], row.costs.items(), "<>")
        if row.against_rows:
            title = f"against ({len(row.against_rows)} of {row.against:,})"
            yield Grid([title, "actual"], [each.values() for each in row.against_rows], "<<")
        yield ""
