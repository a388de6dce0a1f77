"""A seed keeps its exercise, since marking makes a sheet again from its seed.

seeds.json holds a digest of each table and case to predict, as commit bdfaab0 made them.
"""

import hashlib
import json
from pathlib import Path

import pandas as pd
import pytest

import id3lit

RECORD = Path(__file__).with_name("seeds.json")
EXERCISES = [(seed, 12, 3, "en") for seed in range(12)] + [(1, 6, 2, "zh"), (2, 40, 6, "zh"), (3, 9, 4, "en")]


def rounded(item):
    """Floats to nine places. The nudge keeps a number such as 1/1024 off the edge between two roundings."""
    if isinstance(item, pd.DataFrame | pd.Series):
        item = item.to_dict()
    if isinstance(item, dict):
        item = list(item.items())
    if isinstance(item, list | tuple):
        return [rounded(part) for part in item]
    return f"{item + 3e-11:.9f}" if isinstance(item, float) else repr(item)


def digest(result):
    return hashlib.sha256(repr(rounded(result)).encode()).hexdigest()[:8]


def exercise_digest(arguments):
    made = id3lit.exercise(*arguments)
    return digest([made.table, str(made).replace("：", "? ").rpartition("? ")[2].strip()])


@pytest.fixture(scope="module")
def record():
    return json.loads(RECORD.read_bytes())


@pytest.mark.parametrize("arguments", EXERCISES, ids=str)
def test_an_exercise_has_its_released_table_and_case_to_predict(arguments, record):
    assert exercise_digest(arguments) == record[str(arguments)]
