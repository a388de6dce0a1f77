"""The page as an analyst uses it: a workbook in, and the command's report out."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

import matplotlib.image
import pandas as pd
import pytest
from playwright.sync_api import expect

import id3lit
from id3lit.command import main
from tests.browser.test_try import PATIENCE, press, settle, tree_on
from tests.library.test_segments import customers
from tests.read.test_reading import what_text_would_lose
from tests.tables import quiet

pytestmark = quiet


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    with pd.ExcelWriter(path := tmp_path_factory.mktemp("analyst") / "churn.xlsx") as book:
        pd.DataFrame({"note": ["see the next sheet"]}).to_excel(book, sheet_name="notes", index=False)
        table = customers(6000).replace("=1+1", "silver")
        table.insert(0, "score", [n * 37 % 101 for n in range(6000)])
        table.to_excel(book, sheet_name="<customers>", index=False)
    return path


@pytest.fixture(scope="module")
def analyst(browser, site, workbook):
    page = browser.new_page(viewport={"width": 1400, "height": 1000}, locale="en-GB")
    page.goto(site + "try.html")
    page.locator("#file").set_input_files(workbook)
    expect(page.locator("#file-notices")).to_contain_text("several sheets", timeout=PATIENCE)
    page.get_by_label("Sheet", exact=True).select_option("<customers>")
    expect(page.locator("#answer")).to_be_visible(timeout=PATIENCE)
    settle(page)
    yield page
    page.close()


def saved(page, button, folder):
    with page.expect_download(timeout=PATIENCE) as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_large_tree_has_its_held_out_score_prints_and_downloads(analyst, workbook, tmp_path):
    expect(analyst.locator("#held-out")).to_contain_text("without 1,800 rows")
    tree = id3lit.fit(id3lit.read_table(workbook, sheet=1))
    assert saved(analyst, "Picture as SVG", tmp_path).read_text(encoding="utf-8") == tree.to_svg()
    rules = pd.read_excel(saved(analyst, "Rules for Excel", tmp_path), engine="calamine")
    assert rules["conditions"].tolist() == tree.rules()["conditions"].tolist()
    analyst.emulate_media(media="print")
    expect(analyst.locator("#tree svg")).to_be_visible()
    analyst.emulate_media(media="screen")


def test_one_button_leads_from_noise_to_the_commands_report(analyst, workbook, tmp_path):
    expect(analyst.locator("#notices")).to_contain_text("learnt noise")
    press(analyst, "Show the report on segments")
    expect(analyst.locator("#segments")).to_contain_text("AUC", timeout=PATIENCE)
    own = str(tmp_path / "own.html")
    assert main([str(workbook), "--sheet", "<customers>", "--report", own]) == 0
    assert saved(analyst, "Download HTML", tmp_path).read_bytes() == Path(own).read_bytes()
    sheets = pd.read_excel(saved(analyst, "Download for Excel", tmp_path), engine="calamine", sheet_name=None)
    assert sheets["Segments"]["training rows"].sum() == 4200
    pixels = matplotlib.image.imread(saved(analyst, "Picture as PNG", tmp_path))
    assert pixels.shape[1] > 1200 and pixels[..., :3].min() < 0.3
    assert ZipFile(tmp_path / "report.xlsx").read("xl/media/image1.png").startswith(b"\x89PNG")
    expect(analyst.locator("#summary")).to_be_hidden()
    expect(analyst.locator("#which")).to_contain_text("not those of the other tabs")
    analyst.get_by_label("The class whose rate matters").select_option("no")
    expect(analyst.locator("#segments")).to_contain_text("Segments by left = no", timeout=PATIENCE)


def test_an_order_is_typed_and_a_link_keeps_it_with_the_class_of_interest(browser, site):
    page, order = browser.new_page(locale="en-GB"), ["XS", "S", "M", "L", "XL", "XXL"]
    page.goto(site + "try.html")
    page.locator("#table").fill("size,y\n" + "L,b\nXS,a\nXXL,b\nM,a\nXL,b\nS,a\n" * 40)
    page.locator("#solve").click()
    page.locator("[name='kind:size']").select_option("ordered", timeout=PATIENCE)
    page.locator("[name='order:size']").fill(", ".join(order))
    page.locator("[name='order:size']").blur()
    page.locator("#tab-report").click()
    page.get_by_label("The class whose rate matters").select_option("a")
    page.locator("#copy-link").click()
    expect(page.locator("#link")).not_to_have_value("")
    other = browser.new_page(locale="en-GB")
    other.goto(page.locator("#link").input_value())
    expect(other.locator("#segments")).to_contain_text("Segments by y = a", timeout=PATIENCE)
    expect(other.locator("#segments")).to_contain_text("size is XS or S or M")
    page.close()
    other.close()


def test_in_chinese_the_menu_the_title_and_the_examples_are_chinese(analyst):
    analyst.locator("#lang").select_option("zh")
    assert "求解" in analyst.title() and "西瓜数据集" in analyst.locator("#example").inner_text()
    assert analyst.get_by_role("link", name="开始阅读").get_attribute("href") == "zh/entropy.html"


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_page_reads_a_workbook_as_the_command_does(analyst, kind, tmp_path):
    (path := tmp_path / "t.xlsx").write_bytes(what_text_would_lose())
    if kind != "xlsx":
        subprocess.run(["soffice", "--headless", "--convert-to", kind, path], cwd=tmp_path, check=True)
    analyst.locator("#lang").select_option("en")
    analyst.locator("#table").fill("")
    analyst.locator("#file").set_input_files(path := path.with_suffix(f".{kind}"))
    expect(analyst.locator("#columns")).to_contain_text("1.125 to 950", timeout=PATIENCE)
    expect(analyst.locator("#columns")).to_contain_text("2024-01-09 to 2024-03-29")
    expect(analyst.locator("#columns")).to_contain_text("1.1, 1.10, 1.2")
    settle(analyst)
    assert tree_on(analyst) == str(id3lit.fit(id3lit.read_table(path)))
