"""Why a row got its region."""

from dataclasses import dataclass
from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Granules
from sqlrough.theory.losses import Region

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
    space = granules.space
    table, concepts, loss = space.encoded.table, space.encoded.concepts, space.settings.loss
    (id_name, id), decision = table.id, table.decision
    rows = {"rows": space.encoded.rows, "cells": table.cells.rel, "id": id, "actual": decision.shown[decision.name]}
    verdicts = granules.fetch("results/verdict_of", wanted=wanted, masks=granules.masks, most=_MOST_ROWS, **rows)
    if not verdicts:
        raise SqlroughError(
            f"No row with a decision has {id_name} {wanted!r}. --row takes a value of --id, else a row number."
        )
    labels = concepts.class_names
    reasons = []
    for row_no, actual, concept, size, support, against, region in verdicts:
        members = space.engine.fetch(
            "results/explained",
            row_no=row_no,
            parts=space.codebook.parts(granules.subset),
            attributes=[space.codebook.attributes[place] for place in sorted(granules.subset)],
            quorum=space.settings.delta.quorum(len(granules.subset)),
            most=_MOST_AGAINST,
            **rows,
        )
        p = Fraction(support, support + against)
        costs = loss and {
            each.action: float(p * loss.of(each, True) + (1 - p) * loss.of(each, False)) for each in Region
        }
        reasons.append(
            Reasons(
                row_no,
                actual,
                labels[concept],
                str(Region(region)),
                size,
                support,
                against,
                float(p),
                counts={labels[label]: count for label, count, *_ in sorted(members)},
                costs=costs or None,
                against_rows=[{"id": id, "actual": truth} for label, _, id, truth in members if label != concept][
                    :_MOST_AGAINST
                ],
            )
        )
    return reasons
