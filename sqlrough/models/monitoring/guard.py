"""Stopping a batch whose feed has broken. It never changes a row's decision."""

from sqlrough.columns import ColumnSpec, TypedTable, plain_number
from sqlrough.errors import SqlroughError, listing
from sqlrough.models.axis import MISSING, OTHER
from sqlrough.models.distribution import Distribution, Shift
from sqlrough.models.features import feature_values
from sqlrough.models.monitoring.batch import counted, uncut
from sqlrough.models.predict import AnyModel
from sqlrough.models.scorecard.card import Scorecard
from sqlrough.theory import Family

_FEWEST_ROWS = 200
_ALMOST_WHOLLY, _NOT_SO = 0.9, 0.7
"""Shares of the new rows, and of the training rows."""
_THIN = 0.02
"""A range at either end that had no more of the training rows counts as out of range."""
_LEAST_POINTS = 3
"""An attribute of a scorecard matters if it moves a row by so many on average."""
_LARGE_DRIFT = 1.0
_EXAMPLES = 3
_MISSING = "Missing, where few or no training rows were"


def checked(model: AnyModel, table: TypedTable, allow_drift: bool) -> list[str]:
    """Notes on values that training did not have."""
    if not model.distributions:
        return []
    features, shifts = uncut(model), counted(model, table, scored=False).shifts
    points = (
        model.points_moved() if isinstance(model, Scorecard) else dict.fromkeys((each.name for each in features), 1.0)
    )
    least = min(_LEAST_POINTS, max(points.values(), default=1))
    named = [(features[each.old.axis.feature], each) for each in shifts]
    judged = [
        (spec, each) for spec, each in named if points.get(spec.name, 0) >= least and sum(each.rows) >= _FEWEST_ROWS
    ]
    broken = {spec.name: fault for spec, each in judged if (fault := _fault(table, spec, each))}
    if broken and not allow_drift:
        raise SqlroughError(f"{listing(broken.values(), 5, ' ')} Mend the feed, or give --allow-drift to go ahead.")
    moved = dict.fromkeys(spec.name for spec, each in judged if each.drift > _LARGE_DRIFT and spec.name not in broken)
    shifted = [f"Spread quite otherwise than in training: {listing(moved)}. See monitor."] * bool(moved)
    return [
        *broken.values(),
        *shifted,
        *_counts([(spec.name, each) for spec, each in named if spec.name not in broken]),
    ]


def _counts(shifts: list[tuple[str, Shift]]) -> list[str]:
    """Of the kinds of value that are new, or clearly more common than in training."""
    found: dict[str, dict[str, int]] = {}
    for name, each in shifts:
        unseen = (
            "Outside the range of the training rows"
            if each.old.axis.ordered
            else "With a label that the model does not know"
        )
        kinds = {_MISSING: (each.rows[MISSING], each.missing[0]), unseen: (each.unseen, each.unseen_in_training)}
        for words, (count, share) in kinds.items():
            if count and (not share or count > 2 * share * sum(each.rows) + 10):
                found.setdefault(words, {})[name] = count
    rows = {
        words: (f"{name} in {n:,} row{'s' * (n > 1)}" for name, n in sorted(own.items(), key=lambda each: -each[1]))
        for words, own in found.items()
    }
    return [f"{words}: {listing(own)}." for words, own in rows.items()]


def _fault(table: TypedTable, spec: ColumnSpec, found: Shift) -> str | None:
    """What is wrong, if the rows are almost wholly missing, unseen or out of range, and were not so before."""
    axis, rows = found.old.axis, sum(found.rows)
    ends = [axis.first, axis.size - 1] if found.old.extent else []
    strange = [code for code in ends if found.shares([code])[0] <= _THIN] if axis.ordered else [OTHER]
    strange += range(1, axis.first) if axis.ordered else ()  # special values
    (were_missing, missing), (were_strange, are_strange) = found.missing, found.shares(strange)
    are_strange = max(are_strange, found.unseen / rows)
    kinds = [(old, new) for old, new in ((were_missing, missing), (were_strange, are_strange)) if old <= _NOT_SO]
    if sum(new for _, new in kinds) < _ALMOST_WHOLLY or sum(old for old, _ in kinds) > _NOT_SO:
        return None
    if missing > are_strange:
        problem = f"is missing in {missing:.0%} of these rows, against {were_missing:.0%} in training"
    else:
        words = "special or " * bool(axis.special) + ("out of range" if axis.ordered else "unseen")
        problem = f"is {words} in {are_strange:.0%} of these rows"
    return f"Column {spec.name!r} {problem}: it had {_old(spec, found.old)}, and has {_new(table, spec, found.old)}."


def _old(spec: ColumnSpec, saved: Distribution) -> str:
    if saved.axis.groups is None:
        return _range(spec, saved, saved.extent) if saved.extent else "sets"
    by_rows = sorted(zip(saved.rows[saved.axis.first :], saved.axis.groups, strict=True), reverse=True)
    return listing((repr(label) for _, (label, *_) in by_rows), _EXAMPLES)


def _new(table: TypedTable, spec: ColumnSpec, saved: Distribution) -> str:
    value = feature_values(table, [spec])[saved.axis.part][-1]
    form = {"cells": table.cells.rel, "value": value, "ordered": bool(saved.extent), "most": _EXAMPLES}
    found = tuple(text for row in table.engine.fetch("monitor/examples", **form) for text in row if text is not None)
    return "no values" if not found else _range(spec, saved, found) if saved.extent else ", ".join(map(repr, found))


def _range(spec: ColumnSpec, saved: Distribution, ends: tuple[str, ...]) -> str:
    part = spec.parts[saved.axis.part]
    shown = (f"{float(end):.10g}" if part.family is Family.FLOAT else plain_number(end, part) for end in ends)
    return " to ".join([spec.order[int(end)] for end in ends] if spec.order else shown)
