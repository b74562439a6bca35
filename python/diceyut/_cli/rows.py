"""Text as numbered rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from .._native import DiceError, LimitError

# The lines from which a file's layout is judged.
SAMPLE_LINES = 200
_LONGEST_LINE = 1 << 17

# The number of the row's first line, and its cells.
Row = tuple[int, list[str]]


def read_rows(text: TextIO, is_picking: bool) -> Iterator[Row]:
    """`is_picking` says that columns will be picked, so that it matters just where cells end."""
    lines = _lines(text)
    head = list(islice(lines, SAMPLE_LINES))
    return _split(chain(head, lines), _delimiter(head, is_picking))


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells with which spreadsheets pad a row."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _lines(text: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if "\0" in line:
            raise DiceError(f"line {number} is not plain text; save it as CSV, or name its --encoding (utf-16-le?)")
        if len(line) == _LONGEST_LINE:
            raise LimitError(f"line {number} passes the limit of {_LONGEST_LINE:,} characters; put one game a line")
        yield line


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise DiceError(f"line {number}: {error}; put each quoted cell in one pair of quotes") from None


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
