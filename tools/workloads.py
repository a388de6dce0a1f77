"""Seeded tables for the benchmark. The label is always the last column."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd

from id3lit import datasets

PUBLIC = ("diabetes", "car", "kr-vs-kp")  # UCI's, which are not ours to ship
WORDS = np.array(["amber", "blue", "coral", "denim", "ecru", "fawn", "green", "hazel"], dtype=object)


def with_labels(table: pd.DataFrame, truth: npt.NDArray[np.bool_], rng: np.random.Generator) -> pd.DataFrame:
    """Add the true classes as a label column, with a tenth of them flipped."""
    flipped = truth ^ (rng.random(len(table)) < 0.1)
    return table.assign(label=pd.Categorical.from_codes(flipped.astype(np.int8), pd.Index(["no", "yes"])))


def planted(rows: int, seed: int = 0, holes: float = 0.0) -> pd.DataFrame:
    """20 category columns of 2 to 8 values, labelled by one multiway rule of depth 4 whatever the seed."""
    rule, rng = np.random.default_rng(2026), np.random.default_rng(seed)
    widths = 2 + np.arange(20) % 7
    codes = np.stack([rng.integers(width, size=rows, dtype=np.int8) for width in widths])
    questions = np.array(
        [[]], dtype=int
    )  # a row for each node of the rule: the columns asked on the way to it
    node = np.zeros(rows, dtype=int)
    for _ in range(4):
        asked = np.array([rule.choice(np.setdiff1d(np.arange(20), before)) for before in questions])
        node = node * 8 + codes[asked[node], np.arange(rows)]
        questions = np.column_stack([questions, asked]).repeat(8, axis=0)
    truth = (rule.random(len(questions)) < 0.5)[node]
    if holes:
        for column in codes:
            column[rng.random(rows) < holes] = -1
    columns = {
        f"c{i}": pd.Categorical.from_codes(codes[i], pd.Index(WORDS[:w])) for i, w in enumerate(widths)
    }
    return with_labels(pd.DataFrame(columns), truth, rng)


def floats(rows: int, seed: int = 0) -> pd.DataFrame:
    """20 normal columns, labelled by a curved boundary in the first four."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(20, rows))
    return with_labels(
        pd.DataFrame({f"x{i}": x[i] for i in range(20)}), x[0] + x[1] * x[2] - x[3] / 2 > 0, rng
    )


def amounts(rows: int, seed: int = 0) -> pd.DataFrame:
    """The same columns, labelled by the curve's own height, with noise."""
    x = floats(rows, seed)
    return x.assign(label=x.x0 + x.x1 * x.x2 - x.x3 / 2 + np.random.default_rng(seed + 2).normal(size=rows))


def houses(rows: int, seed: int = 0) -> pd.DataFrame:
    """43 category columns of 3 to 8 values and 36 of whole numbers, with a price that a few of each set."""
    rule, rng = np.random.default_rng(2026), np.random.default_rng(seed)
    codes = [rng.integers(3 + i % 6, size=rows) for i in range(43)]
    sizes = rng.integers(2000, size=(36, rows))
    worth = sum(rule.normal(0, 0.15, 8)[column] for column in codes[:6]) + [0.6, 0.3, 0.15] @ sizes[:3] / 2000
    names = {f"c{i}": pd.Categorical.from_codes(c, pd.Index(WORDS[: 3 + i % 6])) for i, c in enumerate(codes)}
    price = np.exp(11.5 + worth + rng.normal(0, 0.1, rows)).round(2)
    return pd.DataFrame(names | {f"n{i}": column for i, column in enumerate(sizes)}).assign(label=price)


def mixed(rows: int) -> pd.DataFrame:
    """The main table, with three columns of measurements in place of its first three."""
    return pd.concat([floats(rows).iloc[:, :3].round(2), planted(rows).iloc[:, 3:]], axis=1)


def public(name: str) -> tuple[pd.DataFrame, None]:
    """A table from the folder that ID3LIT_PUBLIC_DATA names."""
    table = pd.read_csv(Path(os.environ["ID3LIT_PUBLIC_DATA"], f"{name}.csv"))
    return table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category")), None


def noise(rows: int, columns: int, classes: int, numbers: bool = False) -> pd.DataFrame:
    """Random columns and random labels, which make the largest tree a table of this shape can give."""
    rng = np.random.default_rng(0)
    cells = rng.normal(size=(rows, columns)) if numbers else WORDS[rng.integers(4, size=(rows, columns))]
    return pd.DataFrame(cells).add_prefix("c").assign(label=pd.Categorical(rng.integers(classes, size=rows)))


def ids(rows: int, classes: int) -> pd.DataFrame:
    """Noise with a different id in every row."""
    table = noise(rows, 5, classes)
    table.insert(0, "id", [f"row {i}" for i in range(rows)])
    return table


def staircase(depth: int) -> pd.DataFrame:
    """Classes that alternate along one number, so that each split peels off a single row."""
    x = np.arange(depth + 1)
    return pd.DataFrame({"x": x / 2, "label": x % 2})


def pair(rows: int, dtype: object = "category", holes: float = 0.0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The main workload, and 200,000 held-out rows from the same rule."""
    return planted(rows, 0, holes).astype(dtype), planted(200_000, 1, holes).astype(dtype)


# Each gives a training table, and held-out rows if accuracy means anything on it.
WORKLOADS: dict[str, Callable[[], tuple[pd.DataFrame, pd.DataFrame | None]]] = {
    "1M rows, category": lambda: pair(1_000_000),
    "1M rows, text": lambda: pair(1_000_000, "str"),
    "1M rows, text, no pyarrow": lambda: pair(
        1_000_000, pd.StringDtype("python", np.nan)
    ),  # as pandas stores it then
    "1M rows, 10% missing": lambda: pair(1_000_000, holes=0.1),
    "100k rows, category": lambda: pair(100_000),
    "100k rows, cross-validated": lambda: pair(100_000),
    "100k rows, floats": lambda: (floats(100_000), floats(200_000, seed=1)),
    "100k rows, regression": lambda: (amounts(100_000), amounts(200_000, seed=1)),
    "1,460 houses": lambda: (houses(1460), houses(200_000, seed=1)),
    "7,000 rows, evaluate": lambda: (mixed(7000), None),
    **{name: partial(public, name) for name in PUBLIC},
    "14 rows": lambda: (datasets.load("play_tennis"), None),
    "100,000 ids, 100 classes": lambda: (ids(100_000, 100), None),
    "1,000 classes, 20,000 rows of text": lambda: (noise(20_000, 20, 1000), None),
    "1,000 classes, 20,000 rows of floats": lambda: (noise(20_000, 20, 1000, numbers=True), None),
    "5,000 text columns, 2,000 rows": lambda: (noise(2000, 5000, 2), None),
    "5,000 float columns, 2,000 rows": lambda: (noise(2000, 5000, 2, numbers=True), None),
    "1,200 levels": lambda: (staircase(1200), None),
}
