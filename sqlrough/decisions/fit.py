"""Learning a model: propose views, then pool those that lower the leave-one-out realised loss."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlrough.decisions.cuts import RESOLUTIONS, supervised_bins
from sqlrough.decisions.features import Feature, encode_features, feature_rows, value_names
from sqlrough.decisions.model import Fitted, View, file_bytes
from sqlrough.decisions.pool import USUAL_SMOOTHING, Pools
from sqlrough.engines.base import Rel
from sqlrough.errors import SqlroughError
from sqlrough.granules.regions import Space
from sqlrough.tables.columns import Column
from sqlrough.tables.concepts import Concepts, find_concepts
from sqlrough.tables.encoding import Encoder, included_rows
from sqlrough.tables.schema import Role
from sqlrough.tables.table import TypedTable
from sqlrough.theory.losses import Loss
from sqlrough.theory.settings import Settings, Subset

_MOST_VIEWS = 6
_MOST_FEATURES = 30
_PATIENCE = 3
_MISMATCHES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 45, 60, 80, 110)
_MOST_CASES_FOR_DELTA = 60_000
"""Views with δ < 1 cost the square of the distinct rows, so past this they are used only if asked for."""
_SMOOTHINGS = tuple(map(Fraction, ("1/2", "1", "1/4", "2", "4")))


@dataclass(frozen=True)
class Fixed:
    """What the user has settled. The rest is learnt."""

    attributes: bool = False
    delta: bool = False
    bins: bool = False
    smoothing: Fraction | None = None


def fit(table: TypedTable, settings: Settings, prefer_low: Collection[str], fixed: Fixed) -> Fitted:
    settings.require_confidence()
    engine, included = table.engine, included_rows(table, settings)
    concepts = find_concepts(table, included, settings.target)
    encoder = Encoder(table, settings, included)

    def resolutions(column: Column) -> list[Feature]:
        feature = Feature.of(table, column, prefer_low)
        if not feature.kind.is_measured or settings.bins is None:
            return [feature] * len(RESOLUTIONS)
        if fixed.bins:
            return [replace(feature, bins=encoder.codes(column)[0].bins)] * len(RESOLUTIONS)
        return [replace(feature, bins=bins) for bins in supervised_bins(table, column, concepts.sql, included)]

    if not (by_column := engine.each(resolutions, table.attributes)):
        raise SqlroughError("The table has no attributes left. Name some with --attributes.")
    numbers = {feature: number for number, feature in enumerate(dict.fromkeys(f for each in by_column for f in each))}
    features = list(numbers)
    rows = feature_rows(table, features, concepts.sql, 1, included)
    pools = Pools(
        Space(encode_features(engine, rows, features, settings, concepts), settings), class_sizes(table, rows, concepts)
    )
    _propose(
        pools,
        list(dict.fromkeys(frozenset(numbers[f] for f in level) for level in zip(*by_column, strict=True))),
        fixed,
    )

    views, smoothing, loo_loss = pools.views, USUAL_SMOOTHING if fixed.smoothing is None else fixed.smoothing, None
    if settings.loss or len(views) > 1:
        loss = settings.require_loss("Choosing attributes, δ and bins")
        views = _select(pools, smoothing, loss)
        options = _SMOOTHINGS if fixed.smoothing is None else (smoothing,)
        losses = pools.losses([(views, option) for option in options], loss)
        smoothing, loo_loss = options[losses.index(min(losses))], float(min(losses))
    return assemble(table, settings, concepts, rows, features, views, smoothing, loo_loss)


def class_sizes(table: TypedTable, rows: Rel, concepts: Concepts) -> tuple[int, ...]:
    sizes: dict[int, int] = dict(table.engine.fetch("model/class_sizes", features=rows))
    return tuple(sizes.get(place, 0) for place in range(concepts.classes))


def assemble(
    table: TypedTable,
    settings: Settings,
    concepts: Concepts,
    rows: Rel | None,
    features: Sequence[Feature],
    views: Sequence[View],
    smoothing: Fraction = Fraction(0),
    loo_loss: float | None = None,
) -> Fitted:
    """The model of these views, with only the features and evidence that they use. No `rows`, no evidence."""
    used = sorted({number for view in views for number in view.features})
    kept, reading = tuple(features[number] for number in used), table.reading
    read = {"na": list(reading.na), "decimal": reading.decimal, "date_order": reading.date_order, "case": reading.case}
    fitted = Fitted(
        settings=settings,
        decision=Feature.of(table, table.decision, ()),
        id=next((column.name for column in table.having(Role.ID)), None),
        labels=concepts.labels,
        label_type=concepts.label_type,
        cut=concepts.cut is not None,
        downward=concepts.downward,
        features=kept,
        views=tuple(View(tuple(map(used.index, view.features)), view.quorum) for view in views),
        smoothing=smoothing,
        read={name: value for name, value in read.items() if value},
        class_sizes=class_sizes(table, rows, concepts) if rows else (),
        loo_loss=loo_loss,
    )
    if rows is None:
        return fitted
    old = [f"f{number}_{place}" for number in used for place in range(len(features[number].types))]
    evidence = table.engine.query("model/evidence", features=rows, names=dict(zip(old, value_names(kept), strict=True)))
    return replace(fitted, evidence=file_bytes(table.engine.local, fitted, evidence))


def _propose(pools: Pools, wholes: list[Subset], fixed: Fixed) -> None:
    """Candidates: each step of a forward search; and its end and all columns, each with ever more mismatches."""
    settings, monitor = pools.space.settings, pools.space.engine.monitor
    chain = [] if fixed.attributes else _forward(pools)
    for subset in chain or wholes:
        pools.add(View(tuple(sorted(subset)), settings.delta.quorum(len(subset))))
    if fixed.delta or pools.cases.rel.rows > _MOST_CASES_FOR_DELTA:
        return
    subsets = list(dict.fromkeys(chain[-1:] + wholes))
    for place, subset in enumerate(subsets):
        monitor.progress("Trying values of δ", place, len(subsets))
        scores: list[int] = []
        for mismatches in (each for each in _MISMATCHES if each < 0.62 * len(subset)):
            scores.append(pools.add(View(tuple(sorted(subset)), len(subset) - mismatches)))
            if scores[-1] > min(scores):
                break


def _forward(pools: Pools) -> list[Subset]:
    everything, chain, scores = pools.space.everything, [frozenset[int]()], list[int]()
    while len(chain[-1]) < min(len(everything), _MOST_FEATURES):
        pools.space.engine.monitor.progress("Adding attributes", len(scores), _MOST_FEATURES)
        steps = [chain[-1] | {number} for number in sorted(everything - chain[-1])]
        found = pools.brier.scores(steps)
        chain.append(steps[found.index(min(found))])
        scores.append(min(found))
        if len(scores) - scores.index(min(scores)) > _PATIENCE:
            break
    return chain[1:]


def _select(pools: Pools, smoothing: Fraction, loss: Loss) -> list[View]:
    """Add views one at a time, each the best beside those before, and keep the best pool on the way."""
    chosen, losses = list[View](), list[Fraction]()
    while len(chosen) < min(_MOST_VIEWS, len(pools.views)):
        pools.space.engine.monitor.progress("Pooling views", len(chosen), _MOST_VIEWS)
        others = [view for view in pools.views if view not in chosen]
        found = pools.losses([([*chosen, view], smoothing) for view in others], loss)
        chosen.append(others[found.index(min(found))])
        losses.append(min(found))
        if len(losses) - losses.index(min(losses)) >= _PATIENCE:
            break
    return chosen[: losses.index(min(losses)) + 1]
