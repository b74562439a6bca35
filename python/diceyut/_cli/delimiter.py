"""Which character separates a file's cells."""

import re
from collections.abc import Sequence

from .._native import DiceError
from .cells import count_rolls
from .picks import by_position, picked
from .rows import split_line

# The earlier wins a tie.
_USUAL_DELIMITERS = "\t;,|"
_DECLARATION = re.compile(r'"?sep=([\t;,| ])"?\n')
_QUOTED_OR_BRACKETED = re.compile(r'"[^"]*"|\[[^]]*]')
_NAMES = {"\t": "tab", " ": "space"}


def declared_delimiter(first_line: str) -> str | None:
    """Excel takes a first line such as `sep=;` to name the delimiter."""
    declaration = _DECLARATION.fullmatch(first_line)
    return declaration[1] if declaration else None


def find_delimiter(lines: list[str], wanted: Sequence[str], faces: int) -> str:
    """The one that splits the most lines, outside quotes and brackets."""
    # Each quoted or bracketed part shrinks to one quote.
    bare_lines = _QUOTED_OR_BRACKETED.sub('"', "".join(lines)).split("\n")
    lines_split = {}
    for delimiter in _USUAL_DELIMITERS:
        lines_split[delimiter] = len([line for line in bare_lines if delimiter in line])
    best = max(lines_split, key=lines_split.__getitem__)
    if _is_split_by_spaces(bare_lines, wanted, lines_split[best]):
        return " "

    # No line has more cells than characters.
    longest_line = max(map(len, lines), default=0)
    picks = by_position(wanted, width=longest_line)
    # Only positions depend on the choice: names are found in the header or they are not, and the
    # rolls of a whole line are the same wherever it is cut.
    if picks:
        _refuse_rivals(lines, picks, faces, best, lines_split)
    return best


def _refuse_rivals(
    lines: list[str], picks: list[int], faces: int, best: str, lines_split: dict[str, int]
) -> None:
    rivals = [delimiter for delimiter in [*_USUAL_DELIMITERS, " "] if delimiter != best]
    for rival in rivals:
        # No name or game holds a tab by chance, so a tab wins a tie.
        is_tied = best != "\t" and lines_split.get(rival) == lines_split[best]
        if _fits_too(lines, picks, faces, best, rival, is_tied):
            raise DiceError(
                f"the cells could be separated by {best!r} or by {rival!r}; choose with"
                f" {_option(best)} or {_option(rival)}"
            )


def _is_split_by_spaces(bare_lines: list[str], wanted: Sequence[str], split_by_best: int) -> bool:
    """Names and games hold spaces too, so spaces must split over twice as many lines."""
    has_quoted_cells = any('" "' in line for line in bare_lines)
    if not wanted and not has_quoted_cells:
        # The line can stay whole, as the reader of games splits at spaces itself.
        return False
    spaced_lines = [line for line in bare_lines if " " in line.strip()]
    return len(spaced_lines) > 2 * split_by_best


def _fits_too(
    lines: list[str], picks: list[int], faces: int, best: str, rival: str, is_tied: bool
) -> bool:
    """Whether most lines have a game by `rival` that is as believable as the one by `best`."""
    votes_for_rival = 0
    votes_for_best = 0
    for line in lines:
        best_rolls = _count_picked_rolls(line, best, picks, faces)
        rival_rolls = 0
        if rival in line:
            rival_rolls = _count_picked_rolls(line, rival, picks, faces)
        # A rival that splits fewer lines is believed only where `best` seems to cut a game apart.
        is_cut_apart = best_rolls <= 1 and rival_rolls > 1
        if is_cut_apart or (is_tied and rival_rolls > 0):
            votes_for_rival += 1
        elif best_rolls > 0:
            votes_for_best += 1
    return votes_for_rival > votes_for_best


def _count_picked_rolls(line: str, delimiter: str, picks: list[int], faces: int) -> int:
    cells = picked(split_line(line, delimiter), picks)
    game = cells[0] if len(cells) == 1 else cells
    return count_rolls(game, faces) or 0


def _option(delimiter: str) -> str:
    value = _NAMES.get(delimiter, f'"{delimiter}"')
    return f"--delimiter {value}"
