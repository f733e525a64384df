"""Learning a model: propose views, then pool those that lower the leave-one-out realised loss."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlrough.columns import Column, ColumnSpec, TypedTable, class_of, find_concepts, included_rows
from sqlrough.columns.knowledge import given_bins
from sqlrough.columns.new_rows import for_new_rows, with_labels
from sqlrough.columns.radii import with_radii
from sqlrough.engines import DuckDB, Rel
from sqlrough.errors import ClassAbsent
from sqlrough.granules import Encoder, GranuleCounter
from sqlrough.models.container import with_file
from sqlrough.models.features import encode_features, feature_rows, value_types
from sqlrough.models.fitted import question_of
from sqlrough.models.matching.cuts import RESOLUTIONS, supervised_bins
from sqlrough.models.matching.model import MatchingModel, View
from sqlrough.models.matching.ordered import OrderedPools
from sqlrough.models.matching.pool import USUAL_SMOOTHING, Pools
from sqlrough.theory import ORDERED, Concepts, Loss, Settings, Subset

_MOST_VIEWS = 6
_MOST_FEATURES = 30
_PATIENCE = 3
_MISMATCHES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 45, 60, 80, 110)
_MOST_MISMATCHED = 0.62
"""Past this share of a view's attributes, nearly every row matches, and the view says no more than the class shares."""
_MOST_CASES_FOR_DELTA = 60_000
"""Views with δ < 1 cost the square of the distinct rows, so past this they are used only if asked for."""
_SMOOTHINGS = tuple(map(Fraction, ("1/2", "1", "1/4", "2", "4")))


@dataclass(frozen=True)
class Fixed:
    """What the user has settled. The rest is learnt."""

    attributes: bool = False
    delta: bool = False
    bins: bool = False
    confidence: bool = False
    smoothing: Fraction | None = None


def concepts_for(table: TypedTable, settings: Settings, fixed: Fixed) -> Concepts:
    """Under dominance with no target, a decision that has an order is asked about as a whole."""
    in_order = settings.two_sided and settings.target is None and not fixed.confidence
    if not (in_order := in_order and table.decision.values[0].family in ORDERED):
        settings.require_confidence()
    if len((concepts := find_concepts(table, settings, in_order)).labels) < 2 and in_order:
        raise ClassAbsent(
            f"Every row's {table.decision.name!r} is {concepts.labels[0]!r}, so there is nothing to learn."
        )
    return concepts


def fit(table: TypedTable, settings: Settings, prefer_low: Collection[str], fixed: Fixed) -> MatchingModel:
    table, concepts = with_radii(table, settings), concepts_for(table, settings, fixed)
    included, encoder = included_rows(table, settings), Encoder(table, settings)

    def resolutions(column: Column) -> list[ColumnSpec]:
        spec = for_new_rows(table, column, prefer_low)
        if fixed.bins or given_bins(column) or settings.bins is None or not spec.kind.traits.measured:
            return [replace(spec, cuts=encoder.bins(column) if settings.bins else None)] * len(RESOLUTIONS)
        return [
            replace(spec, cuts=bins) for bins in supervised_bins(table, column, class_of(table, concepts), included)
        ]

    by_column = table.engine.each(resolutions, table.attributes)
    numbers = {feature: number for number, feature in enumerate(dict.fromkeys(f for each in by_column for f in each))}
    features = list(numbers)
    rows = feature_rows(table, features, class_of(table, concepts), table.weight, included)
    counter = GranuleCounter(encode_features(table.engine, rows, features, settings, concepts), settings)
    pools, levels = (
        (OrderedPools if concepts.ordered else Pools)(counter, _class_sizes(table, rows, concepts.classes)),
        zip(*by_column, strict=True),
    )
    _propose(pools, list(dict.fromkeys(frozenset(numbers[feature] for feature in level) for level in levels)), fixed)

    views, smoothing, loo_loss = pools.views, USUAL_SMOOTHING if fixed.smoothing is None else fixed.smoothing, None
    if settings.loss or len(views) > 1:
        loss = settings.loss
        views = _select(pools, smoothing, loss)
        options = _SMOOTHINGS if fixed.smoothing is None else (smoothing,)
        losses = pools.losses([(views, option) for option in options], loss)
        smoothing, loo_loss = options[losses.index(min(losses))], None if concepts.ordered else float(min(losses))
    model = replace(_described(table, settings, concepts, features, views), smoothing=smoothing, loo_loss=loo_loss)
    return _completed(replace(model, held_out=pools.steps(views, smoothing)), settings, table, rows, learnt=True)


