import csv
import io
import re
import zipfile
from base64 import b64encode
from datetime import datetime, time
from math import nextafter
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import id3lit
from id3lit.datasets import load
from id3lit.page.problems import Problem
from id3lit.page.requests import opened
from id3lit.read import text as disk
from id3lit.read.workbooks import WORKBOOKS
from id3lit.table.frames import frame_of
from tests.tables import quiet, random_table

CLEAN = "kind,weight,count,ripe\nNone,0.5,3,yes\nNA,1.25,?,no\nnew kind,,12,yes\n"
EXPECTED = pd.DataFrame(
    {
        "kind": ["None", "NA", "new kind"],
        "weight": [0.5, 1.25, np.nan],
        "count": [3, np.nan, 12],
        "ripe": ["yes", "no", "yes"],
    }
)


def on_the_page(data, name, sheet=None):
    request = {"bytes": b64encode(data).decode(), "workbook": Path(name).suffix, "sheet": sheet, "lang": "en"}
    found = Problem(opened(request)["text"], {}).sheet
    return frame_of(found, as_typed=found.names[1:][-1:])


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **arguments):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        table = id3lit.read_table(tmp_path / name, **arguments)
        if name.endswith(WORKBOOKS) and arguments.keys() <= {
            "sheet"
        }:  # every workbook goes through both doors
            pd.testing.assert_frame_equal(on_the_page(content, name, arguments.get("sheet")), table)
        return table

    return read


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


AS_SAVED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("0.5", '"0,5"').replace("1.25", '"1,25"'),
    "full-width commas": CLEAN.replace(",", "，"),
    "both commas": CLEAN.replace(",yes", "，yes"),
    "spaces around cells": CLEAN.replace(",", " , "),
    "quoted after a space": CLEAN.replace(",yes", ', "yes"'),
    "aligned": CLEAN.replace(",,", ",?,").replace(",", "    "),
    "single spaces": CLEAN.replace(",,", ",?,").replace("new kind", '"new kind"').replace(",", " "),
    "empty rows": "\n" + CLEAN.replace("no\n", "no\n\n,,,\n") + ",,,\n\n",
    "empty last columns": CLEAN.replace("\n", ",,\n"),
    "one trailing comma": CLEAN.replace("no\n", "no,\n"),
    "semicolons after each line": CLEAN.replace("\n", ";;;\r\n"),
    "title": "Fruit survey\n\n" + CLEAN,
    "title with a comma": "Fruit survey, May\n" + CLEAN,
    "padded titles": "Fruit survey,,,\nMay,,,\n,,,\n" + CLEAN,
    "title above aligned text": "A survey of the fruit\n" + CLEAN.replace(",,", ",?,").replace(",", "   "),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "NA among numbers": CLEAN.replace("?", "n/a").replace(",,", ",#N/A,"),
    "Markdown": "".join(f"| {line} |\n" for line in CLEAN.replace(",", " | ").splitlines()).replace(
        "ripe |\n", "ripe |\n|:--|---|---|--:|\n"
    ),
    "fenced": f"```csv\n{CLEAN}```\n",
    "a ruled line": CLEAN.replace(",,", ",?,").replace(",", "   ").replace("ripe\n", "ripe\n----  ----\n"),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(read, content):
    pd.testing.assert_frame_equal(read(content), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_chinese(read, encoding):
    table = load("watermelon_missing").reset_index(drop=True)
    pd.testing.assert_frame_equal(read(table.to_csv(index=False).encode(encoding)), table)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Größe", "groß", "übermäßig", "5 € – günstig"]),
        ("cp1251", ["Погода", "солнечно", "дождь", "облачно"]),
    ],
)
def test_windows_code_pages(read, encoding, words):
    text = f"{words[0]};n\n" + "".join(f"{word};1\n" for word in words[1:])
    assert read(text.encode(encoding))[words[0]].tolist() == words[1:]


