"""The scorecard beside LightGBM: held-out loss on eight tables like a business's, and speed on a generated one.

python benchmarks/scorecard.py FOLDER loss [--ebm] [TABLE ...]
python benchmarks/scorecard.py FOLDER speed [ROWS]
"""

import statistics
import sys
import time
import warnings
from pathlib import Path

import duckdb
import lightgbm
import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold, train_test_split

import sqlrough

TUNED_ON = {"credit": "bad", "churn": "yes", "adult": ">50K", "caravan": "Yes"}
OTHERS = {"lending-club": "bad", "german-credit": "bad", "bank-full": "yes", "flights": "yes"}


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def read(folder: Path, name: str) -> pd.DataFrame:
    path = next(each for each in folder.rglob(f"{name}.*") if each.suffix in (".csv", ".gz", ".parquet"))
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    return pd.read_csv(path, sep=";" if name == "bank-full" else ",", na_values=["?", ""], keep_default_na=False)


def boosted(X: pd.DataFrame, y: np.ndarray) -> lightgbm.LGBMClassifier:
    X, X_check, y, y_check = train_test_split(X, y, test_size=0.2, random_state=0)
    model = lightgbm.LGBMClassifier(n_estimators=2000, learning_rate=0.05, verbose=-1)
    return model.fit(X, y, eval_set=[(X_check, y_check)], callbacks=[lightgbm.early_stopping(50, verbose=False)])


def fitted(frame: pd.DataFrame, target: object, loss: sqlrough.Loss) -> sqlrough.Model:
    with sqlrough.load(frame, decision=frame.columns[-1]) as table:
        return sqlrough.Analysis(table, target=target, loss=loss).fit()


def with_categories(frame: pd.DataFrame) -> pd.DataFrame:
    X = frame.iloc[:, :-1].drop(columns=["flight_id", "date"], errors="ignore")
    return X.apply(lambda column: column if column.dtype.kind in "ifb" else column.astype("category"))


def compared(frame: pd.DataFrame, target: str, train: np.ndarray, test: np.ndarray, first: bool, ebm: bool) -> dict:
    """Losses on the test rows and, for the `first` fold, sizes and times."""
    X, y = with_categories(frame), (frame.iloc[:, -1] == target).to_numpy()
    loss = sqlrough.Loss(np=max(4, round(1.5 / y.mean())))
    model, seconds = timed(lambda: fitted(frame.iloc[train], target, loss))
    p, truth = boosted(X.iloc[train], y[train]).predict_proba(X.iloc[test])[:, 1], y[test]
    alpha, beta = map(float, vars(loss.thresholds).values())
    found = {"sqlrough": model.evaluate(frame.iloc[test]).loss}
    found["LightGBM"] = np.where(p >= alpha, 4 * ~truth, np.where(p <= beta, float(loss.np) * truth, 1)).mean()
    if first:
        # A column for each of thousands of labels would slow the forest unfairly.
        few = X.apply(lambda each: each.cat.codes if each.dtype == "category" and each.nunique() > 200 else each)
        dummies = pd.get_dummies(few).to_numpy(np.float32)[train]
        found |= {"SQL, KB": len(model.sql().encode()) / 1000, "fit, s": seconds}
        found["forest, s"] = timed(lambda: RandomForestClassifier(n_jobs=-1).fit(dummies, y[train]))[1]
    if first and ebm:
        from interpret.glassbox import ExplainableBoostingClassifier

        found["EBM, s"] = timed(lambda: ExplainableBoostingClassifier(n_jobs=-1).fit(X.iloc[train], y[train]))[1]
    return found


def folds_of(name: str, frame: pd.DataFrame) -> list[tuple[np.ndarray, np.ndarray]]:
    """Five, but flights is learnt on January to September and tested on the rest."""
    if name != "flights":
        return list(KFold(5, shuffle=True, random_state=1).split(frame))
    early = (pd.to_datetime(frame["date"]).dt.month <= 9).to_numpy()
    return [(np.flatnonzero(early), np.flatnonzero(~early))]


def losses(folder: Path, *names: str) -> None:
    targets, found = TUNED_ON | OTHERS, {}
    for name in [each for each in names if each in targets] or targets:
        frame = read(folder, name)
        folds = folds_of(name, frame)
        if name == "flights":
            early, late = (frame.iloc[side] for side in folds[0])
            usual = fitted(early, targets[name], sqlrough.Loss()).evaluate(late).loss
            print(f"flights at the default losses: {usual:.4f}")
        runs = [compared(frame, targets[name], *fold, not n, "--ebm" in names) for n, fold in enumerate(folds)]
        found[name] = pd.DataFrame(runs).mean()
    table = pd.DataFrame(found).T
    table["ratio"] = table["sqlrough"] / table["LightGBM"]
    print(table.round(4).to_string())
    for title, group in (("tuned on", TUNED_ON), ("others", OTHERS), ("all", targets)):
        if len(own := table[table.index.isin(list(group))]):
            print(title, own.apply(statistics.geometric_mean).round(3).to_dict())


def generated(rows: int, seed: int) -> pd.DataFrame:
    """Twenty numbers and five labels. Twelve of them matter, some only together."""
    rng = np.random.default_rng(seed)
    x, labels = rng.normal(size=(20, rows)).round(3), rng.integers(0, 12, (5, rows))
    odds = x[0] - 0.6 * x[1] + np.sin(2 * x[2]) + 0.4 * x[3] ** 2 + 0.8 * x[4] * x[5] + ((x[6] > 1) & (x[7] < 0))
    odds += 0.2 * x[8] + 0.6 * (labels[0] % 3) + 0.9 * (labels[1] < 4) * x[9] - 2.5
    names = np.array([f"kind {n}" for n in range(12)])
    columns = {f"x{n}": each for n, each in enumerate(x)} | {f"l{n}": names[each] for n, each in enumerate(labels)}
    return pd.DataFrame(columns | {"y": rng.random(rows) < 1 / (1 + np.exp(-odds))})


def speed(_: Path, rows: str = "1000000") -> None:
    old, new = generated(int(rows), 0), generated(int(rows), 1)
    model, ours = timed(lambda: fitted(old, True, sqlrough.Loss()))
    rival, theirs = timed(lambda: boosted(with_categories(old), old.y.to_numpy()))
    print(f"fit: {ours:.1f} s; LightGBM: {theirs:.1f} s for {rival.best_iteration_} trees")
    lines, ours = timed(lambda: model.predict(new).df())
    p, theirs = timed(lambda: rival.predict_proba(with_categories(new))[:, 1])
    connection, sql = duckdb.connect(), model.sql()
    connection.execute("CREATE TABLE cases AS FROM new")
    exported = timed(lambda: connection.execute(f"CREATE TABLE scored AS {sql}"))[1]
    connection.execute("CREATE OR REPLACE TABLE cases AS FROM cases LIMIT 1")
    one = min(timed(lambda: connection.execute(sql).fetchall())[1] for _ in range(5))
    print(f"predict: {ours:.1f} s; SQL: {exported:.1f} s, {1000 * one:.0f} ms for one row; LightGBM: {theirs:.1f} s")
    for name, each in (("sqlrough", lines.confidence.to_numpy()), ("LightGBM", p)):
        print(f"{name}'s loss: {np.where(each >= 0.75, 4 * ~new.y, np.where(each <= 0.25, 4 * new.y, 1)).mean():.4f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    {"loss": losses, "speed": speed}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
