"""Growing on from a tree that is given."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.command import main
from id3lit.datasets import load
from id3lit.page.problems import Problem
from tests.tables import any_case, course, number_case, quiet


@quiet
@pytest.mark.parametrize("seed", range(80))
def test_a_grown_tree_given_back_is_unchanged(seed):
    table, options = (number_case if seed % 5 == 4 else any_case)(seed, awkward=seed % 2)
    tree = id3lit.fit(table, **options)
    for start in (tree, tree.to_dict() if tree.depth else tree, str(tree)):
        assert str(id3lit.fit(table, **options | {"start": start})) == str(tree)


@quiet
@pytest.mark.parametrize("seed", range(40))
def test_forcing_the_root_that_would_win_changes_nothing_but_its_pruning(seed):
    table, options = (number_case if seed % 4 == 3 else any_case)(seed)
    options.pop("start", None)
    tree = id3lit.fit(table, **options)
    root = id3lit.steps(table, **options)[0].chosen
    for start in [...] if root is None else [..., root]:
        forced = options | {"start": start}
        assert str(id3lit.fit(table, **forced)) == str(tree) or options["max_leaves"]
        assert id3lit.check(table, tree=id3lit.fit(table, **forced), **forced).ok


@quiet
@pytest.mark.parametrize("seed", range(30))
def test_any_given_top_has_a_solution_an_explorer_and_folds(seed, tmp_path):
    table, options = (number_case if seed % 3 == 2 else any_case)(seed, most_rows=25)
    other = id3lit.fit(
        table.sample(frac=1, random_state=0).assign(**{table.columns[-1]: table.iloc[:, -1].to_numpy()}),
        **options,
    )
    options |= {"start": other, "max_leaves": None}
    try:
        tree = id3lit.fit(table, **options)
    except ValueError as error:  # a line of no weight may have had the only row of a class
        assert "is not a class" in str(error)
        return
    tree.save(tmp_path / "t.json")
    assert str(id3lit.load(tmp_path / "t.json")) == str(tree) and "nan" not in tree.to_svg() + str(tree)
    assert "given" in str(id3lit.solution(table, **options)) and id3lit.explore(table, **options).to_html(3)
    assert id3lit.check(table, tree=tree, **options).ok
    assert tree.prune(alpha=10**6).depth == 0


def test_tans_exercise_with_x_at_the_root():
    """Under X = 0, Y and Z both leave 10 of 120 wrong; under X = 1, Y leaves 10 of 80 and Z 30."""
    table, options = course("xyz_counts"), {"counts": "count", "criterion": "error", "max_depth": 2}
    wrong = table.groupby(["X", "Y", table.columns[-2]])["count"].sum().groupby(["X", "Y"]).min()
    assert wrong.groupby("X").sum().tolist() == [10, 10]
    forced = id3lit.fit(table, start="X", **options)
    assert [step.chosen for step in id3lit.steps(table, start="X", **options) if step.chosen] == list("XYY")
    assert forced.score(table) == pytest.approx(0.9) and id3lit.fit(table, **options).score(
        table
    ) == pytest.approx(0.7)


def test_the_three_kinds_of_leaf_and_a_branch_left_out(tennis):
    start = {"Outlook": {"Sunny": ..., "Rain": None, "Overcast": "No"}}
    sunny = {"Humidity": {"High": "No", "Normal": "Yes"}}
    assert id3lit.fit(tennis, start=start).to_dict() == {
        "Outlook": {"Sunny": sunny, "Overcast": "No", "Rain": "Yes"}
    }
    assert (
        id3lit.fit(tennis, start="Outlook = Sunny: ...\nOutlook = Rain").to_dict()["Outlook"]["Sunny"]
        == sunny
    )
    assert id3lit.fit(tennis, start={"Outlook": {"Rain": "No"}}).to_dict()["Outlook"]["Sunny"] == "Yes"
    lower = id3lit.fit(tennis, start={"Outlook": {"Sunny": {"Wind": ...}, "Rain": ...}}, max_depth=1)
    assert list(lower.to_dict()["Outlook"]["Sunny"]) == ["Wind"] and lower.n_leaves == 4


def test_a_stated_answer_survives_no_rows_saving_and_pruning(tennis, tmp_path):
    start = {
        "Outlook": {"Sunny": ..., "Overcast": "No", "Rain": {"Temperature": {"Hot": "No", "Mild": None}}}
    }
    id3lit.fit(tennis, start=start).save(tmp_path / "t.json")
    tree = id3lit.load(tmp_path / "t.json").prune(at={"Outlook": "Sunny"})
    rows = [["Overcast", "Hot", "High", "Weak"], ["Rain", "Hot", "High", "Weak"]]
    assert tree.predict(rows).tolist() == ["No", "No"] and tree.predict_proba(rows)["Yes"].tolist() == [
        1,
        0.6,
    ]


@pytest.mark.parametrize(
    "way", [{"alpha": 1}, {"alpha": "cv"}, {"significance": 1e-9}, {"confidence": 1e-6}, {"max_leaves": 2}]
)
def test_no_option_prunes_a_given_question(tennis, way):
    assert "Wind" in id3lit.fit(tennis, start="Wind", **way).to_dict()


def test_validation_rows_may_prune_a_given_question(tennis):
    options = {"start": {"Wind": {"Weak": None, "Strong": None}}, "validation": tennis.loc[[7, 11]]}
    assert [step.stop_reason for step in id3lit.steps(tennis, **options)] == ["pruned"]
    assert "The leaf does better" in str(id3lit.solution(tennis, **options))
    assert id3lit.check(tennis, tree="Yes", **options).ok
    assert id3lit.check(tennis, tree={"Wind": {"Weak": "Yes", "Strong": "No"}}, **options).mistakes == [
        "not_as_given"
    ]


def test_each_fold_starts_from_the_given_tree(tennis):
    fold = np.arange(14) % 3
    said = pd.concat(id3lit.fit(tennis[fold != k], start="Wind").predict(tennis[fold == k]) for k in range(3))
    accuracy = id3lit.evaluate(tennis, folds=fold, start="Wind").accuracy
    assert accuracy == pytest.approx((said.sort_index() == tennis["PlayTennis"]).mean())
    assert id3lit.evaluate(tennis, start={"Wind": {"Weak": "No", "Strong": "No"}}).accuracy == pytest.approx(
        5 / 14
    )


def test_a_solution_says_what_was_given_and_what_would_have_been_chosen(tennis):
    assert "The split on Wind is given. The criterion would have split on Outlook." in str(
        id3lit.solution(tennis, start="Wind")
    )
    assert "is given. The criterion would have chosen the same." in str(
        id3lit.solution(tennis, start="Outlook")
    )
    assert "题目给定" in str(id3lit.solution(tennis, start="Wind", lang="zh"))


def test_an_id_may_be_forced_and_never_competes():
    melons = load("watermelon").reset_index(names="编号")
    assert id3lit.fit(melons, start="编号").n_leaves == 17
    tree = id3lit.fit(melons).to_dict()
    assert id3lit.check(melons, tree=tree, gains={"编号": 0.998}).ok
    assert id3lit.check(melons, tree=id3lit.fit(melons, start="编号")).ok


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "Gale"}, "'Gale' is not a feature"),
        ({"start": "Wind = Weak: Yes\nWind = Gale: No"}, "Line 2: 'Gale' is not a value"),
        ({"start": "Outlook", "max_leaves": 2}, "alone has 3 leaves"),
    ],
)
def test_a_start_that_cannot_be(tennis, options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.fit(tennis, **options)


def test_joint_probabilities_grow_the_tree_of_their_counts():
    counts = {"a": list("ppqq"), "b": list("uvuv"), "y": list("nnny"), "w": [60, 30, 6, 4]}
    chances = counts | {"w": [0.6, 0.3, 0.06, 0.04]}
    assert id3lit.fit(chances, weights="w").to_dict() == id3lit.fit(counts, counts="w").to_dict()
    assert id3lit.fit(chances, weights="w").depth == 2


def test_the_command_and_the_page(tennis, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    typed, tree = "Wind = Weak: ...\nWind = Strong: ...", id3lit.fit(tennis, start="Wind")
    Path("start.txt").write_text(typed)
    for start in ("Wind", "start.txt"):
        assert main(["play_tennis", "--start", start]) == 0 and capsys.readouterr().out == f"{tree}\n"
    tennis.to_csv("rows.csv", index=False)
    for start in ("Wind", typed):
        page = Problem(Path("rows.csv").read_text(), {"start": [start]}).working
        assert [step.chosen for step in page] == [step.chosen for step in id3lit.steps(tennis, start="Wind")]
    Path("exam.txt").write_bytes("Outlook = Sunny: No\nOutlook ≠ Sunny: Yes".encode("utf-16"))
    assert main(["exam.txt", "--predict", "rows.csv", "--keep", "Outlook"]) == 0
    out, error = capsys.readouterr()
    assert out.splitlines()[:2] == ["Outlook,prediction", "Sunny,No"] and "Accuracy 71.4%" in error
    assert main(["play_tennis", "--start", "start.txt", "--sql", "start.txt"]) == 2
