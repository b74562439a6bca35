"""A page of rows as games, by the file's layout. An ordinary row is only sliced or passed on."""

from operator import itemgetter
from typing import NamedTuple

from .._native import DiceError, shown
from .cells import is_game, is_missing, is_number
from .columns import DiceColumns, RowForm
from .layout import Layout
from .picks import picked
from .rows import Page, trimmed
from .scoring import GameCells


class PageGames(NamedTuple):
    dice: list[GameCells]
    # By index, what is wrong with each row that does not fit the layout. Its dice are None.
    misfits: dict[int, str]


def read_games(page: Page, columns: DiceColumns) -> PageGames:
    """One game for each row."""
    rows = page.rows
    if columns.form is RowForm.WORDS:
        rows = [" ".join(cells).split() for cells in rows]
    dice = _dice(rows, columns)

    misfits = {}
    for index in _rows_of_odd_width(rows, columns):
        fault = _misfit(rows[index], columns)
        if fault:
            misfits[index] = f"line {page.line_numbers[index]} {fault}"
            dice[index] = None
    return PageGames(dice, misfits)


def cut_at_stray_quote(page: Page, layout: Layout, faces: int) -> Page:
    """Two stray quotes, such as ditto marks, make one cell of all the lines between them.

    This ends the run even under --errors coerce: one blank for several lines would move every later
    score.
    """
    line_count = page.line_numbers[-1] - page.line_numbers[0]
    if line_count == len(page.rows):
        return page
    for index, cells in enumerate(page.rows):
        lines = layout.delimiter.join(cells).split("\n")
        if len(lines) == 1:
            continue
        swallowed = [line for line in lines if line and _could_be_row(line, layout, faces)]
        if len(swallowed) > 1:
            error = DiceError(
                f'line {page.line_numbers[index]}: a quote (") opens a cell that swallows the game'
                ' on the next line; remove it, or write a quote as """"'
            )
            return Page(page.rows[:index], page.line_numbers[: index + 1], error)
    return page


def _dice(rows: list[list[str]], columns: DiceColumns) -> list[GameCells]:
    if columns.form is RowForm.PICKED_CELLS:
        return _picked_dice(rows, columns.picks)
    dice: list[GameCells] = []
    is_one_cell = columns.form is RowForm.ONE_CELL
    for cells in rows:
        # The first two cases are what `_whole_row` gives for the usual rows, without a slow call.
        if is_one_cell and len(cells) == 1:
            dice.append(cells[0])
        elif not is_one_cell and len(cells) > 1 and "[" not in cells[0] and "(" not in cells[0]:
            dice.append(cells)
        else:
            dice.append(_whole_row(cells, columns))
    return dice


def _picked_dice(rows: list[list[str]], picks: tuple[int, ...]) -> list[GameCells]:
    """As `picked` gives for each row, but sooner. One picked cell is a whole game."""
    first = picks[0]
    end = max(picks) + 1
    if any(width < end for width in set(map(len, rows))):
        rows = [_padded(cells, end) for cells in rows]
    if len(picks) == 1:
        return [cells[first] for cells in rows]
    if picks == tuple(range(first, end)):
        return [cells[first:end] for cells in rows]
    take = itemgetter(*picks)
    return [list(take(cells)) for cells in rows]


def _padded(cells: list[str], width: int) -> list[str]:
    if len(cells) >= width:
        return cells
    return cells + [""] * (width - len(cells))


def _whole_row(cells: list[str], columns: DiceColumns) -> GameCells:
    if not cells:
        return None
    # A printed list, such as [5, 1, 2], has been cut at its commas.
    if len(cells) > 1 and cells[0].startswith(("[", "(")):
        return ",".join(trimmed(cells))
    if columns.form is RowForm.ONE_CELL and len(trimmed(cells)) <= 1:
        return cells[0]
    # With no header to say that each cell is a roll, a lone cell is a whole game.
    if len(cells) == 1 and not columns.header:
        return cells[0]
    return cells


def _rows_of_odd_width(rows: list[list[str]], columns: DiceColumns) -> list[int]:
    """The only rows that can be misfits. Most pages have none, as their widths alone show."""
    widths = set(map(len, rows))
    odd_widths = {width for width in widths if _is_odd_width(width, columns)}
    if not odd_widths:
        return []
    return [index for index, cells in enumerate(rows) if len(cells) in odd_widths]


def _is_odd_width(width: int, columns: DiceColumns) -> bool:
    """Whether a row of this many cells is wider than the header, or ends before the dice."""
    if columns.header and width > len(columns.header):
        return True
    return bool(columns.picks) and width <= min(columns.picks)


def _misfit(cells: list[str], columns: DiceColumns) -> str | None:
    """Empty cells may pass the header's end, and an empty row is a missing game."""
    filled = len(trimmed(cells))
    if columns.header and filled > len(columns.header):
        hint = "name every column in the header, and quote cells that hold the delimiter"
        return f"has {filled} cells under a header of {len(columns.header)}; {hint}"
    if columns.picks and filled and len(cells) <= min(columns.picks):
        name = columns.dice_names()[0]
        return f"ends before column {shown(name)}; check its delimiters, or remove it"
    return None


def _could_be_row(line: str, layout: Layout, faces: int) -> bool:
    """Whether a line within a quoted cell spans the table, and has no words where the dice go."""
    cells = line.split(layout.delimiter)
    width = len(layout.columns.header) or layout.width
    if len(cells) < width:
        return False
    if layout.columns.picks:
        cells = picked(cells, layout.columns.picks)
    return all(is_missing(cell) or is_number(cell) or is_game(cell, faces) for cell in cells)
