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
