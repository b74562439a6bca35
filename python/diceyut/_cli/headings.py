"""Telling titles and headers from games.

In doubt a row is data, so that it is scored or refused, never dropped.
"""

import re
from collections import Counter

from .._native import DiceError, classify, read_rolls
from .rows import SAMPLE_LINES, Row, trimmed

_DATE_OR_TIME = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(:\d\d)?|\b(19|20)\d\d(?!\d)"
)
_SPREADSHEET_ERROR = re.compile(r"#?n/a|#\S+[!?]", re.IGNORECASE)


def usual_width(sample: list[Row]) -> int:
    """How many cells most rows have. Later rows win a tie, as titles come first."""
    widths = Counter(len(cells) for _, cells in reversed(sample) if trimmed(cells))
    return max(widths, key=widths.__getitem__, default=0)


def count_headings(sample: list[Row], faces: int) -> int:
    """The rows up to the last heading. Blank rows after it are missing games."""
    width, count = usual_width(sample), 0
    usual_words = (
        usual_width([(number, "".join(cells).split()) for number, cells in sample])
        if width == 1
        else 0
    )
    for index, (_, cells) in enumerate(sample):
        items = [cell.strip() for cell in trimmed(cells)]
        if all(classify(item) == "missing" for item in items):
            continue
        if is_game(",".join(items), faces):
            break
        is_full = len(items) >= width > 1
        # Words are cells only in a row of the usual length; elsewhere they are a title, as in "Week
        # 3 games".
        words = items[0].split() if len(items) == 1 else items
        items = words if len(words) == usual_words else items
        if not (_numbers_the_columns(words, faces) or _is_wording(items, faces, is_full)):
            break
        count = index + 1
        if is_full:
            break
    if count == SAMPLE_LINES:
        raise DiceError(
            f"line 1: none of the first {count} lines holds a roll; check the file and its"
            " --encoding"
        )
    return count


def counts_up(numbers: list[str]) -> bool:
    return any(numbers == [str(first + step) for step in range(len(numbers))] for first in (0, 1))


def is_game(game: str | list[str], faces: int) -> bool:
    try:
        read_rolls(game, faces)
    except ValueError:
        return False
    return True


def _numbers_the_columns(items: list[str], faces: int) -> bool:
    """As in `0,1,2` or `1st,2nd,3rd`, but not `1,2,3`, which is a game."""
    numbered = [item for item in items if re.search("[0-9]", item)]
    if not (numbered and counts_up([re.sub("[^0-9]", "", item) for item in numbered])):
        return False
    if len(numbered) == 1:
        return numbered == ["0"] and not any(items[:-1])
    if all(classify(item) == "word" for item in numbered):
        return True
    return all(item.isdecimal() for item in numbered) and not is_game(numbered, faces)


def _is_wording(items: list[str], faces: int, is_full: bool) -> bool:
    kinds = {classify(item) for item in items}
    return (
        "word" in kinds
        and not (is_full and "number" in kinds)
        and not any(_is_like_dice(item, faces) for item in items)
    )


def _is_like_dice(cell: str, faces: int) -> bool:
    """Whether a cell is a roll or a game, or a botched attempt at one."""
    if is_game(cell, faces) or _SPREADSHEET_ERROR.fullmatch(cell):
        return True
    # Digits that are part of a name, as in "r1", do not count.
    rest = re.sub(r"[^\W\d_]\d+\b", "x", _DATE_OR_TIME.sub("", cell))
    runs = re.findall(r"\d+", rest)
    is_mostly_digits = sum(map(len, runs)) > max(1, sum(map(str.isalpha, rest)))
    if is_mostly_digits or any(len(run) >= 5 and is_game(run, faces) for run in runs):
        return True
    first_words = cell.split()[:2]
    return len(first_words) == 2 and all(is_game(word, faces) for word in first_words)
