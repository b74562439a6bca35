"""A log's columns, with what each distinct value means."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._native import classify, shown
from .._tables.distinct import Distinct, distinct, distinct_numbers

# What a value means: a number, None if it is missing, or else what is wrong with it.
Meaning: TypeAlias = int | str | None
Codes: TypeAlias = NDArray[np.uint32]


class LogColumn(NamedTuple):
    name: Hashable
    # Of pandas or Polars.
    series: Any

    def distinct(self) -> Distinct:
        try:
            return distinct(self.series)
        except TypeError:
            raise TypeError(
                f"column {shown(self.name)} holds lists or other objects; give each turn a row, as"
                " explode() does, with a number or text in it"
            ) from None


class CodedColumn(NamedTuple):
    # Each row's index into `cells`, whose last stands for a missing value.
    codes: Codes
    cells: list[Meaning]


def coded(found: Distinct, meaning: Callable[[Any], Meaning]) -> CodedColumn:
    cells = [meaning(value) for value in found.values.to_list()]
    return CodedColumn(found.codes, [*cells, None])


def is_missing(value: object) -> bool:
    """Text such as "", " " and "nan" is missing too."""
    return classify(value) == "missing"


def read_rolls(column: LogColumn, faces: int) -> CodedColumn:
    def meaning(value: object) -> Meaning:
        roll = _native.whole_number(value)
        if roll is not None and 1 <= roll <= faces:
            return roll
        if is_missing(value):
            return None
        return f"{shown(value)} is not a roll; use a whole number from 1 to {faces}"

    return coded(column.distinct(), meaning)


def games_with(games: Codes, codes: Codes, is_chosen: Sequence[bool]) -> NDArray[np.bool_]:
    """For each game, whether one of its rows has a chosen value."""
    has_value = np.zeros(int(games.max(initial=0)) + 1, bool)
    if any(is_chosen):
        is_chosen_row = np.append(is_chosen, False).take(codes)
        has_value[games[is_chosen_row]] = True
    return has_value


def combined(columns: Sequence[tuple[Codes, int]], like: Any) -> tuple[Codes, list[NDArray[Any]]]:
    """Numbers, in sorted order, the combinations of codes that occur in several columns.

    Each column comes with its count of codes, and `like` is any Series of the log. The result has
    each row's combination, and for each column, its code in each combination.
    """
    (rows, count), *others = columns
    parts: list[NDArray[Any]] = [np.arange(count)]
    for codes, base in others:
        # A combination and a code make one number, as two digits do. The combinations are then
        # numbered anew, so that no such number exceeds the count of rows squared.
        rows, pairs = distinct_numbers(rows.astype(np.int64) * base + codes, like)
        earlier, own = np.divmod(pairs.to_numpy(), base)
        parts = [*(part[earlier] for part in parts), own]
    return rows, parts
