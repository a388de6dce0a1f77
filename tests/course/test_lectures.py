"""A teacher's own table makes a deck. tests/browser/test_decks.py looks at the site's."""

import re
from zipfile import ZipFile

import nbformat
import numpy as np
import pandas as pd
import pytest

from tools.book import LECTURES
from tools.course import make_deck


@pytest.mark.parametrize("source", LECTURES, ids=lambda path: path.stem)
def test_a_deck_is_made_from_a_table_of_ones_own(source, tmp_path):
    dice = np.random.default_rng(0)
    table = pd.DataFrame({"a*b*<i>": dice.normal(size=80).round(1), "{价格}": dice.integers(0, 900, 80)})
    table["shop"] = dice.choice(["$x$", "y|z"], 80)
    table["sold"] = np.where((table.iloc[:, 0] > 0) & (table.iloc[:, 1] > 200), "gone", "left")
    table.to_csv(tmp_path / "mine.csv", index=False)
    notebook = nbformat.read(source, 4)
    own = f"table = id3lit.read_table({str(tmp_path / 'mine.csv')!r})"
    notebook.cells[1].source = re.sub("(?m)^table = .*", own, notebook.cells[1].source)
    make_deck(notebook, source, "en", tmp_path)
    deck = ZipFile(tmp_path / f"{source.stem}.pptx")
    slides = [deck.read(name).decode() for name in deck.namelist() if name.startswith("ppt/slides/slide")]
    assert len(slides) == 1 + sum(cell.source.startswith("## ") for cell in notebook.cells)
    assert "a*b*&lt;i&gt;" in (text := "".join(slides)) and "{价格}" in text
    assert not re.search("Outlook|PlayTennis|body_mass", text)
    assert sum(name.startswith("ppt/notesSlides/notes") for name in deck.namelist()) == len(slides) - 1
