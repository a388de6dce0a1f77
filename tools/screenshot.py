"""Take the README's picture of the growth explorer. The browser tests start Chromium from here too."""

import os
import shutil
from typing import Any

from playwright.sync_api import sync_playwright

import id3lit


def chromium(playwright: Any) -> Any:
    """The browser that CHROMIUM names, or one on the PATH, or else Playwright's own."""
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=found)


if __name__ == "__main__":
    from tools.readme import EXPLORER  # needs nbdev, which the tests among Colab's packages do without

    with sync_playwright() as playwright:
        page = chromium(playwright).new_page(viewport={"width": 900, "height": 900})
        page.set_content(id3lit.explore(id3lit.datasets.load("play_tennis")).to_html())
        page.get_by_role("button", name="Next").click()
        page.locator(".explorer").screenshot(path=EXPLORER)
