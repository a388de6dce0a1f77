"""Messages are data: both languages hold the same, and every remedy works when it is pasted."""

import ast
import pickle
import re
import shlex
import warnings
from pathlib import Path
from string import Formatter

import pytest

import id3lit
from id3lit.cli.flags import as_flag
from id3lit.command import main
from id3lit.engine.criteria import CRITERIA
from id3lit.language.messages import LANGUAGES, Refusal, Setting, Spoken, as_argument, catalogue
from id3lit.page.fields import option_fields
from id3lit.read.reading import Reading


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_two_languages_have_the_same_messages():
    english, chinese = catalogue("messages", "en"), catalogue("messages", "zh")
    assert {key: blanks(text) for key, text in english.items()} == {
        key: blanks(text) for key, text in chinese.items()
    }


def test_every_message_that_the_code_raises_has_its_words_and_its_values():
    seen = 0
    for path in Path("id3lit").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            made = isinstance(call, ast.Call) and getattr(call.func, "id", "") in (
                "Refusal",
                "warn",
                "Message",
                "tell",
            )
            if made and isinstance(key := call.args[0], ast.Constant):
                texts = [
                    text
                    for name, text in catalogue("messages", "en").items()
                    if re.fullmatch(f"{key.value}(_python|_command)?", name)
                ]
                given = {keyword.arg for keyword in call.keywords}
                needed = {name for text in texts for name in blanks(text) if name[0] != "="}
                assert texts and (None in given or needed <= given), (path, key.value)
                seen += 1
    assert seen > 200


def test_the_language_is_chosen_for_a_call_or_for_good(tennis):
    with pytest.raises(ValueError, match="不在表中"):
        id3lit.solution(tennis, ignore="x", lang="zh")
    assert id3lit.fit(tennis).rules(lang="zh")["conditions"][1] == "Outlook 为 Sunny，且 Humidity 为 High"
    id3lit.set_language("zh")
    try:
        assert "交叉验证" in str(id3lit.evaluate(tennis)) and "Cross" in str(
            id3lit.evaluate(tennis, lang="en")
        )
        with pytest.raises(ValueError, match="不在表中"):
            id3lit.fit(tennis, "x")
    finally:
        id3lit.set_language("en")


def test_a_refusal_crosses_between_processes():
    assert str(pickle.loads(pickle.dumps(Refusal("no_weight", column="n")))).startswith("Every weight in 'n'")


ROWS = "".join(f"{'pq'[n % 2]},{'AB'[n % 2]}\n" for n in range(12))
FILES = {
    "counter": "the dose,a,y\n" + "".join(f"{n},{line}\n" for n, line in enumerate(ROWS.split())),
    "comma in a name": '"If so, where?",y\n1.5,A\n2.5,A\nnil,B\n',
    "dash in a name": "-x $HOME's,y\n1.5,A\n2.5,A\nnil,B\n",
    "decimal": "x;y\n1,500;A\n2,250;B\n",
    "dates": "d,y\n03/04/24,A\n05/04/24,B\n",
    "header": "young,no lenses\nold,soft\nyoung,soft\n",
    "no header": ROWS,
    "two headers": "a,y\nResponse,Response\n" + ROWS,
    "total": "a,n,y\np,10,A\nq,20,B\nTotal,7,A\n",
    "stray": "x,y\n1.5,A\n2.5,B\nnil,A\n",
    "strays": "x,y\n" + "".join(f"{n}.5,A\n" for n in range(12)) + "-<1,B\n>9 9,B\n",
    "units": "x,y\n5 kg,A\n10 g,B\n12 kg,A\n80 g,B\n",
    "counts": "a,y,count\np,A,3\nq,B,1\n",
    "NA": "a,y\np,NA\nq,EU\n",
    "names": "b,a,y\n"
    + "".join(f"{line},{name}\n" for line, name in zip(ROWS.split(), "abcdefghijkl", strict=True)),
    "marks": "a,y\n" + "p,12\nq,15\np,9\n" * 2,
    "on its side": "x,1,2,3,4,5\ny,4.5,4.7,5,6,8\n",
}


def first_message(action):
    with warnings.catch_warnings(action="error"):
        try:
            action()
        except Spoken as spoken:
            return spoken.message
    return None


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_every_remedy_works_when_it_is_pasted(text, tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(text, encoding="utf-8")

    def fit(**given):
        reading = {name: given.pop(name) for name in list(given) if name in Reading._fields}
        id3lit.fit(id3lit.read_table(path, **reading), **given)

    message = first_message(fit)
    remedies = [
        part for part in message.parts("en", "python") if isinstance(part, Setting) and part.value is not ...
    ]
    assert remedies
    for remedy in remedies:
        assert as_argument(remedy) in message.text()
        with warnings.catch_warnings(record=True, action="always") as caught:
            eval(f"fit({as_argument(remedy)})")
        assert message.key not in [w.message.message.key for w in caught]
        main([str(path)])
        before = capsys.readouterr().err.splitlines()[0]
        assert as_flag(remedy) in before
        assert main([str(path), *shlex.split(as_flag(remedy))]) == 0 and before not in capsys.readouterr().err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_criterion_has_its_phrases_and_its_caption(lang):
    phrases = {
        f"{own.measure}_{part}" for own in CRITERIA.values() for part in ("impurity", "remainder", "gain")
    }
    phrases |= {f"{part}_{name}" for name in CRITERIA for part in ("how", "task", "asked")}
    phrases |= {f"asked_of_all_{own.measure}" for own in CRITERIA.values()}
    wanted = {"phrases": phrases, "captions": {f"choice_{name}" for name in CRITERIA}}
    absent = [
        f"{key} in {kind}_{lang}.toml"
        for kind in wanted
        for key in wanted[kind] - catalogue(kind, lang).keys()
    ]
    assert not absent, "\n".join(sorted(absent))


def test_each_option_on_the_page_has_a_chinese_title_and_hint():
    keys = {f"{part}_{field.name}" for field in option_fields() for part in ("field", "help")}
    keys -= {"help_kinds", "help_algorithm"}  # these two have no hint
    assert not keys - catalogue("captions", "zh").keys(), "Add them to captions_zh.toml"
