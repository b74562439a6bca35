"""`Pattern`: all the games that fit some fixed rolls and some open ones."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import DiceError, LimitError, Solver
from ._optional import require
from ._show.text import counted
from ._tracebacks import public_methods
from ._weights import read_weights

if TYPE_CHECKING:
    import pandas as pd

    from ._types import Player, Weights

_CLASSIC_TURNS = 10


@public_methods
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
        require("pandas", "scores")
        import pandas as pd

        scores = _native.pattern_scores(self._solver, self._rolls)
        with _blaming_the_answer():
            return pd.Series(scores, self._index(), name="score", copy=False)

    def distribution(
        self, *, weights: Weights | None = None, player: Player = "best"
    ) -> pd.Series[float]:
        """A Series from each final score to its exact probability, given the fixed rolls.

        The arguments are those of `Solver.distribution`. Every player but the best sees even a
        fixed roll only on its turn.
        """
        require("pandas", "distribution")
        from ._odds import score_odds

        face_weights = read_weights(weights, self._solver.faces)
        return score_odds(_native.pattern_odds(self._solver, self._rolls, face_weights, player))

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

    def _extremes(self, method: str, n: int) -> pd.DataFrame:
        wanted = min(_native.count("n", n, 1), self.count)
        require("pandas", method)
        import pandas as pd

        highest = method == "highest"
        dice, scores, orders = _native.extreme_games(self._solver, self._rolls, wanted, highest)
        with _blaming_the_answer():
            columns = {
                "dice": pd.array(str(dice.data, "ascii").splitlines(), "string"),
                "score": pd.array(scores, "Int64"),
                "order": pd.array(str(orders.data, "ascii").splitlines(), "string"),
            }
            return pd.DataFrame(columns)

    def _index(self) -> pd.Index[int]:
        """A level for each open roll."""
        import pandas as pd

        names = [f"r{turn}" for turn, roll in enumerate(self._rolls, 1) if roll is None]
        rolls = list(range(1, self._solver.faces + 1))
        if len(names) == 1:
            return pd.Index(rolls, name=names[0])
        return pd.MultiIndex.from_product([rolls] * len(names), names=names)

    def _text(self) -> str:
        """The rolls up to the last fixed one."""
        return " ".join(map(_roll_text, self._rolls)).rstrip(" ?")


def _roll_text(roll: int | None) -> str:
    return "?" if roll is None else str(roll)


@contextmanager
def _blaming_the_answer() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LimitError(
            "the answer needs more memory than the system grants, though within memory_limit;"
            " leave fewer rolls open, or ask for fewer games"
        ) from None
