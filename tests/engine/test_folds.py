"""A fold's tree is the one that `fit` grows from its rows, however the folds were grown."""

import numpy as np
import pytest

import id3lit
from id3lit.engine.cross_validation import own_tests
from id3lit.engine.preparing import prepare
from tests.tables import quiet, random_options, random_table


@quiet
@pytest.mark.usefixtures("literal")
@pytest.mark.parametrize("seed", range(60))
def test_evaluate_gives_the_answers_of_a_fit_on_each_fold(seed):
    table = random_table(seed, numbers=seed % 3 > 0, holes=seed % 2 == 0, most_rows=50)
    options = random_options(seed) | {"blanks": "learn" if seed % 4 else "share"}
    folds, right = np.arange(len(table)) % 3, 0
    if len(table) < 3:
        return
    for fold in range(3):
        test = table[folds == fold]
        said = id3lit.fit(table[folds != fold], **options).predict(test)
        right += (said.astype(object) == test.iloc[:, -1].astype(object)).sum()
    assert id3lit.evaluate(table, folds=folds, **options).accuracy == pytest.approx(right / len(table))


def test_a_fold_with_as_many_rows_as_the_table_has_values_still_sees_its_repeats():
    """The first four rows have x = 1, 1, 2, 2, and the table has four values of x. Their tree cuts at 1.5."""
    table = {"x": [1.0, 1.0, 2.0, 2.0, 3.0, 4.0], "y": [0.5, 10.5, 20.5, 20.5, 20.5, 20.5]}
    report = id3lit.evaluate(table, folds=[0, 0, 0, 0, 1, 1])
    assert report.mae == pytest.approx((20 + 10) / 6)


@quiet
@pytest.mark.usefixtures("literal")
@pytest.mark.parametrize("seed", range(30))
def test_a_folds_tree_has_the_order_and_the_weights_of_its_own_rows(seed):
    table = random_table(seed, most_rows=60)
    table.insert(0, "w", np.random.default_rng(seed).random(len(table)) ** 4 + 0.01)
    options = [{"split": "binary"}, {"weights": "w", "min_branch_rows": 2}, {"class_weights": "balanced"}][
        seed % 3
    ]
    options |= {} if "weights" in options else {"ignore": "w"}
    helds = [np.arange(len(table)) % 2 == fold for fold in (0, 1)]
    whole, settings = prepare(table, None, options)
    weights = 1 if whole.weights is None else whole.weights
    for held, test in zip(helds, own_tests(whole, settings, [held * weights for held in helds]), strict=True):
        expected = id3lit.fit(table[~held], **options).to_dict(empty=False)
        assert repr(id3lit.DecisionTree(test.tree).to_dict(empty=False)) == repr(expected)
