"""The native solver's probabilities, as a pandas Series or DataFrame."""

from __future__ import annotations

from typing import Any

import pandas as pd
from numpy.typing import NDArray

from ._native import Board


def score_odds(probabilities: list[tuple[int, float]]) -> pd.Series[float]:
    return pd.Series(dict(probabilities), name="probability").rename_axis("score")


def move_odds(columns: dict[str, NDArray[Any]], board: Board) -> pd.DataFrame:
    """A DataFrame of `columns`, with the indices in `source` and `target` replaced by names."""
    names = pd.Index([square.name for square in board.squares])
    named = {column: names.take(columns[column]) for column in ("source", "target")}
    return pd.DataFrame(columns | named, copy=False)
