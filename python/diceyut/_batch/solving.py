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
    """A Series for pandas, and otherwise an array, which is masked with errors="coerce"."""
    with Session(solver, options) as session:
        source = session.open(games)
        result = session.run(source, _native.best_scores)
        scores = result.columns["score"]
        if source.labels is not None:
            return frames.series(scores, result.absent, source.labels)
        if options.errors == "coerce":
            if is_polars_1(games) and result.absent.any():
                session.warn(_MASK_WARNING)
            return np.ma.MaskedArray(scores, result.absent)
        if result.absent.any():
            first_absent = int(result.absent.argmax())
            place = source.place(first_absent)
            hint = "drop it, or use errors='coerce' for a masked array"
            raise DiceError(f"{place}: the game is missing or blank; {hint}")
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
        result = session.run(source, _native.game_lines, player, turns, weights)
        return frames.by_game(result, source.labels, session.tick)


def best_moves(solver: Solver, games: object, options: Options) -> pd.DataFrame:
    with Session(solver, options) as session:
        source = session.open(games)
        result = session.run(source, _native.best_moves, frames.wants_names_as_text())
        return frames.by_move(result, source.labels, solver, session.tick)
