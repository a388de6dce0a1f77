import pickle
from datetime import date

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import id3lit
from id3lit.sklearn import ID3Classifier, ID3Regressor
from tests.tables import quiet

pytestmark = quiet


@pytest.fixture
def melons():
    table = id3lit.datasets.load("watermelon_missing")
    return table.iloc[:, :-1], table.iloc[:, -1]


def by_design(estimator):
    whole = {
        "check_sample_weight_equivalence_on_dense_data": "cross-validation keeps a weighted row in one fold"
    }
    return whole if estimator.algorithm == "auto" else {}


@parametrize_with_checks(
    [ID3Classifier(algorithm=name) for name in ("id3", "c4.5", "auto")] + [ID3Regressor()],
    expected_failed_checks=by_design,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_column_names_are_checked_as_scikit_learn_expects():
    check_dataframe_column_names_consistency("ID3Classifier", ID3Classifier())


def test_it_is_the_librarys_tree_with_sorted_classes(melons):
    X, y = melons
    before = X.copy()
    model = pickle.loads(pickle.dumps(ID3Classifier(ignore="纹理").fit(X, y)))
    tree = id3lit.fit(X.join(y), ignore="纹理", classes=sorted(set(y)))
    assert str(model.tree_) == str(tree) and model.classes_.tolist() == tree.classes and X.equals(before)
    assert model.feature_names_in_.tolist() == list(X.columns)
    assert (
        model.feature_importances_.tolist() == np.insert(tree.feature_importances().to_numpy(), 3, 0).tolist()
    )
    assert np.array_equal(model.predict_proba(X), tree.predict_proba(X))


def test_a_tied_vote_can_differ():
    assert id3lit.fit([["a", "yes"], ["a", "no"]]).predict_one(["a"]) == "yes"
    assert ID3Classifier().fit([["a"], ["a"]], ["yes", "no"]).predict([["a"]]).tolist() == ["no"]


def test_lists_that_mix_text_and_numbers_keep_their_numbers():
    model = ID3Classifier().fit([["a", 0.5], ["a", 1.5]], [0, 1])
    assert model.tree_.to_dict() == {1: {"<= 1": 0, "> 1": 1}}


def test_pipelines_and_searches_on_raw_text_with_holes(melons):
    X, y = melons
    pipeline = make_pipeline(FunctionTransformer(), ID3Classifier())
    by_hand = [ID3Classifier().fit(X.drop(i), y.drop(i)).score(X.loc[[i]], y[[i]]) for i in X.index]
    assert cross_val_score(pipeline, X, y, cv=LeaveOneOut()).tolist() == by_hand
    search = GridSearchCV(
        pipeline, {"id3classifier__max_depth": [0, 1]}, cv=LeaveOneOut(), error_score="raise"
    )
    assert search.fit(X, y).best_params_ == {"id3classifier__max_depth": 1}


def test_adaboost_grows_the_stumps_that_it_would_with_scikit_learns_own():
    X, y = load_breast_cancer(return_X_y=True)
    stumps = ID3Classifier(algorithm="cart", max_depth=1), DecisionTreeClassifier(max_depth=1, random_state=0)
    ours, theirs = (AdaBoostClassifier(stump, n_estimators=8).fit(X[:, :6], y) for stump in stumps)
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_)


def test_balanced_classes_give_scikit_learns_probabilities():
    X, y = load_breast_cancer(return_X_y=True)
    ours = ID3Classifier(algorithm="cart", max_depth=2, class_weight="balanced").fit(X[:, :6], y)
    theirs = DecisionTreeClassifier(max_depth=2, class_weight="balanced").fit(X[:, :6], y)
    assert np.allclose(ours.predict_proba(X[:, :6]), theirs.predict_proba(X[:, :6]))
    assert np.allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize("frame", [pl.DataFrame, pa.table])
def test_another_librarys_frame_keeps_its_types(frame):
    model = ID3Classifier().fit(
        frame({"day": [date(2024, 1, 1), date(2024, 3, 1)], "n": [1.5, 1.5]}), ["a", "b"]
    )
    assert model.tree_.to_dict() == {"day": {"<= 2024-01-31": "a", "> 2024-01-31": "b"}}
    assert model.predict(frame({"day": [date(2024, 2, 1)], "n": [0.5]})).tolist() == ["b"]


def test_it_uses_the_columns_and_types_that_it_is_given():
    X = pl.DataFrame({"id": range(8), "code": [0, 1] * 4})
    assert "id <= 3.5" in str(ID3Classifier().fit(X, [0] * 4 + [1] * 4).tree_)
    assert "code <= 0.5" in str(ID3Classifier().fit(X, [0, 1] * 4).tree_)


def test_a_weight_for_a_class_that_this_fold_lacks():
    assert ID3Classifier(class_weight={0: 1, 1: 3, 2: 9}).fit([[0]] * 3, [0, 0, 1]).predict(
        [[0]]
    ).tolist() == [1]