def test_the_encoding_is_judged_on_the_whole_file(read):
    text = "a,b\n" + "plain,words\n" * 30_000 + "清晰的纹理,好瓜\n" * 5
    assert read(text.encode()).iloc[-1, 1] == "好瓜"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["007", "12", "9"], ["007", "12", "9"]),
        (["2", "3", "5more", "5more"], ["2", "3", "5more", "5more"]),
        (["-1", "+2", "−3", "４"], [-1, 2, -3, 4]),
        (["1e3", ".5", "2."], [1000.0, 0.5, 2.0]),
        (["1,234.5", "2"], [1234.5, 2.0]),
        (["1.234,5", "1.000"], [1234.5, 1000.0]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["TRUE", "false"], [True, False]),
        (["$1,200", "-$5", "($7)", "$ -", "0"], [1200.0, -5.0, -7.0, np.nan, 0.0]),
        (["5%", "12.5 %", "N/A"], [5.0, 12.5, np.nan]),
        (["1.200,50 €", "3 €"], [1200.5, 3.0]),
        (["(8.5)", "2"], [-8.5, 2.0]),
        (["(1)", "(2)"], ["(1)", "(2)"]),
        (["23岁", "４０岁"], [23, 40]),
        (["￥1,200", "¥30"], [1200, 30]),
        (["1 day", "2 days"], [1, 2]),
        (["3A", "4A"], ["3A", "4A"]),
        (["1班", "2班"], ["1班", "2班"]),
        (["4th", "5th"], ["4th", "5th"]),
        (["1.13.10", "1.14.11"], ["1.13.10", "1.14.11"]),
        ([str(2**60 + 1), "?"], [2**60 + 1, np.nan]),
    ],
)
def test_what_a_column_holds(read, cells, values):
    assert repr(read("x;y\n" + "".join(f"{cell};a\n" for cell in cells))["x"].tolist()) == repr(values)


def test_a_workbook(read):
    rows = [["Fruit survey"], [], [None, "kind ", "weight", "count", "ripe"]]
    rows += [
        [None, "None", 0.5, 3, "yes"],
        [None, "NA", 1.25, "?", "no"],
        [],
        [None, "new kind", None, 12, "yes"],
    ]
    pd.testing.assert_frame_equal(read(workbook(data=rows), "t.xlsx"), EXPECTED)


def test_several_sheets(read):
    data = workbook(May=[["x", "y"], [1, "a"]], June=[["x", "y"], [2, "b"], [3, "b"]])
    with pytest.raises(ValueError, match=r"'June', 'May'.*sheet=\"June\""):
        read(data, "t.xlsx")
    assert read(data, "t.xlsx", sheet="June")["x"].tolist() == [2, 3]


def test_a_workbooks_dates_are_dates(read):
    table = read(
        workbook(s=[["day", "y"], [datetime(2024, 1, 2), "a"], [datetime(2024, 3, 4), "b"]]), "t.xlsx"
    )
    pd.testing.assert_frame_equal(table, read("day,y\n2024-01-02,a\n2024-03-04,b\n"))
    assert list(id3lit.fit(table).to_dict()["day"]) == ["<= 2024-02-02", "> 2024-02-02"]


def test_arff_keeps_the_declared_values_in_order(read):
    text = "% note\n@relation r\n@attribute 'the sky' {rain,'晴 天',snow}\n@attribute n real\n"
    text += "@attribute y {1,0}\n@data\n'晴 天',1.5,0\n?,?,1\n"
    table = read(text, "t.arff")
    assert table["the sky"].cat.categories.tolist() == ["rain", "晴 天", "snow"]
    assert table.iloc[0].tolist() == ["晴 天", 1.5, "0"] and table.iloc[1].isna().tolist() == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("text", ["young\tsoft\nold\tsoft\nyoung\tno lenses\n", "0,1\n1,1\n2,0\n"])
def test_a_first_row_that_looks_like_data(read, text):
    with pytest.warns(UserWarning, match="header=True"):
        guessed = read(text)
    assert (
        guessed.shape == (3, 2)
        and guessed.equals(read(text, header=False))
        and guessed.equals(read(text, header=None))
    )
    assert read(text, header=True).shape == (2, 2)


def test_a_first_row_with_many_holes_is_not_taken_for_a_title(read):
    assert read("a,,,\nb,1,2,x\nb,3,4,x\n", header=False).shape == (3, 4)


def test_a_stray_word_among_numbers_is_kept(read):
    text = "x,y\n1.5,a\n\nabout 3,b\n2,a\n"
    assert read(text)["x"].tolist() == read(text, text="x")["x"].tolist() == ["1.5", "about 3", "2"]
    assert read(text, missing="about 3")["x"].sum() == 3.5


def test_a_comma_with_two_readings(read):
    text = "x;y\n1,234;a\n5,678;b\n"
    with pytest.raises(ValueError, match=r"'1,234' in column 'x'.*decimal="):
        read(text)
    assert (read(text, decimal=",")["x"][0], read(text, decimal=".")["x"][0]) == (1.234, 1234)


