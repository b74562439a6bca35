"""Text as lines, and lines as pages of numbered rows."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, tee
from typing import NamedTuple, TextIO

from .._native import DiceError, LimitError

# A line is shorter than this, which is also the csv module's limit on a cell.
LINE_LIMIT = 1 << 17


class Row(NamedTuple):
    line: int
    cells: list[str]
    # As the file has it, with its quotes and its line end.
    text: str


class Page(NamedTuple):
    """Consecutive rows, as a list for each field of `Row`."""

    # This has one more entry: the line after the page.
    lines: list[int]
    cells: list[list[str]]
    texts: list[str]
    # Why the row after the page cannot be read.
    error: ValueError | None

    def rows(self) -> list[Row]:
        return list(map(Row, self.lines, self.cells, self.texts))


def read_lines(text: TextIO) -> Iterator[str]:
    """Each line with its end. The lines before a fault are given before it is raised."""
    return chain.from_iterable(_blocks_of_lines(text))


def read_pages(lines: Iterable[str], delimiter: str, first_line: int, size: int) -> Iterator[Page]:
    """Pages of `size` rows. The last one is shorter, and may be empty."""
    lines, copy = tee(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        starts = [first_line + reader.line_num]
        rows = []
        error: ValueError | None = None
        try:
            for cells in islice(reader, size):
                rows.append(cells)
                starts.append(first_line + reader.line_num)
        except csv.Error:
            # Such a cell runs into other text, the end of the file or the limit on a cell.
            error = DiceError(
                f'line {starts[-1]}: a quote (") starts a cell that does not end with one; put the'
                " whole cell in one pair of quotes"
            )
        except ValueError as unreadable:
            error = unreadable
        yield Page(starts, rows, _texts_of_rows(copy, starts), error)
        if len(rows) < size:
            return


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of a line that is taken by itself, whatever its quotes."""
    return next(csv.reader([line.strip(" \r\n")], delimiter=delimiter, skipinitialspace=True))


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _texts_of_rows(lines: Iterator[str], starts: list[int]) -> list[str]:
    """A row takes several lines if a quoted cell holds a line break."""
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
    """Whole lines. On Windows, Python's csv writer leaves CR CR LF, which is one line end."""
    longest_line = LINE_LIMIT + len("\r\n")
    block = text.read(LINE_LIMIT // 2) + text.readline(longest_line)
    if block.endswith("\r"):
        block += text.readline(longest_line)
    return block.replace("\r\r\n", "\r\n")


def _line_error(line: str, number: int) -> ValueError | None:
    # No text has a NUL in it, and nearly every other file does.
    if "\0" in line:
        hint = "save a workbook or a Parquet file as CSV, or name the --encoding of a text file"
        return DiceError(f"line {number} is not text; {hint}")
    if len(line.rstrip("\r\n")) >= LINE_LIMIT:
        return LimitError(
            f"line {number} is longer than the limit of {LINE_LIMIT - 1:,} characters; put each"
            " game on a line of its own"
        )
    return None
