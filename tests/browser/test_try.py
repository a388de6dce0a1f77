"""Solve your own table, as a reader uses it, against the installed library."""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import id3lit
from id3lit.datasets import load, names
from tests.tables import AWKWARD, quiet, random_options, random_table

PATIENCE = 180_000  # milliseconds. Nothing is timed, and Python is slow to start on a busy machine.
NO_SCIPY = {"confidence": None, "significance": None}
TENNIS = load("play_tennis").to_csv(index=False, sep="\t")
pytestmark = quiet


@pytest.fixture(scope="module")
def running(browser, site):
    """One page for most of the tests, so that Python starts once."""
    page = browser.new_page(viewport={"width": 1400, "height": 1000}, locale="en-GB")
    page.problems = []
    page.context.on(
        "request",
        lambda sent: sent.url.startswith((site, "blob:", "data:")) or page.problems.append(sent.url),
    )
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("dialog", lambda dialog: page.problems.append("a script in the data ran") or dialog.dismiss())
    page.goto(site + "try.html")
    yield page
    page.close()


@pytest.fixture
def watched(running):
    """That page. A script error or a request to another site fails the test."""
    running.set_viewport_size({"width": 1400, "height": 1000})
    yield running
    problems, running.problems[:] = list(running.problems), []
    assert problems == []


@pytest.fixture
def solver(watched):
    """The same, in English, showing the tennis table's solution."""
    follow(watched, TENNIS)
    return watched


def settle(page):
    """Wait until Python has nothing left to do."""
    page.wait_for_function("document.getElementById('busy').hidden", timeout=PATIENCE)


def fragment(table, lang="en", **settings):
    form = {name: list(map(str, v if isinstance(v, list) else [v])) for name, v in settings.items()}
    shared = json.dumps({"table": table, "settings": form, "lang": lang, "tab": "solution"})
    return "#shared-" + urlsafe_b64encode(zlib.compress(shared.encode())).decode().rstrip("=")


def go_to(page, link, table):
    """Follow a link that holds this table, without loading the page again."""
    page.evaluate(
        "history.replaceState(null, '', location.pathname); document.getElementById('table').value = ''"
    )
    page.evaluate("link => { location.href = link }", link)
    expect(page.locator("#table")).to_have_value(table, timeout=PATIENCE)
    settle(page)


def follow(page, table, **settings):
    go_to(page, fragment(table, **settings), table)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def choose(page, label, option):
    page.get_by_label(label, exact=True).select_option(label=option)
    settle(page)


def pick_example(page, name):
    page.locator("#example").select_option(name)
    settle(page)


def paste(page, table):
    page.get_by_label("Table", exact=True).fill(table)
    press(page, "Solve")


def bring_back(page, header):
    """Pick the latest table with this header from the shelf."""
    menu = page.locator("#bring-back")
    menu.select_option(label=menu.locator("option", has_text=header).first.text_content())
    settle(page)


def tree_on(page):
    expect(page.locator("#answer")).to_be_visible()
    return page.locator("#tree details pre").text_content()


def downloaded(page, button="Download Markdown"):
    with page.expect_download(timeout=PATIENCE) as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def as_read(table, folder):
    """A DataFrame's text, and the table that the installed library reads from it."""
    text = table.to_csv(index=False, na_rep="?", lineterminator="\n")
    (folder / "table.csv").write_text(text, encoding="utf-8")
    return text, id3lit.read_table(folder / "table.csv", header=True, sep=",")


@pytest.mark.parametrize("name", names())
def test_a_bundled_table_has_the_librarys_tree_and_figures(solver, name):
    pick_example(solver, name)
    assert tree_on(solver) == str(id3lit.fit(load(name)))
    assert downloaded(solver) == id3lit.solution(load(name)).to_markdown()
    expect(solver.locator("#solution")).to_contain_text(f"= {id3lit.steps(load(name))[0].entropy:.3f}")


