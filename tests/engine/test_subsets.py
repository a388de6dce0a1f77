"""The subsets of a level are searched together. Each node must get the set that it would get alone."""

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.engine.places import root_place
from id3lit.library.model import tree_in
from tests.tables import quiet

pytestmark = [quiet, pytest.mark.usefixtures("literal")]


def case(seed):
    """Few rows to a value, so that many sets tie, and many nodes lack some of the classes."""
    rng, columns = np.random.default_rng(seed), {}
    for name, width in zip("abc", rng.choice([4, 8, 12, 20, 70], 3), strict=True):
        codes = rng.integers(-(seed % 2), width, size=120)
        values = [f"v{code}" for code in range(width)]
        columns[name] = pd.Categorical.from_codes(codes, values, ordered=rng.random() < 0.25)
    labels = rng.integers([2, 3, 9][seed % 3], size=120)
    options = {
        "split": "subset",
        "blanks": "learn",
        "min_branch_rows": int(rng.choice([1, 4])),
        "alpha": None,
    }
    options["algorithm"] = "auto" if seed % 4 == 0 else "cart"
    return pd.DataFrame(columns).assign(y=labels + 0.5 if seed % 5 < 2 else labels.astype(str)), options


@pytest.mark.parametrize("seed", range(30))
def test_each_node_takes_the_set_that_it_would_alone_and_none_judged_singly_is_better(seed):
    table, options = case(seed)
    tree = tree_in(id3lit.fit(table, **options))
    places = {0: root_place(table, None, options)}
    for node in np.flatnonzero(tree.asks >= 0):
        place, split = places[node], tree.splits[tree.asks[node]]
        tried = [each for feature in range(3) for each in place.tried(feature)]
        assert place.candidate_for(split).gain >= max(each.gain for each in tried) - place.tie
        assert split == place.candidates[table.columns[split.feature]].split
        below = place.below(split)
        places |= {child: below[tree.branch[child]] for child in np.flatnonzero(tree.parent == node)}
    assert len(places) > 1


@pytest.mark.parametrize("width", [4, 8, 10, 70])
def test_of_two_sides_that_weigh_the_same_the_one_with_the_first_value_is_named(width):
    table = pd.DataFrame({"x": [f"v{code}" for code in range(width)] * 2, "y": ["no", "yes"] * width})
    for labels in (table["y"], np.tile([2.5, 0.5], width)):
        tree = tree_in(id3lit.fit(table.assign(y=labels), split="subset"))
        assert [split.members for split in tree.splits] == [tuple(range(0, width, 2))]
