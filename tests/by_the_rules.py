"""The book's rules in slow, plain Python. It shares no code with the library, so it can judge it."""

from collections import Counter
from itertools import pairwise
from math import log2

import pandas as pd
from scipy.stats import beta


def weight(rows):
    return sum(w for _, w in rows)


def entropy(sizes):
    return -sum(s / sum(sizes) * log2(s / sum(sizes)) for s in sizes if s > 1e-13)


def earliest_best(items, score):
    best = max(map(score, items))
    return next(item for item in items if score(item) >= best - 1e-12)


class Plain:
    def __init__(self, table, **options):
        self.__dict__.update(options)
        *self.features, self.target = table.columns
        self.values = {name: table[name].dropna().unique().tolist() for name in table.columns}
        self.numeric = {name for name in self.features if table[name].dtype.kind in "if"}
        rows = [({k: v for k, v in row.items() if not pd.isna(v)}, 1) for row in table.to_dict("records")]
        self.tree, _ = self.grow(rows, 0)

    def counts(self, rows):
        counts = Counter()
        for row, w in rows:
            counts[row[self.target]] += w
        return counts

    def impurity(self, rows):
        sizes = list(self.counts(rows).values())
        return 1 - sum((s / sum(sizes)) ** 2 for s in sizes) if self.criterion == "gini" else entropy(sizes)

    def splits(self, name, known):
        present = [v for v in self.values[name] if any(row[name] == v for row, _ in known)]
        if name in self.numeric:
            for low, high in pairwise(sorted(present)):
                t = repr(float(f"{low / 2 + high / 2:.12g}")).removesuffix(".0")
                yield {
                    f"<= {t}": [r for r in known if r[0][name] <= low],
                    f"> {t}": [r for r in known if r[0][name] > low],
                }
        elif self.split == "binary":
            for v in present:
                yield {
                    f"= {v}": [r for r in known if r[0][name] == v],
                    f"!= {v}": [r for r in known if r[0][name] != v],
                }
        else:
            yield {v: [r for r in known if r[0][name] == v] for v in self.values[name]}

    def offer(self, name, rows):
        known = [(row, w) for row, w in rows if name in row]

        def gain(parts):
            after = sum(weight(part) * self.impurity(part) for part in parts.values() if part)
            return (weight(known) * self.impurity(known) - after) / weight(rows)

        def allowed(parts):
            return (
                sum(bool(part) and weight(part) >= self.min_branch_rows - 1e-9 for part in parts.values())
                >= 2
            )

        if not (splits := list(filter(allowed, self.splits(name, known)))):
            return None
        best = earliest_best(splits, gain)
        penalised = self.threshold_penalty and name in self.numeric
        net = gain(best) - penalised * log2(len(splits)) / weight(rows)
        sizes = [*map(weight, best.values()), weight(rows) - weight(known)]
        return None if penalised and net <= 1e-12 else (name, best, net, net / entropy(sizes))

    def grow(self, rows, depth):
        """The nested dict, and its pessimistic bound on errors."""
        counts, n = self.counts(rows), weight(rows)
        label = earliest_best(self.values[self.target], lambda c: counts[c] / n)
        wrong = n - max(counts.values())
        leaf = label, n * beta.ppf(1 - self.confidence, wrong + 1, n - wrong) if self.confidence else 0
        if len(counts) == 1 or n <= 1 + 1e-9 or depth == self.max_depth:
            return leaf
        if not (offers := [offer for name in self.features if (offer := self.offer(name, rows))]):
            return leaf
        if self.criterion == "gain_ratio":
            average = sum(offer[2] for offer in offers) / len(offers)
            offers = [offer for offer in offers if offer[2] >= average - 1e-12]
        name, parts, gain, _ = earliest_best(
            offers, lambda offer: offer[3 if self.criterion == "gain_ratio" else 2]
        )
        if self.min_gain is not None and gain <= self.min_gain + 1e-12:
            return leaf
        shares = {key: weight(part) / sum(map(weight, parts.values())) for key, part in parts.items()}
        heaviest, below, bound = earliest_best(list(parts), shares.get), {}, 0
        lacking = [(row, w) for row, w in rows if name not in row]
        for key, part in parts.items():
            pieces = [(row, w * shares[key]) for row, w in lacking if w >= 0.1 - 1e-9]
            crumbs = [(row, w) for row, w in lacking if w < 0.1 - 1e-9 and key == heaviest]
            below[key], errors = self.grow(part + pieces + crumbs, depth + 1) if part else (label, 0)
            bound += errors
        return leaf if self.confidence and leaf[1] <= bound + 1e-9 else ({name: below}, bound)
