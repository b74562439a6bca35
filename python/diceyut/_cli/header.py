"""Detection of a file's header, and of the row on which its games start.

A heading is any line above the games; the header is the heading that names the columns. If two
interpretations would give different scores, the file is rejected, and the error says how to choose
one with --skip-lines.
"""

from functools import partial
from itertools import dropwhile, takewhile
from typing import NoReturn

from .._native import DiceError, shown
from .._tables.names import is_row_label
from .cells import COMMENT, are_blank, are_column_numbers, are_dice_names, is_word, numbers_in
from .picks import picked
from .rows import Row, trimmed
from .sample import Sample, names_in


def find_start(sample: Sample, *, is_coerced: bool) -> tuple[Row | None, int]:
    """The header, or None, and the number of rows above the games.

    Raises DiceError if the start is ambiguous. `is_coerced` is true under --errors coerce.
    """
    header, below = _split_off_headings(sample, is_coerced=is_coerced)
    first = next((row for row in below if not are_blank(row.cells)), None)
    if first and not sample.picks_by_name:
        if header and (sample.has_dice_names(header) or sample.column_names(header)):
            _check_row_under_header(sample, header, first)
        else:
            _check_top_row(sample, first, is_coerced=is_coerced)
    return header, len(sample.rows) - len(below)


def _split_off_headings(sample: Sample, *, is_coerced: bool) -> tuple[Row | None, list[Row]]:
    """The header, or None, and the rows of games, which exclude the blank rows under a title."""
    named = _header_by_names(sample)
    wide = _header_by_width(sample, named)
    if named and wide and is_coerced:
        _reject(wide, "a heading or a bad game")
    header = wide or named
    last = header or _last_title(sample, is_coerced=is_coerced)
    if not last:
        return None, sample.rows
    _check_headings(sample, last, is_coerced=is_coerced)

    below = _below(last, sample.rows)
    after_blanks = list(dropwhile(partial(_is_spacing, sample), below))
    is_narrow = sample.width > 1 and not sample.column_names(last)
    is_spaced_title = is_narrow and after_blanks != below
    if header or (sample.could_be_header(last) and not is_spaced_title):
        return last, below
    return None, after_blanks


def _header_by_names(sample: Sample) -> Row | None:
    """The row with the names of the dice, or None.

    A comment, or a match of one name as in the title `Dice, March`, yields to a later match.
    """
    header = None
    picks: list[int] = []
    for row in sample.rows:
        # Concatenated files repeat their header.
        if header and (row.cells == header.cells or sample.rolls(row, picks)):
            break
        is_comment = sample.is_comment(row)
        can_replace = not header or not is_comment or sample.is_comment(header)
        if can_replace and sample.has_dice_names(row):
            header = row
            picks = sample.picks_under(row)
            if len(picked(names_in(row), picks)) > 1 and not is_comment:
                break
    return header


def _header_by_width(sample: Sample, named: Row | None) -> Row | None:
    """The first row that is as wide as the table, if it has words for dice; otherwise None.

    It may be below `named`, the row with the names of the dice, if that is one word such as `Dice`.
    """
    if named and sample.column_names(named):
        return None
    for row in _below(named, sample.top):
        if sample.is_full_width(row) and not (sample.has_blank_dice(row) or sample.is_comment(row)):
            return row if sample.has_words_for_dice(row) else None
    return None


def _last_title(sample: Sample, *, is_coerced: bool) -> Row | None:
    """The last of the leading rows that are comments, have words for dice, or end before them.

    Raises DiceError if one could be a bad game under the one above, as `absent` is under `thrown`.
    """
    last = above = None
    for row in sample.top:
        if _is_spacing(sample, row):
            continue
        if sample.has_words_for_dice(row):
            if above and (is_coerced or _looks_like_bad_game(sample, row, above)):
                _reject(row, "a heading or a bad game")
            above = row
        elif not sample.is_comment(row) and len(row.cells) > min(sample.picks, default=0):
            break
        last = row
    return last


def _looks_like_bad_game(sample: Sample, row: Row, above: Row) -> bool:
    """Whether `row` is directly under a one-word heading, and could fill a row of the table."""
    could_be_row = sample.width == 1 or _is_one_word(row)
    return row.line == above.line + 1 and _is_one_word(above) and could_be_row


def _check_headings(sample: Sample, last: Row, *, is_coerced: bool) -> None:
    """Raise DiceError if the rows up to `last` could hold a game, or name a column of labels."""
    is_certain = sample.has_dice_names(last) or sample.is_comment(last)
    if is_coerced and sample.picks and not is_certain:
        _reject(last, "a heading or a bad game")

    picks = sample.picks_under(last)
    is_unchecked = not sample.columns and not sample.column_names(last)
    for row in takewhile(lambda row: row.line <= last.line, sample.rows):
        names = names_in(row)
        # In a space-separated file, the 3 in the title `Week 3 games` looks like a roll.
        is_phrase = sample.is_space_separated and len(names) > len(names_in(last))
        if row is not last and sample.rolls(row, picks) and not (is_phrase and _words(row) > 1):
            remedy = f"move it, or use --skip-lines {last.line} to skip it"
            _reject(row, "a title or a game above the header", remedy)
        if is_unchecked and (label := _label_column(sample, names)):
            remedy = f"pick the dice with --columns, or use --skip-lines {last.line} for a title"
            _reject(row, f"a title or a header whose {shown(label)} is not a roll", remedy)


