"""Trees that predict a number: beside the books, the chapter's code and scikit-learn."""

import sqlite3
from contextlib import closing
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_diabetes, load_iris
from sklearn.tree import DecisionTreeRegressor

import id3lit
from id3lit import book
from id3lit.beyond import missing_values, regression
from id3lit.beyond.recursion import Settings
from id3lit.command import main
from id3lit.core.show import to_dict
from tests.tables import new_rows, number_case, quiet, records

pytestmark = quiet
LI_HANG = pd.DataFrame({"x": range(1, 11), "y": [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9.0]})
LI_HANG_8 = LI_HANG.assign(y=[5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05])
HOURS = (
    id3lit.datasets.load("play_tennis")
    .iloc[:, :-1]
    .assign(Hours=[25, 30, 46, 45, 52, 23, 43, 35, 38, 46, 48, 52, 44, 30])
)


def rounded(tree):
    return (
        {key: rounded(below) for key, below in tree.items()}
        if isinstance(tree, dict)
        else round(tree + 1.234e-9, 7)
    )


def test_li_hangs_tables():
    assert rounded(id3lit.fit(LI_HANG, max_depth=1).to_dict()) == {"x": {"<= 5.5": 5.06, "> 5.5": 8.176}}
    published = [15.72, 12.08, 8.37, 5.78, 3.91, 1.93, 8.01, 11.74, 15.74]
    assert id3lit.splits(LI_HANG_8)["squared_error"].round(2).tolist() == published
    solution = str(id3lit.solution(LI_HANG_8, max_depth=1))
    assert all(text in solution for text in ["15.723", "6.237", "= 1.858 + 0.072 = 1.930"])
    assert id3lit.check(LI_HANG_8, max_depth=1, tree={"x": {"<= 6.5": 6.24, "> 6.5": 8.91}}).ok
    assert id3lit.check(LI_HANG_8, max_depth=1, tree={"x": {"<= 6.5": 6.3, "> 6.5": 8.91}}).mistakes == [
        "wrong_leaf"
    ]


@pytest.mark.parametrize(
    ("criterion", "spread", "falls"),
    [
        ("variance", 86.882653, [19.571939, 7.305272, 4.903061, 3.367772]),
        ("deviation", 9.321086, [1.662150, 0.479691, 0.272296, 0.282149]),
    ],
)
def test_sayads_hours(criterion, spread, falls):
    assert id3lit.gains(HOURS, criterion=criterion)["gain"].tolist() == pytest.approx(falls, abs=1e-6)
    assert id3lit.steps(HOURS, criterion=criterion)[0].impurity == pytest.approx(spread, abs=1e-6)
    assert id3lit.check(
        HOURS, criterion=criterion, impurity=round(spread, 2), gains={"Outlook": round(falls[0], 2)}
    ).ok


@pytest.mark.parametrize(
    ("criterion", "answers", "slip"),
    [
        ("deviation", {"impurity": 9.67}, "n_minus_one"),
        ("deviation", {"gains": {"Outlook": 19.57}}, "variance_for_deviation"),
        ("variance", {"gains": {"Outlook": 1.66}}, "deviation_for_variance"),
        ("variance", {"impurity": 1216.36}, "sum_for_mean"),
        ("variance", {"remainders": {"Outlook": 942.35}}, "sum_for_mean"),  # 302.8 + 48.75 + 590.8
        ("deviation", {"remainders": {"Outlook": 7.38}}, "unweighted"),  # (7.782 + 3.491 + 10.870) / 3
        ("deviation", {"gains": {"Outlook": 1.69}}, "unknown"),
    ],
)
def test_the_usual_slips(criterion, answers, slip):
    assert id3lit.check(HOURS, criterion=criterion, **answers).mistakes == [slip]


@pytest.mark.parametrize("seed", range(300))
def test_the_engine_is_the_chapter(seed, literal):
    table, options = number_case(seed, most_rows=40)
    options |= {"alpha": None, "max_leaves": None}
    settings = Settings(
        **{field.name: options[field.name] for field in fields(Settings) if field.name in options}
    )
    tree, root = id3lit.fit(table, **options), regression.learn(records(table), table.columns[-1], settings)
    assert rounded(tree.to_dict()) == rounded(to_dict(root))
    rows = new_rows(table, seed)
    assert tree.predict(rows).tolist() == pytest.approx(
        [missing_values.predict(root, row) for row in records(rows)]
    )


