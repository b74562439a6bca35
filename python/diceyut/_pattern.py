"""`Pattern`: all the games in which some rolls are fixed and the others are open."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import CLASSIC_TURNS, DiceError, LimitError, Solver
from ._optional import require
from ._show.text import counted
from ._tracebacks import public_methods
from ._weights import read_weights

if TYPE_CHECKING:
    import pandas as pd

    from ._types import Player, Weights


@public_methods
class Pattern:
    """The set of games in which some rolls are fixed and the others may take any value.

    Create one with `Solver.pattern`. A pattern stores no results, so each method computes its
    answer when it is called.

    >>> Solver().pattern("5 ? 5").scores().to_dict()
    {1: 58, 2: 66, 3: 46, 4: 48, 5: 50}
    """

    __module__ = "diceyut"

    def __init__(self, solver: Solver, dice: Any = "", turns: int | None = None) -> None:
        rolls: list[int | None] = []
        is_blank = isinstance(dice, str) and not dice.strip()
        if not is_blank:
            rolls = _native.read_pattern(dice, solver.faces)
        if turns is None:
            turns = len(rolls) if rolls else CLASSIC_TURNS
        turns = _native.turns(turns)
        if turns < len(rolls):
            raise ValueError(
                f"turns={turns} is less than the pattern's {counted(len(rolls), 'roll')}; turns is"
                f" the length of the whole game, so use at least {len(rolls)}"
            )
        self._solver = solver
        self._rolls = rolls + [None] * (turns - len(rolls))
        if None not in self._rolls:
            raise DiceError(
                f"the pattern {_native.shown(dice)} has no open roll; write ? for one, or give the"
                " length of a longer game, as in pattern('5 5', turns=10)"
            )

    def __repr__(self) -> str:
        return f"{self._solver!r}.pattern({self._text()!r}, turns={len(self._rolls)})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._solver, self._text(), len(self._rolls))

    @property
    def count(self) -> int:
        """The number of games that match the pattern."""
        return int(self._solver.faces ** self._rolls.count(None))

    def scores(self) -> pd.Series[int]:
        """Return the best score of every matching game, as a pandas Series.

        The index has one level per open roll. A level is named after its turn, such as r2 for the
        second roll, and holds the values of that roll.
        """
        require("pandas", "scores")
        import pandas as pd

        scores = _native.pattern_scores(self._solver, self._rolls)
        with _memory_error_as_limit_error():
            return pd.Series(scores, self._index(), name="score", copy=False)

    def distribution(
        self, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """Return the exact probability of each final score, given the fixed rolls, as a Series.

        `weights` and `player` are as in `Solver.distribution`. Only the "best" player knows the
        fixed rolls in advance. The others see each roll on its turn.
        """
        require("pandas", "distribution")
        from ._odds import score_odds

        face_weights = read_weights(weights, self._solver.faces)
        return score_odds(_native.pattern_odds(self._solver, self._rolls, face_weights, player))

    def highest(self, n: int = 1) -> pd.DataFrame:
        """Return the `n` matching games with the highest best scores, highest first.

        The result is a pandas DataFrame with the columns dice, score and order. Games with equal
        scores are sorted by their dice, lowest first.

        >>> Solver().pattern(turns=12).highest()["score"].tolist()
        [335]
        """
        return self._extremes("highest", n)

    def lowest(self, n: int = 1) -> pd.DataFrame:
        """Return the `n` matching games with the lowest best scores, lowest first.

        The result is a pandas DataFrame with the columns dice, score and order. Games with equal
        scores are sorted by their dice, lowest first.
        """
        return self._extremes("lowest", n)

    def _extremes(self, method: str, n: int) -> pd.DataFrame:
        wanted = min(_native.count("n", n, 1), self.count)
        require("pandas", method)
        import pandas as pd

        highest = method == "highest"
        dice, scores, orders = _native.extreme_games(self._solver, self._rolls, wanted, highest)
        with _memory_error_as_limit_error():
            columns = {
                "dice": pd.array(str(dice.data, "ascii").splitlines(), "string"),
                "score": pd.array(scores, "Int64"),
                "order": pd.array(str(orders.data, "ascii").splitlines(), "string"),
            }
            return pd.DataFrame(columns)

    def _index(self) -> pd.Index[int]:
        """The index of `scores`, with one level per open roll."""
        import pandas as pd

        names = [f"r{turn}" for turn, roll in enumerate(self._rolls, 1) if roll is None]
        rolls = list(range(1, self._solver.faces + 1))
        if len(names) == 1:
            return pd.Index(rolls, name=names[0])
        return pd.MultiIndex.from_product([rolls] * len(names), names=names)

    def _text(self) -> str:
        """The pattern as text, without the open rolls at its end."""
        return " ".join(map(_roll_text, self._rolls)).rstrip(" ?")


def _roll_text(roll: int | None) -> str:
    return "?" if roll is None else str(roll)


@contextmanager
def _memory_error_as_limit_error() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LimitError(
            "the answer needs more memory than the system grants, though within memory_limit;"
            " leave fewer rolls open, or ask for fewer games"
        ) from None