def _label_column(sample: Sample, names: list[str]) -> str:
    """A name such as `id` among `names`, if they could name the table's columns; otherwise ""."""
    labels = [name for name in names if is_row_label(name) or name.lower() == "turn"]
    if not labels or len(names) == 1 or not all(map(is_word, names)):
        return ""
    is_label_and_dice = labels[0] == names[0] and are_dice_names(names[-1:])
    return labels[0] if is_label_and_dice or len(names) in sample.game_widths else ""


def _check_row_under_header(sample: Sample, header: Row, first: Row) -> None:
    """Raise DiceError if `first` could continue `header`, as in a pivot that pandas wrote."""
    dice = picked(trimmed(first.cells), sample.picks)
    names = picked(header.cells, sample.picks)[: len(dice)]
    is_unfinished = len(set(names) - {""}) < len(names) and not sample.is_space_separated
    if is_unfinished and are_column_numbers(dice):
        _reject_with_gap(sample, first, "the columns' numbers or a game")
    if sample.has_column_numbers(header) and header is not sample.rows[0] and are_blank(dice):
        _reject_with_gap(sample, first, "a heading or a missing game")


def _check_top_row(sample: Sample, first: Row, *, is_coerced: bool) -> None:
    """Raise DiceError if the `first` row of a table with no column names could be a heading."""
    dice = picked(trimmed(first.cells), sample.picks)
    has_word = _words(first) > 0
    counts_up = are_column_numbers(numbers_in(first.cells))
    counts_up |= has_word and are_column_numbers(dice)
    if counts_up and not sample.rolls(first, []):
        _reject(first, "the columns' numbers or a game")
    if has_word and not "".join(dice).strip():
        _reject_with_gap(sample, first, "a title or a missing game")
    if COMMENT.match(first.text) and not all(COMMENT.match(game.text) for game in sample.games):
        _reject(first, "a comment or a game")
    if is_coerced and is_word(dice[0]) and len(dice[0].strip()) > 1:
        _reject(first, "a title or a bad game")
    for row in first, *sample.games[:1]:
        if _words(row) and _is_unlike_a_game(sample, row):
            _reject(row, "a title or a game")


def _is_unlike_a_game(sample: Sample, row: Row) -> bool:
    """Whether `row` has fewer rolls than the longest game, and another sign of being a title.

    The signs are a lone number that --turns does not fit, as in `Week,3`, more words than that
    game, or a header below.
    """
    length = len(sample.rolls(row, sample.picks))
    longest = max(sample.games, key=lambda game: len(sample.rolls(game, sample.picks)), default=row)
    full_length = len(sample.rolls(longest, sample.picks))
    if length == full_length:
        return False
    dice = trimmed(picked(row.cells, sample.picks))
    is_one_number = length not in (0, sample.turns) and len(dice) == len(numbers_in(dice)) == 1
    has_more_words = sample.is_space_separated and _words(row) > _words(longest)
    next_row = next((below for below in _below(row, sample.rows) if trimmed(below.cells)), row)
    return is_one_number or has_more_words or sample.has_words_for_dice(next_row)


def _below(heading: Row | None, rows: list[Row]) -> list[Row]:
    return [row for row in rows if not heading or row.line > heading.line]


def _words(row: Row) -> int:
    return sum(map(is_word, row.cells))


def _is_spacing(sample: Sample, row: Row) -> bool:
    """Whether `row` is empty. In a single column, "" is not: pandas writes a missing game so."""
    # Any delimiter but a comma could be within the cells of a CSV file's only column.
    could_be_one_column = sample.width == 1 or sample.delimiter != ","
    return not trimmed(row.cells) and not (could_be_one_column and row.text.strip() == '""')


def _is_one_word(row: Row) -> bool:
    return len(row.text.split()) == 1


def _reject_with_gap(sample: Sample, row: Row, readings: str) -> NoReturn:
    """`_reject`, with advice that also skips the rows with no dice directly below `row`."""
    below = _below(row, sample.rows)
    gap = list(takewhile(sample.has_blank_dice, below))
    _reject(row, readings, _skip_or_score(row, last=gap[-1] if gap else row))


def _skip_or_score(row: Row, last: Row) -> str:
    return f"use --skip-lines {last.line} to skip it, or --skip-lines {row.line - 1} to score it"


def _reject(row: Row, readings: str, remedy: str = "") -> NoReturn:
    """Raise DiceError for a `row` that could be either of two things, named in `readings`."""
    line = shown(row.text.strip())
    remedy = remedy or _skip_or_score(row, last=row)
    raise DiceError(f"line {row.line}, {line}, could be {readings}; {remedy}")