@pytest.mark.parametrize(
    ("content", "name", "arguments", "message"),
    [
        (CLEAN + "a,1,2\n", "t.csv", {}, "Line 5 has 3 cells, but line 1 has 4"),
        (CLEAN + "a,1,2,no,more\n", "t.csv", {}, "Line 5 has 5 cells"),
        (CLEAN.replace(",no", ',"no'), "t.csv", {}, "Line 3 opens a quote"),
        pytest.param(
            "a,y\n" + "x" * 140_000 + ",p\n", "t.csv", {}, "Line 2 has a cell of over 131,072", id="long cell"
        ),
        (
            bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"),
            "t.xlsx",
            {},
            "password",
        ),
        ("young,no lenses\nold,soft\nyoung,soft\n", "t.csv", {}, "could be names or data"),
        ("a,y\np,1\nq,2\nTotal,7\n", "t.csv", {}, "Line 4.*may be a total"),
        ("shop,n,y\nDepot,0,a\nMarket,1,b\nTotal Garden,1,a\n", "t.csv", {}, "Line 4.*may be data"),
        ("shop,n,m\nDepot,0,3\nMarket,1,4\nTotal Garden,1,5\n", "t.csv", {}, "Line 4.*may be data"),
        ("town,y,\n" + "York,a,\nRome,b,\n" * 9 + "Portland, OR,a\n", "t.csv", {}, "Line 20 has 3 cells"),
        ("0,1,2\n0.5,0.25,1\n1.5,2.5,0\n", "t.csv", {}, "could be names or data"),
        ("city,pay,tier\nOslo,unknown,\n" + "York,5,a\nRome,7,b\n" * 5, "t.csv", {}, "Line 2.*header=True"),
        ("额,次,走\nSum,Calls,Left\n5,9,y\n3,4,n\n", "t.csv", {}, "Line 2.*second line of names"),
        ("weight,late\nkg,\n50,yes\n60,no\n", "t.csv", {}, "Line 2.*second line of names"),
        ("id,cycle,car\n,Response,Response\n" + "7,Yes,No\n9,No,Yes\n" * 4, "t.csv", {}, "Line 2.*delete it"),
        ("\n\n", "t.csv", {}, "empty"),
        (bytes(range(256)), "t.csv", {}, "not text"),
        ("色泽,y\n".encode("gbk"), "t.csv", {"encoding": "utf-8"}, "encoding="),
        (CLEAN, "t.csv", {"header": 0}, "header=0"),
        (CLEAN, "t.csv", {"sep": "::"}, "one character"),
        (CLEAN, "t.csv", {"text": "Kind"}, "text= names 'Kind'"),
        (CLEAN, "t.csv", {"sheet": "May"}, "sheet="),
        (CLEAN, "t.xlsx", {}, "not a whole xlsx"),
        (CLEAN, "t.xls", {}, "Save it as xlsx"),
        (CLEAN, "t.csv", {"skip": -1}, "skip=-1"),
        (CLEAN, "t.csv", {"skip": 9}, "empty after skip=9"),
        (CLEAN, "t.csv", {"date_order": "d"}, "date_order='d'"),
        ("@relation r\n@attribute a {x}\n@data\nx,x\n", "t.arff", {}, "line 4.*2 values"),
        ("@relation r\n@attribute a {x}\n@data\n'x\n", "t.arff", {}, "line 4.*quote"),
        ("@relation r\n@attribute a {x}\n@data\ny\n", "t.arff", {}, "not valid ARFF.*line 4"),
    ],
)
def test_bad_files(read, content, name, arguments, message):
    with pytest.raises(ValueError, match=message):
        read(content, name, **arguments)


def test_limits_on_size(read, tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(500 * 10**6 + 1)
    with pytest.raises(ValueError, match="limit of 500 MB"):
        id3lit.read_table(tmp_path / "big.csv")
    monkeypatch.setattr(disk, "LARGEST_FILE", 10**6)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2 * 10**6)
    with pytest.raises(ValueError, match="unpacked size is over the limit"):
        read(data.getvalue(), "t.xlsx")


def test_a_second_file_is_read_as_the_first_was(read):
    first = read("doors,code,flag,size,y\n2,1,TRUE,1.5,a\n5more,2,FALSE,2,b\n5more,2,FALSE,3,b\n")
    second = read("doors,code,flag,size,id\n2,2.0,true,7,007\n", like=id3lit.fit(first, categorical="code"))
    assert repr(second.to_dict("records")) == repr(
        [{"doors": "2", "code": 2, "flag": True, "size": 7, "id": "007"}]
    )


