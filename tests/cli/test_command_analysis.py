"""The command's reports, segments, probabilities and pictures."""

import sqlite3
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

import id3lit
from id3lit.command import main

LETTERS = "customer,replied,n\nnew,no,35\nnew,yes,15\nold,no,145\nold,yes,5\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("letters.csv").write_text(LETTERS)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_evaluate_follows_the_tree_and_keeps_out_of_a_pipe(run, tennis):
    assert run("play_tennis --evaluate --folds 14")[1].startswith(
        f"{id3lit.fit(tennis)}\n\nCross-validated in 14 folds"
    )
    _, out, error = run("play_tennis --evaluate --folds 14 --seed 3 --sql -")
    assert out.endswith("END\n") and "Accuracy 78.6%, beside a baseline of 64.3%" in error


@pytest.mark.parametrize("weights", ["balanced", "yes=9", "yes=4.5,no=0.5"])
def test_weights_and_probabilities_through_a_saved_tree(run, weights):
    assert run(f"letters.csv --weights n --class-weights {weights} --save t.json")[0] == 0
    _, out, error = run("t.json --predict letters.csv --probabilities --keep n")
    header, first, *_ = (line.split(",") for line in out.splitlines())
    assert header == ["n", "prediction", "probability of no", "probability of yes"] and first[:2] == [
        "35",
        "yes",
    ]
    assert first[3] == "0.3" and "Tested on 200 rows\nAccuracy 80.0%" in error
    sql = run("t.json --sql - --probability-of yes")[1]
    assert sqlite3.connect(":memory:").execute(f"SELECT {sql} FROM (SELECT 'new' AS customer)").fetchone()[
        0
    ] == pytest.approx(15 / 50)


def test_only_the_labelled_rows_to_predict_are_scored(run):
    Path("new.csv").write_text("customer,replied\nnew,yes\nold,\nold,no\n")
    _, out, error = run("letters.csv --weights n --predict new.csv")
    assert len(out.splitlines()) == 4 and "Tested on 2 rows\nAccuracy 50.0%" in error
    Path("new.csv").write_text("customer,replied\nnew,later\n")
    status, _, error = run("letters.csv --weights n --predict new.csv")
    assert status == 0 and "not scored" in error


def test_rules_are_numbered_and_count_the_rows_that_reach_them(run):
    Path("t.csv").write_text("age,bought\n5.5,yes\n6,yes\n30,no\n40,no\n50,no\n60,no\n" + ",no\n" * 9)
    assert run("t.csv --max-depth 1 --rules -")[1].splitlines()[:2] == [
        "rule,conditions,prediction,rows,confidence,share of yes,share of no",
        "1,age is at most 18,no,2,0.0,1.0,0.0",
    ]


def test_rows_with_no_label_can_be_dropped(run):
    Path("t.csv").write_text("x,y\na,p\nb,\nc,q\n")
    assert "--drop-unlabelled" in run("t.csv --header")[2]
    _, out, error = run("t.csv --header --drop-unlabelled --solution -")
    assert "Left out 1 of 3 rows" in error and "Rows: 1, 3." in out


def test_pictures_are_drawn_to_the_depth_asked_for(run):
    assert run("watermelon --png a.png --pdf a.pdf --svg a.svg --draw-depth all")[0] == 0
    assert run("watermelon --png b.png --svg b.svg --draw-depth 1")[0] == 0
    assert imread("a.png").shape[0] > 2 * imread("b.png").shape[0] and Path("a.pdf").read_bytes().startswith(
        b"%PDF"
    )
    assert [b"folded" in Path(name).read_bytes() for name in ("a.svg", "b.svg")] == [False, True]


@pytest.mark.parametrize(
    ("noise", "flags", "warned"), [(0.2, "", True), (0, "", False), (0.2, "--algorithm auto", False)]
)
def test_a_tree_that_has_learnt_noise_gets_a_warning(run, noise, flags, warned):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.choice(list("abc"), (500, 6))).add_prefix("c")
    table.assign(y=((table["c0"] == "a") | (table["c1"] == "b")) ^ (rng.random(500) < noise)).to_csv(
        "t.csv", index=False
    )
    assert ("--algorithm auto" in run(f"t.csv {flags}")[2]) == warned


def test_the_other_new_options(run, tennis):
    options = {"split": "subset", "criterion": "error", "blanks": "learn", "alpha": "cv", "max_leaves": 3}
    flags = "--split subset --criterion error --blanks learn --alpha cv --max-leaves 3"
    flags += " --no-above-average --significance none"
    assert run(f"play_tennis {flags}")[1] == f"{id3lit.fit(tennis, **options)}\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--folds 3", "goes with --evaluate"),
        ("--seed 3", "goes with --exercises or --evaluate"),
        ("--min-branch-rows 0.05", "For 5% of this table, use --min-branch-rows 10."),
        ("--describe --svg a.svg", "does not go with --describe"),
        ("--keep n", "goes with --predict"),
        ("--draw-depth 2", "goes with --svg or --png or --pdf"),
        ("--svg a.svg --draw-depth 1.5", "whole number"),
        ("--png a.jpg", "ends in .png"),
        ("--alpha best", "or cv or none"),
        ("--class-weights even", "--class-weights even should be"),
        ("--class-weights yes=0", "--class-weights yes=0 should be"),
        ("--class-weights maybe=2", "names 'maybe'"),
        ("--predict letters.csv --keep m", "--keep names 'm'"),
        ("--sql - --probability-of maybe", "'no', 'yes'"),
    ],
)
def test_mistakes(run, flags, message):
    status, out, error = run(f"letters.csv --weights n {flags}")
    assert (status, out) == (2, "") and message in error


def test_a_homework_table_gets_no_warning_of_noise(run):
    assert "warning" not in run("watermelon_missing")[2]


def test_evaluate_deals_its_folds_by_the_seed(run):
    lenses = id3lit.datasets.load("contact_lenses")
    reports = {seed: str(id3lit.evaluate(lenses, folds=3, seed=seed)) for seed in range(4)}
    assert len(set(reports.values())) > 1
    assert all(
        report in run(f"contact_lenses --evaluate --folds 3 --seed {seed}")[1]
        for seed, report in reports.items()
    )


def test_rules_beside_a_test_file_name_both_sets_of_figures(run):
    Path("new.csv").write_text("customer,replied\nnew,yes\nold,yes\nold,no\n")
    assert run("letters.csv --counts n --predict new.csv --rules r.csv")[0] == 0
    rules = pd.read_csv("r.csv")[["training rows", "training share of yes", "test rows", "test share of yes"]]
    assert rules.to_numpy().tolist() == [[50, 0.3, 1, 1], [150, 0.03333, 2, 0.5]]
