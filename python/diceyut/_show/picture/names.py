"""Squares' names as pictures show them: short enough to fit, and unable to disturb the text around
them.
"""

import re
import unicodedata

from ..._native import Board
from ..text import width

_LONGEST_NAME = 24
# What would reorder or break a line, and what XML cannot hold.
_UNRULY = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def tamed(words: str) -> str:
    """`words` with an escape in place of each control."""
    return _UNRULY.sub(lambda found: ascii(found[0])[1:-1], words)


def short_names(board: Board) -> dict[str, str]:
    """Each name as it is drawn. A long one keeps its two ends, and gains its number in the key."""
    names = {square.name: tamed(square.name) for square in board.squares}
    for number, name in enumerate(_long_names(board), 1):
        names[name] = f"{_head(names[name], 10)}…{_head(names[name][::-1], 10)[::-1]}[{number}]"
    return {name: _isolated(words) for name, words in names.items()}


def name_key(board: Board) -> list[str]:
    """The whole of each name that was shortened."""
    return [f"[{number}] {tamed(name)}" for number, name in enumerate(_long_names(board), 1)]


def wrapped(words: str, columns: int) -> list[str]:
    """Lines of at most `columns`, broken at a space if there is one.

    `textwrap` would take Hangul for narrow.
    """
    lines = []
    while words:
        line = _head(words, columns)
        if line != words:
            line = words[: words.rfind(" ", len(line) // 2, len(line) + 1) + 1] or line
        lines.append(line.rstrip())
        words = words[len(line) :]
    return lines


def _long_names(board: Board) -> list[str]:
    return [square.name for square in board.squares if width(tamed(square.name)) > _LONGEST_NAME]


def _head(words: str, columns: int) -> str:
    for count, letter in enumerate(words):
        columns -= width(letter)
        if columns < 0:
            return words[:count]
    return words


def _isolated(words: str) -> str:
    """Left bare, two Hebrew or Arabic names would swap sides of the arrow between them."""
    is_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in words)
    return f"\u2068{words}\u2069" if is_leftward else words
