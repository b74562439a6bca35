"""Which character separates a file's cells."""

import re
from typing import NamedTuple

from .._native import DiceError, classify
from .cells import is_comment, rolls_of
from .picks import by_either, by_position, picked
from .rows import split_line

# The earlier wins a tie.
_USUAL_DELIMITERS = "\t;,|"
_DELIMITERS = _USUAL_DELIMITERS + " "
_DECLARATION = re.compile(r'"?sep=([\t;,| ])"?[\t;,|]*\s*')


class _Votes(NamedTuple):
    """The lines that speak for a delimiter."""

    # Those in which it sets a number or a game apart.
    with_dice: int
    # Those that it splits at all.
    split: int


def declared_delimiter(first_line: str) -> str | None:
    """Excel takes a first line such as `sep=;` to name the delimiter."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_delimiter(lines: list[str], wanted: str, faces: int) -> str:
    """The one that sets dice apart in the most lines, or that shows the names in --columns."""
    table = [line for line in lines if not is_comment(line)]
    picks = by_position(wanted)
    # One word names one column, whatever separates the rolls in its cells.
    words = [line.strip().casefold() for line in table if line.strip().isidentifier()]
    picks_whole_line = wanted.casefold() in words or (picks == [0] and bool(words))
    if picks_whole_line and any(len(rolls_of([line], faces)) > 1 for line in table):
        return ","

    votes = {each: _count_votes(table, each, faces) for each in _DELIMITERS}
    best = max(_USUAL_DELIMITERS, key=votes.__getitem__)
    # Games hold spaces too, and so do labels such as `Game 2`.
    could_be_labels = bool(wanted) and votes[" "].split <= votes[best].split
    if votes[" "].with_dice > 2 * votes[best].with_dice and not could_be_labels:
        best = " "
    elif not votes[best].split:
        best = ","

    if picks:
        _refuse_rivals(table, picks, faces, best, votes)
    elif wanted:
        for delimiter in best + _DELIMITERS:
            rows = (split_line(line.removeprefix("# "), delimiter) for line in lines)
            if any(by_either(wanted, list(map(str.strip, cells))) for cells in rows):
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


def _refuse_rivals(
    lines: list[str], picks: list[int], faces: int, best: str, votes: dict[str, _Votes]
) -> None:
    """Positions are the one case in which two delimiters can give different games."""

    def games_by(delimiter: str) -> list[bytes]:
        return [rolls_of(picked(split_line(line, delimiter), picks), faces) for line in lines]

    games = games_by(best)
    for rival in _DELIMITERS.replace(best, ""):
        # No name or game holds a tab by chance, and many hold a space.
        is_tied = votes[rival] == votes[best] and best != "\t" and rival != " "
        lead = 0
        for ours, theirs in zip(games, games_by(rival), strict=True):
            is_cut_apart = len(ours) <= 1 < len(theirs)
            if is_cut_apart or (is_tied and theirs and theirs != ours):
                lead += 1
            elif ours:
                lead -= 1
        if lead > 0:
            raise DiceError(
                f"the cells could be separated by {best!r} or by {rival!r}; choose with"
                f" {_option(best)} or {_option(rival)}"
            )


def _option(delimiter: str) -> str:
    value = {"\t": "tab", " ": "space"}.get(delimiter, f'"{delimiter}"')
    return f"--delimiter {value}"
