"""A solution's sums hold as printed, and it gives a reason for all that the tree does."""

import math
import re

import pandas as pd
import pytest

import id3lit
from id3lit.book import prediction_explorer, split_explorer, threshold_explorer
from id3lit.datasets import load
from id3lit.display.markup import Formula, Grid, Picture
from tests.tables import any_case, new_rows, quiet, random_table

pytestmark = quiet


def calculated(tex):
    python = re.sub(r"\\times \\log_2 (\d+)", r"* log2(\1)", tex)
    python = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1/\2)", python)
    python = python.replace(r"\log_2", "* log2").replace(r"\times", "*").replace("^", "**")
    return eval(python.replace(r"\max", "most"), {"log2": math.log2, "most": lambda *shares: max(shares)})


@pytest.mark.parametrize("seed", range(60))
def test_any_solution_has_the_tree_and_sums_that_hold(seed):
    table, options = any_case(seed, most_rows=20)
    tree, method = id3lit.fit(table, **options), [None, "pre", "post", "reduced_error"][seed % 4]
    if method:
        held = new_rows(table, seed, 12, labelled=True).drop(columns="weight", errors="ignore")
        tree, options = tree.prune(held, method), options | {"validation": held, "prune": method}
    solution = id3lit.solution(table, **options)
    assert str(tree) in solution.to_markdown()
    for tex in (block.tex for block in solution.blocks if isinstance(block, Formula)):
        if tex.count("=") == 2 and r"\cdots" not in tex:
            _, working, result = tex.split("=")
            assert calculated(working) == pytest.approx(float(result), abs=0.00050001), tex
    chinese = id3lit.solution(table, lang="zh", **options).to_html().partition("</style>")[2]
    assert not re.search(r"!=|&lt;=|missing|not in|“根结点”|min_", chinese)
    assert "第 1 步" in id3lit.explore(table, lang="zh", **options).to_html(4)
    assert "Predict " in prediction_explorer(tree).view.value


def test_count_tables_and_the_feature_that_is_left_out():
    solution = id3lit.solution(load("watermelon"), algorithm="c4.5")
    texture = next(b for b in solution.blocks if isinstance(b, Grid) and b.header[0] == "纹理")
    assert texture.rows[:2] == [["清晰 (D₁)", "7", "2", "9", "0.764"], ["稍糊 (D₂)", "1", "4", "5", "0.722"]]
    assert "触感 is not a candidate: its branches would hold 4, 1, and two of them need" in str(solution)


def test_li_hangs_smallest_gini_index():
    assert "基尼指数最小，为 0.267" in str(id3lit.solution(load("loan"), algorithm="cart", lang="zh"))


def test_zhous_pre_pruning():
    melons, rows = load("watermelon"), [4, 5, 8, 9, 11, 12, 13]
    options = {"features": ["脐部", "色泽", "根蒂", "敲声", "纹理", "触感"], "prune": "pre"}
    text = str(id3lit.solution(melons.drop(rows), validation=melons.loc[rows], **options))
    assert "3/7 as the leaf 是, and 5/7 with the split on 脐部. The split does better, so keep it." in text
    assert "Validation rows here: 4, 5, 13. Wrong as a leaf: 13. Wrong with the split: 5, 13." in text
    assert re.findall(r"gets (\d/7) right with the leaf, and (\d/7)", text) == [
        ("5/7", "4/7"),
        ("5/7", "5/7"),
    ]
    assert "The vote is a tie (是, 否)" in text


def test_a_large_tree_is_drawn_whole_in_parts_that_fit_a_page():
    table = pd.concat([random_table(seed).iloc[:, [0, -1]].set_axis(["a", "y"], axis=1) for seed in range(4)])
    table = table.astype(str).reset_index(drop=True).assign(x=lambda t: t.index * 7 % 31 / 2)
    parts = [b.drawing for b in id3lit.solution(table, "y").blocks if isinstance(b, Picture)]
    lines = [line for part in parts for line in part.text.splitlines()[2:] if "(empty)" not in line]
    assert len(parts) > 1 and all(part.width <= 750 and part.height <= 950 for part in parts)
    assert len([line for line in lines if "more" not in line]) == len(id3lit.steps(table, "y")) - 1


def test_a_learnt_branch_is_not_called_the_heaviest():
    tree = id3lit.fit({"x": [0.5, 1.5, 2.5, 3.5, 4.5, None], "y": list("abbbba")}, blanks="learn")
    english, chinese = (repr(tree.explain([None], lang=lang)) for lang in ("en", "zh"))
    assert "so follow the training rows that lacked it, to x <= 1 or missing." in english
    assert "x ≤ 1 或缺失" in chinese


def test_the_explorers_show_dates_and_the_users_names_for_rows():
    days = pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-09"])
    table = pd.DataFrame({"id": ["k1", "k2", "k3"], "day": days, "y": list("aab")})
    assert threshold_explorer(table, "day").scene.controls[0].options == ["2024-01-02", "2024-01-06"]
    scene = prediction_explorer(id3lit.fit(table, ignore="id")).scene
    assert scene.controls[0].options == ["2024-01-06", "2024-01-07", "(missing)"]
    assert "Predict a" in scene.frame(0) and "Predict b" in scene.frame(1)
    assert "<small>k3</small>" in split_explorer(table, ignore="id").scene.frame(0)
    assert "<td>k3</td>" in id3lit.explore(table, ignore="id").scene.frame(0)


def test_a_branch_and_its_split_have_different_symbols_and_a_tie_is_called_one():
    """Li Hang's example 5.4: the young have 0.48, asking "young?" leaves 0.44, and so does asking "old?"."""
    text = str(id3lit.solution(load("loan"), algorithm="cart", features=["年龄"], max_depth=1))
    assert re.search(r"Gini\(D₁\) = .* = 0.480\n.*\n *Gini\(D, 年龄 = 青年\) = .* = 0.440", text)
    assert "Its best splits tie: 年龄 = 青年, 年龄 = 老年." in text and "?" not in text
    assert "Gini index is lowest" in text
    assert "H(D | whether 年龄 = 青年)" in str(
        id3lit.solution(load("loan"), split="binary", features=["年龄"])
    ).replace("老年", "青年")


def test_only_c45_is_called_c45():
    assert "C4.5" in str(id3lit.solution(load("loan"), algorithm="c4.5"))
    assert "C4.5" not in str(id3lit.exercise(1, criterion="gain_ratio").solution)


def test_a_tied_vote_is_explained_as_one():
    tree = id3lit.fit([["a", "tails"], ["a", "heads"], ["b", "heads"]])
    assert "a tie (tails, heads)" in str(tree.explain(["a"])) and "tie" not in str(tree.explain(["b"]))
