"""A pattern's scores and odds, as Series."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import pattern_odds, roll_chances
from .games import PatternGames

if TYPE_CHECKING:
    from .._types import Player

# Grouping games by score takes memory that is not charged, so it goes so many games at a time.
_CHUNK_GAMES = 1 << 17
_SCORE_BYTES = 4
_INT64_BYTES = 8


def score_series(games: PatternGames) -> pd.Series[int]:
    def build() -> pd.Series[int]:
        scores = games.best_scores().astype(np.int64)
        return pd.Series(scores, _index(games), name="score", copy=False)

    # Each game has its score, that again as an int64, and a byte for each level of the index.
    return games.listing(build, _SCORE_BYTES + _INT64_BYTES, bytes_per_roll=1)


def _index(games: PatternGames) -> pd.Index[int]:
    names = [f"r{turn + 1}" for turn in games.open_turns]
    rolls = np.arange(1, games.solver.faces + 1, dtype=np.int64)
    if len(names) == 1:
        return pd.Index(rolls, name=names[0])
    return pd.MultiIndex.from_product([rolls.tolist()] * len(names), names=names)


def distribution(
    games: PatternGames, weights: list[float] | None, player: Player
) -> pd.Series[float]:
    if player == "best" and len(games.open_turns) == games.turns:
        return games.solver.distribution(games.turns, weights=weights)
    if player == "best":
        chances = _face_chances(games.solver.faces, weights)
        odds = games.listing(lambda: _best_odds(games, chances), _SCORE_BYTES)
    else:
        odds = pd.Series(dict(pattern_odds(games.solver, games.rolls, weights, player)))
    odds = odds[odds > 0].sort_index()
    odds.index = odds.index.astype(np.int64)
    return (odds / odds.sum()).rename("probability").rename_axis("score")


def _face_chances(faces: int, weights: list[float] | None) -> NDArray[np.float64]:
    """The probability of each roll, from 1 up."""
    chances = np.zeros(faces)
    for roll, chance in roll_chances(faces, weights):
        chances[roll - 1] = chance
    return chances


def _best_odds(games: PatternGames, chances: NDArray[np.float64]) -> pd.Series[float]:
    """The games go a chunk at a time: one for each way that the first open rolls can fall."""
    last_rolls = games.most_open_rolls(_CHUNK_GAMES)
    opening_chances = _sequence_chances(chances, len(games.open_turns) - last_rolls)
    ending_chances = pd.Series(_sequence_chances(chances, last_rolls))
    chunks = games.best_scores().reshape(len(opening_chances), len(ending_chances))
    odds = pd.Series(dtype=float)
    for opening_chance, scores in zip(opening_chances, chunks, strict=True):
        odds_after_opening = ending_chances.groupby(scores).sum()
        odds = odds.add(opening_chance * odds_after_opening, fill_value=0)
    return odds


def _sequence_chances(chances: NDArray[np.float64], rolls: int) -> NDArray[np.float64]:
    """The probability of each sequence of so many rolls, from the lowest up."""
    sequences = np.ones(1)
    for _ in range(rolls):
        sequences = np.outer(sequences, chances).ravel()
    return sequences