@pytest.mark.parametrize("seed", range(16))
def test_a_seeded_table_has_the_librarys_tree_and_figures(watched, seed, tmp_path):
    text, table = as_read(random_table(seed, numbers=True, holes=True, most_rows=40), tmp_path)
    options = random_options(seed) | NO_SCIPY
    follow(watched, text, header=True, sep=",", **options)
    assert tree_on(watched) == str(id3lit.fit(table, **options))
    assert downloaded(watched) == id3lit.solution(table, **options).to_markdown()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ignore": ["id"]},
        {"ignore": ["id"], "algorithm": "c4.5", "weights": "n"},
        {"ignore": ["id"], "algorithm": "cart", "split": "subset", "max_leaves": 40},
        {"algorithm": "auto", "class_weights": "balanced"},
    ],
    ids=str,
)
def test_two_thousand_rows_give_the_same_tree_with_32_bit_indices(watched, options, tmp_path):
    rng, n = np.random.default_rng(0), 2000
    x, kind = rng.normal(size=n).round(4), rng.integers(30, size=n)
    columns = {"id": [f"r{i}" for i in range(n)], "x": pd.Series(x).mask(rng.random(n) < 0.1)}
    columns |= {
        "big": rng.integers(2**40, size=n),
        "kind": [f"k{k}" for k in kind],
        "n": rng.integers(1, 4, n),
    }
    labels = [f"c{c}" for c in (kind + (x > 0) * 30 + (rng.random(n) < 0.05)).tolist()]
    text, table = as_read(pd.DataFrame(columns | {"y": labels}), tmp_path)
    follow(watched, text, **options)
    assert tree_on(watched) == str(id3lit.fit(table, **options, **NO_SCIPY))


def test_the_settings_change_the_answer_and_keep_the_keyboard(solver):
    table = load("weather_numeric")
    pick_example(solver, "weather_numeric")
    choose(solver, "Label", "windy")
    for name, kind in [("outlook", "left out"), ("humidity", "categories")]:
        solver.get_by_label(name, exact=True).focus()
        choose(solver, name, kind)
        expect(solver.get_by_label(name, exact=True)).to_be_focused()
    choose(solver, "Algorithm", "C4.5")
    solver.get_by_text("More options").click()
    solver.get_by_label("Max depth").fill("1")
    solver.keyboard.press("Enter")
    settle(solver)
    options = {"ignore": "outlook", "categorical": "humidity", "algorithm": "c4.5", "max_depth": 1}
    assert tree_on(solver) == str(id3lit.fit(table, "windy", **options, **NO_SCIPY))
    expect(solver.locator("#summary")).to_contain_text(re.compile("Max depth: 1.*C4.5 is unpruned here"))

    before = tree_on(solver), solver.locator("#summary").text_content()
    solver.get_by_role("button", name="Copy a link").click()
    expect(solver.get_by_label("Link")).to_be_focused()
    link, text = solver.get_by_label("Link").input_value(), solver.locator("#table").input_value()
    follow(solver, TENNIS)
    go_to(solver, link, text)
    assert (tree_on(solver), solver.locator("#summary").text_content()) == before
    expect(solver.get_by_label("outlook", exact=True)).to_have_value("ignored")


def test_a_gbk_file_with_row_numbers_in_chinese(solver):
    melons = load("watermelon")
    data = melons.to_csv(index_label="编号").encode("gbk")
    with solver.expect_file_chooser() as chooser:
        solver.get_by_role("button", name="Open a file").click()
    chooser.value.set_files({"name": "西瓜.csv", "mimeType": "text/csv", "buffer": data})
    expect(solver.locator("#table")).to_have_value(re.compile("^编号,色泽"), timeout=PATIENCE)
    settle(solver)
    choose(solver, "Language", "中文")
    expect(solver.locator("#columns .id")).to_contain_text("只是样本的编号")
    expect(solver.locator("#solution")).to_contain_text("“纹理”的信息增益最大，为 0.381")
    assert '<html lang="zh">' in downloaded(solver, "下载 HTML")
    solver.get_by_label("编码").select_option("utf-8")
    expect(solver.get_by_role("alert")).to_contain_text("utf-8", timeout=PATIENCE)
    expect(solver.locator("#answer")).to_be_visible()


