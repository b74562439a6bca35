"""What cells hold: rolls, words, or the names of dice."""

import re
from collections import Counter

from .._native import classify, read_rolls
from .._tables.numbered import readings

# A byte that could not be decoded was most likely part of a letter.
_LETTER = r"(?:[^\W\d_]|[\udc80-\udcff])"
_TWO_LETTERS = re.compile(_LETTER * 2)
# As in x or r1.
_SHORT_NAME = re.compile(rf"\W*{_LETTER}\D*\d?\d?")
# As in `512 or so`, `Ann 12341`, #N/A or #REF!.
_FAILED_GAME = re.compile(r"^[1-9]+\b|[1-9]{5}|^#?n/a$|^#\S+[!?]$", re.IGNORECASE)
# A # also starts the name of an index, a label such as #1, and an error such as #N/A.
_COMMENT = re.compile(r"#(?![\d,;|\t]|N/A|[A-Z/0]+[!?])")


def rolls_of(dice: list[str], faces: int) -> bytes:
    """The game in these cells, or nothing if it is missing or bad. A lone cell is a whole game."""
    for game in dice, ",".join(dice).rstrip(","):
        try:
            return read_rolls(game, faces)
        except ValueError:
            continue
    return b""


def are_blank(cells: list[str]) -> bool:
    return all(classify(cell) == "missing" for cell in cells)


def has_two_letters(cell: str) -> bool:
    return classify(cell) == "word" and _TWO_LETTERS.search(cell) is not None


def is_word(cell: str) -> bool:
    """Whether a cell could be a name or a title. A mistyped game, such as `5x5`, could not."""
    if _FAILED_GAME.search(cell) or classify(cell) != "word":
        return False
    return has_two_letters(cell) or _SHORT_NAME.fullmatch(cell) is not None


def are_names_of_dice(names: list[str]) -> bool:
    """Whether they are just `dice` or `rolls`, or most are of one series, such as `r1` and `r2`."""
    if len(names) == 1:
        return names[0].lower() in ("dice", "rolls")
    numbered = {reading for name in names if classify(name) == "word" for reading in readings(name)}
    sizes = Counter(reading.series for reading in numbered)
    return max(sizes.values(), default=0) > max(1, len(names) / 2)


def count_up(cells: list[str]) -> bool:
    """Whether they are several numbers that count from 0 or from 1."""
    numbers = [str(number) for number in range(len(cells) + 1)]
    texts = [cell.strip().removesuffix(".0") for cell in cells]
    return len(cells) > 1 and texts in (numbers[:-1], numbers[1:])


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None
