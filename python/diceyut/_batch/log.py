"""A log with a row a turn, as a frame with a row a game."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, classify, read_rolls, shown
from .._optional import is_from, require
from .frames import strings

if TYPE_CHECKING:
    import pandas as pd

_MOST_FACES = 20
_LETTERS = tuple("ABCDEFGHIJKL")

Numbers = NDArray[np.intp]


def from_log(
    log: pd.DataFrame,
    *,
    game: Hashable = "game",
    turn: Hashable = "turn",
    roll: Hashable = "roll",
    piece: Hashable = None,
) -> pd.DataFrame:
    """A frame indexed by game, from one with a row a turn in any order.

    The arguments name the log's columns.

    It has `dice`, `order` if `piece` names a column, and `error`. Turns count up from the log's
    lowest, 0 or 1. A game with a repeated or skipped turn, or a bad roll or piece, is missing, and
    `error` says why.

    >>> import pandas as pd
    >>> from_log(pd.DataFrame({"game": "x", "turn": [2, 1], "roll": [1, 5]}))["dice"].to_dict()
    {'x': '5 1'}
    """
    require("pandas", "from_log")
    import pandas as pd

    if not is_from(log, "pandas", "DataFrame"):
        raise TypeError(
            f"log is a {type(log).__module__}.{type(log).__name__}; pass a pandas DataFrame, as"
            " from to_pandas()"
        )
    games, labels = pd.factorize(_column(log, "game", game), sort=True)
    if (games < 0).any():
        raise DiceError(
            f"row {shown(log.index[games < 0].tolist()[0])}: the game is missing; name it, or drop"
            " the row"
        )
    sheet = _Sheet(games, len(labels))
    sheet.sort(_column(log, "turn", turn))
    texts = {"dice": sheet.dice(_column(log, "roll", roll))}
    if piece is not None:
        texts["order"] = sheet.orders(_column(log, "piece", piece))
    is_bad = sheet.errors != None  # noqa: E711
    columns = {name: strings(text, pd.StringDtype(), is_bad) for name, text in texts.items()}
    return pd.DataFrame(
        columns | {"error": pd.array(sheet.errors, "string")}, pd.Index(labels).rename(game)
    )


def _column(log: pd.DataFrame, option: str, name: Hashable) -> Any:
    """A column, or a level of the index."""
    count = sum(label == name for label in log.columns)
    if count == 1 or (not count and name is not None and name in log.index.names):
        return log[name] if count else log.index.get_level_values(log.index.names.index(name))
    known = ", ".join(map(shown, log.columns[:20]))
    raise ValueError(
        f"{option}={shown(name)} names {count or 'no'} columns of the log; choose one of {known}"
    )


class _Sheet:
    """The log's rows in the order of play, and the first error of each game.

    Each distinct value is read once.
    """

    def __init__(self, games: Numbers, count: int) -> None:
        self.games, self.lengths = games, np.bincount(games, minlength=count)
        self.starts = np.append(0, np.cumsum(self.lengths))
        self.errors = np.full(count, None, object)
        self.rows, self.first_turn = np.zeros(len(games), np.intp), 0

    def _blame(self, games: Numbers, message: Callable[[int], str]) -> None:
        """`message` is given the first position of each game in `games`."""
        for game, position in zip(*np.unique(games, return_index=True), strict=True):
            self.errors[game] = self.errors[game] or message(position)

    def sort(self, column: Any) -> None:
        codes, values = _distinct(column)
        turns = np.array([_turn(value) for value in values])[codes]
        bad = np.flatnonzero(turns < 0)
        self._blame(
            self.games[bad],
            lambda at: f"{shown(values[codes[bad[at]]])} is not a turn; count up from 0 or 1",
        )
        self.first_turn = int(turns[turns >= 0].min()) if len(bad) < len(turns) else 0
        if self.first_turn > 1:
            raise DiceError(
                f"the log's lowest turn is {self.first_turn}; number each game's turns from 0 or 1"
            )
        # A sound game fills each of its slots once. So a turn that falls outside them leaves one
        # empty.
        offsets = turns - self.first_turn
        inside = np.flatnonzero((offsets >= 0) & (offsets < self.lengths[self.games]))
        slots = self.starts[self.games[inside]] + offsets[inside]
        self.rows[slots] = inside
        times = np.bincount(slots, minlength=len(turns))
        repeated = "it is given more than once; keep one of its rows"
        self._blame_slots(
            times != 1, lambda slot: repeated if times[slot] else "it is skipped; add its row"
        )

    def _blame_slots(self, is_bad: NDArray[np.bool_], cause: Callable[[int], str]) -> None:
        slots = np.flatnonzero(is_bad)
        games = np.searchsorted(self.starts, slots, side="right") - 1
        turns = slots - self.starts[games] + self.first_turn
        self._blame(games, lambda at: f"turn {turns[at]}: {cause(slots[at])}")

    def _read(
        self, column: Any, word: Callable[[object], str | None], mend: str
    ) -> tuple[Numbers, list[str]]:
        """Each slot's index into a list of words. `word` gives None for a bad value."""
        codes, values = _distinct(column)
        codes, words = codes[self.rows], [word(value) for value in values]
        is_bad = np.array([word is None for word in words])[codes]
        self._blame_slots(is_bad, lambda slot: f"{shown(values[codes[slot]])} is not {mend}")
        return codes, [word or "" for word in words]

    def dice(self, column: Any) -> tuple[NDArray[np.int64], bytes]:
        codes, rolls = self._read(column, _roll, "a roll; use a whole number from 1 up")
        # Brackets keep a game of one roll, such as 12, from being read as two.
        words = [form.format(roll) for form in (" {}", "{}", "[{}]") for roll in rolls]
        codes[self.starts[:-1]] += len(rolls) * np.where(self.lengths == 1, 2, 1)
        return self._joined(codes, words)

    def orders(self, column: Any) -> tuple[NDArray[np.int64], bytes]:
        codes, letters = self._read(column, _letter, "a piece; use a letter from A to L")
        # The last rolls may be unplayed, but none before a move.
        is_played = np.array(list(map(bool, letters)))[codes]
        precedes_move = np.append(is_played[1:], False)[: len(codes)]
        precedes_move[self.starts[1:] - 1] = False
        self._blame_slots(
            precedes_move & ~is_played,
            lambda _: "the piece is missing, yet more follow; fill it in",
        )
        return self._joined(codes, letters)

    def _joined(self, codes: Numbers, words: list[str]) -> tuple[NDArray[np.int64], bytes]:
        ends = np.append(0, np.cumsum(np.array(list(map(len, words)))[codes], dtype=np.int64))
        return ends[self.starts], np.array(words, "S4")[codes].tobytes().translate(None, b"\0")


def _distinct(column: Any) -> tuple[Numbers, list[Any]]:
    """Each row's index into a list of values, of which the last is None."""
    import pandas as pd

    codes, values = pd.factorize(column)
    codes[codes < 0] = len(values)
    return codes, [*values.tolist(), None]


def _turn(value: Any) -> int:
    """Negative for what is no turn."""
    try:
        number = float(str(value))
    except ValueError:
        return -1
    return min(int(number), 1 << 40) if number.is_integer() else -1


def _roll(value: Any) -> str | None:
    try:
        return str(read_rolls([value], _MOST_FACES)[0])
    except (ValueError, TypeError):
        return None


def _letter(value: object) -> str | None:
    letter = (
        ""
        if classify(str(value)) == "missing"
        else unicodedata.normalize("NFKC", str(value)).strip().upper()
    )
    return letter if letter in ("", *_LETTERS) else None