def test_a_gbk_file_of_two_characters_needs_no_setting(solver):
    data = "a,y\np,是\nq,否\n".encode("gbk")
    solver.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": data})
    expect(solver.locator("#tree")).to_contain_text("a = q → 否", timeout=PATIENCE)
    expect(solver.locator("#file-notices")).to_be_empty()


def test_an_error_hides_the_last_answer_and_its_button_mends_it(solver):
    paste(solver, "x;y\n1,500;A\n2,250;B")
    expect(solver.locator("#answer")).to_be_hidden()
    press(solver, "Decimal mark: comma ,")
    assert "x <= 1.875" in tree_on(solver)
    solver.get_by_label("Table", exact=True).press("x")
    expect(solver.get_by_text("The table has changed")).to_be_visible()


def test_steps_prediction_and_checking_by_keyboard(solver):
    solver.get_by_role("tab", name="Solution").press("ArrowRight")
    settle(solver)
    solver.get_by_role("button", name="Next").press("Enter")
    expect(solver.locator("#steps .verdict")).to_contain_text(
        "Humidity has the highest information gain, 0.971"
    )
    solver.get_by_role("tab", name="Steps").press("ArrowRight")
    settle(solver)
    expect(solver.locator("#prediction")).to_contain_text("Prediction: No")
    solver.locator("#row").get_by_label("Humidity").press("ArrowDown")
    expect(solver.locator("#prediction")).to_contain_text("Prediction: Yes", timeout=PATIENCE)
    solver.get_by_role("tab", name="Predict").press("ArrowRight")
    choose(solver, "Node", "Outlook = Sunny")
    solver.get_by_label("Entropy", exact=True).fill("0.673")
    solver.get_by_label("Information gain of Wind").fill("0.020")
    solver.keyboard.press("Enter")
    settle(solver)
    expect(solver.locator("#feedback")).to_contain_text(
        re.compile("1 of 2.*natural logarithms.*✓", re.DOTALL)
    )
    solver.get_by_label("Entropy", exact=True).fill("0.9")
    expect(solver.locator("#feedback")).to_be_empty()


def build_a_tree(panel):
    """Go wrong, undo it, and build ID3's tree for the tennis table."""

    def button(name):
        return panel.get_by_role("button", name=name)

    def asks(text):
        expect(panel.locator(".verdict")).to_contain_text(text, timeout=PATIENCE)

    button("Outlook").click()
    button("Temperature").dblclick(delay=100)
    asks("Outlook = Sunny, Temperature = Mild")
    button("Wind").press("Enter")
    asks("for Outlook = Rain.")
    expect(button("Wind")).to_be_focused()
    button("Wind").press("Enter")
    asks("It has 7 leaves, and the tree that ID3 grows has 5")
    for _ in range(3):
        button("Undo").click()
    button("Humidity").dblclick(delay=300)
    asks("for Outlook = Rain.")
    button("Wind").click()
    asks("It is the tree that ID3 grows")
    expect(panel.locator("tr", has_text="Yours").locator("td")).to_have_text(["Yours", "5", "2", "100%"])


def test_build_it_yourself_to_the_end(solver):
    press(solver, "Build it yourself", "tab")
    build_a_tree(solver.locator("#build"))
    press(solver, "Solve")
    expect(solver.locator("#build")).to_contain_text("It is the tree that ID3 grows", timeout=PATIENCE)
    choose(solver, "Language", "中文")
    expect(solver.locator("#build")).to_contain_text("与 ID3 生成的树相同", timeout=PATIENCE)


def test_chapter_five_builds_to_the_end_and_loads_python_only_then(page, site):
    fetched = []
    page.context.on("request", lambda sent: fetched.append(sent.url))
    page.goto(site + "build.html", wait_until="networkidle")
    assert not any("solver/" in url for url in fetched)
    build_a_tree(page.locator(".by-hand"))


