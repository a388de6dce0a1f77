"""Search, the glossary's links, and the way between the editions."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tools.book import GLOSSARY, chapters, page_of
from tools.glossary import terms

RESULTS = ".search-result-doc .search-result-link"
# What the page shows where a <mark> may not stand.
NOT_PROSE = """() => [...document.querySelectorAll("main :is(.katex-html, svg, style, script, select)")]
    .map((element) => element.outerHTML)"""


@pytest.fixture
def search(page, site):
    """Types in the search box of a page in a folder, and gives the results' addresses within the site."""
    page.goto(site + "reference/api.html")
    page.locator("#quarto-search button").click()

    def results(query):
        page.locator(".aa-Input").fill(query)
        page.wait_for_function(
            "([all, query]) => new URL(document.querySelector(all)?.href ?? location).searchParams.get('q') === query",
            arg=[RESULTS, query],
            timeout=10_000,
        )
        links = page.eval_on_selector_all(RESULTS, "links => links.map(link => link.href)")
        return [link.removeprefix(site).partition("?")[0] for link in links]

    return results


def test_common_searches_lead_first_to_the_right_page(search):
    expected = {
        "gain": "gain.html",
        "信息增益": "zh/gain.html",
        "excel": "guides/your_own_data.html",
        "西瓜": "zh/worked_examples.html",
        "缺失值处理": "zh/beyond/missing_values.html",
        "节点": "zh/build.html",
        "叶子节点": "zh/build.html",
        "基尼系数": "zh/beyond/criteria.html",
        "Entropy": "entropy.html",
        "熵": "zh/entropy.html",
        "information gain": "gain.html",
        "gini": "beyond/criteria.html",
        "missing values": "beyond/missing_values.html",
        "max depth": "beyond/pruning.html",
        "max_depth": "beyond/pruning.html",
        "glossary": "reference/glossary.html",
    }
    assert {query: search(query)[0] for query in expected} == expected


def test_every_name_of_every_term_leads_first_to_its_chapter(search):
    expected = {
        name: "zh/" * (name in term.chinese) + page_of(term.chapter).as_posix()
        for term in terms()
        for name in term.english + term.chinese
    }
    assert {name: search(name)[0] for name in expected} == expected


@pytest.mark.parametrize("query", ["entropy", "fit", "tree", "sql", "layout", "read_table", "纹理"])
def test_the_appendix_never_outranks_a_chapter(search, query):
    taught = {page_of(chapter).as_posix() for chapter in chapters()}
    found = search(query)
    appendix = [address.startswith("inside/") for address in found]
    assert taught & {address.removeprefix("zh/") for address in found} and appendix == sorted(appendix)


def test_a_result_opens_at_the_term(page, site, search):
    search("conditional entropy")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_text("conditional entropy")
    expect(page.locator(":target")).to_be_in_viewport()
    assert page.url.startswith(site + "conditional_entropy.html")


@pytest.mark.parametrize(
    ("address", "query"), [("gain.html", "gain"), ("worked_examples.html", "纹理"), ("build.html", "o")]
)
def test_marking_the_matches_leaves_formulas_and_pictures_alone(page, site, address, query):
    page.goto(site + address)
    unmarked = page.evaluate(NOT_PROSE)
    page.goto(f"{site}{address}?q={quote(query)}")
    assert page.locator("main p mark").count() > 0
    assert unmarked and page.evaluate(NOT_PROSE) == unmarked


def test_the_glossary_and_the_chapters_link_to_the_term_itself(page, site):
    page.goto(f"{site}{page_of(GLOSSARY).as_posix()}#term-threshold")
    expect(page.locator(":target")).to_contain_text("threshold")
    expect(page.locator(":target")).to_be_in_viewport()
    links = page.eval_on_selector_all(
        "main td a", "links => links.map(link => decodeURIComponent(link.hash))"
    )
    assert links == [f"#{term.anchor}" for term in terms()]  # test_site.py checks that each anchor exists
    page.locator("tr:has(:target) a").click()
    page.wait_for_url("**/thresholds.html#term-threshold")
    expect(page.locator(":target")).to_have_text("threshold")
    expect(page.locator(":target")).to_be_in_viewport()


def test_the_chinese_edition_searches_itself_and_the_english_appendix(page, site):
    page.goto(site + "zh/beyond/pruning.html")
    page.locator("#quarto-search button").click()
    for query, address in {
        "条件熵": "zh/conditional_entropy",
        "gini": "zh/beyond/criteria",
        "bincount": "inside/",
    }.items():
        page.locator(".aa-Input").fill(query)
        expect(page.locator(RESULTS).first).to_have_js_property("search", f"?q={quote(query)}")
        assert page.locator(RESULTS).first.evaluate("link => link.href").startswith(site + address)


def test_an_excerpt_has_its_maths_once(page, site):
    [entry] = (
        e for e in page.request.get(site + "search.json").json() if e["href"] == "entropy.html#surprise"
    )
    assert "with chance p carries" in entry["text"] and "\\" not in entry["text"]


def test_another_name_finds_the_pages_that_use_the_books_own(search):
    assert len(set(search("叶子节点"))) > 1


def test_chinese_is_found_in_a_browser_that_cannot_find_its_words(page, request):
    page.add_init_script("delete Intl.Segmenter")
    search = request.getfixturevalue("search")
    assert page.evaluate("Intl.Segmenter") is None
    assert search("信息增益")[0] == "zh/gain.html" and "zh/worked_examples.html" in search("西瓜纹理")


def test_the_chinese_glossary_leads_to_the_chinese_chapter(page, site):
    page.goto(f"{site}zh/{page_of(GLOSSARY).as_posix()}#term-overfitting")
    expect(page.locator("tr:has(:target)")).to_contain_text("噪声")
    page.locator("tr:has(:target) a").click()
    page.wait_for_url("**/zh/worked_examples.html#term-overfitting")
    expect(page.locator(":target")).to_have_text("过拟合")


def test_switching_language_keeps_the_section(page, site):
    page.goto(site + "worked_examples.html#weak-point-2-overfitting")
    for name, heading in [("中文", "弱点 2：过拟合"), ("English", "Weak point 2: overfitting")]:
        expect(page.locator(":target")).to_be_in_viewport()
        with page.expect_navigation():
            page.locator(".navbar a", has_text=name).dispatch_event("click")
        expect(page.locator(":target > h2")).to_have_text(heading)
        expect(page.locator(":target > h2")).to_be_in_viewport()
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator(".page-tools [hreflang]").click()
    page.wait_for_url(site + "zh/worked_examples.html")
