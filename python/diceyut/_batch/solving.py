"""The batch methods that are given only dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _native
from .._native import DiceError, Solver
from . import frames
from .columns import is_polars_1
from .session import Options, Session

if TYPE_CHECKING:
    import pandas as pd

_MASK_WARNING = (
    "some scores are masked, and Polars 1 drops the mask and shows them as 0;"
    " make the column with pl.Series(scores.tolist(), dtype=pl.Int64)"
)


def best_scores(solver: Solver, games: object, options: Options) -> Any:
    with Session(solver, options) as session:
        source = session.open(games)
        answers = session.run(source, _native.best_scores)
        scores = answers.columns["score"]
        if source.labels is not None:
            return frames.series(scores, answers.absent, source.labels)
        if options.errors == "coerce":
            if is_polars_1(games) and answers.absent.any():
                session.warn(_MASK_WARNING)
            return np.ma.MaskedArray(scores, answers.absent)
        if answers.absent.any():
            place = source.place(int(answers.absent.argmax()))
            cure = "drop it, or use errors='coerce' for a masked array"
            raise DiceError(f"{place}: the game is missing or blank; {cure}")
        return scores


def game_lines(
    solver: Solver,
    games: object,
    options: Options,
    *,
    player: str,
    turns: int | None = None,
    weights: list[float] | None = None,
) -> pd.DataFrame:
    with Session(solver, options) as session:
        source = session.open(games)
        answers = session.run(source, _native.game_lines, player, turns, weights)
        return frames.by_game(answers, source.labels, session.tick)


def best_moves(solver: Solver, games: object, options: Options) -> pd.DataFrame:
    with Session(solver, options) as session:
        source = session.open(games)
        answers = session.run(source, _native.best_moves, frames.are_names_arrow())
        return frames.by_move(answers, source.labels, solver, session.tick)
