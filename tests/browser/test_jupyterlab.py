"""Explorers and stored outputs, in a real JupyterLab with a real kernel."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from playwright.sync_api import expect

import id3lit
from tests.browser.screens import CHAPTERS, LAPTOP, assert_on_one_screen, faint_texts

IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
CELLS = [
    "import id3lit\ntennis = id3lit.datasets.load('play_tennis')\nid3lit.explore(tennis)",
    "from id3lit.book import build_it_yourself\nbuild_it_yourself(tennis)",
    "from id3lit.book import prediction_explorer\n"
    "nasty = {'$x$': ['$y$', '<img src=x onerror=alert(1)>'], 'label': ['$z$', '</script>']}\n"
    "prediction_explorer(id3lit.fit(nasty))",
    "id3lit.solution(nasty)",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The folder, address and token of a JupyterLab of our own, which trusts no notebook yet."""
    tmp_path = tmp_path_factory.mktemp("lab")
    settings = (
        tmp_path / "CONFIG/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    )
    settings.parent.mkdir(parents=True)
    settings.write_text('{"windowingMode": "none"}')  # so that cells which are off screen are drawn too
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("RUNTIME", "CONFIG", "DATA")}
    flags = "--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser --LabApp.news_url=None"
    flags += (
        " --LabApp.extension_manager=readonly --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags.split()], cwd=tmp_path, env=os.environ | folders
    ) as server:
        try:
            for _ in range(360):
                time.sleep(0.5)
                if found := [
                    path for path in tmp_path.glob("RUNTIME/jpserver-*.json") if path.stat().st_size
                ]:
                    break
            info = json.loads(found[0].read_text())
            yield tmp_path, info["url"], info["token"]
        finally:
            server.terminate()


@pytest.fixture
def lab(server, bare_page):
    """A function that opens a copy of a notebook, a list of cells, or by its name a notebook that is there."""
    folder, url, token = server

    def command(name, **arguments):
        bare_page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments])

    def shut_down():
        bare_page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    def open_it(source):
        name = source if isinstance(source, str) else f"{len(list(folder.iterdir()))}.ipynb"
        if isinstance(source, Path):
            shutil.copy(source, folder / name)
        elif isinstance(source, list):
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in source])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, folder / name)
        bare_page.goto(f"{url}lab/tree/{name}?token={token}&reset")
        bare_page.wait_for_function(IDLE, timeout=120_000)
        return name

    open_it.command, open_it.shut_down = command, shut_down
    yield open_it
    shut_down()


def test_live_explorers(bare_page, lab, tennis):
    page = bare_page
    page.set_viewport_size({"width": 1400, "height": 4000})
    lab(CELLS)
    lab.command("notebook:run-all-cells")
    growth, by_hand, prediction, solution = (page.locator(".jp-OutputArea").nth(i) for i in range(4))

    expect(growth.locator(".live")).to_contain_text("Step 1 of 8", timeout=60_000)
    growth.get_by_role("button", name="Next").click()
    expect(growth.locator(".verdict")).to_contain_text(f"{id3lit.steps(tennis)[1].gains['Humidity']:.3f}")
    growth.get_by_role("button", name="Back").click()
    expect(growth).to_contain_text("Step 1 of 8")
    named = not ipywidgets.__version__.startswith("7.")
    (
        growth.get_by_role("button", name="Play") if named else growth.locator(".widget-play button").first
    ).click()
    expect(growth).to_contain_text("Step 3 of 8", timeout=15_000)

    by_hand.get_by_role("button", name="Outlook").click()
    expect(by_hand.locator(".verdict")).to_contain_text("Outlook = Sunny")
    by_hand.get_by_role("button", name="Undo").click()
    expect(by_hand.locator(".verdict")).to_contain_text("the root")

    expect(prediction.locator(".verdict")).to_contain_text("$x$ is $y$. Predict $z$")
    expect(prediction.locator("label").first).to_have_text("$x$")
    prediction.get_by_label("$x$").select_option(index=1)
    expect(prediction.locator(".verdict")).to_contain_text("<img src=x onerror=alert(1)>. Predict </script>")
    expect(solution).to_contain_text("H(D | $x$)")
    assert page.locator(".jp-OutputArea :is(mjx-container, img)").count() == 0


