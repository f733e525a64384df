"""Seeded tables for the benchmarks. The decision is always the last column, d."""

import numpy as np
import pandas as pd


def _frame(columns: np.ndarray, decision: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(columns).add_prefix("a").assign(d=decision)


def criteria(
    rows: int,
    width: int = 10,
    levels: int | None = 30,
    classes: int = 2,
    correlation: float = 0.5,
    seed: int = 0,
) -> pd.DataFrame:
    """Normal scores that share one factor, which also drives the class. Negative correlation flips every other."""
    rng = np.random.default_rng(seed)
    factor = rng.normal(size=(rows, 1))
    signs = np.where(np.arange(width) % 2 & (correlation < 0), -1, 1)
    scores = factor * signs * abs(correlation) ** 0.5 + rng.normal(size=(rows, width)) * (1 - abs(correlation)) ** 0.5
    merit = factor[:, 0] + rng.normal(size=rows) / 2
    cuts = [0.0] if classes == 2 else np.quantile(merit, np.arange(1, classes) / classes)
    decision = np.searchsorted(cuts, merit).astype("uint8")
    if levels is None:
        return _frame(scores.astype("float32"), decision)
    return _frame(np.clip(scores * levels / 6 + levels / 2, 0, levels - 1).astype("int16"), decision)


def measurements(rows: int) -> pd.DataFrame:
    """Ten such scores, written with five decimals."""
    frame = criteria(rows, levels=None)
    return frame.astype(dict.fromkeys(frame.columns[:-1], float)).round(5)


def five_kinds(rows: int, seed: int = 0) -> pd.DataFrame:
    """Two columns each of real, set, interval, fuzzy and intuitionistic values, as text, with 5% missing."""
    rng, base = np.random.default_rng(seed), criteria(rows, 16, seed=seed)
    columns = {}
    for copy in range(2):
        a = [base[f"a{8 * copy + place}"].to_numpy().astype(int) for place in range(8)]
        members = rng.random((rows, 8)) < a[1][:, None] / 30
        membership, refusal = a[5] // 3, np.minimum(9 - a[6] // 3, 10 - a[5] // 3)
        columns |= {
            f"real{copy}": a[0].astype(float),
            f"set{copy}": ["{" + ", ".join(np.array(list("abcdefgh"))[row]) + "}" for row in members],
            f"interval{copy}": [f"[{min(ends)}, {max(ends)}]" for ends in zip(a[2], a[3], strict=True)],
            f"fuzzy{copy}": (a[4] / 29).round(2),
            f"pair{copy}": [f"<{mu / 10}, {nu / 10}>" for mu, nu in zip(membership, refusal, strict=True)],
        }
    return pd.DataFrame(columns).mask(rng.random((rows, 10)) < 0.05).assign(d=base["d"])


def clustered(rows: int, width: int = 20, levels: int = 4, seed: int = 0) -> pd.DataFrame:
    """Twenty random centres. A row copies one, with each cell drawn afresh three times in ten."""
    rng = np.random.default_rng(seed)
    centres, home = rng.integers(levels, size=(20, width)), rng.integers(20, size=rows)
    cells = np.where(rng.random((rows, width)) < 0.3, rng.integers(levels, size=(rows, width)), centres[home])
    return _frame(cells.astype("uint8"), ((home % 2 == 1) ^ (rng.random(rows) < 0.1)).astype("uint8"))


def uniform(rows: int, width: int = 30, levels: int = 4, seed: int = 0) -> pd.DataFrame:
    """Independent columns. The class follows the sum of the first six, with noise."""
    rng = np.random.default_rng(seed)
    cells = rng.integers(levels, size=(rows, width))
    return _frame(cells, (cells[:, :6].sum(axis=1) + rng.normal(size=rows) > 3 * (levels - 1)).astype(int))
