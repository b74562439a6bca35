"""Which of a file's first rows is the header, and where the games start.

A file is refused where two answers would give different scores. --skip-lines settles them all.
"""

from itertools import dropwhile, takewhile
from typing import NoReturn

from .._native import DiceError, classify, shown
from .._tables.names import is_row_label
from .cells import are_blank, count_up, has_two_letters, is_comment, is_word, rolls_of
from .picks import by_either, picked
from .rows import Row, trimmed
from .sample import Sample, names_in


def find_start(sample: Sample, *, is_coerced: bool) -> tuple[Row | None, int]:
    """The header, if any, and how many rows stand above the games."""
    header = _plain_header(sample)
    if sample.is_named and not header:
        return None, 0
    has_wide_words = any(sample.spans(row) and sample.has_words_for_dice(row) for row in sample.top)
    if header and not sample.column_names(header) and has_wide_words:
        # As `Dice` is above `a,b,c`, it is only a title.
        header = None
    last = header or _header_of_words(sample) or _last_title(sample, is_coerced=is_coerced)
    below = [row for row in sample.rows if not last or row.line > last.line]

    if last and not header:
        if is_coerced and sample.picks and not _is_surely_comment(sample, last):
            _refuse(last, "a heading or a bad game")
        _refuse_title_with_label(sample, last)
        unspaced = list(dropwhile(lambda row: not trimmed(row.cells), below))
        is_wide = sample.has_word_per_column(last) or bool(sample.column_names(last))
        is_narrow = sample.width > 1 and not is_wide
        if sample.could_be_header(last) and not (is_narrow and unspaced != below):
            header = last
        else:
            below = unspaced

    first = next((row for row in below if not are_blank(row.cells)), None)
    if first and not sample.is_named:
        readings = _rival_readings(sample, header, first, is_coerced=is_coerced)
        if readings:
            _refuse(first, readings)
    return header, len(sample.rows) - len(below)


def _plain_header(sample: Sample) -> Row | None:
    """The row that can only be a header. A title such as `Dice` gives way to one below it."""
    header = None
    picks: list[int] = []
    for row in sample.rows:
        if header and row.cells == header.cells:
            # Joined files repeat their header.
            break
        if sample.is_plain_header(row):
            header = row
            picks = by_either(sample.wanted, names_in(row))
            if len(names_in(row)) > 1 and not is_comment(row.text):
                break
        elif header and sample.is_game(row, picks):
            break
    if header:
        _refuse_games_above(sample, header, picks)
    return header


def _refuse_games_above(sample: Sample, header: Row, picks: list[int]) -> None:
    for row in takewhile(lambda row: row is not header, sample.rows):
        # Between spaces, the 3 in `Week 3 games` is a cell.
        is_phrase = sample.is_spaced and sum(map(is_word, row.cells)) > 1
        is_title = is_phrase and len(names_in(row)) > len(names_in(header))
        if sample.is_game(row, picks) and not is_title:
            _refuse(row, "a title or a game above the header", header.line)


def _is_surely_comment(sample: Sample, row: Row) -> bool:
    """`#ann,absent` may be a game, as it has no space after the # and reaches the dice."""
    ends_before_dice = len(row.cells) <= min(sample.picks)
    return row.text.startswith("# ") or (is_comment(row.text) and ends_before_dice)


def _refuse_title_with_label(sample: Sample, last: Row) -> None:
    """Between spaces, `a b id` may be a header with a column that is no roll, or only a title."""
    if sample.wanted or not sample.is_spaced or sample.column_names(last):
        return
    for row in takewhile(lambda row: row.line <= last.line, sample.rows):
        names = names_in(row)
        labels = list(filter(is_row_label, names))
        if labels and len(names) in sample.game_widths and all(map(is_word, names)):
            raise DiceError(
                f"line {row.line} could be a title, or a header whose column {shown(labels[0])} is"
                " no roll; choose the dice with --columns, or for a title use --skip-lines"
                f" {last.line}"
            )


def _header_of_words(sample: Sample) -> Row | None:
    """The first row that spans a table of several columns, if it has words for its dice."""
    for row in sample.top:
        if sample.spans(row) and not are_blank(sample.dice(row)):
            if sample.column_names(row):
                return row
            if not sample.has_words_for_dice(row):
                break
    return None


def _last_title(sample: Sample, *, is_coerced: bool) -> Row | None:
    """The last of the top lines that are comments, have words for dice, or end before the dice."""
    last = None
    for row in sample.top:
        if are_blank(row.cells):
            continue
        is_short = len(row.cells) <= min(sample.picks, default=0)
        # With no space, as in `#ann,517`, the # may be part of a label.
        is_remark = row.text.startswith("# ") if sample.picks else is_comment(row.text)
        if not (is_remark or is_short or sample.has_words_for_dice(row)):
            break
        if last and _could_be_bad_game(sample, row, last, is_coerced=is_coerced):
            _refuse(row, "a heading or a bad game")
        last = row
    return last


def _could_be_bad_game(sample: Sample, row: Row, above: Row, *, is_coerced: bool) -> bool:
    """`absent` under `thrown` is a bad game under the header, or the header under a title."""
    are_comments = is_comment(row.text) or is_comment(above.text)
    if row.line > above.line + 1 or are_comments or sample.spans(row):
        return False
    if sample.picks and sample.width > 1:
        return sample.has_words_for_dice(above) and sample.has_words_for_dice(row)
    could_head = len(above.text.split()) == 1 or (
        sample.is_spaced and sample.has_word_per_column(above)
    )
    return could_head and (sample.width == 1 or sample.is_spaced or is_coerced)


def _rival_readings(sample: Sample, header: Row | None, first: Row, *, is_coerced: bool) -> str:
    """What the first game could be, if it could also be a heading."""
    dice = sample.dice(first)
    word_counts = [sum(map(is_word, row.cells)) for row in (first, *sample.games[1:])]
    if header:
        # A header that leaves names blank, or repeats them, may have a second line.
        names = picked(header.cells, sample.picks)[: len(dice)]
        is_unfinished = len(set(names) - {""}) < len(names) and not sample.is_spaced
        return "the columns' numbers or a game" if is_unfinished and count_up(dice) else ""
    numbers = [cell for cell in first.cells if classify(cell) == "number"]
    is_all_rolls = bool(rolls_of(trimmed(first.cells), sample.faces))
    if (count_up(dice) and word_counts[0]) or (count_up(numbers) and not is_all_rolls):
        return "the columns' numbers or a game"
    if word_counts[0] and not "".join(dice).strip():
        return "a title or a missing game"
    if first not in sample.games:
        could_be_title = has_two_letters(dice[0]) or is_comment(first.text)
        return "a title or a bad game" if is_coerced and could_be_title else ""
    if is_comment(first.text) and not all(is_comment(game.text) for game in sample.games):
        return "a comment or a game"
    # Between spaces, the 3 in `Week 3 games` is a cell.
    is_wordier = word_counts[0] > max(word_counts[1:], default=word_counts[0])
    return "a title or a game" if sample.is_spaced and is_wordier else ""


def _refuse(row: Row, readings: str, header_line: int | None = None) -> NoReturn:
    remedy = f"use --skip-lines {row.line} to skip it, or --skip-lines {row.line - 1} to score it"
    if header_line:
        remedy = f"move it, or use --skip-lines {header_line} to skip it"
    raise DiceError(f"line {row.line}, {shown(row.text.strip())}, could be {readings}; {remedy}")
