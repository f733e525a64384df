"""Results as a person reads them."""

from typing import TYPE_CHECKING

from sqlrough.cli.terminal import number, say, table
from sqlrough.errors import listing

if TYPE_CHECKING:
    from sqlrough.api.description import Description
    from sqlrough.api.reducing import Findings
    from sqlrough.api.reduct import Reduct
    from sqlrough.api.regions import Regions

_SIGNIFICANCE = {
    "monotone": "rows lost if it is dropped from the reduct",
    "cost": "rise in cost if it is dropped from the reduct",
    "entropy": "rise in rough entropy if it is dropped from all attributes",
    "positive": "share of the positive region that changes if it is dropped from all attributes",
}


def description(result: "Description") -> None:
    say(f"{result.rows:,} rows, {len(result.columns):,} columns")
    rows = [
        (
            each.name,
            each.role + " (identifier)" * each.identifier,
            each.kind,
            each.prefer,
            each.distinct,
            each.missing,
            each.bins,
        )
        for each in result.columns
    ]
    table(["column", "role", "kind", "prefer", "distinct", "missing", "bins under equality"], rows, "<<<<>><")


def heading(result: "Regions") -> None:
    settings = result.analysis.settings
    relation = f"{settings.relation}{', two-sided' if settings.two_sided else ''}"
    say(f"{result.rows:,} rows under {relation}; {_quorum(result)} attributes match")
    if settings.target is None:
        say(f"A row is decided at a confidence of {result.alpha:.4g} or more (α; β = {result.beta:.4g})")
    else:
        say(
            f"Target {settings.target}: accept at a confidence of {result.alpha:.4g} or more (α), reject at "
            f"{result.beta:.4g} or less (β)"
        )


def regions(result: "Regions") -> None:
    heading(result)
    table(
        ["", "region", "rows", "share"],
        [(*line, f"{line[-1] / result.rows:.1%}") for line in _decisions(result, True)],
        "<<>>",
    )
    if result.analysis.settings.target is None:
        classes = [(label, *vars(tally).values()) for label, tally in result.classes.items()]
        table(["class", "positive", "boundary", "negative"], classes, "<>>>")
    table(["", "", ""], _measures(result), "<><")


def reduct(result: "Reduct") -> None:
    before, after = result.before, result.after
    heading(before)
    say()
    findings(
        result,
        f"by {result.method}: {len(result.reduct)} of {len(before.attributes)} attributes; {_quorum(after)} match",
    )
    say(f"Rows that change region or class: {result.changed:,}")
    steps = [
        (step.action, step.attribute or listing(step.attributes, 3), len(step.attributes), step.value)
        for step in result.steps
    ]
    table(["step", "", "attributes", result.measure], steps, "<<>>")
    ranked = sorted(result.significance.items(), key=lambda item: -item[1])
    telling = [(name, value) for name, value in ranked if value or name in result.reduct]
    if telling:
        rest = [(f"{len(ranked) - len(telling)} others", 0)] if len(telling) < len(ranked) else []
        table(["attribute", "significance"], telling + rest, "<>")
        say(f"  Significance: {_SIGNIFICANCE[result.method]}.")
    lines: list[tuple[str, object, object]] = [
        (f"{words} ({region})", rows, later[-1])
        for (words, region, rows), later in zip(_decisions(before, False), _decisions(after, False), strict=True)
    ]
    lines += [
        (first[0], first[1], second[1]) for first, second in zip(_measures(before), _measures(after), strict=True)
    ]
    table(["", "before", "after"], lines, "<>>")


def findings(result: "Findings", title: str) -> None:
    say(f"{'Irreducible' if not result.smallest else 'Smallest' if result.price is None else 'Cheapest'} {title}")
    say(", ".join(result.reduct) or "(none)")
    if result.price is not None:
        say(f"Price: {number(result.price)}")
    if result.core is not None:
        say(f"Core: {', '.join(result.core) or '(none)'}")
    if result.reducts is not None:
        count = f"{len(result.reducts):,}{' or more' * result.capped} reducts"
        table(["size", count], [(len(each), ", ".join(each)) for each in result.reducts], "><")
        say()
    if result.tradeoff is not None:
        options = [
            (len(each.attributes), each.value, f"{each.lost:.1%}", listing(each.attributes, 6))
            for each in result.tradeoff
        ]
        table(["attributes", result.measure, "lost", "the best seen"], options, ">>><")
        say()


def _quorum(result: "Regions") -> str:
    return f"{result.quorum} of {len(result.attributes)}"


def _decisions(result: "Regions", by_class: bool) -> list[tuple[str, str, int]]:
    if result.analysis.settings.target is not None:
        return [
            ("accept", "positive", result.positive),
            ("defer", "boundary", result.boundary),
            ("reject", "negative", result.negative),
        ]
    decided = [(f"decided as {label}", "positive", rows) for label, rows in result.decided.items() if rows]
    return [
        *(decided if by_class and decided else [("decided", "positive", result.positive)]),
        ("undecided", "boundary", result.boundary),
        ("undecided", "negative", result.negative),
    ]


def _measures(result: "Regions") -> list[tuple[str, object, str]]:
    priced: list[tuple[str, object, str]] = []
    if result.loo_loss is not None:
        priced = [
            (
                "leave-one-out loss",
                result.loo_loss,
                f"{number(result.loo_loss / result.rows)} a row, each decided by the others alone",
            ),
            ("deferring every row", result.defer_loss, "the loss to beat"),
            ("cost", result.cost, "expected, with each row as its own evidence too"),
        ]
    return [
        *priced,
        ("alone", result.alone, "rows with no evidence but themselves"),
        ("quality", result.quality, "share of rows that are positive"),
        ("rough entropy", result.entropy, "falls as granules get finer"),
        ("pairs", result.pairs, "the sum of the granules' sizes"),
    ]
