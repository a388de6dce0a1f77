"""A place's own account of its splits, held to the engine's."""

import pandas as pd
import pytest

import id3lit
from id3lit.engine.places import root_place
from id3lit.tree.splits import Threshold
from tests.tables import any_case, quiet


@quiet
@pytest.mark.parametrize("seed", range(80))
def test_steps_agree_with_the_tree(seed):
    table, options = any_case(seed, most_rows=30)
    for step in id3lit.steps(table, **options):
        place, node = step.place, step.node
        assert place.sums == pytest.approx(node.sums)
        assert place.majorities[0] == node.label
        assert (step.verdict is not None) == (step.stop_reason == "pruned")
        if not (node.is_leaf or node.is_given):
            assert place.candidates[place.best[0]].split == node.split
        for position, feature in enumerate(place.table.schema.features if step.gains else []):
            tried, offer = place.tried(position), place.candidates.get(feature.name)
            if place.settings.threshold_penalty and feature.numeric:
                assert not offer or offer.split in [c.split for c in tried]
            elif offer:
                best = max(c.gain for c in tried)
                assert offer.gain == pytest.approx(best, abs=1e-9)
                assert offer.split == next(c.split for c in tried if c.gain > best - 1e-12)
            else:
                assert not tried


@quiet
@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_subsets_of_many_values_include_the_engines(n_classes):
    table = pd.DataFrame(
        {"x": [f"v{n % 11}" for n in range(60)], "y": [n * n % 7 % n_classes for n in range(60)]}
    )
    place = root_place(table, None, {"split": "subset"})
    assert place.candidates["x"].split == max(place.tried(0), key=lambda c: round(c.gain, 11)).split
    assert place.tried(0, most=5) == []


def test_li_hangs_gini_indexes_of_age():
    place = root_place(id3lit.datasets.load("loan"), None, {"algorithm": "cart"})
    assert [round(c.remainder, 2) for c in place.tried(0)] == [0.44, 0.48, 0.44]


def test_class_weights_multiply_the_sums_and_the_vote_but_not_the_counts():
    table = pd.DataFrame({"x": [0.5, 0.5, 0.5, 1.5], "y": list("aaba")})
    place = root_place(table, None, {"class_weights": {"b": 3}, "criterion": "gini"})
    split = place.candidate_for(Threshold(0, 1.0))
    assert place.majorities == ["a", "b"]
    assert split.counts.tolist() == [[2, 1], [1, 0]]
    assert (split.remainder, split.gain) == pytest.approx((5 / 6 * 12 / 25, 0.1))
