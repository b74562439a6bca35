"""What each of a file's first rows could be: a game, a header or a title."""

from itertools import takewhile

from .cells import are_blank, are_names_of_dice, count_up, is_comment, is_word, rolls_of
from .picks import by_either, by_position, picked
from .rows import Row, trimmed


class Sample:
    """A file's first rows, seen through --columns."""

    def __init__(self, rows: list[Row], delimiter: str, wanted: str, faces: int) -> None:
        self.rows = rows
        self.is_spaced = delimiter == " "
        self.wanted = wanted
        self.faces = faces
        self.picks = by_position(wanted)
        self.is_named = bool(wanted) and not self.picks
        self.games = [row for row in rows if self.is_game(row, self.picks)]
        # The rows above the first valid game.
        self.top = list(takewhile(lambda row: row not in self.games[:1], rows))
        self.game_widths = {len(trimmed(row.cells)) for row in self.games}
        self.width = max(self.game_widths, default=0)

    def dice(self, row: Row) -> list[str]:
        return picked(trimmed(row.cells), self.picks)

    def is_game(self, row: Row, picks: list[int]) -> bool:
        dice = picked(trimmed(row.cells), picks)
        # With no space, as in `#ann,555`, the # may be part of a label.
        return not row.text.startswith("# ") and bool(rolls_of(dice, self.faces))

    def spans(self, row: Row) -> bool:
        """Whether the table has several columns, and this row fills them."""
        is_wide = len(trimmed(row.cells)) >= max(self.width, 2)
        return is_wide and not is_comment(row.text)

    def has_word_per_column(self, row: Row) -> bool:
        return sum(map(is_word, row.cells)) == len(row.cells) == self.width

    def has_words_for_dice(self, row: Row) -> bool:
        dice = picked(names_in(row), self.picks)
        if not self.picks and (self.is_spaced or ", " in row.text):
            # A title may have a number among its words.
            dice = [" ".join(dice)]
        # `#` is the usual name of an index, and pandas calls a column with no name `0`.
        filled = [cell for cell in dice if cell != "#" and not are_blank([cell])]
        return dice == ["0"] or (bool(filled) and all(map(is_word, filled)))

    def is_plain_header(self, row: Row) -> bool:
        """Whether it has the names in --columns, names that are plainly of dice, or 0, 1, 2."""
        names = names_in(row)
        if self.is_named:
            return bool(by_either(self.wanted, names))
        if row in self.games or (is_comment(row.text) and len(names) < self.width):
            return False
        dice = picked(names, self.picks)
        numbers = [name for name in names if name and not is_word(name)]
        numbers_the_dice = count_up(numbers) and not set(numbers).isdisjoint(dice)
        if numbers_the_dice and row not in self.rows[len(self.top) :]:
            return not self.is_spaced or len(numbers) >= len(names) - 1
        return are_names_of_dice(dice)

    def column_names(self, row: Row) -> list[str]:
        """The row's cells if they could name each column, and otherwise none."""
        names = names_in(row)
        if self.is_plain_header(row):
            is_header = len(names) > 1 or bool(self.wanted)
        elif self.is_named or not self.has_words_for_dice(row):
            is_header = False
        elif self.picks:
            is_sentence = self.is_spaced and 0 < self.width < len(names)
            is_header = (
                len(names) > max(self.picks) and not is_sentence and not is_comment(row.text)
            )
        elif self.is_spaced:
            is_header = len(names) > 1 and self._is_exported(row)
        elif self._is_phrase(row) or is_comment(row.text):
            is_header = len(names) == self.width > 1
        else:
            is_header = len(names) > 1
        return names if is_header else []

    def could_be_header(self, row: Row) -> bool:
        """A heading such as `thrown` heads the dice too, though it does not name each column."""
        is_above_dice = self.has_words_for_dice(row) and not self.is_named
        return bool(self.column_names(row)) or (is_above_dice and not is_comment(row.text))

    def _is_exported(self, row: Row) -> bool:
        """Unlike a phrase, a program's names are quoted, or indented above its row numbers."""
        if not row.text.startswith(" "):
            return row.text.startswith('"')
        has_row_numbers = count_up([game.cells[0] for game in self.games])
        is_aligned = "  " in row.text.strip() or has_row_numbers
        return is_aligned and len(names_in(row)) >= min(self.game_widths, default=0) - 1

    def _is_phrase(self, row: Row) -> bool:
        """Whether its commas are punctuation, as in `Dice, March` above `5,1,2`."""
        split_games = (game for game in self.games if len(game.cells) > 1)
        return ", " in row.text and not any(", " in game.text for game in split_games)


def names_in(row: Row) -> list[str]:
    """A row's cells as names. NumPy writes its header as a comment."""
    names = [cell.strip() for cell in trimmed(row.cells)]
    if is_comment(row.text):
        first = names[0].removeprefix("#").strip()
        return [first, *names[1:]] if first else names[1:]
    return names
