"""The steps from a log's columns to its frame of games."""

import warnings
from collections.abc import Hashable
from typing import Any

import numpy as np

from .._native import MAX_FACES, Solver, read_log, shown
from .._optional import is_from
from .._solver import CLASSIC
from .._tables.read import open_table
from .._tables.results import ResultColumn, Texts
from .cells import read_rolls
from .ids import GameIds, number_games
from .keywords import select_columns
from .moves import is_replayed, read_moves
from .turns import read_turns

# Skips `_warn_of_missing_games`, `read_games`, `from_log` and its wrapper, to reach the user's
# line.
_WARNING_STACK_LEVEL = 5


def read_games(log: object, game: Any, named: dict[str, Hashable], solver: Solver | None) -> Any:
    """The result of `from_log`. `named` maps keywords such as "roll" to their columns' names."""
    table = open_table(log)
    column_names = None if table is None else table.series_names()
    if table is None or column_names is None:
        raise _log_type_error(log)
    writer = table.writer("from_log")
    is_list = isinstance(game, list)
    id_columns, columns = select_columns(table, column_names, game if is_list else [game], named)
    if solver is None and is_replayed(columns):
        solver = CLASSIC

    # Without a solver the die is unknown, so any roll that some die could give is accepted.
    rolls = read_rolls(columns["roll"], MAX_FACES if solver is None else solver.faces)
    ids = number_games(id_columns)
    turns = read_turns(columns["turn"], ids.codes) if "turn" in columns else None
    moves = read_moves(columns, ids.codes, solver)
    found = read_log(ids.game_count, ids.codes, turns, rolls, moves)

    errors = Texts(*found["error"]).missing_if_empty()
    is_missing = np.diff(errors.offsets) > 0
    results: dict[str, ResultColumn] = {"dice": Texts(*found["dice"]).missing_where(is_missing)}
    if moves is not None:
        results["order"] = Texts(*found["order"]).missing_where(is_missing)
    results["error"] = errors
    frame = writer.keyed_by(ids.keys, multi_index=is_list).game_frame(results)
    missing_games = np.count_nonzero(is_missing)
    if missing_games > ids.game_count / 2:
        _warn_of_missing_games(int(missing_games), ids, errors, found["commonest_fault"])
    return frame


def _log_type_error(log: object) -> TypeError:
    if is_from(log, "polars", "LazyFrame"):
        return TypeError("log is a Polars LazyFrame; pass log.collect()")
    kind = f"{type(log).__module__}.{type(log).__name__}".removeprefix("builtins.")
    return TypeError(
        f"log has the type {kind}; pass a pandas DataFrame, a Polars or Arrow table, or a DuckDB"
        " relation"
    )


def _warn_of_missing_games(
    count: int, ids: GameIds, errors: Texts, commonest_fault: dict[str, Any]
) -> None:
    game = commonest_fault["first_game"]
    error = errors.utf8[errors.offsets[game] : errors.offsets[game + 1]].tobytes().decode()
    message = (
        f"most games are missing ({count:,} of {ids.game_count:,}); the commonest cause is as in"
        f" game {shown(ids.label(game))}: {error}"
    )
    if commonest_fault["is_repeated_turn"]:
        message += (
            ". If several games share an id, pass game= a list of columns that tell them apart"
        )
    warnings.warn(message, stacklevel=_WARNING_STACK_LEVEL)
