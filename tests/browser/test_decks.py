"""The lectures, each opened as one file with no network."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

OVERFLOWS = """() => [...Reveal.getCurrentSlide().querySelectorAll("h1, h2, p, li, table, img, iframe")]
    .map((part) => part.getBoundingClientRect()).some((box) => box.bottom > innerHeight || box.right > innerWidth)"""


@pytest.mark.parametrize("edition", ["", "zh"])
@pytest.mark.parametrize("name", ["id3", "beyond"])
def test_each_slide_fits_and_has_notes_and_an_explorer_steps(browser, edition, name):
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        page, failed, stepped = context.new_page(), [], 0
        page.on("requestfailed", lambda sent: failed.append(sent.url))
        page.goto(Path("_docs", edition, f"course/lecture_{name}.html").resolve().as_uri())
        page.wait_for_function("Reveal.isReady()")
        for n in range(1, page.evaluate("Reveal.getTotalSlides()")):
            page.evaluate("n => Reveal.slide(n)", n)
            assert not page.evaluate(OVERFLOWS) and page.evaluate("Reveal.getSlideNotes()"), n
            if page.locator(".present iframe").count():
                explorer = page.frame_locator(".present iframe")
                before = explorer.locator(".frame").inner_text()
                explorer.get_by_role("slider").first.press("ArrowRight")
                expect(explorer.locator(".frame")).not_to_have_text(before, use_inner_text=True)
                stepped += 1
        assert stepped == 2 and not failed
