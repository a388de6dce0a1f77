"""Every page of the built site."""

import io
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tools.book import BOOK, notebook_pages, notebooks, page_of, translated

SITE = Path("_docs")
PHONE = {"width": 390, "height": 800}
# An explorer lays itself out, and has tests of its own.
HIDES_ITS_SIDE = """() => [...document.querySelectorAll("main *:not(.explorer *, .katex *, svg *)")]
    .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
    .filter((box) => getComputedStyle(box).overflowX !== "visible")
    .filter((box) => !getComputedStyle(box, "::before").content.includes("→") || box.tabIndex < 0)
    .map((box) => box.outerHTML.slice(0, 200))"""
SHRUNK = """() => [...document.querySelectorAll("main img")]
    .filter((img) => img.checkVisibility())
    .filter((img) => img.getBoundingClientRect().width < (img.src.endsWith(".png") ? 0.7 : 0.9) * img.naturalWidth)
    .map((img) => img.src)"""
UNDESCRIBED = "main :is(img:not([alt]), img[alt=''], svg:not([aria-label], [aria-hidden], .katex *))"
# Text whose contrast with what lies behind it is under WCAG's 4.5 to 1. A panel has its own colours,
# so there it is enough to see that the theme has not leaked in.
FAINT = """() => {
    const numbers = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const over = ([r, g, b, alpha = 1], under) => [r, g, b].map((c, i) => c * alpha + under[i] * (1 - alpha));
    const behind = (box) => box ? over(numbers(getComputedStyle(box).backgroundColor), behind(box.parentElement))
        : [255, 255, 255];
    const light = (rgb) => rgb.map((c) => c / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
    return [...document.querySelectorAll("body *:not(svg *, math *)")]
        .filter((box) => box.checkVisibility() && [...box.childNodes].some((node) => node.data?.trim()))
        .filter((box) => {
            const paper = behind(box), ink = over(numbers(getComputedStyle(box).color), paper);
            return Math.max(light(ink) / light(paper), light(paper) / light(ink)) < (box.closest(".id3lit") ? 3 : 4.5);
        })
        .map((box) => box.outerHTML.slice(0, 120));
}"""


