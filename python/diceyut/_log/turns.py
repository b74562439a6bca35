"""What puts a game's rows in order: numbers or times."""

from __future__ import annotations

import datetime
import re
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._native import DiceError, shown
from .arrow import arrow_of, from_arrow
from .cells import CodedColumn, Distinct, Meaning, distinct, factorize, is_missing, whole_number

_TIMES = (
    datetime.date | datetime.time | datetime.timedelta | np.datetime64 | np.timedelta64 | pd.Period
)
# A time of day, as in 9:30, or a date, as in 2025-03-01 and 1. 3. 25.
_TIME_AS_TEXT = re.compile(r"\d:\d\d|\d[-/.] ?\d\d?[-/.] ?\d")
# The name of a column that was melted, such as "r1" or "roll_10".
_LABEL = re.compile(r"([^\W\d]\D*)(\d+)")
_SAMPLE_SIZE = 1_000
# Higher turns are cut to this, which fits an int64. Their games have a skipped turn either way.
_HIGHEST_TURN = 1 << 40
# NumPy's NaT.
_NO_TIME = np.iinfo(np.int64).min
# Turns may be row numbers if they have more distinct values than this share of the rows.
_SHARE_OF_ROW_NUMBERS = 0.9


class NumberedTurns(NamedTuple):
    column: CodedColumn
    # The turn with which every game begins: 0 or 1.
    first: int


class TimedTurns(NamedTuple):
    # In any one unit, with `_NO_TIME` for a missing one.
    times: NDArray[np.int64]


def refuse_unreadable_turns(column: pd.Series[Any]) -> None:
    """A sample raises the suspicion, so that a long log is refused before its values are read."""
    fault = _fault_of_sample(_sample(column))
    if fault is not None and not _holds_a_first_turn(column):
        raise DiceError(f"column {shown(column.name)} {fault}")


def _fault_of_sample(values: list[Any]) -> str | None:
    if not values or _are_mostly_times(values) or _common_prefix(values):
        return None
    texts = [value for value in values if _is_time_as_text(value)]
    if len(texts) > len(values) / 2:
        return (
            f"holds times as text, such as {shown(texts[0])}; convert them, as with pd.to_datetime"
        )
    if all(whole_number(value) is None for value in values):
        return (
            f"holds no turns, but values such as {shown(values[0])}; count up from 0 or 1, convert"
            " times with pd.to_datetime, or sort the rows and pass turn=None"
        )
    return None


def read_turns(column: pd.Series[Any], games: NDArray[np.uint32]) -> NumberedTurns | TimedTurns:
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
    times = [value for value in values if isinstance(value, _TIMES)]
    return len(times) > len(values) / 2


def _is_time_as_text(value: object) -> bool:
    return isinstance(value, str) and _TIME_AS_TEXT.search(value) is not None


def _holds_a_first_turn(column: pd.Series[Any]) -> bool:
    """Whether any row has turn 0 or 1.

    One such row may begin a sound game, so the column is then read as numbers, whatever most of it
    holds. Without one, no game can be read by its numbers.
    """
    if issubclass(column.dtype.type, _TIMES):
        return False
    values = column.dropna()
    if pd.api.types.is_numeric_dtype(values):
        return bool(values.isin([0, 1]).any())
    if pd.api.types.is_string_dtype(values):
        # A number has no colon, and this sets most times aside far faster than the loop below.
        values = values[~values.str.contains(":", regex=False)]
    texts = {str(value) for value in values.tolist() if not isinstance(value, _TIMES)}
    return any(whole_number(text) in (0, 1) for text in texts)


def _read_times(column: pd.Series[Any]) -> TimedTurns:
    times: Any = column
    if isinstance(times.dtype, pd.CategoricalDtype):
        times = times.astype(times.dtype.categories.dtype)
    if isinstance(times.dtype, pd.ArrowDtype):
        times = from_arrow(arrow_of(times))
    if times.dtype == object:
        times = times.infer_objects()
    if times.dtype == object:
        return TimedTurns(_ranks(times, column.name))
    return TimedTurns(np.ascontiguousarray(pd.Index(times).asi8))


def _ranks(times: pd.Series[Any], name: Hashable) -> NDArray[np.int64]:
    """Each time's place among the sorted ones, for times for which pandas has no type."""
    mixed = DiceError(
        f"column {shown(name)} mixes times with values that do not compare with them;"
        " convert it, as with pd.to_datetime(..., utc=True, errors='coerce')"
    )
    try:
        ranks, values = factorize(times, sort=True)
    except TypeError:
        raise mixed from None
    # pandas sorts text after other values without complaint.
    if not all(isinstance(value, _TIMES) for value in values):
        raise mixed
    return np.where(ranks < 0, _NO_TIME, ranks)


def _read_numbers(column: pd.Series[Any], games: NDArray[np.uint32]) -> NumberedTurns:
    found = distinct(column)
    # These two have an item for each distinct value.
    numbers = _numbers(found)
    is_turn = np.isfinite(numbers) & (numbers >= 0) & (numbers == np.floor(numbers))
    turns = np.unique(numbers[is_turn])
    first = int(turns[0]) if len(turns) > 0 else 0
    # The last item is that of a missing value.
    is_first = np.append(numbers == first, False)
    games_at_first_turn = games[is_first[found.codes]]

    name = shown(column.name)
    if _are_row_numbers(len(turns), games, games_at_first_turn):
        raise DiceError(
            f"column {name} runs on from game to game, like row numbers or a clock; sort the rows"
            " by it and pass turn=None, or if it holds times, convert them with pd.to_datetime"
        )
    if first > 1:
        raise DiceError(
            f"column {name}: the log's lowest turn is {first}; number each game's turns from 0 or"
            " 1, convert times with pd.to_datetime, or sort the rows and pass turn=None"
        )
    return NumberedTurns(_coded_turns(found, numbers, is_turn), first)


def _coded_turns(
    found: Distinct, numbers: NDArray[np.float64], is_turn: NDArray[np.bool_]
) -> CodedColumn:
    cells: list[Meaning] = []
    for value, number, is_good in zip(found.values.tolist(), numbers, is_turn, strict=True):
        if is_good:
            cells.append(min(int(number), _HIGHEST_TURN))
        elif is_missing(value):
            cells.append(None)
        else:
            cells.append(_why_no_turn(value))
    return found.with_cells(cells)


def _why_no_turn(value: object) -> str:
    if isinstance(value, _TIMES) or _is_time_as_text(value):
        return f"{shown(value)} is not a turn; use numbers throughout, or only times"
    return f"{shown(value)} is not a turn; count up from 0 or 1"


def _numbers(found: Distinct) -> NDArray[np.float64]:
    """The number in each distinct value, or NaN."""
    if found.values.dtype.kind in "iuf":
        return found.values.to_numpy(np.float64)
    values = found.values.tolist()
    prefix = _common_prefix([value for value in values if not is_missing(value)])
    numbers = [whole_number(str(value).removeprefix(prefix)) for value in values]
    return np.array(numbers, np.float64)


def _common_prefix(values: list[Any]) -> str:
    """The "r" of "r1", "r2" and so on, if every value is such a label. Otherwise it is empty."""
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
    """`turn_count` is the number of distinct turns."""
    are_nearly_all_distinct = turn_count > _SHARE_OF_ROW_NUMBERS * len(games)
    if not are_nearly_all_distinct:
        return False
    # One long game has distinct turns too, and real turns start again in every game.
    rows_of_longest_game = np.bincount(games).max()
    only_one_game_starts = len(np.unique(games_at_first_turn)) == 1
    return bool(turn_count > rows_of_longest_game) and only_one_game_starts
