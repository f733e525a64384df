"""The chapters of a table's report, in their order."""

from collections.abc import Callable
from dataclasses import replace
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


def future_first(
    learning: Learning, regions: Callable[[Names | None], Regions], the_past: Callable[[], Chapter]
) -> list[Chapter]:
    # These do not depend on each other, and on a small table each keeps one core busy.
    parts: list[Callable[[], Any]] = [lambda: learning.study, the_past, *[learning.challenger] * (not learning.small)]
    _, past, *rivals = learning.table.engine.each(lambda part: part(), parts)
    model, reduct = learning.model(), learning.reduct(regions, None, USUAL_EPSILON)
    outlook, notes = (
        (Outlook.of_model(model.fitted, rivals[0]["challenger"]), rivals[0]["notes"]) if rivals else learning.outlook()
    )
    card, rules, query = model.report_sections()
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
