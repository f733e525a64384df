"""The report's chapter on the papers' analysis."""

from collections.abc import Sequence

from sqlrough.report.page import Chapter, Section, Tile, image
from sqlrough.results.blocks import Bar, Grid
from sqlrough.results.reduct import Reduct
from sqlrough.results.regions import Regions
from sqlrough.results.rules import Rules, rule_grid
from sqlrough.results.sweep import Sweep

TITLE = "The past, by the papers' model"
RULES_SOUGHT, _RULES_SHOWN, _MOST_DEFERRED = 60, 12, 15


def chapter(regions: Regions, sections: Sequence[Section], leads: bool) -> Chapter:
    """Its figures are tiles only if it `leads`, since they say little about new rows."""
    tiles = []
    for words, region, rows in regions.decisions():
        tone = "undecided" if (words, region) == ("undecided", "negative") else region
        tiles.append(Tile(words.capitalize(), f"{rows / regions.rows:.1%}", f"{rows:,} rows, {region}", tone))
    if regions.loo_loss is not None and regions.defer_loss is not None:
        beside = f"a row; always deferring: {regions.defer_loss / regions.rows:.3g}"
        tiles.append(Tile("Leave-one-out loss", f"{regions.loo_loss / regions.rows:.3g}", beside))
    about = [*regions.cautions(), *regions.heading()]
    return Chapter(TITLE, about, tiles * leads, sections, regions.notes)


def of_regions(regions: Regions, drawn: bool) -> Section:
    from sqlrough.results.charts import chart

    panels = enumerate(regions.drawings().items() if drawn else ())
    images = {name: image(chart(draw, bars=0 if place else len(regions.classes))) for place, (name, draw) in panels}
    shares = [(words, region, Bar(f"{rows:,}", rows / regions.rows)) for words, region, rows in regions.decisions()]
    grids = [Grid(["", "region", "rows"], shares, "<<>")] * (not drawn)
    grids.append(Grid(["", "", ""], [*regions.losses(), *regions.measures()], "<><"))
    lead = "A row's granule is the rows that match it. Its confidence comes from their classes, and sets its region."
    return Section("Regions", lead, [[grid] for grid in grids], images)


def of_reduct(reduct: Reduct, sampled: str) -> Section:
    lead = (
        f"{len(reduct.reduct)} of the {len(reduct.before.attributes)} attributes tell these rows apart as well as all "
        f"of them, by the {reduct.method} method, and none of these can go.{sampled}"
    )
    blocks: list[str | Grid] = [f"Reduct: {', '.join(reduct.reduct) or 'empty'}.", *reduct.own_notes]
    blocks += [reduct.why_all] if reduct.why_all else []
    blocks += [*reduct.cautions(), *["The significances are estimates."] * reduct.estimated]
    return Section("The papers' reduct", lead, [[*blocks, *reduct.significances()], [reduct.before_and_after()]])


def of_sweep(sweep: Sweep, sampled: str) -> Section:
    lead = "A lower δ finds more evidence for each row, from rows that are less alike."
    if sweep.points[0]["loss"]:
        lead += " --delta auto takes the one with the least loss for each row."
    names = ["delta", "positive", "boundary", "negative"]
    rows = [[point[name] for name in names] for point in sweep.points]
    headers = ["δ", *names[1:]]
    if sweep.points[0]["loss"]:
        headers, most = [*headers, "leave-one-out loss"], max(point["loo_loss"] for point in sweep.points) or 1
        for row, point in zip(rows, sweep.points, strict=True):
            row.append(Bar(f"{point['loo_loss'] / sweep.rows:.3f}", point["loo_loss"] / most))
    return Section("Loss against δ", lead + sampled, [[Grid(headers, rows, ">" * len(headers))]])


def of_rules(rules: Rules, sampled: str) -> Section:
    lead = rules.how
    first, rest = rules.records[:_RULES_SHOWN], rules.records[_RULES_SHOWN:]
    parts: list[list[str | Grid]] = [[rule_grid(first) if first else "None."]]
    return Section("The papers' rules", lead + sampled, parts, more=[[rule_grid(rest)]] * bool(rest))


def of_deferred(regions: Regions) -> Section:
    undecided = ["boundary"] if regions.settings.target is not None else ["boundary", "negative"]
    if not (count := sum(getattr(regions, region) for region in undecided)):
        return Section("Deferred rows", "None of these rows is in the boundary.")
    shown = f"The first {_MOST_DEFERRED} of the {count:,} rows" if count > _MOST_DEFERRED else "The rows"
    lead = f"{shown} that need a closer look. The regions command writes every row with --out."
    return Section("Deferred rows", lead, [[regions.lines().first(_MOST_DEFERRED, undecided)]])


def of_query(sql: str) -> Section:
    lead = "This query gives the same regions from a table named cases, with no Python."
    return Section("The regions' SQL", lead, code=sql)
