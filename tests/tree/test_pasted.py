"""Trees as people and programs write them. Each door must take them, or refuse them, alike."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import id3lit
from id3lit.tree.numerals import figure_in, number_in
from tests.page.asking import ask, words_in
from tests.tables import quiet

HARBOUR = pd.DataFrame(
    [
        ["fog", 5, "stay"],
        ["fog", 25, "stay"],
        ["fog", 9, "stay"],
        ["fog", 12, "stay"],
        ["sun", 8, "sail"],
        ["sun", 15, "sail"],
        ["sun", 11, "sail"],
        ["sun", 22, "stay"],
    ],
    columns=["sky", "wind", "go"],
)
MEANT = {
    "a dict as text": "{'sky': {'fog': 'stay', 'sun': {'wind': {'<= 18.5': 'sail', '> 18.5': 'stay'}}}}\n",
    "JSON": '{"sky": {"fog": "stay", "sun": {"wind": {"<= 18.5": "sail", "> 18.5": "stay"}}}}',
    "one line": "sky: sun → [wind: <= 18.5 → sail; > 18.5 → stay]; fog → stay",
    "plus and minus": "sky = fog: stay [0+, 4-]\nsky = sun\n wind <= 18,5: sail [3+, 0-]\n wind > 18,5: stay [0+, 1-]",
    "counts and spellings": "sky = fog: stay (4)\nsky = sun\n wind < 20: sail (sail=3)\n wind >= 20: Stay.",
    "a flow chart": "sky = fog: stay\nsky = sun\n  wind < 18?\n    yes: sail\n    no: stay",
}


@quiet
@pytest.mark.parametrize("text", MEANT.values(), ids=MEANT)
def test_every_door_reads_the_tree_that_is_meant(text):
    tree = id3lit.read_tree(text)
    assert sorted(tree.classes) == ["sail", "stay"] and tree.n_leaves == 3 and tree.score(HARBOUR) == 1
    assert id3lit.check(HARBOUR, tree=text).ok
    regions = ask(HARBOUR.to_csv(index=False), settings={"start": text, "max_depth": "0"})["regions"]
    assert "leaves 3" in (summary := words_in(regions["summary"])) and "gets 0 of these 8" in summary
    assert "Start from: a given tree" in summary


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("sky = fog: stay\nsky = sun: sail (1.2.3 rows)", 2),
        ("sky = fog: stay, I think\nsky = sun: sail", 1),
        ("sky = fog: stay # easy\nsky = sun: sail", 1),
        ("sky = fog: stay -> sail -> stay\nsky = sun: sail", 1),
        ("wind <= 5: stay\n5 < wind <= 17: sail\nwind > 17: stay", 2),
        ("|--- wind <= 9.5\n|   |--- class: sail\n|--- wind >  9.5\n|   |--- truncated branch of depth 2", 4),
        ("sky: sun → [wind: <= 18.5 → sail; > 18.5 → stay; fog → stay", 1),
        ("sky = fog: stay [4, 0]\nsky = sun: sail [3, 1]", 2),  # the first count cannot be both classes'
    ],
)
def test_every_door_refuses_the_same_line(text, line):
    for door in (id3lit.read_tree, lambda text: id3lit.check(HARBOUR, tree=text)):
        with pytest.raises(ValueError, match=f"^Line {line}:"):
            door(text)
    notices = ask(HARBOUR.to_csv(index=False), settings={"start": text})["regions"]["notices"]
    assert words_in(notices).startswith(f"Line {line}:")


def test_a_value_beside_a_set():
    tree = id3lit.read_tree("sky = fog: stay\nsky in {sun, haze}: sail")
    assert [tree.predict_one([sky]) for sky in ("fog", "sun", "haze")] == ["stay", "sail", "sail"]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("options", [{}, {"numeric": True, "classes": 3}, {"criterion": "gini"}])
def test_a_short_key_is_a_right_answer(options, lang):
    for seed in range(1, 9):
        made = id3lit.exercise(seed, lang=lang, **options)
        criterion = options.get("criterion", "gain")
        assert id3lit.check(made.table, tree=made.in_short[2], criterion=criterion).ok


@quiet
@pytest.mark.parametrize(
    "odd", [" a", "a ", "a → b", "a -> b", "x: y", "No (3)", 'say "hi"', "{a}", "a = b", "?"]
)
@pytest.mark.parametrize("where", ["feature", "value", "class"])
def test_an_odd_name_survives(odd, where):
    names = {"feature": "f", "value": "v", "class": "c"} | {where: odd}
    tree = {names["feature"]: {names["value"]: names["class"], "other": "else"}}
    given = id3lit.read_tree(tree)
    assert given.to_dict() == tree == id3lit.read_tree(str(given)).to_dict()


@pytest.mark.parametrize("answer", ["yes", "No (3)", "a → b", 2.5])
def test_a_lone_leaf_survives(answer):
    tree = id3lit.fit({"x": ["a", "b"], "y": [answer, answer]})
    assert id3lit.read_tree(str(tree)).to_dict() == tree.to_dict() == answer


@pytest.mark.parametrize(
    "part", ["(", "a = ", "1, ", "[", "→ ", '"', "{'a': ", ": ", " ", "a: b → [", "1) root "]
)
def test_a_long_line_of_anything_is_refused(part):
    """It would not end if the time grew as the square of the line."""
    with pytest.raises(ValueError, match=r"(?i)line|dict|empty"):
        id3lit.read_tree("a = 1: x\n" + part * 100_000 + "(1.2.3 rows)\na = 2")


def test_the_ways_to_write_a_number():
    ways = ["0.375", "0,375", ".375", "3/8", "37.5%", "０．３７５", "≈ 0.375"]
    assert set(map(number_in, ways)) == {0.375} and number_in("−0.5") == -0.5
    assert set(map(number_in, ["", "1/0", "1e999", "nan", "0.1.2", "2024-03-08", "1" * 400])) == {None}
    assert figure_in("?") is None


@pytest.fixture
def voyages():
    random = np.random.default_rng(3)
    table = pd.DataFrame({"sky": random.choice(["fog", "haze", "sun", "rain"], 300)})
    table["wind"], table["swell"] = random.integers(0, 30, 300), random.integers(0, 40, 300) / 10
    calm = (table["wind"] < 18) & (table["sky"] != "fog") ^ (random.random(300) < 0.08)
    return table.assign(go=np.where(calm, "sail", np.where(table["swell"] < 1.5, "row", "stay")))


@pytest.mark.parametrize("weights", [False, True])
def test_what_scikit_learn_prints(voyages, weights):
    rows = voyages[["wind", "swell"]]
    theirs = DecisionTreeClassifier(max_depth=4, random_state=0).fit(rows, voyages["go"])
    ours = id3lit.read_tree(export_text(theirs, feature_names=list(rows), show_weights=weights))
    assert ours.predict(rows).tolist() == theirs.predict(rows).tolist()
    if weights:
        assert ours.predict_proba(rows)[theirs.classes_].to_numpy() == pytest.approx(
            theirs.predict_proba(rows)
        )
    theirs = DecisionTreeRegressor(max_depth=3, random_state=0).fit(rows[["wind"]], rows["swell"])
    ours = id3lit.read_tree(export_text(theirs, feature_names=["wind"]))
    assert ours.predict(rows).tolist() == pytest.approx(theirs.predict(rows[["wind"]]), abs=0.005)


def printed(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R and rpart")
@pytest.mark.parametrize("label", ["go", "swell"])
def test_what_rpart_prints(voyages, label, tmp_path):
    voyages.to_csv(file := tmp_path / "t.csv", index=False)
    kind = ", type = 'class'" if label == "go" else ""
    text, answers = printed(
        "Rscript",
        "-e",
        f"d <- read.csv('{file}', stringsAsFactors = TRUE); t <- rpart::rpart({label} ~ ., d, cp = 0.003);"
        f"print(t); cat('@', as.character(predict(t, d{kind})))",
    ).split("@")
    tree = id3lit.read_tree(text)
    assert tree.n_leaves == text.count("*\n") > 3
    if label == "go":
        assert tree.predict(voyages).tolist() == answers.split()
        assert all(
            f"{name}: {n}" in str(tree).splitlines()[0] for name, n in voyages["go"].value_counts().items()
        )
    else:
        assert tree.predict(voyages).tolist() == pytest.approx(list(map(float, answers.split())), abs=1e-5)


WEKA = Path("/usr/share/java/weka.jar")


@quiet
@pytest.mark.skipif(not WEKA.exists(), reason="needs Weka")
@pytest.mark.parametrize("learner", ["J48", "J48 -U", "J48 -B", "Id3"])
def test_what_weka_prints(voyages, learner, tmp_path):
    if learner == "Id3":
        voyages = voyages.assign(
            wind=np.where(voyages["wind"] < 18, "low", "high"),
            swell="s" + voyages["swell"].round().astype(str),
        )
    voyages.to_csv(file := tmp_path / "t.csv", index=False)
    text = printed("java", "-cp", WEKA, *f"weka.classifiers.trees.{learner}".split(), "-t", file, "-no-cv")
    right = next(line for line in text.splitlines() if line.startswith("Correctly")).split()[3]
    tree = id3lit.read_tree(text)
    assert tree.n_leaves > 3 and tree.score(voyages) * 300 == pytest.approx(int(right))
