"""Seeded random tables and options for the property tests."""

import random

import numpy as np
import pandas as pd
import pytest

AWKWARD = [
    "<img src=x onerror=alert(1)>", "</script>", "a|b", "$x$", "men's", '"quoted"', "$$$", "None", "<15.75",
    "back\\slash", "清晰", "100%", "a&amp;b", "*star*", "`tick`", "two\nlines", "-- note", "{x}", "[a](b)",
]  # fmt: skip

# Random tables trip the warnings about integer columns and unseen values, which have tests of their own.
quiet = pytest.mark.filterwarnings("ignore::UserWarning")


def random_table(seed, numbers=False, holes=False, awkward=False, most_rows=60):
    rng = np.random.default_rng(seed)
    rows, names = int(rng.integers(2, most_rows)), list(rng.permutation(AWKWARD) if awkward else "abcdefg")
    words = np.array(AWKWARD if awkward else list("pqrstuvwxyzPQRSTUVW"), dtype=object)
    columns = {}
    for name in map(str, names[: rng.integers(1, 6)]):
        kind = rng.integers(5 if numbers else 3)
        if kind < 2:
            cells = rng.choice(rng.permutation(words)[: rng.choice([1, 2, 3, 3, 4, 12])], rows)
        elif kind == 2:
            cells = rng.random(rows) < 0.5
        else:
            cells = (
                rng.integers(-3, 4, rows) if kind == 3 else rng.normal(size=rows).round(rng.integers(1, 17))
            )
        column = pd.Series(cells)
        columns[name] = column.mask(rng.random(rows) < rng.choice([0, 0.1, 0.5])) if holes else column
    labels = rng.choice(rng.permutation(words)[: rng.choice([2, 2, 3, 9])], rows)
    return pd.DataFrame(columns | {str(names[-1]): labels})


def random_options(seed):
    rng = random.Random(seed)
    choices = {
        "split": ["multiway", "binary"],
        "criterion": ["gain", "gain_ratio", "gini"],
        "max_depth": [None, None, None, 2],
        "min_gain": [None, None, 0, 0.05],
        "min_branch_rows": [0, 0, 1, 2, 3.5],
        "threshold_penalty": [False, False, True],
        "confidence": [None, None, 0.25, 0.6],
    }
    return {name: rng.choice(values) for name, values in choices.items()}


def new_rows(table, seed, n=40, labelled=False):
    """Rows that mix the table's cells afresh, with missing cells and, in text columns, unseen values."""
    rng = np.random.default_rng(seed)
    columns = {}
    for name in table.columns[:-1]:
        cells = table[name].sample(n, replace=True, random_state=rng).reset_index(drop=True)
        if any(isinstance(cell, str) for cell in cells):
            cells = cells.mask(rng.random(n) < 0.1, "never seen")
        columns[name] = cells.mask(rng.random(n) < 0.15)
    if labelled:
        columns[table.columns[-1]] = rng.choice(table.iloc[:, -1].to_numpy(), n)
    return pd.DataFrame(columns)


def staircase(depth):
    return pd.DataFrame({"x": np.arange(depth + 1) / 2, "label": np.arange(depth + 1) % 2})
