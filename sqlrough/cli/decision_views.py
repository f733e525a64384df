"""Models, rules and explanations as a person reads them."""

import sys
from typing import TYPE_CHECKING

from sqlrough.cli.app import Facts
from sqlrough.cli.terminal import number, safe, say, table
from sqlrough.errors import listing

if TYPE_CHECKING:
    from sqlrough.api.deciding import Explanation
    from sqlrough.api.evaluation import Evaluation
    from sqlrough.api.model import Model
    from sqlrough.api.rules import Rules

_ACTIONS = {"positive": "accept", "boundary": "defer", "negative": "reject"}


def _words(region: str, target: str | None, label: str = "a class") -> str:
    return _ACTIONS[region] if target is not None else f"decided as {label}" if region == "positive" else "undecided"


def model(result: "Model") -> None:
    facts = result.to_dict()
    say(f"Learnt from {facts['rows']:,} rows under {facts['relation']}, with smoothing {number(facts['smoothing'])}")
    if facts["loo_loss"] is not None:
        say(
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
    table(["view", "match", "attributes"], views, ">><")


def predictions(result: Facts) -> None:
    facts = result.facts
    table(
        ["", "region", "lines"],
        [(_words(region, facts["target"]), region, facts[region]) for region in _ACTIONS],
        "<<>",
    )


def evaluation(result: "Evaluation") -> None:
    how = f"{result.folds}-fold cross-validation" if result.folds else "the test rows"
    say(f"{'The rules' if result.of_rules else 'The model'} on {result.rows:,} held-out rows, by {how}")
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
    table(
        ["", ""],
        [*(line for line in losses if line[1] is not None), *((name, f"{share:.1%}") for name, share in shares)],
        "<>",
    )
    rows = [(actual, *(row.get(each, 0) for each in said)) for actual, row in result.confusion.items()]
    table(["actual", *(each.removeprefix("decided as ") for each in said)], rows, "<" + ">" * len(said))


def rules(result: "Rules") -> None:
    for record in result.records:
        print(safe(result.FORM.format_map(record)))


def explanation(result: "Explanation") -> None:
    regions, settings = result.regions, result.regions.analysis.settings
    for row in result.rows:
        words = _words(row.region, settings.target, row.concept)
        say(f"{result.id} (row {row.row:,}, actually {row.actual}): {words} ({row.region})")
        say(
            f"Confidence in {row.concept}: {row.support:,} / ({row.support:,} + {row.against:,}) = {row.confidence:.4g}"
        )
        say(f"Positive from α = {regions.alpha:.4g} up, negative from β = {regions.beta:.4g} down")
        if settings.two_sided:
            say("Support is the target's rows that it is at least as good as; against is the rest of its granule.")
        table([f"granule of {row.granule:,}", "rows"], row.counts.items(), "<>")
        if row.costs:
            table([f"for {row.concept}", "expected cost"], row.costs.items(), "<>")
        if row.against_rows:
            title = f"against ({len(row.against_rows)} of {row.against:,})"
            table([title, "actual"], [each.values() for each in row.against_rows], "<<")
        say()


def sql(text: str) -> None:
    """Exactly as it is, unless a terminal would act on what users' text holds."""
    print("\n".join(map(safe, text.split("\n"))) if sys.stdout.isatty() else text, end="")
