"""The book is the specification. These tests hold the engine equal to the chapters' two recursions."""

import re
from dataclasses import fields
from functools import partial

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.beyond import cost_complexity, missing_values, pruning, recursion
from id3lit.beyond.weights import balanced, pieces_of
from id3lit.core.build import id3
from id3lit.core.predict import predict
from id3lit.core.show import to_dict, to_text
from id3lit.engine.dealing import by_label, deal, deck_of
from id3lit.engine.preparing import prepare
from id3lit.engine.settings import settle
from tests.tables import any_case, new_rows, quiet, random_options, random_table, records

pytestmark = [quiet, pytest.mark.usefixtures("literal")]


def by_the_book(table, **options):
    """Part II's tree for any options of `fit`."""
    options = vars(settle(options))
    settings = recursion.Settings(**{field.name: options[field.name] for field in fields(recursion.Settings)})
    rows, target = records(table), table.columns[-1]
    root, weights = recursion.learn(rows, target, settings), options["class_weights"]
    weights = balanced(pieces_of(rows, target, options["weights"])) if weights == "balanced" else weights
    if options["significance"]:
        root = pruning.prune_by_chi_square(root, options["significance"])
    if options["confidence"]:
        root = pruning.prune_pessimistically(root, options["confidence"], weights)
    if options["alpha"] is not None:
        root = cost_complexity.prune_at(root, options["alpha"], weights)
    if options["max_leaves"]:
        path = cost_complexity.pruning_path(root, weights).values()
        root = next(tree for tree in path if len(pruning.leaves(tree)) <= options["max_leaves"])
    return root


@pytest.mark.parametrize("split", ["multiway", "binary"])
@pytest.mark.parametrize("seed", range(60))
def test_part_one_is_fit(seed, split):
    table = random_table(seed, numbers=seed % 3 == 0, most_rows=120)
    root = id3(records(table), table.columns[-1], binary=split == "binary")
    tree = id3lit.fit(table, split=split, categorical="all")
    assert repr(to_dict(root)) == repr(tree.to_dict())
    if table.nunique().max() <= 6:  # the library shortens long lists of classes and of empty branches
        without_rates = re.sub(r"; [<>]?\d+% \w+\)", ")", str(tree))
        assert to_text(root).removeprefix("All rows") == without_rates.removeprefix(tree.target)
    rows = new_rows(table, seed).dropna()
    assert [predict(root, row) for row in records(rows)] == tree.predict(rows).tolist()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        *(
            ([{"x": "a", "y": 0}, {"x": gap, "y": 1}], "'x' is missing in row 2")
            for gap in (None, np.nan, pd.NA)
        ),
        ([{"y": 0}, {"x": "a", "y": 1}], "'x' is missing in row 1.*id3lit.fit"),
        ([{"x": "a", "y": None}], "'y' is missing in row 1"),
        ([{"x": "a"}], r"no column 'y'.*\['x'\]"),
        ([], "list of dicts"),
        ([["a", 0]], "list of dicts"),
        (pd.DataFrame({"y": [0]}), "to_dict"),
    ],
)
def test_what_part_one_cannot_take(rows, message):
    with pytest.raises(ValueError, match=message):
        id3(rows, "y")


def test_part_one_takes_the_word_none_and_does_not_guess_at_a_gap():
    root = id3([{"x": "None", "y": 0}, {"x": "nan", "y": 1}], "y")
    assert to_dict(root) == {"x": {"None": 0, "nan": 1}}
    with pytest.raises(ValueError, match="'x' is missing"):
        predict(root, {"x": None})


@pytest.mark.parametrize("seed", range(400))
def test_part_two_is_fit_under_every_mix_of_options(seed):
    table, options = random_table(seed, numbers=True, holes=seed % 2), random_options(seed)
    tree, root, rows = id3lit.fit(table, **options), by_the_book(table, **options), new_rows(table, seed)
    assert tree.to_dict() == to_dict(root)
    assert tree.predict(rows).tolist() == [missing_values.predict(root, row) for row in records(rows)]


