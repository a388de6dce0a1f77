"""Hands the metadata in settings.ini to setuptools."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

here = Path(__file__).parent
config = ConfigParser()
config.read(here / "settings.ini", encoding="utf-8")
settings = config["DEFAULT"]

setup(
    description=settings["description"],
    long_description=(here / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    keywords=settings["keywords"].split(),
    license=settings["license"],
    packages=find_packages(include=["id3lit", "id3lit.*"]),
    package_data={"id3lit": ["py.typed", "data/*", "assets/*"]},
    include_package_data=False,
    install_requires=settings["requirements"].split(),
    extras_require={extra: config[extra]["requirements"].split() for extra in config.sections()},
    entry_points={"console_scripts": settings["console_scripts"].split()},
)
