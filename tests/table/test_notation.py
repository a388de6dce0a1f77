"""Amounts and dates, from the cell to the tree and back."""

import json
import subprocess
import sys
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest

import id3lit
from id3lit.read.reading import read_text
from id3lit.table.frames import frame_of

pytestmark = pytest.mark.filterwarnings("ignore:The integers in")
DAYS = ["2024-03-01", "2024-03-04"]


@pytest.fixture
def read(tmp_path):
    def read(content, **arguments):
        (tmp_path / "table.csv").write_text(content, encoding="utf-8")
        return id3lit.read_table(tmp_path / "table.csv", **arguments)

    return read


@pytest.fixture(params=["fitted", "saved"])
def fit(request, tmp_path):
    def fit(*arguments, **options):
        tree = id3lit.fit(*arguments, **options)
        tree.save(tmp_path / "tree.json")
        return id3lit.load(tmp_path / "tree.json") if request.param == "saved" else tree

    return fit


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-14", "2024/3/14", "2024.03.14", "2024年3月14日", "14/03/2024", "14.3.2024", "3/14/24"),
        *("14-Mar-24", "14 March 2024", "Mar 14, 2024", "Thursday, March 14th, 2024", "3/14/2024 12:00 AM"),
        *("2024-03-14T00:00:00Z", "2024-03-14 08:00:00+08:00", "2024-03-13T19:00-0500"),
    ],
)
def test_the_spellings_of_a_date(read, cell):
    days = read(f"day;y\n{cell};a\nNA;b\n")["day"]
    assert days[0] == datetime(2024, 3, 14) and days[1] is pd.NaT


def test_the_order_of_a_date_comes_from_the_option_or_another_column(read):
    assert read("a,y\n03/04/2024,p\n", date_order="mdy")["a"][0] == datetime(2024, 3, 4)
    assert read("a,b,y\n03/04/2024,25/12/2024,p\n")["a"][0] == datetime(2024, 4, 3)


@pytest.mark.parametrize(
    ("training", "arguments", "cell", "answer"),
    [
        (["200,50", "2.300,00"], {}, "1.800", "high"),
        (["200,50", "2.300,00"], {}, "1800.5", "high"),
        (["200.50", "2,300.00"], {}, "1,800", "high"),
        (["200", "2300"], {"decimal": ","}, "1.800", "high"),
        (["20", "90"], {"missing": -999}, "-999", "high"),
        (["20", "90"], {}, "NA", "high"),
        (["5,5 €", "2.000 €"], {}, "1.800 €", "high"),
        (["$5", "$17"], {}, "6", "low"),
        (["13/01/2024", "13/06/2024"], {}, "01/12/2024", "high"),
        (["01/13/2024", "06/13/2024"], {}, "01/12/2024", "low"),
    ],
)
def test_a_tree_remembers_how_its_file_was_read(read, fit, training, arguments, cell, answer):
    low, high = training
    tree = fit(read(f"x;y\n{low};low\n{high};high\n{high};high\n", **arguments)[::-1].copy())
    assert tree.predict(read(f"x\n{cell}\n", like=tree)).tolist() == [answer]


def test_an_amount_is_taken_as_typed_or_converted_but_not_in_another_unit(read, fit):
    tree = fit(read("weight,y\n70 kg,no\n80 kg,yes\n"))
    assert list(tree.to_dict()["weight"]) == ["<= 75", "> 75"]
    assert tree.predict([["76 kg"], [76], ["74kg"], ["n/a"]]).tolist() == ["yes", "yes", "no", "no"]
    with pytest.raises(ValueError, match=r"\(in kg\).*'76 lb'"):
        tree.predict_one(["76 lb"])
    with pytest.raises(ValueError, match=r"was in kg.*here it is in lb"):
        tree.predict(read("weight,y\n76 lb,a\n90 lb,a\n"))


def test_labels_and_categories_stay_as_typed(read, fit):
    text = "memory,sold,fee\n16GB,13/01/2024,$5\n32GB,14/01/2024,$9\n"
    table = read(text)
    assert table["memory"].tolist() == [16, 32] and read(text, text="memory")["memory"][0] == "16GB"
    assert fit(table, categorical="memory").to_dict() == {"memory": {"16GB": "$5", "32GB": "$9"}}
    assert fit(table, "sold").classes == ["13/01/2024", "14/01/2024"]
    tree = fit(table, "memory", features="fee")
    assert tree.to_dict() == {"fee": {"<= 7": "16GB", "> 7": "32GB"}}
    assert tree.score(table) == tree.score(read(text, like=tree)) == 1
    assert id3lit.fit(table.assign(memory=[1, 2]), "memory").classes == [1, 2]


def test_cross_validation_reads_each_fold_as_the_whole(read):
    table = read("memory,day,fee\n" + "16GB,13/01/2024,$5\n32GB,19/01/2024,$9\n" * 5)
    for feature in ("day", "fee"):
        report = id3lit.evaluate(table, "memory", features=feature, folds=5, alpha="cv")
        assert report.accuracy == 1 and list(report.confusion) == ["16GB", "32GB"]