@pytest.mark.parametrize("seed", range(8))
def test_both_are_scikit_learn_on_numbers(seed):
    rng = np.random.default_rng(seed)
    X, weights = (
        rng.integers(0, [8, 4000, 4000], (90, 3)) / 4,
        rng.integers(1, 4, 90) if seed % 2 else np.ones(90),
    )
    y = np.sin(X[:, 1] / 100) + X[:, 0] + rng.normal(size=90)
    theirs = DecisionTreeRegressor(max_depth=4).fit(X, y, weights)
    table = pd.DataFrame(X, columns=list("abc")).assign(w=weights, y=y)
    options = {"max_depth": 4} | ({"weights": "w"} if seed % 2 else {})
    table = table if seed % 2 else table.drop(columns="w")
    root = regression.learn(records(table), "y", Settings(**options))
    assert id3lit.fit(table, **options).predict(table).tolist() == pytest.approx(theirs.predict(X))
    assert [missing_values.predict(root, row) for row in records(table)] == pytest.approx(theirs.predict(X))
    alphas = theirs.cost_complexity_pruning_path(X, y, weights).ccp_alphas
    assert id3lit.pruning_path(table, **options)["alpha"].tolist() == pytest.approx(alphas)


@pytest.mark.parametrize("seed", range(30))
def test_no_unit_and_no_origin_changes_a_tree(seed):
    table, options = number_case(seed)
    options |= {"min_gain": None, "alpha": "cv" if seed % 5 == 0 else None}
    target = table.columns[-1]
    table[target] = (table[target] * 10).round()
    shapes = [
        id3lit.fit(table.assign(**{target: table[target] * scale + origin}), **options)
        .rules()["conditions"]
        .tolist()
        for scale, origin in [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9 if options["alpha"] is None else 0)]
    ]
    assert shapes[1:] == shapes[:-1]


@pytest.mark.parametrize("seed", range(45))
def test_a_number_reaches_all_that_classes_reach(seed, tmp_path):
    table, options = number_case(seed, most_rows=25)
    options |= {"prune_by": ["error", "impurity"][seed % 2]}
    tree, rows = id3lit.fit(table, **options), new_rows(table, seed, labelled=True)
    rows = rows.drop(columns="weight", errors="ignore")
    answers = tree.predict(rows)
    tree.save(tmp_path / "tree.json")
    assert id3lit.load(tmp_path / "tree.json").predict(rows).equals(answers) and tree.classes == []
    assert (
        tree.explain(rows.iloc[0]).prediction == answers[0]
        and "<svg" in tree.to_svg()
        and "digraph" in tree.to_dot()
    )
    with closing(sqlite3.connect(":memory:")) as database:
        rows.to_sql("t", database)
        assert pd.read_sql(f"SELECT {tree.to_sql()} AS y FROM t", database)["y"].tolist() == pytest.approx(
            answers.tolist()
        )
    assert tree.rules()["prediction"].tolist() == tree.rules(rows)["prediction"].tolist()
    method = ["pre", "post", "reduced_error"][seed % 3]
    pruned, pruning = tree.prune(rows, method), {"validation": rows, "prune": method}
    assert method == "pre" or pruned.evaluate(rows).rmse <= tree.evaluate(rows).rmse + 1e-9
    assert id3lit.check(table, tree=pruned.to_dict(), **pruning, **options).ok
    assert str(pruned) in str(id3lit.solution(table, **pruning, **options))
    assert "均值" in id3lit.solution(table, lang="zh", **pruning, **options).to_html()
    assert "mean" in id3lit.explore(table, **options).to_html(max_steps=3)
    for step in id3lit.steps(table, **options)[:2]:
        assert id3lit.check(
            table, at=step.path, impurity=step.impurity, gains=step.gains or None, **options
        ).ok


def test_the_report_is_scikit_learns():
    table = load_diabetes(as_frame=True).frame
    train, test = table[:300], table[300:]
    tree = id3lit.fit(train, max_depth=3)
    report, said = tree.evaluate(test), tree.predict(test)
    theirs = [
        f(test["target"], said)
        for f in (metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score)
    ]
    assert [report.rmse, report.mae, report.r2] == pytest.approx(theirs) and tree.score(test) == report.r2
    assert report.baseline == pytest.approx(((test["target"] - train["target"].mean()) ** 2).mean() ** 0.5)
    halves = np.arange(len(table)) % 2
    said = pd.concat(
        [id3lit.fit(table[halves != k], max_depth=3).predict(table[halves == k]) for k in (0, 1)]
    ).sort_index()
    assert id3lit.evaluate(table, max_depth=3, folds=halves).r2 == pytest.approx(
        metrics.r2_score(table["target"], said)
    )


@pytest.mark.parametrize(
    ("labels", "options", "number"),
    [
        ([0.5, 1.5] * 6, {}, True),
        (range(100, 1300, 100), {}, True),
        (range(1, 13), {"kinds": {"y": "category"}}, False),
        ([100, 200] * 6, {}, False),
        ([100, 200] * 6, {"criterion": "variance"}, True),
        ([0.5, 1.5] * 6, {"criterion": "gini"}, False),
        ([0.5, 1.5] * 6, {"classes": [0.5, 1.5]}, False),
    ],
)
def test_which_labels_are_numbers(labels, options, number):
    assert (id3lit.fit({"x": list("ab") * 6, "y": labels}, "y", **options).classes == []) == number