def test_printing_gives_the_solution_alone(solver):
    press(solver, "Steps", "tab")
    choose(solver, "Algorithm", "CART")
    solver.emulate_media(media="print")
    assert "Gini(D, Outlook = Overcast)" in solver.inner_text("body")  # as the browser's own Print finds it
    solver.emulate_media(media="screen")
    choose(solver, "Algorithm", "ID3")
    press(solver, "Solution", "tab")
    solver.evaluate(
        "window.print = () => { dispatchEvent(new Event('beforeprint')); window.printed = true }; 0"
    )
    press(solver, "Print")
    solver.emulate_media(media="print")
    text = solver.inner_text("body")
    solver.emulate_media(media="screen")
    assert solver.evaluate("window.printed") and "Node 8" in text and "Overcast\tHot" in text
    assert not any(word in text for word in ["Solve", "Download", "More options", "Start reading"])


def test_cells_that_hold_markup_stay_text_from_a_link(solver):
    values = [*AWKWARD[:6], "<!--<script>", '"><svg onload=alert(1)>']
    first, second, label = values[0], values[-1], values[1]
    columns = {second: range(1, 17), first: values * 2, label: values[:2] * 8}  # a question names the first
    table = pd.DataFrame(columns).to_csv(index=False, lineterminator="\n")
    follow(solver, table, header=True, classes=f"{values[0]}, {values[1]}", missing=first + "!")
    assert second in solver.inner_text("#notices")
    press(solver, "row names")
    for name in ["Solution", "Steps", "Predict", "Check my work", "Build it yourself"]:
        press(solver, name, "tab")
        assert first in solver.get_by_role("tabpanel").inner_text()
    follow(solver, table, header=True, max_depth=first)
    expect(solver.get_by_role("alert")).to_contain_text(first)
    assert solver.locator("#solver :is(img, [onload], [onerror])").count() == 0


def test_a_phone_shows_the_answer_and_never_scrolls_sideways(solver):
    solver.set_viewport_size({"width": 390, "height": 760})
    pick_example(solver, "watermelon_missing")
    expect(solver.locator("#summary")).to_be_in_viewport()
    solver.evaluate("document.querySelectorAll('#solver details').forEach(fold => fold.open = true)")
    for name in ["Solution", "Steps", "Predict", "Check my work", "Build it yourself"]:
        press(solver, name, "tab")
        assert solver.evaluate("document.documentElement.scrollWidth") <= 390


def test_what_is_refused_does_not_wait_for_python(page, site):
    page.context.on(
        "request", lambda sent: re.search("worker|pyodide|whl", sent.url) and page.problems.append(sent.url)
    )
    page.goto(site + "try.html" + fragment(TENNIS)[:-9])
    expect(page.get_by_role("alert")).to_contain_text("incomplete or damaged")
    expect(page.get_by_text("never leaves this browser")).to_be_visible()
    for table, said in [
        (" ", "is empty"),
        ("a,b\n" * 20_002, "more than 20,000 rows"),
        ("a" * 2_000_001, "2 MB"),
    ]:
        page.locator("#table").evaluate("(box, text) => box.value = text", table)
        press(page, "Solve")
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.locator("#file").set_input_files(
        {"name": "a.numbers", "mimeType": "application/zip", "buffer": b"PK"}
    )
    expect(page.locator("#file-notices")).to_contain_text("copy its cells")


def test_a_failed_load_says_what_to_do_and_can_be_tried_again(bare_page, site):
    page = bare_page
    page.goto(site + "try.html")
    faults = {
        "**/worker.js": lambda route: route.abort(),
        "**/numpy*.whl": lambda route: route.fulfill(status=404),
        "**/*.wasm": lambda route: route.fulfill(body="Sign in to use this network."),
    }
    for pattern, fault in faults.items():
        page.context.route(pattern, fault)
        paste(page, TENNIS)
        expect(page.get_by_role("alert")).to_contain_text("Check your connection and try again")
        page.context.unroute(pattern)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#status")).to_contain_text("Python")
    press(page, "Stop")
    expect(page.get_by_role("alert")).to_have_text("Stopped.")
    press(page, "Solve")
    assert tree_on(page) == str(id3lit.fit(load("play_tennis")))


