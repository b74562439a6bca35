"""Which of a row's cells hold its dice, and what they are called.

Here `names` are the cells of the line above the games, which may be a header or only a title.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from .._batch.names import refuse_strays, warning_about
from .cells import has_digit, is_game, is_missing
from .kinds import NAMES_FOR_DICE
from .picks import by_name, by_position, pick
from .rows import FileRow, trimmed, usual_width


class RowForm(Enum):
    """How a row holds its game."""

    # In the cells that --columns picks.
    PICKED_CELLS = auto()
    # A roll in each cell.
    ALL_CELLS = auto()
    # A roll in each word, under a header such as `r1 r2 r3`.
    WORDS = auto()
    # All in its first cell.
    ONE_CELL = auto()


class DiceColumns(NamedTuple):
    form: RowForm
    # The name of every column, if the file has a header.
    header: tuple[str, ...] = ()
    # The positions from 0 of the picked cells.
    picks: tuple[int, ...] = ()

    def dice_names(self) -> list[str]:
        """What messages call the columns that hold the dice."""
        if not self.picks:
            return list(self.header)
        return [self._name_at(position) for position in self.picks]

    def _name_at(self, position: int) -> str:
        if position < len(self.header):
            return self.header[position]
        return str(position + 1)


def find_columns(
    names: list[str], games: list[FileRow], wanted: Sequence[str], faces: int
) -> DiceColumns:
    # One name above the whole file is the name of its one column, whatever separates the rolls.
    wants_whole_line = len(names) == 1 and list(wanted) in (["1"], names)
    if wanted and not wants_whole_line:
        return _picked_columns(names, games, wanted, faces)
    return _all_columns(names, games)


def header_warnings(columns: DiceColumns, wanted: Sequence[str]) -> list[str]:
    if not columns.header:
        return []
    warnings = []
    warning = warning_about(columns.dice_names())
    if warning:
        warnings.append(warning)
    as_names = by_name(wanted, columns.header)
    as_positions = by_position(wanted, len(columns.header))
    if as_names and as_positions and as_names != as_positions:
        warnings.append("--columns was read as names in the header, not as positions")
    return warnings


def are_numbered(names: list[str]) -> bool:
    """Whether there are several names, and most have a digit."""
    numbered = [name for name in names if has_digit(name)]
    return len(names) > 1 and len(numbered) > len(names) / 2


def spills_out(names: list[str], games: list[FileRow], wanted: Sequence[str], faces: int) -> bool:
    """Whether the one picked column is named for the dice, and more rolls follow in a long row.

    So `name,dice` is a header even above `Ann,5,5,5`, whose game must not be cut down to 5.
    """
    picks = by_position(wanted, len(names))
    if len(names) <= 1 or len(picks) != 1:
        return False
    [position] = picks
    if names[position].lower() not in NAMES_FOR_DICE:
        return False
    long_rows = [row.cells for row in games if len(row.cells) > len(names)]
    for cells in long_rows:
        later_cells = [cell for cell in cells[position + 1 :] if not is_missing(cell)]
        if later_cells and is_game(later_cells[0], faces):
            return True
    return False


def _picked_columns(
    names: list[str], games: list[FileRow], wanted: Sequence[str], faces: int
) -> DiceColumns:
    widest = max((len(row.cells) for row in games), default=0)
    picks = tuple(pick(wanted, names, max(widest, len(names))))
    is_picked_by_name = len(names) > 1 and bool(by_name(wanted, names))
    is_spilt = spills_out(names, games, wanted, faces)
    if is_picked_by_name or is_spilt or _are_column_names(names, games):
        return DiceColumns(RowForm.PICKED_CELLS, tuple(names), picks)
    return DiceColumns(RowForm.PICKED_CELLS, picks=picks)


def _all_columns(names: list[str], games: list[FileRow]) -> DiceColumns:
    # Spreadsheets pad short rows with empty cells, so a lone cell is a whole game only if all are
    # alone.
    if any(len(trimmed(row.cells)) > 1 for row in games):
        form = RowForm.ALL_CELLS
    elif len(names) == 1 and are_numbered(names[0].split()):
        form = RowForm.WORDS
        names = names[0].split()
    else:
        form = RowForm.ONE_CELL

    if not _are_column_names(names, games):
        return DiceColumns(form)
    refuse_strays(names, "choose the dice with --columns")
    return DiceColumns(form, tuple(names))


def _are_column_names(names: list[str], games: list[FileRow]) -> bool:
    """A title such as `Dice, March` has cells too, but is unnumbered and of another width."""
    if are_numbered(names):
        return True
    is_one_column = bool(games) and all(len(row.cells) <= 1 for row in games)
    if is_one_column or len(names) <= 1:
        return False
    # R writes no name above its column of row names, so a header may be one short.
    return len(names) >= usual_width(row.cells for row in games) - 1
