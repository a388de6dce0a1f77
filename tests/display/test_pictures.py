"""Text, SVG, matplotlib and DOT."""

import json
import re
import shutil
import subprocess
import sys
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib import font_manager

import id3lit
from id3lit.datasets import load
from id3lit.display import drawing
from id3lit.display.layout import to_drawing
from id3lit.language.values import shown
from id3lit.library.model import tree_in
from tests.tables import AWKWARD, quiet, random_options, random_table, staircase

pytestmark = quiet


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def texts_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("}text")]


def test_text_marks_empty_branches_and_shows_fractions():
    assert "│  │  └─ 色泽 = 浅白 → 是 (empty)" in str(id3lit.fit(load("watermelon")))
    assert "└─ 纹理 = 模糊 (是: 0.2, 否: 3.2)" in str(id3lit.fit(load("watermelon_missing")))


@pytest.mark.parametrize("value", [*AWKWARD, "\x00\x1b", ""])
def test_values_are_shown_as_typed(value):
    tree = id3lit.fit({value: [value, "other"], "label": [value, "else"]})
    expected = {"two\nlines": r"two\nlines", "\x00\x1b": r"\x00\x1b", "": '""'}.get(value, value)
    printed = r'"\"quoted\""' if value == '"quoted"' else expected  # or it would read back without its quotes
    assert f"{printed} = {printed} → {printed}" in str(tree)
    assert texts_in(tree.to_svg()).count(expected) == 3  # the legend, the branch and the leaf
    ax = tree.plot()
    ax.figure.canvas.draw()
    assert not any(text.get_parse_math() for text in ax.texts)
    assert expected in [text.get_text() for text in ax.texts] or not value.isascii()


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
@pytest.mark.usefixtures("literal")
def test_graphviz_shows_values_as_typed():
    values = [*AWKWARD, r"\N", "ends\\"]
    tree = id3lit.fit({'na"me': values, "label": values})
    svg = subprocess.check_output(["dot", "-Tsvg"], input=tree.to_dot().encode())
    assert {'na"me?', *map(shown, values)} <= set(texts_in(svg))


def test_dot_has_an_edge_for_every_branch():
    dot = id3lit.fit(load("restaurant")).to_dot()
    assert dot.count("->") == 3 + 2 + 4 + 2 and dot.count("dashed") == 1


@pytest.mark.parametrize("seed", range(12))
def test_no_two_labels_overlap(seed):
    table = random_table(seed, numbers=True, holes=seed % 2, awkward=True)
    ax = id3lit.fit(table, **random_options(seed) | {"confidence": None}).plot()
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent().shrunk(1, 0.8) for text in ax.texts]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.bbox.x0 <= box.x0 and box.x1 <= ax.bbox.x1 for box in boxes)


def test_a_chosen_depth_folds_the_rest(tennis):
    texts = texts_in(id3lit.fit(tennis).to_svg(max_depth=1))
    assert texts.count("+ folded") == 2 and "High" not in texts
    with pytest.raises(ValueError, match="max_depth=-1"):
        id3lit.fit(tennis).to_svg(max_depth=-1)


def picture(table, max_depth=None, **options):
    return to_drawing(tree_in(id3lit.fit(table, **options)), max_depth)


def test_all_draws_every_level_and_every_branch():
    ids = {"id": [f"r{i}" for i in range(70)], "label": [0, 1] * 35}
    assert set(ids["id"]) <= set(texts_in(picture(ids, "all").to_svg()))
    assert "54 more" in texts_in(picture(ids).to_svg())
    assert texts_in(picture(staircase(60), "all").to_svg()).count("x?") == 60
    with pytest.raises(ValueError, match=r"max_depth='every'.*'all'"):
        picture(ids, "every")


def test_a_picture_in_words(tennis):
    drawn = picture(tennis, 1)
    assert repr(drawn).splitlines() == [
        "PlayTennis: No | Yes",
        "Outlook? (5 | 9)",
        "├─ Sunny → Humidity? (3 | 2) + folded",
        "├─ Overcast → Yes (0 | 4)",
        "└─ Rain → Wind? (2 | 3) + folded",
    ]
    assert ElementTree.fromstring(drawn.to_svg()).get("aria-label") == (
        "Decision tree for PlayTennis: Outlook? (Sunny → Humidity?, Overcast → Yes, Rain → Wind?)"
    )


def test_the_legend_names_the_label_column_if_it_has_a_name(tennis):
    assert {"PlayTennis:", "No", "Yes"} <= set(texts_in(picture(tennis).to_svg()))
    assert not any(
        ":" in text for text in texts_in(picture(tennis.rename(columns={"PlayTennis": ""})).to_svg())
    )


def test_large_counts_are_shares_and_only_a_pure_node_says_100():
    rows = [["a", "no"]] * 1499 + [["a", "yes"]] + [["b", "yes"]] * 499 + [["c", "no"]]
    assert [line.split(" (")[1] for line in repr(picture(rows)).splitlines()[1:]] == [
        "75% | 25%, 2,000 rows)",
        ">99% | <1%, 1,500 rows)",
        "0% | 100%, 499 rows)",
        "100% | 0%, 1 row)",
    ]
    assert "0.2 | 3.2" in texts_in(picture(load("watermelon_missing")).to_svg())


