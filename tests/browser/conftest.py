import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools.screenshot import chromium


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of the built site, served under a sub-path."""
    root = tmp_path_factory.mktemp("served")
    (root / "course").mkdir()
    (root / "course" / "book").symlink_to(Path("_docs").resolve(strict=True))
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/book/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright)


@pytest.fixture
def bare_page(browser):
    """A page whose requests to anywhere but this machine are blocked, and noted in `.problems`."""
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.problems = []

    def block(route):
        page.problems.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: not url.startswith("http://127.0.0.1:"), block)
    page.on("dialog", lambda dialog: page.problems.append("a script in the data ran") or dialog.dismiss())
    yield page
    page.close()
    assert page.problems == []


@pytest.fixture
def page(bare_page):
    """The same, and a script error or a failed request fails the test too."""
    problems = bare_page.problems
    bare_page.on("pageerror", lambda error: problems.append(str(error)))
    bare_page.on("response", lambda response: response.status >= 400 and problems.append(response.url))
    return bare_page
