"""Text as pages of numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple, TextIO

from .._native import DiceError, LimitError

# The lines from which a file's layout is judged.
SAMPLE_LINES = 200
_PAGE_ROWS = 4096
_LONGEST_LINE = 1 << 17

# The number of the row's first line, and its cells.
Row = tuple[int, list[str]]


class Page(NamedTuple):
    numbers: Sequence[int]
    rows: list[list[str]]


def read_pages(text: TextIO, is_picking: bool) -> tuple[str, Iterator[Page]]:
    """The delimiter and the pages. `is_picking` says that columns will be picked, so it matters where cells end."""
    lines = chain.from_iterable(map(io.StringIO, _whole_lines(text)))
    head = list(islice(lines, SAMPLE_LINES))
    delimiter = _delimiter(head, is_picking)
    return delimiter, _pages(chain(head, lines), delimiter)


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _whole_lines(text: TextIO) -> Iterator[str]:
    """Runs of lines that end in LF. On Windows, Python's csv writer leaves CR CR LF, which is one ending."""
    rest, number = "", 1
    while (more := text.read(_LONGEST_LINE)) or rest:
        # A CR at the end may be just the start of an ending.
        body = (rest + more).rstrip("\r") if more else rest
        tail = (rest + more)[len(body) :]
        body = body.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if len(body.partition("\n")[0] + tail) >= _LONGEST_LINE and "\0" not in body:
            raise LimitError(f"line {number} passes the limit of {_LONGEST_LINE:,} characters; put one game a line")
        end = body.partition("\0")[0].rfind("\n") + 1 if more else len(body)
        yield body[:end]
        rest, number = body[end:] + tail, number + body.count("\n", 0, end)
        if "\0" in rest:
            mend = "read a Parquet or Excel file with pandas, or name the --encoding of a text file"
            raise DiceError(f"line {number} is not text; {mend}")


def _pages(lines: Iterable[str], delimiter: str) -> Iterator[Page]:
    """Whatever goes wrong, the rows before it are handed over first."""
    if delimiter == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        first, rows, failure = reader.line_num + 1, list[list[str]](), None
        try:
            rows.extend(islice(reader, _PAGE_ROWS))
        except (csv.Error, ValueError) as error:
            failure = error
        numbers: Sequence[int] = range(first, reader.line_num + 2)
        if len(numbers) != len(rows) + 1:
            numbers = list(accumulate((1 + "".join(cells).count("\n") for cells in rows), initial=first))
        yield Page(numbers[:-1], rows)
        if isinstance(failure, csv.Error):
            raise DiceError(f"line {numbers[-1]}: {failure}; put each quoted cell in one pair of quotes")
        if failure:
            raise failure
        if len(rows) < _PAGE_ROWS:
            return


def _delimiter(head: list[str], is_picking: bool) -> str:
    """The one that splits the most lines outside quotes and brackets. The dice parser splits at spaces by itself."""
    if head and (declared := re.fullmatch(r'"?sep=([\t;,| ])"?\n?', head[0])):
        return declared[1]
    bare = re.sub(r'"[^"]*"|\[[^]]*]', '"', "".join(head)).splitlines()
    counts = {delimiter: sum(delimiter in line for line in bare) for delimiter in "\t;,|"}
    best = max(counts, key=counts.__getitem__)
    spaces_may_split = is_picking or any('" "' in line for line in bare)
    if spaces_may_split and sum(" " in line.strip() for line in bare) > 2 * counts[best]:
        return " "
    if is_picking and best == ";" and counts[";"] == counts[","]:
        raise DiceError("the lines have both ';' and ','; name the delimiter in a first line, as sep=; or sep=,")
    return best
