"""A class set is made, three of its sheets are filled in on screen, and the saved files are marked.

`class_set`, `WORK`, `hand_in` and `SCORES` serve any test that needs handed-in files.
"""

import json
import re
import subprocess

import pytest
from marionette_driver import By, Wait
from openpyxl import load_workbook

import id3lit
from id3lit.command import main
from id3lit.exercises.marking import marks_for
from tests.browser import test_firefox

firefox = test_firefox.firefox

# What is typed or chosen, in order, under each label. A tuple is a path of labels through the tree.
BY_COMPANY = {"Company = Friends": "→ Go", "Company = Alone": "→ Stay", "Company = Family": "→ Go"}
WORK = {
    101: {  # all right
        **{"student": "Ada", "whole": "0.980", "figure1": "0.476", "figure2": "0.575", "figure3": "0.075"},
        **{"root": "Price", "prediction": "Rent", (): "Price?", ("Price = Fair",): "Light?"},
        ("Price = Fair", "Light = Bright"): "→ Rent",
        ("Price = Fair", "Light = Dim"): "→ Pass",
        ("Price = Low",): "→ Rent",
        ("Price = High",): "→ Pass",
    },
    102: {  # 0.709 for 0.409 makes Homework the root. All below is right, and says Stay where the key says Go
        **{"student": "=Bao<b>", "whole": "0.98", "figure1": "0.021", "figure2": "0.709", "figure3": "0.679"},
        **{"root": "Homework", "prediction": "Stay", (): "Homework?", ("Homework = Untouched",): "→ Stay"},
        **{("Homework = Done",): "Company?", ("Homework = Begun",): "Company?"},
        **{(f"Homework = {v}", label): leaf for v in ("Done", "Begun") for label, leaf in BY_COMPANY.items()},
    },
    103: {  # two figures, the root, and one of its two branches
        **{"student": "蔡明", "whole": "0.650", "figure1": "0.109", "root": "Pot"},
        **{(): "Pot?", ("Pot = Roomy",): "→ Thrives"},
    },
}
SCORES = {"Ada": 4 + 1 + 4 + 1, "=Bao<b>": 3 + 0 + 4 + 1, "蔡明": 2 + 1 + 4 / 2 + 0}  # each out of 10


def class_set(folder):
    """The address of each of the three sheets."""
    assert main(["--exercises", "3", "--seed", "101", "--output", str(folder)]) == 0
    return {seed: (folder / "sheets" / f"sheet-{seed}.html").as_uri() for seed in WORK}


def xpath_of(where):
    if isinstance(where, str):
        return f"//*[@name='{where}']"
    steps = "".join(f"/span/div[label/span='{label}']" for label in where)
    return f"//div[label/select[@name='tree']]{steps}/label/select"


def fill(page, work):
    for where, text in work.items():
        control = page.locator(f"xpath={xpath_of(where)}")
        is_menu = control.evaluate("control => control.tagName == 'SELECT'")
        control.select_option(label=text) if is_menu else control.fill(text)


def save(page, folder):
    with page.expect_download() as download:
        page.click("[name=save]")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def hand_in(page, folder):
    """Make a set in a folder, fill in its sheets, and give the folder of saved files."""
    page.route("file://**", lambda route: route.continue_())
    for seed, address in class_set(folder / "set").items():
        page.goto(address)
        fill(page, WORK[seed])
        save(page, folder / "handed-in")
    return folder / "handed-in"


@pytest.fixture
def phone(browser):
    """A touch screen with no network."""
    context = browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, offline=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []


def opened(page, folder, **options):
    id3lit.exercise(5, **options).save(folder / "sheet.html")
    page.goto((folder / "sheet.html").as_uri())


def totals(path):
    return marks_for({path.name: path.read_bytes()}).results[0].totals


def test_three_sheets_get_the_marks_worked_out_by_hand(page, tmp_path):
    folder, out = hand_in(page, tmp_path), tmp_path / "marks"
    assert all(path.stat().st_size < 1000 for path in folder.iterdir())
    assert main(["--mark", str(folder), "--output", str(out)]) == 0
    rows = list(load_workbook(out / "marks.xlsx").active)[1:]
    assert {row[0].value: row[2].value for row in rows} == SCORES
    assert {(row[0].data_type, row[3].value, row[4].value) for row in rows} == {("s", 10, 0)}
    assert "Mean score: 77%" in (out / "report.html").read_text(encoding="utf-8")
    page.goto((out / "feedback" / "102-Bao-b.html").as_uri())
    said = page.inner_text("body")
    assert "=Bao<b>: 8 out of 10" in said and "Stay follows from your own tree" in said


