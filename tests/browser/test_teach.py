"""Set and mark homework, as a teacher with no Python uses it."""

import re
from shutil import make_archive
from zipfile import ZipFile

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.test_sheets import SCORES, WORK, fill, save
from tests.browser.test_site import PHONE
from tests.browser.test_try import PATIENCE


def downloaded(page, button, folder):
    with page.expect_download(timeout=PATIENCE) as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def scores_in(book):
    return {row[0].value: row[2].value for row in list(load_workbook(book).active)[1:]}


def test_a_set_is_made_filled_in_and_marked_as_by_hand(page, browser, site, tmp_path):
    page.goto(site + "teach.html?lang=en")
    page.get_by_label("Students").fill("3")
    page.get_by_label("First sheet's number").fill("101")
    ZipFile(downloaded(page, "Download the class set", tmp_path)).extractall(tmp_path / "set")
    with browser.new_page() as student:
        for seed, work in WORK.items():
            student.goto((tmp_path / "set" / "sheets" / f"sheet-{seed}.html").as_uri())
            fill(student, work)
            save(student, tmp_path / "in")
    (tmp_path / "in" / "cut short.json").write_text('{"id3lit": 1, "she')
    (tmp_path / "in" / "photo.jpg").write_bytes(bytes(3_000_000))

    page.locator("#files").set_input_files(sorted((tmp_path / "in").iterdir()))
    report = page.locator("#report")
    expect(report).to_contain_text("Marked: 3. Mean score: 77%", timeout=PATIENCE)
    expect(report).to_contain_text("cut short.json")
    expect(report).to_contain_text("=Bao<b>")
    expect(report).to_contain_text("photo.jpg")
    assert scores_in(downloaded(page, "Download the mark book", tmp_path)) == SCORES
    feedback = ZipFile(downloaded(page, "Download the feedback pages", tmp_path))
    assert "Ada: 10 out of 10" in feedback.read("feedback/101-Ada.html").decode()

    form = load_workbook(tmp_path / "set" / "answers.xlsx")
    for column, text in {"A": "Di", "C": WORK[101]["whole"], "D": WORK[101]["figure1"]}.items():
        form.active[f"{column}2"] = text
    form.save(tmp_path / "form.xlsx")
    page.locator("#files").set_input_files(tmp_path / "form.xlsx")
    expect(report).to_contain_text("Marked: 4.", timeout=PATIENCE)  # a late file joins the rest
    assert scores_in(downloaded(page, "Download the mark book", tmp_path)) == SCORES | {"Di": 2}

    page.locator("#forget").click()
    page.locator("#files").set_input_files(make_archive(tmp_path / "course", "zip", tmp_path, "in"))
    expect(report).to_contain_text("Marked: 3.", timeout=PATIENCE)


def test_the_practice_link_opens_none_of_the_set_and_comes_back_to_its_exercise(page, site):
    page.goto(site + "teach.html?lang=en")
    page.locator("#field-size").wait_for(timeout=PATIENCE)
    page.locator("#copy-link").click()
    expect(page.locator("#link")).to_be_visible(timeout=PATIENCE)
    page.goto(link := page.locator("#link").input_value())
    page.get_by_label("Entropy").fill("0.5", timeout=PATIENCE)
    page.keyboard.press("Enter")
    expect(page.locator("#sheet")).to_contain_text(re.compile(r"Exercise \d{6}"))
    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_label("Entropy")).to_have_value("0.5", timeout=PATIENCE)


def test_on_a_phone_in_chinese_the_recipe_is_kept_and_a_link_sets_it(page, site):
    page.set_viewport_size(PHONE)
    page.goto(site + "teach.html?lang=zh")
    page.get_by_label("划分准则").select_option("gini", timeout=PATIENCE)
    page.get_by_label("对给定的树剪枝").select_option("pre")
    page.get_by_label("起始题号").fill("42")
    page.reload()
    expect(page.get_by_label("划分准则")).to_have_value("gini", timeout=PATIENCE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("#copy-link").click()
    expect(page.get_by_role("alert")).to_contain_text("剪枝题只能以题纸的形式布置")
    page.get_by_label("对给定的树剪枝").select_option("")
    page.get_by_label("全班做同一道题").check()
    page.locator("#copy-link").click()
    expect(page.locator("#link")).to_be_visible()
    page.goto(page.locator("#link").input_value())
    expect(page.locator("#sheet")).to_contain_text(re.compile(r"练习 \d{6}"), timeout=PATIENCE)
    expect(page.locator("#sheet")).to_contain_text("基尼指数")
