"""The explorers with no kernel: on the site, and in files of their own."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import id3lit
from id3lit import book
from id3lit.datasets import load
from id3lit.language.messages import speaking
from tests.browser.screens import (
    CHAPTERS,
    LAPTOP,
    PHONE,
    assert_on_one_screen,
    assert_whole,
    faint_texts,
    smallest_text,
)
from tools.book import page_of

NASTY = ["<img src=x onerror=alert(1)>", "</script>", "a|b", "$x$", "<!--<script>"]


def explorer_on(page, address, position=0):
    page.goto(address)
    return page.locator(".explorer").nth(position)


def test_entropy_and_its_neighbour_do_not_disturb_each_other(page, site):
    two = explorer_on(page, site + "entropy.html")
    three = page.locator(".explorer").nth(1)
    for no, yes in [(7, 7), (0, 3), (2, 11)]:
        two.get_by_label("No", exact=True).fill(str(no))
        two.get_by_label("Yes", exact=True).fill(str(yes))
        expect(two).to_contain_text(
            f"Entropy: {id3lit.entropy(['n'] * no + ['y'] * yes):.3f} bits", use_inner_text=True
        )
    three.get_by_label("Read", exact=True).press("ArrowRight")
    expect(three.locator(".verdict")).to_contain_text(f"{id3lit.entropy(list('ttttsr')):.3f}")
    expect(two.locator(".verdict")).to_contain_text(f"{id3lit.entropy(['n'] * 2 + ['y'] * 11):.3f}")


@pytest.mark.parametrize("chapter", ["conditional_entropy", "gain", "beyond/criteria"])
def test_split(page, site, tennis, chapter):
    explorer = explorer_on(page, f"{site}{chapter}.html")
    for feature, gain in id3lit.gains(tennis)["gain"].items():
        explorer.get_by_label("Split on").select_option(label=feature)
        expect(explorer.locator(".formula", has_text=f"Gain(D, {feature})")).to_contain_text(f"= {gain:.3f}")
        assert (explorer.locator(".branch").count(), explorer.locator(".chip").count()) == (
            tennis[feature].nunique(),
            14,
        )


def test_binary_split(page, site, tennis):
    explorer = explorer_on(page, site + "split.html")
    for value in ["Rain", "Overcast"]:
        explorer.get_by_label("Split on").select_option(label=f"Outlook = {value}")
        gain = id3lit.information_gain(tennis["PlayTennis"], tennis["Outlook"] == value)
        expect(explorer.locator(".formula").last).to_contain_text(f"= {gain:.3f}")


@pytest.mark.parametrize(
    ("chapter", "name"),
    [
        ("build", "play_tennis"),
        ("worked_examples", "watermelon"),
        ("beyond/missing_values", "watermelon_missing"),
    ],
)
def test_growth(page, site, chapter, name):
    explorer, steps = explorer_on(page, f"{site}{chapter}.html"), id3lit.steps(load(name))
    frame = explorer.locator(".frame")
    for number, step in enumerate(steps, 1):
        text = frame.text_content()
        assert f"Step {number} of {len(steps)}" in text and f"= {step.entropy:.3f}" in text
        assert all(f"{feature}\n\n{gain:.3f}" in text for feature, gain in step.gains.items())
        assert frame.locator("table").first.locator("tr").count() == len(step.rows) + 1
        explorer.get_by_role("button", name="Next").press("Enter")
    explorer.get_by_role("button", name="Back").click()
    expect(frame).to_contain_text(f"Step {len(steps) - 1} of")
    explorer.get_by_label("Step", exact=True).fill("0")
    explorer.get_by_role("button", name="Play").click()
    expect(frame).to_contain_text("Step 3 of")


def test_prediction(page, site):
    explorer, table = explorer_on(page, site + "predict.html"), load("restaurant")
    tree, verdict = id3lit.fit(table), explorer.locator(".verdict")
    for row in [*table.to_dict("records"), dict(table.loc[4]) | {"Type": "French"}]:
        for feature in ["Patrons", "Hungry", "Type", "FriSat"]:
            explorer.get_by_label(feature).select_option(label=row[feature])
        expect(verdict).to_have_text(str(tree.explain(row)))
    expect(verdict).to_contain_text("an empty branch")
    explorer.get_by_label("Hungry").select_option(label="(unseen)")
    expect(verdict).to_contain_text("Predict No (Yes: 2, No: 4)")


def test_threshold(page, site):
    explorer, melons = explorer_on(page, site + "beyond/thresholds.html"), load("watermelon_numeric")
    for threshold in [0.42, 0.459]:
        explorer.get_by_label("Threshold").press("ArrowRight")
        expect(explorer.locator(".readout")).to_have_text(str(threshold))
        gain = id3lit.information_gain(melons["好瓜"], melons["密度"] <= threshold)
        expect(explorer.locator(".formula").last).to_contain_text(f"= {gain:.3f}")


def test_pruning(page, site):
    explorer = explorer_on(page, site + "beyond/pruning.html")
    expect(explorer.locator(".frame")).to_contain_text(f"validation accuracy of 3/7 = {3 / 7:.3f}")
    explorer.get_by_label("Step", exact=True).press("End")
    expect(explorer.locator(".frame")).to_contain_text(f"validation accuracy of 5/7 = {5 / 7:.3f}")


@pytest.mark.parametrize("make", [id3lit.explore, id3lit.solution])
def test_a_tree_is_drawn_where_it_fits_and_listed_where_it_does_not(page, make):
    table = pd.DataFrame({"a": [f"v{i % 8}" for i in range(16)], "y": ["no", "yes"] * 8})
    page.set_content(make(table).to_html())
    for slider in page.locator("input").all():
        slider.press("End")
    for screen, leaves in [(LAPTOP, "text"), (PHONE, "li b")]:
        page.set_viewport_size(screen)
        shown = page.locator(".picture :is(text[font-weight], li b):visible")
        assert shown.all_text_contents()[-9:] == ["a?", *["no", "yes"] * 4]
        assert page.locator(f".picture {leaves}:visible").count()
        assert_whole(page.locator(".id3lit"))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_report_hides_nothing_to_the_side(page, lang):
    names = ["the item's price", "the outlet's size", "the item's visibility"]
    table = pd.DataFrame(np.random.default_rng(0).random((900, 3)).round(3), columns=names)
    table["sales"] = 10_000 * table.sum(axis=1)
    with speaking(lang):
        page.set_content(id3lit.report(table, "sales").to_html())
    for screen in (LAPTOP, PHONE):
        page.set_viewport_size(screen)
        assert_whole(page.locator(".id3lit"))
        assert page.locator(".rows:has(.prose)").first.evaluate("box => box.scrollWidth <= box.clientWidth")


def stored(chapter):
    """The forms of each output that a chapter holds."""
    cells = nbformat.read(chapter, 4).cells
    return [output.data for cell in cells for output in cell.get("outputs", []) if "data" in output]


WITH_EXPLORERS = [chapter for chapter in CHAPTERS if "id3lit explorer" in str(stored(chapter))]
each_screen = pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])


def check_each_step(explorer, gains=True):
    """An explorer fits the screen as it opens and at each step, and its tree is whole wherever its sliders stand."""
    control, forward = explorer.locator(".controls > *").first, explorer.locator("[data-does=next]")
    while True:
        assert_on_one_screen(explorer, control, gains)
        assert_whole(explorer)
        if not forward.count() or forward.get_attribute("aria-disabled") == "true":
            break
        forward.press("Enter")
    for key in ("Home", "End"):
        for slider in explorer.locator("input").all():
            slider.press(key)
            assert_whole(explorer)


@each_screen
@pytest.mark.parametrize("chapter", WITH_EXPLORERS, ids=lambda path: path.stem)
def test_a_chapters_explorers_fit_one_screen(page, site, chapter, screen):
    page.set_viewport_size(screen)
    page.goto(site + page_of(chapter).as_posix())
    assert page.locator(".explorer").count() and not page.locator(".stand-in").count()
    for explorer in page.locator(".explorer").all():
        # On a phone, a tree of twenty lines pushes the gains below the screen.
        check_each_step(explorer, gains=screen == LAPTOP or chapter.stem != "11_missing_values")


@each_screen
@pytest.mark.parametrize("options", [{}, {"algorithm": "c4.5"}, {"split": "binary"}], ids=str)
def test_a_large_tree_with_long_names_fits_one_screen(page, screen, options):
    names = [f"the answer to question {n}" for n in range(6)]
    table = pd.DataFrame(
        np.random.default_rng(1).choice(["agree", "neutral", "disagree"], (24, 6)), columns=names
    )
    if screen == PHONE and "split" in options:
        screen = PHONE | {"height": 900}  # the way to a node is six long names deep, and none of it can fold
    page.set_viewport_size(screen)
    page.set_content(id3lit.explore(table, **options).to_html())
    check_each_step(page.locator(".explorer"), gains=screen == LAPTOP)


def test_no_room_is_kept_for_the_finished_tree(page, site):
    page.set_viewport_size(PHONE)
    explorer = explorer_on(page, site + "worked_examples.html")
    boxes = [
        box.bounding_box()
        for box in explorer.locator(".screen > .picture :is(rect[stroke], li):visible").all()
    ]
    lowest = max(box["y"] + box["height"] for box in boxes)
    assert 0 < explorer.locator(".scores").bounding_box()["y"] - lowest < 35


@pytest.mark.parametrize("chapter", WITH_EXPLORERS, ids=lambda path: path.stem)
def test_panels_read_on_a_dark_page(page, site, chapter):
    page.goto(site + page_of(chapter).as_posix())
    page.add_style_tag(
        content=":root { color-scheme: dark } body, main, p, td, th { color: #eee } body { background: #111 }"
    )
    assert faint_texts(page) == []


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_stored_outputs_need_no_script_style_or_inline_svg(page, chapter):
    """As in GitHub's viewer, which strips all three."""
    for forms in stored(chapter):
        if "image/svg+xml" in forms and 'role="img"' in forms["image/svg+xml"]:
            assert "\n" in forms["text/plain"] and re.search(r'aria-label="[^"]{25}', forms["image/svg+xml"])
        if html := forms.get("text/html"):
            page.set_content(re.sub(r"(?s)<(script|style)\b.*?</\1>", "", html))
            assert page.locator("svg, button, input, select").count() == 0
            assert ("<svg" in html) == (page.locator("pre").count() > 0)
            assert ("Run All Cells" in page.inner_text("body")) == ("id3lit explorer" in html)
            assert "id3lit-spare" not in html, "Run: make refresh"


