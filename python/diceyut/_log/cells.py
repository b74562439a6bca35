"""A log's columns, with each distinct value parsed once."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._native import classify, shown
from .._tables.distinct import Distinct, distinct, distinct_numbers

# A parsed value: a number, None for a missing value, or an error message for a bad one.
Parsed: TypeAlias = int | str | None
Codes: TypeAlias = NDArray[np.uint32]


class LogColumn(NamedTuple):
    name: Hashable
    # A pandas or Polars Series.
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
    # Each row's index into `cells`. The last cell is None, for the missing values.
    codes: Codes
    cells: list[Parsed]


def parse_values(found: Distinct, parse: Callable[[Any], Parsed]) -> CodedColumn:
    cells = [parse(value) for value in found.values.to_list()]
    return CodedColumn(found.codes, [*cells, None])


def is_missing(value: object) -> bool:
    """Whether `value` is missing. Text such as "", " " and "nan" counts as missing too."""
    return classify(value) == "missing"


def read_rolls(column: LogColumn, faces: int) -> CodedColumn:
    def parse(value: object) -> Parsed:
        roll = _native.whole_number(value)
        if roll is not None and 1 <= roll <= faces:
            return roll
        if is_missing(value):
            return None
        return f"{shown(value)} is not a roll; use a whole number from 1 to {faces}"

    return parse_values(column.distinct(), parse)


def games_with(games: Codes, codes: Codes, is_chosen: Sequence[bool]) -> NDArray[np.bool_]:
    """For each game, whether any of its rows has a chosen value.

    `games` and `codes` give each row's game and value, and `is_chosen` is indexed by code.
    """
    has_value = np.zeros(int(games.max(initial=0)) + 1, bool)
    if any(is_chosen):
        is_chosen_row = np.append(is_chosen, False).take(codes)
        has_value[games[is_chosen_row]] = True
    return has_value


def combine_codes(
    columns: Sequence[tuple[Codes, int]], like: Any
) -> tuple[Codes, list[NDArray[Any]]]:
    """Number the combinations of codes that occur in several columns, in sorted order.

    Each column is a pair: its rows' codes, and the number of possible codes. `like` is any Series
    of the log, and selects the library that does the work.

    Returns each row's combination, and one array per column with its code in each combination.
    """
    (rows, count), *others = columns
    parts: list[NDArray[Any]] = [np.arange(count)]
    for codes, base in others:
        # Pack the combination so far and the next code into one integer, like two digits.
        # Renumbering after each column keeps that integer below the square of the row count.
        rows, pairs = distinct_numbers(rows.astype(np.int64) * base + codes, like)
        earlier, latest = np.divmod(pairs.to_numpy(), base)
        parts = [*(part[earlier] for part in parts), latest]
    return rows, parts
