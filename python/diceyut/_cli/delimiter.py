"""Detection of the character that separates a file's cells."""

import re
from typing import NamedTuple

from .._native import DiceError, classify
from .cells import is_comment, rolls_of
from .picks import by_either, by_position, picked
from .rows import split_line

# In order of preference, which breaks ties.
_USUAL_DELIMITERS = "\t;,|"
_DELIMITERS = _USUAL_DELIMITERS + " "
_DECLARATION = re.compile(r'"?sep=([\t;,| ])"?[\t;,|]*\s*')


class _Votes(NamedTuple):
    """The evidence for a delimiter, as counts of lines."""

    # Lines that it splits into cells of which at least one is a number or a game.
    with_dice: int
    # Lines that it splits at all.
    split: int


def declared_delimiter(first_line: str) -> str | None:
    """The delimiter that a first line such as `sep=;` declares (Excel's convention), or None."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_delimiter(lines: list[str], columns: str, faces: int) -> str:
    """The delimiter that separates dice in the most `lines`.

    `columns` is the value of --columns. If it has names, a delimiter that reveals those names is
    preferred. If it has positions, DiceError is raised when two delimiters fit.
    """
    table = [line for line in lines if not is_comment(line)]
    picks = by_position(columns)
    # A header of one word means one column, whatever separates the rolls within its cells.
    words = [line.strip().casefold() for line in table if line.strip().isidentifier()]
    picks_whole_line = columns.casefold() in words or (picks == [0] and bool(words))
    if picks_whole_line and any(len(rolls_of([line], faces)) > 1 for line in table):
        return ","

    votes = {each: _count_votes(table, each, faces) for each in _DELIMITERS}
    best = max(_USUAL_DELIMITERS, key=votes.__getitem__)
    # A space needs more evidence, as it also occurs within games and labels such as `Game 2`.
    could_be_labels = bool(columns) and votes[" "].split <= votes[best].split
    if votes[" "].with_dice > 2 * votes[best].with_dice and not could_be_labels:
        best = " "
    elif not votes[best].split:
        best = ","

    if picks:
        _reject_ambiguous_delimiter(table, picks, faces, best, votes)
    elif columns:
        for delimiter in best + _DELIMITERS:
            rows = (split_line(line.removeprefix("# "), delimiter) for line in lines)
            if any(by_either(columns, list(map(str.strip, cells))) for cells in rows):
                return delimiter
    return best


def _count_votes(lines: list[str], delimiter: str, faces: int) -> _Votes:
    rows = [split_line(line, delimiter) for line in lines if delimiter in line]
    rows = [cells for cells in rows if len(cells) > 1]
    with_dice = sum(
        any(classify(cell) == "number" or rolls_of([cell], faces) for cell in cells)
        for cells in rows
    )
    return _Votes(with_dice, len(rows))


def _reject_ambiguous_delimiter(
    lines: list[str], picks: list[int], faces: int, best: str, votes: dict[str, _Votes]
) -> None:
    """Raise DiceError if a delimiter other than `best` plausibly gives different games.

    That can only happen when the columns are picked by position.
    """

    def games_split_by(delimiter: str) -> list[bytes]:
        return [rolls_of(picked(split_line(line, delimiter), picks), faces) for line in lines]

    games = games_split_by(best)
    for other in _DELIMITERS.replace(best, ""):
        # Ties with a tab or a space do not count: cells rarely contain a tab, and often a space.
        is_tied = votes[other] == votes[best] and best != "\t" and other != " "
        margin = 0
        for game, other_game in zip(games, games_split_by(other), strict=True):
            is_cut_apart = len(game) <= 1 < len(other_game)
            if is_cut_apart or (is_tied and other_game and other_game != game):
                margin += 1
            elif game:
                margin -= 1
        if margin > 0:
            raise DiceError(
                f"the cells could be separated by {best!r} or by {other!r}; choose with"
                f" {_option(best)} or {_option(other)}"
            )


def _option(delimiter: str) -> str:
    value = {"\t": "tab", " ": "space"}.get(delimiter, f'"{delimiter}"')
    return f"--delimiter {value}"
