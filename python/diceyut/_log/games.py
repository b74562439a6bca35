"""The steps from a log's columns to its frame of games."""

from __future__ import annotations

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._batch.frames import strings
from .._native import read_log, shown
from .._solver import CLASSIC, Solver
from .cells import Column
from .ids import number_games
from .moves import read_pieces, read_sources
from .rolls import read_rolls
from .tables import Names, select
from .turns import Numbered, Timed, read_turns, refuse_unreadable_turns


class Columns(NamedTuple):
    """What `read_log` takes."""

    game_count: int
    games: NDArray[np.uint32]
    turns: Numbered | Timed | None
    rolls: Column
    pieces: Column | None
    sources: Column | None


def read_games(log: object, names: Names, solver: Solver | None) -> pd.DataFrame:
    """Without a solver, rolls and letters need only suit some rules. Sources need the rules."""
    table = select(log, names)
    if names.turn is not None:
        refuse_unreadable_turns(table[names.turn])

    pieces = None
    sources = None
    if names.piece is not None:
        pieces = read_pieces(table[names.piece], solver)
    if names.source is not None:
        solver = solver or CLASSIC
        sources = read_sources(table[names.source], solver.board)
    rolls = read_rolls(table[names.roll], solver)
    games, index = number_games(table, names.game)
    turns = None if names.turn is None else read_turns(table[names.turn], games)
    found = read_log(Columns(len(index), games, turns, rolls, pieces, sources), solver or CLASSIC)

    error_offsets, _ = found["error"]
    is_missing = np.diff(error_offsets) > 0
    errors = strings(found["error"], pd.StringDtype(), ~is_missing)
    frame = {"dice": strings(found["dice"], pd.StringDtype(), is_missing)}
    if pieces is not None or sources is not None:
        frame["order"] = strings(found["order"], pd.StringDtype(), is_missing)
    frame["error"] = errors
    if 2 * is_missing.sum() > len(index):
        _warn_of_missing_games(errors, index, found["example"])
    return pd.DataFrame(frame, index, copy=False)


def _warn_of_missing_games(errors: Any, index: pd.Index[Any], example: int) -> None:
    count = len(errors) - errors.isna().sum()
    label = index[example : example + 1].tolist()[0]
    message = (
        f"most games are missing ({count:,} of {len(index):,}); the commonest cause is as in game"
        f" {shown(label)}: {errors[example]}"
    )
    if "more than once" in errors[example]:
        message += (
            ". If several games share an id, pass game= a list of columns that tell them apart"
        )
    warnings.warn(message, stacklevel=4)
