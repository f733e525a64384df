"""What `reduce` and `rules` give by default, on rows that they have not seen, and how long they take beside `fit`.

python benchmarks/defaults.py FOLDER [TABLE ...]
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from scorecard import OTHERS, TUNED_ON, boosted, folds_of, read, timed, with_categories
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

import sqlrough


def compared(frame: pd.DataFrame, target: str, train: np.ndarray, test: np.ndarray) -> dict:
    X, y = with_categories(frame), (frame.iloc[:, -1] == target).to_numpy()
    loss, truth = sqlrough.Loss(np=max(4, round(1.5 / y.mean()))), y[test]
    alpha, beta = map(float, vars(loss.thresholds).values())

    def run(work):
        with sqlrough.load(frame.iloc[train], decision=frame.columns[-1]) as table:
            return work(sqlrough.Analysis(table, target=target, loss=loss))

    def auc(columns):
        own = X[list(columns)]
        return roc_auc_score(truth, boosted(own.iloc[train], y[train]).predict_proba(own.iloc[test])[:, 1])

    def loss_of(p):
        return np.where(p >= alpha, 4 * ~truth, np.where(p <= beta, float(loss.np) * truth, 1)).mean()

    model, fitting = timed(lambda: run(sqlrough.Analysis.fit))
    found, reducing = timed(lambda: run(sqlrough.Analysis.reduce))
    rules, listing = timed(lambda: run(sqlrough.Analysis.rules))
    few = X.apply(lambda each: each.cat.codes if each.dtype == "category" and each.nunique() > 200 else each)
    dummies = pd.get_dummies(few).to_numpy(np.float32)
    tree = DecisionTreeClassifier(max_leaf_nodes=12, min_samples_leaf=20, random_state=0).fit(dummies[train], y[train])
    return {
        "kept": len(found.reduct) / X.shape[1],
        "AUC lost": auc(X) - auc(found.reduct),
        "reduce / fit": reducing / fitting,
        "claimed / real": model.to_dict()["held_out"]["loss"] / model.evaluate(frame.iloc[test]).loss,
        "rules": len(rules),
        "their loss": model.evaluate(frame.iloc[test], rules=True).loss,
        "a tree's": loss_of(tree.predict_proba(dummies[test])[:, 1]),
        "a constant's": loss_of(np.full(len(test), y[train].mean())),
        "rules / fit": listing / fitting,
    }


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    targets, found = TUNED_ON | OTHERS, {}
    for name in sys.argv[2:] or targets:
        frame = read(Path(sys.argv[1]), name)
        found[name] = pd.DataFrame([compared(frame, targets[name], *fold) for fold in folds_of(name, frame)]).mean()
    table = pd.DataFrame(found).T
    table["ratio"] = table["their loss"] / table["a tree's"]
    table.loc["mean"] = table.mean()
    print(table.round(4).to_string())
