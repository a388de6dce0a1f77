"""R's rpart as a peer: grown in full, and pruned at its least error over ten folds."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd


class Result(NamedTuple):
    right: float  # the test rows that it gets right or, for a number, their squared error
    leaves: int
    seconds: float  # of CPU, for growing, cross-validating and pruning


def installed() -> bool:
    found = shutil.which("Rscript")
    return (
        found is not None
        and not subprocess.run([found, "-e", "library(rpart)"], capture_output=True).returncode
    )


def fit_and_test(train: pd.DataFrame, test: pd.DataFrame) -> Result:
    """Each category goes to R as its code, so that no value needs quoting. The label is the last column."""
    both = pd.concat([train, test], ignore_index=True)
    for name in both.select_dtypes("category"):
        both[name] = both[name].cat.rename_categories(
            [f"v{i}" for i in range(len(both[name].cat.categories))]
        )
    with TemporaryDirectory() as folder:
        both.to_csv(rows := Path(folder, "rows.csv"), index=False, header=False)
        command = ["Rscript", str(Path(__file__).with_suffix(".R")), str(rows), str(len(train))]
        right, leaves, seconds = subprocess.check_output(command, text=True).split()
    return Result(float(right), int(leaves), float(seconds))
