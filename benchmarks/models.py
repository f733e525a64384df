"""Held-out loss at the default losses, beside scikit-learn's tree and forest with the same thresholds.

python benchmarks/models.py FOLDER_OF_UCI_TABLES [TABLE ...]
"""

import statistics
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

import sqlrough

SMALL = ["annealing", "breast-cancer-wisconsin", "car", "dermatology", "german-credit", "kr-vs-kp", "soybean-large-683"]
SMALL += ["splice", "tic-tac-toe", "voting", "wdbc", "winequality-white", "zoo"]
LARGE = ["adult", "letter", "shuttle"]
"""These are scored on the first of the five folds only."""
TUNED_ON = ["annealing", "car", "kr-vs-kp", "splice", "voting", "winequality-white", "adult", "letter"]
IDENTIFIERS = ["id", "animal", "Instance_name"]


def scored(frame: pd.DataFrame, train: np.ndarray, test: np.ndarray) -> list[float]:
    """Our loss, the tree's and the forest's on the test rows; then our time to fit, and the forest's."""
    start = time.perf_counter()
    with sqlrough.load(frame.iloc[train], decision=frame.columns[-1]) as table:
        model = sqlrough.Analysis(table).fit()
    seconds, losses = time.perf_counter() - start, [model.evaluate(frame.iloc[test]).loss * len(test)]
    X, y = pd.get_dummies(frame.iloc[:, :-1]).to_numpy(float), frame.iloc[:, -1].to_numpy()
    for rival in (
        DecisionTreeClassifier(min_samples_leaf=5, random_state=0),
        RandomForestClassifier(n_jobs=-1, random_state=0),
    ):
        start = time.perf_counter()
        rival.fit(X[train], y[train])
        rival_seconds, shares = time.perf_counter() - start, rival.predict_proba(X[test])
        wrong = rival.classes_[shares.argmax(axis=1)] != y[test]
        losses.append(np.where(shares.max(axis=1) >= 0.75 - 1e-12, 4 * wrong, 1).sum())
    return [*losses, seconds, rival_seconds]


def main(folder: Path, names: list[str]) -> None:
    print("| table | sqlrough | tree | forest | our fit, s | forest's fit, s |\n|" + " --- |" * 6)
    ratios = {}
    for name in names or SMALL + LARGE:
        frame = pd.read_csv(next(folder.glob(f"{name}.csv*")), na_values="?", keep_default_na=False)
        frame = frame.drop(columns=IDENTIFIERS, errors="ignore")
        folds = list(KFold(5, shuffle=True, random_state=1).split(frame))[: 1 if name in LARGE else 5]
        totals = np.sum([scored(frame, *fold) for fold in folds], axis=0)
        losses, seconds = totals[:3] / sum(len(test) for _, test in folds), totals[3:] / len(folds)
        ratios[name] = losses[0] / losses[1:]
        print(
            f"| {name} | {' | '.join([*(f'{each:.4f}' for each in losses), *(f'{each:.1f}' for each in seconds)])} |",
            flush=True,
        )
    for title, sides in (("all", (True, False)), ("the tables tuned on", (True,)), ("the others", (False,))):
        if own := [each for name, each in ratios.items() if (name in TUNED_ON) in sides]:
            tree, forest = map(statistics.geometric_mean, zip(*own, strict=True))
            print(f"Geometric mean over {title}: {tree:.2f} of the tree's loss, {forest:.2f} of the forest's.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
