"""An option is declared once, and everything that takes options agrees with that."""

import inspect
import pydoc

import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from mypy import api

import id3lit
from id3lit.cli.flags import parser
from id3lit.engine.settings import OPTIONS
from id3lit.sklearn import ID3Classifier

TAKERS = ["fit", "gains", "steps", "solution", "explore", "check", "evaluate", "pruning_path"]


@pytest.mark.parametrize("name", TAKERS)
def test_the_options_are_in_the_signature_and_the_help(name, tennis):
    function = getattr(id3lit, name)
    parameters = inspect.signature(function).parameters
    assert all(parameters[option].kind is inspect.Parameter.KEYWORD_ONLY for option in OPTIONS)
    assert "min_branch_rows" in pydoc.render_doc(function)
    with pytest.raises(ValueError, match=r"no option 'maxdepth'. Try 'max_depth'"):
        function(tennis, maxdepth=1)


def test_the_defaults_in_the_signature_change_nothing(tennis):
    defaults = {name: inspect.signature(id3lit.fit).parameters[name].default for name in OPTIONS}
    assert str(id3lit.fit(tennis, **defaults | {"algorithm": "cart"})) == str(
        id3lit.fit(tennis, algorithm="cart")
    )


def test_tab_completes_an_option(tmp_path):
    shell, line = InteractiveShell(user_ns={"fit": id3lit.fit}, ipython_dir=str(tmp_path)), "fit(table, min_b"
    with provisionalcompleter():
        assert "min_branch_rows=" in [found.text for found in shell.Completer.completions(line, len(line))]


def test_a_type_checker_knows_the_options(tmp_path):
    calls = [f"id3lit.{name}([], {option})" for name in TAKERS for option in ("max_depth=2", "max_depth=2.5")]
    (tmp_path / "calls.py").write_text("\n".join(["import id3lit", *calls]))
    report = api.run([str(tmp_path / "calls.py")])[0]
    assert report.count('"max_depth"') == report.count("error:") == len(TAKERS)


def test_the_command_and_the_adapter_have_every_option():
    assert set(OPTIONS) - {"columns"} <= {action.dest for action in parser()._actions}
    defaults = {name: inspect.signature(id3lit.fit).parameters[name].default for name in OPTIONS}
    del (
        defaults["columns"],
        defaults["counts"],
        defaults["classes"],
        defaults["weights"],
        defaults["class_weights"],
    )
    own = {"progress": True, "class_weight": None, "min_weight_fraction_leaf": 0}
    assert ID3Classifier().get_params() == defaults | own
