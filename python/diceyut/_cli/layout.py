"""A file's layout, which is decided once from the options and the first rows.

There are three questions, and an option can answer each:

1. What separates the cells? See delimiter.py, and --delimiter.
2. On which line do the games start? See header.py, and --skip-lines.
3. Which cells hold the dice? See picks.py, and --columns.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile, tee
from typing import NamedTuple

from .._native import DiceError, shown
from .cells import is_word
from .delimiter import DECLARATION, find_delimiter
from .header import find_start
from .picks import resolve_columns
from .rows import Row, read_pages, split_line, trimmed
from .sample import Sample, names_in

# The number of rows from which the layout is inferred.
_SAMPLE_SIZE = 200


class FileOptions(NamedTuple):
    """The command-line options that describe the file."""

    columns: str
    delimiter: str | None
    skip_lines: int | None
    turns: int | None
    is_coerced: bool


class RowFormat(NamedTuple):
    """How to read a game from a row. src/python/page.rs describes the fields."""

    delimiter: str
    picks: list[int]
    names: list[str]
    most_cells: int | None
    is_one_column: bool


class Layout(NamedTuple):
    format: RowFormat
    header: Row | None
    # A note for each heading that was skipped automatically, by line number.
    notes: dict[int, str]
    # The number of the line on which the games start.
    first_line: int
    # The number of cells in the header, or else in the widest of the first rows.
    width: int


def read_layout(
    lines: Iterator[str], options: FileOptions, faces: int
) -> tuple[Layout, Iterator[str]]:
    """Infer the layout from the first `lines`. Return it, and the lines from the first game on."""
    top_line = next(lines, "")
    declaration = DECLARATION.fullmatch(top_line)
    declared = declaration[1] if declaration else None
    lines = chain([top_line] if top_line else [], lines)
    skip_lines = options.skip_lines or int(declared is not None)
    skipped = _skip(lines, skip_lines)

    # `tee` buffers the lines that a preview reads, and stops buffering once the preview is dropped.
    lines, line_preview, row_preview = tee(lines, 3)
    head = list(islice(line_preview, _SAMPLE_SIZE))
    evidence = [line for _, line in skipped[-1:]] + head
    delimiter = options.delimiter or declared or find_delimiter(evidence, options.columns, faces)
    # Comments are not CSV, so their quotes need not be balanced.
    comments = list(
        takewhile(lambda line: line.startswith("# ") or line.strip() in ("", "#"), head)
    )
    table = islice(row_preview, len(comments), None)
    page = next(read_pages(table, delimiter, skip_lines + len(comments) + 1, _SAMPLE_SIZE))
    if page.error:
        raise page.error
    rows = _one_row_per_line(enumerate(comments, skip_lines + 1), delimiter) + page.rows()
    sample = Sample(rows, delimiter, options.columns, faces, options.turns)

    if options.skip_lines is None:
        header, count = find_start(sample, is_coerced=options.is_coerced)
    else:
        header, count = _skipped_header(_one_row_per_line(skipped, delimiter), sample), 0

    games = sample.rows[count:]
    first_line = games[0].line if games else page.lines[-1]
    format = _row_format(sample, header, games, delimiter)
    widths = [_width(row, delimiter) for row in [*games, header] if row]
    layout = Layout(
        format,
        header,
        notes=_notes(sample, count),
        first_line=first_line,
        width=widths[-1] if format.most_cells else max([1, *widths]),
    )
    return layout, islice(lines, first_line - skip_lines - 1, None)


def _width(row: Row, delimiter: str) -> int:
    """The number of cells in `row`. Trailing spaces do not add a cell."""
    return len(trimmed(row.cells) if delimiter == " " else row.cells)


def _one_row_per_line(lines: Iterable[tuple[int, str]], delimiter: str) -> list[Row]:
    return [Row(number, split_line(line, delimiter), line) for number, line in lines]


def _skip(lines: Iterator[str], count: int) -> list[tuple[int, str]]:
    """Consume `count` lines. Return the first and last non-blank ones, each with its number."""
    skipped = (
        (number, line)
        for number, line in enumerate(islice(lines, count), 1)
        if line.strip(",;| \t\r\n") and not DECLARATION.fullmatch(line)
    )
    first = list(islice(skipped, _SAMPLE_SIZE))
    last = deque(skipped, maxlen=_SAMPLE_SIZE)
    return [*first, *last]


def _skipped_header(skipped: list[Row], sample: Sample) -> Row | None:
    """The header among the rows that --skip-lines `skipped`, or None.

    Any but the last of them must have the names of the dice, and be as wide as the table. Raises
    DiceError if the names in --columns are on a line that was not skipped.
    """
    wide = [row for row in skipped if len(names_in(row)) >= sample.width]
    named = list(filter(sample.has_dice_names, wide))
    # A line of units or types may follow the names.
    is_just_above = bool(named) and named[-1] in skipped[-2:]
    if skipped and sample.could_be_header(skipped[-1]) and not is_just_above:
        return skipped[-1]
    if named:
        return named[-1]
    for row in sample.rows:
        if sample.picks_by_name and sample.has_dice_names(row):
            raise DiceError(
                f"line {row.line} is the header, which --skip-lines counts too; use --skip-lines"
                f" {row.line}"
            )
    return None


def _row_format(sample: Sample, header: Row | None, games: list[Row], delimiter: str) -> RowFormat:
    names = sample.column_names(header) if header else []
    if sample.picks_by_name and not names:
        # No row has the names in --columns. The error from `resolve_columns` lists these instead.
        rows_of_words = [row for row in map(names_in, sample.top) if all(map(is_word, row))]
        names = max(rows_of_words, key=len, default=[])
    if header and not sample.columns and len(names_in(header)) == 1:
        # A header of one name sets no width, but the name is still validated, as in a DataFrame.
        resolve_columns("", names_in(header), width=1)
    width = max([len(names), *(len(row.cells) for row in sample.rows)])
    picks = resolve_columns(sample.columns, names, width) if width else []
    labels = [names[pick] if names else pick + 1 for pick in picks]
    # Spreadsheets pad short rows, so a padded cell is a whole game only if no row has two.
    is_one_column = all(len(trimmed(row.cells)) <= 1 for row in games)
    return RowFormat(delimiter, picks, list(map(shown, labels)), len(names) or None, is_one_column)


def _notes(sample: Sample, count: int) -> dict[int, str]:
    """A note for each non-blank row among the first `count`, by line number.

    Raises DiceError if there are several headings, but no definite header and no valid game.
    """
    headings = [row for row in sample.rows[:count] if trimmed(row.cells)]
    notes = {}
    for row in headings:
        notes[row.line] = f"skipped the heading on line {row.line}: {shown(row.text.strip())}"
    if headings and not sample.has_dice_names(headings[-1]) and not sample.is_comment(headings[-1]):
        if len(headings) > 1 and not sample.games:
            raise DiceError(
                "none of the first lines holds a game; check the file and its --encoding, or use"
                " --skip-lines"
            )
        line = headings[-1].line
        notes[line] += f"; if it is a game, use --skip-lines {line - 1}"
    return notes
