"""Detection of a file's header, and of the row on which its games start.

A heading is any line above the games; the header is the heading that names the columns. If two
interpretations would give different scores, the file is rejected, and the error says how to choose
one, usually with --skip-lines.
"""

from itertools import dropwhile, takewhile
from typing import NoReturn

from .._native import DiceError, classify, shown
from .._tables.names import is_row_label
from .cells import are_blank, are_consecutive, has_two_letters, is_comment, is_word, rolls_of
from .picks import by_either, picked
from .rows import Row, trimmed
from .sample import Sample, names_in


def find_start(sample: Sample, *, is_coerced: bool) -> tuple[Row | None, int]:
    """The header, or None, and the number of rows above the games.

    Raises DiceError if the start is ambiguous. `is_coerced` is true under --errors coerce.
    """
    header = _definite_header(sample)
    if sample.picks_by_name and not header:
        return None, 0
    if header and not _is_title_above_header(sample, header):
        below = _rows_below(sample, header)
    else:
        header, below = _split_off_headings(sample, is_coerced=is_coerced)

    first = next((row for row in below if not are_blank(row.cells)), None)
    if first and not sample.picks_by_name:
        ambiguity = _describe_ambiguity(sample, header, first, is_coerced=is_coerced)
        if ambiguity:
            _reject(first, ambiguity)
    return header, len(sample.rows) - len(below)


def _rows_below(sample: Sample, heading: Row) -> list[Row]:
    return [row for row in sample.rows if row.line > heading.line]


def _is_title_above_header(sample: Sample, row: Row) -> bool:
    """Whether `row` is a single name above a full row of words, such as `Dice` above `a,b,c`."""
    if sample.column_names(row):
        return False
    return any(sample.is_full_width(top) and sample.has_words_for_dice(top) for top in sample.top)


def _split_off_headings(sample: Sample, *, is_coerced: bool) -> tuple[Row | None, list[Row]]:
    """The header, or None, and the rows below the headings, in a file with no definite header.

    Blank rows are missing games under a header, but only spacing under a title.
    """
    heading = _header_of_words(sample) or _last_title(sample, is_coerced=is_coerced)
    if not heading:
        return None, sample.rows
    if is_coerced and sample.picks and not _is_definite_comment(sample, heading):
        _reject(heading, "a heading or a bad game")
    _reject_title_with_label(sample, heading)

    below = _rows_below(sample, heading)
    after_blanks = list(dropwhile(lambda row: not trimmed(row.cells), below))
    names_each_column = sample.has_word_per_column(heading) or sample.column_names(heading)
    is_narrow = sample.width > 1 and not names_each_column
    is_spaced_title = is_narrow and after_blanks != below
    if is_spaced_title or not sample.could_be_header(heading):
        return None, after_blanks
    return heading, below


def _definite_header(sample: Sample) -> Row | None:
    """The row that can only be a header, or None.

    A match of one cell, such as `Dice`, or in a comment yields to a later match above the games.
    """
    header = None
    picks: list[int] = []
    for row in sample.rows:
        if header and row.cells == header.cells:
            # Concatenated files repeat their header.
            break
        if sample.is_definite_header(row):
            header = row
            picks = by_either(sample.columns, names_in(row))
            if len(names_in(row)) > 1 and not is_comment(row.text):
                break
        elif header and sample.is_game(row, picks):
            break
    if header:
        _reject_games_above(sample, header, picks)
    return header


def _reject_games_above(sample: Sample, header: Row, picks: list[int]) -> None:
    """Raise DiceError if a row above `header` could be a game."""
    for row in takewhile(lambda row: row is not header, sample.rows):
        # In a space-separated file, the 3 in the title `Week 3 games` looks like a roll.
        is_phrase = sample.is_space_separated and sum(map(is_word, row.cells)) > 1
        is_title = is_phrase and len(names_in(row)) > len(names_in(header))
        if sample.is_game(row, picks) and not is_title:
            _reject(row, "a title or a game above the header", header.line)


def _is_definite_comment(sample: Sample, row: Row) -> bool:
    """Whether `row` can only be a comment.

    `#ann,absent` could also be a bad game: it has no space after the #, and has a dice cell.
    """
    ends_before_dice = len(row.cells) <= min(sample.picks)
    return row.text.startswith("# ") or (is_comment(row.text) and ends_before_dice)


