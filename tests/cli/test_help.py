"""--help and --version."""

import re

import pytest
from wcwidth import wcswidth

import id3lit
from id3lit.cli.flags import FLAGS, flag
from id3lit.command import main
from id3lit.language.messages import catalogue


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def printed(line):
        with pytest.raises(SystemExit, match="0"):
            main(line.split())
        return capsys.readouterr().out

    return printed


def test_the_version(printed):
    assert printed("--version") == f"id3lit {id3lit.__version__}\n"


def test_every_flag_has_chinese_help_and_no_other_does():
    names = {name for flags in FLAGS.values() for name in flags}
    titles = {f"title_{title}" for title in [*FLAGS, "general"]}
    assert set(catalogue("help", "zh")) == {*catalogue("help", "en"), *names, *titles}


@pytest.mark.parametrize("line", ["--help --lang zh", "--lang=zh loan -h"])
def test_the_help_is_in_chinese_and_fits_the_terminal(printed, line):
    chinese, english = printed(line), printed("--help")
    assert chinese.startswith("用法") and english.startswith("usage") and not re.search("[一-龥]", english)
    assert all(flag(name) in chinese for flags in FLAGS.values() for name in flags) and " the " not in chinese
    assert max(map(wcswidth, chinese.partition("示例")[0].splitlines())) <= 80


def test_a_bad_flag_is_refused_in_the_language_that_was_asked_for(capsys):
    assert main(["loan", "--depht", "2", "--lang", "zh"]) == 2
    assert "命令有误" in capsys.readouterr().err
