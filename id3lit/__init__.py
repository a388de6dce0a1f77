"""Learn, teach and use ID3 decision trees.

The names in `__all__`, and `id3lit.sklearn.ID3Classifier`, are public. The modules below them are
the book's working code, and may change from one release to the next.
"""

from typing import TYPE_CHECKING, Any

from . import datasets
from .beyond.criteria import gain_ratio, gini
from .classroom.checker import check
from .classroom.exercises import exercise
from .classroom.solutions import solution
from .classroom.stepping import steps
from .core.conditional import conditional_entropy
from .core.gain import information_gain
from .core.uncertainty import entropy
from .library.model import DecisionTree, fit, gains, load
from .library.reading import read_table

if TYPE_CHECKING:
    from .classroom.growth import explore

__all__ = [
    "DecisionTree",
    "check",
    "conditional_entropy",
    "datasets",
    "entropy",
    "exercise",
    "explore",
    "fit",
    "gain_ratio",
    "gains",
    "gini",
    "information_gain",
    "load",
    "read_table",
    "solution",
    "steps",
]


def __getattr__(name: str) -> Any:
    """Import `explore`, and with it ipywidgets, only when it is asked for."""
    if name != "explore":
        raise AttributeError(f"module 'id3lit' has no attribute {name!r}")
    from .classroom.growth import explore

    return explore


def __dir__() -> list[str]:
    return __all__
