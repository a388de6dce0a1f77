"""The book is the specification. These tests hold the engine equal to the chapters' two recursions."""

from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.beyond import missing_values, pruning, recursion
from id3lit.core.build import id3
from id3lit.core.predict import predict
from id3lit.core.show import to_dict, to_text
from id3lit.engine.criteria import CRITERIA, Criterion
from id3lit.engine.options import OPTIONS, one_of, settle
from tests.tables import new_rows, quiet, random_options, random_table

pytestmark = quiet


def records(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


def by_the_book(table, **options):
    """Part II's tree for any options of `fit`."""
    options = vars(settle(options))
    settings = recursion.Settings(**{field.name: options[field.name] for field in fields(recursion.Settings)})
    root = recursion.learn(records(table), table.columns[-1], settings)
    return pruning.prune_pessimistically(root, options["confidence"]) if options["confidence"] else root


@pytest.mark.parametrize("split", ["multiway", "binary"])
@pytest.mark.parametrize("seed", range(60))
def test_part_one_is_fit(seed, split):
    table = random_table(seed, numbers=seed % 3 == 0, most_rows=120)
    root = id3(records(table), table.columns[-1], binary=split == "binary")
    tree = id3lit.fit(table, split=split, categorical="all")
    assert repr(to_dict(root)) == repr(tree.to_dict())
    assert len(tree.classes) > 6 or to_text(root).removeprefix("All rows") == str(tree).removeprefix(
        tree.target
    )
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


@pytest.mark.parametrize(("method", "prune"), {"pre": pruning.pre_prune, "post": pruning.post_prune}.items())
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
    options = random_options(seed) | {"confidence": None, "min_branch_rows": 0, "max_depth": 2}
    assert id3lit.fit(pd.concat([table] * 1000), **options).to_dict() == to_dict(
        by_the_book(table, **options)
    )


class Largest(Criterion):
    """1 less the largest share: a criterion whose terms are not added."""

    combine = np.maximum

    def term(self, counts):
        return counts

    def mass(self, sizes, terms):
        return sizes - terms


@pytest.mark.parametrize("seed", range(60))
def test_a_new_criterion_needs_only_its_own_class(seed, monkeypatch):
    monkeypatch.setitem(CRITERIA, "largest", Largest())
    monkeypatch.setitem(OPTIONS, "criterion", OPTIONS["criterion"]._replace(rule=one_of(*CRITERIA)))
    monkeypatch.setitem(recursion.IMPURITIES, "largest", lambda counts: 1 - max(counts) / (sum(counts) or 1))
    table, options = (
        random_table(seed, numbers=True, holes=seed % 2),
        random_options(seed) | {"criterion": "largest"},
    )
    assert id3lit.fit(table, **options).to_dict() == to_dict(by_the_book(table, **options))
