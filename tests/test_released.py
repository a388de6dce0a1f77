"""What commit bdfaab0 gave on a seeded spread of tables and options. Every later release must give the same.

tests/released.json holds a digest of each result, written by running this file on that commit. To see a result
that has changed, print `results(seed)` on both. The tables use only `random()`, which Python keeps stable.
"""

import hashlib
import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pandas as pd
import pytest

import id3lit

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
RECORD = Path(__file__).with_name("released.json")
OPTIONS = {
    "algorithm": ["id3", "c4.5", "cart"],
    "split": ["multiway", "binary"],
    "criterion": ["gain", "gain_ratio", "gini"],
    "max_depth": [None, 1, 3],
    "min_gain": [None, 0, 0.05],
    "min_branch_rows": [0, 2, 3.5],
    "threshold_penalty": [False, True],
    "confidence": [None, 0.1, 0.6],
    "categorical": [None, "all"],
}
EXERCISES = [(seed, 12, 3, "en") for seed in range(12)] + [(1, 6, 2, "zh"), (2, 40, 6, "zh"), (3, 9, 4, "en")]


def pick(rng, items):
    return items[int(rng.random() * len(items))]


def case(seed):
    """A table, new labelled rows that have holes and unseen values, and options."""
    rng = Random(seed)
    kinds = [
        *(["晴", "rain", "men's", "None", "fog"][:width] for width in (2, 3, 3, 5)),
        [True, False],
        [-2, 0, 1, 7],
        [round(rng.random() * 10, 2) for _ in range(25)],
    ]
    columns = {name: pick(rng, kinds) for name in "abcde"[: pick(rng, [1, 3, 4, 5])]}
    classes = pick(rng, [["yes", "no"], [0, 1], list("xyz"), list("uvwxyz")])

    def rows(n, holes, unseen):
        made = []
        for _ in range(n):
            row = {name: pick(rng, values) for name, values in columns.items()}
            rule = sum(columns[name].index(row[name]) for name in list(row)[:2]) % len(classes)
            label = classes[rule] if rng.random() < 0.7 else pick(rng, classes)
            row = {k: "new" if isinstance(v, str) and rng.random() < unseen else v for k, v in row.items()}
            made.append({k: None if rng.random() < holes else v for k, v in row.items()} | {"label": label})
        return pd.DataFrame(made)

    options = {
        n: pick(rng, values) for n, values in OPTIONS.items() if rng.random() < 0.3 or n == "algorithm"
    }
    return rows(pick(rng, [12, 25, 60]), pick(rng, [0, 0, 0.15]), 0), rows(30, 0.1, 0.1), options


def rounded(item):
    """Floats to nine places. The nudge keeps a number such as 1/1024 off the edge between two roundings."""
    if isinstance(item, pd.DataFrame | pd.Series):
        item = item.to_dict()
    if isinstance(item, dict):
        item = list(item.items())
    if isinstance(item, list | tuple):
        return [rounded(part) for part in item]
    return f"{item + 3e-11:.9f}" if isinstance(item, float) else repr(item)


def results(seed):
    table, new, options = case(seed)
    tree = id3lit.fit(table, **options)
    with TemporaryDirectory() as folder:
        tree.save(Path(folder, "tree.json"))
        saved = json.loads(Path(folder, "tree.json").read_bytes())
        saved["label_dtype"] = saved["label_dtype"].replace("str", "object")  # as pandas 2 names it
    return {
        "tree": [tree.to_dict(), tree.to_dict(empty=False), str(tree), tree.depth, tree.n_leaves],
        "predictions": [tree.predict(new), tree.predict_proba(new), tree.score(new)],
        "reasons": [str(tree.explain(row)) for row in new.to_dict("records")[:8]],
        "rules": tree.rules(),
        "measures": [id3lit.gains(table, **options), tree.feature_importances()],
        "pruned": [tree.prune(new, method).to_dict() for method in ("pre", "post")],
        "steps": [
            [s.path, s.weights, s.counts, s.entropy, s.gains, s.chosen, s.tied, s.stop_reason]
            for s in id3lit.steps(table, validation=new if seed % 4 == 0 else None, **options)
        ],
        "saved": saved,
    }


def digest(result):
    return hashlib.sha256(repr(rounded(result)).encode()).hexdigest()[:8]


def digests(seed):
    return {name: digest(result) for name, result in results(seed).items()}


def exercise_digest(arguments):
    made = id3lit.exercise(*arguments)
    return digest([made.table, str(made).replace("：", "? ").rpartition("? ")[2].strip()])


@pytest.fixture(scope="module")
def record():
    return json.loads(RECORD.read_bytes())


@pytest.mark.parametrize("seed", range(150))
def test_results_are_as_released(seed, record):
    assert digests(seed) == record[str(seed)]


@pytest.mark.parametrize("arguments", EXERCISES, ids=str)
def test_an_exercise_has_its_released_table_and_case_to_predict(arguments, record):
    assert exercise_digest(arguments) == record[str(arguments)]


if __name__ == "__main__":
    found = {seed: digests(seed) for seed in range(150)} | {a: exercise_digest(a) for a in EXERCISES}
    lines = (f'"{key}": {json.dumps(value)}' for key, value in found.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
