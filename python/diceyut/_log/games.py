"""The steps from a log's columns to its frame of games."""

from __future__ import annotations

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._batch.labels import label_at
from .._batch.texts import PackedTexts, strings
from .._native import read_log, shown
from .._solver import CLASSIC, Solver
from .cells import CodedColumn
from .ids import number_games
from .keywords import ColumnKeywords
from .moves import read_pieces, read_sources
from .rolls import read_rolls
from .tables import select
from .turns import NumberedTurns, TimedTurns, read_turns, refuse_unreadable_turns

# From `_warn_of_missing_games`, through `read_games` and `from_log`, to the user.
_STACK_TO_USER = 4


class LogColumns(NamedTuple):
    """What `read_log` takes."""

    game_count: int
    # Each row's game, from 0.
    games: NDArray[np.uint32]
    # None if the rows are in order.
    turns: NumberedTurns | TimedTurns | None
    rolls: CodedColumn
    pieces: CodedColumn | None
    sources: CodedColumn | None


def read_games(log: object, keywords: ColumnKeywords, solver: Solver | None) -> pd.DataFrame:
    """Without a solver, rolls and letters need only be within the limits of any rules."""
    if solver is None and keywords.source is not None:
        # Sources are replayed, so the rolls must then fit the classic die too.
        solver = CLASSIC
    replay_solver = solver or CLASSIC

    table = select(log, keywords)
    if keywords.turn is not None:
        refuse_unreadable_turns(table[keywords.turn])

    pieces = None
    if keywords.piece is not None:
        pieces = read_pieces(table[keywords.piece], solver)
    sources = None
    if keywords.source is not None:
        sources = read_sources(table[keywords.source], replay_solver.board)
    rolls = read_rolls(table[keywords.roll], solver)
    ids = number_games(table, keywords.game)
    turns = None
    if keywords.turn is not None:
        turns = read_turns(table[keywords.turn], ids.codes)

    columns = LogColumns(len(ids.labels), ids.codes, turns, rolls, pieces, sources)
    found = read_log(columns, replay_solver)
    has_moves = pieces is not None or sources is not None
    frame = _frame(found, ids.labels, has_moves=has_moves)
    if frame["error"].count() > len(frame) / 2:
        _warn_of_missing_games(frame, found["commonest_fault"])
    return frame


def _frame(found: dict[str, Any], labels: pd.Index[Any], *, has_moves: bool) -> pd.DataFrame:
    errors = PackedTexts(*found["error"])
    is_sound = errors.are_empty()
    is_missing = ~is_sound
    columns = {"dice": strings(PackedTexts(*found["dice"]), pd.StringDtype(), is_missing)}
    if has_moves:
        columns["order"] = strings(PackedTexts(*found["order"]), pd.StringDtype(), is_missing)
    columns["error"] = strings(errors, pd.StringDtype(), is_sound)
    return pd.DataFrame(columns, labels, copy=False)


def _warn_of_missing_games(frame: pd.DataFrame, commonest_fault: dict[str, Any]) -> None:
    first_game = commonest_fault["first_game"]
    errors = frame["error"]
    label = label_at(frame.index, first_game)
    message = (
        f"most games are missing ({errors.count():,} of {len(frame):,}); the commonest cause is as"
        f" in game {shown(label)}: {errors.iloc[first_game]}"
    )
    if commonest_fault["is_repeated_turn"]:
        message += (
            ". If several games share an id, pass game= a list of columns that tell them apart"
        )
    warnings.warn(message, stacklevel=_STACK_TO_USER)
