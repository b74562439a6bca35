"""Where a file's games are, as judged from its first rows."""

import re

from .._batch.names import doubt_about, refuse_strays
from .._native import DiceError, classify, plain_games, shown
from .headings import count_headings, counts_up, is_game, usual_width
from .picks import by_name, by_position, pick
from .rows import Row, trimmed


class Sheet:
    def __init__(
        self, sample: list[Row], delimiter: str, faces: int, columns: list[str] | None
    ) -> None:
        self._delimiter, self._faces = delimiter, faces
        # How many rows stand above the games.
        self.skipped = _header_by_name(sample, faces, columns) or count_headings(sample, faces)
        picks = by_position(columns or [], usual_width(sample))
        while (
            picks
            and self.skipped
            and _is_missing_game(sample[self.skipped - 1][1], sample[self.skipped :], picks)
        ):
            self.skipped -= 1
        headings, data = (
            [row for row in sample[: self.skipped] if trimmed(row[1])],
            sample[self.skipped :],
        )
        header = _names(headings[-1][1]) if headings else []
        self._width, self._picks, self._is_spaced = usual_width(data), list[int](), False
        # One name above the whole file is the name of its one column, whatever separates the rolls.
        if columns and sample and not (len(header) == 1 and columns in (["1"], header)):
            doubts = self._pick_columns(data, header, columns)
        else:
            doubts = self._take_all_columns(data, header)
        numbers = ", ".join(str(number) for number, _ in headings)
        skipped = (
            f"skipped the {'headings on lines' if len(headings) > 1 else 'heading on line'}"
            f" {numbers}"
        )
        self.notes = [skipped] * bool(headings) + [f"warning: {doubt}" for doubt in doubts if doubt]

    def _take_all_columns(self, data: list[Row], header: list[str]) -> list[str | None]:
        # Spreadsheets pad short rows with empty cells, so a lone cell is a whole game only if all
        # are alone.
        self._is_one_column = all(len(trimmed(cells)) <= 1 for _, cells in data)
        if self._is_one_column and len(header) == 1 and _is_numbered(header[0].split()):
            header, self._is_one_column, self._is_spaced = header[0].split(), False, True
        self.names = self._header = header if _is_header(header, data) else []
        refuse_strays(self.names, "choose the dice with --columns")
        return [doubt_about(self.names)]

    def _pick_columns(
        self, data: list[Row], header: list[str], columns: list[str]
    ) -> list[str | None]:
        self._picks = pick(columns, header, max([len(header), *(len(cells) for _, cells in data)]))
        header = self._header = (
            header if _is_header(header, data) or (header[1:] and by_name(columns, header)) else []
        )
        self.names = [
            header[position] if position < len(header) else str(position + 1)
            for position in self._picks
        ]
        doubts = [doubt_about(self.names) if header else None]
        if by_name(columns, header) and by_position(columns, len(header)) not in (
            None,
            self._picks,
        ):
            doubts.append("--columns was read as names in the header, not as positions")
        may_be_header = data and not header and any(classify(cell) == "word" for cell in data[0][1])
        if may_be_header and len(self._picks) > 2 and counts_up(self._picked(data[0][1])):
            doubts.append(
                f"line {data[0][0]} is scored as a game; if it only numbers the columns, remove it"
            )
        return doubts

    def _picked(self, cells: list[str]) -> list[str]:
        return [cells[position] if position < len(cells) else "" for position in self._picks]

    def plain_games(self, lines: list[str]) -> list[str | None]:
        """The game of each line of the usual shape, and None for those that need `game`."""
        are_cells_dice = self._picks or (
            not self._is_spaced and self._is_one_column == (self._width == 1)
        )
        is_plain = (
            are_cells_dice
            and self._delimiter != " "
            and self._width <= (len(self._header) or self._width)
        )
        return plain_games(
            lines,
            self._delimiter,
            self._width if is_plain else 0,
            self._picks or range(self._width),
        )

    def game(self, number: int, cells: list[str]) -> str | list[str]:
        """Text, or a cell for each roll."""
        cells = " ".join(cells).split() if self._is_spaced else cells
        if self._header and len(trimmed(cells)) > len(self._header):
            mend = "name every column in the header, and quote cells that hold the delimiter"
            raise DiceError(
                f"line {number} has {len(trimmed(cells))} cells under a header of"
                f" {len(self._header)}; {mend}"
            )
        if self._picks:
            if len(cells) <= min(self._picks) and trimmed(cells):
                mend = "check its delimiters, or remove it"
                raise DiceError(f"line {number} ends before column {shown(self.names[0])}; {mend}")
            return self._picked(cells) if len(self._picks) > 1 else self._picked(cells)[0]
        if len(cells) > 1 and cells[0].startswith(("[", "(")):
            return ",".join(trimmed(cells))
        if self._is_one_column and len(trimmed(cells)) <= 1:
            return "".join(cells[:1])
        return cells if len(cells) > 1 or (cells and self._header) else "".join(cells)

    def refuse_stray_quote(self, number: int, cells: list[str]) -> None:
        """Two stray quotes, such as ditto marks, make one cell of all that lies between them."""
        lines = self._delimiter.join(cells).split("\n")
        if len(lines) > 1 and sum(map(self._could_be_row, filter(None, lines))) > 1:
            mend = 'remove it, or write a quote as """"'
            raise DiceError(
                f'line {number}: a quote (") opens a cell that swallows the game on the next line;'
                f" {mend}"
            )

    def _could_be_row(self, line: str) -> bool:
        cells = line.split(self._delimiter)
        dice = self._picked(cells) if self._picks else cells
        is_wide_enough = len(cells) >= (len(self._header) or self._width)
        return is_wide_enough and all(
            classify(cell) != "word" or is_game(cell, self._faces) for cell in dice
        )


def _names(cells: list[str]) -> list[str]:
    """NumPy writes its header as a comment."""
    return [cell.strip().removeprefix("# ") for cell in trimmed(cells)]


def _is_missing_game(cells: list[str], later: list[Row], picks: list[int]) -> bool:
    """As `Ann,,,` is above `Bob,5,5,5`. A padded title has its words above numbers."""
    if len(cells) <= max(picks) or cells[0].startswith("sep="):
        return False
    below = next((others for _, others in later if trimmed(others)), cells)
    stands_on_number = any(
        classify(a) == "word" and classify(b) == "number"
        for a, b in zip(cells, below, strict=False)
    )
    return not stands_on_number and all(
        classify(cells[position]) == "missing" for position in picks
    )


def _header_by_name(sample: list[Row], faces: int, columns: list[str] | None) -> int:
    """The rows up to one that has the names in `columns`, or 0."""
    if not columns or not any(map(str.isalpha, "".join(columns))):
        return 0
    end = next(
        (index + 1 for index, (_, cells) in enumerate(sample) if by_name(columns, _names(cells))), 0
    )
    for number, cells in sample[: max(0, end - 1)]:
        if trimmed(cells) and not count_headings([(number, cells)], faces):
            raise DiceError(
                f"line {number} stands above the header, yet looks like dice; remove it"
            )
    return end


def _is_header(names: list[str], data: list[Row]) -> bool:
    """A title may hold a delimiter too, but is far narrower than the table and numbers nothing."""
    return len(names) > 1 and (len(names) >= usual_width(data) - 1 or _is_numbered(names))


def _is_numbered(names: list[str]) -> bool:
    return 2 * sum(bool(re.search("[0-9]", name)) for name in names) > len(names) > 1
