"""A pattern's highest and lowest games, as a DataFrame."""

from __future__ import annotations

from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import LimitError, extreme_games, position_count
from .._show.text import counted, spaced
from .games import PatternGames

GoalName = Literal["highest", "lowest"]

# Solving one game costs about as much as numbering and valuing so many positions.
_POSITIONS_PER_GAME = 50
# Searching for one of the wanted games costs about as much as listing so many.
_LISTED_PER_WANTED = 20
# Where the positions do not fit, up to so many games are listed instead.
_MOST_LISTED = 1 << 20
# A score, its cost, and what sorting them takes.
_BYTES_PER_LISTED = 32
# A row of the frame holds its rolls, two strings and the frame's copies of those. Part of that
# grows with the game.
_ROW_BYTES = 200
_ROW_BYTES_PER_ROLL = 8


def extreme_frame(games: PatternGames, goal: GoalName, wanted: int) -> pd.DataFrame:
    bytes_per_row = _ROW_BYTES + _ROW_BYTES_PER_ROLL * games.turns
    if wanted * bytes_per_row > games.room:
        raise LimitError(
            f"a frame of the n {goal} games of {counted(games.turns, 'roll')} needs more than"
            f" memory_limit={games.solver.memory_limit} bytes; allow more memory, or use at most"
            f" n={games.room // bytes_per_row}"
        )
    dice = _extreme_dice(games, goal, wanted)
    return games.charged(lambda: _frame(games, dice), wanted * bytes_per_row)


def _extreme_dice(games: PatternGames, goal: GoalName, wanted: int) -> NDArray[np.uint8]:
    """By listing or by searching, whichever is quicker and fits."""
    games_that_fit = games.room // _BYTES_PER_LISTED
    listing_fits = games.count <= games_that_fit
    listing_is_quicker = games.count <= _search_cost(games, wanted)
    if not (listing_fits and listing_is_quicker):
        try:
            rolls = extreme_games(games.solver, games.rolls, goal, wanted)
            return np.frombuffer(rolls, np.uint8).reshape(wanted, games.turns)
        except LimitError as refusal:
            # The search has no room. If the games are few enough, they are listed after all.
            most_games = min(_MOST_LISTED, games_that_fit)
            if games.count > most_games:
                most_open = counted(games.most_open_rolls(most_games), "roll")
                raise LimitError(f"{refusal}, or leave at most {most_open} open") from None
    return games.listing(lambda: _by_listing(games, goal, wanted), _BYTES_PER_LISTED)


def _search_cost(games: PatternGames, wanted: int) -> float:
    """About how many games could be listed in the time of a search."""
    positions = position_count(games.solver, games.turns)
    numbering = min(positions / _POSITIONS_PER_GAME, _MOST_LISTED)
    searching = wanted * _LISTED_PER_WANTED
    return max(numbering, searching)


def _by_listing(games: PatternGames, goal: GoalName, wanted: int) -> NDArray[np.uint8]:
    scores = games.best_scores()
    costs = -scores if goal == "highest" else scores
    cutoff = np.partition(costs, wanted - 1)[wanted - 1]
    # Lower rolls have lower numbers, so ties stay in their order.
    better = np.flatnonzero(costs < cutoff)
    better = better[np.argsort(costs[better], kind="stable")]
    tied = np.flatnonzero(costs == cutoff)[: wanted - len(better)]
    return games.dice(np.concatenate([better, tied]))


def _frame(games: PatternGames, dice: NDArray[np.uint8]) -> pd.DataFrame:
    frame = games.solver.analyze(dice)[["score", "order"]]
    # As in `from_log`, brackets keep a game of one roll, such as 12, from being read as two.
    form = "[{}]" if games.turns == 1 else "{}"
    texts = [form.format(spaced(row.tolist())) for row in dice]
    frame.insert(0, "dice", pd.Series(texts, dtype="string"))
    return frame
