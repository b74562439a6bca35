"""What puts a game's rows in order: numbers or times."""

from __future__ import annotations

import datetime
import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import DiceError, shown
from .cells import Cell, Column, Distinct, distinct, factorize, is_missing, whole_number
from .tables import arrow_of, from_arrow

_TIMES = (
    datetime.date | datetime.time | datetime.timedelta | np.datetime64 | np.timedelta64 | pd.Period
)
_TIME_AS_TEXT = re.compile(r"\d:\d\d|\d[-/.] ?\d\d?[-/.] ?\d")
# The name of a column that was melted, such as "r1" or "roll_10".
_LABEL = re.compile(r"([^\W\d]\D*)(\d+)")
_SAMPLE_SIZE = 1_000
# Higher turns are cut to this, which fits an int64. Their games have a skipped turn either way.
_HIGHEST_TURN = 1 << 40


class Numbered(NamedTuple):
    column: Column
    first: int


class Timed(NamedTuple):
    # In any one unit, with NumPy's NaT for a missing one.
    times: NDArray[np.int64]


def refuse_unreadable_turns(column: pd.Series[Any]) -> None:
    """A sample raises the suspicion, so that a long log is refused before its values are read."""
    values = _sample(column)
    if not values or _are_mostly_times(values) or _common_prefix(values):
        return
    texts = [value for value in values if _is_time_as_text(value)]
    if 2 * len(texts) > len(values):
        fault = f"times as text, such as {shown(texts[0])}; convert them, as with pd.to_datetime"
    elif all(whole_number(value) is None for value in values):
        fault = (
            f"no turns, but values such as {shown(values[0])}; count up from 0 or 1, convert times"
            " with pd.to_datetime, or sort the rows and pass turn=None"
        )
    else:
        return
    if not _holds_a_first_turn(column):
        raise DiceError(f"column {shown(column.name)} holds {fault}")


def read_turns(column: pd.Series[Any], games: NDArray[np.uint32]) -> Numbered | Timed:
    if _are_mostly_times(_sample(column)) and not _holds_a_first_turn(column):
        return _read_times(column)
    return _read_numbers(column, games)


def _sample(column: pd.Series[Any]) -> list[Any]:
    """Some values that are not missing, from all over the column."""
    rows = np.flatnonzero(column.notna())
    if len(rows) > _SAMPLE_SIZE:
        rows = np.random.default_rng(0).choice(rows, _SAMPLE_SIZE)
    return [value for value in column.take(rows).tolist() if not is_missing(value)]


def _are_mostly_times(values: list[Any]) -> bool:
    return 2 * sum(isinstance(value, _TIMES) for value in values) > len(values)


def _is_time_as_text(value: object) -> bool:
    return isinstance(value, str) and _TIME_AS_TEXT.search(value) is not None


def _holds_a_first_turn(column: pd.Series[Any]) -> bool:
    """Whether any row has turn 0 or 1. If none does, no game can be read by its numbers."""
    if issubclass(column.dtype.type, _TIMES):
        return False
    values = column.dropna()
    if pd.api.types.is_numeric_dtype(values):
        return bool(values.isin([0, 1]).any())
    if pd.api.types.is_string_dtype(values):
        # A number has no colon, and this sets most times aside far faster than the loop below.
        values = values[~values.str.contains(":", regex=False)]
    others = [value for value in values.tolist() if not isinstance(value, _TIMES)]
    return any(whole_number(value) in (0, 1) for value in set(map(str, others)))


def _read_times(column: pd.Series[Any]) -> Timed:
    times: Any = column
    if isinstance(times.dtype, pd.ArrowDtype):
        times = from_arrow(arrow_of(times))
    if isinstance(times.dtype, pd.CategoricalDtype):
        times = times.astype(times.dtype.categories.dtype)
    if times.dtype == object:
        times = times.infer_objects()
    if times.dtype != object:
        return Timed(np.ascontiguousarray(pd.Index(times).asi8))

    # pandas has no type for these, so their ranks stand for them.
    try:
        ranks, values = factorize(times, sort=True)
        is_sortable = all(isinstance(value, _TIMES) for value in values)
    except TypeError:
        is_sortable = False
    if not is_sortable:
        raise DiceError(
            f"column {shown(column.name)} mixes times with values that do not compare with them;"
            " convert it, as with pd.to_datetime(..., utc=True, errors='coerce')"
        )
    return Timed(np.where(ranks < 0, np.iinfo(np.int64).min, ranks))


def _read_numbers(column: pd.Series[Any], games: NDArray[np.uint32]) -> Numbered:
    found = distinct(column)
    numbers = _numbers(found)
    is_turn = np.isfinite(numbers) & (numbers >= 0) & (numbers == np.floor(numbers))
    name = shown(column.name)
    turns = np.unique(numbers[is_turn])
    first = int(turns[0]) if len(turns) else 0
    is_first = np.append(numbers == first, False)
    if _are_row_numbers(len(turns), games, games[is_first[found.codes]]):
        raise DiceError(
            f"column {name} runs on from game to game, like row numbers or a clock; sort the rows"
            " by it and pass turn=None, or if it holds times, convert them with pd.to_datetime"
        )
    if first > 1:
        raise DiceError(
            f"column {name}: the log's lowest turn is {first}; number each game's turns from 0 or"
            " 1, convert times with pd.to_datetime, or sort the rows and pass turn=None"
        )

    cells: list[Cell] = []
    for value, number, is_good in zip(found.values.tolist(), numbers, is_turn, strict=True):
        if is_good:
            cells.append(min(int(number), _HIGHEST_TURN))
        elif is_missing(value):
            cells.append(None)
        elif isinstance(value, _TIMES) or _is_time_as_text(value):
            cells.append(f"{shown(value)} is not a turn; use numbers throughout, or only times")
        else:
            cells.append(f"{shown(value)} is not a turn; count up from 0 or 1")
    return Numbered(Column(found.codes, [*cells, None]), first)


def _numbers(found: Distinct) -> NDArray[np.float64]:
    """The number in each distinct value, or NaN."""
    if found.values.dtype.kind in "iuf":
        return found.values.to_numpy(np.float64)
    values = found.values.tolist()
    prefix = _common_prefix([value for value in values if not is_missing(value)])
    numbers = [whole_number(str(value).removeprefix(prefix)) for value in values]
    return np.array(numbers, np.float64)


def _common_prefix(values: list[Any]) -> str:
    """The "r" of "r1", "r2" and so on, if every value is such a label."""
    prefixes = set()
    for value in values:
        label = _LABEL.fullmatch(str(value))
        if label is None:
            return ""
        prefixes.add(label[1])
    return prefixes.pop() if len(prefixes) == 1 else ""


def _are_row_numbers(
    turn_count: int, games: NDArray[np.uint32], games_at_first_turn: NDArray[np.uint32]
) -> bool:
    """Whether nearly every row has a turn of its own, no one game could hold them all, and only
    one game has the lowest.
    """
    return (
        turn_count > 0.9 * len(games)
        and turn_count > np.bincount(games).max()
        and len(np.unique(games_at_first_turn)) == 1
    )
