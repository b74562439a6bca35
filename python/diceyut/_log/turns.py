"""Reading the column that orders each game's rows: numbers, numbered labels or times.

A column with a time dtype is sorted as it is. In any other column, each value fits zero or more
*scales*: plain numbers, one series of labels such as r1 and r2, or one kind of time. The scale that
fits the most rows is used, and a value that does not fit it makes only its own game bad.
"""

import datetime
import re
from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import DiceError, shown, whole_number
from .._tables.distinct import timestamps
from .._tables.numbered import readings
from .cells import CodedColumn, Codes, LogColumn, Parsed, games_with, is_missing
from .times import TimeKind, as_numbers, time_kind

# A time of day, as in 9:30, or a date, as in 2025-03-01 and 1. 3. 25.
_TIME_AS_TEXT = re.compile(r"\d:\d\d|\d[-/.] ?\d\d?[-/.] ?\d")
_LETTER = re.compile(r"[^\W\d_]|#")
_PLAIN_NUMBERS = "numbers"
# Text is never parsed as a time. If this scale is the commonest, the column is rejected.
_TIMES_AS_TEXT = "times as text"
# Higher turns are clamped to this, to fit an int64. Their games have a skipped turn either way.
_HIGHEST_TURN = 1 << 40
# Turns may be row numbers if they have more distinct values than this share of the rows.
_ROW_NUMBER_SHARE = 0.9


class NumberedTurns(NamedTuple):
    column: CodedColumn
    # The turn with which every game begins: 0 or 1.
    first: int


class CodedTimes(NamedTuple):
    column: CodedColumn
    are_times_of_day: bool


Turns: TypeAlias = NDArray[np.int64] | NumberedTurns | CodedTimes


def read_turns(column: LogColumn, games: Codes) -> Turns:
    times = timestamps(column.series)
    if times is not None:
        return times
    codes, distinct_values = column.distinct()
    values = distinct_values.to_list()
    scales = [_scales(value) for value in values]
    scale = _commonest_scale(scales, codes)
    if scale is None:
        _reject_unless_blank(values, column.name)
    turns = [fitting.get(scale) for fitting in scales]
    if scale == _TIMES_AS_TEXT:
        raise DiceError(
            f"column {shown(column.name)} holds times as text, such as"
            f" {shown(next(filter(None, turns)))}; convert them, as with pd.to_datetime and"
            ' errors="coerce", or with str.to_datetime in Polars'
        )
    if isinstance(scale, TimeKind):
        return _coded_times(values, turns, codes, scale)

    first = _first_turn(turns, codes, games, column.name)
    hint = f"count up from {first}, as most games do"
    cells: list[Parsed] = []
    for value, turn in zip(values, turns, strict=True):
        if turn is None or turn < first:
            cells.append(_bad_turn_message(value, hint))
        else:
            cells.append(min(turn, _HIGHEST_TURN))
    return NumberedTurns(CodedColumn(codes, [*cells, None]), first)


def _scales(value: object) -> dict[Hashable, Any]:
    """A dict from each scale that `value` fits to its position on that scale."""
    number = whole_number(value)
    if number is not None:
        return {_PLAIN_NUMBERS: number}
    if isinstance(value, str):
        if _TIME_AS_TEXT.search(value):
            return {_TIMES_AS_TEXT: value}
        return dict(readings(value)) if _LETTER.search(value) else {}
    kind = time_kind(value)
    return {} if kind is None else {kind: value}


def _commonest_scale(scales: list[dict[Hashable, Any]], codes: Codes) -> Hashable:
    """The scale that fits the most rows, or None if no value fits any scale."""
    candidates = {scale for fitting in scales for scale in fitting}
    if len(candidates) <= 1:
        return next(iter(candidates), None)
    row_counts: Counter[Hashable] = Counter()
    for fitting, rows in zip(scales, np.bincount(codes).tolist(), strict=False):
        for scale in fitting:
            row_counts[scale] += rows
    return row_counts.most_common(1)[0][0]


def _reject_unless_blank(values: list[object], name: Hashable) -> None:
    """Raise DiceError for a column that has no turns, unless all its values are missing."""
    example = next((value for value in values if not is_missing(value)), None)
    if example is None:
        return
    raise DiceError(
        f"column {shown(name)} holds no turns, but values such as {shown(example)}; count up from 0"
        " or 1, convert times with pd.to_datetime, or sort the rows and pass turn=None"
    )


def _coded_times(
    values: list[object], times: list[Any], codes: Codes, kind: TimeKind
) -> CodedTimes:
    known = [time for time in times if time is not None]
    numbers = iter(as_numbers(known))
    hint = f"use {kind.noun}, as most games do"
    cells: list[Parsed] = []
    for value, time in zip(values, times, strict=True):
        cells.append(_bad_turn_message(value, hint) if time is None else next(numbers))
    return CodedTimes(CodedColumn(codes, [*cells, None]), isinstance(known[0], datetime.time))


def _bad_turn_message(value: object, hint: str) -> str | None:
    """The error message for a value that is not a turn, or None if it is missing."""
    return None if is_missing(value) else f"{shown(value)} is not a turn; {hint}"


def _first_turn(turns: list[Any], codes: Codes, games: Codes, name: Hashable) -> int:
    """The number of the first turn: 0 or 1, whichever more games begin with.

    Raises DiceError if the turns do not start at 0 or 1 in any game, or look like row numbers.
    """
    known = {turn for turn in turns if turn is not None}
    has_zero = games_with(games, codes, [turn == 0 for turn in turns])
    has_one = games_with(games, codes, [turn == 1 for turn in turns])
    from_zero = int(has_zero.sum())
    from_one = int((has_one & ~has_zero).sum())
    games_that_begin = max(from_zero, from_one)
    if games_that_begin <= 1 and _look_like_row_numbers(len(known), games):
        raise DiceError(
            f"column {shown(name)} runs on from game to game, like row numbers or a clock; sort the"
            " rows by it and pass turn=None, or if it holds times, convert them with pd.to_datetime"
        )
    if games_that_begin == 0 and known:
        raise DiceError(
            f"column {shown(name)}: the log's lowest turn is {min(known)}; number each game's turns"
            " from 0 or 1, convert times with pd.to_datetime, or sort the rows and pass turn=None"
        )
    return 1 if from_one > from_zero else 0


def _look_like_row_numbers(distinct_turns: int, games: Codes) -> bool:
    """Whether nearly every row has a different turn, and not merely because one game is long."""
    if distinct_turns <= _ROW_NUMBER_SHARE * len(games):
        return False
    return bool(distinct_turns > np.bincount(games).max())