@quiet
@pytest.mark.parametrize("seed", range(60))
def test_round_trip(read, seed):
    table = random_table(seed, numbers=True, holes=seed % 2, awkward=True)
    table.columns = [name.replace("\n", " ") for name in table.columns]
    sep, encoding = ",;\t"[seed % 3], ["utf-8", "utf-8-sig", "utf-16", "utf-8"][seed % 4]
    quoting = csv.QUOTE_NONNUMERIC if seed % 5 == 0 else csv.QUOTE_MINIMAL
    text = table.to_csv(index=False, sep=sep, decimal="," if sep == ";" else ".", quoting=quoting)
    again = read(text.encode(encoding), header=True, decimal="," if sep == ";" else None)
    assert list(again.columns) == list(table.columns)
    assert again.astype(object).fillna("?").to_dict("list") == table.astype(object).fillna("?").to_dict(
        "list"
    )


def test_cells_merged_down_give_their_value_to_each_row(read):
    book, data = openpyxl.Workbook(), io.BytesIO()
    rows = [
        ["Sales"],
        ["region", "n", "y"],
        ["north", 1, "a"],
        [None, 2],
        [],
        ["south", 3, "b"],
        [None, 4, "b"],
    ]
    for row in rows:
        book.active.append(row)
    for cells in ["A1:C1", "A3:A5", "C3:C4"]:
        book.active.merge_cells(cells)
    book.save(data)
    assert read(data.getvalue(), "t.xlsx").fillna("?").to_dict("list") == {
        "region": ["north", "north", "south", "?"],
        "n": [1, 2, 3, 4],
        "y": ["a", "a", "b", "b"],
    }


def test_a_formula_gives_its_saved_value_or_is_refused(read):
    unsaved, saved = workbook(s=[["x", "y"], [1, "a"], ["=A2+1", "b"]]), io.BytesIO()
    asks_x, asks_z = (id3lit.fit({name: [1.5, 2.5], "y": ["a", "b"]}) for name in "xz")
    for like in (None, asks_x):
        with pytest.raises(ValueError, match=r"formulas in 'x' have never.*line 3.*Ctrl\+Shift\+F9"):
            read(unsaved, "t.xlsx", like=like)
    assert len(read(unsaved, "t.xlsx", like=asks_z)) == 2
    with zipfile.ZipFile(io.BytesIO(unsaved)) as source, zipfile.ZipFile(saved, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", source.read(name)))
    assert read(saved.getvalue(), "t.xlsx")["x"].tolist() == [1, 2]


def test_a_repeated_row_of_data_is_kept(read):
    with pytest.warns(UserWarning, match="read as data"):
        assert len(read("a,x\nb,x\na,y\n" * 4)) == 12


def test_group_headings_above_the_names(read):
    with pytest.warns(UserWarning, match="Line 2 is a second line of names"):
        table = read("person,,loan\nregion,job,approved\n" + "north,clerk,yes\nsouth,cook,no\n" * 4)
    assert (list(table), len(table)) == (["region", "job", "approved"], 8)


@pytest.mark.parametrize(
    ("text", "columns", "n"),
    [
        ("Sales,,,\nshop,2021,2022,left\nn,1,2,no\ns,4,5,yes\n", ["shop", "2021", "2022", "left"], 2),
        ("1yr,2yr,y\n1,2,a\n3,4,b\n", ["1yr", "2yr", "y"], 2),
        (",ok\nnorth,a\nsouth,b\nwest,b\n", ["column 1", "ok"], 3),
        ("+---+---+\n| x | y |\n+---+---+\n| a | b |\n+---+---+\n", ["x", "y"], 1),
    ],
)
def test_where_the_table_starts(read, text, columns, n):
    assert (list(read(text).columns), len(read(text))) == (columns, n)


def test_a_repeated_header_under_a_title(read):
    with pytest.warns(UserWarning, match="repeating the header.*line 5, 6"):
        table = read("Log,,\ntemp,wind,fire\n29,18,no\n31,14,yes\n" * 2)
    assert table.to_dict("list") == {"temp": [29, 31] * 2, "wind": [18, 14] * 2, "fire": ["no", "yes"] * 2}


@pytest.mark.parametrize(
    ("last", "message", "n"),
    [("Total,$30,1", "is left out", 2), ("合计,$30,", "is left out", 2), ("Total,,", "is left out", 2)],
)
def test_a_total(read, last, message, n):
    with pytest.warns(UserWarning, match=f"Line 4.*{message}"):
        assert len(read(f"shop,spend,left\nnorth,$10,0\nsouth,$20,5\n{last}\n")) == n


def test_na_among_numbers_and_among_text(read):
    table = read("age,owns,land,y\n23,no,NA,a\nNA,yes,DE,b\n41,NA,FR,a\n")
    assert table.isna().sum().tolist() == [1, 1, 0, 0]


def column_of(read, cells, **arguments):
    return read("x;y\n" + "".join(f"{cell};a\n" for cell in cells), **arguments)["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["sunny", "Rain", "Sunny", "Sunny"], ["Sunny", "Rain", "Sunny", "Sunny"]),
        (["basic", "ｂａｓｉｃ", "BASIC."], ["basic"] * 3),
        (["café", "cafe\u0301"], ["café"] * 2),
        (["Y", "y", "N"], ["Y", "Y", "N"]),
        (["1.5", "#DIV/0!", "2.5"], [1.5, "?", 2.5]),
        ([1, 2, 3, 5, 8, "<1", "8+"], [1, 2, 3, 5, 8, nextafter(1, 0), nextafter(8, 9)]),
        (["24:23", "9:05", "1:00:01"], [1463, 545, 3601]),
    ],
)
def test_what_is_mended_is_told_and_can_be_undone(read, cells, values):
    assert (column := column_of(read, cells)).astype(object).fillna("?").tolist() == values
    assert id3lit.describe(column.to_frame().assign(y="a")).loc["x", "note"]
    assert column_of(read, cells, text="x").tolist() == list(map(str, cells))


