"""The picture of a tree's regions says what the tree predicts."""

import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.display.drawing import RULE, Line, Rect, Text, class_colour, text_width
from id3lit.display.regions import regions_of, to_regions
from id3lit.table.encoding import Schema
from id3lit.table.features import Number
from id3lit.table.labels import Classes
from id3lit.tree.nodes import Grown, flatten
from id3lit.tree.splits import Threshold

POINTS = pd.DataFrame({"x": [1.5, 2.5, 3.5, 3.5], "y": [1.5, 3.5, 1.5, 3.5], "class": list("aaab")})


def scatter(n, numbers=False, gaps=0):
    dice = np.random.default_rng(0)
    table = pd.DataFrame(dice.random((n, 2)).round(3), columns=["x", "y"])
    height = table["x"] + table["y"] + dice.normal(0, 0.2, n)
    return table.mask(dice.random((n, 2)) < gaps).assign(z=height if numbers else height > 1)


def drawn(model, table=None, x="x", y="y"):
    return to_regions(model._tree, x, y, table)


def words(drawing):
    return [shape.text for shape in drawing.shapes if isinstance(shape, Text)]


def signs(drawing):
    """The rows' signs, and the key's."""
    strokes = [s for s in drawing.shapes if isinstance(s, Line) and len(s.points) > 2]
    return strokes + [s for s in drawing.shapes if isinstance(s, Rect) and s.radius]


@pytest.mark.parametrize("blanks", [{}, {"blanks": "learn"}])
@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize("axes", ["xy", "yx"])
def test_each_point_lies_in_one_box_which_answers_as_predict_does(axes, numbers, blanks):
    model = id3lit.fit(scatter(80, numbers, gaps=0.15), **blanks)
    grid = np.stack(np.meshgrid(*[np.linspace(-0.1, 1.1, 25)] * 2), axis=-1).reshape(-1, 2)
    answers, seen = model.predict(pd.DataFrame(grid, columns=list(axes))).to_numpy(), 0
    for node, box in regions_of(model._tree, axes[0]):
        inside = ((box[:, 0] < grid) & (grid <= box[:, 1])).all(axis=1)
        assert (answers[inside] == node.label).all()
        seen += inside
    assert (seen == 1).all()


def test_a_row_is_drawn_in_its_own_box_and_each_class_has_its_own_shape():
    drawing = drawn(id3lit.fit(POINTS), POINTS)
    [box] = [s for s in drawing.shapes if isinstance(s, Rect) and s.fill == class_colour(1, 0.16)]
    disc, _ = (s for s in signs(drawing) if isinstance(s, Rect))
    assert box.x < disc.x < box.x + box.width and box.y < disc.y < box.y + box.height
    assert len(signs(drawing)) == 4 + 2 and {"3", "2.5", "a", "b", "x →", "↑ y"} <= set(words(drawing))


@pytest.mark.parametrize("table", [None, POINTS[:0], POINTS[["y", "x"]], POINTS.assign(**{"class": None})])
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_any_depth_is_drawn_without_rows_or_labels(table, depth):
    drawing = drawn(id3lit.fit(POINTS, max_depth=depth), table)
    boxes = [s for s in drawing.shapes if isinstance(s, Rect) and s.stroke == RULE]
    assert len(boxes) == depth + 1 and all(box.width > 10 and box.height > 10 for box in boxes)
    assert len(signs(drawing)) == (0 if table is None else len(table)) and "nan" not in drawing.to_svg()


def test_a_large_table_is_sampled_and_no_words_collide():
    table = scatter(5000)
    table.loc[:9, "x"] = None
    drawing = drawn(id3lit.fit(table, max_depth=6), table)
    assert (
        len(signs(drawing)) == 500 + 2 and "500 of the 4,990" in repr(drawing) and "10 rows" in repr(drawing)
    )
    spans = []
    for s in (shape for shape in drawing.shapes if isinstance(shape, Text)):
        width = text_width(s.text, s.size, s.bold)
        left = s.x - width * {"start": 0, "middle": 0.5, "end": 1}[s.anchor]
        assert 0 <= left <= 360 - width
        spans.append((left, left + width, s.y))
    assert not [a for a, b in combinations(spans, 2) if a[0] < b[1] and b[0] < a[1] and abs(a[2] - b[2]) < 11]


def test_dates_are_marked_as_dates_and_text_stays_text():
    days = pd.to_datetime(["2024-01-01", "2024-01-11", "2024-01-21", "2024-01-31"])
    table = pd.DataFrame({"<b>": days, "y": 1.5, "&": ["<i>", "<i>", "$x$", "$x$"]})
    svg = ElementTree.fromstring(id3lit.fit(table).regions_svg("<b>", "y", table))
    assert {"2024-01-16", "<b> →", "<i>", "&:"} <= {element.text for element in svg}


@pytest.mark.parametrize("table", [None, POINTS, POINTS.assign(y=pd.Timestamp("2024-01-01"))])
def test_a_tree_with_no_counts_takes_an_axis_that_it_does_not_know(table):
    leaf = Grown([0, 0])
    unreachable = Grown([0, 0], Threshold(0, 5), {0: leaf, 1: leaf})
    schema = Schema((Number("x"),), Classes("class", classes=("a", "c")))
    tree = flatten(schema, Grown([0, 0], Threshold(0, 2), {0: unreachable, 1: leaf}))
    drawing = to_regions(replace(tree, stated=np.array([0, 0, 1, 0, 1])), "x", "y", table)
    assert repr(drawing).count("→") == 2 and {"a", "c"} <= set(words(drawing))
    assert ("b" in words(drawing)) == (table is not None)


@pytest.mark.parametrize(
    ("x", "y", "said"),
    [
        ("x", "x", "Both axes are 'x'"),
        ("x", "why", "no feature 'why'"),
        ("x", "kind", "'kind' is read as categories"),
        ("x", "w", r"also asks about 'y'.*features=\['x', 'w'\]"),
    ],
)
def test_a_refusal_names_the_column(x, y, said):
    with pytest.raises(ValueError, match=said):
        id3lit.fit(POINTS.assign(kind="k", w=0.5), "class").regions_svg(x, y)


def test_a_sheet_is_drawn_with_numpy_alone():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib"]))
from id3lit.display.regions import to_regions
from id3lit.engine.learning import learn
from id3lit.engine.preparing import prepare
from id3lit.table.sheet import Sheet
sheet = Sheet({POINTS.to_dict("list")})
to_regions(learn(*prepare(sheet, None, {{}})).tree, "x", "y", sheet).to_svg()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
