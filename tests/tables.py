"""Seeded random tables and options for the property tests."""

import random

import numpy as np
import pandas as pd
import pytest

from id3lit import book

AWKWARD = [
    "<img src=x onerror=alert(1)>", "</script>", "a|b", "$x$", "men's", '"quoted"', "$$$", "None", "<15.75",
    "back\\slash", "清晰", "100%", "a&amp;b", "*star*", "`tick`", "two\nlines", "-- note", "{x}", "[a](b)",
]  # fmt: skip

# Random tables trip the notices about ids and unseen values, which have tests of their own.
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


def any_case(seed, taught=False, **table_options):
    """A table and options that draw on all that shapes a tree, but for cross-validation.

    With `taught`, only on the options that the chapters' plain code has too.
    """
    rng, table = (
        random.Random(-seed - 1),
        random_table(seed, numbers=True, holes=seed % 3 > 0, **table_options),
    )
    choices = {
        "split": ["multiway", "binary", "subset"],
        "criterion": ["gain", "gain_ratio", "gini", "error"],
        "above_average": [True, False],
        "blanks": ["share", "learn"],
        "class_weights": [None, None, "balanced", {table.iloc[0, -1]: 2.5}],
        "significance": [None, None, None, 0.3],
        "alpha": [None, None, None, 0, 0.02],
        "max_leaves": [None, None, None, 5],
    }
    options = random_options(seed) | {name: rng.choice(values) for name, values in choices.items()}
    if weights := rng.choice([None, None, [0, 1, 1, 2, 30], [0, 0.05, 0.4, 1, 2.5]]):
        table.insert(0, "weight", [weights[-1], *rng.choices(weights, k=len(table) - 1)])
        options["weights"] = "weight"
    for name, column in table.iloc[:, :-1].items():  # beyond eight values, the best subset may be a guess
        if options["split"] == "subset" and column.dtype.kind not in "if":
            table[name] = column.where(
                column.isin(column.dropna().unique()[:6]) | column.isna(), column.iloc[0]
            )
    return (table, options) if taught else with_untaught_options(table, options, random.Random(seed))


def with_untaught_options(table, options, rng):
    names = [name for name in table.columns[:-1] if name != "weight"]
    options["prune_by"] = rng.choice(["error", "impurity"])
    if "weights" in options and not (table["weight"] % 1).any() and rng.random() < 0.6:
        options["counts"] = options.pop("weights")
    if len(words := table[name := rng.choice(names)].dropna().unique()) and rng.random() < 0.4:
        is_text = all(isinstance(word, str) for word in words)
        options["kinds"] = (
            {name: sorted(words) if is_text else "number"}
            if is_text or table[name].dtype.kind in "if"
            else {}
        )
    rows = table[table["weight"] > 0] if "weight" in table else table
    if (
        rows[name := rng.choice(names)].nunique() > 1
        and options["max_leaves"] is None
        and rng.random() < 0.25
    ):
        options["start"] = name
    return table, options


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


def records(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


def staircase(depth):
    return pd.DataFrame({"x": np.arange(depth + 1) / 2, "label": np.arange(depth + 1) % 2})


def course(name):
    """A table from Tan's or Han's book. employees_counts is Han's exercise 8.7."""
    return pd.read_csv(book.data(f"{name}.csv"))


def number_case(seed, **table_options):
    """The same, with a number to predict and the options that have a meaning for one."""
    (table, options), rng = any_case(seed, taught=True, **table_options), np.random.default_rng(seed)
    table[table.columns[-1]] = rng.integers(0, [3, 9, 500][seed % 3], len(table)) / [2, 10][seed % 2]
    for name in ("class_weights", "threshold_penalty", "significance", "confidence"):
        del options[name]
    return table, options | {"criterion": ["variance", "variance", "deviation"][seed // 3 % 3]}
