"""`from_log`: converting a log with one row per turn to a frame with one row per game.

Python parses the distinct values of each column, and Rust then groups the rows into games.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from .._native import LimitError, shown
from .._solver import Solver
from .games import read_games

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from .._types import PolarsData


class _Keywords(TypedDict, total=False):
    game: Hashable | list[Any]
    turn: Hashable
    roll: Hashable
    piece: Hashable
    source: Hashable
    target: Hashable
    points: Hashable
    solver: Solver | None


@overload
def from_log(log: PolarsData, **keywords: Unpack[_Keywords]) -> pl.DataFrame: ...
@overload
def from_log(log: object, **keywords: Unpack[_Keywords]) -> pd.DataFrame: ...
def from_log(
    log: object,
    *,
    game: Hashable | list[Any] = "game",
    turn: Hashable = "turn",
    roll: Hashable = "roll",
    piece: Hashable = None,
    source: Hashable = None,
    target: Hashable = None,
    points: Hashable = None,
    solver: Solver | None = None,
) -> object:
    """Convert a log with one row per turn to a DataFrame with one row per game.

    The keywords from `game` to `points` name columns of the log. Give any of `piece`, `source`,
    `target` and `points` to read the moves too. With `source`, `target` or `points`, every game is
    replayed, and each row must agree with the replay.

    Args:
        log: A pandas, Polars or Arrow table, or a DuckDB relation. Its rows may be in any order.
        game: The column that identifies a game, or a list of columns that do so together.
        turn: The column of turn numbers, which count up from 0 or 1, or of times. Pass None if the
            rows are already in order.
        roll: The column of rolls.
        piece: The column with the piece that moved, as a letter or a number.
        source: The column with the square that the piece left.
        target: The column with the square that the piece reached.
        points: The column with the points that the move scored.
        solver: A `Solver` with the rules of the games. A replay defaults to the classic rules.

    Returns:
        A frame with the columns `dice`, `order` (if moves are given) and `error`. A game with a
        repeated or skipped turn, or with a bad roll or move, has missing dice, and `error` says
        why. A Polars log gives a Polars frame with the ids as its leading columns. Any other log
        gives a pandas frame indexed by the ids.

    Raises:
        DiceError: If the turns or the pieces are not numbered in a usable way, or it is unclear
            which game a row belongs to.
        TypeError: If `log` is not a table, its ids cannot be sorted, or a column holds lists.
        ValueError: If a keyword does not name exactly one column.
        LimitError: If the system runs out of memory.

    >>> import pandas as pd
    >>> from_log(pd.DataFrame({"game": "x", "turn": [2, 1], "roll": [1, 5]}))["dice"].to_dict()
    {'x': '5 1'}
    """
    if solver is not None and not isinstance(solver, Solver):
        raise TypeError(f"solver={shown(solver)} is not a Solver; pass Solver(board)")
    optional = {"turn": turn, "piece": piece, "source": source, "target": target, "points": points}
    named = {keyword: name for keyword, name in optional.items() if name is not None}
    try:
        return read_games(log, game, {**named, "roll": roll}, solver)
    except MemoryError as error:
        raise LimitError(
            "the log needs more memory than the system grants; read fewer games at a time"
        ) from error
