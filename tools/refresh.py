"""Run notebooks and store their outputs, leaving out whatever changes from one run to the next.

Usage: python -m tools.refresh [NOTEBOOK ...]
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbdev.clean import clean_nb
from nbdev.config import get_config

from tools.book import notebooks
from tools.site_procs import static_explorers

KERNEL = {"display_name": "python3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    """Run one notebook in its own folder and write it back, as nbdev-clean would leave it."""
    notebook = nbformat.read(path, as_version=4)
    folder = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, resources=folder, record_timing=False, coalesce_streams=True).execute()
    notebook.metadata = {"kernelspec": KERNEL}
    for cell in notebook.cells:
        static_explorers(cell)
    kept = ("allowed_cell_metadata_keys", "allowed_out_metadata_keys")
    clean_nb(notebook, **{name: get_config()[name] for name in kept})
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(refresh, [Path(name) for name in sys.argv[1:]] or notebooks()))
