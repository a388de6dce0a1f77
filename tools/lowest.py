"""Run the library's tests on the lowest version of each requirement that settings.ini allows.

Usage: python -m tools.lowest

The environment is .venv-lowest, made afresh. Those versions have no wheels beyond Python 3.12.
"""

from configparser import ConfigParser

from tools.environment import FOR_TESTS, Environment

TESTS = (
    "read table export/test_sql.py library/test_textbooks.py library/test_fit.py display/test_pictures.py cli"
)


def lowest_versions() -> list[str]:
    settings = ConfigParser()
    settings.read("settings.ini", encoding="utf-8")
    requirements = settings["DEFAULT"]["requirements"] + " " + settings["sklearn"]["requirements"]
    return requirements.replace(">=", "==").split()


if __name__ == "__main__":
    lowest = Environment(".venv-lowest")
    lowest.install(*lowest_versions(), *FOR_TESTS, "-e", ".")
    lowest.test(TESTS)
