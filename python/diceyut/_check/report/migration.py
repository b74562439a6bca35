"""Opening the pickled reports of 0.1.

They call `Report` with each fact as an argument. In the earliest, what a solution did instead of
answering is a bare sentence, with no kind.
"""

from typing import Any

from .data import Facts, Failure, Kind, Trouble

_KINDS_BY_PREFIX = {
    "could not be started": Kind.NO_START,
    "timed out": Kind.TIME_OUT,
    "printed endless": Kind.FLOOD,
    "printed no": Kind.SILENCE,
    "printed": Kind.GARBLE,
    "returned": Kind.GARBLE,
}


def facts_of_0_1(*fields: Any) -> Facts:
    facts = Facts(*fields)
    return facts._replace(failures=tuple(map(_with_a_kind, facts.failures)))


def _with_a_kind(failure: Failure) -> Failure:
    words = failure.got
    if isinstance(words, int | Trouble):
        return failure
    kinds = (kind for prefix, kind in _KINDS_BY_PREFIX.items() if words.startswith(prefix))
    return failure._replace(got=Trouble(words, next(kinds, Kind.CRASH)))
