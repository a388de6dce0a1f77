"""Edit and run, as a reader uses it, against the outputs that Jupyter stored."""

import json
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


@pytest.fixture
def context(browser):
    """A browser whose tabs share their storage."""
    with browser.new_context(locale="en-GB") as context:
        yield context


def begin(page, address):
    page.goto(address)
    page.locator("#edit-and-run").click()
    expect(page.locator(".editing-bar")).to_be_visible()


def cell(page, text):
    return page.locator(".cell", has=page.locator(".CodeMirror", has_text=text)).last


def run(page, one, more=""):
    """Type at the end of a cell, and press Shift+Enter."""
    one.locator(".CodeMirror").evaluate("({ CodeMirror: it }) => { it.focus(); it.execCommand('goDocEnd') }")
    if more:
        page.keyboard.insert_text(more)
    page.keyboard.press("Shift+Enter")


def rewrite(one, old, new):
    one.locator(".CodeMirror").evaluate(
        "({ CodeMirror: it }, [old, now]) => it.setValue(it.getValue().replace(old, now))", [old, new]
    )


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
    page.locator(".editing-bar button").first.click()  # Run all
    ran(page.locator(".cell:has(.CodeMirror)").last)
    assert stored and shown() == stored


def test_nothing_loads_until_the_button_is_pressed(page, site):
    fetched = []
    page.context.on("request", lambda sent: fetched.append(sent.url))
    page.goto(site + "entropy.html", wait_until="networkidle")
    assert not any("solver/" in url for url in fetched)


def test_an_edit_changes_what_is_below_survives_a_reload_and_is_reset(page, site):
    begin(page, site + "entropy.html")
    run(page, cell(page, "tennis = book.load"), '\ntennis[0]["PlayTennis"] = "Yes"')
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
    page.get_by_role("button", name="Reset all").click()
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
    expect(one.get_by_role("button", name="运行")).to_be_focused()
    page.get_by_role("button", name="停止").click()
    ran(one)
    page.get_by_role("button", name="全部重置").click()
    exercise = cell(page, "def two_classes")
    exercise.locator(".CodeMirror").evaluate(
        "({ CodeMirror: it }) => it.setValue(it.getValue().replace('None', '1'))"
    )
    exercise.get_by_role("button", name="运行").click()
    expect(exercise).to_contain_text("✗ two_classes(0) 得到 1，应为 0。", timeout=PATIENCE)
    assert exercise.locator(".outputs pre").evaluate("(said) => said.scrollWidth <= said.clientWidth")


def test_two_tabs_keep_each_others_edits(context, site):
    first, second = context.new_page(), context.new_page()
    for page in (first, second):
        begin(page, site + "entropy.html")
    rewrite(cell(first, "def entropy"), "shares =", "first = shares =")
    rewrite(cell(second, "def two_classes"), "None", "'second'")
    expect(cell(first, "def two_classes")).to_contain_text("'second'")
    first.close()
    second.reload()
    expect(cell(second, "def entropy")).to_contain_text("first = shares")
    expect(cell(second, "def two_classes")).to_contain_text("'second'")


def test_a_reset_is_undone_by_a_tap_even_after_a_reload_and_more_typing(page, site):
    begin(page, site + "entropy.html")
    entropy, exercise = cell(page, "def entropy"), cell(page, "def two_classes")
    rewrite(entropy, "shares =", "mine = shares =")
    rewrite(exercise, "None", "'early'")
    entropy.get_by_role("button", name="Reset").click()
    expect(entropy).not_to_contain_text("mine")
    expect(exercise).to_contain_text("'early'")
    page.get_by_role("button", name="Reset all").click()
    begin(page, site + "entropy.html")
    rewrite(exercise, "None", "'late'")
    for one, back in [(exercise, "'early'"), (entropy, "mine"), (exercise, "'late'")]:
        page.get_by_role("button", name="Undo reset").click()
        expect(one).to_contain_text(back)


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_the_downloaded_notebook_has_the_edits(page, site, edition):
    begin(page, site + edition + "entropy.html")
    rewrite(cell(page, "def entropy"), "shares =", "份额 = shares =")
    with page.expect_download() as download:
        page.locator(".page-tools a[download]").click()
    mine, books = (
        nbformat.read(path, 4) for path in [download.value.path(), f"_docs/{edition}01_entropy.ipynb"]
    )
    nbformat.validate(mine)
    assert download.value.suggested_filename == "01_entropy.ipynb"
    assert [c.source for c in mine.cells] == [
        c.source.replace("shares =", "份额 = shares =") for c in books.cells
    ]
    at = next(n for n, c in enumerate(mine.cells) if "份额 = shares" in c.source)
    assert mine.cells[:at] == books.cells[:at] and not any(c.get("outputs") for c in mine.cells[at:])


