"""Exact odds from the core, as a Series or a DataFrame."""

from __future__ import annotations

from typing import Any

import pandas as pd
from numpy.typing import NDArray

from ._native import Board


def score_odds(chances: list[tuple[int, float]]) -> pd.Series[float]:
    return pd.Series(dict(chances), name="probability").rename_axis("score")


def move_odds(columns: dict[str, NDArray[Any]], board: Board) -> pd.DataFrame:
    """`columns` has each square as its number."""
    names = pd.Index([square.name for square in board.squares])
    named = {column: names.take(columns[column]) for column in ("source", "target")}
    return pd.DataFrame(columns | named, copy=False)