@pytest.mark.parametrize(
    "cells",
    [
        ["AA", "Aa", "aa"],
        ["AaBb", "aabb"],
        ["A", "a", "B"],
        ["AX 1", "FX 2", "KX 3", *map(str, range(500, 512))],
        ["1GB", "500MB"] * 3,
        ["mW", "MW", "kW"],
    ],
)
def test_text_that_is_meant(read, cells):
    assert column_of(read, cells).tolist() == cells


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/02/2024", "03/02/2024"], "'01/02/2024'.*more than one reading"),
        (["24/01/05", "25/02/06"], 'date_order="ymd" or date_order="dmy"'),
        (["HK$ 900", "HK$ 1.300"], "two readings.*decimal="),
        (["1,200 kg", "5 kg"], "two readings.*decimal="),
        (["1.200 €", "5 €"], "two readings.*decimal="),
        (["950", "1.200", "12.500"], "two readings.*decimal="),
    ],
)
def test_a_column_with_two_readings_is_refused(read, cells, message):
    with pytest.raises(ValueError, match=message):
        column_of(read, cells)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["130K", "60K"], [130, 60]),
        (["14MAR1952", "2jul58"], [datetime(1952, 3, 14), datetime(1958, 7, 2)]),
        (["03/14/52", "09/17/95"], [datetime(1952, 3, 14), datetime(1995, 9, 17)]),
        (["03/14/98", "09/17/03"], [datetime(1998, 3, 14), datetime(2003, 9, 17)]),
        (["7:05", "1:30 PM"], [time(7, 5), time(13, 30)]),
    ],
)
def test_more_notations(read, cells, values):
    assert column_of(read, cells).tolist() == values


@pytest.mark.parametrize(
    ("text", "table"),
    [
        (
            "c,ok\n'red','yes'\n'a, b','no'\nnan,'no'\n",
            {"c": ["red", "a, b", "?"], "ok": ["yes", "no", "no"]},
        ),
        ('a,y\n"u\n---\nv",p\nw,q\n', {"a": ["u\n---\nv", "w"], "y": ["p", "q"]}),
        ("n,n,n.1\n1,2,3\n", {"n": [1], "n.2": [2], "n.1": [3]}),
        (
            "Marks,,\n\nclub,1,ok\n" + "go,5,y\nart,2,n\n" * 2,
            {"club": ["go", "art"] * 2, "1": [5, 2] * 2, "ok": [*"ynyn"]},
        ),
        (("age,buy\n" + "20,是\n31,x\n" * 7).encode("gbk"), {"age": [20, 31] * 7, "buy": ["是", "x"] * 7}),
    ],
)
def test_files_that_mislead(read, text, table):
    assert read(text).fillna("?").to_dict("list") == table


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",X1,Y\nid,limit,late\n1,200,yes\n2,900,no\n", ["id", "limit", "late"]),
        ("id,Buy?,,Area\n,Fig,Kiwi,Response\n" + "7,Fig,,N\n9,,Kiwi,S\n" * 4, ["id", "Fig", "Kiwi", "Area"]),
        (
            "id,Taste,,,Price,,,Area\n,A,B,C,A,B,D,Response\n" + "7,1,2,3,4,5,6,N\n9,2,2,1,1,3,4,S\n",
            ["id", "Taste: A", "Taste: B", "C", "Price: A", "Price: B", "D", "Area"],
        ),
    ],
)
def test_two_lines_of_names_become_one(read, text, names):
    with pytest.warns(UserWarning, match="second line of names"):
        table = read(text)
    assert (list(table), len(table)) == (names, text.count("\n") - 2)


