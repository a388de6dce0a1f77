"""Rules."""

import id3lit
from id3lit.datasets import load
from tests.tables import quiet

pytestmark = quiet


def test_rules_merge_bounds():
    rules = id3lit.fit(load("watermelon_numeric"), features=["密度", "含糖率"]).rules()
    assert rules.loc[3].tolist() == [
        "含糖率 is over 0.126 but at most 0.2045 and 密度 is over 0.3815 but at most 0.56",
        "是",
        1,
        1,
    ]
    assert rules["rows"].tolist() == [5, 2, 1, 2, 7]


def test_rules_merge_values(tennis):
    conditions = id3lit.fit(tennis, split="binary").rules()["conditions"].tolist()
    assert conditions[1:3] == [
        "Outlook is Sunny and Humidity is High",
        "Outlook is neither Overcast nor Sunny and Humidity is High and Wind is Weak",
    ]


def test_empty_branches_add_one_otherwise_rule_and_a_lone_leaf_has_one_rule(tennis):
    rules = id3lit.fit(load("restaurant")).rules()
    assert len(rules) == 7 + 1
    assert rules.loc[6].tolist() == [
        "otherwise, Patrons is Full and Hungry is Yes and Type is anything else",
        "Yes",
        0,
        0.5,
    ]
    assert id3lit.fit(tennis, max_depth=0).rules().loc[1].tolist() == ["always", "Yes", 14, 9 / 14]
