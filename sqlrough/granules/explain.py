"""Why a row got its region."""

from dataclasses import dataclass
from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Granules
from sqlrough.theory import Region

_MOST_ROWS = 20
_MOST_AGAINST = 10


@dataclass(frozen=True)
class Reasons:
    row: int
    actual: str
    concept: str
    region: str
    granule: int
    support: int
    against: int
    confidence: float
    counts: dict[str, int]
    """The granule's rows by class."""
    costs: dict[str, float] | None
    """The expected cost of each action."""
    against_rows: list[dict[str, str]]
    """The first of the granule's rows that lie outside the concept."""


def explain(granules: Granules, wanted: str) -> list[Reasons]:
    """The reasons of each row that has this id."""
    counter = granules.counter
    table, concepts, loss = counter.encoded.table, counter.encoded.concepts, counter.settings.loss
    (id_name, id), decision = table.id, table.decision
    rows = {"rows": counter.encoded.rows, "cells": table.cells.rel, "id": id, "actual": decision.parsed[0]}
    verdicts = granules.fetch("results/verdict_of", wanted=wanted, most=_MOST_ROWS, **rows)
    if not verdicts:
        raise SqlroughError(
            f"No row with a decision has {id_name} {wanted!r}. --row takes a value of --id, else a row number."
        )
    labels, codebook, reasons = concepts.class_names, counter.codebook, []
    form = {"parts": codebook.parts(granules.subset), "attributes": codebook.of(granules.subset)} | rows
    form |= {"quorum": granules.summary.quorum, "most": _MOST_AGAINST}
    for row_no, actual, concept, size, support, against, region in verdicts:
        members, p = (
            counter.engine.fetch("results/explained", row_no=row_no, **form),
            Fraction(support, support + against),
        )
        counts = {labels[label]: count for label, count, *_ in sorted(members)}
        costs = {r.action: float(p * loss.of(r, True) + (1 - p) * loss.of(r, False)) for r in Region} if loss else None
        others = [{"id": id, "actual": truth} for label, _, id, truth in members if label != concept][:_MOST_AGAINST]
        verdict = labels[concept], str(Region(region)), size, support, against, float(p)
        reasons.append(Reasons(row_no, actual, *verdict, counts, costs, others))
    return reasons
