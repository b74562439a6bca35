"""Ordering the times that a column holds as Python objects."""

import datetime
from typing import Any, NamedTuple

import numpy as np

from .._optional import is_from

_MICROSECOND = datetime.timedelta(microseconds=1)


class TimeKind(NamedTuple):
    """A kind of time value. Two times can be compared only if they are of the same kind."""

    # The kind's name in messages, as a plural.
    noun: str
    # What else must match: a period's frequency, a NumPy time's dtype kind, or for a time without a
    # zone, whether it is in the second occurrence of a repeated hour.
    detail: object = None


def time_kind(value: Any) -> TimeKind | None:
    """The kind of time that `value` is, or None if it is not a time."""
    if isinstance(value, datetime.datetime | datetime.time):
        noun = "times of day" if isinstance(value, datetime.time) else "dates with times"
        if value.utcoffset() is not None:
            return TimeKind(f"{noun} and a zone")
        return TimeKind(f"{noun} and no zone", value.fold or None)
    if isinstance(value, datetime.date):
        return TimeKind("dates")
    if isinstance(value, datetime.timedelta):
        return TimeKind("durations")
    if isinstance(value, np.datetime64 | np.timedelta64):
        return TimeKind("NumPy's times", value.dtype.kind)
    if is_from(value, "pandas", "Period"):
        return TimeKind("periods", value.freqstr)
    return None


def as_numbers(times: list[Any]) -> list[int]:
    """Integers that sort as `times` do. All the times must be of one kind.

    Times of day become microseconds since midnight, and any others become ranks.
    """
    if isinstance(times[0], datetime.time):
        return [_since_midnight(time) // _MICROSECOND for time in times]
    if getattr(times[0], "tzinfo", None) is not None:
        times = [time.astimezone(datetime.UTC) for time in times]
    rank_of = {time: rank for rank, time in enumerate(sorted(times))}
    return [rank_of[time] for time in times]


def _since_midnight(time: datetime.time) -> datetime.timedelta:
    local_time = datetime.timedelta(
        hours=time.hour, minutes=time.minute, seconds=time.second, microseconds=time.microsecond
    )
    return local_time - (time.utcoffset() or datetime.timedelta())
