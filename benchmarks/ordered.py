"""An ordered decision: the mean error in class steps beside a tree's, and the time that `unions` takes.

python benchmarks/ordered.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import tables
from scorecard import read, timed
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier

import sqlrough

QUALITIES = ["Po", "Fa", "TA", "Gd", "Ex"]
RATINGS = ["poor", "fair", "good", "excellent"]


def errors(frame: pd.DataFrame) -> dict[str, float]:
    orders = {name: QUALITIES for name in frame if name.endswith("_qual")}
    orders |= {"rating": RATINGS} if "rating" in frame else {}
    numbers = frame.assign(**{name: frame[name].map({b: a for a, b in enumerate(own)}) for name, own in orders.items()})
    X, y = pd.get_dummies(numbers.iloc[:, :-1]), numbers.iloc[:, -1].to_numpy()
    schema, found = {"columns": {name: {"order": order} for name, order in orders.items()}}, []
    for train, test in KFold(5, shuffle=True, random_state=1).split(frame):
        with sqlrough.load(frame.iloc[train], decision=frame.columns[-1], schema=schema) as table:
            model, seconds = timed(sqlrough.Analysis(table, relation="dominance").fit)
            own = X.drop(columns=[name for name in table.identifiers if name in X])
        tree = DecisionTreeClassifier(random_state=0)
        tree = GridSearchCV(tree, {"max_depth": range(1, 13)}, scoring="neg_mean_absolute_error")
        theirs = np.abs(tree.fit(own.iloc[train], y[train]).predict(own.iloc[test]) - y[test]).mean()
        found.append({"sqlrough": model.evaluate(frame.iloc[test]).mean_error, "tree": theirs, "fit, s": seconds})
    return pd.DataFrame(found).mean().round(3).to_dict()


if __name__ == "__main__":
    for name in ("windsor", "houses"):
        print(name, errors(read(Path(sys.argv[1]), name)), flush=True)
    large = tables.criteria(200_000)
    result, seconds = timed(
        lambda: sqlrough.Analysis(sqlrough.load(large, decision="d"), relation="dominance").unions()
    )
    print(f"unions of 200,000 × 10: {seconds:.1f} s, {result.contradicting_pairs:,} pairs, {result.set_aside}")
