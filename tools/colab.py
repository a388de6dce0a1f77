"""Install the project beside Google Colab's packages, check that it replaces none, and run tests there.

Usage: python -m tools.colab [--browser]

With --browser, the live explorers are driven in JupyterLab too. The environment is .venv-colab, made afresh.
"""

import json
import subprocess
import sys

from tools.environment import FOR_TESTS, Environment

COLAB = {
    "numpy": "2.0.2",
    "pandas": "2.2.2",
    "matplotlib": "3.10.0",
    "scipy": "1.16.3",
    "ipywidgets": "7.7.1",
    "ipython": "7.34.0",
    "sqlglot": "25.20.2",
    "scikit-learn": "1.6.1",
    "chardet": "5.2.0",
}
MAY_CHANGE = {"chardet"}
# JupyterLab draws the widgets of ipywidgets 7 with release 1 of its extension.
FOR_BROWSER = ["playwright", "jupyterlab>=4.2", "jupyterlab-widgets<2"]
TESTS = "book/test_chapters.py exercises/test_seeds.py library tree display explorers working read table export cli"


def replaced(installed: dict[str, str]) -> list[str]:
    """Each of Colab's packages that should have kept its version and has not."""
    return [
        f"{name} {version} became {installed.get(name, 'absent')}"
        for name, version in COLAB.items()
        if name not in MAY_CHANGE and installed.get(name) != version
    ]


def main(browser: bool) -> None:
    colab = Environment(".venv-colab")
    colab.install(
        *(f"{name}=={version}" for name, version in COLAB.items()), *FOR_TESTS, *FOR_BROWSER * browser
    )
    colab.install("-e", ".[sklearn]")
    listed = json.loads(subprocess.check_output([colab.python, "-m", "pip", "list", "--format=json"]))
    if changes := replaced({package["name"].lower(): package["version"] for package in listed}):
        sys.exit(f"Installing the project replaced Colab's packages: {'; '.join(changes)}.")
    colab.test(TESTS)
    if browser:
        colab.run("pytest", "-q", "-o", "addopts=", "tests/browser/test_jupyterlab.py", "-k", "live")


if __name__ == "__main__":
    main("--browser" in sys.argv[1:])
