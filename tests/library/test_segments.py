import re
import sqlite3
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import r2_score, roc_auc_score

import id3lit
from id3lit.command import main
from id3lit.tree.rates import student


def customers(n=1500, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame({"age": random.integers(18, 80, n), "active": random.integers(0, 2, n)})
    table["plan"] = random.choice(["=1+1", "<b>gold</b>", "basic"], n)
    risk = 0.04 + 0.3 * (table["age"] > 50) + 0.3 * (table["active"] == 0) * (table["plan"] == "=1+1")
    return table.assign(left=np.where(random.random(n) < risk, "yes", "no"))


def parts(table, report):
    """The training and the held-out rows, each with its segment."""
    table = table.assign(segment=report.tree.apply(table))
    return table[~report.held_out], table[report.held_out]


def test_rates_intervals_and_gains_agree_with_pandas_and_scipy():
    report = id3lit.report(table := customers())
    training, held = parts(table, report)
    left, segments = held["left"] == "yes", report.segments
    assert report.of == "yes" and 3 <= len(segments) <= 8 and segments["rate"].is_monotonic_decreasing
    assert len(held) == pytest.approx(450, abs=1) and segments["rows"].min() >= 10
    for place, (number, row) in enumerate(segments.iterrows(), 1):
        own, so_far = left[held["segment"] == number], held["segment"].isin(segments.index[:place])
        interval = stats.binomtest(int(own.sum()), len(own)).proportion_ci(method="wilson")
        trained = (training["left"] == "yes")[training["segment"] == number]
        expected = [len(trained), trained.mean(), len(own), own.mean(), *interval, own.mean() / left.mean()]
        assert row.iloc[1:].tolist() == pytest.approx(
            [*expected, so_far.mean(), left[so_far].sum() / left.sum()]
        )
    assert report.score == pytest.approx(roc_auc_score(left, report.tree.predict_proba(held)["yes"]))


def test_a_number_has_means_spreads_and_students_interval():
    table = customers().drop(columns="left")
    table["spent"] = table["age"] * 3.5 + np.random.default_rng(1).normal(100, 20, len(table))
    report = id3lit.report(table)
    held = parts(table, report)[1]
    for number, row in report.segments.iterrows():
        own = held["spent"][held["segment"] == number]
        interval = stats.t.interval(0.95, len(own) - 1, own.mean(), own.sem())
        got = row[["held-out mean", "held-out spread", "low", "high"]].tolist()
        assert got == pytest.approx([own.mean(), own.std(), *interval])
    assert report.score == pytest.approx(r2_score(held["spent"], report.tree.predict(held)))
    assert report.segments["rows"].min() >= 10


@pytest.mark.parametrize("freedom", [1, 2, 4.5, 30, 10_000])
def test_students_t(freedom):
    assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-6)


def test_gains_by_hand():
    letters = {"customer": ["new", "new", "old", "old"], "replied": [0, 1] * 2, "n": [70, 30, 290, 10]}
    rules = id3lit.fit(letters, counts="n").rules(of="1")
    figures = rules[["rate", "lift", "share of rows", "captured"]].to_numpy()
    assert figures == pytest.approx(np.array([[0.3, 3, 0.25, 0.75], [1 / 30, 1 / 3, 1, 1]]))


@pytest.mark.parametrize("seed", range(6))
def test_a_coin_has_no_segments(seed):
    table = customers(600, seed).assign(left=np.random.default_rng(seed + 50).choice(["yes", "no"], 600))
    assert "no segments" in id3lit.report(table).blocks[0].text


def test_a_start_steers_it():
    report = id3lit.report(customers(), start="plan")
    assert list(report.tree.to_dict()) == ["plan"] and report.score > 0.7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "plan"}, 'of="basic"'),
        ({"of": "maybe"}, "'maybe'.*'no'"),
        ({"holdout": 1}, "holdout"),
        ({"holdout": "plan"}, "holdout.*true or false.*'basic'"),
        ({"holdout": "year"}, "holdout.*'year'"),
        ({"holdout": [True, False]}, "each of the 300 rows"),
        ({"holdout": [True] * 300}, "one part of the table would be empty"),
        ({"colours": {"yes": '"><script>'}}, "colours"),
        ({"names": {"Yes": "left"}}, "'Yes'"),
    ],
)
def test_what_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        id3lit.report(customers(300), **options)


