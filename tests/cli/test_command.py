import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter

import id3lit
from id3lit.command import main
from id3lit.datasets import load
from id3lit.language.messages import speaking


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("melons.csv").write_bytes(load("watermelon").to_csv(index_label="编号").encode("gbk"))

    def run(line):
        """The status, the output, and what is said but for a plain line on how the table was read."""
        status, (out, error) = main(line.split()), capsys.readouterr()
        return status, out, re.sub(r"id3lit: Predicting \S+ as \d+ classes.\n", "", error)

    return run


def rows_of(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_a_bundled_table(run, tennis):
    assert run("play_tennis") == (0, f"{id3lit.fit(tennis)}\n", "")


def test_one_line_says_how_the_table_was_read(run):
    status, _, error = run("melons.csv")
    assert (status, error) == (
        0,
        "id3lit: Predicting '好瓜' as 2 classes. Left out for only naming the rows: '编号'.\n",
    )
    assert run("melons.csv --ignore 编号") == (0, f"{id3lit.fit(load('watermelon'))}\n", "")
    wide = {f"question {n}": [0, 1, 1, 0] for n in range(80)} | {"y": list("abba")}
    pd.DataFrame(wide).to_csv("wide.csv", index=False)
    assert "and 77 more" in (error := run("wide.csv")[2]) and len(error) < 150


def test_kinds_and_the_description(run):
    Path("t.csv").write_text("dose,a=b,size,y\n1,7,L,p\n2,8,S,q\n3,7,M,q\n4,9,L,p\n")
    lines = [
        line.split()[:5] for line in run("t.csv --describe --kind a=b=category size=S,M,L")[1].splitlines()
    ]
    assert lines[1:] == [
        ["dose", "feature", "unclear", "4", "0"],
        ["a=b", "feature", "category", "3", "0"],
        ["size", "feature", "ordered", "3", "0"],
        ["y", "label", "category", "2", "0"],
    ]
    tree = run("t.csv --kind dose=id a=b=ignored --kind size=S,M,L")[1]
    assert re.findall(r"size = (\w)", tree) == ["S", "M", "L"]
    assert "'colour', which the table lacks" in run("t.csv --kind colour=id")[2]
    assert "'text' is no kind for 'size'" in run("t.csv --kind size=text")[2]


def test_a_users_own_column_of_predictions_is_kept(run):
    Path("t.csv").write_text("x,y\na,p\nb,q\n")
    Path("new.csv").write_text("x,prediction\na,mine\n")
    assert run("t.csv --predict new.csv")[1] == "x,prediction,prediction_\na,mine,p\n"


def test_predicted_means_keep_their_digits(run):
    Path("t.csv").write_text("x,y\na,1700000000.10\nb,1700000000.35\nc,0.123456\n")
    for flags, column in [("--predict t.csv", -1), ("--rules -", 2)]:
        means = [float(line.split(",")[column]) for line in run(f"t.csv {flags}")[1].splitlines()[1:]]
        assert means == [1700000000.10, 1700000000.35, 0.123456]


def test_a_code_that_a_workbook_pads_is_written_as_it_is_shown(run):
    with xlsxwriter.Workbook("new.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["zip", "x"])
        sheet.write(1, 0, 501, book.add_format({"num_format": "00000"}))
        sheet.write(1, 1, "a")
    Path("t.csv").write_text("x,y\na,p\nb,q\n")
    assert run("t.csv --predict new.xlsx")[1] == "zip,x,prediction\n00501,a,p\n"


def test_fitting_flags(run):
    flags = "--features 脐部,色泽 纹理 --classes 否 是 --algorithm c4.5 --confidence none --max-depth 2 --split binary"
    options = {"algorithm": "c4.5", "confidence": None, "max_depth": 2, "split": "binary"}
    tree = id3lit.fit(load("watermelon"), features=["脐部", "色泽", "纹理"], classes=["否", "是"], **options)
    assert run(f"melons.csv {flags}")[1] == f"{tree}\n"


def test_a_file_with_no_header(run):
    Path("codes.txt").write_text("1 0 7\n0 1 7\n0 2 8\n")
    Path("new.txt").write_text("0 8\n2 7\n")
    flags = "--no-header --target 0 --ignore 2 --categorical all --classes 0 1"
    assert run(f"codes.txt {flags}")[1].startswith("column 1 (0: 2, 1: 1)\n├─ column 2 = 0 → 1")
    assert (
        run("codes.txt --no-header --target 0 --categorical all --predict new.txt")[1]
        == "1,2,prediction\n0,8,1\n2,7,0\n"
    )


def test_every_output(run, tennis):
    flags = "--rules r.csv --sql t.sql --dialect hive --svg t.svg --dot t.dot --save t.json"
    flags += " --solution s.md --explorer e.html"
    assert run(f"play_tennis {flags} --lang zh")[0] == 0
    tree = id3lit.fit(tennis)
    with speaking("zh"):
        svg, dot = tree.to_svg(), tree.to_dot()
    texts = {
        name: Path(name).read_text(encoding="utf-8") for name in ["t.sql", "t.svg", "t.dot", "s.md", "e.html"]
    }
    assert texts == {
        "t.sql": tree.to_sql("hive") + "\n",
        "t.svg": svg,
        "t.dot": dot,
        "s.md": id3lit.solution(tennis, lang="zh").to_markdown(),
        "e.html": id3lit.explore(tennis, lang="zh").to_html(),
    }
    assert rows_of("r.csv")[1][:5] == ["1", "Outlook 为 Sunny，且 Humidity 为 High", "No", "3", "1.0"]
    assert run("t.json")[1] == f"{tree}\n"


def test_a_saved_tree_predicts_in_a_new_process_with_the_training_kinds(run):
    Path("cars.csv").write_text("doors,class\n2,small\n3,medium\n5more,large\n5more,large\n")
    Path("new.csv").write_text("id;doors\n007;3\n008;2\n")
    assert run("cars.csv --save cars.json")[0] == 0
    command = [sys.executable, "-m", "id3lit", "cars.json", "--predict", "new.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("id,doors,prediction\n007,3,medium\n008,2,small\n", "")


def test_written_cells_are_not_formulas(run):
    Path("t.csv").write_text("=who,n,y\n@cmd,-1.5,=1+1\n+x,-2,-2+3\n")
    assert run("t.csv --predict t.csv --output out.csv --rules rules.csv")[0] == 0
    assert rows_of("out.csv")[:2] == [["'=who", "n", "y", "prediction"], ["'@cmd", "-1.5", "'=1+1", "'=1+1"]]
    assert rows_of("rules.csv")[2][1:3] == ["'=who is +x", "'-2+3"]


def test_a_class_set(run):
    assert run("--exercises 4 --seed 10 --rows 8 --features 2 --lang zh --output week")[0] == 0
    sheets, keys = (sorted(Path("week", kind).iterdir()) for kind in ("sheets", "keys"))
    assert len({sheet.read_bytes() for sheet in sheets}) == len(keys) == 4
    assert keys[0].read_text(encoding="utf-8") == id3lit.exercise(10, 8, 2, "zh").solution.to_html()
    assert "already holds" in run("--exercises 1 --output week")[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Give a file"),
        ("absent.csv", "no file absent.csv"),
        (".", "Cannot read"),
        ("melons.csv --target x", "--target names 'x'"),
        ("melons.csv --max-depth deep", "should be a number"),
        ("melons.csv --max-depth -1", "--max-depth=-1 should be"),
        ("melons.csv --flavour", "unrecognized"),
        ("melons.csv --svg melons.csv", "already an input"),
        ("melons.csv --svg a --sql a", "already an input or an output"),
        ("melons.csv --svg nowhere/a.svg", "folder that exists"),
        ("play_tennis --svg a.svg --sql b.sql --dialect excel", "--dialect excel is unknown"),
        ("play_tennis --predict melons.csv", "needs 'Outlook'"),
        ("play_tennis --output x.csv", "goes with --predict"),
        ("t.json --max-depth 2", "needs the training table"),
        ("--exercises 3 --rows 2", "--rows 2 should be"),
        ("--exercises 0", "from 1 to 500"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(run, line, message):
    status, out, error = run(line)
    assert (status, out, error.count("\n")) == (2, "", 1) and message in error
    assert [path.name for path in Path().iterdir()] == ["melons.csv"]


def test_a_gap_does_not_add_decimals_to_the_other_numbers(run):
    Path("bills.csv").write_text("bill,left\n10.5,no\n80.5,yes\n")
    Path("new.csv").write_text("who,bill\na,-25\nb,\nc,90.25\n")
    assert run("bills.csv --predict new.csv")[1] == "who,bill,prediction\na,-25,no\nb,,no\nc,90.25,yes\n"


def test_a_missing_label_names_its_row_from_one_and_the_flag(run):
    Path("notes.csv").write_text("x,y,note\na,p,late\nb,q,\n")
    error = run("notes.csv")[2]
    assert "missing in row 2 (counting from 1)." in error and "--target" in error


@pytest.mark.parametrize(
    ("new", "out"),
    [
        (
            "code,city\n007,?\n,\nNA,New York\n+,Oslo\n",
            "code,city,prediction\n007,?,a\n,,a\nNA,New York,b\n+,Oslo,a\n",
        ),
        ("city\nNew York\n\nNew York\n\n", "city,prediction\nNew York,b\n,a\nNew York,b\n"),
        ("city;size\nOslo;-1.800,50\nOslo;big\n", 'city,size,prediction\nOslo,"-1.800,50",a\nOslo,big,a\n'),
    ],
)
def test_a_row_out_for_each_row_in_as_it_was_typed(run, new, out):
    Path("t.csv").write_text("city,size,y\nOslo,1.5,a\nOslo,2.5,a\nNew York,1.5,b\n")
    Path("new.csv").write_text(new)
    assert run("t.csv --predict new.csv") == (0, out, "")


def test_a_total_among_the_rows_to_predict_is_kept(run):
    Path("t.csv").write_text("shop,n,y\na,1.5,p\nb,2.5,q\n")
    Path("new.csv").write_text("shop,n\na,1\nb,2\nTotal,3\n")
    assert run("t.csv --features n --predict new.csv")[1].endswith("Total,3,q\n")


def test_it_says_what_it_wrote_and_what_it_changed(run):
    Path("t.csv").write_text("x,y\n=1,a\nb,c\n")
    error = run("t.csv --predict t.csv --output ~$t.csv --solution KEY.MD")[2]
    assert "would run '=1'" in error and "Wrote the predictions to ~$t.csv." in error
    assert "Wrote the solution to KEY.MD." in error and Path("KEY.MD").read_text(encoding="utf-8")[0] == "#"


def test_a_read_only_file_is_kept(run, tennis):
    Path("t.json").write_text("mine")
    Path("t.json").chmod(0o444)
    status, _, error = run("play_tennis --svg t.svg --save t.json")
    assert status == 2 and "read-only" in error and not Path("t.svg").exists()
    with pytest.raises(PermissionError):
        id3lit.fit(tennis).save("t.json")
    assert Path("t.json").read_text() == "mine"


def test_a_log_is_added_to_and_a_closed_pipe_is_no_error(run):
    command = [sys.executable, "-m", "id3lit", "play_tennis", "--dot", "/dev/stdout", "--sql", "/dev/stderr"]
    Path("log").write_text("before\n")
    with Path("log").open("a") as log:
        subprocess.run(command, stdout=log, stderr=log, check=True)
    assert re.match(r"(?s)before\nid3lit: Predicting.*\nCASE.*digraph", Path("log").read_text())
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*command[:6], "--svg", "t.svg"], stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0 and Path("t.svg").exists()


def test_a_reading_flag_with_no_effect(run):
    Path("t.arff").write_text("@relation r\n@attribute x {a,b}\n@attribute y {p,q}\n@data\na,p\nb,q\n")
    Path("new.csv").write_text("x;z\na;1\n")
    assert (
        "--sep has no effect" in run("play_tennis --sep ;")[2]
        and "--sep has no effect" in run("t.arff --sep ;")[2]
    )
    assert run("t.arff --sep ; --predict new.csv")[2] == ""


def test_a_warning_comes_before_the_work_and_survives_an_error(run):
    warning, error = run("melons.csv --sql - --dialect excel")[2].splitlines()
    assert "naming the rows" in warning and "excel" in error


def test_a_long_tree_is_shortened_only_on_a_terminal(run, monkeypatch):
    Path("t.csv").write_text("x,y\n" + "".join(f"{n * 7}.5,{'ab'[n % 2]}\n" for n in range(150)))
    assert run("t.csv")[1].count("\n") == 299
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    _, out, error = run("t.csv")
    assert out.count("\n") == 199 and "150 leaves" in error and "> tree.txt" in error
    assert run("play_tennis")[2] == ""


def test_an_interrupted_class_set_does_not_block_the_next(run, monkeypatch):
    real = Path.write_bytes

    def interrupted(path, text):
        if path.name == "sheet-002.html":
            raise KeyboardInterrupt
        real(path, text)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", interrupted)
        assert run("--exercises 2")[0] == 130
    assert run("--exercises 2")[0] == 0 and len(list(Path("exercises").rglob("*.html"))) == 7


@pytest.mark.parametrize(
    "flags",
    [
        "--rules a.ods",
        "--rules a.ods",
        "--svg a.png",
        "--solution a.PDF",
        "--sql a.csv",
        "--explorer a.json",
        "--dot a.txt",
        "--rules a.arff",
    ],
)
def test_no_output_replaces_another_kind_of_file(run, flags):
    Path(flags.split()[1]).write_text("mine")
    status, _, error = run(f"{flags} play_tennis")
    assert status == 2 and "another kind of file" in error and Path(flags.split()[1]).read_text() == "mine"


def test_labels_with_a_gap_stay_whole_numbers(run):
    Path("t.csv").write_text("size,grade\nsmall,1\nlarge,2\nhuge,\n")
    assert "THEN 1\n" in run("t.csv --drop-unlabelled --sql -")[1]


def test_messages_come_in_the_language_asked_for(run):
    assert "只是样本的编号" in run("melons.csv --lang zh")[2] and "找不到文件" in run("none.csv --lang zh")[2]
