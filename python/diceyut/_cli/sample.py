"""Classification of a file's first rows as games, headers, titles or comments."""

from itertools import takewhile

from .cells import (
    COMMENT,
    are_blank,
    are_column_numbers,
    are_dice_names,
    is_word,
    numbers_in,
    rolls_of,
)
from .picks import by_either, by_name, by_position, picked
from .rows import Row, trimmed


class Sample:
    """A file's first rows, with the options that interpret them.

    `columns` is the value of --columns. `picks` is empty unless it consists of positions.
    """

    def __init__(
        self, rows: list[Row], delimiter: str, columns: str, faces: int, turns: int | None
    ) -> None:
        self.rows = rows
        self.delimiter = delimiter
        self.is_space_separated = delimiter == " "
        self.columns = columns
        self.faces = faces
        self.turns = turns
        self.picks = by_position(columns)
        self.picks_by_name = bool(columns) and not self.picks
        self.games = [row for row in rows if self.rolls(row, self.picks)]
        # The rows above the first valid game.
        self.top = list(takewhile(lambda row: row not in self.games[:1], rows))
        self.game_widths = {len(trimmed(row.cells)) for row in self.games}
        self.width = max(self.game_widths, default=0)

    def rolls(self, row: Row, picks: list[int]) -> bytes:
        """The rolls at `picks`, or b"" if the row is not a valid game."""
        if self.is_comment(row):
            return b""
        return rolls_of(trimmed(row.cells), picks, self.faces)

    def picks_under(self, header: Row) -> list[int]:
        """The picks if `header` names the columns. Raises DiceError if a picked name repeats."""
        return by_either(self.columns, names_in(header))

    def is_comment(self, row: Row) -> bool:
        """Whether `row` can only be a comment. In `#ann,555`, the # may be part of a label."""
        is_set_apart = row.text.lstrip("#").startswith(" ")
        could_be_label = self.picks and len(row.cells) > 1 and not is_set_apart
        return bool(COMMENT.match(row.text)) and not could_be_label

    def has_blank_dice(self, row: Row) -> bool:
        return are_blank(picked(row.cells, self.picks))

    def has_dice_names(self, row: Row) -> bool:
        """Whether `row` has the names in --columns, or names such as `r1,r2`, or `0,1,2`."""
        if self.picks_by_name:
            return bool(self.picks_under(row))
        if row in self.games or self._is_remark(row):
            return False
        return are_dice_names(picked(names_in(row), self.picks)) or self.has_column_numbers(row)

    def has_column_numbers(self, row: Row) -> bool:
        """Whether `row` is above the games and numbers the dice columns, as `game,1,2,3` does."""
        names = names_in(row)
        numbers = numbers_in(names)
        dice = set(picked(names, self.picks))
        is_above_games = row not in self.rows[len(self.top) :]
        if not is_above_games or not are_column_numbers(numbers) or dice.isdisjoint(numbers):
            return False
        if self.picks:
            # Under such a header, the numbers in --columns may be names.
            return dice.issubset(numbers) or bool(by_name(self.columns, names))
        # The title `Weeks 1 and 2` has too many words.
        return not self.is_space_separated or len(numbers) >= len(names) - 1

    def has_words_for_dice(self, row: Row) -> bool:
        """Whether `row` has only words where a game would have its dice."""
        dice = picked(names_in(row), self.picks)
        if not self.picks and (self.is_space_separated or ", " in row.text):
            # A title may have a number among its words.
            dice = [" ".join(dice)]
        # `#` is the usual name of an index, and pandas calls a column with no name `0`.
        filled = [cell for cell in dice if cell != "#" and not are_blank([cell])]
        has_words = dice == ["0"] or (bool(filled) and all(map(is_word, filled)))
        if self.is_comment(row):
            # NumPy writes its header as a comment.
            has_words &= self.width > 1 and not _is_prose(row) and not self._is_remark(row)
        return has_words and not self.picks_by_name

    def is_full_width(self, row: Row) -> bool:
        """Whether the table has several columns, and `row` has enough cells to name them all."""
        names = names_in(row)
        if self.is_space_separated:
            # Spaces also separate the words of a title.
            return len(names) == self.width > 1 and not numbers_in(names)
        return len(names) >= self.width > 1

    def could_be_header(self, row: Row) -> bool:
        """Whether `row` names the columns, or is one heading for all the dice, such as `thrown`."""
        # A spreadsheet pads a heading that is merged across the dice columns.
        spans_dice = len(row.cells) > max(self.picks, default=0)
        has_words = self.has_words_for_dice(row) and spans_dice
        return self.has_dice_names(row) or (has_words and not (self.picks and self._is_phrase(row)))

    def column_names(self, row: Row) -> list[str]:
        """The cells of `row` if they could name the columns and so set their number, or else []."""
        names = names_in(row)
        if len(names) == 1 and not self.columns:
            return []
        if self.has_dice_names(row):
            return names
        covers_dice = len(names) > max(self.picks, default=0)
        is_header = covers_dice and self.has_words_for_dice(row) and not self._is_phrase(row)
        return names if is_header else []

    def _is_remark(self, row: Row) -> bool:
        """Whether `row` is a comment that is too narrow to be a header, as NumPy writes one."""
        needed = max(self.picks) + 1 if self.picks and not _is_prose(row) else self.width
        return self.is_comment(row) and len(names_in(row)) < max(needed, 2)

    def _is_phrase(self, row: Row) -> bool:
        """Whether the delimiters in `row` are punctuation, as in `my games` or `Dice, March`."""
        width = len(names_in(row))
        if self.picks:
            return self.is_space_separated and 0 < self.width < width
        if self.is_space_separated:
            # Above row numbers that have no name, R quotes its header and pandas indents it.
            is_too_short = width < min(self.game_widths, default=0) - 1
            return is_too_short or not row.text.startswith((" ", '"'))
        split_games = (game for game in self.games if len(game.cells) > 1)
        is_like_games = width == self.width or any(", " in game.text for game in split_games)
        return ", " in row.text and not is_like_games


def _is_prose(comment: Row) -> bool:
    """Whether `comment` is a sentence or a setting, such as `# seed=1`."""
    return any(mark in comment.text.strip("# ") for mark in " =:")


def names_in(row: Row) -> list[str]:
    """A row's cells as column names, without a leading #: NumPy writes its header as a comment."""
    names = [cell.strip() for cell in trimmed(row.cells)]
    if COMMENT.match(row.text):
        first = names[0].removeprefix("#").strip()
        return [first, *names[1:]] if first else names[1:]
    return names
