"""Every page of the built site."""

from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest
from playwright.sync_api import expect

from tools.book import notebooks, page_of

SITE = Path("_docs")


@pytest.mark.parametrize("notebook", notebooks(), ids=str)
def test_page(page, site, notebook):
    page.goto(site + page_of(notebook).as_posix())
    assert page.locator("span.math").count() == page.locator("span.math .katex-html").count()
    assert page.locator(".katex-error, iframe").count() == 0
    assert page.locator(".page-navigation a").count() >= 1
    download = page.get_by_role("link", name="Download this notebook").evaluate("link => link.href")
    assert page.request.get(download).body() == notebook.read_bytes()
    for link in set(page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")):
        assert link.startswith(site), link
        address, anchor = urldefrag(link)
        target = SITE / unquote(address.removeprefix(site))
        target = target / "index.html" if target.is_dir() else target
        assert target.exists(), link
        assert not anchor or f'id="{unquote(anchor)}"' in target.read_text(encoding="utf-8"), link
    for width in (1400, 375):
        page.set_viewport_size({"width": width, "height": 800})
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=3000)


def test_search_leads_to_a_page_under_the_sub_path(page, site):
    page.goto(site + "beyond/thresholds.html")
    page.locator("#quarto-search button").click()
    page.keyboard.type("pessimistic pruning")
    page.locator(".search-result-link[href*='pruning']").first.click()
    expect(page.locator("h1.title")).to_have_text("16. Pruning")
    assert page.url.startswith(site)


def test_maths_is_typeset_and_answers_are_folded(page, site):
    page.goto(site + "entropy.html")
    expect(page.locator(".katex-display").first).to_be_visible()
    answer = page.get_by_text("a part can be more mixed than the whole")
    expect(answer).to_be_hidden()
    page.get_by_text("Answer", exact=True).first.click()
    expect(answer).to_be_visible()
