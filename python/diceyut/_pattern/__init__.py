"""`Pattern`: all the games that fit some fixed rolls and some open ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _native
from .._native import DiceError
from .._optional import require
from .._show.text import counted
from .._weights import read_weights

if TYPE_CHECKING:
    import pandas as pd

    from .._solver import Solver
    from .._types import Player
    from .extremes import GoalName
    from .games import PatternGames

_CLASSIC_TURNS = 10


class Pattern:
    """All the games that fit some dice with open rolls. `Solver.pattern` makes one.

    It holds no answers: each question is worked out when it is asked.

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
            turns = len(rolls) if rolls else _CLASSIC_TURNS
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
        """The number of games."""
        return int(self._solver.faces ** self._rolls.count(None))

    def scores(self) -> pd.Series[int]:
        """The best score of each game, with an index level for each open roll.

        The level of the second roll is named r2, and holds the rolls themselves.
        """
        games = self._games("scores")
        from .answers import score_series

        return score_series(games)

    def distribution(
        self, *, weights: Iterable[float] | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """A Series from each final score to its exact probability, given the fixed rolls.

        The arguments are those of `Solver.distribution`. A blind player sees even a fixed roll
        only on its turn.
        """
        games = self._games("distribution")
        from .answers import distribution

        return distribution(games, read_weights(weights, games.solver.faces), player)

    def highest(self, n: int = 1) -> pd.DataFrame:
        """A DataFrame of dice, score and order for the `n` games with the highest best score.

        Ties go to the lower rolls, from the first.

        >>> Solver().pattern(turns=12).highest()["score"].tolist()
        [335]
        """
        return self._extremes("highest", n)

    def lowest(self, n: int = 1) -> pd.DataFrame:
        """A DataFrame of dice, score and order for the `n` games with the lowest best score.

        Ties go to the lower rolls, from the first.
        """
        return self._extremes("lowest", n)

    def _extremes(self, goal: GoalName, n: int) -> pd.DataFrame:
        wanted = min(_native.count("n", n, 1), self.count)
        games = self._games(goal)
        from .extremes import extreme_frame

        return extreme_frame(games, goal, wanted)

    def _games(self, method: str) -> PatternGames:
        """NumPy and pandas load only now."""
        require("pandas", method)
        from .games import PatternGames

        return PatternGames(self._solver, self._rolls)

    def _text(self) -> str:
        """The rolls up to the last fixed one."""
        return " ".join(map(_roll_text, self._rolls)).rstrip(" ?")


def _roll_text(roll: int | None) -> str:
    return "?" if roll is None else str(roll)
