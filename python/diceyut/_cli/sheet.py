"""A text, CSV or TSV file as numbered rows: its delimiter, its headings, and the columns that hold the dice."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TextIO

from .._batch.headers import check_header
from .._native import DiceError, LimitError, classify, read_rolls

# The lines from which the layout is judged, and so the most headings there can be.
_HEAD_LINES = 200
_LONGEST_LINE = 1 << 17
_DELIMITERS = "\t;,|"
_RANGE = re.compile(r"(.+?)\s*(?:\.\.|[-:])\s*(.+)")

Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    # The numbers of the lines that were skipped.
    headings: list[int]
    # Each line's number and its game: text, or a cell for each roll.
    games: Iterator[tuple[int, str | list[str]]]
    # The name of each roll's column, if known.
    names: list[str]
    warning: str | None


def read_sheet(text: TextIO, faces: int, columns: list[str] | None) -> Sheet:
    lines = _lines(text)
    head = list(islice(lines, _HEAD_LINES))
    rows = _rows(chain(head, lines), _delimiter(head, by_spaces=bool(columns)))
    sample = list(islice(rows, _HEAD_LINES))
    count = _count_headings(sample, faces, columns)
    filled = [row for row in sample[:count] if any(map(str.strip, row[1]))]
    header = _trimmed(filled[-1][1]) if filled else []
    body = chain(sample[count:], rows)
    headings = [number for number, _ in filled]

    if columns:
        picks = _pick(columns, header, max((len(cells) for _, cells in sample), default=0)) if sample else []
        names = [header[pick].strip() if pick < len(header) else str(pick + 1) for pick in picks]
        return Sheet(headings, _picked(body, picks, len(filled[-1][1]) if len(header) > 1 else 0), names, None)
    # Spreadsheets pad short rows with empty cells, so a lone cell is a whole game only if all are alone.
    is_one_column = all(len(_trimmed(cells)) <= 1 for _, cells in sample[count:])
    games = ((number, _game(cells, is_one_column)) for number, cells in body)
    first = next((cells for _, cells in sample[count:] if _trimmed(cells)), [])
    if len(header) == 1 and is_one_column and first and len(header[0].split()) == len(first[0].split()):
        header = header[0].split()
    names = [name.strip() for name in header] if len(header) > 1 else []
    warning = check_header(names, "choose the dice with --columns")
    return Sheet(headings, games, names, warning)


def _lines(text: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if "\0" in line:
            raise DiceError(
                f"line {number} is not plain text; save the table as CSV, or name its --encoding (utf-16-le?)"
            )
        if len(line) == _LONGEST_LINE:
            raise LimitError(
                f"line {number} passes the limit of {_LONGEST_LINE:,} characters; put one game on each line"
            )
        yield line


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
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


def _delimiter(head: list[str], by_spaces: bool) -> str:
    """The one that splits the most lines outside quotes and brackets. Spaces split only to pick columns."""
    if head and (declared := re.fullmatch(r'"?sep=([\t;,| ])"?\n?', head[0])):
        return declared[1]
    bare = re.sub(r'"[^"]*"|\[[^]]*]', '"', "".join(head)).splitlines()
    counts = {delimiter: sum(delimiter in line for line in bare) for delimiter in _DELIMITERS}
    best = max(counts, key=counts.__getitem__)
    spaced = sum(" " in line.strip() for line in bare)
    return " " if (by_spaces or any('" "' in line for line in bare)) and spaced > 2 * counts[best] else best


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _game(cells: list[str], is_one_column: bool) -> str | list[str]:
    if len(cells) > 1 and cells[0].startswith(("[", "(")):
        return ",".join(_trimmed(cells))
    if len(cells) <= 1 or (is_one_column and len(_trimmed(cells)) <= 1):
        return cells[0] if cells else ""
    return cells


def _is_game(game: str | list[str], faces: int) -> bool:
    try:
        read_rolls(game, faces)
    except ValueError:
        return False
    return True


def _count_headings(sample: list[Row], faces: int, columns: list[str] | None) -> int:
    """Leading rows up to the last heading. Blank rows after it are missing games."""
    count, usual_words = 0, len("".join(sample[-1][1]).split()) if sample else 0
    for index, (_, cells) in enumerate(sample):
        if all(classify(cell) == "missing" for cell in cells):
            continue
        if _names_the_columns(cells, columns):
            return index + 1
        if not _is_heading(cells, faces, usual_words):
            break
        count = index + 1
    else:
        if count == _HEAD_LINES:
            raise DiceError(f"line 1: none of the first {count} lines holds a roll; check the file and its --encoding")
    return count


def _names_the_columns(cells: list[str], columns: list[str] | None) -> bool:
    """Whether `columns` can be found in this row by name, where they could not by position alone."""

    def finds(header: list[str]) -> bool:
        try:
            return bool(_pick(columns or [], header, len(cells)))
        except DiceError:
            return False

    return finds(cells) and not finds([])


def _is_heading(cells: list[str], faces: int, usual_words: int) -> bool:
    """Whether a row numbers the columns, or has words and nothing like dice. A valid game never is one."""
    cells = [cell.strip() for cell in _trimmed(cells)]
    items = cells[0].split() if len(cells) == 1 else cells
    numbers = [item for item in items if classify(item) == "number"]
    for first in 0, 1:
        if numbers and numbers == [str(first + step) for step in range(len(numbers))] and not _is_game(numbers, faces):
            return items[-1] == numbers[-1] and (len(numbers) > 1 or len(items) == 1 or not items[0])
    has_words = any(classify(item) == "word" for item in items)
    # Words are cells only in a row of the usual length; elsewhere they are a title, as in "Week 3 games".
    return has_words and not any(_is_like_dice(cell, faces) for cell in (items if len(items) == usual_words else cells))


def _is_like_dice(cell: str, faces: int) -> bool:
    """Whether a cell is a roll or a game, or one with a slip of the finger."""
    if _is_game(cell, faces):
        return True
    tokens = list(filter(None, re.split(r"[\s,;\[\]()]+", cell)))
    rolls = [_is_game(token, faces) for token in tokens]
    if len(tokens) == 1:
        digits = sum(letter.isdecimal() and 0 < int(letter) <= faces for letter in cell)
        return digits >= 4 and digits >= len(cell) - 2
    return 2 * sum(rolls) + any(rolls[:1]) > len(tokens)


def _pick(columns: list[str], header: list[str], width: int) -> list[int]:
    """Positions from 0. A name in the header wins over a position or a range."""
    names = [name.strip() for name in header]

    def find(name: str) -> int | None:
        alike = [index for index, other in enumerate(names) if other.casefold() == name.casefold()]
        matches = [index for index in alike if names[index] == name] or alike
        if len(matches) > 1:
            raise DiceError(f"--columns: {name!r} names {len(matches)} columns; give positions from 1 instead")
        if matches:
            return matches[0]
        return int(name) - 1 if name.isdecimal() and len(name) < 9 and 0 < int(name) <= width else None

    picks: list[int] = []
    for name in (part.strip() for column in columns for part in ([column] if column in names else column.split(","))):
        ends = _RANGE.fullmatch(name)
        first, last = (find(ends[1]), find(ends[2])) if ends and name not in names else (find(name),) * 2
        if first is None or last is None or first > last:
            known = f"the header has {', '.join(map(repr, names[:30]))}" if names else "there is no header"
            hint = "name the file's --encoding, or " if "\ufffd" in known else ""
            raise DiceError(f"--columns: no column or range {name!r}; {known}; {hint}use positions from 1 to {width}")
        picks += range(first, last + 1)
    return picks


def _picked(rows: Iterable[Row], picks: list[int], width: int) -> Iterator[tuple[int, str | list[str]]]:
    for number, cells in rows:
        if width and len(cells) > width and len(_trimmed(cells)) > width:
            raise DiceError(
                f"line {number} has {len(cells)} cells under a header of {width}; quote cells that hold the delimiter"
            )
        chosen = [cells[pick] if pick < len(cells) else "" for pick in picks]
        yield number, chosen if len(chosen) > 1 else chosen[0]
