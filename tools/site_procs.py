"""What nbdev does to each cell on its way to the website."""

from typing import Any


def static_explorers(cell: Any) -> None:
    """Drop a live widget wherever its output also has HTML. It needs a kernel, and its id changes each run."""
    for output in cell.get("outputs", []):
        if "text/html" in output.get("data", {}):
            output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def mark_exported(cell: Any) -> None:
    """Give the library's own code a class, so that the page can set it apart from the examples."""
    if "exports" in (cell.get("directives_") or {}):
        cell["source"] = "#| classes: exported\n" + cell["source"]
