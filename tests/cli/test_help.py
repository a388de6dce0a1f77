"""--help and --version."""

import re

import pytest
from wcwidth import wcswidth

import id3lit
from id3lit.cli.flags import FLAGS, flag, parse
from id3lit.command import main
from id3lit.language.messages import catalogue


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def printed(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return printed


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"id3lit {id3lit.__version__}\n"


def test_every_flag_has_chinese_help_and_no_other_does():
    names = {name for flags in FLAGS.values() for name in flags}
    titles = {f"title_{title}" for title in FLAGS}
    assert set(catalogue("help", "zh")) == {*catalogue("help", "en"), *names, *titles}


@pytest.mark.parametrize(
    ("line", "start"), [("--help", "usage"), ("-h loan", "usage"), ("--lang=zh loan -h", "用法")]
)
def test_the_help_is_one_screen_whose_examples_parse(printed, line, start):
    lines = printed(line).splitlines()
    assert lines[0].startswith(start) and len(lines) <= 50 and max(map(wcswidth, lines)) <= 80
    examples = [re.split("  +", own)[1].split()[1:] for own in lines if own.startswith("  id3lit")]
    assert len(examples) > 15 and all(map(parse, examples[:-1]))
    assert {own[1] for own in examples if own[0] == "--help"} >= FLAGS.keys()


@pytest.mark.parametrize("topic", FLAGS)
def test_a_topic_has_its_flags_in_each_language(printed, topic):
    chinese, english = printed(f"--help {topic} --lang zh"), printed(f"--help {topic}")
    assert all(
        flag(name) in text for name in FLAGS[topic] for text in (chinese, english, printed("--help all"))
    )
    assert " the " not in chinese and not re.search("[一-龥]", english)
    assert max(map(wcswidth, chinese.splitlines())) <= 80


def test_columns_with_no_names_have_titles_and_one_class_is_not_classes(tmp_path, capsys):
    (file := tmp_path / "t.csv").write_text("sol,a,si\nsol,b,si\nlluvia,a,no\nlluvia,b,no\n")
    assert main([str(file), "--no-header"]) == 0
    out, err = capsys.readouterr()
    assert "column 1 = sol" in out and "Predicting 'column 3' as 2 classes" in err
    for name in ("1", "column 2"):
        assert main([str(file), "--no-header", "--target", name, "--ignore", "column 3"]) == 0
        assert capsys.readouterr().out.startswith("column 2 (")
    file.write_text("x,y\na,si\nb,si\n")
    assert main([str(file)]) == 0 and "as 1 class." in capsys.readouterr().err


def test_a_bad_flag_is_refused_in_the_language_that_was_asked_for(capsys):
    assert main(["loan", "--depht", "2", "--lang", "zh"]) == 2
    assert "命令有误" in capsys.readouterr().err
