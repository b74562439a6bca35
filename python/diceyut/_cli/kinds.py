"""What a row near the top of a file looks like, beside the rows that are usual in that file."""

import re
from enum import Enum, auto
from typing import NamedTuple

from .cells import has_digit, is_game, is_like_dice, is_mark, is_missing, is_number, is_word
from .rows import FileRow, trimmed, usual_width

# No one writes these in place of a game.
NAMES_FOR_DICE = ("dice", "rolls")


class RowKind(Enum):
    BLANK = auto()
    # `-----` or `2025-05-01`, alone on its line.
    LONE_MARK = auto()
    # `Week 3 games`: words that do not span the table.
    TITLE = auto()
    # `dice`: a header or a title, but surely no game.
    NAME_FOR_DICE = auto()
    # `name,r1,r2`: words that span the table.
    HEADER = auto()
    # `0,1,2`: a header without words.
    COLUMN_NUMBERS = auto()
    # `5,5,5` or `5,x,5`: a game, good or bad.
    GAME = auto()


class UsualRow(NamedTuple):
    """What most rows of a file are like."""

    cell_count: int
    # In a file of one column, the words in that column, as 3 in `5 1 2`. Otherwise None.
    word_count: int | None
    # False if --columns is given, as other cells may then hold anything.
    is_all_dice: bool
    faces: int


def find_usual_row(sample: list[FileRow], is_all_dice: bool, faces: int) -> UsualRow:
    width = usual_width(row.cells for row in sample)
    word_count = None
    if width == 1:
        word_count = usual_width("".join(row.cells).split() for row in sample)
    # Some programs end every row with a delimiter, which adds no column.
    most_filled = max((len(trimmed(row.cells)) for row in sample), default=0)
    return UsualRow(min(width, most_filled), word_count, is_all_dice, faces)


def kind_of(row: FileRow, usual: UsualRow) -> RowKind:
    cells = [cell.strip() for cell in trimmed(row.cells)]
    if all(map(is_missing, cells)):
        return RowKind.BLANK
    if is_game(",".join(cells), usual.faces):
        return RowKind.GAME
    if is_lone_mark(cells, usual.faces):
        return RowKind.LONE_MARK
    if numbers_the_columns(split_if_alone(cells), usual.faces):
        return _kind_of_numbering(cells, usual)
    return _kind_of_text(cells, usual)


def _kind_of_numbering(cells: list[str], usual: UsualRow) -> RowKind:
    names = split_if_alone(cells)
    spans_table = _fills_every_column(cells, usual) or len(names) == usual.word_count
    if any(map(is_word, names)):
        return RowKind.HEADER if spans_table else RowKind.NAME_FOR_DICE
    return RowKind.COLUMN_NUMBERS if spans_table else RowKind.TITLE


def _kind_of_text(cells: list[str], usual: UsualRow) -> RowKind:
    words = split_if_alone(cells)
    # Above `5 5 5`, the 3 in `x 3 x` is a roll. Above `555`, the 3 in `Week 3 games` is not.
    parts = words if len(words) == usual.word_count else cells
    if not any(map(is_word, parts)) or any(is_like_dice(part, usual.faces) for part in parts):
        return RowKind.GAME
    if _fills_every_column(cells, usual):
        is_data = any(_is_unfit_for_header(cell, usual) for cell in cells)
        return RowKind.GAME if is_data else RowKind.HEADER
    if names_the_dice(words, usual.faces):
        return RowKind.NAME_FOR_DICE
    return RowKind.TITLE


def split_if_alone(cells: list[str]) -> list[str]:
    """The words of a row's only cell, or else its cells."""
    return cells[0].split() if len(cells) == 1 else cells


def _fills_every_column(cells: list[str], usual: UsualRow) -> bool:
    """In a file of one column a title would too, so there no row counts."""
    return usual.cell_count > 1 and len(cells) >= usual.cell_count


def _is_unfit_for_header(cell: str, usual: UsualRow) -> bool:
    """A header has no numbers, and no marks above the dice. `#` is the usual name of an index."""
    if is_number(cell):
        return True
    return usual.is_all_dice and is_mark(cell) and cell != "#"


def is_lone_mark(cells: list[str], faces: int) -> bool:
    return len(trimmed(cells)) == 1 and is_mark(cells[0]) and not is_like_dice(cells[0], faces)


def names_the_dice(words: list[str], faces: int) -> bool:
    """As `dice` and `r1 r2 r3` do."""
    if len(words) == 1:
        return words[0].lower() in NAMES_FOR_DICE
    return any(map(is_word, words)) and numbers_the_columns(words, faces)


def numbers_the_columns(cells: list[str], faces: int) -> bool:
    """As in `0,1,2` or `1st,2nd,3rd`, but not `1,2,3`, which is a game."""
    numbered = [cell for cell in cells if has_digit(cell)]
    numbers = [re.sub("[^0-9]", "", cell) for cell in numbered]
    if not numbered or not counts_up(numbers):
        return False
    if len(numbered) == 1:
        # Above one unnamed column, pandas writes `0`, or `,0` with the index.
        return numbered == ["0"] and not any(cells[:-1])
    if not any(map(is_number, numbered)):
        # Names such as `r1,r2` are no rolls.
        return True
    # Bare numbers are a game, unless they start at 0 or pass the highest face.
    are_bare_numbers = all(map(str.isdecimal, numbered))
    return are_bare_numbers and not is_game(numbered, faces)


def counts_up(numbers: list[str]) -> bool:
    """From 0 or from 1."""
    from_zero = [str(number) for number in range(len(numbers))]
    from_one = [str(number + 1) for number in range(len(numbers))]
    return numbers in (from_zero, from_one)
