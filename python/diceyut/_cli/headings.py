"""Telling titles and headers from games.

A row that may be a game is scored or refused. To drop it would move every later score up a line.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .._native import DiceError, shown
from .cells import is_game, is_like_dice, is_mark, is_missing, is_number, is_word
from .picks import by_name, by_position, picked
from .rows import Row, trimmed

# No one writes these in place of a game.
_NAMES_FOR_DICE = ("dice", "rolls")


def count_headings(sample: list[Row], columns: Sequence[str], faces: int) -> int:
    """The rows up to the last heading. Blank rows after it are missing games."""
    for index, row in enumerate(sample):
        if has_names(row.cells, columns):
            _refuse_games_above_header(sample[:index], row, faces)
            return index + 1

    width = usual_width(row.cells for row in sample)
    picks = by_position(columns, width)
    count = _count_leading_headings(sample, faces, is_picking=bool(columns))
    while picks and count:
        if not _is_row_without_dice(sample[count - 1], sample[count:], picks, faces):
            break
        count -= 1
    _refuse_unclear_header(sample[:count], width, faces)
    return count


def has_names(cells: list[str], columns: Sequence[str]) -> bool:
    """Whether `columns` shows that this row is the header. Bare numbers could be rolls."""
    has_letter = any(map(str.isalpha, "".join(columns)))
    return has_letter and bool(by_name(columns, names_in(cells)))


def names_in(cells: list[str]) -> list[str]:
    """NumPy writes its header as a comment."""
    return [cell.strip().removeprefix("# ") for cell in trimmed(cells)]


def usual_width(rows: Iterable[list[str]]) -> int:
    """How many cells most rows have. Later rows win a tie, as titles come first."""
    widths = [len(cells) for cells in rows if trimmed(cells)]
    counts = Counter(reversed(widths))
    return max(counts, key=counts.__getitem__, default=0)


def counts_up(numbers: list[str]) -> bool:
    from_zero = [str(number) for number in range(len(numbers) + 1)]
    return numbers in (from_zero[:-1], from_zero[1:])


class _TableSize(NamedTuple):
    columns: int
    # How many words most rows have, in a file of one column. Otherwise 0.
    words: int


def _table_size(sample: list[Row]) -> _TableSize:
    width = usual_width(row.cells for row in sample)
    usual_words = 0
    if width == 1:
        usual_words = usual_width("".join(row.cells).split() for row in sample)
    # Some programs end every row with a delimiter, which adds no column.
    most_filled = max((len(trimmed(row.cells)) for row in sample), default=0)
    return _TableSize(min(width, most_filled), usual_words)


def _count_leading_headings(sample: list[Row], faces: int, is_picking: bool) -> int:
    size = _table_size(sample)
    count = 0
    is_below_rule = False
    for index, row in enumerate(sample):
        cells = [cell.strip() for cell in trimmed(row.cells)]
        if all(map(is_missing, cells)):
            continue
        if is_game(",".join(cells), faces):
            break
        if _is_rule_or_date(cells, faces):
            is_below_rule = True
            continue
        is_full = len(cells) >= size.columns > 1
        words = cells[0].split() if len(cells) == 1 else cells
        # Words are cells only in a row of the usual length. Others make a title: "Week 3 games".
        if len(words) == size.words:
            cells = words
        is_numbering = _numbers_the_columns(words, faces)
        if not (is_numbering or _is_wording(cells, faces)):
            break
        if is_full and not is_numbering and _holds_data(cells, is_picking):
            break
        # A rule or date may be a bad game, unless a header follows it.
        is_header = _names_the_dice(words, faces) or (is_full and _is_wording(cells, faces))
        if is_header or not is_below_rule:
            count = index + 1
        # Nothing below a header is a heading.
        if is_full or (is_numbering and len(words) == size.words):
            break
    return count


def _is_rule_or_date(cells: list[str], faces: int) -> bool:
    """A lone cell such as `-----` or `2025-05-01`."""
    return len(trimmed(cells)) == 1 and is_mark(cells[0]) and not is_like_dice(cells[0], faces)


def _names_the_dice(words: list[str], faces: int) -> bool:
    """As `dice` and `r1 r2 r3` do."""
    if len(words) == 1:
        return words[0].lower() in _NAMES_FOR_DICE
    return any(map(is_word, words)) and _numbers_the_columns(words, faces)


def _numbers_the_columns(cells: list[str], faces: int) -> bool:
    """As in `0,1,2` or `1st,2nd,3rd`, but not `1,2,3`, which is a game."""
    numbered = [cell for cell in cells if re.search("[0-9]", cell)]
    numbers = [re.sub("[^0-9]", "", cell) for cell in numbered]
    if not numbered or not counts_up(numbers):
        return False
    if len(numbered) == 1:
        return numbered == ["0"] and not any(cells[:-1])
    if not any(map(is_number, numbered)):
        return True
    return all(map(str.isdecimal, numbered)) and not is_game(numbered, faces)


def _is_wording(cells: list[str], faces: int) -> bool:
    return any(map(is_word, cells)) and not any(is_like_dice(cell, faces) for cell in cells)


def _holds_data(cells: list[str], is_picking: bool) -> bool:
    """A header has no numbers, and no marks above the dice. `#` is the usual name of an index."""
    if any(map(is_number, cells)):
        return True
    return not is_picking and any(is_mark(cell) and cell != "#" for cell in cells)


def _is_row_without_dice(row: Row, later: list[Row], picks: list[int], faces: int) -> bool:
    """As `Ann,,,` or `Ann,-,-,-` is above `Bob,5,5,5`. A padded title has words above numbers."""
    if _is_rule_or_date(row.cells, faces):
        return True
    dice = picked(row.cells, picks)
    is_comment = row.cells[:1] == ["#"]
    if is_comment or _numbers_the_columns(dice, faces):
        return False
    if len(row.cells) <= max(picks):
        # A short row is a title, which may hold a date, unless it has just a mark such as `-`.
        text = "".join(dice)
        return is_mark(text) and not any(map(str.isdigit, text))
    if any(map(is_mark, dice)):
        return True
    below = next((other.cells for other in later if trimmed(other.cells)), [])
    for cell, cell_below in zip(row.cells, below, strict=False):
        if is_word(cell) and is_number(cell_below):
            return False
    return all(map(is_missing, dice))


def _refuse_games_above_header(above: list[Row], header: Row, faces: int) -> None:
    for row in above:
        if not trimmed(row.cells) or _is_rule_or_date(row.cells, faces):
            continue
        if not _count_leading_headings([row], faces, is_picking=True):
            raise DiceError(
                f"line {row.line_number} stands above the header, yet could be a game; remove it,"
                f" or use --skip-lines {header.line_number}"
            )


def _refuse_unclear_header(rows: list[Row], width: int, faces: int) -> None:
    """A lone word above other words is a title above a header, or a header above a bad game."""
    headings = [row for row in rows if trimmed(row.cells)]
    if len(headings) < 2:
        return
    last = headings[-1]
    names = names_in(last.cells)
    is_table_header = len(names) > 1 and width > 1
    if is_table_header or _names_the_dice(" ".join(names).split(), faces):
        return
    for upper, lower in pairwise(headings):
        words = " ".join(upper.cells).split()
        is_adjacent = lower.line_number == upper.line_number + 1
        could_be_header = _names_the_dice(words, faces) or (width == 1 and is_adjacent)
        if len(words) == 1 and could_be_header:
            text = ",".join(names_in(lower.cells))
            raise DiceError(
                f"line {lower.line_number}, {shown(text)}, could be a heading or a bad game; use"
                f" --skip-lines {last.line_number} if the games start below line"
                f" {last.line_number}, or --skip-lines {upper.line_number} if it is a game"
            )
