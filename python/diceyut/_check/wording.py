"""Phrases for the leads on high and low answers."""

from collections.abc import Sequence


def share_of(count: int, total: int, direction: str) -> str:
    """The phrase for `count` out of `total` answers, such as "all 27 of your low answers"."""
    if total == 1:
        return f"your one {direction} answer"
    if count == total == 2:
        return f"both of your {direction} answers"
    if count == total:
        return f"all {total:,} of your {direction} answers"
    return f"{count:,} of your {total:,} {direction} answers"


def joined(words: Sequence[str], conjunction: str) -> str:
    """`words` as a list in prose, such as "i25, i30 or i35"."""
    *others, last = words
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"
