"""A batch of new rows, counted in one statement by the ranges that a model saved."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate

from sqlrough.columns import ColumnSpec, Role, TypedTable, known_classes
from sqlrough.granules.measures import Outcomes
from sqlrough.models.confidences import STEPS
from sqlrough.models.distribution import Shift
from sqlrough.models.features import feature_values
from sqlrough.models.predict import AnyModel, predictions
from sqlrough.theory import Region

_TRUTHS = (None, False, True)
"""Whether a row is in the class judged, if its outcome is known."""


@dataclass(frozen=True)
class Batch:
    shifts: list[Shift]
    steps: Counter[int]
    """Its rows by their confidence."""
    regions: Counter[Region]
    known: Outcomes
    """Of the rows whose outcome is known."""


def uncut(model: AnyModel) -> list[ColumnSpec]:
    return [replace(spec, cuts=None) for spec in model.features]


def counted(model: AnyModel, table: TypedTable, scored: bool) -> Batch:
    """Unless it is `scored`, only its attributes are looked at."""
    engine, features, saved = table.engine, uncut(model), model.distributions
    values = {name: (type, sql) for name, type, sql in feature_values(table, features)}
    *starts, end = [0, *accumulate(2 * each.axis.size for each in saved)]
    cell = engine.macros("monitor/cell").cell
    cells = [
        cell(each, start, *values[f"f{each.axis.feature}_{each.axis.part}"])
        for each, start in zip(saved, starts, strict=True)
    ]
    leading = {f"m{place}": sql for place, sql in enumerate(cells)}
    form = {"cells": list(leading), "end": end, "steps": STEPS, "scored": scored}
    leading["line_weight"] = table.weight
    if scored:
        labelled = any(column.values[0].present for column in table.having(Role.DECISION))
        leading["truth"] = known_classes(table, model.concepts, model.cut) if labelled else "CAST(NULL AS INT)"
        leading["known_outcome"] = f"{table.decision.values[0].sql} IS NOT NULL" if labelled else "false"
        rows = predictions(model, table, leading, model.concepts.numbered())
    else:
        rows = engine.query("results/columns", cells=table.cells.rel, shown=leading)
    found = Counter[int](dict(engine.fetch("monitor/counts", rows=rows, **form)))

    shifts = [
        each.beside([found[start + code] for code in range(2 * each.axis.size)])
        for each, start in zip(saved, starts, strict=True)
    ]
    steps, regions, known = Counter[int](), Counter[Region](), Counter[tuple[Region, bool]]()
    for number, rows_there in ((cell - end, n) for cell, n in found.items() if cell >= end):
        step, outcome = divmod(number, len(Region) * len(_TRUTHS))
        region, truth = Region(outcome // len(_TRUTHS)), _TRUTHS[outcome % len(_TRUTHS)]
        steps[step - 1] += rows_there
        regions[region] += rows_there
        known.update({} if truth is None else {(region, truth): rows_there})
    return Batch(shifts, steps, regions, Outcomes(dict(known), model.concepts.targeted))
