"""The report finds what is there and nothing that is not, and its figures are those of the held-out rows."""

import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats

import id3lit
from id3lit.command import main
from tests.library.test_segments import customers
from tests.tables import quiet

pytestmark = quiet


def verdict(table, **options):
    text = id3lit.report(table, **options).blocks[0].text
    return "found" if text.startswith("Segment") else "too few" if "too few rows" in text else "none"


def drawn(seed, n, share, inside, outside):
    """A share of the rows is flagged, and leaves at one rate. The rest leave at another."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"flag": np.where(random.random(n) < share, "y", "n"), "noise": random.random(n)})
    return table.assign(Churn=(random.random(n) < np.where(table["flag"] == "y", inside, outside)) * 1)


def monthly(seed, people=200, rate=0.5):
    """Five rows for each customer, whose label is one toss of a coin."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"customer_id": range(1000, 1000 + people), "income": random.random(people)})
    table = table.assign(
        flag=random.choice(["y", "n"], people, p=[0.15, 0.85]), Churn=(random.random(people) < rate) * 1
    )
    table = table.loc[table.index.repeat(5)].reset_index(drop=True)
    return table.assign(spend=random.random(len(table)))[["customer_id", "income", "flag", "spend", "Churn"]]


def amounts(seed, step):
    table = drawn(seed, 1000, 0.1, 0, 0).drop(columns="Churn")
    return table.assign(
        spent=np.random.default_rng(seed + 99).lognormal(0, 1, 1000) + step * (table["flag"] == "y")
    )


def weighed(seed, inside):
    table = drawn(seed, 2000, 0.1, inside, 0.2)
    return table.assign(w=np.random.default_rng(seed + 99).integers(1, 400, 2000))


def grouped_and_real(seed):
    table = monthly(seed, 600, 0.15)
    flagged = (table["flag"] == "y") & (table["customer_id"] % 4 > 0)
    return table.assign(Churn=table["Churn"].mask(flagged, 1))


IDS = {"kinds": {"customer_id": "id"}}
REAL = {
    "a small segment": (lambda seed: drawn(seed, 3000, 0.03, 0.65, 0.2), {}),
    "a rare class": (lambda seed: drawn(seed, 6000, 0.1, 0.08, 0.005), {}),
    "a number": (lambda seed: amounts(seed, 3), {}),
    "weights": (lambda seed: weighed(seed, 0.6), {"weights": "w"}),
    "groups": (grouped_and_real, IDS),
}
COINS = {
    "a coin": (lambda seed: drawn(seed, 600, 0.3, 0.5, 0.5), {}),
    "a rare class": (lambda seed: drawn(seed, 1000, 0.05, 0.02, 0.02), {}),
    "a number": (lambda seed: amounts(seed, 0), {}),
    "weights": (lambda seed: weighed(seed, 0.2), {"weights": "w"}),
    "groups": (monthly, IDS),
    "groups of a rare class": (lambda seed: monthly(seed, rate=0.1), IDS),
}


@pytest.mark.parametrize(("make", "options"), REAL.values(), ids=REAL)
def test_a_real_segment_is_found(make, options):
    assert [verdict(make(seed), **options) for seed in range(30)].count("found") >= 27


@pytest.mark.parametrize(("make", "options"), COINS.values(), ids=COINS)
def test_nothing_is_found_in_a_coin(make, options):
    assert [verdict(make(seed), **options) for seed in range(20)].count("found") <= 1


@pytest.mark.parametrize(("make", "options"), COINS.values(), ids=COINS)
def test_the_test_itself_passes_few_forced_splits_of_a_coin(make, options):
    """Here no cross-validation stands in front of it."""
    verdicts = [verdict(make(seed), start="flag", max_depth=1, alpha=None, **options) for seed in range(100)]
    assert verdicts.count("found") <= 5


def test_nothing_is_claimed_only_from_enough_rows():
    assert "none" not in [verdict(drawn(seed, 60, 0.4, 0.84, 0.29)) for seed in range(30)]
    assert verdict(drawn(0, 3000, 0.3, 0.003, 0.003)) == "too few"
    assert verdict(drawn(0, 3000, 0.3, 0.5, 0.5)) == "none"
    assert verdict(amounts(0, 0)) == "none" and verdict(amounts(0, 0)[:100]) == "too few"


def test_a_limit_on_leaves_is_no_verdict():
    random = np.random.default_rng(0)
    region = random.integers(0, 12, 3000)
    table = {"region": [f"r{n}" for n in region], "y": np.where(random.random(3000) < region / 12, "p", "q")}
    assert len(id3lit.report(table, split="multiway").segments) == 12
    assert len(id3lit.report(table, split="multiway", start="region").segments) == 12
    with pytest.raises(ValueError, match=r"max_leaves=8 leaves no segments.*max_leaves=12"):
        id3lit.report(table, split="multiway", max_leaves=8)


