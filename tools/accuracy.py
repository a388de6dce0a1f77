"""Compare algorithm="c4.5" with Weka's J48, and "auto" with R's rpart, on every CSV file in a folder.

The label is the last column, and row i is in fold i mod 10. J48 counts empty branches as leaves, so
both sides are counted that way. With --numbers the labels are numbers, and "auto" and rpart are compared by R².
A peer that is absent is left out (Debian: apt install weka r-cran-rpart).
"""

import argparse
import re
import shutil
import subprocess
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import arff
import numpy as np
import pandas as pd

import id3lit
from id3lit.library.model import tree_in
from id3lit.tree.nodes import walk
from tools import rpart

FOLDS = 10


def ours(train: pd.DataFrame, test: pd.DataFrame, algorithm: str) -> tuple[int, int]:
    """The test rows that id3lit gets right, and its leaves."""
    tree = id3lit.fit(train, algorithm=algorithm, progress=False)
    empty = sum(child is None for node in walk(tree_in(tree)) for _, child in node.branches())
    return int((tree.predict(test) == test.iloc[:, -1]).sum()), tree.n_leaves + empty


def arff_text(rows: pd.DataFrame) -> str:
    """Rows for Weka, with each category written as its code so that no value needs quoting."""
    attributes, columns = [], []
    for position, (_, column) in enumerate(rows.items()):
        nominal = column.dtype == "category"
        attributes.append(
            (f"a{position}", [f"v{i}" for i in range(len(column.cat.categories))] if nominal else "NUMERIC")
        )
        cells = column.cat.rename_categories(attributes[-1][1]) if nominal else column
        columns.append(cells.astype(object).where(column.notna(), None))
    return str(
        arff.dumps({"relation": "fold", "attributes": attributes, "data": list(zip(*columns, strict=True))})
    )


def j48(train: pd.DataFrame, test: pd.DataFrame, jar: Path) -> tuple[int, int]:
    """The test rows that J48 gets right with its default options, and its leaves."""
    with TemporaryDirectory() as folder:
        for name, rows in (("train", train), ("test", test)):
            Path(folder, f"{name}.arff").write_text(arff_text(rows))
        command = [
            "java",
            "-cp",
            str(jar.resolve()),
            "weka.classifiers.trees.J48",
            "-t",
            "train.arff",
            "-T",
            "test.arff",
        ]
        output = subprocess.check_output(command, cwd=folder, text=True)
    return int(re.findall(r"Correctly Classified Instances\s+(\d+)", output)[-1]), int(
        re.findall(r"Number of Leaves\s*:\s*(\d+)", output)[0]
    )


def compare(path: Path, categorical: list[str], jar: Path | None) -> dict[str, float]:
    """Accuracy over all folds, and the mean number of leaves."""
    table = id3lit.read_table(path)
    for name, column in table.items():
        if column.dtype.kind not in "if" or name in categorical or name == table.columns[-1]:
            table[name] = pd.Categorical(column, categories=column.dropna().unique())
    fold = np.arange(len(table)) % FOLDS
    folds = [(table[fold != k], table[fold == k]) for k in range(FOLDS)]
    learners: dict[str, Callable[..., tuple[Any, ...]]] = {"c4.5": partial(ours, algorithm="c4.5")}
    learners |= {"J48": partial(j48, jar=jar)} if jar else {}
    learners |= {"auto": partial(ours, algorithm="auto")} | (
        {"rpart": rpart.fit_and_test} if rpart.installed() else {}
    )
    runs = {name: [learn(*pair)[:2] for pair in folds] for name, learn in learners.items()}
    accuracy = {f"{name} %": 100 * sum(right for right, _ in run) / len(table) for name, run in runs.items()}
    return accuracy | {
        f"{name} leaves": sum(leaves for _, leaves in run) / FOLDS for name, run in runs.items()
    }


def our_squared_error(train: pd.DataFrame, test: pd.DataFrame) -> tuple[float, int]:
    tree = id3lit.fit(train, algorithm="auto", criterion="variance", progress=False)
    return float(((tree.predict(test) - test.iloc[:, -1]) ** 2).sum()), tree.n_leaves


def compare_numbers(path: Path) -> dict[str, float]:
    """R² over all the held-out rows, and the mean number of leaves."""
    table = id3lit.read_table(path)
    for name, column in table.select_dtypes(exclude="number").items():
        table[name] = pd.Categorical(column, categories=column.dropna().unique())
    fold, labels = np.arange(len(table)) % FOLDS, table.iloc[:, -1]
    learners: dict[str, Callable[..., tuple[Any, ...]]] = {"auto": our_squared_error}
    if rpart.installed():
        learners["rpart"] = rpart.fit_and_test
    figures: dict[str, float] = {}
    for name, learn in learners.items():
        errors, leaves = np.sum([learn(table[fold != k], table[fold == k])[:2] for k in range(FOLDS)], axis=0)
        figures |= {
            f"{name} R²": 1 - errors / ((labels - labels.mean()) ** 2).sum(),
            f"{name} leaves": leaves / FOLDS,
        }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--categorical", nargs="+", default=[], metavar="NAME", help="number columns that are categories"
    )
    parser.add_argument(
        "--weka", type=Path, default=Path("/usr/share/java/weka.jar"), help="the path of weka.jar"
    )
    parser.add_argument("--numbers", action="store_true", help="the labels are numbers to predict")
    parser.add_argument("--save", type=Path, help="also write the figures to this CSV file")
    arguments = parser.parse_args()
    if not (paths := sorted(arguments.folder.glob("*.csv"))):
        parser.error(f"{arguments.folder} holds no CSV files")
    jar = arguments.weka if arguments.weka.exists() and shutil.which("java") else None
    if not (jar or arguments.numbers):
        print(f"Java or {arguments.weka} is absent, so J48 is left out.")
    warnings.filterwarnings("ignore", "The tree never saw")  # a rare value can fall wholly in the test fold
    figures = (
        compare_numbers if arguments.numbers else partial(compare, categorical=arguments.categorical, jar=jar)
    )
    results = pd.DataFrame({path.stem: figures(path) for path in paths}).T
    if arguments.save:
        results.round(4).to_csv(arguments.save, index_label="table")
    results.loc["mean"] = results.mean()
    print(results.round(3).to_string())


if __name__ == "__main__":
    main()