def test_a_trees_order_of_dates_holds(read):
    tree = id3lit.fit(read("sold,y\n13/01/2024,early\n25/11/2024,late\n"))
    assert tree.predict(read("sold\n11/02/2024\n02/11/2024\n", like=tree)).tolist() == ["early", "late"]
    with pytest.raises(ValueError, match="'01/13/2024' on line 3"):
        read("sold\n11/02/2024\n01/13/2024\n", like=tree)


def test_next_months_file_has_its_weights_and_any_case(read):
    text = "plan,wt,y\nMonthly,3,yes\nYearly,1,no\n"
    tree = id3lit.fit(read(text), weights="wt")
    assert tree.evaluate(read("plan,wt,y\nMONTHLY,3,Yes\nyearly,1,yes\n", like=tree)).accuracy == 0.75


def test_what_a_workbook_shows_is_what_is_read(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        sheet.write_row(0, 0, ["rate", "bill", "sum", "helper", "y"])
        for n, row in enumerate([[0.07, "351,46", 0, "h", "low"], [0.4, 12.125, 0, "i", "high"]], 1):
            sheet.write_row(n, 0, row)
            sheet.write(n, 0, row[0], percent)
        sheet.write_formula(1, 2, "=1+2", value=3)
        sheet.write_formula(2, 2, "=1+3", value=4)
        sheet.set_column(3, 3, options={"hidden": True})
    with pytest.warns(UserWarning) as told:
        table = read(data.getvalue(), "t.xlsx")
    assert table.astype(object).fillna("?").to_dict("list") == {
        "rate": [7, 40],
        "bill": [351.46, 12.125],
        "sum": [3, 4],
        "y": ["low", "high"],
    }
    assert "hidden: 'helper'" in str(told[0].message)
    tree = id3lit.fit(table, features="rate")
    assert tree.predict(read("rate\n10%\n50%\n", like=tree)).tolist() == ["low", "high"]


def ods(body):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="s">{body}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def test_an_ods_files_merged_cells_and_percentages(read):
    def cell(text, more=""):
        return (
            f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'
        )

    share = '<table:table-cell office:value-type="percentage" office:value="0.05"/>'
    rows = [
        cell("g") + cell("p"),
        cell("u", 'table:number-rows-spanned="2"') + share,
        "<table:covered-table-cell/>" + share,
    ]
    data = ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    assert read(data, "t.ods").to_dict("list") == {"g": ["u", "u"], "p": ["5%", "5%"]}


@pytest.mark.parametrize("column", [26, 16384])
def test_an_ods_file_with_a_space_in_a_far_corner_is_refused_by_its_cause(read, column):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    gap = '<table:table-cell table:number-columns-repeated="{}"/>'.format
    table = "".join(
        f"<table:table-row>{cell(a)}{cell(y)}{gap(16382)}</table:table-row>" for a, y in ("ay", "pu")
    )
    empty = f'<table:table-row table:number-rows-repeated="1048573">{gap(16384)}</table:table-row>'
    assert read(ods(table + empty), "t.ods").to_numpy().tolist() == [["p", "u"]]
    corner = f"<table:table-row>{gap(column - 1)}{cell(' ')}</table:table-row>"
    with pytest.raises(ValueError, match=f"row 1048576 and column {column}"):
        read(ods(table + empty + corner), "t.ods")


def test_arffs_weights_years_and_numbers(read):
    head = "@relation r\n@attribute n numeric\n@attribute d date dd/MM/yy\n@attribute y {a,b}\n@data\n"
    table = read(head + "0,01/02/60,a,{3}\n1,01/02/60,b\n" * 2, "t.arff")
    assert table["d"][0].year == 1960
    assert str(id3lit.fit(table)).splitlines()[:2] == ["y (a: 6, b: 2)", "├─ n <= 0.5 → a (a: 6)"]


def test_a_workbooks_hidden_sheet_and_its_text_cells(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet, hidden = book.add_worksheet(), book.add_worksheet("lists")
        for n, row in enumerate([["version", "n"], ["3.1", "7"], ["3.10", "8"], ["3.9", "9"]]):
            sheet.write_row(n, 0, row)
            hidden.write_row(n, 0, row[::-1])
        hidden.hide()
    assert read(data.getvalue(), "t.xlsx").to_dict("list") == {
        "version": ["3.1", "3.10", "3.9"],
        "n": [7, 8, 9],
    }
    assert list(read(data.getvalue(), "t.xlsx", sheet="lists")) == ["n", "version"]


def test_formulas_that_are_saved_as_zero(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for n, row in enumerate([["x", "y"], ["=1+1", "a"], [0, "b"]]):
            sheet.write_row(n, 0, row)
    with pytest.raises(ValueError, match=r"formulas in 'x' have never.*line 2"):
        read(data.getvalue(), "t.xlsx")


def test_arff_as_weka_reads_it(read):
    text = "% by hand\n@RELATION\tr\n@attribute\tn\tINTEGER % a count\n@attribute sky{sun, 'a,b %', none}\n"
    text += "@attribute day date \"dd/MM/yyyy 'at' HH:mm\"\n@attribute code numeric\n@data\n"
    text += "1.2\tsun\t'01/02/2024 at 08:30'\t07 % first\n?, 'a,b %', ?, 8\n{1 none, 2 ?}\n"
    table = read(text, "t.train", missing="none", text="code")
    assert table.astype(object).where(table.notna(), None).to_dict("list") == {
        "n": [1.2, None, 0],
        "sky": ["sun", "a,b %", None],
        "day": [datetime(2024, 2, 1, 8, 30), None, None],
        "code": ["07", "8", "0"],
    }


def test_an_open_ended_last_value_is_a_value(read):
    assert read("doors,y\n" + "2,a\n3,b\n4,a\n5more,b\n" * 3)["doors"].tolist()[:4] == [
        "2",
        "3",
        "4",
        "5more",
    ]


def test_a_second_line_with_no_gap_is_never_dropped(read):
    text = "age,pay,y\nrefused,refused,{}\n" + "20,5,no\n30,7,yes\n" * 5
    assert len(read(text.format("no"))) == len(read(text.format("maybe"), header=True)) == 11
    with pytest.raises(ValueError, match=r"Line 2.*second line of names.*header=True"):
        read("cycle,car\nResponse,Response\n" + "Yes,No\nNo,Yes\n" * 4)


def test_na_is_a_region_among_other_capitals(read):
    assert read("region,sales,y\nNA,1.5,a\nEMEA,NA,b\nAPAC,-,a\n").isna().sum().tolist() == [0, 2, 0]


@pytest.mark.parametrize(
    "text",
    [
        "x,1,2,3,4,5\ny,4.5,4.7,4.9,5.3,5.8\n",
        "Day,D1,D2,D3,D4,D5,D6\nSky,sun,sun,rain,rain,sun,rain\nPlay,no,no,yes,yes,no,yes\n",
    ],
)
def test_a_table_on_its_side(read, text):
    with pytest.raises(ValueError, match="on its side"):
        read(text)
    assert read("who,a,b,c,d,e,y\nAnn,1,2,3,4,5,no\nBo,5,3,1,2,2,yes\n").shape == (2, 7)


def test_a_stray_cell_beside_a_table(read):
    rows = [["x", "y"], *([n, "ab"[n % 2]] for n in range(9))]
    rows[4] += [None, 10]
    with pytest.warns(UserWarning, match="beside the table.*'10', first on line 5"):
        assert read(workbook(s=rows), "t.xlsx").shape == (9, 2)


def test_a_workbooks_errors_durations_zeros_and_text_numbers(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet, hours = book.add_worksheet(), book.add_format({"num_format": "[h]:mm"})
        sheet.write_row(0, 0, ["ratio", "took", "place", "rate", "y"])
        for n, (ratio, days, rate) in enumerate([(2, 0.25, 0), ("#DIV/0!", 1.25, "0.00"), (4, 2.5, 1.5)]):
            sheet.write_formula(n + 1, 0, f"=1/Z{n + 2}", value=ratio)
            sheet.write(n + 1, 1, days, hours)
            sheet.write_formula(n + 1, 2, "=ROW()-2", value=n)
            sheet.write_row(n + 1, 3, [rate, "abb"[n]])
    table = read(data.getvalue(), "t.xlsx")
    assert table.fillna(-1).to_dict("list") == {
        "ratio": [2, -1, 4],
        "took": [6 * 3600, 30 * 3600, 60 * 3600],
        "place": [0, 1, 2],
        "rate": [0, 0, 1.5],
        "y": list("abb"),
    }
    assert "#DIV/0!" in id3lit.describe(table).loc["ratio", "note"]
    assert id3lit.fit(table, features="took").to_dict() == {"took": {"<= 18:00:00": "a", "> 18:00:00": "b"}}


@pytest.mark.parametrize("corner", ["Z1048576", "XFD1048576"])
@pytest.mark.parametrize("stray", [" ", "x"])
def test_a_space_in_a_far_corner_costs_nothing_and_a_word_there_is_refused(read, corner, stray):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["shop", "share", "y"])
        sheet.merge_range("A2:A3", "north")
        sheet.write_column(1, 1, [0.05, 0.5], book.add_format({"num_format": "0%"}))
        sheet.write_column(1, 2, ["a", "b"])
        sheet.write(corner, stray)
    if stray == "x":
        with pytest.raises(ValueError, match="row 1048576"):
            read(data.getvalue(), "t.xlsx")
    else:
        assert read(data.getvalue(), "t.xlsx").to_numpy().tolist() == [["north", 5, "a"], ["north", 50, "b"]]


def test_arffs_dates_as_java_reads_them(read):
    text = "@relation r\n@attribute d date 'yyyy/MM/dd HH:mm:ss.S z'\n@attribute y {a,b}\n@data\n{1 b}\n"
    text += "'2024/03/01 08:00:00.5 PST',a\n'2024/03/01 08:00:00.250 GMT+08:00',a\n'2024/03/01 08:00:00.0 UTC',a\n"
    assert read(text, "t.arff")["d"].tolist() == [
        datetime(1970, 1, 1),
        datetime(2024, 3, 1, 16, 0, 0, 5000),
        datetime(2024, 3, 1, 0, 0, 0, 250_000),
        datetime(2024, 3, 1, 8),
    ]
    with pytest.raises(ValueError, match="does not suit the date"):
        read(text.replace("PST", "QQQ"), "t.arff")


def what_text_would_lose():
    """A workbook of numbers that look like thousands, Chinese Excel's dates, and versions."""
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["kg", "day", "version", "note", "y"])
        sheet.write_column(1, 0, [1.125, 2.25, 950])
        sheet.write_column(1, 1, [45300, 45340, 45380], book.add_format({"num_format": 31}))
        for column, cells in enumerate([["1.1", "1.10", "1.2"], ["'7", "'a' b", 'c "d"'], "aba"], 2):
            sheet.write_column(1, column, cells)
    return data.getvalue()


def test_what_text_would_lose(read):
    table = read(what_text_would_lose(), "t.xlsx")
    assert table["kg"].tolist() == [1.125, 2.25, 950] and table["day"][0] == datetime(2024, 1, 9)
    assert table["version"].tolist() == ["1.1", "1.10", "1.2"] and table["note"][0] == "'7"


def test_a_hidden_last_column_is_asked_about_unless_the_label_is_named(read):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for n, row in enumerate([["sky", "wind", "play"], *["pua", "qvb", "pvb"] * 2]):
            sheet.write_row(n, 0, row)
        sheet.set_column(2, 2, options={"hidden": True})
    with pytest.raises(ValueError, match=r"'play' is the last column.*hides it.*target=\"play\""):
        id3lit.fit(table := read(data.getvalue(), "t.xlsx"))
    assert id3lit.fit(table, "play").features == ["sky", "wind"] and id3lit.fit(table, "wind").features == [
        "sky"
    ]


def test_a_dash_that_is_a_missing_number_is_missing_in_text_too_but_for_a_sign(read):
    assert read("n,job,sign,y\n1.5,-,+,a\n-,cook,-,b\n2,cook,-,a\n").isna().sum().tolist() == [1, 1, 0, 0]
    assert read("n,job,y\n1.5,-,a\n2,cook,b\n").isna().sum().tolist() == [0, 0, 0]
