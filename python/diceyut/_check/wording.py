"""Phrases that both kinds of lead use."""

from collections.abc import Sequence


def share_of(count: int, total: int, direction: str) -> str:
    """Such as "all 27 of your low answers"."""
    if total == 1:
        return f"your one {direction} answer"
    if count == total == 2:
        return f"both of your {direction} answers"
    if count == total:
        return f"all {total:,} of your {direction} answers"
    return f"{count:,} of your {total:,} {direction} answers"


def joined(words: Sequence[str], conjunction: str) -> str:
    """Such as "i25, i30 or i35"."""
    *others, last = words
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"
