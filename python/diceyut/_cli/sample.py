"""Classification of a file's first rows as games, headers or titles."""

from itertools import takewhile

from .cells import are_blank, are_consecutive, are_dice_names, is_comment, is_word, rolls_of
from .picks import by_either, by_position, picked
from .rows import Row, trimmed


class Sample:
    """A file's first rows, with the options that interpret them.

    `columns` is the value of --columns. `picks` is empty unless it consists of positions.
    """

    def __init__(self, rows: list[Row], delimiter: str, columns: str, faces: int) -> None:
        self.rows = rows
        self.is_space_separated = delimiter == " "
        self.columns = columns
        self.faces = faces
        self.picks = by_position(columns)
        self.picks_by_name = bool(columns) and not self.picks
        self.games = [row for row in rows if self.is_game(row, self.picks)]
        # The rows above the first valid game.
        self.top = list(takewhile(lambda row: row not in self.games[:1], rows))
        self.game_widths = {len(trimmed(row.cells)) for row in self.games}
        self.width = max(self.game_widths, default=0)

    def dice(self, row: Row) -> list[str]:
        return picked(trimmed(row.cells), self.picks)

    def is_game(self, row: Row, picks: list[int]) -> bool:
        dice = picked(trimmed(row.cells), picks)
        # Without a space after it, the # may be part of a label, as in `#ann,555`.
        return not row.text.startswith("# ") and bool(rolls_of(dice, self.faces))

    def is_full_width(self, row: Row) -> bool:
        """Whether the table has several columns, and this row fills them."""
        is_wide = len(trimmed(row.cells)) >= max(self.width, 2)
        return is_wide and not is_comment(row.text)

    def has_word_per_column(self, row: Row) -> bool:
        return sum(map(is_word, row.cells)) == len(row.cells) == self.width

    def has_words_for_dice(self, row: Row) -> bool:
        """Whether `row` has only words where a game would have its dice."""
        dice = picked(names_in(row), self.picks)
        if not self.picks and (self.is_space_separated or ", " in row.text):
            # A title may have a number among its words.
            dice = [" ".join(dice)]
        # `#` is the usual name of an index, and pandas calls a column with no name `0`.
        filled = [cell for cell in dice if cell != "#" and not are_blank([cell])]
        return dice == ["0"] or (bool(filled) and all(map(is_word, filled)))

    def is_definite_header(self, row: Row) -> bool:
        """Whether `row` can only be a header.

        It has the names in --columns, or dice names such as r1, r2, or column numbers such as 0, 1,
        2.
        """
        names = names_in(row)
        if self.picks_by_name:
            return bool(by_either(self.columns, names))
        if row in self.games or (is_comment(row.text) and len(names) < self.width):
            return False
        dice = picked(names, self.picks)
        numbers = [name for name in names if name and not is_word(name)]
        has_column_numbers = are_consecutive(numbers) and not set(numbers).isdisjoint(dice)
        if has_column_numbers and row not in self.rows[len(self.top) :]:
            return not self.is_space_separated or len(numbers) >= len(names) - 1
        return are_dice_names(dice)

    def column_names(self, row: Row) -> list[str]:
        """The row's cells if they could be the names of the columns, and otherwise []."""
        names = names_in(row)
        if self.is_definite_header(row):
            is_header = len(names) > 1 or bool(self.columns)
        elif self.picks_by_name or not self.has_words_for_dice(row):
            is_header = False
        elif self.picks:
            is_sentence = self.is_space_separated and 0 < self.width < len(names)
            is_header = (
                len(names) > max(self.picks) and not is_sentence and not is_comment(row.text)
            )
        elif self.is_space_separated:
            is_header = len(names) > 1 and self._is_exported(row)
        elif self._is_phrase(row) or is_comment(row.text):
            is_header = len(names) == self.width > 1
        else:
            is_header = len(names) > 1
        return names if is_header else []

    def could_be_header(self, row: Row) -> bool:
        """Whether `row` names the columns, or is one heading for all the dice, such as `thrown`."""
        is_above_dice = self.has_words_for_dice(row) and not self.picks_by_name
        return bool(self.column_names(row)) or (is_above_dice and not is_comment(row.text))

    def _is_exported(self, row: Row) -> bool:
        """Whether a space-separated `row` looks like a header that a program wrote, not a phrase.

        R quotes its names, and pandas indents them past a column of row numbers.
        """
        if not row.text.startswith(" "):
            return row.text.startswith('"')
        has_row_numbers = are_consecutive([game.cells[0] for game in self.games])
        is_aligned = "  " in row.text.strip() or has_row_numbers
        return is_aligned and len(names_in(row)) >= min(self.game_widths, default=0) - 1

    def _is_phrase(self, row: Row) -> bool:
        """Whether the commas in `row` are punctuation, as in `Dice, March` above `5,1,2`."""
        split_games = (game for game in self.games if len(game.cells) > 1)
        return ", " in row.text and not any(", " in game.text for game in split_games)


def names_in(row: Row) -> list[str]:
    """A row's cells as column names, without a leading #: NumPy writes its header as a comment."""
    names = [cell.strip() for cell in trimmed(row.cells)]
    if is_comment(row.text):
        first = names[0].removeprefix("#").strip()
        return [first, *names[1:]] if first else names[1:]
    return names
