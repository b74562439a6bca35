"""Results as Polars objects, labelled by leading columns. Neither pandas nor PyArrow is needed."""

from __future__ import annotations

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .._native import ArrowTexts, shown
from .memory import check_memory_for
from .results import CodedNames, KeyColumn, Nullable, ResultColumn, Texts


class PolarsWriter:
    """A `Writer` that labels games by the columns `keys`.

    Without keys, a frame of moves has a `game` column with each game's row number.
    """

    def __init__(self, keys: list[pl.Series]) -> None:
        self._keys = keys

    def needs_names_as_text(self) -> bool:
        return False

    def scores(self, scores: Nullable) -> Any:
        return _series("score", scores)

    def game_frame(self, columns: dict[str, ResultColumn]) -> Any:
        return _frame(self._keys, columns)

    def move_frame(self, columns: dict[str, ResultColumn], games: NDArray[np.int64]) -> Any:
        check_memory_for(len(games) * len(self._keys))
        keys = [key[games] for key in self._keys]
        return _frame(keys or [pl.Series("game", games)], columns)

    def keyed_by(self, keys: list[KeyColumn], *, multi_index: bool) -> PolarsWriter:
        return PolarsWriter([key.values[key.codes] for key in keys])

    def with_log_errors(self, frame: Any, dice: Any, log_errors: Any) -> Any:
        errors = log_errors.cast(pl.String).zip_with(dice.is_null(), frame["error"])
        return frame.with_columns(error=errors)


def _frame(keys: list[pl.Series], columns: dict[str, ResultColumn]) -> pl.DataFrame:
    for key in keys:
        if key.name in columns:
            raise ValueError(
                f"column {shown(key.name)} tells the games apart, but the result has a column of"
                " that name too; rename it"
            )
    all_series = list(keys)
    for name in list(columns):
        # Popping a column frees its buffers as soon as it is converted.
        all_series.append(_series(name, columns.pop(name)))
    return pl.DataFrame(all_series)


def _series(name: str, column: ResultColumn) -> pl.Series:
    if isinstance(column, np.ndarray):
        return pl.Series(name, column)
    # In every other form, the first field has about one item per row.
    check_memory_for(len(column[0]))
    if isinstance(column, Nullable):
        series = pl.Series(name, column.values)
        [missing_rows] = column.missing.nonzero()
        return series.scatter(missing_rows, None) if len(missing_rows) > 0 else series
    if isinstance(column, Texts):
        return pl.Series(ArrowTexts(*column)).alias(name)
    if isinstance(column, CodedNames):
        return pl.Series(name, [*column.names, None], pl.String)[column.codes]
    texts = _series(name, column.texts)
    return texts.cast(pl.Enum(texts))[column.codes]
