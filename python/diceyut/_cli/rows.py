"""Reading text as lines, and parsing lines into pages of numbered rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise, tee
from typing import NamedTuple, TextIO

from .._native import DiceError, LimitError
from .streams import decoding_error

# A line is shorter than this, which is also the csv module's limit on a cell.
LINE_LIMIT = 1 << 17
_LINE_END = re.compile(r"\r\n?|\n")


class Row(NamedTuple):
    line: int
    cells: list[str]
    # The row's original text, including quotes and the line end.
    text: str


class Page(NamedTuple):
    """Consecutive rows, as a list for each field of `Row`."""

    # The line on which each row starts, and then the first line after the page.
    lines: Sequence[int]
    cells: list[list[str]]
    texts: list[str]
    # The error from reading the row after the page, if any. The caller must raise it.
    error: ValueError | None

    def rows(self) -> list[Row]:
        return list(map(Row, self.lines, self.cells, self.texts))


def read_lines(text: TextIO) -> Iterator[str]:
    """Yield each line with its line end. An invalid line raises only when it is reached."""
    return chain.from_iterable(_blocks_of_lines(text))


def read_pages(lines: Iterable[str], delimiter: str, first_line: int, size: int) -> Iterator[Page]:
    """Yield pages of `size` rows. The last page is shorter, and may be empty."""
    lines, copy = tee(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = first_line
    while True:
        rows: list[list[str]] = []
        failure = None
        try:
            # Unlike `list`, `extend` keeps the rows that were read before an exception.
            rows.extend(islice(reader, size))
        except (csv.Error, ValueError) as error:
            failure = error
        starts = _line_numbers(rows, start, end=first_line + reader.line_num)
        if isinstance(failure, csv.Error):
            # Only a quoted cell can fail: text follows it, or it is unclosed or too long.
            failure = DiceError(
                f'line {starts[-1]}: a quote (") starts a cell that does not end with one; put the'
                " whole cell in one pair of quotes"
            )
        yield Page(starts, rows, _texts_of_rows(copy, starts), failure)
        if len(rows) < size:
            return
        start = starts[-1]


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of a single line. Unbalanced quotes are tolerated."""
    return next(csv.reader([line.strip(" \r\n")], delimiter=delimiter, skipinitialspace=True))


def trimmed(cells: list[str]) -> list[str]:
    """`cells` without the trailing empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _line_numbers(rows: list[list[str]], start: int, end: int) -> Sequence[int]:
    """The line on which each row starts, and then the line after the last row.

    A row takes several lines if a quoted cell contains a line break.
    """
    if end - start == len(rows):
        return range(start, end + 1)
    line_counts = (1 + len(_LINE_END.findall(",".join(cells))) for cells in rows)
    return list(accumulate(line_counts, initial=start))


def _texts_of_rows(lines: Iterator[str], starts: Sequence[int]) -> list[str]:
    row_count = len(starts) - 1
    if starts[-1] - starts[0] == row_count:
        return list(islice(lines, row_count))
    return ["".join(islice(lines, end - start)) for start, end in pairwise(starts)]


def _blocks_of_lines(text: TextIO) -> Iterator[list[str]]:
    line_number = 1
    while block := _read_block(text):
        lines = io.StringIO(block, newline="").readlines()
        if "\0" in block or len(block) >= LINE_LIMIT:
            for index, line in enumerate(lines):
                if error := _line_error(line, line_number + index):
                    yield lines[:index]
                    raise error
        yield lines
        line_number += len(lines)


def _read_block(text: TextIO) -> str:
    """Read the next whole lines, or "" at the end of the file.

    CR CR LF, which Python's csv writer can produce on Windows, becomes one line end.
    """
    longest_line = LINE_LIMIT + len("\r\n")
    try:
        block = text.read(LINE_LIMIT // 2) + text.readline(longest_line)
        if block.endswith("\r"):
            block += text.readline(longest_line)
    except UnicodeError as error:
        raise decoding_error(error, text.encoding) from None
    return block.replace("\r\r\n", "\r\n")


def _line_error(line: str, number: int) -> ValueError | None:
    # Text files contain no NUL, and nearly all binary files do.
    if "\0" in line:
        hint = "save a workbook or a Parquet file as CSV, or name the --encoding of a text file"
        return DiceError(f"line {number} is not text; {hint}")
    if len(line.rstrip("\r\n")) >= LINE_LIMIT:
        return LimitError(
            f"line {number} is longer than the limit of {LINE_LIMIT - 1:,} characters; put each"
            " game on a line of its own"
        )
    return None
