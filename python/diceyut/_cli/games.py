"""A page of rows as games, by the file's layout. An ordinary row is only sliced or passed on."""

from operator import itemgetter
from typing import NamedTuple

from .._native import DiceError, shown
from .cells import is_game, is_missing, is_number
from .layout import Columns, Layout, Shape
from .picks import picked
from .rows import Page, trimmed
from .scoring import Dice


class Games(NamedTuple):
    dice: list[Dice]
    # By index, what is wrong with each row that does not fit the layout. Its dice are None.
    misfits: dict[int, str]


def read_games(page: Page, columns: Columns) -> Games:
    """One game for each row."""
    rows = page.rows
    if columns.shape is Shape.WORDS:
        rows = [" ".join(cells).split() for cells in rows]
    dice = _dice(rows, columns)

    misfits = {}
    odd_widths = {width for width in set(map(len, rows)) if not _fits(width, columns)}
    if odd_widths:
        for index, cells in enumerate(rows):
            if len(cells) in odd_widths and (fault := _misfit(cells, columns)):
                misfits[index] = f"line {page.line_numbers[index]} {fault}"
                dice[index] = None
    return Games(dice, misfits)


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


def _dice(rows: list[list[str]], columns: Columns) -> list[Dice]:
    if columns.shape is Shape.PICKED_CELLS:
        return _picked_dice(rows, columns.picks)
    if columns.shape is Shape.ONE_CELL:
        return [cells[0] if len(cells) == 1 else _whole_row(cells, columns) for cells in rows]
    # `_whole_row` would pass these rows on as they are, and a call for each is slow.
    return [
        cells
        if len(cells) > 1 and "[" not in cells[0] and "(" not in cells[0]
        else _whole_row(cells, columns)
        for cells in rows
    ]


def _picked_dice(rows: list[list[str]], picks: tuple[int, ...]) -> list[Dice]:
    last = max(picks)
    if len(picks) == 1:
        return [cells[last] if last < len(cells) else None for cells in rows]
    first = picks[0]
    if picks == tuple(range(first, last + 1)):
        end = last + 1
        return [cells[first:end] if last < len(cells) else picked(cells, picks) for cells in rows]
    take = itemgetter(*picks)
    return [list(take(cells)) if last < len(cells) else picked(cells, picks) for cells in rows]


def _whole_row(cells: list[str], columns: Columns) -> Dice:
    if not cells:
        return None
    # A printed list, such as [5, 1, 2], has been cut at its commas.
    if len(cells) > 1 and cells[0].startswith(("[", "(")):
        return ",".join(trimmed(cells))
    if columns.shape is Shape.ONE_CELL and len(trimmed(cells)) <= 1:
        return cells[0]
    if len(cells) == 1 and not columns.header:
        return cells[0]
    return cells


def _fits(width: int, columns: Columns) -> bool:
    """Whether any row of this many cells fits. Others may too, if they end in empty cells."""
    if columns.header and width > len(columns.header):
        return False
    return not columns.picks or width > min(columns.picks)


def _misfit(cells: list[str], columns: Columns) -> str | None:
    filled = len(trimmed(cells))
    if columns.header and filled > len(columns.header):
        cure = "name every column in the header, and quote cells that hold the delimiter"
        return f"has {filled} cells under a header of {len(columns.header)}; {cure}"
    if columns.picks and filled and len(cells) <= min(columns.picks):
        name = columns.dice_names()[0]
        return f"ends before column {shown(name)}; check its delimiters, or remove it"
    return None


def _could_be_row(line: str, layout: Layout, faces: int) -> bool:
    cells = line.split(layout.delimiter)
    if len(cells) < (len(layout.columns.header) or layout.width):
        return False
    if layout.columns.picks:
        cells = picked(cells, layout.columns.picks)
    return all(is_missing(cell) or is_number(cell) or is_game(cell, faces) for cell in cells)
