"""A student who knows the formulas, a teacher's theme, and a table of awkward text."""

import pandas as pd
from scipy.stats import entropy

TEA = {
    "title": "Making tea",
    "target": "Drink",
    "classes": ["Yes", "Maybe", "No"],
    "features": {
        "Leaf": ["Fresh", "Old", "Stale"],
        "Water": ["Boiling", "Warm"],
        "茶杯": ["干净", "脏"],
        "Minutes": [3, 4, 5, 10, 15, 20],
    },
}
AWKWARD = [r"\input{x}", "$x^2$", "50%&#_~", "<b>a</b>", "*a*", "[1]", "a--b", "`c`|d", "{好}", "Жук"]


def awkward_table():
    return pd.DataFrame({r"a_b\c$": AWKWARD * 2, "%y": ["#1", "<w:p/>"] * 10})


def impurity(labels, criterion, base=2):
    shares = labels.value_counts(normalize=True)
    return {"gini": 1 - (shares**2).sum(), "error": 1 - shares.max()}.get(
        criterion, entropy(shares, base=base)
    )


def left_by(branches, labels, criterion, base=2):
    return sum(
        len(part) / len(labels) * impurity(part, criterion, base) for _, part in labels.groupby(branches)
    )


def answers_for(made, criterion="gain", base=2):
    """The cells of a form's row, for a sheet with no numeric feature."""
    labels = made.table.iloc[:, -1]
    whole, figures = impurity(labels, criterion, base), {}
    for name, column in made.table.iloc[:, :-1].items():
        left = left_by(column, labels, criterion, base)
        ratio = (whole - left) / impurity(column, "gain", base)
        figures[name] = {"gain": whole - left, "gain_ratio": ratio}.get(criterion, left)
    root = (max if "gain" in criterion else min)(figures, key=figures.get)
    return [round(whole, 3), *(round(f, 3) for f in figures.values()), root, made.answers.prediction]


def fill_in(path, rows):
    """Type a name and some answers into each of a form's first rows."""
    from openpyxl import load_workbook

    book = load_workbook(path)
    for line, (name, *answers) in enumerate(rows, 2):
        for column, cell in [(1, name), *enumerate(answers, 3)]:
            book.active.cell(line, column, cell)
    book.save(path)
