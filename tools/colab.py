"""Install the project beside Google Colab's packages, check that it replaces none, and run tests there.

Usage: python -m tools.colab [--browser]

With --browser, the live explorers are driven in JupyterLab too. The environment is .venv-colab, made afresh.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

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
# A later pytest and pyparsing warn about this scikit-learn and matplotlib, and a warning fails the tests.
FOR_TESTS = [
    "pytest<9",
    "duckdb",
    "markdown-it-py",
    "nbformat",
    "xlsxwriter",
    "polars",
    "pyarrow",
    "pyparsing<3.3",
]
# JupyterLab draws the widgets of ipywidgets 7 with release 1 of its extension.
FOR_BROWSER = ["playwright", "jupyterlab>=4.2", "jupyterlab-widgets<2"]
TESTS = "book/test_chapters.py exercises/test_seeds.py library tree display explorers working read table export cli"
FOLDER = Path(".venv-colab")
PYTHON = FOLDER / ("Scripts" if os.name == "nt" else "bin") / "python"


def run(*arguments: str) -> None:
    """Run a module in the environment, and stop if it fails."""
    if status := subprocess.run([PYTHON, "-m", *arguments]).returncode:
        sys.exit(status)


def install(*requirements: str) -> None:
    run("pip", "install", "-q", "--disable-pip-version-check", *requirements)


def replaced(installed: dict[str, str]) -> list[str]:
    """Each of Colab's packages that should have kept its version and has not."""
    return [
        f"{name} {version} became {installed.get(name, 'absent')}"
        for name, version in COLAB.items()
        if name not in MAY_CHANGE and installed.get(name) != version
    ]


def main(browser: bool) -> None:
    venv.create(FOLDER, clear=True, with_pip=True, symlinks=os.name != "nt")
    install(*(f"{name}=={version}" for name, version in COLAB.items()), *FOR_TESTS, *FOR_BROWSER * browser)
    install("-e", ".[sklearn]")
    listed = json.loads(subprocess.check_output([PYTHON, "-m", "pip", "list", "--format=json"]))
    if changes := replaced({package["name"].lower(): package["version"] for package in listed}):
        sys.exit(f"Installing the project replaced Colab's packages: {'; '.join(changes)}.")
    run("pytest", "-q", *(f"tests/{name}" for name in TESTS.split()))
    if browser:
        run("pytest", "-q", "-o", "addopts=", "tests/browser/test_jupyterlab.py", "-k", "live")


if __name__ == "__main__":
    main("--browser" in sys.argv[1:])