@pytest.mark.parametrize("split", ["binary", "subset"])
def test_a_two_valued_feature_reads_by_its_values(split):
    table = pd.DataFrame({"sex": ["male", "female", "female", None], "lived": ["no", "yes", "yes", "yes"]})
    assert "─ male → no" in (text := repr(picture(table.dropna(), split=split))) and "─ female → yes" in text
    assert "─ female or missing → yes" in repr(picture(table, split=split, blanks="learn"))
    assert "─ missing → yes" in repr(picture(table, blanks="learn"))
    assert "!= Overcast" in texts_in(picture(load("play_tennis"), split="binary").to_svg())


@pytest.mark.parametrize("stem", ["a long answer to a question " * 9, "很长的回答" * 20, "x" * 500])
def test_long_labels_wrap_keep_their_ends_and_do_not_overlap(stem):
    drawn = picture({stem: [stem + "1", stem + "2"], "label": [stem + "3", stem + "4"]})
    assert {text[-1] for text in texts_in(drawn.to_svg())} >= set("1234?") and stem + "1" in repr(drawn)
    ax = drawing.paint(drawn)
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent().shrunk(1, 0.8) for text in ax.texts]
    assert drawn.width < 850 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_png_has_the_picture_at_twice_its_size_whatever_the_users_settings(tennis):
    drawn = picture(tennis)
    with plt.rc_context({"savefig.bbox": "tight", "savefig.dpi": 30}):
        pixels = plt.imread(BytesIO(drawing.to_bytes(drawn, "png")))
    assert pixels.shape[:2] == (2 * round(drawn.height), 2 * round(drawn.width))
    assert (abs(pixels[..., :3] * 255 - [0xD5, 0x5E, 0x00]).max(axis=2) < 1).sum() > 1000
    with pytest.raises(ValueError, match=r"too large for a PNG.*SVG or PDF"):
        drawing.to_bytes(drawing.Drawing(20_000, 100, [], "wide"), "png")


def test_a_pdf_needs_no_pyplot_and_is_the_same_each_time():
    code = """
import sys
from id3lit.display.drawing import Drawing, Text, to_bytes
drawn = Drawing(99, 40, [Text(50, 20, "$x$")], "")
assert to_bytes(drawn, "pdf").startswith(b"%PDF") and b"CreationDate" not in to_bytes(drawn, "pdf")
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_without_a_chinese_font_there_is_one_warning_that_says_what_to_install(monkeypatch):
    bundled = [font for font in font_manager.fontManager.ttflist if font.name == "DejaVu Sans"]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", bundled)
    monkeypatch.setattr(drawing, "fonts_for", drawing.fonts_for.__wrapped__)
    with pytest.warns(UserWarning, match="fonts-noto-cjk") as caught:
        id3lit.fit(load("loan")).plot().figure.canvas.draw()
    assert len(caught) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.skipif(
    not any("CJK" in f.name for f in font_manager.fontManager.ttflist), reason="needs a CJK font"
)
def test_an_installed_chinese_font_is_used():
    ax = id3lit.fit(load("loan")).plot()
    ax.figure.canvas.draw()
    assert "有工作?" in [text.get_text() for text in ax.texts]


def test_a_tree_1200_levels_deep(tmp_path):
    table = staircase(1200)
    tree = id3lit.fit(table, progress=False)
    assert (tree.depth, tree.score(table), tree.predict_one([600])) == (1200, 1, 0)
    assert len(str(tree).splitlines()) == 2401 == tree.to_dot().count("->") + 1
    assert "+ folded" in texts_in(tree.to_svg()) and "+ folded" in repr(tree)
    assert len(str(tree.explain([600])).splitlines()) == 1201
    assert tree.prune(table).n_leaves == len(tree.rules()) == 1201
    assert tree.prune(table.assign(label=0)).n_leaves == 2  # the root ties, so it stays
    assert len(id3lit.steps(table, progress=False)[-1].path) == 1200
    tree.save(tmp_path / "deep.json")
    assert id3lit.load(tmp_path / "deep.json").depth == 1200
    with pytest.raises(ValueError, match=r"1,200 levels deep.*limited to 200"):
        tree.to_dict()
    assert json.dumps(id3lit.fit(staircase(200)).to_dict()).count("<=") == 200


def test_zero_and_one_a_question_and_a_long_name():
    name = "number_of_previous_purchases_in_lastYear?"
    svg = id3lit.fit({name: [0, 1], "y": ["a", "b"]}, algorithm="cart").to_svg()
    texts = re.findall(r">([^<]*)</text>", svg)
    assert {"0", "1", "number_of_previous_", "purchases_in_lastYear?"} <= set(texts) and "0.5" not in "".join(
        texts
    )