def test_the_last_tables_settings_are_not_applied_to_a_new_one(solver):
    follow(solver, TENNIS, target="Wind", algorithm="cart", sep="\t")
    paste(solver, "Wind,Sky,Sail\nWeak,a,No\nStrong,b,Yes\nCalm,a,No")
    assert tree_on(solver).startswith("Sail") and "Wind = Calm" in tree_on(solver)
    expect(solver.get_by_text("settings are back to their defaults")).to_be_visible()


def test_the_readers_work_survives_a_reload_an_example_and_back(page, site):
    mine = "Wind,Sail\nWeak,No\nStrong,Yes"
    page.goto(site + "try.html" + fragment(TENNIS))
    expect(page.locator("#tree")).to_contain_text("Outlook", timeout=PATIENCE)
    page.locator("#table").fill(mine)
    page.reload()
    expect(page.locator("#tree")).to_contain_text("Wind = Strong → Yes", timeout=PATIENCE)
    pick_example(page, "loan")
    bring_back(page, "Wind,Sail")
    expect(page.locator("#table")).to_have_value(mine)
    choose(page, "Language", "中文")
    page.goto(site + "entropy.html")
    page.go_back()
    expect(page.locator("#lang")).to_have_value("zh")
    expect(page.locator("#solve")).to_have_text("求解")


def test_the_readers_table_outlasts_an_edited_example_a_file_a_paste_and_many_links(solver):
    paste(solver, mine := "Tide,Swim\nHigh,Yes\nLow,No")
    choose(solver, "Label", "Tide")
    pick_example(solver, "loan")
    solver.locator("#table").press("x")
    solver.locator("#file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"f,y\np,A\nq,B"}
    )
    expect(solver.locator("#tree")).to_contain_text("f = q", timeout=PATIENCE)
    paste(solver, "Moon,Fish\nFull,Many\nNew,Few")
    paste(solver, "k,z\na,P\nb,Q")
    for n in range(21):
        follow(solver, f"a{n},y\np,A\nq,B")
    expect(solver.locator("#bring-back")).to_contain_text("Moon,Fish")
    bring_back(solver, "Tide,Swim")
    expect(solver.locator("#table")).to_have_value(mine)
    assert "Swim = Yes → High" in tree_on(solver)


def test_two_tabs_keep_both_tables(browser, site):
    tables = ["Tide,Swim\nHigh,Yes\nLow,No", "Moon,Fish\nFull,Many\nNew,Few"]
    with browser.new_context() as context:
        context.route("**/worker.js", lambda route: route.abort())  # keeping needs no Python
        pages = [context.new_page() for _ in range(3)]
        for page in pages[:2]:
            page.goto(site + "try.html")
        for page, table in zip(pages, tables, strict=False):
            page.locator("#table").fill(table)
        pages[0].reload()
        expect(pages[0].locator("#table")).to_have_value(tables[0])
        pages[2].goto(site + "try.html")
        expect(pages[2].locator("#table")).to_have_value(tables[0])
        bring_back(pages[2], "Moon,Fish")
        expect(pages[2].locator("#table")).to_have_value(tables[1])


def shelved(page):
    return page.evaluate(
        "JSON.parse(localStorage.getItem(`id3lit tables ${location.pathname}`)).map((one) => one.table)"
    )


