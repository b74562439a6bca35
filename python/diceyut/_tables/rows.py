"""Rows that carry their columns' names: named tuples, NumPy records and the rows of pandas."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from .._optional import is_from
from .names import play_order
from .remedies import IN_PYTHON

# What a named tuple has in place of a name that is no identifier.
_RENAMED_FIELD = re.compile(r"_\d+")


def in_play_order(row: Any) -> Any:
    """The row itself, unless its names put its items in another order."""
    order = _changed_order(_names(row))
    if order is None:
        return row
    items = list(row)
    return [items[position] for position in order]


def each_in_play_order(rows: Iterable[Any]) -> Iterator[object]:
    """The first row that is not None stands for all: only if it needs sorting is any sorted."""
    if isinstance(rows, list) and rows and isinstance(rows[0], (str, list)):
        # These carry no names, and a list's own iterator is the quickest.
        return iter(rows)
    rest = iter(rows)
    head = []
    for row in rest:
        head.append(row)
        if row is not None:
            break
    all_rows = chain(head, rest)
    if head and _changed_order(_names(head[-1])) is not None:
        return map(in_play_order, all_rows)
    return all_rows


def _names(row: Any) -> tuple[object, ...]:
    if isinstance(row, tuple):
        return tuple(getattr(row, "_fields", ()))
    if is_from(row, "numpy", "void"):
        return row.dtype.names or ()
    # Numbers or repeated labels show that a Series is a column, and not a row.
    if is_from(row, "pandas", "Series") and row.index.dtype.kind in "OU" and row.index.is_unique:
        labels = tuple(row.index.tolist())
        return labels if all(map(_is_text, labels)) else ()
    return ()


def _is_text(label: object) -> bool:
    parts = label if isinstance(label, tuple) else (label,)
    return all(isinstance(part, str) for part in parts)


@lru_cache(maxsize=64)
def _changed_order(names: tuple[object, ...]) -> Sequence[int] | None:
    known = [name for name in names if not _RENAMED_FIELD.fullmatch(str(name))]
    if len(names) < 2 or play_order(known, IN_PYTHON) == list(range(len(known))):
        return None
    return play_order(names, IN_PYTHON)
