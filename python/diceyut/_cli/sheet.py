"""A text, CSV or TSV file as numbered games."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TextIO

from .._batch.headers import doubt_about, refuse_strays
from .._native import DiceError, classify
from .headings import count_headings, counts_up, usual_width
from .picks import by_name, by_position, pick
from .rows import SAMPLE_LINES, Row, read_rows, trimmed

# A line's number and its game: text, or a cell for each roll.
Line = tuple[int, str | list[str]]


class Sheet(NamedTuple):
    games: Iterator[Line]
    # The name of each roll's column, if known.
    names: list[str]
    # What was skipped or is in doubt.
    notes: list[str]


def read_sheet(text: TextIO, faces: int, columns: list[str] | None) -> Sheet:
    rows = read_rows(text, is_picking=bool(columns))
    sample = list(islice(rows, SAMPLE_LINES))
    count = _header_by_name(sample, faces, columns) or count_headings(sample, faces)
    headings, data = [row for row in sample[:count] if trimmed(row[1])], sample[count:]
    header = _names(headings[-1][1]) if headings else []
    body = chain(data, rows)

    # One name above the whole file is the name of its one column, whatever separates the rolls.
    if columns and sample and not (len(header) == 1 and columns in (["1"], header)):
        sheet = _some_columns(body, data, header, columns)
    else:
        sheet = _all_columns(body, data, header)
    if headings:
        numbers = ", ".join(str(number) for number, _ in headings)
        sheet.notes.insert(
            0, f"skipped the {'headings on lines' if len(headings) > 1 else 'heading on line'} {numbers}"
        )
    return sheet


def _names(cells: list[str]) -> list[str]:
    """NumPy writes its header as a comment."""
    return [cell.strip().removeprefix("# ") for cell in trimmed(cells)]


def _header_by_name(sample: list[Row], faces: int, columns: list[str] | None) -> int:
    """The rows up to one that has the names in `columns`, or 0."""
    if not columns or not any(map(str.isalpha, "".join(columns))):
        return 0
    end = next((index + 1 for index, (_, cells) in enumerate(sample) if by_name(columns, _names(cells))), 0)
    for number, cells in sample[: max(0, end - 1)]:
        if trimmed(cells) and not count_headings([(number, cells)], faces):
            raise DiceError(f"line {number} stands above the header, yet looks like dice; remove it")
    return end


def _is_header(names: list[str], data: list[Row]) -> bool:
    """A title may hold a delimiter too, but is far narrower than the table and numbers nothing."""
    return len(names) > 1 and (len(names) >= usual_width(data) - 1 or _is_numbered(names))


def _is_numbered(names: list[str]) -> bool:
    return 2 * sum(bool(re.search("[0-9]", name)) for name in names) > len(names) > 1


def _within(rows: Iterable[Row], names: list[str]) -> Iterator[Row]:
    for number, cells in rows:
        if names and len(cells) > len(names) and len(trimmed(cells)) > len(names):
            mend = "name every column in the header, and quote cells that hold the delimiter"
            raise DiceError(f"line {number} has {len(trimmed(cells))} cells under a header of {len(names)}; {mend}")
        yield number, cells


def _all_columns(body: Iterable[Row], data: list[Row], header: list[str]) -> Sheet:
    # Spreadsheets pad short rows with empty cells, so a lone cell is a whole game only if all are alone.
    is_one_column = all(len(trimmed(cells)) <= 1 for _, cells in data)
    if is_one_column and len(header) == 1 and _is_numbered(header[0].split()):
        header, is_one_column = header[0].split(), False
        body = ((number, " ".join(cells).split()) for number, cells in body)
    names = header if _is_header(header, data) else []
    refuse_strays(names, "choose the dice with --columns")

    def game(cells: list[str]) -> str | list[str]:
        if len(cells) > 1 and cells[0].startswith(("[", "(")):
            return ",".join(trimmed(cells))
        if is_one_column and len(cells) > 1 and len(trimmed(cells)) <= 1:
            return cells[0]
        return cells if len(cells) > 1 or (cells and names and not is_one_column) else "".join(cells)

    return Sheet(
        ((number, game(cells)) for number, cells in _within(body, names)), names, _warnings(doubt_about(names))
    )


def _some_columns(body: Iterable[Row], data: list[Row], header: list[str], columns: list[str]) -> Sheet:
    picks = pick(columns, header, max([len(header), *(len(cells) for _, cells in data)]))
    header = header if _is_header(header, data) or (len(header) > 1 and by_name(columns, header)) else []
    names = [header[position] if position < len(header) else str(position + 1) for position in picks]
    doubts = [doubt_about(names) if header else None]
    if by_name(columns, header) and by_position(columns, len(header)) not in (None, picks):
        doubts.append("--columns was read as names in the header, not as positions")

    def game(number: int, cells: list[str]) -> str | list[str]:
        if len(cells) <= min(picks) and trimmed(cells):
            raise DiceError(f"line {number} ends before column {names[0]!r}; check its delimiters, or remove it")
        chosen = [cells[position] if position < len(cells) else "" for position in picks]
        return chosen if len(chosen) > 1 else chosen[0]

    if data and not header and any(classify(cell) == "word" for cell in data[0][1]):
        first = game(*data[0])
        if isinstance(first, list) and len(first) > 2 and counts_up(first):
            doubts.append(f"line {data[0][0]} is scored as a game; if it only numbers the columns, remove it")
    return Sheet(((number, game(number, cells)) for number, cells in _within(body, header)), names, _warnings(*doubts))


def _warnings(*doubts: str | None) -> list[str]:
    return [f"warning: {doubt}" for doubt in doubts if doubt]
