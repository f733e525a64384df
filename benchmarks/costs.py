"""Refit the planner's constants: time each plan on generated tables, and find the factors that explain the times.

python benchmarks/costs.py
"""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import tables
from scipy.optimize import nnls

import sqlrough
from sqlrough.granules import Cases
from sqlrough.granules.plans.base import Size
from sqlrough.granules.plans.bitmap import BitmapJoin
from sqlrough.granules.plans.costs import COSTS
from sqlrough.granules.plans.masks import Masks
from sqlrough.granules.plans.pigeonhole import Pigeonhole
from sqlrough.granules.plans.plain import PlainJoin
from sqlrough.granules.plans.windows import Windows

LONGEST = 3.0
"""A plan that should take more seconds than this is not run."""
CAUTION = 0.3
"""How strongly a constant is held to its present value, against the relative errors of the runs."""
DOMINANCE = {"relation": "dominance", "confidence": "granule"}


def questions() -> Iterator[sqlrough.Analysis]:
    for rows in (500, 1_800, 8_000, 60_000):
        shapes = [(tables.criteria(rows, *shape), DOMINANCE) for shape in ((1, None), (2, None), (6, None), (12, 30))]
        shapes += [(tables.criteria(rows, 8, classes=6), DOMINANCE | {"delta": 0.75})]
        shapes += [(tables.clustered(rows, width), {"delta": delta}) for width in (10, 30) for delta in (0.6, 0.9)]
        shapes += [(tables.measurements(rows), {"relation": "tolerance"})]
        for frame, options in shapes:
            yield sqlrough.Analysis(sqlrough.load(frame, decision="d", threads=1), **options)


def runs(analysis: sqlrough.Analysis) -> Iterator[tuple[str, Callable[[], float], Callable[[], object]]]:
    """Each plan's estimate and its work, for all attributes and for a batch of removals."""
    counter = analysis.counter
    engine, codebook, everything, delta = counter.engine, counter.codebook, counter.everything, counter.settings.delta
    side = counter.planner.sides_of(Cases(counter.encoded.rows), everything)[0]
    size, removals = Size.of(side), [everything - {place} for place in sorted(everything)[:6]]
    plain, bitmap, masks, hashes, windows = (
        kind(engine, delta) for kind in (PlainJoin, BitmapJoin, Masks, Pigeonhole, Windows)
    )
    for batch in [{0: everything}, dict(enumerate(removals))][: 1 + (len(everything) > 2)]:
        estimates = {
            plain: lambda batch=batch: sum(plain.measured(side, batch)),
            bitmap: partial(bitmap.seconds, size, codebook, batch),
            masks: partial(masks.seconds, size, codebook, batch),
            hashes: lambda batch=batch: sum(hashes.seconds(side, each, LONGEST) for each in batch.values()),
            windows: lambda batch=batch: sum(windows.seconds(size, codebook, each) for each in batch.values()),
        }
        for plan, estimate in estimates.items():
            if estimate() < LONGEST:
                yield (
                    type(plan).__name__,
                    estimate,
                    lambda plan=plan, batch=batch: engine.table("results/all", rows=plan.count(side, batch)),
                )


def shares(estimate: Callable[[], float]) -> list[float]:
    """The seconds that each constant adds to an estimate, found by raising it a little."""
    base, found = estimate(), []
    for name, value in dict(vars(COSTS)).items():
        setattr(COSTS, name, value * 1.0001)
        found.append((estimate() - base) / 0.0001)
        setattr(COSTS, name, value)
    return found


def main() -> None:
    names, relative = [], []
    for analysis in questions():
        for name, estimate, work in runs(analysis):
            times = []
            for _ in range(2):  # the first run fills caches
                start = time.process_time()
                work()
                times.append(time.process_time() - start)
            names.append(name)
            relative.append(np.array(shares(estimate)) / times[-1])
    matrix, held = np.array(relative), CAUTION * np.eye(len(vars(COSTS)))
    factors = nnls(np.vstack([matrix, held]), np.concatenate([np.ones(len(matrix)), held.diagonal()]))[0]
    for (name, value), factor in zip(vars(COSTS).items(), factors, strict=True):
        print(f"{name} = {value * factor:.2g}  # now {value:.2g}")
    for plan in dict.fromkeys(names):
        own = matrix[np.array(names) == plan]
        now, then = (np.quantile(own @ each, [0.1, 0.9]) for each in (np.ones(len(factors)), factors))
        print(
            f"{plan}, {len(own)} runs: most estimates are {now[0]:.2f} to {now[1]:.2f} of the time; "
            f"refitted, {then[0]:.2f} to {then[1]:.2f}"
        )


if __name__ == "__main__":
    main()
