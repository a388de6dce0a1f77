"""The learners that the benchmark compares. Each starts from a DataFrame with the label last."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import lightgbm
import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import id3lit
from id3lit.library.model import tree_in


class Fitted(NamedTuple):
    predict: Callable[[pd.DataFrame], Any]
    predict_one: Callable[[pd.DataFrame], Callable[[], Any]]  # prepares a row, and gives the call to time
    nodes: Callable[[], int]


def ours(table: pd.DataFrame, **options: Any) -> Fitted:
    tree = id3lit.fit(table, progress=False, **options)
    return Fitted(
        tree.predict,
        lambda row: partial(tree.predict_one, row.iloc[0].to_dict()),
        lambda: len(tree_in(tree).parent),
    )


def from_sklearn(model: Any, predict: Callable[[pd.DataFrame], Any]) -> Fitted:
    return Fitted(predict, lambda row: partial(predict, row), lambda: int(model.tree_.node_count))


def sklearn_native(table: pd.DataFrame) -> Fitted:
    """scikit-learn 1.10 given the DataFrame, with its own handling of categories."""
    labels, classes = pd.factorize(table.iloc[:, -1])
    model = DecisionTreeClassifier(
        criterion="entropy", random_state=0, categorical_features=list(table.columns[:-1])
    )
    model.fit(table.iloc[:, :-1], labels)
    return from_sklearn(model, lambda rows: classes.take(model.predict(rows)))


def sklearn_codes(table: pd.DataFrame) -> Fitted:
    """scikit-learn given numbers: each category is replaced by its code, which pandas finds quickly."""
    labels, classes = pd.factorize(table.iloc[:, -1])
    known: dict[str, pd.Index] = {}

    def column(cells: pd.Series) -> Any:
        if cells.dtype == float:
            return cells
        codes, values = (
            (cells.cat.codes, cells.cat.categories) if cells.dtype == "category" else cells.factorize()
        )
        return np.append(known.setdefault(cells.name, values).get_indexer(values), np.nan).astype(np.float32)[
            codes
        ]

    def encode(rows: pd.DataFrame) -> Any:
        return np.array([column(cells) for _, cells in rows.items()], np.float32).T

    model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(
        encode(table.iloc[:, :-1]), labels
    )
    return from_sklearn(model, lambda rows: classes.take(model.predict(encode(rows))))


def sklearn_regression(table: pd.DataFrame) -> Fitted:
    model = DecisionTreeRegressor(max_depth=12, random_state=0).fit(table.iloc[:, :-1], table.iloc[:, -1])
    return from_sklearn(model, model.predict)


def evaluation(table: pd.DataFrame) -> Fitted:
    """What an analyst waits for: a report on "auto", and then its tree."""
    id3lit.evaluate(table, algorithm="auto", progress=False)
    return ours(table, algorithm="auto")


def one_lightgbm_tree(table: pd.DataFrame) -> Fitted:
    """One tree of 4,096 leaves."""

    def encode(rows: pd.DataFrame) -> pd.DataFrame:
        return rows.astype({name: "category" for name, dtype in rows.dtypes.items() if dtype.kind != "f"})

    labels, classes = pd.factorize(table.iloc[:, -1])
    settings = {
        "objective": "binary",
        "num_leaves": 4096,
        "learning_rate": 1,
        "num_threads": 1,
        "verbose": -1,
    }
    model = lightgbm.train(settings, lightgbm.Dataset(encode(table.iloc[:, :-1]), labels), num_boost_round=1)

    def predict(rows: pd.DataFrame) -> Any:
        return classes.take((np.asarray(model.predict(encode(rows), num_threads=1)) > 0.5).astype(int))

    return Fitted(
        predict,
        lambda row: partial(predict, row),
        lambda: 2 * int(model.dump_model()["tree_info"][0]["num_leaves"]) - 1,
    )


CONTENDERS: dict[str, Callable[[pd.DataFrame], Fitted]] = {
    "id3lit": ours,
    "id3lit, binary": partial(ours, split="binary"),
    "id3lit, c4.5": partial(ours, algorithm="c4.5"),
    "id3lit, learn": partial(ours, blanks="learn"),
    "id3lit, auto": partial(ours, algorithm="auto"),
    "id3lit, auto, binary": partial(ours, algorithm="auto", split="binary"),
    "scikit-learn, native": sklearn_native,
    "scikit-learn, codes": sklearn_codes,
    "LightGBM": one_lightgbm_tree,
    "id3lit, depth 12": partial(ours, max_depth=12),
    "scikit-learn, depth 12": sklearn_regression,
    "id3lit, evaluate": evaluation,
    "id3lit, ids kept": lambda table: ours(table, features=list(table.columns[:-1])),
}
