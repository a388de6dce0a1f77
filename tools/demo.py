"""Learn, print and predict with the two worked examples of chapter 8."""

import io
import sys

import id3lit

EXAMPLES = [
    (
        "watermelon_14",
        "multiway",
        "Is this melon good (好瓜) or bad (坏瓜)?",
        ["浅白", "硬挺", "清脆", "模糊", "平坦", "硬滑"],
    ),
    ("loan", "binary", "Is this loan approved (是) or not (否)?", ["青年", "是", "否", "一般"]),
]

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows would otherwise refuse the Chinese

for name, split, question, row in EXAMPLES:
    table = id3lit.datasets.load(name)
    tree = id3lit.fit(table, split=split)
    gains = ", ".join(
        f"{feature} {gain:.3f}" for feature, gain in id3lit.gains(table, split=split)["gain"].items()
    )
    print(f"== {name}: {len(table)} rows, {split} splits\n\nGains at the root: {gains}\n\n{tree}\n")
    print(f"{question} {', '.join(row)}\n{tree.explain(row)}\n")
