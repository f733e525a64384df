"""The chapters of a table's report, in their order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from sqlrough.api.learning import Learning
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

    small = learning.small
    _, past, tested = side_by_side(lambda: learning.study, the_past, learning.outlook if small else learning.challenger)

    def of_model() -> tuple[Outlook | str, list[str], list[Section], list[Section]]:
        """With the sections that stand before the reduct's, and after it."""
        model = learning.model()
        outlook, notes = tested if small else (Outlook.of_model(model.fitted, tested["challenger"]), tested["notes"])
        card, rules, query = model.report_sections()
        return outlook, notes, [*future.of_losses(outlook), card], [rules, *future.of_review(outlook), query]

    reducing = partial(learning.reduct, regions, None, USUAL_EPSILON)
    reduct, (outlook, notes, before, after) = side_by_side(reducing, of_model)
    return [future.chapter(outlook, [*before, future.of_reduct(reduct), *after], notes), past]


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
