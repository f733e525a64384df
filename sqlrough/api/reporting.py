"""The chapters of a table's report, in their order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlrough.api.learning import Learning
from sqlrough.api.model import Model
from sqlrough.errors import SqlroughError
from sqlrough.report import future
from sqlrough.report.page import Chapter, Section
from sqlrough.report.past import TITLE as PAST
from sqlrough.results.outlook import Outlook
from sqlrough.results.predictive import USUAL_EPSILON
from sqlrough.results.regions import Regions
from sqlrough.results.unions import Unions
from sqlrough.results.words import PAPERS
from sqlrough.theory import Names

_MOST_LINES_FOR_ONE_CORE = 25_000
"""Up to here a part of the report keeps only one core busy, so the parts run side by side."""


def future_first(
    learning: Learning, regions: Callable[[Names | None], Regions], the_past: Callable[[], Chapter]
) -> list[Chapter]:
    def side_by_side(*parts: Callable[[], Any]) -> list[Any]:
        if learning.lines > _MOST_LINES_FOR_ONE_CORE:
            return [part() for part in parts]
        return learning.table.engine.each(lambda part: part(), parts)

    def of_model() -> tuple[Model, Sequence[Section]]:
        model = learning.model()
        return model, model.report_sections()

    def from_study() -> list[Any]:
        _, past = side_by_side(lambda: learning.study, the_past)
        return [past, *side_by_side(partial(learning.reduct, regions, None, USUAL_EPSILON), of_model)]

    small = learning.small
    studied, tested = side_by_side(from_study, learning.outlook if small else learning.challenger)
    past, reduct, (model, (card, rules, query)) = studied
    outlook, notes = tested if small else (Outlook.of_model(model.fitted, tested["challenger"]), tested["notes"])
    sections = [*future.of_losses(outlook), card, future.of_reduct(reduct), rules, *future.of_review(outlook), query]
    return [future.chapter(outlook, sections, notes), past]


def past_first(past: Chapter, learning: Callable[[], Learning], sampled: str) -> list[Chapter]:
    try:
        outlook, notes = learning().outlook()
    except SqlroughError as error:
        outlook, notes = f"No model could be tested. {error}", []
    chapter = future.chapter(outlook, [*future.of_losses(outlook), *future.of_review(outlook)])
    about = [*chapter.about, *[sampled.strip()] * bool(sampled)]
    return [past, replace(chapter, about=about, notes=[note for note in notes if note not in past.notes])]


def of_ordered(learning: Learning, unions: Unions | None) -> list[Chapter]:
    found = [Section("Contradictions and unions", PAPERS, [list(unions.blocks())])] if unions else []
    tested = learning.evaluation()
    sections = [Section("Held-out results", "", [[tested] if isinstance(tested, str) else list(tested.blocks())])]
    new_rows = Chapter(future.TITLE, [], [], [*sections, *learning.model().report_sections()], learning.notes)
    return [*[Chapter(PAST, [], [], found)] * bool(found), new_rows]
