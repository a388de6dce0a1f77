"""Practise, as a student uses it.

Exercise 7 has 5 Watch and 7 Skip, so its entropy is 0.980, or 0.679 in natural logarithms. Far is all Skip, and Near
has 5 Watch and 1 Skip, so Cinema gains 0.980 - 0.650 / 2 = 0.655. Under Near, only the Poor review is skipped.
"""

from marionette_driver import By, Wait
from playwright.sync_api import expect

from tests.browser.test_firefox import firefox  # noqa: F401
from tests.browser.test_site import FAINT, PHONE
from tests.browser.test_try import PATIENCE

RIGHT = ["Cinema", "Split it", "Reviews", "Leaf: Watch", "Leaf: Watch", "Leaf: Skip", "Leaf: Skip", "Skip"]
OPEN = "#work button[aria-disabled=false]"


def settle(page):
    page.wait_for_selector("#work input", timeout=PATIENCE)
    page.wait_for_selector("#work:not([aria-busy])", timeout=PATIENCE)


def open_seventh(page, address):
    page.goto(address)
    page.locator("#choices summary").click()
    page.locator("#field-seed").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#sheet")).to_contain_text(" 7", timeout=PATIENCE)
    settle(page)


def choose(page, text):
    page.locator(OPEN).get_by_text(text, exact=True).click()
    settle(page)


def test_an_exercise_is_worked_to_its_end_and_survives_a_reload(page, site):
    open_seventh(page, site + "practise.html?lang=en")
    work = page.locator("#work")
    page.get_by_label("Entropy").fill("0.679")
    page.keyboard.press("Enter")
    page.keyboard.type("0.6")
    expect(work).to_contain_text("natural logarithms")
    page.keyboard.type("55")  # the remark has left the keyboard where it was
    page.locator(OPEN).get_by_text("Ticket").click(delay=400)  # and the next must not make this click miss
    expect(work).to_contain_text("0.655 is right")
    expect(work).to_contain_text("The better choice is Cinema (0.655)")
    expect(work.locator(".formula").first).to_be_hidden()
    page.get_by_text("Show the working").first.click()
    expect(work.locator(".formula").first).to_contain_text("0.980")
    for text in RIGHT[:3]:
        choose(page, text)

    page.reload()
    settle(page)
    expect(page.get_by_label("Entropy").first).to_have_value("0.679")
    for text in RIGHT[3:]:
        choose(page, text)
    expect(work).to_contain_text("You have finished")
    expect(page.locator("#tree")).not_to_contain_text("…")

    work.get_by_role("button", name="New exercise").click()
    expect(page.get_by_label("Entropy")).to_have_value("", timeout=PATIENCE)
    page.go_back()
    expect(work).to_contain_text("You have finished", timeout=PATIENCE)


def test_on_a_dark_phone_in_chinese_with_a_link(page, site):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    open_seventh(page, site + "practise.html?lang=zh")
    choose(page, "影院")
    expect(page.locator(OPEN).first).to_be_in_viewport()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("#work").evaluate(FAINT.replace("body *", "#work .id3lit *")) == []
    page.locator("#copy-link").click()
    link = page.locator("#link").input_value()
    page.locator("#lang").select_option("en")
    expect(page.locator("#work")).to_contain_text("Cinema is the best split")

    page.goto(link[:-9])
    expect(page.get_by_role("alert")).to_contain_text("incomplete or damaged")
    page.evaluate("localStorage.clear()")
    page.goto(link)
    expect(page.locator("#sheet")).to_contain_text("练习 7：看电影")
    expect(page.locator(OPEN)).to_have_text(["影院", "票价", "口碑"])


def test_an_exercise_is_worked_in_firefox(firefox, site):  # noqa: F811
    def wait_for(text):
        script = (
            "return !document.querySelector('#work[aria-busy]') && document.querySelector('main').textContent"
        )
        Wait(firefox, 180).until(lambda _: text in (firefox.execute_script(script) or ""))

    def press(text):
        path = f"//button[@aria-disabled='false'][.='{text}']"
        Wait(firefox, 60).until(lambda _: firefox.find_elements(By.XPATH, path))
        firefox.find_element(By.XPATH, path).click()
        wait_for("At the root")

    firefox.navigate(site + "practise.html?lang=en")
    wait_for("At the root")
    firefox.find_element(By.CSS_SELECTOR, "#choices summary").click()
    firefox.find_element(By.ID, "field-seed").send_keys("\ue003" * 6 + "7\ue007")  # Backspace, and Enter
    wait_for("Exercise 7:")
    firefox.find_element(By.NAME, "node-impurity").send_keys("0.679\ue007")
    wait_for("natural logarithms")
    for text in RIGHT[:3]:
        press(text)
    firefox.refresh()
    wait_for("Reviews is the best split")
    for text in RIGHT[3:]:
        press(text)
    wait_for("You have finished")
