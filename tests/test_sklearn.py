import numpy as np
import pandas as pd
import pytest

from samples import DATA

pytest.importorskip("sklearn")

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from sqlrough.sklearn import ReductSelector, ThreeWayClassifier


@pytest.mark.slow
@parametrize_with_checks([ThreeWayClassifier(), ReductSelector()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.slow
def test_a_pipeline_keeps_column_names_and_can_be_searched():
    frame = pd.read_csv(DATA / "wdbc.csv")[::3]
    X, y = frame.iloc[:, 20:26].assign(site=["north", "south"] * 95), frame.diagnosis
    steps = [
        ("select", ReductSelector().set_output(transform="pandas")),
        ("decide", ThreeWayClassifier(target="malignant")),
    ]
    search = GridSearchCV(Pipeline(steps), {"select__epsilon": [0, 0.2]}, cv=2).fit(X, y)
    selector, classifier = search.best_estimator_
    assert search.best_score_ > 0.8
    assert set(selector.get_feature_names_out()) == set(classifier.feature_names_in_) <= set(X.columns)
    assert {"accept", "reject"} <= set(classifier.decide(selector.transform(X))) <= {"accept", "defer", "reject"}


def test_a_plain_pipeline_takes_text_and_learns_no_identifier():
    frame = pd.read_csv(DATA / "wdbc.csv")[::3]
    y = frame.diagnosis
    X = pd.DataFrame({"ticket": [f"T{n}" for n in y.index], "mail": [f"m{n // 6}@x.org" for n in y.index]}, y.index)
    X = X.assign(size=(frame.worst_radius > 17).map({True: "big", False: "small"}), texture=frame.worst_texture)
    pipeline = Pipeline([("select", ReductSelector()), ("decide", ThreeWayClassifier())]).fit(X, y)
    assert "size" in (kept := set(pipeline[0].get_feature_names_out())) and not kept & {"ticket", "mail"}
    assert pipeline.score(X, y) > 0.85 and pipeline[-1].model_.to_dict()["model"] == "scorecard"
    assert ThreeWayClassifier(delta=1).fit(X, y).model_.to_dict()["model"] == "matching"


def test_an_empty_reduct_does_not_stop_a_pipeline():
    X, y = pd.DataFrame({"a": [0, 1] * 20, "b": ["p"] * 20 + ["q"] * 20}), [1, 1, 0, 0, *[0] * 16] * 2
    with pytest.warns(UserWarning, match="all attributes are kept"):
        assert list(ReductSelector().fit_transform(X, y)) == ["a", "b"]


def test_the_selector_holds_a_customers_rows_out_together():
    rng = np.random.default_rng(0)
    risk = rng.integers(0, 2, 120)
    customers = pd.DataFrame({"customer_id": [f"c{n}" for n in range(120)], "risk": risk})
    customers = customers.assign(branch=[f"b{n % 60}" for n in range(120)], bad=risk ^ (rng.random(120) < 0.2))
    rows = customers.loc[customers.index.repeat(8)]
    selector = ReductSelector().fit(rows.drop(columns="bad"), rows.bad)
    assert list(selector.get_feature_names_out()) == ["risk"]
