"""What the explorers and charts say, against figures worked by hand."""

import re

import numpy as np
import pytest

import id3lit
from id3lit import book
from id3lit.book import entropy_explorer, pruning_explorer
from id3lit.datasets import load
from id3lit.display.drawing import gain_chart
from id3lit.explorers.by_hand import turn
from id3lit.tree.nodes import Node


def test_a_bar_is_as_long_as_its_gain():
    svg = gain_chart({"a": 0.4, "b": 0.1, "c": 0.2}).to_svg()
    lengths = [float(width) for width in re.findall(r'width="([\d.]+)" height="17.0"', svg)]
    assert [length / lengths[0] for length in lengths] == pytest.approx([1, 0.25, 0.5])


def test_a_chart_in_words():
    chart = gain_chart({"纹理": 0.4, "Colour": 0.1}, best=["纹理"])
    assert repr(chart).splitlines() == ["Gain", "纹理    0.400  " + "█" * 16 + " ←", "Colour  0.100  ████"]
    assert 'aria-label="Gain: 纹理 0.400, Colour 0.100"' in chart.to_svg()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_step_among_very_many_ids_does_not_visit_them_all(monkeypatch):
    scene = id3lit.explore({"id": [f"r{i}" for i in range(5000)], "label": [0, 1] * 2500}).scene
    monkeypatch.delattr(Node, "children")
    frame = scene.frame(4000)
    assert "r3999 → 1 (0% | 100%, 1 row) ←" in frame and "4,983 more" in frame


def test_surprise_is_in_bits():
    cells = re.findall(r"<td>([^<]*)</td>", entropy_explorer({"No": 2, "Yes": 6}).scene.frame(2, 6))
    assert cells == ["No", "2/8", "2.000", "0.500", "Yes", "6/8", "0.415", "0.311"]


def test_the_pruning_explorer_gives_zhous_verdicts():
    """Zhou, section 4.3.2: texture goes, colour and stem tie and stay, the other colour goes, the root stays."""
    melons = load("watermelon")
    held_back = melons.loc[[4, 5, 8, 9, 11, 12, 13]]
    tree = id3lit.fit(melons.drop(held_back.index), features=["脐部", "色泽", "根蒂", "敲声", "纹理", "触感"])
    explorer = pruning_explorer(tree, held_back).scene
    frames = "".join(map(explorer.frame, range(len(explorer.controls[0].options))))
    verdicts = r"(\S+) as the leaf ., and (\S+) with the split on (..)\. [^.]* (prune|keep)"
    assert re.findall(verdicts, frames) == [
        ("1/2", "0/2", "纹理", "prune"),
        ("1/2", "1/2", "色泽", "keep"),
        ("2/3", "1/3", "色泽", "prune"),
        ("1/2", "1/2", "根蒂", "keep"),
        ("3/7", "5/7", "脐部", "keep"),
    ]
    assert list(dict.fromkeys(re.findall(r"accuracy of (\d/7)", frames))) == ["3/7", "4/7", "5/7"]


@pytest.mark.filterwarnings("ignore:.*learnt noise")
def test_a_stored_explorer_of_a_large_table_is_small_and_says_that_it_stops():
    cells = np.random.default_rng(0).choice(list("pqrs"), (1500, 9))
    for explorer in (id3lit.explore(cells), book.prediction_explorer(id3lit.fit(cells))):
        stored = explorer._repr_mimebundle_()["text/html"]
        assert len(stored) < 600_000 and "Run it in Jupyter for the rest" in stored


def test_a_tree_that_differs_only_at_a_tie_is_an_id3_tree_too():
    lamp = id3lit.steps({"a": list("uudd"), "b": list("udud"), "lamp": list("0110")})
    assert "ID3 could grow it too" in turn(lamp, [1, 0, 0]).frame
    worse = turn(id3lit.steps(load("play_tennis")), [0, 1, 3, 3]).frame
    assert "It has 7 leaves" in worse


def test_an_empty_branch_and_an_unseen_value_stop_at_one_node_but_are_drawn_apart():
    scene = book.prediction_explorer(id3lit.fit(load("restaurant"))).scene
    french, unseen = (
        scene.frame(1, 0, scene.controls[2].options.index(pick), 0) for pick in ("French", "(unseen)")
    )
    assert "an empty branch" in french and "an unseen value" in unseen
    assert french[french.index("<svg") :] != unseen[unseen.index("<svg") :]


def test_a_final_five_is_rounded_up():
    """One row in 16 is wrong at the root alone, which is 0.0625."""
    table = {"x": [n + 0.5 for n in range(16)], "y": ["a"] * 15 + ["b"]}
    scene = book.alpha_explorer(table, "y", [0, 1] * 8).scene
    assert "Training error 0.063" in scene.frame(len(scene.controls[0].options) - 1)
    assert ">0.063<" in gain_chart({"a": 0.0625}).to_svg()


def test_a_cut_beside_the_end_of_the_axis_takes_the_ends_label():
    points = {"x": [1.25, 1.75, 30.5, 60.5], "y": [1.5, 2.5, 3.5, 4.5]}
    frame = book.staircase_explorer(points, "x", "y").scene.frame
    along = [re.findall(r'y="194.0"[^>]*>([^<]*)<', frame(cut, 0)) for cut in (0, 2)]
    assert along == [["1.5", "60.5"], ["45.5", "1.25", "60.5"]]