def _reject_title_with_label(sample: Sample, last: Row) -> None:
    """Raise DiceError if a title, up to the row `last`, could be a header with a label column.

    This applies to space-separated files without --columns. If `a b id` is a header, the third
    column holds no rolls; if it is a title, that column does.
    """
    if sample.columns or not sample.is_space_separated or sample.column_names(last):
        return
    for row in takewhile(lambda row: row.line <= last.line, sample.rows):
        names = names_in(row)
        labels = list(filter(is_row_label, names))
        if labels and len(names) in sample.game_widths and all(map(is_word, names)):
            raise DiceError(
                f"line {row.line} could be a title, or a header whose column {shown(labels[0])} is"
                " not a roll; choose the dice with --columns, or for a title use --skip-lines"
                f" {last.line}"
            )


def _header_of_words(sample: Sample) -> Row | None:
    """The first top row that is as wide as the table and can name its columns, or None."""
    for row in sample.top:
        if sample.is_full_width(row) and not are_blank(sample.dice(row)):
            if sample.column_names(row):
                return row
            if not sample.has_words_for_dice(row):
                break
    return None


def _last_title(sample: Sample, *, is_coerced: bool) -> Row | None:
    """The last of the leading titles, or None.

    A title is a comment, has words in the dice columns, or ends before those columns.
    """
    last = None
    for row in sample.top:
        if are_blank(row.cells):
            continue
        is_short = len(row.cells) <= min(sample.picks, default=0)
        # Without a space after it, the # may be part of a label, as in `#ann,517`.
        is_comment_row = row.text.startswith("# ") if sample.picks else is_comment(row.text)
        if not (is_comment_row or is_short or sample.has_words_for_dice(row)):
            break
        if last and _could_be_bad_game(sample, row, last, is_coerced=is_coerced):
            _reject(row, "a heading or a bad game")
        last = row
    return last


def _could_be_bad_game(sample: Sample, row: Row, above: Row, *, is_coerced: bool) -> bool:
    """Whether `row` could be a bad game, with the title `above` as its header.

    For example, `absent` under `thrown` is either that, or a header under a title.
    """
    are_comments = is_comment(row.text) or is_comment(above.text)
    if row.line > above.line + 1 or are_comments or sample.is_full_width(row):
        return False
    if sample.picks and sample.width > 1:
        return sample.has_words_for_dice(above) and sample.has_words_for_dice(row)
    could_be_header = len(above.text.split()) == 1 or (
        sample.is_space_separated and sample.has_word_per_column(above)
    )
    return could_be_header and (sample.width == 1 or sample.is_space_separated or is_coerced)


def _describe_ambiguity(sample: Sample, header: Row | None, first: Row, *, is_coerced: bool) -> str:
    """If the row `first` could be a heading or a game, both possibilities in words; else ""."""
    dice = sample.dice(first)
    word_counts = [sum(map(is_word, row.cells)) for row in (first, *sample.games[1:])]
    if header:
        # A header with blank or repeated names may continue on a second line.
        names = picked(header.cells, sample.picks)[: len(dice)]
        is_unfinished = len(set(names) - {""}) < len(names) and not sample.is_space_separated
        return "the columns' numbers or a game" if is_unfinished and are_consecutive(dice) else ""
    numbers = [cell for cell in first.cells if classify(cell) == "number"]
    is_all_rolls = bool(rolls_of(trimmed(first.cells), sample.faces))
    if (are_consecutive(dice) and word_counts[0]) or (
        are_consecutive(numbers) and not is_all_rolls
    ):
        return "the columns' numbers or a game"
    if word_counts[0] and not "".join(dice).strip():
        return "a title or a missing game"
    if first not in sample.games:
        could_be_title = any(map(has_two_letters, dice[:1])) or is_comment(first.text)
        return "a title or a bad game" if is_coerced and could_be_title else ""
    if is_comment(first.text) and not all(is_comment(game.text) for game in sample.games):
        return "a comment or a game"
    # In a space-separated file, the 3 in the title `Week 3 games` looks like a roll.
    has_most_words = word_counts[0] > max(word_counts[1:], default=word_counts[0])
    return "a title or a game" if sample.is_space_separated and has_most_words else ""


def _reject(row: Row, ambiguity: str, header_line: int | None = None) -> NoReturn:
    """Raise DiceError for a `row` that could be either of two things, named in `ambiguity`."""
    remedy = f"use --skip-lines {row.line} to skip it, or --skip-lines {row.line - 1} to score it"
    if header_line:
        remedy = f"move it, or use --skip-lines {header_line} to skip it"
    raise DiceError(f"line {row.line}, {shown(row.text.strip())}, could be {ambiguity}; {remedy}")
