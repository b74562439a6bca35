"""Text as lines, and as numbered rows of cells."""

import csv
import re
from collections.abc import Iterator
from typing import TextIO

from .._native import DiceError, LimitError

# The lines from which a file's layout is judged.
SAMPLE_LINES = 200
_LONGEST_LINE = 1 << 17

# The number of the row's first line, and its cells.
Row = tuple[int, list[str]]


class Page:
    """The lines at hand, of which the first has `number`.

    Rows are read from the one `at` an index.
    """

    def __init__(self, text: TextIO, is_picking: bool) -> None:
        """`is_picking` says that columns will be picked, so it matters just where cells end."""
        self._later, self.lines, self.number, self.at = _lines(text), list[str](), 1, 0
        while len(self.lines) < SAMPLE_LINES and self._extend():
            pass
        self.delimiter = _delimiter(self.lines[:SAMPLE_LINES], is_picking)

    def _extend(self) -> bool:
        more = next(self._later, [])
        self.lines += more
        return bool(more)

    def _take(self) -> str:
        if self.at == len(self.lines) and not self._extend():
            return ""
        line, self.at = self.lines[self.at], self.at + 1
        return (line.strip() if self.delimiter == " " else line) + "\n"

    def rows(self) -> Iterator[Row]:
        """A row may take several lines, even beyond those at hand."""
        reader = csv.reader(
            iter(self._take, ""), delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        number = self.number + self.at
        try:
            for cells in reader:
                yield number, cells
                number = self.number + self.at
        except csv.Error as error:
            raise DiceError(
                f"line {number}: {error}; put each quoted cell in one pair of quotes"
            ) from None

    def turn(self) -> bool:
        """Drop the lines that were read, and say whether there are more."""
        self.lines, self.number, self.at = self.lines[self.at :], self.number + self.at, 0
        return bool(self.lines) or self._extend()


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _lines(text: TextIO) -> Iterator[list[str]]:
    """Some lines at a time.

    On Windows, Python's csv writer leaves CR CR LF, which is one ending.
    """
    rest, number = "", 1
    while (more := text.read(_LONGEST_LINE)) or rest:
        # A CR at the end may be just the start of an ending.
        body = (rest + more).rstrip("\r") if more else rest if rest.endswith("\r") else rest + "\n"
        tail = (rest + more)[len(body) :]
        if "\r" in body:
            body = body.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        body, nul, _ = body.partition("\0")
        *lines, rest = body.split("\n")
        if len(lines[0] if lines else rest + tail) >= _LONGEST_LINE:
            raise LimitError(
                f"line {number} passes the limit of {_LONGEST_LINE:,} characters; put one game a"
                " line"
            )
        if lines:
            yield lines
        rest, number = rest + tail, number + len(lines)
        if nul:
            mend = "read a Parquet or Excel file with pandas, or name the --encoding of a text file"
            raise DiceError(f"line {number} is not text; {mend}")


def _delimiter(head: list[str], is_picking: bool) -> str:
    """The one that splits the most lines outside quotes and brackets.

    The dice parser splits at spaces by itself.
    """
    if head and (declared := re.fullmatch(r'"?sep=([\t;,| ])"?', head[0])):
        return declared[1]
    bare = re.sub(r'"[^"]*"|\[[^]]*]', '"', "\n".join(head)).splitlines()
    counts = {delimiter: sum(delimiter in line for line in bare) for delimiter in "\t;,|"}
    best = max(counts, key=counts.__getitem__)
    spaces_may_split = is_picking or any('" "' in line for line in bare)
    if spaces_may_split and sum(" " in line.strip() for line in bare) > 2 * counts[best]:
        return " "
    if is_picking and best == ";" and counts[";"] == counts[","]:
        raise DiceError(
            "the lines have both ';' and ','; name the delimiter in a first line, as sep=; or sep=,"
        )
    return best
