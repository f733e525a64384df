"""The chapters of a table's report, in their order."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlrough.api.learning import Learning
from sqlrough.errors import SqlroughError
from sqlrough.report import future
from sqlrough.report.page import Chapter, Section
from sqlrough.results.predictive import USUAL_EPSILON
from sqlrough.results.regions import Regions
from sqlrough.theory import Names


def future_first(
    learning: Learning, regions: Callable[[Names | None], Regions], the_past: Callable[[], Chapter]
) -> list[Chapter]:
    def of_model() -> tuple[list[Section], Section]:
        model, reduct = learning.model(), learning.reduct(regions, None, USUAL_EPSILON)
        card, rules, query = model.report_sections()
        return [card, future.of_reduct(reduct), rules], query

    # The parts do not depend on each other, and on a small table each keeps one core busy.
    parts: list[Callable[[], Any]] = [of_model, learning.outlook, the_past]
    (sections, query), (outlook, notes), past = learning.table.engine.each(lambda part: part(), parts)
    sections = [*future.of_losses(outlook), *sections, *future.of_review(outlook), query]
    return [future.chapter(outlook, sections, notes), past]


def past_first(past: Chapter, learning: Callable[[], Learning], sampled: str) -> list[Chapter]:
    try:
        outlook, notes = learning().outlook()
    except SqlroughError as error:
        outlook, notes = f"No model could be tested. {error}", []
    chapter = future.chapter(outlook, [*future.of_losses(outlook), *future.of_review(outlook)])
    about = [*chapter.about, *[sampled.strip()] * bool(sampled)]
    return [past, replace(chapter, about=about, notes=[note for note in notes if note not in past.notes])]