@pytest.mark.parametrize("kind", ["solution", "explanation"])
def test_a_solution_and_an_explanation_have_a_picture_or_its_text(page, tennis, kind):
    row = ["Sunny", "Hot", "High", "Weak"]
    html = (id3lit.solution(tennis) if kind == "solution" else id3lit.fit(tennis).explain(row))._repr_html_()
    page.set_content(re.sub(r"(?s)<(script|style)\b.*?</\1>", "", html))
    assert "│  ├─ High → No (3 | 0)" in page.inner_text("pre") and not page.locator("svg").count()
    page.set_viewport_size(PHONE)
    page.set_content(html)
    assert smallest_text(page.locator(".id3lit")) >= 10 and not page.locator("pre").count()
    expect(page.locator("svg text", has_text="Humidity?")).to_be_visible()


MAKERS = {
    "growth": id3lit.explore,
    "solution": id3lit.solution,
    "split": book.split_explorer,
    "by hand": book.build_it_yourself,
    "entropy": lambda table: book.entropy_explorer(dict.fromkeys(table["label"], 1), most=2),
    "prediction": lambda table: book.prediction_explorer(id3lit.fit(table)),
    "pruning": lambda table: book.pruning_explorer(id3lit.fit(table), table),
    "threshold": lambda table: book.threshold_explorer(
        table.assign(**{table.columns[0]: [0.5, 1.5]}), table.columns[0]
    ),
    "feedback": lambda table: id3lit.check(table, gains={table.columns[0]: 0.3}),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_values_stay_text(page, kind):
    for value in NASTY:
        page.goto("about:blank")
        page.set_content(
            MAKERS[kind](pd.DataFrame({value: [value, "other"], "label": [value, "else"]})).to_html()
        )
        for control in page.locator("input, select").all():
            control.press("End")
        assert value in page.inner_text("body") and page.locator("img").count() == 0
        assert page.locator(".explorer[data-ready]").count() == (kind not in ("solution", "feedback"))