def test_work_outlasts_a_reload_another_sheet_a_second_tab_and_a_slip_of_the_finger(phone, tmp_path):
    sheets = class_set(tmp_path)
    phone.goto(sheets[101])
    fill(phone, WORK[101])
    phone.goto(sheets[102])
    assert phone.input_value("[name=whole]") == ""
    fill(phone, WORK[102])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.goto(sheets[101])
    (other := phone.context.new_page()).goto(sheets[101])
    fill(other, {"student": "Ada L"})
    phone.wait_for_function("document.querySelector('[name=student]').value == 'Ada L'")
    fill(phone, {(): "Light?"})
    fill(phone, {(): "Price?"})
    phone.tap("[name=clear]")
    assert phone.input_value("[name=whole]") == ""
    phone.reload()
    phone.tap("[name=clear]")
    assert totals(save(phone, tmp_path)) == (10, 10, 0)
    (copied := tmp_path / "message.txt").write_text(phone.input_value("textarea[readonly]"))
    assert totals(copied) == (10, 10, 0)


def test_the_keyboard_alone_builds_a_tree_and_a_name_is_needed(phone, tmp_path):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    opened(phone, tmp_path)
    phone.focus("[name=tree]")
    for key in ("ArrowDown", "Tab", "End"):
        phone.keyboard.press(key)
    assert "cannot keep your work" in phone.inner_text("[role=status]")
    phone.press("[name=save]", "Enter")
    phone.keyboard.type("Di")
    saved = json.loads(save(phone, tmp_path).read_bytes())
    assert saved["student"] == "Di" and saved["answers"]["tree"] == {"Park": {"Near": "Stay", "Far": None}}
    assert "Still blank: 7" in phone.inner_text("[role=status]")


def test_a_threshold_and_a_mean_are_typed(phone, tmp_path):
    opened(phone, tmp_path, criterion="variance", numeric=True)
    fill(phone, {"student": "Ed", (): "Free hours?"})
    phone.get_by_label("Threshold").fill("4.5")
    fill(phone, {("Free hours ≤ 4.5",): "→ Mean"})
    phone.get_by_label("=", exact=True).fill("7/2")
    tree = json.loads(save(phone, tmp_path).read_bytes())["answers"]["tree"]
    assert tree == {"Free hours": {"<= 4.5": "7/2", "> 4.5": None}}


def test_a_sheet_for_pruning(phone, tmp_path):
    # The tree misses rows 14, 17 and 20. Stay misses 14, 16 and 17, and Go at Near misses 13 and 20.
    opened(phone, tmp_path, prune="post")
    fill(phone, {"student": "Fay", "whole": "3", "figure1": "3", "figure2": "2", "prediction": "Stay"})
    fill(phone, {(): "Park?", ("Park = Near",): "→ Go", ("Park = Far",): "→ Stay"})
    assert totals(save(phone, tmp_path)) == (8, 8, 0)


def test_a_filled_sheet_prints_blank_on_one_leaf_with_margins(phone, tmp_path):
    phone.goto(class_set(tmp_path)[101])
    fill(phone, WORK[101])
    phone.pdf(path=tmp_path / "sheet.pdf", format="A4")
    words = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "sheet.pdf", "-"], text=True)
    assert words.count("<page ") == 2 and "Name:" in words and not re.search(">(Ada|0.980|Save)<", words)
    assert min(map(float, re.findall(r'[xy]Min="([\d.]+)"', words))) > 36  # half an inch


def test_a_sheet_in_firefox(firefox, tmp_path):

    firefox.navigate(class_set(tmp_path / "set")[102])
    for where, text in WORK[102].items():
        control = firefox.find_element(By.XPATH, xpath_of(where))
        if control.tag_name == "select":
            control.find_element(By.XPATH, f".//option[.='{text}']").click()
        else:
            control.send_keys(text)
    firefox.refresh()
    # The file is caught on its way out, so that nothing lands in the real folder of downloads.
    catch = """HTMLAnchorElement.prototype.click = function () {
        fetch(this.href).then(file => file.text()).then(text => { document.body.dataset.saved = text }) }"""
    firefox.execute_script(catch, sandbox=None)
    firefox.find_element(By.NAME, "save").click()
    text = Wait(firefox, 30).until(lambda _: firefox.execute_script("return document.body.dataset.saved"))
    assert marks_for({"bao.json": text.encode()}).results[0].totals == (8, 10, 0)
