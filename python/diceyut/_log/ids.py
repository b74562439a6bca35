"""Which game each row belongs to."""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import DiceError, shown
from .cells import factorize
from .tables import Table


class Ids(NamedTuple):
    # Each row's index into `labels`, which are sorted.
    codes: NDArray[np.intp]
    labels: pd.Index[Any]


def number_games(table: Table, key: Any) -> tuple[NDArray[np.uint32], pd.Index[Any]]:
    """Each row's game, and the sorted index of the games. `key` is a name or a list of them."""
    if isinstance(key, list):
        ids = _combined([_read_ids(table[name]) for name in key], key)
    else:
        ids = _read_ids(table[key])
    return ids.codes.astype(np.uint32), ids.labels


def _combined(levels: list[Ids], names: list[Hashable]) -> Ids:
    # The games are numbered anew after each level, so that no product passes the rows squared.
    games = levels[0].codes
    codes: list[Any] = [np.arange(len(levels[0].labels))]
    for level in levels[1:]:
        size = len(level.labels)
        games, pairs = factorize(games * size + level.codes, sort=True)
        outer, inner = np.divmod(pairs, size)
        codes = [earlier[outer] for earlier in codes]
        codes.append(inner)
    labels: list[Any] = [level.labels for level in levels]
    return Ids(games, pd.MultiIndex(labels, codes, names=names, verify_integrity=False))


def _read_ids(column: pd.Series[Any]) -> Ids:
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
        is_missing |= np.isin(codes, np.flatnonzero(np.isnan(labels.to_numpy(float))))
    if is_missing.any():
        row = column.index[is_missing].tolist()[0]
        raise DiceError(
            f"row {shown(row)}: the game is missing in column {shown(column.name)}; name it, or"
            " drop the row"
        )
    _refuse_twins(labels)
    return Ids(codes, labels)


def _refuse_twins(labels: pd.Index[Any]) -> None:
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