def test_edits_to_an_earlier_edition_come_back(page, site):
    old = 'def depth(node):\n    return None  # your code here\n\n\nbook.mark(depth, {"depth(tree)": 2})'
    same = 'book.growth_explorer(tennis, "PlayTennis")'
    edits = [[old, old.replace("None", "'mine'")], [same, same + "  # kept"], ["gone()", "gone('<b>')"]]
    page.goto(site + "build.html")
    page.evaluate(
        "(edits) => localStorage.setItem(`id3lit edits ${location.pathname}`, edits)", json.dumps(edits)
    )
    page.reload()
    expect(cell(page, "def depth")).to_contain_text(re.compile("return 'mine'.*depth.stump."))
    expect(cell(page, "book.growth_explorer")).to_contain_text("# kept")
    expect(page.locator(".left-over pre")).to_have_text(["gone('<b>')"])


def test_a_browser_that_keeps_nothing_says_so_and_still_undoes_a_reset(page, site):
    page.add_init_script("Storage.prototype.setItem = (key) => { if (/^id3lit/.test(key)) throw Error() }")
    begin(page, site + "entropy.html")
    rewrite(exercise := cell(page, "def two_classes"), "None", "'mine'")
    expect(page.locator(".editing-bar")).to_contain_text("cannot keep your work")
    page.get_by_role("button", name="Reset all").click()
    page.get_by_role("button", name="Undo reset").click()
    expect(exercise).to_contain_text("'mine'")


def test_an_exercise_starts_from_its_own_button_and_a_run_forgets_what_has_gone(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + "entropy.html")
    page.locator(".run-here button").click()
    exercise = cell(page, "def two_")
    expect(exercise.get_by_role("button", name="Run")).to_be_in_viewport()
    rewrite(exercise, "None", "sum(-q * log2(q) for q in [p, 1 - p] if q)")
    for old, new, said in [
        ("", "", "All 4 cases pass"),
        ("def two_classes", "def two_kinds", "name 'two_classes' is not defined"),
        ("def two_", "import matplotlib.pyplot\ndef two_", "matplotlib is not available in the browser"),
        ("[p, 1", "[p，1", "is a full-width character"),
    ]:
        rewrite(exercise, old, new)
        exercise.get_by_role("button", name="Run").click()
        expect(exercise).to_contain_text(said, timeout=PATIENCE)


def test_an_exercise_runs_below_a_broken_cell_and_leaves_a_hand_built_tree(page, site):
    begin(page, site + "build.html")
    by_hand, exercise = cell(page, "book.build_it_yourself"), cell(page, "def depth")
    by_hand.get_by_role("button", name="Temperature").click()
    expect(by_hand).to_contain_text("Temperature = Hot", timeout=PATIENCE)
    rewrite(cell(page, "attempt = {"), "wind = ", "1 / 0\nwind = ")
    rewrite(exercise, "None", "1 + max(map(depth, node.children.values()), default=-1)")
    run(page, exercise)
    expect(exercise).to_contain_text("All 5 cases pass", timeout=PATIENCE)
    expect(by_hand).to_contain_text("Temperature = Hot")

    rewrite(exercise, "node.children.values()", "[node]")
    run(page, exercise)
    expect(exercise).to_contain_text("RecursionError", timeout=PATIENCE)
    page.reload()
    exercise.locator(".CodeMirror").evaluate("({ CodeMirror: it }) => it.undo()")
    expect(exercise).to_contain_text("map(depth, [node])")


def test_on_a_phone_a_tree_that_was_run_shows_its_root(page, site):
    page.set_viewport_size(PHONE)
    begin(page, site + "worked_examples.html")
    run(page, wide := cell(page, "with_days = "))
    ran(wide)
    page.wait_for_function("box => box.scrollLeft > 0", arg=wide.locator(".cell-output").element_handle())


@pytest.mark.parametrize(("edition", "said"), [("", "Likely slip"), ("zh/", "可能的原因")])
def test_the_lab_is_done_on_the_site(page, site, edition, said):
    begin(page, site + edition + "course/lab.html")
    rewrite(cell(page, "def entropy"), "...", "return 0")
    run(page, checks := cell(page, "go, go, stay, swim"))
    expect(checks.locator(".outputs")).to_contain_text(said, timeout=PATIENCE)
    run(page, last := cell(page, "def scores"))
    ran(last)
    assert page.locator(".cell-output-error").count() == 0
