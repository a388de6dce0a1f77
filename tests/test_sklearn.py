import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks

import id3lit
from id3lit.sklearn import ID3Classifier
from tests.tables import quiet

pytestmark = quiet


@pytest.fixture
def melons():
    table = id3lit.datasets.load("watermelon_missing")
    return table.iloc[:, :-1], table.iloc[:, -1]


@parametrize_with_checks([ID3Classifier(), ID3Classifier(algorithm="c4.5")])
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
