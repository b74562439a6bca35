"""The batch methods that take only dice, and no orders."""

from typing import Any

import numpy as np

from .. import _native
from .._native import DiceError, Solver
from .._tables.results import Nullable
from .._types import Player
from . import frames
from .session import Options, Session


def best_scores(solver: Solver, games: object, options: Options) -> Any:
    """A Series for pandas and Polars. Otherwise an array, which is masked with errors="coerce"."""
    with Session(solver, options) as session:
        source = session.open(games)
        result = session.run(source, _native.best_scores)
        scores = result.columns["score"]
        table = source.table
        if table.index is not None or table.keys is not None:
            return table.writer("best_scores").scores(Nullable(scores, result.absent))
        if options.errors == "coerce":
            return np.ma.MaskedArray(scores, result.absent)
        if result.has_absent:
            place = source.place(int(result.absent.argmax()))
            hint = "drop it, or use errors='coerce' for a masked array"
            raise DiceError(f"{place}: the game is missing or blank; {hint}")
        return scores


def game_lines(
    solver: Solver,
    games: object,
    options: Options,
    *,
    method: str,
    player: Player,
    turns: int | None = None,
    weights: list[float] | None = None,
    seed: int = 0,
) -> Any:
    """The line of `player` in each game. `method` names the public method in an error message."""
    with Session(solver, options) as session:
        source = session.open(games)
        writer = source.table.writer(method)
        result = session.run(source, _native.game_lines, player, turns, weights, seed)
        return frames.game_frame(result, writer)


def best_moves(solver: Solver, games: object, options: Options) -> Any:
    with Session(solver, options) as session:
        source = session.open(games)
        writer = source.table.writer("best_moves")
        result = session.run(source, _native.best_moves, writer.needs_names_as_text())
        return frames.move_frame(result, writer, solver)
