"""Times that a column holds as Python objects."""

import datetime
from typing import Any, NamedTuple

import numpy as np

from .._optional import is_from

_MICROSECOND = datetime.timedelta(microseconds=1)


class Clock(NamedTuple):
    """Times of one clock can be compared, and those of two cannot."""

    # As a message names them.
    noun: str
    # The unit of a period, or the second pass through an hour that has no zone to place it.
    detail: object = None


def clock_of(value: Any) -> Clock | None:
    """None if the value is no time."""
    if isinstance(value, datetime.datetime | datetime.time):
        noun = "times of day" if isinstance(value, datetime.time) else "dates with times"
        if value.utcoffset() is not None:
            return Clock(f"{noun} and a zone")
        return Clock(f"{noun} and no zone", value.fold or None)
    if isinstance(value, datetime.date):
        return Clock("dates")
    if isinstance(value, datetime.timedelta):
        return Clock("durations")
    if isinstance(value, np.datetime64 | np.timedelta64):
        return Clock("NumPy's times", value.dtype.kind)
    if is_from(value, "pandas", "Period"):
        return Clock("periods", value.freqstr)
    return None


def as_numbers(times: list[Any]) -> list[int]:
    """Numbers in the order of these times of one clock. Times of day become microseconds."""
    if isinstance(times[0], datetime.time):
        return [_since_midnight(time) // _MICROSECOND for time in times]
    if getattr(times[0], "tzinfo", None) is not None:
        times = [time.astimezone(datetime.UTC) for time in times]
    rank_of = {time: rank for rank, time in enumerate(sorted(times))}
    return [rank_of[time] for time in times]


def _since_midnight(time: datetime.time) -> datetime.timedelta:
    by_the_clock = datetime.timedelta(
        hours=time.hour, minutes=time.minute, seconds=time.second, microseconds=time.microsecond
    )
    return by_the_clock - (time.utcoffset() or datetime.timedelta())
