"""Classification of cells: rolls, words, or the names of dice columns."""

import re
from collections import Counter
from contextlib import suppress

from .._native import classify, read_rolls, whole_number
from .._tables.names import DICE_NAMES
from .._tables.numbered import readings
from .picks import picked

# A byte that could not be decoded was most likely part of a letter.
_LETTER = r"(?:[^\W\d_]|[\udc80-\udcff])"
# Two letters in a row, or one letter and at most two trailing digits, such as x or r1.
_WORD = re.compile(rf"{_LETTER}{{2}}|^\W*{_LETTER}\D*\d?\d?$")
# A game with stray text, such as `512 or so` or `Ann 12341`, or a spreadsheet error such as #N/A.
_BAD_GAME = re.compile(r"^[1-9]+\b|[1-9]{5}|^#?n/a$|^#\S+[!?]$", re.IGNORECASE)
# A leading # is not a comment in an index column's name, a label such as #1, or an error like #N/A.
COMMENT = re.compile(r"#(?![\d,;|\t]|N/A|[A-Z/0]+[!?])")


def rolls_of(cells: list[str], picks: list[int], faces: int) -> bytes:
    """The rolls in a row's `cells`, or b"" if the game is missing or invalid.

    The dice are read as one roll per cell. Failing that they are read as the text of a whole game,
    unless several columns are picked.
    """
    dice = picked(cells, picks)
    with suppress(ValueError):
        return read_rolls(dice, faces)
    with suppress(ValueError):
        return read_rolls(",".join(dice).rstrip(","), faces) if len(picks) < 2 else b""
    return b""


def are_blank(cells: list[str]) -> bool:
    return all(classify(cell) == "missing" for cell in cells)


def is_word(cell: str) -> bool:
    """Whether a cell could be a name or a title, as opposed to a mistyped game such as `5x5`."""
    return classify(cell) == "word" and bool(_WORD.search(cell)) and not _BAD_GAME.search(cell)


def numbers_in(cells: list[str]) -> list[str]:
    return [cell for cell in cells if classify(cell) == "number"]


def are_dice_names(names: list[str]) -> bool:
    """Whether `names` is only `dice` or `rolls`, or mostly one series such as `r1`, `r2`."""
    if len(names) == 1:
        return names[0].lower() in DICE_NAMES
    numbered = {reading for name in names if classify(name) == "word" for reading in readings(name)}
    sizes = Counter(reading.series for reading in numbered)
    return max(sizes.values(), default=0) > max(1, len(names) / 2)


def are_column_numbers(cells: list[str]) -> bool:
    """Whether two or more `cells` count up from 0 or 1, in order or sorted as text."""
    if len(cells) < 2:
        return False
    numbers = [whole_number(cell) for cell in cells]
    counts = [range(start, start + len(cells)) for start in (0, 1)]
    return any(numbers in (list(count), sorted(count, key=str)) for count in counts)
