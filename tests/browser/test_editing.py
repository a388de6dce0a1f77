"""Edit and run, as a reader uses it, against the outputs that Jupyter stored."""

import re
from base64 import b64decode
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.test_site import FAINT, PHONE
from tests.browser.test_try import PATIENCE
from tools.book import chapters, page_of

# A table's cells, a picture's source, or any other output's text, without what only an explorer's copy holds.
SHOWN = """(output) => {
    const copy = output.cloneNode(true);
    copy.querySelectorAll("script, style").forEach((part) => part.remove());
    return copy.querySelector("img")?.src ?? copy.textContent;
}"""


def begin(page, address):
    page.goto(address)
    page.locator("#edit-and-run").click()
    expect(page.locator(".editing-bar")).to_be_visible()


def cell(page, text):
    return page.locator(".cell", has=page.locator(".CodeMirror", has_text=text)).last


def run(page, one, more=""):
    """Type at the end of a cell, and press Shift+Enter."""
    one.locator(".CodeMirror").evaluate("({ CodeMirror: it }) => { it.focus(); it.execCommand('goDocEnd') }")
    page.keyboard.insert_text(more)
    page.keyboard.press("Shift+Enter")


def ran(one):
    expect(one).to_have_attribute("aria-busy", "false", timeout=PATIENCE)


@pytest.mark.parametrize("edition", ["", "zh/"])
@pytest.mark.parametrize("chapter", chapters()[:8], ids=lambda path: path.stem)
def test_a_chapter_gives_its_stored_outputs(page, site, chapter, edition):
    def shown():
        outputs = [output.evaluate(SHOWN) for output in page.locator(".outputs > .cell-output").all()]
        for n, output in enumerate(outputs):
            if output.startswith(("data:", site)):
                svg = (
                    b64decode(output.partition(",")[2])
                    if output[0] == "d"
                    else page.request.get(output).body()
                )
                outputs[n] = svg.decode()
        return [re.sub(r"\s", "", output) for output in outputs]

    begin(page, site + edition + page_of(chapter).as_posix())
    notebook = nbformat.read(Path("_docs", edition, chapter.name), 4)
    code = [re.sub(r"(?m)^#\|.*\n?", "", c.source).strip() for c in notebook.cells if c.cell_type == "code"]
    editors = page.eval_on_selector_all(
        ".CodeMirror", "all => all.map((one) => one.CodeMirror.getValue().trim())"
    )
    assert editors == list(filter(None, code))
    stored = shown()
    page.locator(".cell-output").evaluate_all("all => all.forEach((output) => output.remove())")
    run(page, last := page.locator(".cell:has(.CodeMirror)").last)
    ran(last)
    assert stored and shown() == stored


def test_nothing_loads_until_the_button_is_pressed(page, site):
    fetched = []
    page.context.on("request", lambda sent: fetched.append(sent.url))
    page.goto(site + "entropy.html", wait_until="networkidle")
    assert not any("solver/" in url for url in fetched)


def test_an_edit_changes_what_is_below_survives_a_reload_and_is_reset(page, site):
    begin(page, site + "entropy.html")
    run(page, cell(page, "book.load"), '\ntennis[0]["PlayTennis"] = "Yes"')
    run(page, explorer := cell(page, 'labels.count("No")'))
    expect(explorer).to_contain_text("Entropy: 0.863 bits", timeout=PATIENCE)  # 4 No and 10 Yes
    expect(cell(page, "by_hand=0.940")).to_contain_text("The code gives 0.863")
    explorer.get_by_role("slider").first.fill("10")
    expect(explorer).to_contain_text("Entropy: 1.000 bits")

    run(page, cell(page, "def entropy"), " * 2")
    run(page, check := cell(page, "by_hand=0.940"))
    expect(check).to_contain_text("The code gives 1.726")
    page.reload()
    expect(cell(page, "def entropy")).to_contain_text("in shares) * 2")
    page.get_by_role("button", name="Reset").click()
    expect(cell(page, "def entropy")).not_to_contain_text("* 2")
    run(page, check)
    ran(check)
    expect(check).to_contain_text("✓ 0.940")
    page.reload(wait_until="networkidle")
    assert page.locator(".CodeMirror").count() == 0


def test_an_error_an_endless_loop_and_an_exercise_on_a_dark_phone(page, site):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    begin(page, site + "zh/entropy.html")
    run(page, one := cell(page, "labels = column"), '\ntennis[99]["<b>"]')
    expect(one).to_contain_text("第 3 行", timeout=PATIENCE)
    expect(one.locator(".cell-output-error")).to_contain_text('tennis[99]["<b>"]\nIndexError')
    assert page.evaluate(FAINT) == [] and page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    one.locator(".CodeMirror").evaluate("({ CodeMirror: it }) => it.undo()")
    run(page, one, "\nwhile True: pass")
    expect(one).to_have_attribute("aria-busy", "true")
    page.keyboard.press("Escape")
    expect(one.get_by_role("button")).to_be_focused()
    page.get_by_role("button", name="停止").click()
    ran(one)
    page.get_by_role("button", name="重置").click()
    exercise = cell(page, "def two_classes")
    exercise.locator(".CodeMirror").evaluate(
        "({ CodeMirror: it }) => it.setValue(it.getValue().replace('None', '1'))"
    )
    exercise.get_by_role("button").click()
    expect(exercise).to_contain_text("✗ two_classes(0) 得到 1，应为 0。", timeout=PATIENCE)
