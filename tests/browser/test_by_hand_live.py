"""Build it yourself, in a real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.test_jupyterlab import lab, server  # noqa: F401

CELL = "from id3lit import book\nbook.build_it_yourself(book.load('play_tennis'))"


def test_a_double_click_picks_once_and_the_keyboard_keeps_its_place(bare_page, lab):  # noqa: F811
    lab([CELL])
    lab.command("notebook:run-all-cells")
    output = bare_page.locator(".jp-OutputArea")

    def asks(text):
        expect(output.locator(".live .verdict")).to_contain_text(text, timeout=120_000)

    asks("the root")
    output.get_by_role("button", name="Outlook").press("Enter")
    asks("Outlook = Sunny")
    expect(output.get_by_role("button", name="Outlook")).to_be_focused()
    output.get_by_role("button", name="Humidity").dblclick()
    asks("for Outlook = Rain.")
    bare_page.keyboard.press("Tab")
    bare_page.keyboard.press("Enter")
    asks("It is the tree that ID3 grows")
