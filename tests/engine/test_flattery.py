"""Trees that would look better than they are: on noise, on columns of names, and beside huge labels."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.beyond import regression
from id3lit.beyond.recursion import Settings
from id3lit.core.show import to_dict
from tests.engine.test_regression import rounded
from tests.tables import quiet, records

pytestmark = quiet


@pytest.mark.parametrize("number", [False, True])
def test_auto_finds_no_segments_in_noise(number):
    roots = 0
    for seed in range(10):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame({"a": rng.random(200), "b": rng.random(200), "c": rng.choice(list("wxyz"), 200)})
        table["y"] = rng.normal(size=200) if number else rng.choice(["p", "q"], 200)
        roots += id3lit.fit(table, algorithm="auto").n_leaves == 1
    assert roots >= 9


@pytest.mark.parametrize("options", [{}, {"prune_by": "impurity"}])
def test_auto_finds_no_segments_in_a_coin_beside_a_few_categories(options):
    roots = 0
    for seed in range(1000, 1040):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.choice(list("abc"), (400, 3))).add_prefix("c")
        table["y"] = rng.choice(["h", "t"], 400)
        roots += id3lit.fit(table, algorithm="auto", **options).n_leaves == 1
    assert roots >= 38


def shops(number=True):
    """Fourteen dear shops and twenty cheap ones have five rows each. Three dear ones have two rows."""
    rows = {f"dear{i}": (5, 20.5 + i / 100) for i in range(14)}
    rows |= {f"cheap{i}": (5, 1.5) for i in range(20)} | {f"rare{i}": (2, 21.5) for i in range(3)}
    table = pd.DataFrame(
        [(name, y) for name, (n, y) in rows.items() for _ in range(n)], columns=["shop", "y"]
    )
    return table if number else table.assign(y=table["y"] > 10)


def named(values):
    return "in {" + ", ".join(values) + "}"


@pytest.mark.parametrize("number", [False, True])
def test_auto_names_a_dozen_common_values_and_cart_names_the_best_set(number):
    table, options = shops(number), {"split": "subset", "max_depth": 1, "alpha": None}
    dozen = [f"dear{i}" for i in (range(2, 14) if number else range(12))]
    tree, best = (id3lit.fit(table, algorithm=name, **options).to_dict() for name in ("auto", "cart"))
    assert next(iter(tree["shop"])) == named(dozen)
    assert next(iter(best["shop"])) == named(name for name in table["shop"].unique() if "cheap" not in name)
    assert id3lit.check(table, tree=tree, algorithm="auto", **options).ok
    assert id3lit.check(table, tree=best, algorithm="auto", **options).mistakes == ["wrong_split"]


def test_auto_may_ask_about_one_rare_name():
    table = pd.DataFrame({"shop": list("abcdefghij") * 3, "y": ([1.5] * 9 + [9.5]) * 3})
    assert id3lit.fit(table, algorithm="auto").to_dict() == {"shop": {"in {j}": 9.5, "not in {j}": 1.5}}


@pytest.mark.parametrize("seed", range(8))
def test_the_working_for_a_column_of_names_agrees_with_the_tree(seed):
    rng = np.random.default_rng(seed)
    codes = rng.geometric(0.12, 120)
    table = pd.DataFrame({"name": [f"n{code}" for code in codes], "x": rng.integers(0, 3, 120)})
    table = table.mask(rng.random(table.shape) < 0.1 * (seed % 2))
    y = codes % 3 + rng.normal(size=120)
    table["y"] = y if seed < 4 else np.array(list("pqr"))[y.round().astype(int) % 3]
    options = {"algorithm": "auto", "split": "subset", "max_depth": 3, "alpha": 0, "features": ["name", "x"]}
    tree = id3lit.fit(table, **options)
    assert id3lit.check(table, tree=tree.to_dict(), **options).ok
    assert str(tree) in str(id3lit.solution(table, **options))
    for step in id3lit.steps(table, **options):
        if "name" in step.gains:
            listed = id3lit.splits(table, at=step.path, **options).query("feature == 'name'")
            assert listed["gain"].max() == pytest.approx(step.gains["name"])


def sales_with_flukes():
    """Sales step from 100 to 200 at a price of 0.5. Eight of the 1,000 rows are flukes of 2,000."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"price": rng.random(1000), "item": [f"i{n % 400}" for n in range(1000)]})
    table["y"] = np.where(table["price"] > 0.5, 200, 100) + rng.normal(0, 10, 1000)
    table.loc[:7, "y"] = 2000
    return table


