"""Rows that carry their columns' names: named tuples, NumPy records and the rows of pandas."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .._native import DiceError, whole_number
from .._optional import is_from
from .names import MOST_COLUMNS, play_order
from .remedies import IN_PYTHON

# What a named tuple has in place of a name that is no identifier.
_RENAMED_FIELD = re.compile(r"_\d+")


def in_play_order(row: Any) -> Any:
    """The row itself, unless its names put its items in another order."""
    order = None
    if isinstance(row, tuple):
        order = _changed_order(tuple(getattr(row, "_fields", ())))
    elif is_from(row, "numpy", "void"):
        order = _changed_order(row.dtype.names or ())
    elif is_from(row, "pandas", "Series") and len(row) <= MOST_COLUMNS:
        order = _changed_order_of_series(row.index)
    if order is None:
        return row
    items = list(row)
    return [items[position] for position in order]


def _changed_order_of_series(index: Any) -> Sequence[int] | None:
    """A Series may as well be a column, whose labels can repeat, skip and run backward."""
    if not index.is_unique or len(index) < 2:
        return None
    labels = tuple(index.tolist())
    turn = labels[0][-1] if isinstance(labels[0], tuple) else labels[0]
    if isinstance(turn, str):
        return _changed_order(labels)
    # Numbers are a row's only as 1, 10, 2 and so on. A column's may be 10, 9 by chance.
    if whole_number(turn) in (0, 1):
        with suppress(DiceError):
            return _changed_order(labels)
    return None


@lru_cache(maxsize=64)
def _changed_order(names: tuple[object, ...]) -> Sequence[int] | None:
    known = [name for name in names if not _RENAMED_FIELD.fullmatch(str(name))]
    if len(names) < 2 or play_order(known, IN_PYTHON) == list(range(len(known))):
        return None
    return play_order(names, IN_PYTHON)
