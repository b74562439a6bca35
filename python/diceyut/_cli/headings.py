"""How many rows stand above the games, when --skip-lines does not say.

1. A row that has the names in --columns is the header. Otherwise:
2. The headings end at the first game, or with the first header.
3. A row with only marks or gaps for its dice is a game, unless a heading follows it. Below a mark
   that is alone on its line, only a header with words counts as one.
4. A file is refused if one of its headings could be either the header or a bad game below it.

The rules lean towards games, since to skip a game would move every later score up a line.
"""

from collections.abc import Sequence
from itertools import pairwise

from .._native import DiceError, shown
from .cells import has_digit, is_mark, is_missing, is_number, is_word
from .kinds import (
    NAMES_FOR_DICE,
    RowKind,
    UsualRow,
    find_usual_row,
    is_lone_mark,
    kind_of,
    names_the_dice,
    numbers_the_columns,
    split_if_alone,
)
from .picks import by_position, has_names, picked
from .rows import FileRow, names_in, trimmed, usual_width


def count_headings(sample: list[FileRow], wanted: Sequence[str], faces: int) -> int:
    """The rows up to the last heading. Blank rows after it are missing games."""
    usual = find_usual_row(sample, is_all_dice=not wanted, faces=faces)
    for index, row in enumerate(sample):
        if has_names(names_in(row.cells), wanted):
            _refuse_games_above_header(sample[:index], row, usual)
            return index + 1

    count = _count_by_kind(sample, usual)

    width = usual_width(row.cells for row in sample)
    picks = by_position(wanted, width)
    if picks:
        # By its kind `Ann,,,` is a title, so give such rows back to the games, from the lowest up.
        while count > 0 and _is_game_without_dice(sample[count - 1], sample[count:], picks, faces):
            count -= 1

    _refuse_unclear_header(sample[:count], width, faces)
    return count


def is_surely_header(row: FileRow, wanted: Sequence[str], faces: int) -> bool:
    """`name,dice` is, but nothing tells `who,thrown` from the bad game `Ann,absent`."""
    names = names_in(row.cells)
    if has_names(names, wanted) or any(name.lower() in NAMES_FOR_DICE for name in names):
        return True
    return names_the_dice(split_if_alone(names), faces)


def _count_by_kind(sample: list[FileRow], usual: UsualRow) -> int:
    """The rows up to the last heading, judged without regard to which cells are picked."""
    count = 0
    is_below_mark = False
    for index, row in enumerate(sample):
        kind = kind_of(row, usual)
        if kind is RowKind.LONE_MARK:
            is_below_mark = True
        if kind in (RowKind.HEADER, RowKind.NAME_FOR_DICE):
            count = index + 1
        # These could be bad games themselves, so they do not show that a mark is a heading.
        if kind in (RowKind.TITLE, RowKind.COLUMN_NUMBERS) and not is_below_mark:
            count = index + 1
        if kind in (RowKind.GAME, RowKind.HEADER, RowKind.COLUMN_NUMBERS):
            break
    return count


def _is_game_without_dice(row: FileRow, later: list[FileRow], picks: list[int], faces: int) -> bool:
    """As `Ann,,,` or `Ann,-,-,-` is above `Bob,5,5,5`."""
    is_blank = all(map(is_missing, row.cells))
    if is_blank or is_lone_mark(row.cells, faces):
        return True
    dice = picked(row.cells, picks)
    is_comment = row.cells[:1] == ["#"]
    if is_comment or numbers_the_columns(dice, faces):
        return False
    if len(row.cells) <= max(picks):
        # A short row such as `Ann,-` is a game, but one such as `Exported,2025-05-01` is a title.
        text = "".join(dice)
        return is_mark(text) and not has_digit(text)
    if any(map(is_mark, dice)):
        return True
    return all(map(is_missing, dice)) and not _has_word_above_number(row, later)


def _has_word_above_number(row: FileRow, later: list[FileRow]) -> bool:
    """As a title that a spreadsheet has padded, `Results,,,`, has above `1,5,5,5`."""
    cells_below = next((other.cells for other in later if trimmed(other.cells)), [])
    for cell, cell_below in zip(row.cells, cells_below, strict=False):
        if is_word(cell) and is_number(cell_below):
            return True
    return False


def _refuse_games_above_header(above: list[FileRow], header: FileRow, usual: UsualRow) -> None:
    for row in above:
        if kind_of(row, usual) is RowKind.GAME:
            raise DiceError(
                f"line {row.line_number} stands above the header, yet could be a game; remove it,"
                f" or use --skip-lines {header.line_number}"
            )


def _refuse_unclear_header(rows: list[FileRow], width: int, faces: int) -> None:
    """`thrown` above `absent` is a title above a header, or a header above a bad game."""
    headings = [row for row in rows if trimmed(row.cells)]
    if not headings:
        return
    last = headings[-1]
    names = names_in(last.cells)
    has_several_columns = len(names) > 1 and width > 1
    if has_several_columns or names_the_dice(" ".join(names).split(), faces):
        # The last heading is the header, so those above it are titles.
        return
    for upper, lower in pairwise(headings):
        if _could_be_header(upper, lower, width, faces):
            text = ",".join(names_in(lower.cells))
            raise DiceError(
                f"line {lower.line_number}, {shown(text)}, could be a heading or a bad game; use"
                f" --skip-lines {last.line_number} if the games start below line"
                f" {last.line_number}, or --skip-lines {upper.line_number} if it is a game"
            )


def _could_be_header(row: FileRow, next_heading: FileRow, width: int, faces: int) -> bool:
    """`dice` could. So could any one word in a file of one column, unless a blank line follows."""
    words = " ".join(row.cells).split()
    if len(words) != 1:
        return False
    is_adjacent = next_heading.line_number == row.line_number + 1
    return names_the_dice(words, faces) or (width == 1 and is_adjacent)
