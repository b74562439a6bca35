"""Ordering the items of a row by their names: named tuples, NumPy records and pandas rows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from .._native import DiceError, whole_number
from .._optional import is_from
from .names import MAX_COLUMNS, play_order
from .remedies import IN_PYTHON

# A named tuple gives such a name to a field whose own name is not an identifier.
_RENAMED_FIELD = re.compile(r"_\d+")


def in_play_order(row: Any) -> Any:
    """The items of `row` as a list in playing order, or `row` itself if it needs no reordering."""
    order = None
    if isinstance(row, tuple):
        order = _changed_order(tuple(getattr(row, "_fields", ())))
    elif is_from(row, "numpy", "void"):
        order = _changed_order(row.dtype.names or ())
    elif is_from(row, "pandas", "Series") and len(row) <= MAX_COLUMNS:
        order = _changed_order_of_series(row.index)
    if order is None:
        return row
    items = list(row)
    return [items[position] for position in order]


def _changed_order_of_series(index: Any) -> Sequence[int] | None:
    """Like `_changed_order`, for the index of a Series.

    A Series may be a column instead of a row, and then its labels can repeat, skip or run backward.
    So only unique text labels can raise an error.
    """
    if not index.is_unique or len(index) < 2:
        return None
    labels = tuple(index.tolist())
    turn = labels[0][-1] if isinstance(labels[0], tuple) else labels[0]
    if isinstance(turn, str):
        return _changed_order(labels)
    # Numeric labels are reordered only if they start at 0 or 1, as a pivot's 1, 10, 2 do. A
    # column's labels could be 10, 9 by chance.
    if whole_number(turn) in (0, 1):
        with suppress(DiceError):
            return _changed_order(labels)
    return None


@lru_cache(maxsize=64)
def _changed_order(names: tuple[object, ...]) -> Sequence[int] | None:
    """The positions of `names` in playing order, or None if they are already in that order."""
    known = [name for name in names if not _RENAMED_FIELD.fullmatch(str(name))]
    if len(names) < 2 or play_order(known, IN_PYTHON) == list(range(len(known))):
        return None
    return play_order(names, IN_PYTHON)
