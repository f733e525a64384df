"""Stopping a batch whose feed has broken. It never changes a row's decision."""

from sqlrough.columns import ColumnSpec, TypedTable, plain_number
from sqlrough.errors import SqlroughError, listing
from sqlrough.models.axis import MISSING, OTHER
from sqlrough.models.distribution import Distribution, Shift
from sqlrough.models.features import feature_values
from sqlrough.models.monitoring.batch import counted, uncut
from sqlrough.models.predict import AnyModel
from sqlrough.models.scorecard.card import Scorecard

_FEWEST_ROWS = 200
_ALMOST_WHOLLY, _NOT_SO = 0.9, 0.7
"""Shares of the new rows, and of the training rows."""
_THIN = 0.02
"""A range at either end that had no more of the training rows counts as out of range."""
_LEAST_POINTS = 3
"""An attribute of a scorecard matters if it moves a row by so many on average."""
_EXAMPLES = 3


def checked(model: AnyModel, table: TypedTable, allow_drift: bool) -> list[str]:
    """Notes on values that training did not have."""
    if not model.distributions:
        return []
    features, shifts = uncut(model), counted(model, table, scored=False).shifts
    points = model.points_moved() if isinstance(model, Scorecard) else None
    broken, odd = dict[str, str](), dict[str, dict[str, int]]()
    for each in shifts:
        spec, rows = features[each.old.axis.feature], sum(each.rows)
        matters = points is None or points.get(spec.name, 0) >= min(_LEAST_POINTS, max(points.values(), default=1))
        if matters and rows >= _FEWEST_ROWS and spec.name not in broken and (fault := _fault(table, spec, each)):
            broken[spec.name] = fault
        unseen = (
            "Outside the range of the training rows"
            if each.old.axis.ordered
            else "With a label that is new to the model"
        )
        counts = {"Missing, where few or no training rows were": each.rows[MISSING], unseen: each.unseen}
        usual = each.missing[0], 0 if each.old.axis.ordered else each.shares([OTHER])[0]
        for (words, count), share in zip(counts.items(), usual, strict=True):
            if count and (not share or count > 2 * share * rows + 10):
                odd.setdefault(words, {})[spec.name] = count
    if broken and not allow_drift:
        raise SqlroughError(f"{listing(broken.values(), 5, ' ')} Mend the feed, or give --allow-drift to go ahead.")
    listed = (f"{words}: {listing(f'{name} in {n:,} rows' for name, n in own.items())}." for words, own in odd.items())
    return [*broken.values(), *listed]


def _fault(table: TypedTable, spec: ColumnSpec, found: Shift) -> str | None:
    """What is wrong, if the rows are almost wholly missing, unseen or out of range, and were not so before."""
    axis, rows = found.old.axis, sum(found.rows)
    ends = [axis.first, axis.size - 1] if found.old.extent else []
    strange = [code for code in ends if found.shares([code])[0] <= _THIN] if axis.ordered else [OTHER]
    (were_missing, missing), (were_strange, are_strange) = found.missing, found.shares(strange)
    are_strange = max(are_strange, found.unseen / rows)
    kinds = [(old, new) for old, new in ((were_missing, missing), (were_strange, are_strange)) if old <= _NOT_SO]
    if sum(new for _, new in kinds) < _ALMOST_WHOLLY or sum(old for old, _ in kinds if old < 1) > _NOT_SO:
        return None
    if missing > are_strange:
        problem = f"is missing in {missing:.0%} of these rows, against {were_missing:.0%} in training"
    else:
        problem = f"is {'out of range' if axis.ordered else 'unseen'} in {are_strange:.0%} of these rows"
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
    return " to ".join(spec.order[int(end)] if spec.order else plain_number(end, part) for end in ends)
