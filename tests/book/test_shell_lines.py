"""The guides' shell lines, as a reader of each edition types them."""

import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import id3lit
from id3lit import book
from id3lit.command import main
from id3lit.language.messages import CHOSEN
from tools.book import chapters
from tools.chinese import in_chinese

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
CHINESE = re.compile("[一-龥]")


def shell_lines(cell):
    blocks = re.findall(r"(?s)```.*?```", cell.source) if cell.cell_type == "markdown" else []
    return re.findall(r"(?m)^id3lit .*", "\n".join(blocks))


GUIDES = [path for path in chapters() if any(map(shell_lines, nbformat.read(path, 4).cells))]


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Runs a guide's cells and shell lines in order. It gives the prose, and what each line printed."""

    def follow(guide, lang):
        cells = (in_chinese(guide) if lang == "zh" else nbformat.read(guide, 4)).cells
        monkeypatch.chdir(tmp_path)
        monkeypatch.setitem(CHOSEN, "lang", "en")
        # The files that the analyst brings.
        customers = id3lit.read_table(book.write_customers("customers.xlsx"), sheet=0)
        customers.drop(columns="left").head(3).to_csv("new_rows.csv", index=False)
        names, printed = {}, []
        for cell in cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            for line in shell_lines(cell):
                capsys.readouterr()
                with monkeypatch.context() as terminal:  # which knows nothing of the notebook's language
                    terminal.setitem(CHOSEN, "lang", "en")
                    status = main(shlex.split(line, comments=True)[1:])
                printed.append("".join(capsys.readouterr()))
                assert status == 0, (line, printed[-1])
                assert bool(CHINESE.search(printed[-1])) == (lang == "zh"), line
        plt.close("all")
        return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown"), printed

    return follow


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("guide", [path for path in GUIDES if "teachers" not in path.name], ids=str)
def test_the_shell_lines_of_a_guide_run_in_its_language(follow, guide, lang):
    assert follow(guide, lang)[1]


@pytest.mark.parametrize(
    ("lang", "stated", "heading", "slip"),
    [
        ("en", "Bao has 8 out of 10", "Exercise 101", "natural log"),
        ("zh", "满分 10 分，Bao 得了 8 分", "练习 101", "自然对数"),
    ],
)
def test_the_teachers_week_gives_the_marks_that_the_page_states(follow, lang, stated, heading, slip):
    prose, (_, report) = follow(Path("nbs/guides/23_teachers.ipynb"), lang)
    assert heading in min(Path("id3lit_class_example/set/sheets").iterdir()).read_text(encoding="utf-8")
    rows = dict(reversed(re.findall(r"(?m)^\W*(Ada|Bao|Cai)\b(.*)", report)))
    scores = {name: re.findall(r"[\d.]+", row)[:3] for name, row in rows.items()}
    assert stated in prose and re.search(f"Cai.*{slip}", report)
    assert (scores["Ada"], scores["Bao"]) == (["101", "10", "10"], ["102", "8", "10"])
