"""A pattern's scores and odds, as Series."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import pattern_odds, roll_chances
from .games import Games

if TYPE_CHECKING:
    from .._solver import Player

_CHUNK_GAMES = 1 << 17
_SCORE_BYTES = 4


def score_series(games: Games) -> pd.Series[int]:
    def build() -> pd.Series[int]:
        scores = games.best_scores().astype(np.int64)
        return pd.Series(scores, _index(games), name="score", copy=False)

    # Each game has its score, that again as an int64, and a byte for each level of the index.
    return games.listing(build, _SCORE_BYTES + 8, bytes_a_roll=1)


def _index(games: Games) -> pd.Index[int]:
    names = [f"r{turn + 1}" for turn in games.open_turns]
    rolls = np.arange(1, games.solver.faces + 1, dtype=np.int64)
    if len(names) == 1:
        return pd.Index(rolls, name=names[0])
    return pd.MultiIndex.from_product([rolls.tolist()] * len(names), names=names)


def distribution(games: Games, weights: list[float] | None, player: Player) -> pd.Series[float]:
    if player != "best":
        odds = pd.Series(dict(pattern_odds(games.solver, games.rolls, weights, player)))
    elif len(games.open_turns) == games.turns:
        return games.solver.distribution(games.turns, weights=weights)
    else:
        chances = np.zeros(games.solver.faces)
        for roll, chance in roll_chances(games.solver.faces, weights):
            chances[roll - 1] = chance
        odds = games.listing(lambda: _best_odds(games, chances), _SCORE_BYTES)
    odds = odds[odds > 0].sort_index()
    odds.index = odds.index.astype(np.int64)
    return (odds / odds.sum()).rename("probability").rename_axis("score")


def _best_odds(games: Games, chances: NDArray[np.float64]) -> pd.Series[float]:
    """The games go a chunk at a time: one for each way that the first open rolls can fall."""
    last_rolls = games.most_open_rolls(_CHUNK_GAMES)
    openings = _sequence_chances(chances, len(games.open_turns) - last_rolls)
    endings = pd.Series(_sequence_chances(chances, last_rolls))
    chunks = games.best_scores().reshape(len(openings), len(endings))
    odds = pd.Series(dtype=float)
    for opening, scores in zip(openings, chunks, strict=True):
        odds = odds.add(opening * endings.groupby(scores).sum(), fill_value=0)
    return odds


def _sequence_chances(chances: NDArray[np.float64], rolls: int) -> NDArray[np.float64]:
    """The probability of each sequence of so many rolls, from the lowest up."""
    sequences = np.ones(1)
    for _ in range(rolls):
        sequences = np.outer(sequences, chances).ravel()
    return sequences