def test_whole_numbers_are_told_of():
    assert repr(id3lit.fit(HOURS)).endswith("as a number.")


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "c4.5"},
        {"class_weights": "balanced"},
        {"confidence": 0.25},
        {"significance": 0.05},
        {"threshold_penalty": True},
    ],
)
def test_what_needs_classes_is_refused_with_the_reason(options):
    with pytest.raises(ValueError, match="counts of classes, and 'y' is a number"):
        id3lit.fit(LI_HANG, **options)


def test_a_number_has_no_probabilities_and_no_entropy(tennis):
    tree = id3lit.fit(LI_HANG)
    for refused in [
        lambda: tree.predict_proba(LI_HANG),
        lambda: tree.to_sql(probability_of=1),
        lambda: id3lit.check(LI_HANG, gain_ratios={"x": 1}),
        lambda: id3lit.fit(tennis, criterion="variance"),
    ]:
        with pytest.raises(ValueError, match="number"):
            refused()


def test_the_command_predicts_amounts(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("size,price\nsmall,$1.10\nsmall,$1.30\nlarge,$5.00\n")
    assert main([str(path), "--predict", str(path), "--importances"]) == 0
    out, said = capsys.readouterr()
    assert out.split()[1:] == ["small,$1.10,1.2", "small,$1.30,1.2", "large,$5.00,5.0"]
    assert "R²" in said and "100.0%" in said


def test_the_staircase_has_the_books_errors():
    frame = book.staircase_explorer(LI_HANG_8, "x", "y").scene.frame
    assert "Leaves: 2. Squared error: 1.930" in frame(5, 0) and "Squared error: 15.723" in frame(0, 0)


def test_pruning_by_impurity_is_scikit_learns():
    alphas = id3lit.pruning_path(load_iris(as_frame=True).frame, algorithm="cart", prune_by="impurity")[
        "alpha"
    ]
    assert alphas.tolist() == pytest.approx(
        [0, 0.006522, 0.008889, 0.013056, 0.029660, 0.259796, 0.333333], abs=1e-6
    )


def test_a_subtree_is_chosen_on_test_rows():
    """A Chinese course's exercise on Tan's borrowers."""
    names = ["房产", "婚姻", "收入", "拖欠"]
    train = zip(
        "是否否是否否是否否否",
        "单已单已离已离单已单",
        [125, 100, 70, 120, 95, 60, 220, 85, 75, 90],
        "否否否否是否否是否是",
        strict=True,
    )
    test = zip("否否否是是否", "已已单已离离", [225, 50, 89, 320, 150, 70], "否是是否是否", strict=True)
    train, test = (pd.DataFrame(rows, columns=names) for rows in (train, test))
    for by, alpha in [("error", 0.1), ("impurity", 0.14)]:
        path = id3lit.pruning_path(train, algorithm="cart", prune_by=by, validation=test)
        assert path[["alpha", "leaves", "validation_error"]].to_numpy() == pytest.approx(
            np.array([[0, 4, 2 / 6], [alpha, 1, 3 / 6]])
        )


def test_a_rare_class_is_ranked():
    table = pd.DataFrame(
        {
            "plan": ["prepaid"] * 100 + ["contract"] * 300,
            "late": [*"y" * 40, *"n" * 60, *"y" * 15, *"n" * 285],
        }
    )
    tree = id3lit.fit(table, algorithm="auto")
    assert tree.predict_proba(table)["y"].unique().tolist() == [0.4, 0.05]
    assert "40% y" in str(tree) and ">5.0% y<" in tree.to_svg()
    assert id3lit.fit(table, algorithm="auto", prune_by="error").n_leaves == 1
    assert id3lit.check(table, algorithm="auto", tree=tree.to_dict()).ok and "impurity, each" in str(
        id3lit.solution(table, algorithm="auto")
    )
    assert tree.evaluate(table).auc == pytest.approx(
        metrics.roc_auc_score(table["late"], tree.predict_proba(table)["y"])
    )
    assert id3lit.evaluate(table, algorithm="auto").auc > 0.7


def test_auto_takes_the_smallest_tree_within_a_hundredth_of_the_least_error():
    table, options = load_diabetes(as_frame=True).frame, {"algorithm": "auto"}
    path = id3lit.pruning_path(table, **options)
    least = path.leaves[path.cv_error.idxmin()]
    near = path.leaves[path.cv_error <= 1.01 * path.cv_error.min()].min()
    assert id3lit.fit(table, min_branch_rows=1, **options).n_leaves == near < least
    assert id3lit.fit(table, alpha="cv", **options).n_leaves == least


def test_auto_lets_one_extreme_row_have_a_leaf_unless_told_otherwise():
    table = pd.DataFrame({"x": [1, 1, 2, 2, 3, 3, 9], "y": [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 90.5]})
    assert id3lit.fit(table, algorithm="auto", alpha=0).to_dict() == {"x": {"<= 6": 1.5, "> 6": 90.5}}
    assert id3lit.fit(table, algorithm="auto", alpha=0, min_branch_rows=2).predict_one({"x": 9}) < 90.5