@pytest.mark.parametrize("rows", [60, 200])
def test_a_live_explorer_of_a_large_tree_fits_its_cell(bare_page, lab, rows):
    page = bare_page
    page.set_viewport_size(LAPTOP)
    table = (
        f"pd.DataFrame(np.random.default_rng(0).choice(list('pqrs'), ({rows}, 7)), columns=list('ABCDEFy'))"
    )
    lab([f"import id3lit, numpy as np, pandas as pd\nid3lit.explore({table})"])
    lab.command("notebook:run-all-cells")
    cell = page.locator(".jp-OutputArea").first
    for step in [1, 2, rows // 2, rows // 2 + 1, rows]:
        cell.locator(".widget-readout").fill(str(step))
        cell.locator(".widget-readout").press("Enter")
        expect(cell.locator(".live")).to_contain_text(f"Step {step} of")
        assert_on_one_screen(cell, cell.get_by_role("button", name="Next"))
        inner, outer = cell.locator(".live").bounding_box(), cell.bounding_box()
        assert inner["x"] + inner["width"] <= outer["x"] + outer["width"] < LAPTOP["width"]


def test_chapter_5_comes_back_after_its_kernel_has_gone(bare_page, lab):
    page = bare_page
    name = lab(Path("nbs/05_build.ipynb"))
    lab.command("notebook:run-all-cells")
    expect(page.locator(".live")).to_have_count(2, timeout=60_000)
    expect(page.locator(".explorer")).to_have_count(0)
    lab.command("docmanager:save")
    lab.shut_down()

    lab(name)
    expect(page.locator(".explorer")).to_have_count(2, timeout=30_000)
    assert "model not found" not in page.inner_text(".jp-Notebook")
    growth = page.locator(".explorer").first
    growth.get_by_role("button", name="Next").click()
    expect(growth).to_contain_text("Step 2 of 8: Outlook = Sunny", use_inner_text=True)
    expect(growth.locator("svg").first).to_be_visible()

    lab.command("notebook:run-all-cells")
    expect(page.locator(".live")).to_have_count(2, timeout=60_000)
    expect(page.locator(".explorer")).to_have_count(0)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_reads_well_before_it_is_trusted(bare_page, lab, chapter):
    page, cells = bare_page, nbformat.read(chapter, 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    lab(chapter)
    shown = page.locator(".jp-OutputArea-output")
    expect(shown).to_have_count(len(outputs))
    for output, element in zip(outputs, shown.all(), strict=True):
        html, text = output.get("data", {}).get("text/html", ""), element.text_content()
        assert not re.fullmatch(r"<[^\n]*>\s*", text) and "{" not in text * ("id3lit" in html)
        assert ("Run All Cells" in text) == ("id3lit explorer" in html)
        assert ("<svg" in html) == (element.locator(".stand-in pre").count() > 0)
    assert shown.locator("button, input, select").count() == 0


def test_a_tree_is_text_until_it_is_trusted_and_a_picture_after(bare_page, lab):
    page = bare_page
    lab(Path("nbs/05_build.ipynb"))
    growth = page.locator(".explorer").first
    expect(growth.locator("pre").first).to_contain_text("Outlook? (5 | 9) ←\n├─ Sunny → … (3 | 2)")
    expect(growth.locator("pre").nth(1)).to_contain_text(re.compile(r"Outlook +0\.247 +█+ ←"))
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.evaluate("() => { jupyterapp.commands.execute('notebook:trust') }")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    growth.get_by_role("button", name="Next").click()
    expect(growth.locator("svg desc").first).to_contain_text("Sunny → Humidity? (3 | 2) ←")
    assert page.locator(".stand-in").count() == 0 and faint_texts(page) == []


def test_a_link_within_a_notebook_leads_to_its_heading(bare_page, lab):
    lab(Path("nbs/reference/differences.ipynb"))
    heading = bare_page.locator(".jp-Notebook h2", has_text="Zero gain")
    expect(heading).not_to_be_in_viewport()
    bare_page.locator(".jp-Notebook td").get_by_role("link", name="zero gain").click()
    expect(heading).to_be_in_viewport()
