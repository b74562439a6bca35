"""What a cell looks like: a game, a mistyped game, a word or a mark."""

import re

from .._native import classify, read_rolls

_DATE_OR_TIME = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(:\d\d)?|\b(19|20)\d\d(?!\d)"
)
_SPREADSHEET_ERROR = re.compile(r"#?n/a|#\S+[!?]", re.IGNORECASE)
# As in 5x5 or x512.
_DIGITS_WITH_A_TYPO = re.compile(r"\d\S*\d|\D[1-9]{3,}")
# As in r1.
_END_OF_NUMBERED_NAME = re.compile(r"[^\W\d_]\d+\b")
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


def is_word(cell: str) -> bool:
    """Text with a letter in it. Undecodable bytes were most likely letters."""
    has_letter = _UNDECODABLE in cell or any(map(str.isalpha, cell))
    return has_letter and classify(cell) == "word"


def is_mark(cell: str) -> bool:
    """Text with no letter in it, such as the `-` or `?` that people type for a lost game."""
    return classify(cell) == "word" and not is_word(cell)


def is_like_dice(cell: str, faces: int) -> bool:
    """Whether a cell is a roll or a game, or a failed attempt at one."""
    if is_game(cell, faces) or _SPREADSHEET_ERROR.fullmatch(cell):
        return True
    undated = _DATE_OR_TIME.sub("", cell)
    if _DIGITS_WITH_A_TYPO.fullmatch(undated):
        return True
    rest = _END_OF_NUMBERED_NAME.sub("x", undated)
    digit_runs = re.findall(r"\d+", rest)
    digits = "".join(digit_runs)
    letters = [character for character in rest if character.isalpha()]
    if len(digits) > max(1, len(letters)):
        return True
    if any(len(run) >= 5 and is_game(run, faces) for run in digit_runs):
        return True
    first_words = cell.split()[:2]
    return len(first_words) == 2 and all(is_game(word, faces) for word in first_words)
