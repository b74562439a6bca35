"""Detection of the character that separates a file's cells."""

import re

from .._native import DiceError
from .cells import COMMENT, is_word, numbers_in, rolls_of
from .picks import by_either, by_position
from .rows import split_line

# In order of preference, which breaks ties.
_DELIMITERS = "\t;,| "
# Excel's convention for naming the delimiter on the first line, as in `sep=;`.
DECLARATION = re.compile(r'"?sep=([\t;,| ])"?[\t;,|]*\s*')


def find_delimiter(lines: list[str], columns: str, faces: int) -> str:
    """The delimiter that separates dice in the most `lines`.

    `columns` is the value of --columns. If it has names, a delimiter that reveals those names is
    preferred. If it has positions, DiceError is raised when another delimiter fits too.
    """
    table = [line for line in lines if not COMMENT.match(line)]
    votes = {delimiter: _votes(table, delimiter, faces) for delimiter in _DELIMITERS}
    best = max(_DELIMITERS, key=votes.__getitem__)
    picks = by_position(columns)
    if _is_one_column(table, columns, best, faces):
        return ","
    if not any(votes[best]):
        best = ","

    if picks:
        ties = [other for other in ";,|" if votes[other] == votes[best] and best != "\t"]
        _reject_rivals(table, picks, faces, best, ties)
    elif columns:
        for delimiter in best + _DELIMITERS:
            rows = (split_line(line.removeprefix("# "), delimiter) for line in lines)
            if any(by_either(columns, list(map(str.strip, cells))) for cells in rows):
                return delimiter
    return best


def _votes(lines: list[str], delimiter: str, faces: int) -> tuple[float, int]:
    """The number of lines from which `delimiter` splits off dice, and the number that it splits."""
    rows = [cells for line in lines if len(cells := split_line(line, delimiter)) > 1]
    with_dice = sum(
        bool(numbers_in(cells)) or any(len(rolls_of([cell], [], faces)) > 1 for cell in cells)
        for cells in rows
    )
    # A space needs more evidence, as it also occurs within games, titles and labels.
    return (with_dice / 2, 0) if delimiter == " " else (with_dice, len(rows))


def _is_one_column(lines: list[str], columns: str, delimiter: str, faces: int) -> bool:
    """Whether `columns` picks a header of one word, above lines that are whole games.

    Then `delimiter` only separates the rolls within a cell, as under `dice` in `5 1 2`.
    """
    is_picked = False
    for line in lines:
        word = line.strip()
        if len(rolls_of([line], [], faces)) > 1:
            return is_picked
        if word.isidentifier() and columns.casefold() in (word.casefold(), "1"):
            is_picked = True
        elif sum(map(is_word, split_line(line, delimiter))) > 1:
            is_picked = False
    return False


def _reject_rivals(
    lines: list[str], picks: list[int], faces: int, best: str, ties: list[str]
) -> None:
    """Raise DiceError if another delimiter gives twice the rolls, or one in `ties` differs."""

    def rolls_split_by(delimiter: str) -> bytes:
        rows = (split_line(line, delimiter) for line in lines)
        return b"".join(rolls_of(cells, picks, faces) for cells in rows)

    rolls = rolls_split_by(best)
    for other in _DELIMITERS:
        rival = rolls_split_by(other)
        if rival not in (b"", rolls) and (len(rival) >= 2 * len(rolls) or other in ties):
            raise DiceError(
                f"the cells could be separated by {best!r} or by {other!r}; choose with"
                f" {_option(best)} or {_option(other)}"
            )


def _option(delimiter: str) -> str:
    value = {"\t": "tab", " ": "space"}.get(delimiter, f'"{delimiter}"')
    return f"--delimiter {value}"
