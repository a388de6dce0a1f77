"""The live explorers, in a real JupyterLab with a real kernel."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

import id3lit

CELLS = [
    "import id3lit\ntennis = id3lit.datasets.load('play_tennis')\nid3lit.explore(tennis)",
    "from id3lit.book import build_it_yourself\nbuild_it_yourself(tennis)",
    "from id3lit.book import prediction_explorer\n"
    "nasty = {'$x$': ['$y$', '<img src=x onerror=alert(1)>'], 'label': ['$z$', '</script>']}\n"
    "prediction_explorer(id3lit.fit(nasty))",
    "id3lit.solution(nasty)",
]


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab of our own."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "live.ipynb")
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("RUNTIME", "CONFIG", "DATA")}
    flags = "--no-browser --allow-root --ip=127.0.0.1 --expose-app-in-browser --LabApp.news_url=None"
    flags += (
        " --LabApp.extension_manager=readonly --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    with subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags.split()], cwd=tmp_path, env=os.environ | folders
    ) as server:
        try:
            for _ in range(120):
                time.sleep(0.5)
                if found := [
                    path for path in tmp_path.glob("RUNTIME/jpserver-*.json") if path.stat().st_size
                ]:
                    break
            info = json.loads(found[0].read_text())
            yield f"{info['url']}lab/tree/live.ipynb?token={info['token']}"
        finally:
            server.terminate()


def test_live_explorers(bare_page, lab, tennis):
    page = bare_page
    page.set_viewport_size({"width": 1400, "height": 4000})
    page.goto(lab)
    ready = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(ready, timeout=120_000)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    growth, by_hand, prediction, solution = (page.locator(".jp-OutputArea").nth(i) for i in range(4))

    expect(growth.locator(".live")).to_contain_text("Step 1 of 8", timeout=60_000)
    growth.get_by_role("button", name="Next").click()
    expect(growth.locator(".verdict")).to_contain_text(f"{id3lit.steps(tennis)[1].gains['Humidity']:.3f}")
    growth.get_by_role("button", name="Back").click()
    expect(growth).to_contain_text("Step 1 of 8")
    growth.get_by_role("button", name="Play").click()
    expect(growth).to_contain_text("Step 3 of 8", timeout=15_000)

    by_hand.get_by_role("button", name="Outlook").click()
    expect(by_hand.locator(".verdict")).to_contain_text("Outlook = Sunny")
    by_hand.get_by_role("button", name="Undo").click()
    expect(by_hand.locator(".verdict")).to_contain_text("the root")

    expect(prediction.locator(".verdict")).to_contain_text("$x$ is $y$. Predict $z$")
    prediction.get_by_label("$x$").select_option(index=1)
    expect(prediction.locator(".verdict")).to_contain_text("<img src=x onerror=alert(1)>. Predict </script>")
    expect(solution).to_contain_text("H($x$ = $y$)")
    assert page.locator(".jp-OutputArea :is(mjx-container, img)").count() == 0
