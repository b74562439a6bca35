"""An exact, fast solver for Dice Yut (Baekjoon 17825) and its variants.

>>> best_score("1 2 3 4 1 2 3 4 1 2")
190
>>> solve([1, 2, 3, 4, 1, 2, 3, 4, 1, 2]).order
'ABBBABAABA'

`best_scores` solves many games at once, `from_log` reads recorded ones, `Solver` analyses them on
any board, `explore` is a notebook widget, and `check` tests your own solution.
"""

from . import _methods, _native, _tracebacks, textbook
from ._native import (
    Board,
    BoardError,
    DiceError,
    Game,
    IllegalMoveError,
    LimitError,
    Move,
    Square,
    Step,
    Turn,
)
from ._solver import CLASSIC as _CLASSIC
from ._solver import Solver

__all__ = [
    "Advice",
    "Board",
    "BoardError",
    "DiceError",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "Option",
    "Pattern",
    "Player",
    "Report",
    "Solver",
    "Square",
    "Step",
    "Turn",
    "Verdict",
    "best_score",
    "best_scores",
    "check",
    "check_all",
    "explore",
    "from_log",
    "play",
    "solve",
    "textbook",
]
__version__: str = _native.VERSION

_methods.attach()

best_score = _CLASSIC.best_score
best_scores = _CLASSIC.best_scores
play = _CLASSIC.play
solve = _CLASSIC.solve


# To keep `import diceyut` quick, each of these names loads its module on first use.
_LAZY = {
    "Advice": "_rows",
    "Option": "_rows",
    "Pattern": "_pattern",
    "Player": "_types",
    "Report": "_check",
    "Verdict": "_rows",
    "check": "_check",
    "check_all": "_check",
    "from_log": "_log",
    "explore": "_show.widget",
}

# Type checkers treat this as `typing.TYPE_CHECKING`. Importing `typing` itself is slow.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._check import Report, check, check_all
    from ._log import from_log
    from ._pattern import Pattern
    from ._rows import Advice, Option, Verdict
    from ._show.widget import explore
    from ._types import Player
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'diceyut' has no attribute {name!r}")
        # This is `from .module import name`.
        module = __import__(_LAZY[name], globals(), fromlist=[name], level=1)
        value = getattr(module, name)
        if name.islower():
            value = _tracebacks.public(value)
            # Pickle must find the wrapper, not the wrapped function, under this name.
            value.__module__ = __name__
        return globals().setdefault(name, value)

    def __dir__() -> list[str]:
        return [*__all__, "__doc__", "__name__", "__version__"]


del TYPE_CHECKING
