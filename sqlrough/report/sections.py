"""From results to the sections of the report."""

from sqlrough.report.page import Card, Section
from sqlrough.results.blocks import Grid
from sqlrough.results.evaluation import Evaluation
from sqlrough.results.reduct import Reduct
from sqlrough.results.regions import Regions
from sqlrough.results.rules import Rules, rule_grid
from sqlrough.results.sweep import Sweep
from sqlrough.theory import Region

RULES_SOUGHT, _RULES_SHOWN, _MOST_DEFERRED = 60, 4, 15


def cards(regions: Regions) -> list[Card]:
    found = []
    for words, region, rows in regions.decisions():
        tone = "undecided" if (words, region) == ("undecided", "negative") else region
        found.append(Card(words.capitalize(), f"{rows / regions.rows:.1%}", f"{rows:,} rows, {region}", tone))
    if regions.loo_loss is not None and regions.defer_loss is not None:
        beside = f"a row; always deferring: {regions.defer_loss / regions.rows:.3g}"
        found.append(Card("Leave-one-out loss", f"{regions.loo_loss / regions.rows:.3g}", beside))
    return found


def of_regions(regions: Regions) -> Section:
    from sqlrough.results.charts import chart

    panels = enumerate(regions.drawings().items())
    drawn = {name: chart(draw, bars=0 if place else len(regions.classes)) for place, (name, draw) in panels}
    lead = "A row's granule is the rows that match it. Its confidence comes from their classes, and sets its region."
    return Section("Regions", lead, [Grid(["", "", ""], regions.measures(), "<><")], drawn)


def of_reduct(reduct: Reduct, sampled: str) -> Section:
    lead = (
        f"{len(reduct.reduct)} of the {len(reduct.before.attributes)} attributes do as well as all of them, by the "
        f"{reduct.method} method, and none of these can go.{sampled}"
    )
    blocks: list[str | Grid] = [f"Reduct: {', '.join(reduct.reduct) or 'empty'}.", *reduct.own_notes]
    blocks += [reduct.why_all] if reduct.why_all else []
    blocks += ["The significances are estimates."] * reduct.estimated
    drawn = {"Significance of each attribute": reduct.plot()} if reduct.reduct else {}
    return Section("Attributes that matter", lead, [*blocks, reduct.before_and_after()], drawn)


def of_sweep(sweep: Sweep, sampled: str) -> Section:
    lead = "A lower δ finds more evidence for each row, from rows that are less alike."
    if sweep.points[0]["loss"]:
        lead += " Cost counts a row as its own evidence, so choose by the leave-one-out loss."
    names = {"delta": "δ", "positive": "positive", "boundary": "boundary", "negative": "negative"}
    grid = Grid(list(names.values()), [[point[name] for name in names] for point in sweep.points], ">>>>")
    return Section("Cost against δ", lead + sampled, [grid], {"All attributes, at each δ": sweep.plot()})


def of_rules(rules: Rules, sampled: str) -> Section:
    found = [record for record, rule in zip(rules.records, rules.found, strict=True) if rule.conditions]
    found.sort(key=lambda record: -record["support"])
    main = [rule for region in Region for rule in [r for r in found if r["region"] == str(region)][:_RULES_SHOWN]]
    lead = "For each region, the rules that are right about the most rows. They describe these rows, not new ones."
    return Section("Main rules", lead + sampled, [rule_grid(main)] if main else ["None."])


def of_evaluation(result: Evaluation | str, sampled: str) -> Section:
    if isinstance(result, str):
        return Section("Held-out results", result)
    how = f"tested on {result.rows:,} that were held out" if result.folds == 1 else f"by {result.how}"
    lead = f"How the model that fit learns decides rows that it has not seen, {how}.{sampled}"
    grids = [each for each in result.blocks() if isinstance(each, Grid)]
    return Section("Held-out results", lead, [*grids, *result.notes], {"Against deciding without it": result.plot()})


def of_deferred(regions: Regions) -> Section:
    undecided = ["boundary"] if regions.settings.target is not None else ["boundary", "negative"]
    if not (count := sum(getattr(regions, region) for region in undecided)):
        return Section("Deferred rows", "No row is deferred.")
    shown = f"The first {_MOST_DEFERRED} of the {count:,} rows" if count > _MOST_DEFERRED else "The rows"
    lead = f"{shown} that need a closer look. The regions command writes every row with --out."
    return Section("Deferred rows", lead, [regions.lines().first(_MOST_DEFERRED, undecided)])


def of_query(sql: str) -> Section:
    return Section("SQL", "This query gives the same regions from a table named cases, with no Python.", code=sql)
