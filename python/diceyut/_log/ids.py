"""Which game each row belongs to."""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._batch.labels import label_at
from .._native import DiceError, shown
from .cells import factorize
from .tables import LogTable


class GameIds(NamedTuple):
    # Each row's index into `labels`, which are sorted.
    codes: NDArray[np.uint32]
    labels: pd.Index[Any]


def number_games(table: LogTable, key: Any) -> GameIds:
    """`key` is the name of a column, or a list of them."""
    if isinstance(key, list):
        return _combined([_read_ids(table[name]) for name in key], key)
    return _read_ids(table[key])


def _combined(levels: list[GameIds], names: list[Hashable]) -> GameIds:
    """The ids of several columns together, labelled by a MultiIndex."""
    # Each row's game, as far as the levels so far tell games apart.
    games = levels[0].codes.astype(np.intp)
    # For each level so far, each game's index into that level's labels.
    level_codes: list[Any] = [np.arange(len(levels[0].labels))]
    for level in levels[1:]:
        # A game and a label make one number, as two digits do. The games are then numbered anew,
        # so that no such number exceeds the count of rows squared.
        base = len(level.labels)
        games, pairs = factorize(games * base + level.codes, sort=True)
        earlier_games, own_codes = np.divmod(pairs, base)
        level_codes = [codes[earlier_games] for codes in level_codes]
        level_codes.append(own_codes)
    labels: list[Any] = [level.labels for level in levels]
    index = pd.MultiIndex(labels, level_codes, names=names, verify_integrity=False)
    return GameIds(games.astype(np.uint32), index)


def _read_ids(column: pd.Series[Any]) -> GameIds:
    try:
        codes, values = factorize(column, sort=True)
    except (TypeError, NotImplementedError):
        kinds = sorted({type(value).__name__ for value in column.dropna().tolist()})
        raise TypeError(
            f"column {shown(column.name)} holds ids that cannot be sorted, of type"
            f" {' and '.join(kinds)}; make them all text, as with astype(str)"
        ) from None
    labels = pd.Index(values).rename(column.name)
    is_missing = codes < 0
    if labels.dtype.kind == "f":
        # Arrow's floats and pandas' nullable ones can hold a NaN that is not null.
        nan_codes = np.flatnonzero(np.isnan(labels.to_numpy(float)))
        is_missing |= np.isin(codes, nan_codes)
    if is_missing.any():
        row = label_at(column.index, int(is_missing.argmax()))
        raise DiceError(
            f"row {shown(row)}: the game is missing in column {shown(column.name)}; name it, or"
            " drop the row"
        )
    _refuse_two_spellings(labels)
    return GameIds(codes.astype(np.uint32), labels)


def _refuse_two_spellings(labels: pd.Index[Any]) -> None:
    """One id as text in some rows and as a value in others would split its game."""
    if isinstance(labels, pd.CategoricalIndex):
        labels = labels.astype(labels.categories.dtype)
    if labels.dtype != object or labels.inferred_type == "string":
        return
    values = {_canonical(label): label for label in labels if not isinstance(label, str)}
    for label in labels:
        if isinstance(label, str) and _canonical(label) in values:
            raise DiceError(
                f"column {shown(labels.name)} holds both {shown(values[_canonical(label)])} and"
                f" {shown(label)}, which would split a game; read the ids as text, as with"
                " read_csv(..., dtype=str)"
            )


def _canonical(label: object) -> Decimal | str:
    """The same for 7, 7.0, "7" and "007"."""
    if "_" in str(label):
        # Decimal would read "1_1" as 11, which no reader of files does.
        return str(label)
    try:
        number = Decimal(str(label))
    except InvalidOperation:
        return str(label)
    return number if number.is_finite() else str(label)