def test_the_finding_and_the_r_squared_follow_from_the_held_out_rows():
    report = id3lit.report(table := drawn(0, 3000, 0.2, 0.6, 0.1))
    held = table[report.held_out]
    inside, rates = held["flag"] == "y", held.groupby("flag")["Churn"].mean()
    said = [float(n) for n in re.findall(r"([\d.]+)%", report.blocks[0].text)]
    expected = [inside.mean(), inside[held["Churn"] == 1].mean(), rates["y"], rates["n"]]
    assert said == pytest.approx([100 * share for share in expected], abs=0.5)
    table = amounts(0, 3).assign(later=lambda own: own.index >= 700)
    table["spent"] += 2 * table["later"]
    text = id3lit.report(table, holdout="later").blocks[1].text
    rmse, spread, r2 = map(
        float, re.search(r"out by (\S+) on.*out by (\S+)\. So.* is (\S+)\.$", text).groups()
    )
    assert r2 == pytest.approx(1 - (rmse / spread) ** 2, abs=0.006)


def test_rows_of_one_customer_stay_together():
    table = monthly(0)
    with pytest.raises(ValueError, match=r"'customer_id' is named like an id.*'id'.*'category'"):
        id3lit.evaluate(table)
    for options in (IDS, {"ignore": "customer_id"}):
        scored, report = id3lit.evaluate(table, **options), id3lit.report(table, **options)
        assert scored.accuracy < 0.6 and (report.held_out.groupby(table["customer_id"]).nunique() == 1).all()
        assert all("share a value of customer_id" in str(result) for result in (scored, report))
    assert id3lit.evaluate(table, kinds={"customer_id": "ignored"}).accuracy > 0.9
    assert sum(id3lit.fit(monthly(seed), algorithm="auto", **IDS).n_leaves == 1 for seed in range(10)) >= 8


def test_of_two_ids_the_finer_counts_and_a_copy_links_two_customers():
    table = monthly(0).assign(id=lambda own: own["customer_id"] // 100)[
        ["id", "customer_id", "income", "spend", "Churn"]
    ]
    twice = pd.concat([table, table.assign(customer_id=table["customer_id"] + 500)], ignore_index=True)
    held = id3lit.report(twice, **IDS).held_out
    assert (held.groupby(twice["income"]).nunique() == 1).all() and held.mean() == pytest.approx(0.3)
    with pytest.raises(ValueError, match=r"'id'.*only 2 of the 10 groups"):
        id3lit.evaluate(table.drop(columns="customer_id"))


def test_a_holdout_never_parts_copies():
    table = pd.concat([drawn(0, 300, 0.5, 0.5, 0.5)] * 2, ignore_index=True)
    report = id3lit.report(table)
    assert report.held_out[:300].tolist() == report.held_out[300:].tolist() and "its copies" in str(report)


def test_a_table_of_categories_that_was_pasted_three_times_goes_by_threes():
    once = (
        pd.DataFrame(np.random.default_rng(0).choice(list("abc"), (300, 4)))
        .add_prefix("c")
        .replace({"c3": {"c": "a"}})
    )
    thrice = pd.concat([once] * 3, ignore_index=True)
    held = id3lit.report(thrice).held_out.groupby([thrice[name] for name in thrice]).agg(["sum", "size"])
    assert (held["sum"] % 3 == 0).all() and ((held["sum"] > 0) & (held["sum"] < held["size"])).any()
    assert "copies" in str(id3lit.evaluate(thrice)) and "copies" not in str(id3lit.evaluate(once))
    assert "copies" in str(id3lit.evaluate(once.assign(n=3), counts="n"))


def test_an_interval_goes_by_the_effective_rows():
    def wilson(rate, n):
        return np.sort(np.roots([1 + 1.959964**2 / n, -(2 * rate + 1.959964**2 / n), rate**2]))

    report = id3lit.report(table := weighed(0, 0.6), weights="w", max_leaves=2)
    held = table[report.held_out & (table["flag"] == "y")]
    rate, n = np.average(held["Churn"], weights=held["w"]), held["w"].sum() ** 2 / (held["w"] ** 2).sum()
    assert report.segments.iloc[0][["low", "high"]].tolist() == pytest.approx(wilson(rate, n), rel=1e-5)
    report = id3lit.report(table := grouped_and_real(0), max_leaves=2, **IDS)
    people = table[report.held_out & (table["flag"] == "y")].drop_duplicates("customer_id")
    interval = stats.binomtest(int(people["Churn"].sum()), len(people)).proportion_ci(method="wilson")
    assert report.segments.iloc[0][["low", "high"]].tolist() == pytest.approx(list(interval))


def test_weights_choose_the_rarer_class_and_the_parts_add_up():
    table = drawn(0, 1000, 0.3, 0.5, 0.1)
    table["w"] = np.where(table["Churn"] == 1, 9.5, 0.25)
    report = id3lit.report(table, weights="w")
    assert report.of == 0 and report.segments[["rows", "held-out rows"]].sum().sum() == pytest.approx(1000)
    assert "% not Churn" in report.to_html()


