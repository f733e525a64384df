"""The report's chapter on new rows."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from sqlrough.models import Scorecard
from sqlrough.report.page import Chapter, Section, Tile, image
from sqlrough.results.blocks import Bar, Grid
from sqlrough.results.card import CardView
from sqlrough.results.outlook import Outlook
from sqlrough.results.predictive import PredictiveReduct
from sqlrough.results.rules import IDLE, Rules

TITLE, SQL_TITLE = "What would happen on new rows", "The SQL to deploy"
_TABLES_SHOWN, _MOST_LINES_SHOWN = 8, 90


def chapter(outlook: Outlook | str, sections: Sequence[Section], notes: Sequence[str] = ()) -> Chapter:
    """`outlook` may be the reason why there is none."""
    if isinstance(outlook, str):
        return Chapter(TITLE, [outlook], [], sections, notes)
    tiles = [
        Tile(words.capitalize(), f"{share:.1%}", "of the held-out rows", tone)
        for (words, share), tone in zip(outlook.shares.items(), ("positive", "boundary", "negative"), strict=False)
    ]
    if outlook.loss is not None:
        rival = min(outlook.rivals, key=outlook.rivals.__getitem__)
        tiles.append(Tile("Held-out loss", f"{outlook.loss:.3g}", f"a row; {rival}: {outlook.rivals[rival]:.3g}"))
    return Chapter(TITLE, outlook.about, tiles, sections, notes)


def of_losses(outlook: Outlook | str) -> list[Section]:
    if isinstance(outlook, str) or outlook.loss is None:
        return []
    losses = {outlook.subject: outlook.loss} | outlook.rivals
    rows = [(name, Bar(f"{loss:.3g}", loss / (max(losses.values()) or 1))) for name, loss in losses.items()]
    parts = [[Grid(["", "loss per row"], rows, "<>")], *([grid] for grid in outlook.details)]
    return [Section("Loss beside the alternatives", "Lower is better.", parts)]


def of_card(card: Scorecard) -> Section:
    view = CardView(card)
    grids = view.grids()
    lines = accumulate(len(grid.rows) for grid in grids[:_TABLES_SHOWN])
    shown = max(sum(so_far <= _MOST_LINES_SHOWN for so_far in lines), 1)
    first, rest = sorted(grids[:shown], key=lambda grid: len(grid.headers)), grids[shown:]
    some = [f"These are the {shown} strongest of its {len(grids)} tables."] * bool(rest)
    lead = " ".join([*view.how_to_read(), *some])
    return Section("The scorecard", lead, [[grid] for grid in first], more=[[grid] for grid in rest])


def of_reduct(reduct: PredictiveReduct) -> Section:
    title, _, figures, *_ = reduct.heading()
    shown = {reduct.kept_grid: reduct.reduct, reduct.dropped_grid: reduct.dropped, reduct.steps_grid: reduct.reduct}
    lead = " ".join([f"{title}.", figures, *reduct.how_to_read(), *reduct.own_notes])
    return Section("The columns that matter", lead, [[grid()] for grid, lines in shown.items() if lines])


def of_attributes(card: Scorecard) -> Section:
    spread = card.points_moved()
    rows = [(name, Bar(f"{points:.1f}", points / (max(spread.values()) or 1))) for name, points in spread.items()]
    lead = "How many points each moves a row by, on average. A table's points are shared among its attributes."
    return Section("The columns that matter", lead, [[Grid(["attribute", "points"], rows, "<>")]] * bool(rows))


def of_rules(rules: Rules) -> Section:
    lead = " ".join([*rules.heading()[:2], *[IDLE] * (IDLE in rules.notes)])
    return Section("Rules", lead, [[each for each in rules.blocks() if isinstance(each, Grid)]])


def of_review(outlook: Outlook | str) -> list[Section]:
    if isinstance(outlook, str) or outlook.loss is None or not outlook.review:
        return []
    from sqlrough.results import charts

    lead = (
        "The least held-out loss that any thresholds reach, if at most so many rows may be deferred. "
        "The thresholds are chosen on those same rows, so expect a little more."
    )
    drawn = image(charts.chart(partial(charts.review, outlook.review, outlook.deferred, outlook.loss)))
    return [Section("Loss against the share deferred", lead, [[outlook.review_grid()]], {"What reviews buy": drawn})]


def of_query(sql: str) -> Section:
    lead = "This DuckDB query decides a table named cases, with no Python. The sql command writes other dialects."
    return Section(SQL_TITLE, lead, code=sql)
