"""Reports, the pruning path, segments and algorithm="auto"."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_iris

import id3lit
from id3lit import book
from id3lit.datasets import load
from id3lit.engine.dealing import by_label, deal, deck_of
from id3lit.engine.preparing import prepare
from tests.tables import any_case, new_rows, quiet, random_options, random_table


@quiet
@pytest.mark.parametrize("seed", range(20))
def test_a_report_is_scikit_learns_account_of_a_loop_over_the_folds(seed, literal):
    table, options = random_table(seed, numbers=True, holes=seed % 2), random_options(seed)
    fold, true = np.arange(len(table)) % min(3, len(table)), table.iloc[:, -1]
    said, majority = (
        pd.concat(
            id3lit.fit(table[fold != k], **given).predict(table[fold == k]) for k in set(fold)
        ).sort_index()
        for given in (options, {"max_depth": 0})
    )
    report, classes = id3lit.evaluate(table, folds=fold, **options), list(true.unique())
    assert (report.accuracy, report.baseline) == pytest.approx(
        [(said == true).mean(), (majority == true).mean()]
    )
    assert (
        report.confusion.to_numpy().tolist() == metrics.confusion_matrix(true, said, labels=classes).tolist()
    )
    figures = metrics.precision_recall_fscore_support(true, said, labels=classes, zero_division=np.nan)
    assert np.allclose(report.by_class[["precision", "recall", "f1", "rows"]].T, figures, equal_nan=True)
    assert list(report.confusion.index) == list(report.confusion.columns) == classes


def test_folds_are_stratified_and_follow_the_seed():
    table, _ = prepare({"y": ["a"] * 70 + ["b"] * 33}, None, {})
    deals = [np.array(list(deal(deck_of(table, by_label(table)), 10, seed))) for seed in (0, 0, 1)]
    assert (deals[0] == deals[1]).all() and (deals[0] != deals[2]).any()
    for held in deals:
        assert (held.sum(axis=0) == 1).all()
        assert set(held[:, :70].sum(axis=1)) == {7} and set(held[:, 70:].sum(axis=1)) == {3, 4}


def test_a_test_table_may_have_a_new_class_and_another_majority(tennis):
    rows = tennis.loc[[1, 2, 6, 3]].assign(PlayTennis=["No", "No", "Maybe", "Yes"])
    with pytest.warns(UserWarning, match="count as wrong"):
        report = id3lit.fit(tennis).evaluate(rows)
    assert (report.accuracy, report.baseline) == (0.75, 0.25)
    assert report.confusion.loc["Maybe"].to_dict() == {"No": 1, "Yes": 0, "Maybe": 0}
    assert "Accuracy 75.0%, beside a baseline of 25.0%" in str(report) and "no better" not in str(report)
    assert "no better" in id3lit.fit(tennis, max_depth=0).evaluate(tennis)._repr_html_()


@pytest.mark.parametrize(
    "given",
    [{"folds": 1}, {"folds": 15}, {"folds": 2.5}, {"folds": [0, 1]}, {"folds": [0] * 14}, {"seed": -1}],
)
def test_bad_folds(tennis, given):
    with pytest.raises(ValueError, match=f"{next(iter(given))}=.* should"):
        id3lit.evaluate(tennis, **given)


def test_the_path_on_iris_is_rparts():
    """R's rpart 4.1.19 gives these alphas, as its CP times the root's 100 errors."""
    iris = load_iris(as_frame=True).frame
    path = id3lit.pruning_path(iris, algorithm="cart")
    assert (path["alpha"] * 150).tolist() == pytest.approx([0, 0.5, 1, 2, 44, 50])
    assert path["leaves"].tolist() == [9, 7, 4, 3, 2, 1]
    assert [id3lit.fit(iris, algorithm="cart", alpha=a).n_leaves for a in path["alpha"]] == [9, 7, 4, 3, 2, 1]
    assert [id3lit.fit(iris, algorithm="cart", max_leaves=n).n_leaves for n in (1, 6, 7, 50)] == [1, 4, 7, 9]


@quiet
def test_the_paths_cv_error_is_weighed_by_class():
    """One leaf says "a" in every fold, and so misses the 10 b's, which weigh 3 each."""
    table = {"x": ["p"] * 60, "y": ["a"] * 50 + ["b"] * 10}
    path = id3lit.pruning_path(table, class_weights={"b": 3})
    assert path.iloc[0].tolist() == pytest.approx([0, 1, 30 / 80, 30 / 80])


def test_auto_finds_a_planted_rule_past_ids_names_and_tickets():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"sex": rng.choice(["f", "m"], 600), "age": rng.uniform(1, 80, 600).round()})
    table["lived"] = ((table["sex"] == "f") | (table["age"] < 20)) ^ (rng.random(600) < 0.1)
    table = table.sort_values("lived")  # so that the id gives the label away
    table = table.assign(
        id=range(600), name=[f"n{i}" for i in range(600)], ticket=[f"t{i * 3 // 4}" for i in range(600)]
    )
    tree = id3lit.fit(table, "lived", algorithm="auto")
    assert "naming the rows: 'id', 'name', 'ticket'." in repr(tree)
    assert tree.n_leaves == 3 and set(tree.to_dict()) == {"sex"}
    assert set(id3lit.fit(table, "lived", algorithm="auto", features=["sex", "id"]).to_dict()) == {"id"}