def test_a_large_file_is_kept_once_and_never_at_the_cost_of_what_was_typed(bare_page, site):
    page, mine, similar = bare_page, "Tide,Swim\nHigh,Yes\nLow,No", "Tide,Swim\nHigh,Yes\nLow,Yes"
    page.goto(site + "try.html")
    page.locator("#table").fill(mine)
    page.locator("#table").fill(similar)
    for name in "ab":
        data = f"{name},y\n" + ("p" * 4000 + ",A\n") * 200
        page.locator("#file").set_input_files(
            {"name": "t.csv", "mimeType": "text/csv", "buffer": data.encode()}
        )
        expect(page.locator("#table")).to_have_value(data, timeout=PATIENCE)
    for _ in range(2):
        page.reload()
        page.locator("#table").press("x")
    assert [table[:3] for table in shelved(page)] == ["a,y", "Tid", "Tid"]
    page.locator("#table").fill("k,z\na,P")
    assert shelved(page)[1:] == [similar, mine] and "b,y" in shelved(page)[0][:9]
    expect(page.locator("#passing")).to_contain_text("no room to keep “a,y”")
    page.locator("#lang").select_option("zh")
    expect(page.locator("#passing")).to_contain_text("空间不足，“a,y”")
    page.locator("#table").press("x")
    expect(page.locator("#passing")).to_be_empty()


def test_work_that_the_last_release_stored_comes_back_past_a_damaged_link(page, site):
    def work(table, **settings):
        typed = {"settings": settings, "new-row": {}, "answers": {}}
        return {"table": table, "typed": typed, "header": table.split("\n")[0], "picks": []}

    saved = work(TENNIS, ignore=["Outlook", "Wind"]) | {"lang": "en", "tab": "solution"}
    page.goto(site + "entropy.html")
    page.evaluate(
        "(saved) => localStorage.setItem('id3lit solver /course/book/try.html', saved)", json.dumps(saved)
    )
    page.goto(site + "try.html" + fragment(TENNIS)[:-9])
    expect(page.get_by_role("alert")).to_contain_text("incomplete or damaged")
    settle(page)
    assert tree_on(page) == str(id3lit.fit(load("play_tennis"), ignore=["Outlook", "Wind"]))
    page.reload()
    expect(page.locator("#tree")).to_contain_text("Humidity", timeout=PATIENCE)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_settings_follow_a_renamed_column(solver):
    follow(solver, TENNIS, target="Wind", max_depth=2, start="Humidity", **{"kind:Outlook": "ignored"})
    names = {"Wind": "Breeze", "Outlook": "Sky", "Humidity": "Damp"}
    table = load("play_tennis").rename(columns=names)
    paste(solver, table.to_csv(index=False, sep="\t"))
    assert tree_on(solver) == str(id3lit.fit(table, "Breeze", max_depth=2, start="Damp", ignore="Sky"))
    expect(solver.get_by_label("Sky", exact=True)).to_have_value("ignored")


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.xls", b"PK"), ("a.csv", b" "), ("a.csv", b"a,b\n" * 20_002)],
    ids=["sheet", "empty", "long"],
)
def test_a_refused_file_leaves_the_answer(solver, name, data):
    before = tree_on(solver)
    solver.locator("#file").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})
    expect(solver.get_by_role("alert")).to_be_visible(timeout=PATIENCE)
    assert tree_on(solver) == before and solver.locator("#table").input_value() == TENNIS


def test_a_question_about_a_column_is_answered_by_its_button(solver):
    paste(
        solver,
        "Week,Sky,Play\n" + "\n".join(f"{n},{'ab'[n % 2]},{'Yes' if n > 6 else 'No'}" for n in range(1, 17)),
    )
    expect(solver.locator("#answer")).to_be_hidden()
    press(solver, "numbers")
    assert "Week <= 6.5 → No" in tree_on(solver)
    expect(solver.get_by_label("Week", exact=True)).to_have_value("number")


def test_start_from_forces_a_root_or_takes_a_tree(solver):
    solver.locator("#choosing").evaluate("(fold) => fold.open = true")
    for start, first in [
        ("Wind", "Wind = Weak"),
        ("Humidity = High → No\nHumidity = Normal → Yes", "Humidity = High → No"),
    ]:
        solver.get_by_label("Start from").fill(start)
        solver.get_by_label("Start from").blur()
        settle(solver)
        assert first in tree_on(solver).splitlines()[1]