def test_auto_gives_no_leaf_to_a_fluke_and_still_finds_the_rule():
    table = sales_with_flukes()
    tree = id3lit.fit(table, algorithm="auto")
    assert tree.rules()["rows"].min() >= 10
    cheap, dear = tree.predict(pd.DataFrame({"price": [0.25, 0.75], "item": ["i0", "i1"]}))
    assert (cheap, dear) == pytest.approx((100, 200), abs=30)
    assert id3lit.check(table, tree=tree.to_dict(), algorithm="auto").ok
    root = id3lit.steps(table, algorithm="auto")[0]
    assert root.tied == [root.chosen] == ["price"]
    listed = id3lit.splits(table, algorithm="auto")
    assert len(listed) == 1000 - 2 * 10 + 1  # every cut that leaves ten rows on each side


def test_auto_keeps_a_small_leaf_that_is_real():
    table = pd.DataFrame({"x": [0.5, 1.5] * 1500 + [2.5] * 4})
    table["y"] = table["x"].map({0.5: 0.5, 1.5: 1.5, 2.5: 9_999_999})
    expected = {"x": {"<= 2": {"x": {"<= 1": 0.5, "> 1": 1.5}}, "> 2": 9_999_999}}
    assert id3lit.fit(table, algorithm="auto").to_dict() == expected


def with_huge_labels():
    """Four labels are 9,999,999. The rest are 0.5 or 1.5, as `x` says, and `noise` says nothing."""
    table = pd.DataFrame({"noise": np.random.default_rng(0).random(104), "x": [0, 1] * 50 + [2] * 4})
    return table.assign(x=table["x"] + 0.5, y=table["x"].map({0: 0.5, 1: 1.5, 2: 9_999_999}))


@pytest.mark.parametrize(
    "options", [{}, {"criterion": "deviation"}, {"alpha": 0.1}, {"min_gain": 0.2}, {"algorithm": "auto"}]
)
def test_huge_labels_hide_no_split(options):
    table, expected = with_huge_labels(), {"x": {"<= 2": {"x": {"<= 1": 0.5, "> 1": 1.5}}, "> 2": 9_999_999}}
    tree = id3lit.fit(table, **options)
    assert tree.to_dict() == expected and "→ 0.5 " in str(tree) and "→ 1.5 " in str(tree)
    assert tree.prune(table, "reduced_error").to_dict() == expected
    assert id3lit.check(table, tree=expected, **options).ok
    early = {"x": {"<= 2": 1, "> 2": 9_999_999}}
    assert id3lit.check(table, tree=early, **options).mistakes == ["stops_early"]


def test_huge_labels_hide_no_step_of_the_path_and_do_not_blind_the_chapter():
    table = with_huge_labels()
    path = id3lit.pruning_path(table)
    assert path["leaves"].tolist() == [3, 2, 1]
    assert path["alpha"][1] == path["error"][1] == pytest.approx(100 * 0.5**2 / 104)
    assert id3lit.fit(table, min_gain=0.3).n_leaves == 2  # the fall in variance is 0.25
    plain = regression.learn(records(table), "y", Settings())
    assert rounded(to_dict(plain)) == rounded(id3lit.fit(table).to_dict())


def test_a_mean_keeps_its_digits_beside_huge_labels():
    table = pd.DataFrame({"x": list("aabb"), "y": [1000.25, 1000.5, 9_999_999, 9_999_999]})
    assert "→ 1000.375 " in str(id3lit.fit(table))
