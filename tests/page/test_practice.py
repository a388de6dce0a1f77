"""The Python behind "Practise". tests/browser/test_practise.py drives the page itself."""

import json
import re
from collections import Counter
from html import unescape
from math import log2

import pytest

import id3lit
from id3lit.core.build import id3
from id3lit.core.predict import predict
from id3lit.page.requests import answer


def ask(answers=None, lang="en", **settings):
    forms = [{name: [str(value)] for name, value in form.items()} for form in (settings, answers or {})]
    return json.loads(
        answer(json.dumps({"do": "practise", "lang": lang, "settings": forms[0], "answers": forms[1]}))
    )


def said(reply):
    """What shows in the steps, with the folds closed."""
    return unescape(re.sub(r"(?s)<details.*?</details>|<[^>]*>", " ", "".join(reply["parts"])))


def last_choice(reply):
    buttons = re.findall(
        r'<button type="button" name="([^"]+)" value="(\d+)"[^>]*>([^<]*)', "".join(reply["parts"])
    )
    return buttons[-1][0], {unescape(text): value for name, value, text in buttons if name == buttons[-1][0]}


def entropy(labels, log=log2):
    return -sum(n / len(labels) * log(n / len(labels)) for n in Counter(labels).values())


def play(lang="en", **settings):
    """Try every option of every choice. Give the answers, and the words of those that were accepted."""
    answers, accepted = {}, []
    while 'btn-primary fresh"' not in "".join((reply := ask(answers, lang, **settings))["parts"]):
        name, options = last_choice(reply)
        [right] = [
            text for text, n in options.items() if "✗" not in said(ask(answers | {name: n}, lang, **settings))
        ]
        answers[name] = options[right]
        accepted.append(right)
    return answers, accepted


@pytest.mark.parametrize("seed", [1, 7, 44])  # the last has an empty branch
def test_only_the_chapters_tree_and_its_prediction_are_accepted(seed):
    made = id3lit.exercise(seed)
    rows, (*features, target) = made.table.to_dict("records"), made.table.columns

    def choices(rows):
        def left(name):
            groups = [
                [row[target] for row in rows if row[name] == value] for value in {row[name] for row in rows}
            ]
            return sum(len(group) * entropy(group) for group in groups)

        if len(labels := {row[target] for row in rows}) == 1:
            return [f"Leaf: {labels.pop()}"]
        best = min(features, key=left)
        found = ["Split it", best]
        for value in made.table[best].unique():
            part = [row for row in rows if row[best] == value]
            found += choices(part) if part else [Counter(row[target] for row in rows).most_common()[0][0]]
        return found

    assert play(seed=seed)[1] == [*choices(rows)[1:], predict(id3(rows, target), made.case)]


@pytest.mark.parametrize(
    "settings",
    [
        {"criterion": "gini", "numeric": True},
        {"criterion": "gain_ratio", "classes": 3},
        {"criterion": "error"},
    ],
    ids=str,
)
def test_every_kind_has_one_way_through_and_it_is_the_same_in_chinese(settings):
    answers, _ = play(seed=3, **settings)
    steps, end, _ = said(ask(answers, "zh", seed=3, **settings)).partition("这道题做完了")
    assert end and not re.search("[a-z]{3}", steps)


def test_a_leaf_for_a_number_waits_for_its_mean():
    # Under Calm, Done has a 9, Begun an 8, and Untouched a 9 and an 8.
    # Under Gusty no row has Family, Alone has a 3, and Friends a 6, a 5 and a 4.
    settings = {"seed": 1, "rows": 8, "criterion": "variance"}
    answers = {"node-impurity": "4.75", "node-score-0": "0.75", "node-split": 0}
    for branch, (split, means) in enumerate([(1, ["9", "8", "17/2"]), (0, ["4.5", "3", "5"])]):
        answers |= {f"node-{branch}-leaf": 0, f"node-{branch}-split": split}
        for n, mean in enumerate(means):
            answers |= {f"node-{branch}-{n}-leaf": 1, f"node-{branch}-{n}-mean": mean}
    right = ask(answers, **settings)
    assert "✗" not in said(right) and "No rows take this branch" in said(right)
    done = ask(answers | {"prediction": last_choice(right)[1]["8"]}, **settings)
    assert "You have finished" in said(done)
    wrong = said(ask(answers | {"node-0-2-mean": "9"}, **settings))
    assert "the mean is 8.5" in wrong and "Gusty" not in wrong


def test_a_slip_is_named_and_its_working_waits_to_be_asked_for():
    labels = list(id3lit.exercise(7).table.iloc[:, -1])
    assert "✓" in said(ask({"node-impurity": f"{entropy(labels):.3f}"}, seed=7))
    reply = ask({"node-impurity": f"{entropy(labels) / log2(2.718281828):.3f}"}, seed=7)
    assert "natural logarithm" in said(reply) and "H(D)" not in said(reply) and "H(D)" in reply["parts"][3]


def test_a_remark_moves_no_other_part_and_what_was_typed_stays_text():
    blank, typed = ask(seed=7)["parts"], ask({"node-impurity": "<img src=x>"}, seed=7)["parts"]
    [changed] = [new for old, new in zip(blank, typed, strict=True) if old != new]
    assert "is not a number" in changed and "<img" not in changed


def test_the_picture_gives_no_answer_away():
    made = id3lit.exercise(7)
    assert made.answers.root not in ask(seed=7)["regions"]["tree"]
    assert made.answers.root in ask(play(seed=7)[0], seed=7)["regions"]["tree"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seed": "seven"}, "whole number"),
        ({"theme": "{"}, "missing quote, comma or brace"),
        ({"theme": '"a.json"'}, "needs to be a dict"),
        ({"prune": "pre"}, "sheets only"),
    ],
)
def test_a_bad_recipe_is_refused_and_the_menus_stay(settings, cause):
    reply = ask(**settings)
    assert cause in reply["refused"] and "parts" not in reply and "<select" in reply["menus"]