@pytest.mark.parametrize(
    ("name", "settings"), {"id3": recursion.ID3, "c4.5": recursion.C45, "cart": recursion.CART}.items()
)
def test_the_algorithms_are_the_chapters(name, settings):
    assert vars(settings).items() <= vars(settle({"algorithm": name})).items()


PRUNINGS = {
    "pre": pruning.pre_prune,
    "post": pruning.post_prune,
    "reduced_error": partial(pruning.post_prune, needed=0),
}


@pytest.mark.parametrize(("method", "prune"), PRUNINGS.items())
@pytest.mark.parametrize("seed", range(40))
def test_pruning_on_new_rows_is_the_chapters(seed, method, prune):
    table, options = (
        random_table(seed, numbers=True, holes=seed % 2),
        {"split": random_options(seed)["split"]},
    )
    rows = new_rows(table, seed, labelled=True)
    expected = prune(by_the_book(table, **options), records(rows), table.columns[-1])
    assert id3lit.fit(table, **options).prune(rows, method).to_dict() == to_dict(expected)


@pytest.mark.parametrize("seed", range(12))
def test_a_table_large_enough_for_the_shortcuts(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({f"c{i}": rng.choice(list("pqrst")[: 2 + i % 4], 40) for i in range(6)})
    table = table.mask(rng.random(table.shape) < 0.1 * (seed % 2)).assign(label=rng.choice(["x", "y"], 40))
    options = random_options(seed) | {
        "confidence": None,
        "min_branch_rows": 0,
        "max_depth": 2,
        "blanks": ["share", "learn"][seed % 4 == 3],
    }
    assert id3lit.fit(pd.concat([table] * 1000), **options).to_dict() == to_dict(
        by_the_book(table, **options)
    )


@pytest.mark.parametrize("seed", range(500))
def test_part_two_is_fit_under_the_later_options_too(seed):
    table, options = any_case(seed, taught=True)
    tree, root, rows = id3lit.fit(table, **options), by_the_book(table, **options), new_rows(table, seed)
    assert tree.to_dict() == to_dict(root)
    assert tree.predict(rows).tolist() == [missing_values.predict(root, row) for row in records(rows)]
    assert tree.predict(rows).tolist() == [tree.predict_one(row) for row in records(rows)]


@pytest.mark.parametrize("seed", range(40))
def test_the_pruning_path_is_the_chapters(seed):
    table, options = (
        random_table(seed, numbers=True, holes=seed % 2),
        random_options(seed) | {"confidence": None},
    )
    path, root = id3lit.pruning_path(table, **options), by_the_book(table, **options)
    expected = cost_complexity.pruning_path(root)
    assert path["alpha"].tolist() == pytest.approx(list(expected))
    assert path["leaves"].tolist() == [len(pruning.leaves(tree)) for tree in expected.values()]
    assert path["error"].tolist() == pytest.approx(
        [cost_complexity.wrong(t) / len(table) for t in expected.values()]
    )
    encoded, _ = prepare(table, None, {})
    folds = np.argmax(
        list(deal(deck_of(encoded, by_label(encoded)), min(10, len(table)), seed=0)), axis=0
    ).tolist()
    settings = recursion.Settings(**{name: value for name, value in options.items() if name != "confidence"})
    errors = cost_complexity.cv_errors(records(table), table.columns[-1], settings, folds, list(expected))
    assert (path["cv_error"] * len(table)).tolist() == pytest.approx(errors)
    best = max(alpha for alpha, n in zip(expected, errors, strict=True) if n == min(errors))
    assert id3lit.fit(table, alpha="cv", **options).to_dict() == to_dict(expected[best])


@pytest.mark.parametrize("blanks", ["share", "learn"])
@pytest.mark.parametrize("seed", range(6))
def test_for_two_classes_the_best_of_many_values_is_found_without_trying_every_set(seed, blanks):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.choice([*"abcdefghij", None], 70), "y": rng.choice(["no", "yes"], 70)})
    options = {"split": "subset", "max_depth": 1, "blanks": blanks, "criterion": ["gain", "gini"][seed % 2]}
    assert id3lit.fit(table, **options).to_dict() == to_dict(by_the_book(table, **options))
