"""Text for pictures: escaped, shortened and wrapped."""

import re
import unicodedata

from ..._native import Board
from ..text import escape_of, width

# In columns: the longest name that is drawn in full, and how much of each end a longer one keeps.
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


def drawable(text: str) -> str:
    """`text` for one line of a picture, with characters that would break or reorder it escaped.

    In contrast, `printable` is for terminals: it keeps line breaks, and escapes invisible
    characters too.
    """
    return _UNDRAWABLE.sub(lambda found: escape_of(found[0]), text)


def short_names(board: Board) -> dict[str, str]:
    """The text to draw for each square's name.

    A long name is cut to its two ends, followed by its number in `name_key`.
    """
    names = {square.name: drawable(square.name) for square in board.squares}
    for number, name in enumerate(_long_names(board), 1):
        head = _head(names[name], _KEPT_END)
        tail = _tail(names[name], _KEPT_END)
        names[name] = f"{head}…{tail}[{number}]"
    return {name: _isolated(text) for name, text in names.items()}


def name_key(board: Board) -> list[str]:
    """The lines of the key: the number and full text of each name that was shortened."""
    return [f"[{number}] {drawable(name)}" for number, name in enumerate(_long_names(board), 1)]


def wrapped(text: str, columns: int) -> list[str]:
    """`text` as lines of at most `columns`. Unlike `textwrap`, it counts Hangul as wide."""
    lines = []
    while text:
        line = _first_line(text, columns)
        lines.append(line.rstrip())
        text = text[len(line) :]
    return lines


def _first_line(text: str, columns: int) -> str:
    """The first wrapped line of `text`. It ends after a space, unless that would halve it."""
    fitting = _head(text, columns)
    if fitting == text:
        return text
    last_space = text.rfind(" ", len(fitting) // 2, len(fitting) + 1)
    if last_space == -1:
        return fitting
    return text[: last_space + 1]


def _long_names(board: Board) -> list[str]:
    return [square.name for square in board.squares if width(drawable(square.name)) > _LONGEST_NAME]


def _head(text: str, columns: int) -> str:
    """The longest prefix that fits in `columns`."""
    used = 0
    for index, character in enumerate(text):
        used += width(character)
        if used > columns:
            return text[:index]
    return text


def _tail(text: str, columns: int) -> str:
    """The longest suffix that fits in `columns`."""
    backward = _head(text[::-1], columns)
    return backward[::-1]


def _isolated(text: str) -> str:
    """`text`, in Unicode isolate marks if it has right-to-left characters.

    Without them, two Hebrew or Arabic names would swap sides of the arrow between them.
    """
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT_CLASSES for character in text):
        return _BEGIN_ISOLATE + text + _END_ISOLATE
    return text
