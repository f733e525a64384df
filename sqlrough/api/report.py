"""One HTML page with all that an analysis has to say."""

from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlrough.api.table import Table
from sqlrough.errors import import_extra
from sqlrough.report import decision_views, views
from sqlrough.report.blocks import Grid
from sqlrough.report.page import Card, Section, page
from sqlrough.report.sampling import samples
from sqlrough.tables.table import TypedTable
from sqlrough.tables.writers import check_destination, replacing
from sqlrough.theory.losses import Region

if TYPE_CHECKING:
    from sqlrough.api.analysis import Analysis

_MOST_CROSS_VALIDATED = 2_000
_MOST_DEFERRED = 15
_RULES_SOUGHT, _RULES_SHOWN = 60, 4


class Report:
    """The regions come from every row. Work that grows faster than the rows uses a sample, and the page says so."""

    def __init__(self, analysis: "Analysis", title: str, sample: int, method: str, seed: int) -> None:
        import_extra("matplotlib", "report")  # before the long work
        self._analysis, self._regions, self._seed = analysis, analysis.regions(), seed
        self._sample, rows = sample, self._regions.rows
        self._small, self._on_sample = analysis, ""
        if rows > sample:
            self._small = self._on(samples(analysis.space.encoded, sample, 0, seed)[0])
            self._on_sample = f" From a sample of {sample:,} of the {rows:,} rows."
        makers = [self._spread, lambda: self._reduct(method), self._delta, self._rules, self._held_out, self._deferred]
        sections = []
        for done, make in enumerate(makers):
            analysis.table.engine.monitor.progress("Report sections", done, len(makers))
            sections.append(make())
        lead = "This query gives the same regions from a table named cases, with no Python."
        sections.append(Section("SQL", lead, code=analysis.sql()))
        notes = [*views.cautions(self._regions), *self._regions.notes]
        self.html = page(title, list(map(str, views.heading(self._regions))), self._cards(), notes, sections)

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        check_destination(Path(path), self._analysis.table.inputs, overwrite)
        with replacing(Path(path)) as draft:
            draft.write_text(self.html, encoding="utf-8")

    def to_dict(self) -> dict[str, Any]:
        return self._regions.to_dict()

    def _repr_html_(self) -> str:
        return f'<iframe sandbox srcdoc="{escape(self.html)}" style="width:100%;height:800px;border:0"></iframe>'

    def _on(self, typed: TypedTable) -> "Analysis":
        return self._analysis.on(Table(typed, None, {}))

    def _cards(self) -> list[Card]:
        regions, cards = self._regions, []
        for words, region, rows in views.decisions(regions, by_class=False):
            tone = "undecided" if (words, region) == ("undecided", "negative") else region
            cards.append(Card(words.capitalize(), f"{rows / regions.rows:.1%}", f"{rows:,} rows, {region}", tone))
        if regions.loo_loss is not None and regions.defer_loss is not None:
            beside = f"a row; always deferring: {regions.defer_loss / regions.rows:.3g}"
            cards.append(Card("Leave-one-out loss", f"{regions.loo_loss / regions.rows:.3g}", beside))
        return cards

    def _spread(self) -> Section:
        drawn = self._regions.charts()
        lead = (
            "A row's granule is the rows that match it. Its confidence comes from their classes, and sets its region."
        )
        return Section("Regions", lead, [Grid(["", "", ""], views.measures(self._regions), "<><")], drawn)

    def _reduct(self, method: str) -> Section:
        planner = self._analysis.space.planner
        quick = planner.groupable(planner.everything) and method.lower() != "cost"
        reduct = (self._analysis if quick else self._small).reduce(method, seed=self._seed)
        lead = (
            f"{len(reduct.reduct)} of the {len(reduct.before.attributes)} attributes do as well as all of them, by the "
            f"{reduct.method} method, and none of these can go.{'' if quick else self._on_sample}"
        )
        blocks: list[str | Grid] = [f"Reduct: {', '.join(reduct.reduct) or 'empty'}.", *reduct.own_notes]
        drawn = {"Significance of each attribute": reduct.plot()} if reduct.reduct else {}
        return Section("Attributes that matter", lead, [*blocks, views.before_and_after(reduct)], drawn)

    def _delta(self) -> Section:
        sweep = self._small.sweep(methods=())
        lead = "A lower δ finds more evidence for each row, from rows that are less alike."
        if self._analysis.settings.loss:
            lead += " Cost counts a row as its own evidence, so choose by the leave-one-out loss."
        names = {"delta": "δ", "positive": "positive", "boundary": "boundary", "negative": "negative"}
        grid = Grid(list(names.values()), [[point[name] for name in names] for point in sweep.points], ">>>>")
        return Section("Cost against δ", lead + self._on_sample, [grid], {"All attributes, at each δ": sweep.plot()})

    def _rules(self) -> Section:
        rules = self._small.rules(max_rules=_RULES_SOUGHT)
        found = [record for record, rule in zip(rules.records, rules.found, strict=True) if rule.conditions]
        found.sort(key=lambda record: -record["support"])
        main = [rule for region in Region for rule in [r for r in found if r["region"] == str(region)][:_RULES_SHOWN]]
        lead = "For each region, the rules that are right about the most rows. They describe these rows, not new ones."
        return Section("Main rules", lead + self._on_sample, [decision_views.rule_grid(main)] if main else ["None."])

    def _held_out(self) -> Section:
        title, rows = "Held-out results", self._regions.rows
        if self._analysis.settings.loss is None or rows < 20:
            return Section(title, "Fitting and testing a model needs losses, and at least 20 rows.")
        if rows <= min(_MOST_CROSS_VALIDATED, self._sample):
            result, how = self._analysis.evaluate(seed=self._seed), "by 5-fold cross-validation"
        else:
            training = min(self._sample, rows * 4 // 5)
            old, new = samples(self._analysis.space.encoded, training, min(self._sample, rows - training), self._seed)
            result = self._on(old).fit().evaluate(Table(new, None, {}))
            how = f"learnt from {training:,} rows and tested on {result.rows:,} others"
        lead = f"How the model that fit learns decides rows that it has not seen, {how}."
        grids = [each for each in result.blocks() if isinstance(each, Grid)]
        return Section(title, lead, grids, {"Against deciding without it": result.plot()})

    def _deferred(self) -> Section:
        regions = self._regions
        undecided = ["boundary"] if self._analysis.settings.target is not None else ["boundary", "negative"]
        count = sum(getattr(regions, region) for region in undecided)
        if not count:
            return Section("Deferred rows", "No row is deferred.")
        shown = f"The first {_MOST_DEFERRED} of the {count:,} rows" if count > _MOST_DEFERRED else "The rows"
        lead = f"{shown} that need a closer look. The regions command writes every row with --out."
        return Section("Deferred rows", lead, [regions.lines().first(_MOST_DEFERRED, undecided)])
