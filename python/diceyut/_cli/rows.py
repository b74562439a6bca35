"""Text as lines, and lines as pages of numbered rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TextIO

from .._native import DiceError, LimitError

# A line is shorter than this, which is also the csv module's limit on a cell.
LINE_LIMIT = 1 << 17


class FileRow(NamedTuple):
    line_number: int
    cells: list[str]


class Page(NamedTuple):
    """Consecutive rows. A row takes several lines if a quoted cell holds a line break."""

    rows: list[list[str]]
    # Where each row starts, and then where the row after the page does.
    line_numbers: Sequence[int]
    # Why the row after the page cannot be read.
    error: ValueError | None


def read_lines(text: TextIO) -> Iterator[str]:
    """Each line, with LF for its ending."""
    return chain.from_iterable(_blocks_of_lines(text))


def read_pages(lines: Iterable[str], delimiter: str, first_line: int, size: int) -> Iterator[Page]:
    """Pages of `size` rows. The last one is shorter, and may be empty."""
    if delimiter == " ":
        # Spaces at the end of a line would make an empty cell.
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = first_line
    while True:
        rows: list[list[str]] = []
        try:
            for cells in islice(reader, size):
                rows.append(cells)
        except (csv.Error, ValueError) as error:
            yield _broken_page(rows, start, error)
            return
        end = first_line + reader.line_num
        is_one_line_each = end - start == len(rows)
        if is_one_line_each:
            yield Page(rows, range(start, end + 1), None)
        else:
            yield Page(rows, _count_lines(rows, start), None)
        if len(rows) < size:
            return
        start = end


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of a line that is taken by itself, whatever its quotes."""
    return next(csv.reader([line.strip(" \n")], delimiter=delimiter, skipinitialspace=True))


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def names_in(cells: list[str]) -> list[str]:
    """A row's cells as the names of columns. NumPy writes its header as a comment."""
    return [cell.strip().removeprefix("# ") for cell in trimmed(cells)]


def usual_width(rows: Iterable[list[str]]) -> int:
    """How many cells most rows have. Later rows win a tie, as titles come first."""
    widths = [len(cells) for cells in rows if trimmed(cells)]
    counts = Counter(reversed(widths))
    return max(counts, key=counts.__getitem__, default=0)


def _broken_page(rows: list[list[str]], start: int, error: csv.Error | ValueError) -> Page:
    line_numbers = _count_lines(rows, start)
    if isinstance(error, csv.Error):
        # Such a cell runs into other text, the end of the file or the limit on a cell.
        error = DiceError(
            f'line {line_numbers[-1]}: a quote (") starts a cell that does not end with one; put'
            " the whole cell in one pair of quotes"
        )
    return Page(rows, line_numbers, error)


def _count_lines(rows: list[list[str]], start: int) -> list[int]:
    line_numbers = [start]
    for cells in rows:
        line_breaks = "".join(cells).count("\n")
        line_numbers.append(line_numbers[-1] + line_breaks + 1)
    return line_numbers


def _blocks_of_lines(text: TextIO) -> Iterator[Iterable[str]]:
    """Whole lines, many at a time. The lines before a fault are given before it is raised."""
    line_number = 1
    unfinished = ""
    for chunk in _chunks(text):
        # No text has a NUL in it, and nearly every other file does.
        readable, nul, _ = chunk.partition("\0")
        block = unfinished + readable
        # Only the first line can be too long: the others lie within one chunk, of half the limit.
        first_line, _, _ = block.partition("\n")
        if len(first_line) >= LINE_LIMIT:
            raise LimitError(
                f"line {line_number} is longer than the limit of {LINE_LIMIT - 1:,} characters;"
                " put each game on a line of its own"
            )
        finished, ending, unfinished = block.rpartition("\n")
        yield io.StringIO(finished + ending)
        line_number += block.count("\n")
        if nul:
            hint = "read a Parquet or Excel file with pandas, or name the --encoding of a text file"
            raise DiceError(f"line {line_number} is not text; {hint}")
    if unfinished:
        yield [unfinished + "\n"]


def _chunks(text: TextIO) -> Iterator[str]:
    """The text in parts, with LF for each line ending."""
    held_back = ""
    while more := text.read(LINE_LIMIT // 2):
        chunk = held_back + more
        # The last two CRs may be the start of an ending.
        whole = chunk.removesuffix("\r").removesuffix("\r")
        held_back = chunk[len(whole) :]
        yield _with_lf_endings(whole)
    yield _with_lf_endings(held_back)


def _with_lf_endings(text: str) -> str:
    """On Windows, Python's csv writer leaves CR CR LF, which is one ending."""
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
