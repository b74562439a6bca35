"""A log with a row a turn, as a frame with a row a game.

Python says what each distinct value of a column means. Rust then sorts the rows into games.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from .._native import shown
from .._optional import require
from .._solver import Solver

if TYPE_CHECKING:
    import pandas as pd


def from_log(
    log: object,
    *,
    game: Hashable | list[Any] = "game",
    turn: Hashable = "turn",
    roll: Hashable = "roll",
    piece: Hashable = None,
    source: Hashable = None,
    solver: Solver | None = None,
) -> pd.DataFrame:
    """A frame indexed by game, from a log with a row a turn in any order.

    The log is a pandas, Polars or Arrow table, or a DuckDB relation, and the keywords name its
    columns. `game` may be a list of them. `turn` holds numbers that count up from 0 or 1, or
    times; with None, the rows are in order. Moves are given by `piece`, as letters or numbers, or
    by `source`, the squares moved from under the rules of `solver`.

    The frame has `dice`, `order` if moves are given, and `error`. A game with a repeated or skipped
    turn, or a bad roll or move, is missing, and `error` says why.

    >>> import pandas as pd
    >>> from_log(pd.DataFrame({"game": "x", "turn": [2, 1], "roll": [1, 5]}))["dice"].to_dict()
    {'x': '5 1'}
    """
    require("pandas", "from_log")
    from .games import read_games
    from .keywords import ColumnKeywords

    if piece is not None and source is not None:
        raise ValueError("piece= and source= both say which piece moved; pass only one of them")
    if solver is not None and not isinstance(solver, Solver):
        raise TypeError(f"solver={shown(solver)} is not a Solver; pass Solver(board)")
    keywords = ColumnKeywords(game, turn, roll, piece, source)
    return read_games(log, keywords, solver)
