"""What puts a game's rows in order: numbers, numbered labels or times.

A column whose type is one of times is sorted. In any other, each value may fit some scales: plain
numbers, a series of labels, or a clock. The scale that most rows fit is taken, and a value that is
not on it costs only its own game.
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
from .cells import CodedColumn, Codes, LogColumn, Meaning, games_with, is_missing
from .times import Clock, as_numbers, clock_of

# A time of day, as in 9:30, or a date, as in 2025-03-01 and 1. 3. 25.
_TIME_AS_TEXT = re.compile(r"\d:\d\d|\d[-/.] ?\d\d?[-/.] ?\d")
_LETTER = re.compile(r"[^\W\d_]|#")
_PLAIN_NUMBERS = "numbers"
# This scale only counts its rows: text is never read as a time.
_TIMES_AS_TEXT = "times as text"
# Higher turns are cut to this, which fits an int64. Their games have a skipped turn either way.
_HIGHEST_TURN = 1 << 40
# Turns may be row numbers if they have more distinct values than this share of the rows.
_SHARE_OF_ROW_NUMBERS = 0.9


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
    scale = _usual_scale(scales, codes)
    if scale is None:
        _refuse_unless_blank(values, column.name)
    turns = [own.get(scale) for own in scales]
    if scale == _TIMES_AS_TEXT:
        raise DiceError(
            f"column {shown(column.name)} holds times as text, such as"
            f" {shown(next(filter(None, turns)))}; convert them, as with pd.to_datetime"
        )
    if isinstance(scale, Clock):
        return _coded_times(values, turns, codes, scale)

    first = _first_turn(turns, codes, games, column.name)
    hint = f"count up from {first}, as most games do"
    cells: list[Meaning] = []
    for value, turn in zip(values, turns, strict=True):
        if turn is None or turn < first:
            cells.append(_not_a_turn(value, hint))
        else:
            cells.append(min(turn, _HIGHEST_TURN))
    return NumberedTurns(CodedColumn(codes, [*cells, None]), first)


def _scales(value: object) -> dict[Hashable, Any]:
    """The scales that a value fits, each with the value's place on it."""
    number = whole_number(value)
    if number is not None:
        return {_PLAIN_NUMBERS: number}
    if isinstance(value, str):
        if _TIME_AS_TEXT.search(value):
            return {_TIMES_AS_TEXT: value}
        return dict(readings(value)) if _LETTER.search(value) else {}
    clock = clock_of(value)
    return {} if clock is None else {clock: value}


def _usual_scale(scales: list[dict[Hashable, Any]], codes: Codes) -> Hashable:
    """The scale that most rows fit, if any fits one."""
    candidates = {scale for own in scales for scale in own}
    if len(candidates) <= 1:
        return next(iter(candidates), None)
    rows_on: Counter[Hashable] = Counter()
    for own, rows in zip(scales, np.bincount(codes).tolist(), strict=False):
        for scale in own:
            rows_on[scale] += rows
    return rows_on.most_common(1)[0][0]


def _refuse_unless_blank(values: list[object], name: Hashable) -> None:
    """For a column in which no value is a turn."""
    example = next((value for value in values if not is_missing(value)), None)
    if example is None:
        return
    raise DiceError(
        f"column {shown(name)} holds no turns, but values such as {shown(example)}; count up from 0"
        " or 1, convert times with pd.to_datetime, or sort the rows and pass turn=None"
    )


def _coded_times(values: list[object], times: list[Any], codes: Codes, clock: Clock) -> CodedTimes:
    known = [time for time in times if time is not None]
    numbers = iter(as_numbers(known))
    hint = f"use {clock.noun}, as most games do"
    cells: list[Meaning] = []
    for value, time in zip(values, times, strict=True):
        cells.append(_not_a_turn(value, hint) if time is None else next(numbers))
    return CodedTimes(CodedColumn(codes, [*cells, None]), isinstance(known[0], datetime.time))


def _not_a_turn(value: object, hint: str) -> str | None:
    return None if is_missing(value) else f"{shown(value)} is not a turn; {hint}"


def _first_turn(turns: list[Any], codes: Codes, games: Codes, name: Hashable) -> int:
    """0 or 1, whichever more games begin with."""
    known = {turn for turn in turns if turn is not None}
    has_zero = games_with(games, codes, [turn == 0 for turn in turns])
    has_one = games_with(games, codes, [turn == 1 for turn in turns])
    from_zero = int(has_zero.sum())
    from_one = int((has_one & ~has_zero).sum())
    games_that_begin = max(from_zero, from_one)
    if games_that_begin <= 1 and _run_on(len(known), games):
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


def _run_on(distinct_turns: int, games: Codes) -> bool:
    """Whether nearly every row has a turn of its own, and not just because one game is long."""
    if distinct_turns <= _SHARE_OF_ROW_NUMBERS * len(games):
        return False
    return bool(distinct_turns > np.bincount(games).max())
