"""The solver and the editor in Debian's Firefox. Playwright drives only its own build, so Mozilla's client does it."""

import shutil
import socket
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

import id3lit
from id3lit.datasets import load


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    # Firefox has services of its own to call. It may look up no name, so it reaches only our server.
    (tmp_path / "user.js").write_text(
        f'user_pref("marionette.port", {port});\nuser_pref("network.dns.disabled", true);\n'
    )
    program = shutil.which("firefox-esr") or "firefox"
    with subprocess.Popen([program, "--headless", "--marionette", "--profile", tmp_path]) as process:
        try:
            client = Marionette("127.0.0.1", port)
            client.start_session(timeout=120)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def test_a_pasted_chinese_table_with_an_id_has_the_librarys_tree(firefox, site):
    def text_of(selector):
        return firefox.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", [selector]
        )

    melons = load("watermelon")
    firefox.navigate(site + "try.html")
    Wait(firefox, 60).until(lambda _: text_of("#solve"))
    firefox.execute_script(
        "document.getElementById('table').value = arguments[0]", [melons.to_csv(index_label="编号")]
    )
    firefox.find_element(By.ID, "solve").click()
    Wait(firefox, 180).until(lambda _: "highest information gain, 0.381" in text_of("#solution"))
    assert text_of("#tree details pre") == str(id3lit.fit(melons))


def test_an_exercise_is_typed_marked_kept_and_reset(firefox, site):
    def press(words):
        found = Wait(firefox, 60).until(lambda _: firefox.find_elements(By.XPATH, f"//button[.='{words}']"))
        firefox.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", found[-1:]
        )
        found[-1].click()

    def shows(words):
        last = "return [...document.querySelectorAll('.cell:has(.CodeMirror)')].at(-1)?.textContent ?? ''"
        Wait(firefox, 180).until(lambda _: words in firefox.execute_script(last))

    firefox.navigate(site + "entropy.html")
    press("Edit and run")
    shows("return None")
    firefox.execute_script(
        "document.activeElement.closest('.CodeMirror').CodeMirror.setSelection({line: 1, ch: 11}, {line: 1, ch: 15})",
        sandbox=None,
    )
    firefox.actions.sequence("key", "keys").send_keys("sum(-q * log2(q) for q in [p, 1 - p] if q)").perform()
    shows("if q)")
    press("Run all")
    shows("All 4 cases pass")
    firefox.refresh()
    shows("if q)")
    press("Reset all")
    shows("return None")
    press("Undo reset")
    shows("if q)")
