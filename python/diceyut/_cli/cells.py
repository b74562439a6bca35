"""What a cell looks like: a game, a mistyped game, a word or a mark."""

import re

from .._native import classify, read_rolls

_DATE_OR_TIME = re.compile(
    r"""
    \d{4}[-/.]\d\d?[-/.]\d\d?    # 2025-05-01
    | \d\d?[-/.]\d\d?[-/.]\d{4}  # 1/5/2025
    | \d\d?:\d\d(:\d\d)?         # 14:35
    | \b(19|20)\d\d(?!\d)        # 2025
    """,
    re.VERBOSE,
)
# As in #N/A or #REF!.
_SPREADSHEET_ERROR = re.compile(r"#?n/a|#\S+[!?]", re.IGNORECASE)
# As in 5x5 or x512.
_DIGITS_WITH_A_TYPO = re.compile(r"\d\S*\d|\D[1-9]{3,}")
# As in r1.
_END_OF_NUMBERED_NAME = re.compile(r"[^\W\d_]\d+\b")
# Fewer digits in a row may be a year or a room's number.
_SHORTEST_GAME_AMONG_WORDS = 5
_UNDECODABLE = "\ufffd"


def count_rolls(game: str | list[str], faces: int) -> int | None:
    """None if this is no valid game."""
    try:
        return len(read_rolls(game, faces))
    except ValueError:
        return None


def is_game(game: str | list[str], faces: int) -> bool:
    return count_rolls(game, faces) is not None


def is_missing(cell: str) -> bool:
    return classify(cell) == "missing"


def is_number(cell: str) -> bool:
    return classify(cell) == "number"


def has_letter(text: str) -> bool:
    return any(character.isalpha() for character in text)


def has_digit(text: str) -> bool:
    return re.search("[0-9]", text) is not None


def is_word(cell: str) -> bool:
    """Text with a letter in it. Undecodable bytes were most likely letters."""
    return classify(cell) == "word" and (has_letter(cell) or _UNDECODABLE in cell)


def is_mark(cell: str) -> bool:
    """Text with no letter in it: a date, or the `-` or `?` that people type for a lost game."""
    return classify(cell) == "word" and not is_word(cell)


def is_like_dice(cell: str, faces: int) -> bool:
    """Whether a cell is a roll or a game, or a failed attempt at one."""
    if is_game(cell, faces) or _SPREADSHEET_ERROR.fullmatch(cell):
        return True
    if _starts_with_two_rolls(cell, faces):
        return True
    # The digits of a date or of a numbered name are no sign of dice.
    undated = _DATE_OR_TIME.sub("", cell)
    if _DIGITS_WITH_A_TYPO.fullmatch(undated):
        return True
    unnumbered = _END_OF_NUMBERED_NAME.sub("x", undated)
    return _is_mostly_digits(unnumbered) or _has_game_among_words(unnumbered, faces)


def _starts_with_two_rolls(text: str, faces: int) -> bool:
    """As in `5 5 x y z`."""
    first_words = text.split()[:2]
    return len(first_words) == 2 and all(is_game(word, faces) for word in first_words)


def _is_mostly_digits(text: str) -> bool:
    """As in `4-5-2`."""
    digits = [character for character in text if character.isdecimal()]
    letters = [character for character in text if character.isalpha()]
    return len(digits) > 1 and len(digits) > len(letters)


def _has_game_among_words(text: str, faces: int) -> bool:
    """As in `Ann Lee 12341`."""
    for digits in re.findall(r"\d+", text):
        if len(digits) >= _SHORTEST_GAME_AMONG_WORDS and is_game(digits, faces):
            return True
    return False
