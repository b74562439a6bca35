"""Names and other words as pictures show them: short, and unable to disturb the text around."""

import re
import unicodedata

from ..._native import Board
from ..text import escape_of, width

# In columns: the longest name that is drawn whole, and what a longer one keeps of each end.
_LONGEST_NAME = 24
_KEPT_END = 10

_UNDRAWABLE = re.compile(
    "["
    "\0-\x1f\x7f-\x9f\u2028\u2029"  # controls and line breaks
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # marks that reorder text
    "\ud800-\udfff\ufffe\uffff"  # what XML cannot hold
    "]"
)
_RIGHT_TO_LEFT_CLASSES = ("R", "AL", "AN")
_BEGIN_ISOLATE = "\u2068"
_END_ISOLATE = "\u2069"


def drawable(words: str) -> str:
    """`words` for one line of a picture, with escapes for what would break or reorder it.

    `printable` is for terminals: it keeps line breaks, and escapes invisible characters too.
    """
    return _UNDRAWABLE.sub(lambda found: escape_of(found[0]), words)


def short_names(board: Board) -> dict[str, str]:
    """Each name as it is drawn. A long one keeps its two ends, and gains its number in the key."""
    names = {square.name: drawable(square.name) for square in board.squares}
    for number, name in enumerate(_long_names(board), 1):
        head = _head(names[name], _KEPT_END)
        tail = _tail(names[name], _KEPT_END)
        names[name] = f"{head}…{tail}[{number}]"
    return {name: _isolated(words) for name, words in names.items()}


def name_key(board: Board) -> list[str]:
    """The whole of each name that was shortened."""
    return [f"[{number}] {drawable(name)}" for number, name in enumerate(_long_names(board), 1)]


def wrapped(words: str, columns: int) -> list[str]:
    """Lines of at most `columns`. `textwrap` would take Hangul for narrow."""
    lines = []
    while words:
        line = _first_line(words, columns)
        lines.append(line.rstrip())
        words = words[len(line) :]
    return lines


def _first_line(words: str, columns: int) -> str:
    """As much as fits. It ends after a space, unless that would lose over half of it."""
    fitting = _head(words, columns)
    if fitting == words:
        return words
    last_space = words.rfind(" ", len(fitting) // 2, len(fitting) + 1)
    if last_space == -1:
        return fitting
    return words[: last_space + 1]


def _long_names(board: Board) -> list[str]:
    return [square.name for square in board.squares if width(drawable(square.name)) > _LONGEST_NAME]


def _head(words: str, columns: int) -> str:
    """The longest beginning that fits in `columns`."""
    used = 0
    for index, character in enumerate(words):
        used += width(character)
        if used > columns:
            return words[:index]
    return words


def _tail(words: str, columns: int) -> str:
    """The longest end that fits in `columns`."""
    backward = _head(words[::-1], columns)
    return backward[::-1]


def _isolated(words: str) -> str:
    """Left bare, two Hebrew or Arabic names would swap sides of the arrow between them."""
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT_CLASSES for character in words):
        return _BEGIN_ISOLATE + words + _END_ISOLATE
    return words
