"""A log with a row for each turn, as a frame with a row for each game.

Python says what each distinct value of a column means. Rust then sorts the rows into games.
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
    """A frame with a row for each game, from a log with a row for each turn, in any order.

    The log is a pandas, Polars or Arrow table, or a DuckDB relation, and the keywords name its
    columns. `game` may be a list of them. `turn` holds numbers that count up from 0 or 1, or
    times; with None, the rows are in order. A move is given by its `piece`, as a letter or a
    number, by the squares `source` and `target`, by its `points`, or by several of these. With any
    but `piece`, each game is replayed by the rules of `solver`, and all that is given is checked.

    The frame has `dice`, `order` if moves are given, and `error`. A game with a repeated or skipped
    turn, or a bad roll or move, is missing, and `error` says why. The ids are its index, or for a
    Polars log, the leading columns of a Polars frame.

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
