"""A virtual environment of its own, for testing beside other versions of the requirements."""

import os
import subprocess
import sys
import venv
from pathlib import Path

# A later pytest and pyparsing warn about this scikit-learn and matplotlib, and a warning fails the tests.
FOR_TESTS = [
    "pytest<9",
    "pytest-xdist",
    "duckdb",
    "markdown-it-py",
    "nbformat",
    "openpyxl",
    "polars",
    "pyarrow",
    "pyparsing<3.3",
]


class Environment:
    def __init__(self, folder: str) -> None:
        venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
        self.python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")

    def run(self, *arguments: str) -> None:
        """Run a module, and stop if it fails."""
        if status := subprocess.run([self.python, "-m", *arguments]).returncode:
            sys.exit(status)

    def install(self, *requirements: str) -> None:
        self.run("pip", "install", "-q", "--disable-pip-version-check", *requirements)

    def test(self, names: str) -> None:
        self.run(
            "pytest", "-q", "-n", "auto", "--maxprocesses", "4", *(f"tests/{name}" for name in names.split())
        )