def test_segments_count_the_rows_that_really_reach_a_rule():
    table = pd.DataFrame({"age": [5.5, 6, 30, 40, 50, 60, *[None] * 9], "bought": ["yes"] * 2 + ["no"] * 13})
    tree = id3lit.fit(table, max_depth=1)
    assert tree.rules().loc[1].tolist() == ["age is at most 18", "no", 5, 0.6]
    assert tree.rules(table).loc[1].to_dict() == {
        "conditions": "age is at most 18",
        "prediction": "no",
        "rows": 2,
        "confidence": 0,
        "share of yes": 1,
        "share of no": 0,
    }
    assert tree.rules(table[["age"]])["rows"].tolist() == [2, 13]


@quiet
@pytest.mark.parametrize("seed", range(40))
def test_a_rows_rule_gives_its_prediction(seed):
    table, options = any_case(seed)
    tree, rows = id3lit.fit(table, **options), new_rows(table, seed).drop(columns="weight", errors="ignore")
    numbers, rules = tree.apply(rows).dropna(), tree.rules(rows)
    assert rules.loc[numbers, "prediction"].tolist() == tree.predict(rows)[numbers.index].tolist()
    assert numbers.value_counts().to_dict() == rules["rows"][rules["rows"] > 0].to_dict()


def test_a_row_with_an_unseen_value_has_the_otherwise_rule_or_none():
    table = (
        load("restaurant")
        .loc[[4, 4, 4]]
        .assign(Type=["French", "Thai", "Thai"], Patrons=["Full", "Full", "Few"])
    )
    tree = id3lit.fit(load("restaurant"))
    with pytest.warns(UserWarning, match="never saw"):
        assert tree.apply(table).fillna(0).tolist() == [6, 3, 0]
    with (
        pytest.warns(UserWarning, match="never saw"),
        pytest.warns(UserWarning, match="1 of the rows .* in no rule"),
    ):
        assert tree.rules(table)["rows"].sum() == 2


def test_the_alpha_explorer_shows_the_lens_trees_path():
    """Chapter 15 works these by hand: 9, 6, 4, 3 and 1 leaves, with 0, 1, 2, 3 and 9 errors in 24 rows."""
    scene = book.alpha_explorer(load("contact_lenses")).scene
    assert list(scene.controls[0].options) == ["0", "0.0139", "0.0208", "0.0417", "0.125"]
    for stop, (leaves, errors) in enumerate([(9, 0), (6, 1), (4, 2), (3, 3), (1, 9)]):
        frame = scene.frame(stop)
        assert f"Leaves: {leaves}. Training error {errors / 24:.3f}" in frame
        assert ("chooses" in frame) == (leaves == id3lit.fit(load("contact_lenses"), alpha="cv").n_leaves)


def test_auto_keeps_a_column_whose_many_values_repeat():
    table = {"town": [f"t{i % 40}" for i in range(200)], "y": ["a" if i % 40 else "b" for i in range(200)]}
    assert id3lit.fit(table, algorithm="auto").to_dict() == {"town": {"= t0": "b", "!= t0": "a"}}


@quiet
def test_auto_does_not_leave_out_the_only_feature():
    table = {"age": range(18, 68), "y": [0] * 25 + [1] * 25}
    assert id3lit.fit(table, algorithm="auto").to_dict() == {"age": {"<= 42": 0, "> 42": 1}}


def test_auto_leaves_a_named_id_out_of_a_table_of_counts():
    table = {"id": [f"C{i}" for i in range(30)], "x": list("pq") * 15, "n": 5, "y": list("aab") * 10}
    assert id3lit.fit(table, algorithm="auto", weights="n").features == ["x"]


def coin(n, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame({"a": rng.random(n), "b": rng.random(n).round(2), "y": rng.choice(["p", "q"], n)})


def test_copies_of_a_varied_line_share_a_fold():
    once = coin(200)
    twice = id3lit.evaluate(pd.concat([once, once]))
    assert twice.accuracy < 0.6 and "a line and its copies" in str(twice)
    assert twice.confusion.equals(id3lit.evaluate(once.assign(n=2), "y", counts="n").confusion)
    assert "copies" not in str(id3lit.evaluate(once))
    rng = np.random.default_rng(1)
    ticks = pd.DataFrame(rng.choice(["y", "n"], (200, 25)))
    assert id3lit.evaluate(pd.concat([ticks, ticks])).accuracy < 0.6


def test_equal_lines_among_a_few_categories_are_dealt_apart(tennis):
    report = id3lit.evaluate(pd.concat([tennis] * 10))
    assert report.accuracy == 1 and "copies" not in str(report)


def test_the_auc_compares_rows_within_a_fold(tennis):
    assert id3lit.evaluate(tennis, max_depth=0).auc == 0.5
    assert id3lit.evaluate(tennis, folds=14).auc is None
    table = coin(100).sort_values("y")
    fold, first = np.arange(100) // 2 % 2, table["y"].iloc[0]
    areas, pairs = [], []
    for k in (0, 1):
        held = table[fold == k]
        chances = id3lit.fit(table[fold != k], max_depth=2).predict_proba(held)[first]
        areas.append(metrics.roc_auc_score(held["y"] == first, chances))
        pairs.append(held["y"].value_counts().prod())
    assert id3lit.evaluate(table, folds=fold, max_depth=2).auc == pytest.approx(
        np.average(areas, weights=pairs)
    )
