"""Tables, regions and reducts as a person reads them."""

from typing import TYPE_CHECKING

from sqlrough.errors import listing
from sqlrough.report.blocks import Blocks, Grid, number

if TYPE_CHECKING:
    from sqlrough.api.description import Description
    from sqlrough.api.reducing import Check, Findings
    from sqlrough.api.reduct import Reduct
    from sqlrough.api.regions import Regions
    from sqlrough.api.sweep import Sweep
    from sqlrough.api.unions import Unions

SIGNIFICANCE = {
    "monotone": "rows lost if it is dropped from the reduct",
    "cost": "rise in cost if it is dropped from the reduct",
    "entropy": "rise in rough entropy if it is dropped from all attributes",
    "positive": "share of the positive region that changes if it is dropped from all attributes",
}
_SWEPT = ("positive", "boundary", "negative", "quality", "cost", "loo_loss", "seconds")


def description(result: "Description") -> Blocks:
    yield (f"{result.rows:,} rows, {len(result.columns):,} columns")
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
    yield Grid(["column", "role", "kind", "prefer", "distinct", "missing", "bins under equality"], rows, "<<<<>><")


def heading(result: "Regions") -> Blocks:
    settings = result.analysis.settings
    relation = f"{settings.relation}{', two-sided' if settings.two_sided else ''}"
    yield (f"{result.rows:,} rows under {relation}; {_quorum(result)} attributes match")
    if settings.target is None:
        yield (f"A row is decided at a confidence of {result.alpha:.4g} or more (α; β = {result.beta:.4g})")
    else:
        yield (
            f"Target {settings.target}: accept at a confidence of {result.alpha:.4g} or more (α), reject at "
            f"{result.beta:.4g} or less (β)"
        )


def regions(result: "Regions") -> Blocks:
    yield from heading(result)
    yield Grid(
        ["", "region", "rows", "share"],
        [(*line, f"{line[-1] / result.rows:.1%}") for line in decisions(result, True)],
        "<<>>",
    )
    if result.analysis.settings.target is None:
        classes = [(label, *vars(tally).values()) for label, tally in result.classes.items()]
        yield Grid(["class", "positive", "boundary", "negative"], classes, "<>>>")
    yield Grid(["", "", ""], measures(result), "<><")
    for sentence in cautions(result):
        yield from ("", sentence)


def cautions(result: "Regions") -> list[str]:
    if 2 * result.alone <= result.rows:
        return []
    return [
        f"{result.alone / result.rows:.0%} of the rows have no evidence but themselves, so these regions say little "
        "about new rows. Try a lower --delta (sweep compares them), fewer attributes, or fit."
    ]


def reduct(result: "Reduct") -> Blocks:
    before, after = result.before, result.after
    yield from heading(before)
    yield ""
    yield from findings(
        result,
        f"by {result.method}: {len(result.reduct)} of {len(before.attributes)} attributes; {_quorum(after)} match",
    )
    yield (f"Rows that change region or class: {result.changed:,}")
    steps = [
        (step.action, step.attribute or listing(step.attributes, 3), len(step.attributes), step.value)
        for step in result.steps
    ]
    yield Grid(["step", "", "attributes", result.measure], steps, "<<>>")
    ranked = sorted(result.significance.items(), key=lambda item: -item[1])
    telling = [(name, value) for name, value in ranked if value or name in result.reduct]
    if telling:
        rest = [(f"{len(ranked) - len(telling)} others", 0)] if len(telling) < len(ranked) else []
        yield Grid(["attribute", "significance"], telling + rest, "<>")
        yield (f"  Significance: {SIGNIFICANCE[result.method]}.")
    yield before_and_after(result)


def before_and_after(result: "Reduct") -> Grid:
    before, after = result.before, result.after
    lines: list[tuple[str, object, object]] = [
        (f"{words} ({region})", rows, later[-1])
        for (words, region, rows), later in zip(decisions(before, False), decisions(after, False), strict=True)
    ]
    lines += [(first[0], first[1], second[1]) for first, second in zip(measures(before), measures(after), strict=True)]
    return Grid(["", "before", "after"], lines, "<>>")


def findings(result: "Findings", title: str) -> Blocks:
    yield (f"{'Irreducible' if not result.smallest else 'Smallest' if result.price is None else 'Cheapest'} {title}")
    yield (", ".join(result.reduct) or "(none)")
    if result.price is not None:
        yield (f"Price: {number(result.price)}")
    if result.core is not None:
        yield (f"Core: {', '.join(result.core) or '(none)'}")
    if result.reducts is not None:
        count = f"{len(result.reducts):,}{' or more' * result.capped} reducts"
        yield Grid(["size", count], [(len(each), ", ".join(each)) for each in result.reducts], "><")
        yield ""
    if result.tradeoff is not None:
        options = [
            (len(each.attributes), each.value, f"{each.lost:.1%}", listing(each.attributes, 6))
            for each in result.tradeoff
        ]
        yield Grid(["attributes", result.measure, "lost", "the best seen"], options, ">>><")
        yield ""


def check(result: "Check") -> Blocks:
    yield (f"{', '.join(result.attributes) or '(none)'}: {'good' if result.good else 'not good'}")
    yield (f"{result.measure}: {number(result.value)}")
    yield (
        f"Each of these could go: {', '.join(result.spare)}"
        if result.spare
        else "Dropping one attribute leaves no good subset."
    )


def unions(result: "Unions") -> Blocks:
    yield (f"Quality {result.quality:.4g}: {result.consistent:,} of {result.rows:,} rows contradict no other")
    yield (f"Pairs that are as good on everything, yet rated worse: {result.contradicting_pairs:,}")
    rows = [(name, *vars(each).values()) for name, each in sorted(result.unions.items(), key=lambda item: item[0][0])]
    yield Grid(["union", "surely in (lower)", "doubtful (boundary)", "possibly in (upper)"], rows, "<>>>")


def sweep(result: "Sweep") -> Blocks:
    names = ["delta", "alpha", "beta", "method", "attributes", *_SWEPT]
    rows = [
        point | {"attributes": len(point["attributes"]), "seconds": f"{point['seconds']:.2f}"}
        for point in result.points
    ]
    yield Grid(names, [[row[name] for name in names] for row in rows], ">>><>" + ">" * len(_SWEPT))


def _quorum(result: "Regions") -> str:
    return f"{result.quorum} of {len(result.attributes)}"


def decisions(result: "Regions", by_class: bool) -> list[tuple[str, str, int]]:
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


def measures(result: "Regions") -> list[tuple[str, object, str]]:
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