def as_model(counter: GranuleCounter, prefer_low: Collection[str], evidence: bool = True) -> MatchingModel:
    """An analysis itself as a model: one view of all attributes, and no smoothing."""
    table, concepts, settings = counter.encoded.table, counter.encoded.concepts, counter.settings
    if not concepts.ordered:
        settings.require_confidence()
    binned = zip(table.attributes, counter.codebook.attributes, strict=True)
    features = [replace(for_new_rows(table, column, prefer_low), cuts=each.bins) for column, each in binned]
    view = View(tuple(range(len(features))), settings.delta.quorum(len(features)))
    if evidence:
        rows = feature_rows(table, features, class_of(table, concepts), table.weight, included_rows(table, settings))
        return _completed(_described(table, settings, concepts, features, [view]), settings, table, rows, learnt=False)
    values = zip(features, table.attributes, strict=True)
    labelled = [with_labels(table.engine, spec, table.cells.rel, column.values[0].sql) for spec, column in values]
    return _described(table, settings, concepts, labelled, [view])


def _class_sizes(table: TypedTable, rows: Rel, classes: int) -> tuple[int, ...]:
    sizes: dict[int, int] = dict(table.engine.fetch("model/class_sizes", features=rows))
    return tuple(sizes.get(place, 0) for place in range(classes))


def _described(
    table: TypedTable, settings: Settings, concepts: Concepts, features: Sequence[ColumnSpec], views: list[View]
) -> MatchingModel:
    return MatchingModel(**question_of(table, settings, concepts), features=tuple(features), views=tuple(views))


def _completed(model: MatchingModel, settings: Settings, table: TypedTable, rows: Rel, learnt: bool) -> MatchingModel:
    """With only the features that its views use, and their labels and evidence."""
    engine, used = table.engine, sorted({number for view in model.views for number in view.features})
    kept = engine.each(lambda number: with_labels(engine, model.features[number], rows, f"f{number}_0"), used)
    views = tuple(View(tuple(map(used.index, view.features)), view.quorum) for view in model.views)
    old = [f"f{number}_{place}" for number in used for place in range(len(model.features[number].types))]
    evidence = engine.query("model/evidence", features=rows, names=dict(zip(old, value_types(kept), strict=True)))
    model = replace(
        model,
        features=tuple(kept),
        views=views,
        class_sizes=_class_sizes(table, rows, len(model.labels) + (settings.target is not None)),
    )
    if learnt:
        from sqlrough.models.scorecard.recording import of_features  # NumPy is slow to import

        model = replace(model, distributions=of_features(table, settings, kept))
    return with_file(DuckDB.of(engine), model, evidence)


def _propose(pools: Pools, wholes: list[Subset], fixed: Fixed) -> None:
    """Candidates: each step of a forward search; and its end and all columns, each with ever more mismatches."""
    settings, monitor = pools.counter.settings, pools.counter.engine.monitor
    chain = [] if fixed.attributes else _forward(pools)
    for subset in chain or wholes:
        pools.add(View(tuple(sorted(subset)), settings.delta.quorum(len(subset))))
    if fixed.delta or pools.cases.rel.rows > _MOST_CASES_FOR_DELTA:
        return
    subsets = list(dict.fromkeys(chain[-1:] + wholes))
    for place, subset in enumerate(subsets):
        monitor.progress("Trying values of δ", place, len(subsets))
        scores: list[int] = []
        for mismatches in (each for each in _MISMATCHES if each < _MOST_MISMATCHED * len(subset)):
            scores.append(pools.add(View(tuple(sorted(subset)), len(subset) - mismatches)))
            if scores[-1] > min(scores):
                break


def _forward(pools: Pools) -> list[Subset]:
    everything, chain, scores = pools.counter.everything, [frozenset[int]()], list[int]()
    while len(chain[-1]) < min(len(everything), _MOST_FEATURES):
        pools.counter.engine.monitor.progress("Adding attributes", len(scores), _MOST_FEATURES)
        steps = [chain[-1] | {number} for number in sorted(everything - chain[-1])]
        found = pools.brier.scores(steps)
        chain.append(steps[found.index(min(found))])
        scores.append(min(found))
        if len(scores) - scores.index(min(scores)) > _PATIENCE:
            break
    return chain[1:]


def _select(pools: Pools, smoothing: Fraction, loss: Loss | None) -> list[View]:
    """Add views one at a time, each the best beside those before, and keep the best pool on the way."""
    chosen, losses = list[View](), list[Fraction]()
    while len(chosen) < min(_MOST_VIEWS, len(pools.views)):
        pools.counter.engine.monitor.progress("Pooling views", len(chosen), _MOST_VIEWS)
        others = [view for view in pools.views if view not in chosen]
        found = pools.losses([([*chosen, view], smoothing) for view in others], loss)
        chosen.append(others[found.index(min(found))])
        losses.append(min(found))
        if len(losses) - losses.index(min(losses)) >= _PATIENCE:
            break
    return chosen[: losses.index(min(losses)) + 1]