@pytest.mark.parametrize(
    ("edition", "notebook"),
    [*(("", one) for one in notebook_pages()), *(("zh/", one) for one in translated())],
    ids=str,
)
def test_page(page, site, edition, notebook):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(site + edition + (address := page_of(notebook).as_posix()))
    check_it_reads_on_a_phone_in_the_dark(page)
    page.set_viewport_size({"width": 1400, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=3000)
    assert page.locator(".math").count() == page.locator(".math .katex-html").count()
    assert page.locator(".katex-error, math:not(.katex *), iframe").count() == 0
    assert (
        page.eval_on_selector_all(UNDESCRIBED, "all => all.map(picture => picture.outerHTML.slice(0, 120))")
        == []
    )
    assert page.locator(".page-navigation a").count() >= 1
    assert not re.search(r"^(Previous|Next): \d", page.locator("main").inner_text(), re.MULTILINE)
    download = page.request.get(page.locator(".page-tools [download]").evaluate("link => link.href")).body()
    assert "由模型" in download.decode() if edition else download == notebook.read_bytes()
    assert (
        not re.search("✗ The code|✗ 代码|Traceback", page.locator("main").inner_text()) or "inside" in address
    )
    if notebook in translated():
        twin = page.locator(".page-tools [hreflang]").evaluate("link => link.href")
        assert twin == site + ("" if edition else "zh/") + address.removesuffix("index.html")
    for link in set(page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")):
        assert link.startswith(site), link
        address, anchor = urldefrag(link)
        target = SITE / unquote(address.removeprefix(site).partition("?")[0])
        target = target / "index.html" if target.is_dir() else target
        assert target.exists(), link
        assert not anchor or f'id="{unquote(anchor)}"' in target.read_text(encoding="utf-8"), link


def check_it_reads_on_a_phone_in_the_dark(page):
    page.evaluate("document.querySelectorAll('details').forEach((answer) => answer.open = true)")
    page.evaluate(
        "document.fonts.ready.then(async () => { for (const _ of 'four') await new Promise(requestAnimationFrame) })"
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(HIDES_ITS_SIDE) == []
    assert page.evaluate(SHRUNK) == []
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 26, 33)")
    assert page.evaluate(FAINT) == []


@pytest.mark.parametrize(("edition", "query"), [("", ""), ("zh/", "?lang=zh")])
@pytest.mark.parametrize("address", ["index.html", "worked_examples.html", "guides/students.html"])
def test_the_way_to_practice_keeps_the_language(page, site, address, edition, query):
    page.set_viewport_size({"width": 992, "height": 800})  # the narrowest that shows the whole navbar
    page.goto(site + edition + address)
    for part in ("main", ".navbar"):
        link = page.locator(f"{part} a[href*=practise]").first
        assert link.evaluate("link => link.href") == f"{site}practise.html{query}"
    assert page.locator(".navbar").bounding_box()["height"] < 70
    expect(page.locator("#quarto-search")).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_first_table_shows_its_label_and_a_sum_its_result(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + "entropy.html")
    label = page.locator("main th", has_text="PlayTennis").first.bounding_box()
    assert label["x"] + label["width"] <= PHONE["width"]
    page.goto(site + "conditional_entropy.html")
    result = page.locator(".katex-display .base", has_text="0.694").first.bounding_box()
    assert result["x"] + result["width"] <= PHONE["width"]


def test_the_reader_can_choose_the_theme(page, site):
    page.goto(site + "entropy.html")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.locator(".quarto-color-scheme-toggle").press("Enter")
    page.goto(site + "print.html")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 26, 33)")
    expect(page.locator("main img").last).to_have_css("background-color", "rgb(255, 255, 255)")


@pytest.mark.parametrize("width", [1400, 390])
def test_the_keyboard_reaches_every_page_in_the_sidebar(page, site, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(site + "entropy.html")
    if width == 390:
        page.locator("button.quarto-btn-toggle").press("Enter")
    page.locator("#quarto-sidebar").get_by_role("link", name="Home").focus()
    reached = set()
    while page.locator("#quarto-sidebar :focus").count():
        focused = page.locator(":focus")
        if focused.get_attribute("aria-expanded") == "false":
            page.keyboard.press("Enter")
            page.wait_for_selector(focused.get_attribute("data-bs-target") + ".show")
        reached.add(focused.evaluate("link => link.href"))
        page.keyboard.press("Tab")
    assert reached >= {
        site + page_of(notebook).as_posix().removesuffix("index.html") for notebook in notebook_pages()
    }


def test_maths_is_typeset_and_answers_are_folded(page, site):
    page.goto(site + "entropy.html")
    expect(page.locator(".katex-display").first).to_be_visible()
    answer = page.locator("main details:not(.id3lit *) > p").first
    expect(answer).to_be_hidden()
    page.get_by_text("Answer", exact=True).first.click()
    expect(answer).to_be_visible()


@pytest.mark.parametrize("size", [PHONE, {"width": 1366, "height": 768}], ids=["phone", "laptop"])
def test_the_home_page_opens_for_a_reader(page, site, size):
    page.set_viewport_size(size)
    page.goto(site)
    for name in ["Start with chapter 1", "Solve your own table", "Practise", "Set homework", "Download"]:
        expect(page.locator("main").get_by_role("link", name=name, exact=True)).to_be_in_viewport()
    text = page.locator("main").inner_text()
    assert text.index("Watch a tree grow") < text.index("pip install") < text.index("make demo")
    picture = page.locator(".explorer svg").first
    expect(picture).not_to_contain_text("Humidity")
    page.get_by_role("button", name="Play").click()
    expect(picture).to_contain_text("Humidity", timeout=15_000)


def test_the_install_line_installs_the_library_from_the_site(page, site, tmp_path):
    page.goto(site)
    pip, install, address = page.locator(".install code").first.inner_text().split()
    assert address == page.get_by_role("link", name="The library", exact=True).evaluate("link => link.href")
    into = ["-q", "--no-deps", "--no-index", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", pip, install, address, *into], check=True)
    code = (
        "import id3lit; print(id3lit.__file__, id3lit.explore(id3lit.datasets.load('play_tennis')).to_html())"
    )
    shown = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], cwd=tmp_path).decode()
    assert shown.startswith(str(tmp_path)) and "Outlook" in shown and not (tmp_path / "tools").exists()


def test_the_zip_holds_the_notebooks_and_the_files_that_they_read(page, site):
    page.goto(site)
    address = page.get_by_role("link", name="The notebooks", exact=True).evaluate("link => link.href")
    archive = ZipFile(io.BytesIO(page.request.get(address).body()))
    for path in [*notebooks(), *BOOK.rglob("*.csv"), *BOOK.rglob("*.json")]:
        assert archive.read(f"id3lit-notebooks/{path.relative_to(BOOK).as_posix()}") == path.read_bytes()
    assert "信息熵" in archive.read("id3lit-notebooks/zh/01_entropy.ipynb").decode()


def test_the_dark_theme_prints_in_dark_ink(page, site):
    page.emulate_media(color_scheme="dark", media="print")
    page.goto(site + "entropy.html")
    expect(page.locator("main section > p").first).to_have_css("color", "rgb(31, 41, 51)")


def test_on_a_phone_an_explorer_shows_its_labels_and_a_prediction_its_root(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + "build.html")
    label = page.locator(".explorer th", has_text="PlayTennis").first
    label.evaluate("cell => scrollBy(0, cell.getBoundingClientRect().top - 200)")
    expect(label).to_be_in_viewport(ratio=0.9)
    page.goto(site + "predict.html")
    root = page.locator(".explorer svg text", has_text="Patrons?")
    root.evaluate("text => scrollBy(0, text.getBoundingClientRect().top - 200)")
    expect(root).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_on_a_phone_the_regions_fit_and_the_day_tree_opens_on_its_root(page, site, edition):
    page.set_viewport_size(PHONE)
    page.goto(site + edition + "beyond/thresholds.html")
    regions = page.locator(".cell", has_text="plot_regions").locator("img").first
    regions.evaluate("img => img.scrollIntoView({ block: 'center', inline: 'start', behavior: 'instant' })")
    expect(regions).to_be_in_viewport(ratio=0.99)
    page.goto(site + edition + "worked_examples.html")
    days = page.locator(".cell", has_text="with_days").locator(".scrolls:has(img)").first
    assert days.evaluate("box => Math.abs(2 * box.scrollLeft + box.clientWidth - box.scrollWidth)") < 4


def test_on_a_phone_a_tables_sentences_have_room(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + "reference/glossary.html")
    assert page.locator("main td:last-child").first.bounding_box()["width"] > 300
    for name in ("reference/differences", "reference/choices"):
        page.goto(f"{site}zh/{name}.html")
        cells = page.locator("main .wide td:first-child", has_text=re.compile("[一-龥]{5}")).all()
        assert min(cell.bounding_box()["width"] for cell in cells) > 64  # five characters to a line
