"""Simulated students, who work in plain Python and round as they go, against the checker."""

import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from math import e, log

import pytest

import id3lit
from id3lit.language.messages import catalogue

HABITS = {
    "terms": {"term"},
    "impurities": {"impurity"},
    "terms and products": {"term", "product"},
    "shares": {"share", "impurity"},
    "everything": {"share", "log", "term", "impurity", "product"},
}


class Student:
    """Works to some places, writes down the numbers of a habit, and may have one slip."""

    def __init__(self, places, habit=(), slip=None, gini=False, share_places=None):
        self.places, self.habit, self.slip, self.gini = places, habit, slip, gini
        self.share_places = share_places or places

    def written(self, number, kind=None):
        if kind and kind not in self.habit:
            return number
        places = self.share_places if kind == "share" else self.places
        return float(Decimal(f"{number:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))

    def impurity(self, labels, gini=False):
        shares = [self.written(n / len(labels), "share") for n in Counter(labels).values()]
        base = {"natural_log": e, "log10": 10}.get(self.slip, 2)
        terms = [p * p if gini else p * self.written(log(p, base), "log") for p in shares]
        whole = gini - sum(self.written(term, "term") for term in terms)
        return self.written(-whole if self.slip == "minus_sign" else whole, "impurity")

    def remainder(self, rows):
        groups = [[y for x, y in rows if x == value] for value in dict(rows)]
        if self.slip == "unweighted":
            return sum(self.impurity(group, self.gini) for group in groups) / len(groups)
        parts = (self.written(len(g) / len(rows), "share") * self.impurity(g, self.gini) for g in groups)
        return sum(self.written(part, "product") for part in parts)

    def gain(self, cells, labels):
        rows = [(x, y) for x, y in zip(cells, labels, strict=True) if x is not None]
        if self.slip == "conditional_entropy":
            return self.written(self.remainder(rows))
        known = 1 if self.slip == "unscaled" else self.written(len(rows) / len(cells), "share")
        return self.written(known * (self.impurity([y for _, y in rows], self.gini) - self.remainder(rows)))

    def gain_ratio(self, cells, labels):
        below = (
            1
            if self.slip == "undivided"
            else self.impurity(labels if self.slip == "wrong_denominator" else cells)
        )
        return self.written(self.gain(cells, labels) / below)

    def answers(self, table, figure):
        labels = table.iloc[:, -1].tolist()
        return {name: getattr(self, figure)(table[name].tolist(), labels) for name in table.columns[:-1]}


@cache
def homework(seed, holes=False):
    table = id3lit.exercise(seed, rows=10 + seed % 8).table.astype(object)
    if holes:
        for column in range(3):
            table.iloc[[column, column + 4], column] = None
    return table


def honest(places, seeds, share_places=None):
    """Whether each student's whole sheet passes."""
    for seed in seeds:
        table, gini = homework(seed, holes=seed % 4 == 1), seed % 4 == 2
        for habit in HABITS.values():
            student, labels = (
                Student(places, habit, gini=gini, share_places=share_places),
                table.iloc[:, -1].tolist(),
            )
            known = {
                name: table[[name, table.columns[-1]]].dropna().to_numpy().tolist()
                for name in table.columns[:-1]
            }
            yield id3lit.check(
                table,
                entropy=student.written(student.impurity(labels)),
                remainders={name: student.written(student.remainder(rows)) for name, rows in known.items()},
                gains=student.answers(table, "gain"),
                gain_ratios=student.answers(table, "gain_ratio"),
                criterion="gini" if gini else "gain",
            ).ok


SLIPS = dict.fromkeys(
    ["natural_log", "log10", "unweighted", "conditional_entropy", "minus_sign", "unscaled"], "gain"
)
SLIPS |= dict.fromkeys(["undivided", "wrong_denominator"], "gain_ratio")


def planted(places, seeds):
    """For each slipped answer: how far it is from the truth in its last place, and whether it is caught and named."""
    for seed in seeds:
        for slip, figure in SLIPS.items():
            table, habit = homework(seed, holes=slip == "unscaled"), list(HABITS.values())[seed % len(HABITS)]
            truth = Student(9).answers(table, figure)
            for name, answer in Student(places, habit, slip).answers(table, figure).items():
                feedback = id3lit.check(table, **{f"{figure}s": {name: answer}})
                phrase = re.sub("{.*", "", catalogue("phrases", "en")[f"slip_{slip}"])
                yield abs(answer - truth[name]) * 10**places, not feedback.ok, phrase in str(feedback)


@pytest.mark.parametrize("places", [2, 3, 4])
def test_every_honest_student_passes(places):
    assert all(honest(places, range(12)))


@pytest.mark.parametrize("places", [3, 4])
def test_shares_may_have_two_places_whatever_the_answer_has(places):
    assert all(honest(places, range(12), share_places=2))


@pytest.mark.parametrize(("places", "visibly"), [(2, 4), (3, 15), (4, 150)])
def test_a_slip_that_shows_is_caught_and_named(places, visibly):
    """An answer that ends in 0 is taken to have fewer places, so the limit is wider than three places would need."""
    results = [(caught, named) for off, caught, named in planted(places, range(10)) if off > visibly]
    assert len(results) > 120 and all(caught for caught, _ in results)
    assert sum(named for _, named in results) >= 0.97 * len(results)


def test_the_allowance_for_rounding_is_narrow(tennis):
    """Outlook gains 0.24675. Its weights to two places are 0.36, 0.29 and 0.36, and 0.940 − 0.70 is 0.240."""
    for places, lowest, highest in [(2, 0.23, 0.27), (3, 0.239, 0.249)]:
        answers = [n / 10**places for n in range(2 * 10 ** (places - 1), 3 * 10 ** (places - 1)) if n % 10]
        right = [answer for answer in answers if id3lit.check(tennis, gains={"Outlook": answer}).ok]
        assert lowest <= min(right) < max(right) <= highest
