"""Tables that could run away."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from tests.tables import quiet


def many_valued(rows, values):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"size": rng.choice(["s", "l"], rows), "shop": [f"s{i % values}" for i in range(rows)]}
    )
    return table.assign(shop=table["shop"].mask(rng.random(rows) < 0.2), y=rng.choice(["a", "b"], rows))


@quiet
def test_an_id_with_gaps_is_refused_before_its_pieces_are_made():
    table = many_valued(20_000, 20_000)
    with pytest.raises(ValueError, match=r"1,400,000 pieces, most of them by 'shop'.*ID3LIT_MAX_PIECES"):
        id3lit.fit(table, features=["size", "shop"])
    assert id3lit.fit(table, features=["size", "shop"], blanks="learn").n_leaves < len(table)


def test_the_limit_counts_every_level_and_can_be_moved(monkeypatch):
    """The last row becomes two pieces at the root, and each of those becomes two more below: three are added."""
    table = {"x": [*"aabb", None], "z": [*"pqpq", None], "y": list("01100")}
    monkeypatch.setenv("ID3LIT_MAX_PIECES", "3")
    assert id3lit.fit(table).n_leaves == 4
    monkeypatch.setenv("ID3LIT_MAX_PIECES", "2")
    with pytest.raises(ValueError, match="over 2 pieces, most of them by 'z'"):
        id3lit.fit(table)
    monkeypatch.setenv("ID3LIT_MAX_PIECES", "many")
    with pytest.raises(ValueError, match="ID3LIT_MAX_PIECES is 'many'"):
        id3lit.fit(table)


@pytest.mark.filterwarnings("ignore:.*learnt noise")
def test_more_leaves_than_rows_gets_a_warning_that_names_the_column():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: [f"v{i}" for i in rng.integers(40, size=300)] for name in ("shop", "item")})
    table = table.mask(rng.random(table.shape) < 0.3).assign(y=rng.choice(["a", "b"], 300))
    with pytest.warns(UserWarning, match=r"leaves from 300 rows.*lack '(shop|item)'.*blanks=\"learn\""):
        id3lit.fit(table)


def test_many_empty_branches_share_a_line():
    towns = [f"t{i}" for i in range(20)]
    table = {
        "half": ["a"] * 40 + ["b"] * 2,
        "town": [*towns, *towns, "t0", "t1"],
        "y": ["p"] * 40 + ["q", "r"],
    }
    tree = id3lit.fit(table)
    assert str(tree).splitlines()[-3:] == [
        "   ├─ town = t0 → q (q: 1)",
        "   ├─ town = t1 → r (r: 1)",
        "   └─ town = … 18 more → q (empty)",
    ]
    assert len(tree.to_dict()["half"]["b"]["town"]) == 20 and tree.to_dot().count("->") == 5


@quiet
def test_a_tree_that_is_mostly_empty_branches_stops_rows_at_them():
    """Each of 150 shops has two items of its own, and a row with another shop's item gets the shop's majority."""
    rows = [[f"s{n}", f"i{n}{kind}", f"c{n}{kind}"] for n in range(150) for kind in "aab"]
    rows += [[f"s{n}", "shared", f"c{n}a"] for n in range(150) for _ in range(6)]
    tree = id3lit.fit(pd.DataFrame(rows, columns=["shop", "item", "y"]))
    new = [["s7", "i7b"], ["s7", "i8b"], ["s7", "i6b"], ["s149", "never seen"]]
    assert list(tree.to_dict(empty=False)) == ["shop"]
    assert tree.predict(new).tolist() == ["c7b", "c7a", "c7a", "c149a"]
    assert tree.predict_proba(new).max(axis=1).tolist() == [1, 8 / 9, 8 / 9, 8 / 9]
