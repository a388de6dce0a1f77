"""Learn, teach and use ID3 decision trees.

The names in `__all__` are public. So are the two estimators of `id3lit.sklearn`, and four functions of the chapters:
`core.build.id3`, `core.show.to_dict`, `core.show.to_text` and `core.predict.predict`. Everything else is the
book's working code, and may change from one release to the next.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import datasets as datasets
    from .checker.feedback import check as check
    from .exercises.sheets import exercise as exercise
    from .explorers.stepping import explore as explore
    from .language.messages import set_language as set_language
    from .library.evaluation import evaluate as evaluate
    from .library.evaluation import pruning_path as pruning_path
    from .library.fitting import describe as describe
    from .library.fitting import fit as fit
    from .library.fitting import read_table as read_table
    from .library.measures import conditional_entropy as conditional_entropy
    from .library.measures import entropy as entropy
    from .library.measures import gain_ratio as gain_ratio
    from .library.measures import gains as gains
    from .library.measures import gini as gini
    from .library.measures import information_gain as information_gain
    from .library.model import DecisionTree as DecisionTree
    from .library.model import load as load
    from .library.model import read_tree as read_tree
    from .library.segments import report as report
    from .working.paths import splits as splits
    from .working.solutions import solution as solution
    from .working.steps import steps as steps

__version__ = "1.1.0"

_NAMES = {
    "language.messages": ["set_language"],
    "checker.feedback": ["check"],
    "exercises.sheets": ["exercise"],
    "explorers.stepping": ["explore"],
    "working.solutions": ["solution"],
    "working.steps": ["steps"],
    "working.paths": ["splits"],
    "library.evaluation": ["evaluate", "pruning_path"],
    "library.segments": ["report"],
    "library.measures": ["conditional_entropy", "entropy", "gain_ratio", "gains", "gini", "information_gain"],
    "library.model": ["DecisionTree", "load", "read_tree"],
    "library.fitting": ["describe", "fit", "read_table"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted([*_HOMES, "datasets"])


def __getattr__(name: str) -> Any:
    """Import a name when it is first used, so that the chapters' code and the web page need no pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'id3lit' has no attribute {name!r}")
    module = import_module(f".{_HOMES.get(name, name)}", __name__)
    return globals().setdefault(name, getattr(module, name) if name in _HOMES else module)


def __dir__() -> list[str]:
    return __all__
