"""Where a file's games are. This is decided once, from the options and the first rows."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

from .._batch.names import refuse_strays, warning_about
from .._native import DiceError, shown
from .cells import is_game, is_word
from .delimiter import declared_delimiter, find_delimiter
from .headings import count_headings, counts_up, has_names, names_in, usual_width
from .picks import by_name, by_position, pick, picked
from .rows import Row, read_pages, split_line, trimmed

# How many lines, or rows, the layout is judged from.
SAMPLE_SIZE = 200


class Options(NamedTuple):
    """What the user has said about the file."""

    columns: Sequence[str]
    delimiter: str | None
    skip_lines: int | None


class Shape(Enum):
    """How a row holds its game."""

    # In the cells that --columns picks.
    PICKED_CELLS = auto()
    # A roll in each cell.
    ALL_CELLS = auto()
    # A roll in each word, under a header such as `r1 r2 r3`.
    WORDS = auto()
    # All in its first cell.
    ONE_CELL = auto()


class Columns(NamedTuple):
    shape: Shape
    # The name of every column, if the file has a header.
    header: tuple[str, ...] = ()
    # The positions from 0 of the picked cells.
    picks: tuple[int, ...] = ()

    def dice_names(self) -> list[str]:
        """What messages call the columns that hold the dice."""
        if not self.picks:
            return list(self.header)
        return [
            self.header[position] if position < len(self.header) else str(position + 1)
            for position in self.picks
        ]


class Layout(NamedTuple):
    delimiter: str
    # The number of the line on which the games start.
    first_line: int
    columns: Columns
    # How many cells most rows have.
    width: int
    # What the user should know about this reading.
    notes: tuple[str, ...]


def decide_layout(
    skipped_lines: Sequence[str], lines: Iterator[str], options: Options, faces: int
) -> Layout:
    """`skipped_lines` are the last of those that --skip-lines covers, and `lines` follow them."""
    head = list(islice(lines, SAMPLE_SIZE))
    declared = declared_delimiter(next(chain(skipped_lines, head), ""))
    last_skipped = [line for line in skipped_lines if line.strip()][-1:]
    delimiter = (
        options.delimiter or declared or find_delimiter(last_skipped + head, options.columns, faces)
    )

    start = (options.skip_lines or 0) + 1
    page = next(read_pages(chain(head, lines), delimiter, start, SAMPLE_SIZE))
    if page.error:
        raise page.error
    sample = list(map(Row, page.line_numbers, page.rows))

    if options.skip_lines is None:
        count = _count_rows_above_games(sample, bool(declared), options.columns, faces)
        headings = [row for row in sample[:count] if trimmed(row.cells)]
        named_rows = headings[1:] if declared else headings
        names = names_in(named_rows[-1].cells) if named_rows else []
    else:
        count = 0
        headings = []
        last_cells = split_line("".join(last_skipped), delimiter)
        names = _names_in_skipped_line(last_cells, sample, options.columns, faces)
    data = sample[count:]

    notes = []
    for row in headings:
        text = delimiter.join(row.cells)
        notes.append(f"skipped the heading on line {row.line_number}: {shown(text)}")
    # One name above the whole file is the name of its one column, whatever separates the rolls.
    is_whole_line = len(names) == 1 and list(options.columns) in (["1"], names)
    if options.columns and sample and not is_whole_line:
        columns = _picked_columns(names, data, options.columns)
    else:
        columns = _all_columns(names, data)
    notes += [f"warning: {warning}" for warning in _warnings(columns, data, options)]

    width = usual_width(row.cells for row in data)
    return Layout(delimiter, page.line_numbers[count], columns, width, tuple(notes))


def _count_rows_above_games(
    sample: list[Row], is_declared: bool, columns: Sequence[str], faces: int
) -> int:
    if is_declared:
        count = 1 + count_headings(sample[1:], columns, faces)
    else:
        count = count_headings(sample, columns, faces)
    if count == SAMPLE_SIZE:
        raise DiceError(
            f"line 1: none of the first {count} lines holds a roll; check the file and its"
            " --encoding, or use --skip-lines"
        )
    return count


def _names_in_skipped_line(
    cells: list[str], data: list[Row], columns: Sequence[str], faces: int
) -> list[str]:
    """The last line that --skip-lines covers may be a header, but may also be a title or a game."""
    names = names_in(cells)
    if has_names(cells, columns):
        return names
    if data and has_names(data[0].cells, columns):
        number = data[0].line_number
        raise DiceError(
            f"line {number} is the header, which --skip-lines counts too; use --skip-lines {number}"
        )
    numbers = [name for name in names if name.isdecimal()]
    if any(is_game(name, faces) for name in names) and not counts_up(numbers):
        return []
    is_narrow = len(names) < usual_width(row.cells for row in data)
    if is_narrow and not _is_numbered(names):
        return []
    return names


def _all_columns(names: list[str], data: list[Row]) -> Columns:
    # Spreadsheets pad short rows with empty cells, so a lone cell is a whole game only if all are
    # alone.
    is_one_column = all(len(trimmed(row.cells)) <= 1 for row in data)
    shape = Shape.ONE_CELL if is_one_column else Shape.ALL_CELLS
    if is_one_column and len(names) == 1 and _is_numbered(names[0].split()):
        shape = Shape.WORDS
        names = names[0].split()
    if not _is_header(names, data):
        return Columns(shape)
    refuse_strays(names, "choose the dice with --columns")
    return Columns(shape, tuple(names))


def _picked_columns(names: list[str], data: list[Row], wanted: Sequence[str]) -> Columns:
    widest = max((len(row.cells) for row in data), default=0)
    picks = pick(wanted, names, max(widest, len(names)))
    is_header = _is_header(names, data) or (len(names) > 1 and by_name(wanted, names))
    header = names if is_header else []
    return Columns(Shape.PICKED_CELLS, tuple(header), tuple(picks))


def _warnings(columns: Columns, data: list[Row], options: Options) -> Iterator[str]:
    if columns.header:
        if warning := warning_about(columns.dice_names()):
            yield warning
        as_names = by_name(options.columns, columns.header)
        as_positions = by_position(options.columns, len(columns.header))
        if as_names and as_positions and as_names != as_positions:
            yield "--columns was read as names in the header, not as positions"
    elif data and len(columns.picks) > 2 and options.skip_lines is None:
        number, cells = data[0]
        if any(map(is_word, cells)) and counts_up(picked(cells, columns.picks)):
            yield (
                f"line {number} is scored as a game; if it only numbers the columns, use"
                f" --skip-lines {number}"
            )


def _is_header(names: list[str], data: list[Row]) -> bool:
    """A title may hold a delimiter too, but numbers nothing and is not the table's width."""
    if _is_numbered(names):
        return True
    if data and all(len(row.cells) <= 1 for row in data):
        return False
    width = usual_width(row.cells for row in data)
    return len(names) > 1 and len(names) >= width - 1


def _is_numbered(names: list[str]) -> bool:
    """Whether there are several names, and most have a digit."""
    numbered = [name for name in names if re.search("[0-9]", name)]
    return len(names) > 1 and 2 * len(numbered) > len(names)