def test_one_number_runs_through_every_output_and_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    customers().to_csv("in.csv", index=False)
    line = "in.csv --report r.html --svg t.svg --sql t.sql --rules r.xlsx --predict in.csv --output out.xlsx"
    assert main(line.split()) == 0
    report = id3lit.report(table := id3lit.read_table("in.csv"))
    assert (
        Path("r.html").read_text(encoding="utf-8") == report.to_html() and "<b>gold" not in report.to_html()
    )
    numbers = report.tree.apply(table).tolist()
    table.to_sql("t", database := sqlite3.connect(":memory:"))
    assert [n for (n,) in database.execute(f"SELECT {Path('t.sql').read_text()} FROM t")] == numbers
    scored = pd.read_excel("out.xlsx", engine="calamine")
    assert scored["segment"].tolist() == numbers and scored["plan"].tolist() == table["plan"].tolist()
    assert all(cell.data_type != "f" for row in openpyxl.load_workbook("out.xlsx").active for cell in row)
    assert pd.read_excel("r.xlsx", engine="calamine")["#"].tolist() == report.segments.index.tolist()
    drawn = {
        int(n): float(rate)
        for n, rate in re.findall(r">#(\d+) · ([\d.]+)% yes<", Path("t.svg").read_text("utf-8"))
    }
    assert drawn == pytest.approx((100 * report.segments["held-out rate"]).to_dict(), abs=0.5)


def test_a_workbook_in_chinese(tmp_path):
    report = id3lit.report(customers(), lang="zh")
    report.save(tmp_path / "r.xlsx")
    sheets = pd.read_excel(tmp_path / "r.xlsx", engine="calamine", sheet_name=None)
    assert len(sheets) == 3 and sheets["各分群"].iloc[:, 3].tolist() == pytest.approx(
        report.segments["rate"].tolist()
    )


@pytest.mark.parametrize(
    ("low", "high", "short"),
    [(42, 43, 42), (81_500.2, 82_139.73, 82_000), (-0.3, 0.4, 0), (0.1234, 0.1241, 0.124)],
)
def test_auto_has_the_shortest_threshold_and_applies_what_it_prints(low, high, short):
    table = {"x": [low - 9, low, high, high + 9] * 10, "y": list("aabb") * 10}
    tree = id3lit.fit(table, algorithm="auto")
    assert list(tree.to_dict()["x"]) == [f"<= {short}", f"> {short}"]
    assert tree.predict({"x": [short, np.nextafter(short, np.inf)]}).tolist() == ["a", "b"]
    assert tree_threshold(id3lit.fit(table, algorithm="cart")) == pytest.approx((low + high) / 2)


def tree_threshold(tree):
    return float(next(iter(tree.to_dict()["x"])).split()[1])


def test_the_words_of_rules(tmp_path):
    def first(cells, lang="en"):
        (path := tmp_path / "t.tsv").write_text("x\ty\n" + f"{cells[0]}\ta\n{cells[1]}\tb\n" * 10)
        return id3lit.fit(id3lit.read_table(path), algorithm="auto").rules(lang=lang).loc[1, "conditions"]

    assert first([0, 1]) == "x is 0"
    assert first(["$81,500.20", "$82,139.73"]) == "x is at most $82,000"
    assert "不晚于 2024-01-0" in first(["2024-01-01", "2024-01-03"], "zh")


def test_a_class_that_is_never_predicted_has_no_precision():
    report = id3lit.evaluate(customers(300), max_depth=0)
    assert np.isnan(report.by_class.loc["yes", "precision"]) and "nan" not in str(report).lower()


def test_a_slide_takes_the_layout_that_fits_and_classes_take_names_and_colours():
    def size(svg):
        return [float(n) for n in re.search(r'viewBox="0 0 (\S+) (\S+)"', svg).groups()]

    tree = id3lit.report(customers(4000), max_leaves=8, alpha=0).tree
    down, right, slide = (size(tree.to_svg("all", direction=way)) for way in ("down", "right", "slide"))
    assert down != right and max(slide[0] / 16, slide[1] / 9) == min(
        max(w / 16, h / 9) for w, h in (down, right)
    )
    svg = tree.to_svg(names={"yes": "<gone>"}, colours={"yes": "#123456"}, of="yes")
    assert "% &lt;gone&gt;" in svg and "#123456" in svg and "% no" not in svg


def test_plain_id3_says_when_it_has_learnt_noise():
    with pytest.warns(UserWarning, match="learnt noise"):
        id3lit.fit(customers())
