"""A pattern's highest and lowest games, as a DataFrame."""

from __future__ import annotations

from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import LimitError, extreme_games, position_count
from .._show.text import counted, spaced
from .games import Games

Goal = Literal["highest", "lowest"]

# Solving one game costs about as much as numbering and valuing so many positions.
_POSITIONS_A_GAME = 50
# Searching for one of the wanted games costs about as much as listing so many.
_LISTED_A_WANTED = 20
# Where the positions do not fit, up to so many games are listed instead.
_MOST_LISTED = 1 << 20
# A score, its cost, and what sorting them takes.
_BYTES_A_LISTED = 32


def extreme_frame(games: Games, goal: Goal, wanted: int) -> pd.DataFrame:
    # Two strings, their copies in the frame, and the rolls.
    bytes_a_row = 200 + 8 * games.turns
    if wanted * bytes_a_row > games.room:
        raise LimitError(
            f"so many games of {counted(games.turns, 'roll')} need more than"
            f" memory_limit={games.solver.memory_limit} bytes; allow more memory, or use at most"
            f" n={games.room // bytes_a_row}"
        )
    dice = _extreme_dice(games, goal, wanted)
    return games.charged(lambda: _frame(games, dice), wanted * bytes_a_row)


def _extreme_dice(games: Games, goal: Goal, wanted: int) -> NDArray[np.uint8]:
    """By listing or by searching, whichever is quicker and fits."""
    fitting = games.room // _BYTES_A_LISTED
    if games.count > fitting or games.count > _search_cost(games, wanted):
        try:
            rolls = extreme_games(games.solver, games.rolls, goal, wanted)
            return np.frombuffer(rolls, np.uint8).reshape(wanted, games.turns)
        except LimitError as refusal:
            most_games = min(_MOST_LISTED, fitting)
            if games.count > most_games:
                most_open = games.most_open_rolls(most_games)
                raise LimitError(f"{refusal}, or leave at most {most_open} rolls open") from None
    return games.listing(lambda: _by_listing(games, goal, wanted), _BYTES_A_LISTED)


def _search_cost(games: Games, wanted: int) -> float:
    """About how many games could be listed in the time of a search."""
    positions = position_count(games.solver, games.turns)
    numbering = min(positions / _POSITIONS_A_GAME, _MOST_LISTED)
    return max(numbering, wanted * _LISTED_A_WANTED)


def _by_listing(games: Games, goal: Goal, wanted: int) -> NDArray[np.uint8]:
    scores = games.best_scores()
    costs = -scores if goal == "highest" else scores
    cutoff = np.partition(costs, wanted - 1)[wanted - 1]
    # Lower rolls have lower numbers, so ties stay in their order.
    better = np.flatnonzero(costs < cutoff)
    better = better[np.argsort(costs[better], kind="stable")]
    tied = np.flatnonzero(costs == cutoff)[: wanted - len(better)]
    return games.dice(np.concatenate([better, tied]))


def _frame(games: Games, dice: NDArray[np.uint8]) -> pd.DataFrame:
    frame = games.solver.analyze(dice)[["score", "order"]]
    # As in `from_log`, brackets keep a game of one roll, such as 12, from being read as two.
    form = "[{}]" if games.turns == 1 else "{}"
    texts = [form.format(spaced(row.tolist())) for row in dice]
    frame.insert(0, "dice", pd.Series(texts, dtype="string"))
    return frame