def test_a_holdout_by_column_or_by_booleans(tmp_path, capsys):
    table = monthly(0).set_axis(range(5, 5005, 5))
    latest = pd.Series(np.arange(1000) % 5 == 4, table.index)
    for report in (
        id3lit.report(table.assign(latest=latest), holdout="latest", **IDS),
        id3lit.report(table, holdout=latest[::-1], **IDS),
        id3lit.report(table, holdout=latest.tolist(), **IDS),
    ):
        assert report.held_out.tolist() == latest.tolist() and report.held_out.index.equals(table.index)
        assert report.tree.target == "Churn" and "latest" not in report.tree.features
        assert "200 share an id with a training row" in str(report)
    table.assign(latest=latest).to_csv(path := tmp_path / "t.csv", index=False)
    assert main([str(path), "--report", "-", "--holdout", "latest", "--kind", "customer_id=id"]) == 0
    assert "the 200 that you held out" in capsys.readouterr().out


def test_a_fitted_start_is_refused_unless_it_was_fitted_to_the_training_rows():
    table = customers(600)
    fitted, report = id3lit.fit(table, algorithm="cart", max_leaves=8), id3lit.report(table)
    for start in (fitted, str(fitted)):
        for test in (id3lit.evaluate, id3lit.report):
            with pytest.raises(ValueError, match=r"may have seen.*tree\.evaluate"):
                test(table, start=start)
    assert id3lit.report(table, start=report.tree).score == report.score
    assert id3lit.report(table, start=str(report.tree)).score == report.score
    with pytest.raises(ValueError, match="may have seen"):
        id3lit.report(table, start=report.tree, seed=1)


@pytest.mark.parametrize(
    ("start", "keys"),
    [
        ("age <= 25", ["<= 25", "> 25"]),
        ("age≥30", ["< 30", ">= 30"]),
        ("plan = basic", ["= basic", "!= basic"]),
    ],
)
def test_one_condition_forces_the_root(start, keys):
    [branches] = id3lit.fit(customers(), start=start, max_depth=2).to_dict().values()
    assert list(branches) == keys and all(isinstance(below, dict) for below in branches.values())


def test_auto_cuts_in_a_given_order_and_the_report_joins_values():
    order = ["XS", "S", "M", "L", "XL", "XXL"]
    table = {"size": order * 50, "y": list("aaabbb") * 50}
    assert id3lit.fit(table, algorithm="auto", kinds={"size": order}).n_leaves == 2
    table = {"size": order * 50, "y": list("abbbba") * 50}
    assert id3lit.fit(table, algorithm="auto", kinds={"size": order}).n_leaves == 3
    assert id3lit.report(table).segments["conditions"].iloc[0] == "size is XS or XXL"


def test_an_or_among_ands_has_brackets():
    tree = id3lit.read_tree({"x": {"in {a, b}": {"n": {"<= 1": "p", "> 1": "q"}}, "not in {a, b}": "q"}})
    assert tree.rules()["conditions"].tolist()[::2] == [
        "(x is a or b) and n is at most 1",
        "x is neither a nor b",
    ]


def test_small_rates_keep_their_digits_and_a_flag_has_its_name_and_the_warning_colour():
    table = {"plan": list("aabb"), "Fraud": [0, 1] * 2, "n": [997_700, 2300, 999_500, 500]}
    report = id3lit.report(table, counts="n")
    assert all(text in str(report) for text in ("0.23%", "0.050%", "0.21% to 0.25%", "#1 · 0.23% Fraud"))
    assert report.title == "Segments by Fraud" and "at least 14,000 training rows" in str(report)
    key = re.findall(r'fill="(#\w+)"></rect>\n<text[^>]*>([01])<', report.to_html())
    assert key == [("#0072b2", "0"), ("#d55e00", "1")]


def test_a_column_that_gives_the_answer_is_named():
    table = drawn(0, 400, 0.3, 0.7, 0.2)
    assert "known in time" not in str(id3lit.report(table))
    table.insert(0, "score", table["Churn"] * 0.8 + table["noise"] / 5)
    assert "score alone gives nearly every answer. Is it known in time?" in str(id3lit.report(table))


def test_the_command_says_when_every_row_gets_one_answer(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    drawn(0, 2000, 0.2, 0.3, 0.02).to_csv("t.csv", index=False)

    def said(flags):
        status = main(f"t.csv --algorithm auto {flags}".split())
        return status, capsys.readouterr().err

    assert "same answer, 0. For the chance of another, add --probabilities" in said("--predict t.csv")[1]
    assert "add --probability-of 1" in said("--sql -")[1]
    assert "same answer" not in said("--sql - --probability-of 1 --predict t.csv --probabilities")[1]
    assert said("--sql - --segments --probability-of 1")[0] == 2


def test_the_workbook_has_formats_and_the_picture(tmp_path):
    id3lit.report(customers(6000)).save(path := tmp_path / "r.xlsx")
    formats = [cell.number_format for cell in openpyxl.load_workbook(path).worksheets[0][2]]
    assert formats[2:6] == ["#,##0", "0.0%", "#,##0", "0.0%"]
    assert zipfile.ZipFile(path).read("xl/media/image1.png").startswith(b"\x89PNG")
