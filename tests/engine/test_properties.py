"""Invariants that hold for every table, on seeded random ones."""

import math
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

import id3lit
from id3lit.engine.counting import known_gain, looked_up_gain
from id3lit.engine.criteria import CRITERIA
from id3lit.library.model import tree_in
from id3lit.tree.nodes import walk
from tests.tables import new_rows, quiet, random_options, random_table

pytestmark = quiet


@pytest.mark.parametrize("seed", range(40))
def test_entropy_and_gain(seed):
    table = random_table(seed)
    labels, feature = table.iloc[:, -1], table.iloc[:, 0]
    entropy, gain = id3lit.entropy(labels), id3lit.information_gain(labels, feature)
    assert entropy == pytest.approx(scipy.stats.entropy(labels.value_counts(), base=2))
    assert gain == pytest.approx(mutual_info_score(labels, feature) / math.log(2), abs=1e-12)
    assert 0 <= gain <= entropy + 1e-12 <= math.log2(labels.nunique()) + 2e-12
    assert id3lit.conditional_entropy(labels, feature) == pytest.approx(entropy - gain, abs=1e-12)
    assert 0 <= id3lit.gain_ratio(labels, feature) <= 1 + 1e-12
    assert id3lit.gini(labels) == pytest.approx(
        np.mean(np.not_equal.outer(labels.to_numpy(), labels.to_numpy()))
    )


def test_a_pure_column_has_positive_zero_entropy():
    for value in (
        id3lit.entropy(["yes", "yes"]),
        id3lit.conditional_entropy([1, 2], [1, 2]),
        id3lit.gini([1]),
    ):
        assert repr(value) == "0.0"


@pytest.mark.parametrize("criterion", ["gain", "gini"])
@pytest.mark.parametrize("seed", range(5))
def test_looked_up_gains_are_the_gains(seed, criterion):
    rng = np.random.default_rng(seed)
    counts = rng.integers(rng.choice([2, 40, 90, 900], 500), size=(4, 2, 3, 500))
    totals = counts.sum(axis=(0, 1)).max(axis=0) + 1  # so that every feature has missing cells
    assert totals.min() < 255 < totals.max()
    quick, slow = (way(counts, totals, CRITERIA[criterion]) for way in (looked_up_gain, known_gain))
    assert quick == pytest.approx(slow, rel=0, abs=1e-14)


@pytest.mark.parametrize("seed", range(60))
def test_weight_is_conserved(seed):
    table = random_table(seed, numbers=True, holes=True)
    tree = id3lit.fit(table, **random_options(seed))
    assert tree_in(tree).root.sums.tolist() == table.iloc[:, -1].value_counts()[tree.classes].tolist()
    for node in walk(tree_in(tree)):
        assert node.is_leaf or np.allclose(sum(child.sums for child in node.children), node.sums)


@pytest.mark.parametrize("criterion", ["gain", "gini"])
@pytest.mark.parametrize("seed", range(10))
def test_tie_free_numeric_trees_match_scikit_learn(seed, criterion):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(1500, 4)).astype(np.float32)
    y = (x[:, 0] + x[:, 1] * x[:, 2] + 3 * rng.normal(size=1500) > 0).astype(int) + (
        x[:, 3] + rng.normal(size=1500) > 1
    )
    name = "entropy" if criterion == "gain" else "gini"
    peer = DecisionTreeClassifier(criterion=name, max_depth=4, min_samples_leaf=40).fit(x, y)
    table = pd.DataFrame(x).assign(y=y)
    tree = id3lit.fit(table, criterion=criterion, max_depth=4, min_branch_rows=40, classes=[0, 1, 2])
    splits = [node.split for node in walk(tree_in(tree)) if not node.is_leaf]
    inner = peer.tree_.feature >= 0
    assert [split.feature for split in splits] == peer.tree_.feature[inner].tolist()
    assert [split.threshold for split in splits] == pytest.approx(peer.tree_.threshold[inner], abs=1e-6)
    assert np.allclose(tree.predict_proba(table), peer.predict_proba(x))
    assert np.allclose(tree.feature_importances(), peer.feature_importances_)


@pytest.mark.parametrize("seed", range(60))
def test_the_ways_to_predict_agree(seed):
    table = random_table(seed, numbers=True, holes=True)
    tree, rows = id3lit.fit(table, **random_options(seed)), new_rows(table, seed)
    answers, shares = tree.predict(rows), tree.predict_proba(rows)
    assert answers.tolist() == [tree.predict_one(row) for row in rows.to_dict("records")]
    assert answers.tolist() == [tree.explain(row).prediction for _, row in rows.iterrows()]
    assert answers.tolist() == shares.round(9).idxmax(axis=1).tolist()
    assert np.allclose(shares.sum(axis=1), 1)
    assert answers.equals(tree.predict(rows.iloc[:, ::-1].assign(extra=1)))


@pytest.mark.parametrize("split", ["multiway", "binary"])
@pytest.mark.parametrize("seed", range(25))
def test_a_full_tree_fits_a_consistent_table_and_changes_nothing(seed, split):
    table = random_table(seed, numbers=True)
    table = table.drop_duplicates(list(table.columns[:-1]))
    before = table.copy()
    assert id3lit.fit(table, split=split).score(table) == 1
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("method", ["pre", "post"])
@pytest.mark.parametrize("seed", range(20))
def test_pruning_never_loses_on_the_validation_rows(seed, method):
    table = random_table(seed, numbers=True, holes=True)
    validation = new_rows(table, seed, labelled=True)
    tree = id3lit.fit(table)
    before, pruned = str(tree), tree.prune(validation, method=method)
    floor = tree if method == "post" else id3lit.fit(table, max_depth=0)
    assert pruned.score(validation) >= floor.score(validation)
    assert pruned.n_leaves <= tree.n_leaves and str(tree) == before


def test_hash_seeds_change_nothing():
    code = (
        "import id3lit; print(id3lit.fit(id3lit.datasets.load('watermelon')).to_dict(), id3lit.exercise(3))"
    )
    runs = [os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"} for seed in "12"]
    first, second = (subprocess.check_output([sys.executable, "-c", code], env=env) for env in runs)
    assert first == second