def test_a_notation_survives_taking_rows_and_is_plain_json():
    sheet = read_text("memory,y\n16GB,a\n32GB,b\n8GB,c\n")
    for part in (sheet.take(np.array([1, 2])), frame_of(sheet).iloc[1:]):
        assert id3lit.fit(part, "memory").classes == ["32GB", "8GB"]
    assert sheet.take(np.array([2, 0])).row_names.names.tolist() == [3, 1]
    assert "GB" in json.dumps(frame_of(sheet).attrs)


@pytest.mark.parametrize(
    "days",
    [
        pd.to_datetime(DAYS),
        pd.to_datetime(DAYS).as_unit("ns").to_numpy(),
        pd.to_datetime(DAYS).as_unit("s").tz_localize("UTC").tz_convert("Asia/Shanghai"),
        pd.to_datetime(DAYS).date,
        pd.PeriodIndex(DAYS, freq="D"),
    ],
)
def test_whole_dates_are_split_at_a_date_rounded_down(days, fit):
    table = pd.DataFrame({"day": days, "y": ["old", "new"]})
    tree = fit(table)
    assert tree.to_dict() == {"day": {"<= 2024-03-02": "old", "> 2024-03-02": "new"}}
    assert tree.predict(table).tolist() == [tree.predict_one([day]) for day in days] == ["old", "new"]
    assert tree.predict([[date(2024, 3, 2)], ["3 March 2024"], [None]]).tolist() == ["old", "new", "old"]
    assert repr(id3lit.steps(table)[1].path[0].value) == "datetime.date(2024, 3, 2)"


@pytest.mark.parametrize(
    ("pair", "threshold"),
    [
        (["2024-03-01 08:00+08:00", "2024-03-01 11:00+08:00"], datetime(2024, 3, 1, 1, 30)),
        (["2024-03-01 23:00", "2024-03-02 01:00"], datetime(2024, 3, 2)),
        (["2024-03-01 00:00:00.2", "2024-03-01 00:00:00.4"], datetime(2024, 3, 1, 0, 0, 0, 300_000)),
        (["1969-12-30", "1969-12-31"], date(1969, 12, 30)),
        (["9999-12-28", "9999-12-31"], date(9999, 12, 29)),
    ],
)
def test_a_threshold_between_two_moments(pair, threshold, fit):
    table = pd.DataFrame({"at": list(map(datetime.fromisoformat, pair)), "y": ["old", "new"]})
    assert repr(id3lit.steps(table)[1].path[0].value) == repr(threshold)
    tree = fit(table)
    assert tree.score(table) == 1 and id3lit.check(table, tree=tree.to_dict()).ok


def test_dates_in_every_view():
    days = pd.to_datetime([*DAYS, "2024-03-09", None])
    table = pd.DataFrame({"day": days, "size": [1.5, 2.5, 1.5, 2.5], "y": list("abbb")})
    tree = id3lit.fit(table, max_depth=1)
    assert id3lit.gains(table).loc["day", "threshold"] == date(2024, 3, 2)
    assert tree.rules()["conditions"].tolist() == [
        "day is no later than 2024-03-02",
        "day is after 2024-03-02",
    ]
    assert "so day > 2024-03-02" in str(tree.explain(table.iloc[1])) and "2024-03-02" in tree.to_svg()
    text = id3lit.solution(table).to_markdown().replace("\\", "")
    assert "| 1 | 2024-03-01 | 1.5 | a |" in text and "2024-03-06" in text
    for key, mistakes in [("2024-03-01", []), ("2024-03-05", ["wrong_split", "wrong_leaf"])]:
        attempt = {"day": {f"<= {key}": "a", f"> {key}": "b"}}
        assert id3lit.check(table, tree=attempt, max_depth=1).mistakes == mistakes
    with pytest.raises(ValueError, match="should be like '<= 2024-03-01'"):
        id3lit.check(table, tree={"day": {"<= 5": "a"}})
    for cell in (45352, "03/04/2024"):
        with pytest.raises(ValueError, match="'day' held dates"):
            tree.predict([[cell, 1.5]])


def test_pasted_amounts_and_dates_need_numpy_alone():
    code = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "chardet", "openpyxl", "python_calamine"]))
import id3lit
from id3lit.read.reading import read_text
sheet = read_text("fee,day,y\\n$5,13 Jan 2024,a\\n$9,15 Jan 2024,b\\n$5,17 Jan 2024,c")
print(*id3lit.steps(sheet)[-2].path, bool(id3lit.solution(sheet).to_html()), sep=", ")
"""
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True)
        == "fee <= 7, day > 2024-01-15, True\n"
    )


@pytest.mark.parametrize(("trained", "new"), [(("5%", "15%"), "0.15"), (("0.05", "0.15"), "15%")])
def test_a_share_and_a_percentage_are_not_confused(read, trained, new):
    tree = id3lit.fit(read("rate,y\n{},no\n{},yes\n".format(*trained)))
    with pytest.raises(ValueError, match=r"'rate'.*could be"):
        tree.predict(read(f"rate\n{new}\n{new.replace('1', '2')}\n", like=tree))
