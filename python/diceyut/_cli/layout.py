"""Where a file's games are. This is decided once, from the options and the first rows.

There are three questions, and an option settles each:

1. What separates the cells? See delimiter.py, and --delimiter.
2. On which line do the games start? See headings.py, and --skip-lines.
3. Which cells hold the dice? See columns.py, and --columns.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .._native import DiceError, shown
from .cells import is_game, is_word
from .columns import DiceColumns, RowForm, are_numbered, find_columns, header_warnings, spills_out
from .delimiter import declared_delimiter, find_delimiter
from .headings import count_headings, is_surely_header
from .kinds import counts_up
from .picks import has_names, picked
from .rows import FileRow, names_in, read_pages, split_line, trimmed, usual_width

# How many lines, or rows, the layout is judged from.
SAMPLE_SIZE = 200


class FileOptions(NamedTuple):
    """What the user has said about the file."""

    columns: Sequence[str]
    delimiter: str | None
    skip_lines: int | None


class Layout(NamedTuple):
    delimiter: str
    # The number of the line on which the games start.
    first_line: int
    columns: DiceColumns
    # How many cells most rows have.
    width: int
    # What the user should know about this reading.
    notes: tuple[str, ...]


class _Preamble(NamedTuple):
    """What stands above the games."""

    # How many of the sample's rows it takes.
    row_count: int
    # The cells of its last line, if that may be a header.
    names: list[str]
    notes: list[str]


def decide_layout(
    skipped_lines: Sequence[str], lines: Iterator[str], options: FileOptions, faces: int
) -> Layout:
    """`skipped_lines` are the last of those that --skip-lines covers, and `lines` follow them."""
    head = list(islice(lines, SAMPLE_SIZE))
    top_line = next(chain(skipped_lines, head), "")
    last_skipped = next((line for line in reversed(skipped_lines) if line.strip()), "")

    delimiter = options.delimiter or declared_delimiter(top_line)
    if delimiter is None:
        delimiter = find_delimiter([last_skipped, *head], options.columns, faces)

    start = (options.skip_lines or 0) + 1
    page = next(read_pages(chain(head, lines), delimiter, start, SAMPLE_SIZE))
    if page.error:
        raise page.error
    sample = list(map(FileRow, page.line_numbers, page.rows))
    if not sample:
        # There are no games, whatever --columns asks for.
        return Layout(delimiter, start, DiceColumns(RowForm.ONE_CELL), width=0, notes=())

    if options.skip_lines is None:
        preamble = _find_preamble(sample, top_line, delimiter, options.columns, faces)
    else:
        last_names = names_in(split_line(last_skipped, delimiter))
        preamble = _skipped_preamble(last_names, sample, options.columns, faces)
    games = sample[preamble.row_count :]
    columns = find_columns(preamble.names, games, options.columns, faces)

    warnings = header_warnings(columns, options.columns)
    if options.skip_lines is None and games:
        warnings += _first_game_warnings(games[0], columns)
    notes = preamble.notes + [f"warning: {warning}" for warning in warnings]

    first_line = page.line_numbers[preamble.row_count]
    width = usual_width(row.cells for row in games)
    return Layout(delimiter, first_line, columns, width, tuple(notes))


def _find_preamble(
    sample: list[FileRow], top_line: str, delimiter: str, wanted: Sequence[str], faces: int
) -> _Preamble:
    """Each line that is skipped is quoted in a note."""
    # A line such as `sep=;` is skipped, but is neither a title nor a header.
    declarations = sample[:1] if declared_delimiter(top_line) else []
    start = len(declarations)
    end = start + count_headings(sample[start:], wanted, faces)
    if end == SAMPLE_SIZE:
        raise DiceError(
            f"none of the first {SAMPLE_SIZE} lines holds a roll; check the file and its"
            " --encoding, or use --skip-lines"
        )
    headings = [row for row in sample[start:end] if trimmed(row.cells)]

    notes = []
    for row in declarations + headings:
        text = delimiter.join(row.cells)
        notes.append(f"skipped the heading on line {row.line_number}: {shown(text)}")
    if not headings:
        return _Preamble(end, [], notes)

    last = headings[-1]
    if not is_surely_header(last, wanted, faces):
        notes[-1] += f"; if it is a game, use --skip-lines {last.line_number - 1}"
    return _Preamble(end, names_in(last.cells), notes)


def _skipped_preamble(
    last_names: list[str], games: list[FileRow], wanted: Sequence[str], faces: int
) -> _Preamble:
    """The last line that --skip-lines covers may be a header, but may also be a title or a game."""
    if has_names(last_names, wanted) or spills_out(last_names, games, wanted, faces):
        return _Preamble(0, last_names, [])
    if games and has_names(names_in(games[0].cells), wanted):
        number = games[0].line_number
        raise DiceError(
            f"line {number} is the header, which --skip-lines counts too; use --skip-lines {number}"
        )

    # The names in `game,1,2,3` are valid games too, but they count up.
    numbers = [name for name in last_names if name.isdecimal()]
    was_game = any(is_game(name, faces) for name in last_names) and not counts_up(numbers)
    is_narrow = len(last_names) < usual_width(row.cells for row in games)
    was_title = is_narrow and not are_numbered(last_names)
    if was_game or was_title:
        return _Preamble(0, [], [])
    return _Preamble(0, last_names, [])


def _first_game_warnings(first_game: FileRow, columns: DiceColumns) -> list[str]:
    """`game,1,2,3` may only number the columns. Just two rolls count up too often by chance."""
    if columns.header or len(columns.picks) <= 2:
        return []
    dice = picked(first_game.cells, columns.picks)
    has_word = any(map(is_word, first_game.cells))
    if not has_word or not counts_up(dice):
        return []
    number = first_game.line_number
    return [
        f"line {number} is scored as a game; if it only numbers the columns, use"
        f" --skip-lines {number}"
    ]
